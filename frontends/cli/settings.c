// Reading a command line into settings. Options may stand anywhere, and are never abbreviated, so
// that a new one cannot break a script.
#include "settings.h"

#include <string.h>

#include "values.h"

struct parser {
    struct settings *settings;
    char **next, **end;
    weft_error *error;
};

static const struct command *find_command(const char *name, weft_error *error) {
    weft_suggestion suggestion = {.word = name};
    for (const struct command *known = commands; known->name; known++) {
        if (strcmp(name, known->name) == 0)
            return known;
        weft_suggest(&suggestion, known->name);
    }
    weft_error_unknown(error, "command", &suggestion);
    return NULL;
}

static const struct option *find_option(const char *name, weft_error *error) {
    for (const struct option *known = all_options; known->name; known++)
        if (strcmp(name, known->name) == 0 || (known->letter && strcmp(name, known->letter) == 0))
            return known;
    // The dashes are not compared: they would make any option seem close.
    weft_suggestion suggestion = {.word = name + strspn(name, "-")};
    for (const struct option *known = all_options; known->name; known++)
        weft_suggest(&suggestion, known->name + 2);
    suggestion.word = name;
    if (suggestion.nearest)
        suggestion.nearest -= 2;
    weft_error_unknown(error, "option", &suggestion);
    return NULL;
}

// Takes the next argument if it is this option's value.
static const char *take_value(struct parser *parser, const struct option *option) {
    if (parser->next == parser->end)
        return NULL;
    const char *next = *parser->next;
    bool unused = false;
    const struct command *command = parser->settings->command;
    bool takes_one = option->kind == OPTION_VALUE || (command && command->bit & option->valued_for);
    bool is_value = (takes_one && strncmp(next, "--", 2) != 0) ||
                    (option->kind == OPTION_SWITCH && read_switch(next, &unused, NULL));
    return is_value ? *parser->next++ : NULL;
}

// Leaving the value out is a value too.
static const char *spelling(const struct option *option, const char *value) {
    return value ? value : option->kind == OPTION_SWITCH ? "true" : "";
}

static bool record_option(struct settings *settings, const struct option *option, const char *value,
                          weft_error *error) {
    const char *later = spelling(option, value);
    for (size_t i = 0; i < settings->given.count && option->repeat != REPEAT_ADDS; i++) {
        struct given *earlier = &settings->given.items[i];
        if (earlier->option != option)
            continue;
        bool differs = strcmp(earlier->value, later) != 0;
        if (differs && option->repeat == REPEAT_REFUSED)
            return weft_error_set(
                error, WEFT_ERROR_INPUT,
                "%s is given twice, as \"%.100s\" and as \"%.100s\", and only one "
                "can count; give it once",
                option->name, earlier->value, later);
        earlier->replacement = differs ? later : NULL;
    }
    return WEFT_PUSH(settings->pool, settings->given, (struct given){option, later, NULL}) ||
           weft_pool_ok(settings->pool, error);
}

static bool parse_option(struct parser *parser, const char *argument) {
    weft_error *error = parser->error;
    char name[100];
    size_t length = strcspn(argument, "=");
    snprintf(name, WEFT_MIN(sizeof name, length + 1), "%s", argument);
    const struct option *option = find_option(name, error);
    if (!option)
        return false;

    const char *value = argument[length] ? argument + length + 1 : take_value(parser, option);
    if (value && option->kind == OPTION_FLAG)
        return weft_error_set(error, WEFT_ERROR_INPUT, "%s takes no value", name);
    if (value ? !*value : option->kind == OPTION_VALUE)
        return weft_error_set(error, WEFT_ERROR_INPUT, "%s needs a value: %s=%s", name,
                              option->name, option->placeholder);
    if (!option->set(parser->settings, value, error))
        return weft_error_prefix(error, "%s", name);
    return record_option(parser->settings, option, value, error);
}

static bool parse_operand(struct settings *settings, const char *argument, weft_error *error) {
    if (!settings->command && strcmp(argument, "help") == 0)
        settings->help = true;
    else if (!settings->command)
        return (settings->command = find_command(argument, error));
    else if (!settings->input)
        settings->input = argument;
    else if (settings->command->takes_two && !settings->second_input)
        settings->second_input = argument;
    else if (settings->command->takes_two)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s takes two inputs, and \"%.100s\" is a third",
                              settings->command->name, argument);
    else
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s takes one input, but got both \"%.100s\" and \"%.100s\"",
                              settings->command->name, settings->input, argument);
    return true;
}

static bool check_complete(const struct parser *parser) {
    const struct command *command = parser->settings->command;
    const char *input = parser->settings->input;
    if (!command)
        return weft_error_set(parser->error, WEFT_ERROR_INPUT, "a command is missing");
    for (size_t i = 0; i < parser->settings->given.count; i++) {
        const struct option *option = parser->settings->given.items[i].option;
        if (!(option->commands & command->bit))
            return weft_error_set(parser->error, WEFT_ERROR_INPUT, "%s is not an option of %s",
                                  option->name, command->name);
    }
    return (input && *input && (!command->takes_two || parser->settings->second_input)) ||
           weft_error_set(parser->error, WEFT_ERROR_INPUT, "an input is missing: weft %s %s",
                          command->name, command->operand);
}

bool settings_parse(struct settings *settings, int count, char **arguments, weft_error *error) {
    struct parser parser = {settings, .next = arguments, .end = arguments + count, .error = error};
    bool options_ended = false;
    while (parser.next < parser.end) {
        const char *argument = *parser.next++;
        bool is_option = !options_ended && argument[0] == '-' && argument[1];
        if (is_option && strcmp(argument, "--") == 0)
            options_ended = true;
        else if (is_option ? !parse_option(&parser, argument)
                           : !parse_operand(settings, argument, error))
            return false;
    }
    return settings->help || settings->version || check_complete(&parser);
}

void settings_free(struct settings *settings) {
    cJSON_Delete(settings->loading);
    cJSON_Delete(settings->search);
    cJSON_Delete(settings->writing);
    cJSON_Delete(settings->world);
    cJSON_Delete(settings->reading);
    cJSON_Delete(settings->inventing);
}

const char *stats_file(const struct settings *settings) {
    const char *path = settings->stats_path;
    return path && strcmp(path, "-") != 0 ? path : NULL;
}
