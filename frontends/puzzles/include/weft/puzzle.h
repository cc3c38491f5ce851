// Puzzles and general models from files: reading them, and writing their solutions.
#ifndef WEFT_PUZZLE_H
#define WEFT_PUZZLE_H

#include <stdio.h>

#include <weft/csp.h>
#include <weft/interrupt.h>

WEFT_BEGIN_DECLS

typedef enum weft_puzzle_format {
    WEFT_PUZZLE_BY_EXTENSION, // .json, .sdk, .non, .loopy or .fzn
    WEFT_PUZZLE_JSON,
    WEFT_PUZZLE_SUDOKU,
    WEFT_PUZZLE_NONOGRAM,
    WEFT_PUZZLE_SLITHERLINK,
    WEFT_PUZZLE_FLATZINC,
} weft_puzzle_format;

// The puzzles of one file.
typedef struct weft_puzzles weft_puzzles;

// Solve it with weft_solver_start_with_clues. Puzzles of one kind and size share their model. Only
// the library makes these, and later releases may add fields.
typedef struct weft_puzzle {
    const weft_model *model;
    const weft_literal *clues;
    size_t clue_count;
    size_t line;        // where it starts in its file
    weft_var objective; // or WEFT_NONE
    // Variables without bounds were given some. A search that ends without a solution then proves
    // nothing; nor does one that ends after some, if `solutions_cut` is set too.
    bool clamped, solutions_cut;
    weft_puzzle_format format;
    const void *details; // the library's own
    // Even with `solutions_cut`, an optimum that is nearer to 0 than this is proved.
    int64_t proved_within;
} weft_puzzle;

typedef struct weft_puzzle_options {
    weft_puzzle_format format;
    bool free_search; // a FlatZinc model's annotations are only advice
    const weft_allocator *allocator;
    uint64_t reserved[4];
} weft_puzzle_options;

// The path "-" is standard input. `options` may be NULL. Returns NULL on failure.
WEFT_API weft_puzzles *weft_puzzles_load(const char *path, const weft_puzzle_options *options,
                                         weft_error *error);

// The same for text in memory, whose format must be given.
WEFT_API weft_puzzles *weft_puzzles_parse(const char *text, size_t size,
                                          const weft_puzzle_options *options, weft_error *error);

// Makes a Sudoku or a Slitherlink that has one solution and few clues.
WEFT_API weft_puzzles *weft_puzzles_invent(uint32_t width, uint32_t height, uint64_t seed,
                                           const weft_puzzle_options *options, weft_error *error);

// The same, but it fails with WEFT_ERROR_LIMIT if it is interrupted.
WEFT_API weft_puzzles *weft_puzzles_invent_until(uint32_t width, uint32_t height, uint64_t seed,
                                                 const weft_puzzle_options *options,
                                                 const weft_interrupt *interrupt,
                                                 weft_error *error);

WEFT_API void weft_puzzles_free(weft_puzzles *puzzles);
WEFT_API size_t weft_puzzles_count(const weft_puzzles *puzzles);
WEFT_API const weft_puzzle *weft_puzzles_get(const weft_puzzles *puzzles, size_t index);

typedef enum weft_puzzle_style {
    WEFT_STYLE_PLAIN, // for programs
    WEFT_STYLE_DRAWN, // for a terminal
    WEFT_STYLE_JSON,  // one line
    WEFT_STYLE_PNG,
} weft_puzzle_style;

// Whether the puzzle can be written in that style.
WEFT_API bool weft_puzzle_check_style(const weft_puzzle *puzzle, weft_puzzle_style style,
                                      weft_error *error);

// Writes a solution, given as the value of each variable. Without values, it writes the clues of a
// Sudoku or a Slitherlink. It does not flush the stream, or look for its errors.
WEFT_API bool weft_puzzle_write(FILE *stream, const weft_puzzle *puzzle, const int64_t *values,
                                weft_puzzle_style style, weft_error *error);

WEFT_END_DECLS

#endif
