// Sends solutions to standard output and to files.
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "paths.h"
#include "solve.h"
#include "values.h"

static bool read_style(const char *word, weft_puzzle_style *style, weft_error *error) {
    static const struct choice styles[] = {
        {"text", WEFT_STYLE_PLAIN},
        {"txt", WEFT_STYLE_PLAIN},
        {"sdk", WEFT_STYLE_PLAIN},
        {"loopy", WEFT_STYLE_PLAIN},
        {"json", WEFT_STYLE_JSON},
        {"png", WEFT_STYLE_PNG},
        {0},
    };
    const struct choice *chosen = read_choice(word, styles, error);
    if (chosen)
        *style = (weft_puzzle_style)chosen->value;
    return chosen;
}

static bool choose_style(struct puzzle_output *added, const char *to, weft_error *error) {
    if (added->name) {
        const char *dot = strrchr(added->name, '.');
        return read_style(dot ? dot + 1 : "", &added->style, error) ||
               weft_error_prefix(error, "the extension of %s", added->name);
    }
    added->style = isatty(STDOUT_FILENO) ? WEFT_STYLE_DRAWN : WEFT_STYLE_PLAIN;
    return !to || read_style(to, &added->style, error) || weft_error_prefix(error, "--to");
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
        added.stream = added.name ? NULL : stdout;
        if (!choose_style(&added, settings->to, error) ||
            !weft_puzzle_check_style(puzzle, added.style, error) ||
            !add_output(outputs, run, added, several, error))
            return false;
    }
    return true;
}

static bool write_to(FILE *stream, const struct puzzle_output *output, const weft_puzzle *puzzle,
                     const int64_t *values, weft_error *error) {
    bool written = weft_puzzle_write(stream, puzzle, values, output->style, error);
    if (ferror(stream))
        return weft_error_set(error, WEFT_ERROR_FILE, "%s: cannot write: %s",
                              output->name ? output->name : "standard output", strerror(errno));
    return written;
}

// A numbered picture is put in place at once, since there may be more than can be open together.
static bool write_picture(struct puzzle_outputs *outputs, const struct puzzle_output *output,
                          const weft_puzzle *puzzle, const int64_t *values, weft_error *error) {
    const char *name = output->name, *mark = strstr(name, NUMBER_MARK);
    if (!mark) {
        FILE *stream = open_file(outputs, name, error);
        return stream && write_to(stream, output, puzzle, values, error);
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%" PRIu64 "%s", (int)(mark - name), name, outputs->pictures,
             mark + strlen(NUMBER_MARK));
    struct puzzle_outputs alone = {.files = weft_files_new(NULL, error), .input = outputs->input};
    FILE *stream = alone.files ? open_file(&alone, path, error) : NULL;
    bool written = stream && write_to(stream, output, puzzle, values, error) &&
                   weft_files_commit(alone.files, error);
    weft_files_free(alone.files);
    return written;
}

bool puzzle_outputs_write(struct puzzle_outputs *outputs, const weft_puzzle *puzzle,
                          const int64_t *values, weft_error *error) {
    outputs->pictures++;
    for (size_t k = 0; k < outputs->list.count; k++) {
        const struct puzzle_output *each = &outputs->list.items[k];
        if (!(each->stream ? write_to(each->stream, each, puzzle, values, error)
                           : write_picture(outputs, each, puzzle, values, error)))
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
