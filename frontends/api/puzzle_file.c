// Loading and writing puzzles.
#include "puzzle_file.h"

#include "../model/design/spelling.h"
#include "../puzzles/io.h"
#include "files.h"
#include "options.h"
#include "output.h"
#include "reply.h"

#define READING_KEYS WEFT_NAMES("format", "free", "functions", "data")

// In the order of weft_puzzle_format, from WEFT_PUZZLE_JSON.
static const char *const format_words[] = {"json",        "sudoku",   "nonogram",
                                           "slitherlink", "flatzinc", NULL};

weft_puzzle_file *weft_puzzle_file_open(const weft_context *context, const char *options,
                                        weft_names keys, weft_json *json, weft_error *error) {
    weft_puzzle_file *file = weft_handle_new(context, sizeof *file, error);
    if (file)
        weft_options_open(json, &file->handle, options, keys);
    return file;
}

weft_puzzle_file *weft_puzzle_file_close(weft_puzzle_file *file, weft_json *json,
                                         weft_error *error) {
    if (weft_options_close(json, error) && file->puzzles)
        return file;
    weft_puzzle_file_free(file);
    return NULL;
}

weft_puzzle_options weft_puzzle_file_options(const weft_puzzle_file *file, weft_json *json,
                                             weft_puzzle_format usual) {
    uint32_t format =
        weft_json_choice(json, weft_json_get(json->root, "format"), "format", format_words);
    return (weft_puzzle_options){
        .format = format == WEFT_NONE ? usual : (weft_puzzle_format)(WEFT_PUZZLE_JSON + format),
        .free_search = weft_option_flag(json, "free"),
        .allocator = &file->handle.context.allocator};
}

// The setup points into the options.
static weft_puzzle_setup read_setup(const weft_puzzle_file *file, weft_json *json,
                                    weft_puzzle_format usual) {
    const weft_context *host = &file->handle.context;
    const char *data = weft_option_text(json, "data");
    bool is_inline = data && data[strspn(data, " \t\r\n")] == '{';
    return (weft_puzzle_setup){weft_puzzle_file_options(file, json, usual),
                               {weft_json_names(json, weft_option_functions(json, &file->handle)),
                                host->function, host->function_user},
                               is_inline ? NULL : data,
                               is_inline ? data : NULL};
}

weft_puzzle_file *weft_puzzle_file_load(const weft_context *context, const char *path,
                                        const char *options, weft_error *error) {
    weft_json json;
    weft_puzzle_file *file =
        weft_given(path, "path", error)
            ? weft_puzzle_file_open(context, options, READING_KEYS, &json, error)
            : NULL;
    if (!file)
        return NULL;
    weft_puzzle_setup setup = read_setup(file, &json, WEFT_PUZZLE_BY_EXTENSION);
    weft_file_system files = weft_files_of(&file->handle);
    if (weft_json_ok(&json))
        file->puzzles = weft_puzzles_load_from(&files, path, &setup, error);
    return weft_puzzle_file_close(file, &json, error);
}

weft_puzzle_file *weft_puzzle_file_parse(const weft_context *context, const char *text, size_t size,
                                         const char *options, weft_error *error) {
    weft_json json;
    weft_puzzle_file *file =
        weft_given(text, "text", error)
            ? weft_puzzle_file_open(context, options, READING_KEYS, &json, error)
            : NULL;
    if (!file)
        return NULL;
    weft_puzzle_setup setup = read_setup(file, &json, WEFT_PUZZLE_JSON);
    weft_file_system files = weft_files_of(&file->handle);
    if (weft_json_ok(&json))
        file->puzzles = weft_puzzles_parse_with(&files, (weft_text){text, size}, &setup, error);
    return weft_puzzle_file_close(file, &json, error);
}

void weft_puzzle_file_free(weft_puzzle_file *file) {
    if (!weft_handle_release(file))
        return;
    weft_puzzles_free(file->puzzles);
    weft_pool_free(file->handle.pool);
}

size_t weft_puzzle_file_count(const weft_puzzle_file *file) {
    return file ? weft_puzzles_count(file->puzzles) : 0;
}

const weft_puzzle *weft_puzzle_file_get(const weft_puzzle_file *file, size_t index,
                                        weft_error *error) {
    if (!weft_given(file, "puzzle file", error) ||
        !weft_has_index(index, weft_puzzle_file_count(file), "puzzle", error))
        return NULL;
    return weft_puzzles_get(file->puzzles, index);
}

char *weft_puzzle_file_describe(const weft_puzzle_file *file, size_t index, weft_error *error) {
    const weft_puzzle *puzzle = weft_puzzle_file_get(file, index, error);
    weft_reply reply;
    if (!puzzle || !weft_reply_open(&reply, &file->handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_text(&reply, "format", format_words[puzzle->format - WEFT_PUZZLE_JSON]);
    weft_reply_count(&reply, "line", puzzle->line);
    weft_reply_flag(&reply, "objective", puzzle->objective != WEFT_NONE);
    weft_reply_count(&reply, "variables", weft_model_var_count(puzzle->model));
    weft_reply_count(&reply, "constraints", weft_model_constraint_count(puzzle->model));
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}

static bool find_style(const weft_puzzle *puzzle, const char *word, weft_puzzle_style *style,
                       weft_error *error) {
    uint32_t index = 0; // the words are in the order of weft_puzzle_style
    if (!weft_given(word, "style", error) ||
        !weft_parse_choice(word, "style", WEFT_NAMES("plain", "drawn", "json", "png"), &index,
                           error))
        return false;
    *style = (weft_puzzle_style)index;
    return weft_puzzle_check_style(puzzle, *style, error);
}

bool weft_puzzle_file_can_write(const weft_puzzle_file *file, const char *style,
                                weft_error *error) {
    const weft_puzzle *first = weft_puzzle_file_get(file, 0, error);
    weft_puzzle_style found = WEFT_STYLE_PLAIN;
    return first && find_style(first, style, &found, error);
}

bool weft_write_puzzle(const weft_puzzle *puzzle, const int64_t *values, weft_output *output,
                       const char *name, const char *style, weft_error *error) {
    weft_puzzle_style found = WEFT_STYLE_PLAIN;
    weft_sink sink;
    if (!find_style(puzzle, style, &found, error) || !weft_output_start(output, name, &sink, error))
        return false;
    // The output reports its own failures. Any other of the sink's is a lack of memory.
    bool written = weft_puzzle_write_to(&sink, puzzle, values, found, error) &&
                   (!sink.failed || weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory"));
    return weft_output_finish(output, name, written, error);
}

bool weft_puzzle_file_write(const weft_puzzle_file *file, size_t index, weft_output *output,
                            const char *name, const char *style, weft_error *error) {
    const weft_puzzle *puzzle = weft_puzzle_file_get(file, index, error);
    return puzzle && weft_write_puzzle(puzzle, NULL, output, name, style, error);
}
