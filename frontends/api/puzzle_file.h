// A puzzle file, which the searches for its puzzles share.
#ifndef WEFT_API_PUZZLE_FILE_H
#define WEFT_API_PUZZLE_FILE_H

#include <weft/puzzle.h>

#include "options.h"
#include "reply.h"

struct weft_puzzle_file {
    weft_handle handle;
    weft_puzzles *puzzles;
};

// A file without puzzles yet, and the options for making those. NULL on failure.
weft_puzzle_file *weft_puzzle_file_open(const weft_context *context, const char *options,
                                        weft_names keys, weft_json *json, weft_error *error);

// Closes the options. Unless they were sound and the file has puzzles now, it frees the file.
weft_puzzle_file *weft_puzzle_file_close(weft_puzzle_file *file, weft_json *json,
                                         weft_error *error);

weft_puzzle_options weft_puzzle_file_options(const weft_puzzle_file *file, weft_json *json,
                                             weft_puzzle_format usual);

// Adds the "details" and the "clash" of a puzzle that is impossible, if one is found in time.
void weft_add_puzzle_clash(weft_reply *reply, const weft_puzzle_file *file, size_t index,
                           const weft_interrupt *interrupt);

// The puzzle at an index, or NULL. `file` may be NULL, which is an error.
const weft_puzzle *weft_puzzle_file_get(const weft_puzzle_file *file, size_t index,
                                        weft_error *error);

// Writes a solution or, without `values`, the clues.
bool weft_write_puzzle(const weft_puzzle *puzzle, const int64_t *values, weft_output *output,
                       const char *name, const char *style, weft_error *error);

#endif
