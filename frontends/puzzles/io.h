// Loading puzzles through a caller's file system, and writing them to any sink. The public
// functions that take a path or a stream are thin users of these, and have the same contracts.
#ifndef WEFT_PUZZLES_IO_H
#define WEFT_PUZZLES_IO_H

#include <weft/puzzle.h>

#include "../formats/io/file_system.h"

// Functions that a model's expressions may call. The names need to last only while it is read.
typedef struct weft_host_functions {
    weft_names names;
    bool (*call)(void *user, size_t function, const char *arguments);
    void *user;
} weft_host_functions;

// All that puzzles can be read with.
typedef struct weft_puzzle_setup {
    weft_puzzle_options options;
    weft_host_functions functions;
} weft_puzzle_setup;

weft_puzzles *weft_puzzles_load_from(const weft_file_system *files, const char *path,
                                     const weft_puzzle_setup *setup, weft_error *error);
weft_puzzles *weft_puzzles_parse_with(weft_text text, const weft_puzzle_setup *setup,
                                      weft_error *error);

// A failure of the sink is left to its owner.
bool weft_puzzle_write_to(weft_sink *sink, const weft_puzzle *puzzle, const int64_t *values,
                          weft_puzzle_style style, weft_error *error);

#endif
