// Sends solutions to standard output and to files.
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "paths.h"
#include "solve.h"

static const weft_context *context_of(const struct puzzle_outputs *outputs) {
    return outputs->outlast_signal ? NULL : outputs->run->context;
}

static bool read_style(const char *text, const char **style, weft_error *error) {
    const char *word = read_word(text, WORDS("text", "txt", "sdk", "loopy", "json", "png"), error);
    if (word)
        *style = strcmp(word, "json") == 0 || strcmp(word, "png") == 0 ? word : "plain";
    return word;
}

static bool choose_style(struct puzzle_output *added, const char *to, weft_error *error) {
    if (added->name) {
        const char *dot = strrchr(added->name, '.');
        return read_style(dot ? dot + 1 : "", &added->style, error) ||
               weft_error_prefix(error, "the extension of %s", added->name);
    }
    bool wants_grid = to && strcmp(to, "grid") == 0;
    added->style = wants_grid || isatty(STDOUT_FILENO) ? "drawn" : "plain";
    return !to || wants_grid || read_style(to, &added->style, error) ||
           weft_error_prefix(error, "--to");
}

bool puzzle_outputs_spare(const struct puzzle_outputs *outputs, const char *path,
                          weft_error *error) {
    const char *inputs[] = {outputs->input, json_text(outputs->run->settings.reading, "data")};
    struct destination place;
    for (size_t k = 0; path && k < WEFT_LENGTH(inputs); k++)
        if (inputs[k] && destination_find(&place, path) && destination_replaces(&place, inputs[k]))
            return refuse_to_replace(path, error);
    return true;
}

static bool is_numbered(const struct puzzle_output *output) {
    return output->name && has_style(output, "png") && strstr(output->name, NUMBER_MARK);
}

static const char *seeded_name(struct puzzle_outputs *outputs, const char *name) {
    char path[PATH_MAX];
    if (!expand_seed(name, *outputs->seed, path, &outputs->error))
        return NULL;
    const char *copy = weft_copy_text(outputs->run->pool, path);
    return weft_pool_ok(outputs->run->pool, &outputs->error) ? copy : NULL;
}

static bool add_output(struct puzzle_outputs *outputs, const char *name, bool several) {
    struct run *run = outputs->run;
    weft_error *error = &outputs->error;
    if (name && outputs->seed && !(name = seeded_name(outputs, name)))
        return false;
    struct puzzle_output added = {name ? outputs->disk : outputs->standard, name, "plain"};
    if (!choose_style(&added, run->settings.to, error))
        return false;
    if (outputs->is_instance && name && has_style(&added, "json"))
        added.style = "plain";
    if (!weft_puzzle_file_can_write(outputs->file, added.style, error))
        return false;
    bool picture = has_style(&added, "png");
    if (picture && several && !is_numbered(&added))
        return weft_error_set(
            error, WEFT_ERROR_INPUT,
            "there may be several pictures, so use a name such as answer-" NUMBER_MARK ".png");
    if (picture && !name && isatty(STDOUT_FILENO))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--to png: standard output is a terminal; redirect it, or use -o");
    // A picture's file begins only when there is something to draw.
    if (!puzzle_outputs_spare(outputs, name, error) ||
        (!picture && !weft_output_append(added.to, name, NULL, 0, error)))
        return false;
    return WEFT_PUSH(run->pool, outputs->list, added) || weft_pool_ok(run->pool, error);
}

static bool is_named_earlier(const struct settings *settings, size_t index) {
    for (size_t k = 0; k < index; k++)
        if (strcmp(settings->outputs.items[k], settings->outputs.items[index]) == 0)
            return true;
    return false;
}

bool puzzle_outputs_open(struct puzzle_outputs *outputs, bool several) {
    const struct settings *settings = &outputs->run->settings;
    outputs->disk = weft_output_to_disk(context_of(outputs), &outputs->error);
    outputs->standard = standard_output_new(context_of(outputs), &outputs->error);
    bool opened = outputs->disk && outputs->standard;
    for (size_t k = 0; opened && k < settings->outputs.count; k++)
        opened = is_named_earlier(settings, k) ||
                 add_output(outputs, settings->outputs.items[k], several);
    if (opened && (settings->to || settings->outputs.count == 0))
        opened = add_output(outputs, NULL, several);
    outputs->failed = !opened;
    return opened;
}

