// Loading puzzles through a caller's file system, and writing them to any sink. The public
// functions that take a path or a stream are thin users of these, and have the same contracts.
#ifndef WEFT_PUZZLES_IO_H
#define WEFT_PUZZLES_IO_H

#include <weft/puzzle.h>

#include "../formats/io/file_system.h"

// Functions that a model's expressions may call.
typedef struct weft_host_functions {
    weft_names names;
    bool (*call)(void *user, size_t function, const char *arguments);
    void *user;
} weft_host_functions;

// All that puzzles can be read with.
typedef struct weft_puzzle_setup {
    weft_puzzle_options options;
    weft_host_functions functions;
    // A JSON object that adds to a model's data: the path of a file, or else any text.
    const char *data_path, *data;
} weft_puzzle_setup;

weft_puzzles *weft_puzzles_load_from(const weft_file_system *files, const char *path,
                                     const weft_puzzle_setup *setup, weft_error *error);
weft_puzzles *weft_puzzles_parse_with(const weft_file_system *files, weft_text text,
                                      const weft_puzzle_setup *setup, weft_error *error);

typedef enum clue_symmetry { ASYMMETRIC, HALF_TURN, LEFT_RIGHT, TOP_BOTTOM } clue_symmetry;

// What a puzzle that is invented should be like.
typedef struct weft_invention {
    uint64_t seed;
    uint32_t width, height; // of a Sudoku or a Slitherlink
    weft_names clues;       // of a model: the variables that are its clues
    clue_symmetry symmetry;
    uint32_t least_grade, most_grade; // in tenths; both 0 for any
    weft_interrupt interrupt;
    bool is_tireless; // it goes on until it succeeds or is interrupted
} weft_invention;

// These fail with WEFT_ERROR_GAVE_UP if they find no such puzzle, and with WEFT_ERROR_LIMIT if they
// are interrupted.
weft_puzzles *weft_invent_grid(const weft_puzzle_options *options, const weft_invention *wanted,
                               weft_error *error);
weft_puzzles *weft_invent_instance(const weft_puzzles *model, const weft_allocator *allocator,
                                   const weft_invention *wanted, weft_error *error);

// A failure of the sink is left to its owner.
bool weft_puzzle_write_to(weft_sink *sink, const weft_puzzle *puzzle, const int64_t *values,
                          weft_puzzle_style style, weft_error *error);

#endif
