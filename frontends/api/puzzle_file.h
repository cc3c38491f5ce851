// A puzzle file, which the searches for its puzzles share.
#ifndef WEFT_API_PUZZLE_FILE_H
#define WEFT_API_PUZZLE_FILE_H

#include <weft/puzzle.h>

#include "handle.h"

struct weft_puzzle_file {
    weft_handle handle;
    weft_puzzles *puzzles;
};

// The puzzle at an index, or NULL. `file` may be NULL, which is an error.
const weft_puzzle *weft_puzzle_file_get(const weft_puzzle_file *file, size_t index,
                                        weft_error *error);

// Writes a solution or, without `values`, the clues.
bool weft_write_puzzle(const weft_puzzle *puzzle, const int64_t *values, weft_output *output,
                       const char *name, const char *style, weft_error *error);

#endif
