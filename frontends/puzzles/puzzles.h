// What the kinds of puzzle share.
#ifndef WEFT_PUZZLES_PUZZLES_H
#define WEFT_PUZZLES_PUZZLES_H

#include <weft/propagator.h>
#include <weft/puzzle.h>

#include "../model/design/utf8.h"
#include "io.h"
#include "rulebook.h"

enum { MOST_PUZZLE_SIDE = 250, MOST_PUZZLE_CELLS = 1 << 20 }; // the second, over a file's models

typedef struct sized_model {
    weft_model *model;
    uint32_t width, height;
} sized_model;

struct weft_puzzles {
    weft_pool *pool; // its error is that of reading
    weft_puzzle_options options;
    weft_host_functions functions;
    // What they were read from, for reading again. A very long source is not kept.
    weft_text source, data;
    const char *data_name;
    // Why they are read again, if not for solving: to be explained, to have an instance invented,
    // or to draw a solution.
    rulebook *book;
    bool is_inventing;
    const struct sheet *drawing;
    WEFT_ARRAY(weft_puzzle) list;
    WEFT_ARRAY(sized_model) models;
    uint64_t cells;
    const weft_interrupt *interrupt; // while one is invented
};

// A solution, or with no values a puzzle's clues, on its way to a sink.
typedef struct sheet {
    weft_sink *sink;
    const weft_puzzle *puzzle;
    const int64_t *values;
    weft_pool *pool; // its error is that of writing
} sheet;

typedef void model_builder(weft_model *model, uint32_t width, uint32_t height);

typedef struct weft_puzzle_kind {
    void (*read)(weft_puzzles *puzzles, weft_text text);
    void (*write[WEFT_STYLE_PNG + 1])(const sheet *out); // NULL for a style that it lacks
    // Adds a puzzle that has all the clues of a random solution. It may be NULL.
    void (*invent)(weft_puzzles *puzzles, uint32_t width, uint32_t height, weft_random *random);
    // Builds a puzzle's model for the list's rulebook. If it is NULL, `read` does that.
    void (*explain)(weft_puzzles *puzzles, const weft_puzzle *puzzle);
} weft_puzzle_kind;

extern const weft_puzzle_kind weft_model_kind, weft_sudoku_kind, weft_nonogram_kind,
    weft_slitherlink_kind, weft_flatzinc_kind;

const weft_puzzle_kind *weft_kind_of(weft_puzzle_format format);

// An empty list, or NULL. The options must name a format.
weft_puzzles *weft_puzzles_new(const weft_puzzle_options *options, weft_error *error);

// An empty list with the same options and source, which must outlive it. NULL on failure.
weft_puzzles *weft_puzzles_twin(const weft_puzzles *puzzles, weft_error *error);
void weft_puzzles_read_again(weft_puzzles *twin);

// Whether neither the list nor any of its models has an error.
bool weft_puzzles_ok(weft_puzzles *puzzles, weft_error *error);

// The options that a puzzle's model starts with.
extern const weft_options weft_puzzle_defaults;

// The model for that size, which `build` makes unless an earlier puzzle has it. Without `build` it
// is new and empty. Returns NULL on failure.
weft_model *weft_puzzles_model(weft_puzzles *puzzles, uint32_t width, uint32_t height,
                               model_builder *build);

// Copies the clues.
void weft_puzzles_add(weft_puzzles *puzzles, weft_puzzle puzzle);

// The values of some solution, in the pool, or NULL on failure.
const int64_t *weft_puzzles_solve(weft_puzzles *puzzles, const weft_model *model,
                                  const weft_literal *clues, size_t count,
                                  const weft_options *options);

bool weft_puzzles_is_unique(weft_puzzles *puzzles, const weft_model *model,
                            const weft_literal *clues, size_t count);

static inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool is_among(char letter, const char *letters) {
    return letter != '\0' && strchr(letters, letter);
}

#endif
