// Lists the files and the stream that maps go to.
#include <string.h>
#include <unistd.h>

#include "outputs.h"

bool outputs_add(struct outputs *outputs, struct output output, const char *format,
                 const cJSON *options, weft_error *error) {
    weft_pool *pool = outputs->run->pool;
    output.format = weft_output_format(format, output.name, &output.traits, error);
    cJSON *all = NULL;
    if (output.format && json_set_all(&all, outputs->run->settings.writing, error) &&
        json_set_all(&all, options, error) &&
        json_set(&all, "format", cJSON_CreateString(output.format), error) &&
        json_set(&all, "trouble", cJSON_CreateBool(output.partial), error))
        output.options = json_print(pool, all, error);
    cJSON_Delete(all);
    return output.options && (WEFT_PUSH(pool, outputs->list, output) || weft_pool_ok(pool, error));
}

// How many maps may go to an output. Any of them may fail, but only the best are kept.
static uint32_t most_maps(const struct settings *settings, bool partial) {
    return settings->best && !partial ? settings->best : settings->maps;
}

static bool add_file(struct outputs *outputs, const char *name, bool partial, weft_error *error) {
    if (!outputs_add(outputs, (struct output){.name = name, .partial = partial}, NULL, NULL, error))
        return false;
    return most_maps(&outputs->run->settings, partial) <= 1 || strstr(name, SEED_MARK) ||
           weft_error_set(error, WEFT_ERROR_INPUT,
                          "%s: with --maps the name needs " SEED_MARK ", as in map-" SEED_MARK
                          ".png, or each map would replace the last",
                          name);
}

static bool add_standard_output(struct outputs *outputs, const char *format, weft_error *error) {
    if (!outputs_add(outputs, (struct output){0}, format, NULL, error))
        return false;
    uint32_t traits = outputs->list.items[outputs->list.count - 1].traits;
    if (traits & WEFT_TRAIT_BINARY && isatty(STDOUT_FILENO))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--to %s: standard output is a terminal; redirect it, or use -o",
                              format);
    bool still = (traits & (WEFT_TRAIT_PICTURE | WEFT_TRAIT_ANIMATED)) == WEFT_TRAIT_PICTURE;
    if (traits & WEFT_TRAIT_SINGLE && most_maps(&outputs->run->settings, false) > 1)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--to %s writes one %s; for several use -o map-" SEED_MARK ".%s",
                              format, still ? "picture" : "map", format);
    return true;
}

static bool add_each(struct outputs *outputs, weft_error *error) {
    const struct settings *settings = &outputs->run->settings;
    for (size_t i = 0; i < settings->outputs.count; i++)
        if (!add_file(outputs, settings->outputs.items[i], false, error))
            return false;
    for (size_t i = 0; i < settings->partials.count; i++)
        if (!add_file(outputs, settings->partials.items[i], true, error))
            return false;
    if ((settings->outputs.count || settings->sheet) && !settings->to)
        return true;
    return add_standard_output(outputs, settings->to ? settings->to : "text", error);
}

bool outputs_add_named(struct outputs *outputs, weft_error *error) {
    if (!add_each(outputs, error))
        return false;
    uint32_t traits = outputs->run->settings.sheet ? WEFT_TRAIT_PICTURE : 0;
    for (size_t i = 0; i < outputs->list.count; i++)
        traits |= outputs->list.items[i].traits;
    unsigned lacking = (traits & WEFT_TRAIT_PICTURE ? 0U : NEEDS_PICTURE) |
                       (traits & WEFT_TRAIT_ANIMATED ? 0U : NEEDS_GIF);
    return settings_check_needs(&outputs->run->settings, lacking, error);
}

bool has_format(const char *path, const char *format) {
    const char *found = weft_output_format(NULL, path, NULL, NULL);
    return found && strcmp(found, format) == 0;
}
