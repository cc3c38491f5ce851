// weft invent: a new puzzle with a single solution.
#include "setters.h"
#include "solve.h"

static weft_puzzle_file *invent(struct run *run, weft_error *error) {
    struct settings *settings = &run->settings;
    if (!put_word(&settings->reading, "format", settings->input, WORDS("sudoku", "slitherlink"),
                  error))
        return NULL;
    if (settings->size.z > 1) {
        weft_error_set(error, WEFT_ERROR_INPUT,
                       "--size: a puzzle is flat, so give a width and a height");
        return NULL;
    }
    if (settings->size.x && !json_set(&settings->reading, "size", size_item(settings->size), error))
        return NULL;
    const char *options = json_print(run->pool, settings->reading, error);
    return options ? weft_puzzle_file_invent(run->context, run_seed(run), options, error) : NULL;
}

exit_status command_invent(struct run *run) {
    weft_error error;
    weft_puzzle_file *file = invent(run, &error);
    if (!file)
        return run_fail(run, &error);
    struct puzzle_outputs outputs = {.run = run, .file = file};
    if (puzzle_outputs_open(&outputs, false))
        puzzle_outputs_write(&outputs, NULL);
    bool written = puzzle_outputs_close(&outputs, true);
    weft_puzzle_file_free(file);
    return written ? STATUS_SOLVED : run_fail(run, &outputs.error);
}