static bool write_to(struct puzzle_outputs *outputs, const struct puzzle_output *output,
                     const weft_puzzle_search *search) {
    return search ? weft_puzzle_search_write(search, output->to, output->name, output->style,
                                             &outputs->error)
                  : weft_puzzle_file_write(outputs->file, 0, output->to, output->name,
                                           output->style, &outputs->error);
}

// A numbered picture is put in place at once, since there may be more than can be open together.
static bool write_numbered(struct puzzle_outputs *outputs, const struct puzzle_output *output,
                           const weft_puzzle_search *search) {
    const char *name = output->name, *mark = strstr(name, NUMBER_MARK);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%" PRIu64 "%s", (int)(mark - name), name, outputs->pictures,
             mark + strlen(NUMBER_MARK));
    if (!puzzle_outputs_spare(outputs, path, &outputs->error))
        return false;
    struct puzzle_output alone = {weft_output_to_disk(context_of(outputs), &outputs->error), path,
                                  output->style};
    bool written = alone.to && write_to(outputs, &alone, search) &&
                   weft_output_commit(alone.to, &outputs->error);
    weft_output_free(alone.to);
    return written;
}

// The library names a file in its errors, but knows no name for standard output.
static void note_failure(struct puzzle_outputs *outputs, const struct puzzle_output *output) {
    outputs->failed = true;
    if (!output->name && outputs->error.status == WEFT_ERROR_FILE)
        weft_error_prefix(&outputs->error, "standard output");
}

void puzzle_outputs_write(struct puzzle_outputs *outputs, const weft_puzzle_search *search) {
    outputs->pictures++;
    for (size_t k = 0; k < outputs->list.count && !outputs->failed; k++) {
        const struct puzzle_output *each = &outputs->list.items[k];
        if (is_numbered(each) ? !write_numbered(outputs, each, search)
                              : !write_to(outputs, each, search))
            note_failure(outputs, each);
    }
}

void puzzle_outputs_append(struct puzzle_outputs *outputs, const struct puzzle_output *output,
                           const void *bytes, size_t size) {
    if (!outputs->failed &&
        !weft_output_append(output->to, output->name, bytes, size, &outputs->error))
        note_failure(outputs, output);
}

void puzzle_outputs_say(struct puzzle_outputs *outputs, const char *text, const char *json) {
    for (size_t k = 0; k < outputs->list.count; k++) {
        const struct puzzle_output *each = &outputs->list.items[k];
        const char *line = has_style(each, "json") ? json : text;
        if (line && !has_style(each, "png")) {
            puzzle_outputs_append(outputs, each, line, strlen(line));
            puzzle_outputs_append(outputs, each, "\n", 1);
        }
    }
}

void puzzle_outputs_set_apart(struct puzzle_outputs *outputs, bool is_sudoku) {
    for (size_t k = 0; k < outputs->list.count; k++) {
        const struct puzzle_output *each = &outputs->list.items[k];
        if (has_style(each, "drawn") || (!is_sudoku && has_style(each, "plain")))
            puzzle_outputs_append(outputs, each, "\n", 1);
    }
}

bool puzzle_outputs_close(struct puzzle_outputs *outputs, bool wanted) {
    if (wanted && !outputs->failed)
        outputs->failed = !run_flush(true, &outputs->error) ||
                          !weft_output_commit(outputs->disk, &outputs->error);
    weft_output_free(outputs->disk);
    weft_output_free(outputs->standard);
    return !outputs->failed;
}

bool puzzle_complain(const struct puzzle_outputs *outputs, size_t index, const cJSON *why,
                     weft_error *error) {
    struct run *run = outputs->run;
    cJSON *about = json_take(weft_puzzle_file_describe(outputs->file, index, error), error);
    const char *message = json_text(why, "message");
    bool ready = about && message;
    if (ready && weft_puzzle_file_count(outputs->file) > 1)
        console_say(&run->console, "%s: line %" PRIu64 ": %s", outputs->input,
                    json_count(about, "line"), message);
    else if (ready)
        console_say(&run->console, "%s: %s", outputs->input, message);
    run_say_details(run, why);
    cJSON_Delete(about);
    return ready || weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
}
