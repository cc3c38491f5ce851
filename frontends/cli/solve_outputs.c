// Sends solutions to standard output and to files.
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "paths.h"
#include "solve.h"

static bool style_of(weft_format format, weft_puzzle_style *style, weft_error *error) {
    *style = format == WEFT_FORMAT_PNG    ? WEFT_STYLE_PNG
             : format == WEFT_FORMAT_JSON ? WEFT_STYLE_JSON
                                          : WEFT_STYLE_PLAIN;
    return *style != WEFT_STYLE_PLAIN || format == WEFT_FORMAT_TEXT ||
           weft_error_set(error, WEFT_ERROR_INPUT, "a puzzle is written as text, json or png");
}

bool puzzle_outputs_spare(const struct puzzle_outputs *outputs, const char *path,
                          weft_error *error) {
    struct destination place;
    return !path || !outputs->input || !destination_find(&place, path) ||
           !destination_replaces(&place, outputs->input) || refuse_to_replace(path, error);
}

static FILE *open_file(struct puzzle_outputs *outputs, const char *path, weft_error *error) {
    return puzzle_outputs_spare(outputs, path, error) ? weft_files_open(outputs->files, path, error)
                                                      : NULL;
}

static bool add_output(struct puzzle_outputs *outputs, struct run *run, struct puzzle_output added,
                       bool several, weft_error *error) {
    if (added.style == WEFT_STYLE_PNG && several &&
        !(added.name && strstr(added.name, NUMBER_MARK)))
        return weft_error_set(
            error, WEFT_ERROR_INPUT,
            "there may be several pictures, so use a name such as answer-" NUMBER_MARK ".png");
    if (added.style == WEFT_STYLE_PNG && !added.name && isatty(STDOUT_FILENO))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "--to png: standard output is a terminal; redirect it, or use -o");
    if (added.name && added.style != WEFT_STYLE_PNG &&
        !(added.stream = open_file(outputs, added.name, error)))
        return false;
    return WEFT_PUSH(run->pool, outputs->list, added) || weft_pool_ok(run->pool, error);
}

bool puzzle_outputs_open(struct puzzle_outputs *outputs, struct run *run, const weft_puzzle *puzzle,
                         bool several, weft_error *error) {
    const struct settings *settings = &run->settings;
    if (!(outputs->files = weft_files_new(NULL, error)))
        return false;
    size_t count = settings->outputs.count + (settings->to || settings->outputs.count == 0);
    for (size_t k = 0; k < count; k++) {
        struct puzzle_output added = {
            .name = k < settings->outputs.count ? settings->outputs.items[k] : NULL};
        weft_format format = WEFT_FORMAT_TEXT;
        added.stream = added.name ? NULL : stdout;
        if (!(added.name ? weft_format_of_path(added.name, &format, error)
                         : !settings->to || weft_format_named(settings->to, &format, error)) ||
            !style_of(format, &added.style, error))
            return false;
        if (!added.name && !settings->to && isatty(STDOUT_FILENO))
            added.style = WEFT_STYLE_DRAWN;
        if (!weft_puzzle_check_style(puzzle, added.style, error) ||
            !add_output(outputs, run, added, several, error))
            return false;
    }
    return true;
}

static FILE *open_picture(struct puzzle_outputs *outputs, const char *name, weft_error *error) {
    char path[PATH_MAX];
    const char *mark = strstr(name, NUMBER_MARK);
    if (mark)
        snprintf(path, sizeof path, "%.*s%" PRIu64 "%s", (int)(mark - name), name,
                 outputs->pictures, mark + strlen(NUMBER_MARK));
    return open_file(outputs, mark ? path : name, error);
}

bool puzzle_outputs_write(struct puzzle_outputs *outputs, const weft_puzzle *puzzle,
                          const int64_t *values, weft_error *error) {
    outputs->pictures++;
    for (size_t k = 0; k < outputs->list.count; k++) {
        const struct puzzle_output *each = &outputs->list.items[k];
        FILE *stream = each->stream ? each->stream : open_picture(outputs, each->name, error);
        if (!stream)
            return false;
        bool written = weft_puzzle_write(stream, puzzle, values, each->style, error);
        if (ferror(stream))
            return weft_error_set(error, WEFT_ERROR_FILE, "%s: cannot write: %s",
                                  each->name ? each->name : "standard output", strerror(errno));
        if (!written)
            return false;
    }
    return true;
}

void puzzle_outputs_say(const struct puzzle_outputs *outputs, const char *text, const char *json) {
    for (size_t k = 0; k < outputs->list.count; k++) {
        const struct puzzle_output *each = &outputs->list.items[k];
        const char *line = each->style == WEFT_STYLE_JSON ? json : text;
        if (line && each->style != WEFT_STYLE_PNG)
            fprintf(each->stream, "%s\n", line);
    }
}

bool puzzle_outputs_close(struct puzzle_outputs *outputs, bool wanted, weft_error *error) {
    bool closed =
        !wanted || ((fflush(stdout) == 0 ||
                     weft_error_set(error, WEFT_ERROR_FILE, "standard output: cannot write: %s",
                                    strerror(errno))) &&
                    weft_files_commit(outputs->files, error));
    weft_files_free(outputs->files);
    return closed;
}
