// The model of a Slitherlink. A single loop is the border between an inside and an outside that
// are each connected, so the model colours cells, and an edge is where two colours meet.
#include "slitherlink.h"

enum { OUTSIDE, INSIDE, MOST_INVENTED_SIDE = 40 };

static weft_literal is(weft_var var, int64_t value) {
    return (weft_literal){var, WEFT_EQ, value};
}

static weft_literal new_edge(weft_model *model, weft_var one, weft_var other) {
    weft_var edge = weft_model_int(model, 0, 1);
    for (int64_t a = OUTSIDE; a <= INSIDE; a++)
        for (int64_t b = OUTSIDE; b <= INSIDE; b++)
            weft_post_clause(model, (weft_literal[]){is(one, !a), is(other, !b), is(edge, a != b)},
                             3);
    return is(edge, 1);
}

static void post_counts(weft_model *model, slitherlink size) {
    weft_literal north[MOST_PUZZLE_SIDE];
    for (int64_t y = 0; y < size.height; y++) {
        weft_literal west = new_edge(model, inside_var(size, -1, y), inside_var(size, 0, y));
        for (int64_t x = 0; x < size.width; x++) {
            weft_var cell = inside_var(size, x, y),
                     count = count_var(size, (size_t)(y * size.width + x));
            weft_literal edges[4] = {west, y > 0 ? north[x]
                                                 : new_edge(model, inside_var(size, x, -1), cell)};
            west = edges[2] = new_edge(model, cell, inside_var(size, x + 1, y));
            north[x] = edges[3] = new_edge(model, cell, inside_var(size, x, y + 1));
            weft_post_count(model, edges, 4, count);
            weft_model_defer(model, count);
        }
    }
}

// Connectivity implies that the loop never touches itself, but finds out much later.
static void post_no_crossing(weft_model *model, slitherlink size, int64_t x, int64_t y) {
    for (int64_t color = OUTSIDE; color <= INSIDE; color++)
        weft_post_clause(model,
                         (weft_literal[]){is(inside_var(size, x, y), color),
                                          is(inside_var(size, x - 1, y - 1), color),
                                          is(inside_var(size, x - 1, y), !color),
                                          is(inside_var(size, x, y - 1), !color)},
                         4);
}

static void build(weft_model *model, uint32_t width, uint32_t height) {
    slitherlink size = {width, height};
    size_t cells = count_var(size, 0);
    weft_model_block(model, cells, OUTSIDE, INSIDE);
    weft_model_block(model, (size_t)width * height, 0, 4);
    post_counts(model, size);
    weft_literal *some_inside =
        weft_model_error(model) ? NULL : WEFT_NEW(weft_model_pool(model), weft_literal, cells);
    for (int64_t y = -1; some_inside && y <= height; y++)
        for (int64_t x = -1; x <= width; x++) {
            some_inside[inside_var(size, x, y)] = is(inside_var(size, x, y), INSIDE);
            if (x < 0 || y < 0 || x == width || y == height)
                weft_post_clause(model, (weft_literal[]){is(inside_var(size, x, y), OUTSIDE)}, 1);
            else
                post_no_crossing(model, size, x, y);
        }
    weft_post_clause(model, some_inside, cells);
    for (int64_t color = OUTSIDE; color <= INSIDE; color++)
        weft_post_connected_grid(
            model, &(weft_grid_def){NULL, 0, width + 2, height + 2, &color, 1, {0}}, NULL);
}

void weft_slitherlink_add(weft_puzzles *puzzles, slitherlink size, const int8_t *cells,
                          size_t line) {
    WEFT_ARRAY(weft_literal) clues = {0};
    for (size_t cell = 0; cell < (size_t)size.width * size.height; cell++)
        if (cells[cell] != NO_CLUE)
            (void)WEFT_PUSH(puzzles->pool, clues, is(count_var(size, cell), cells[cell]));
    weft_puzzles_add(puzzles,
                     (weft_puzzle){weft_puzzles_model(puzzles, size.width, size.height, build),
                                   clues.items, clues.count, line, WEFT_NONE,
                                   .kind = &weft_slitherlink_kind,
                                   .details = weft_copy(puzzles->pool, &size, 1, sizeof size)});
    weft_release(puzzles->pool, clues.items);
}

// Returns NULL if the loop's counts fit another loop too.
static const int64_t *try_loop(weft_puzzles *puzzles, slitherlink size, const weft_model *model,
                               weft_random *random) {
    weft_options options = {.seed = weft_random_next(random),
                            .var_order = WEFT_VARS_FEWEST,
                            .value_order = WEFT_VALUES_WEIGHTED,
                            .recovery = WEFT_RECOVER_LEARN};
    const int64_t *values = weft_puzzles_solve(puzzles, model, NULL, 0, &options);
    size_t count = (size_t)size.width * size.height;
    weft_literal *clues = values ? WEFT_NEW(puzzles->pool, weft_literal, count) : NULL;
    for (size_t cell = 0; clues && cell < count; cell++)
        clues[cell] = is(count_var(size, cell), values[count_var(size, cell)]);
    return clues && weft_puzzles_is_unique(puzzles, model, clues, count) ? values : NULL;
}

static void invent(weft_puzzles *puzzles, uint32_t width, uint32_t height, weft_random *random) {
    if (WEFT_MIN(width, height) < 3 || WEFT_MAX(width, height) > MOST_INVENTED_SIDE)
        weft_pool_fail(puzzles->pool, WEFT_ERROR_INPUT,
                       "the sides of a Slitherlink to invent must be from 3 to %d",
                       MOST_INVENTED_SIDE);
    slitherlink size = {width, height};
    const weft_model *model = weft_puzzles_model(puzzles, width, height, build);
    const int64_t *values = NULL;
    while (!values && !weft_pool_error(puzzles->pool))
        values = try_loop(puzzles, size, model, random);
    int8_t cells[MOST_INVENTED_SIDE * MOST_INVENTED_SIDE] = {0};
    for (size_t cell = 0; values && cell < (size_t)width * height; cell++)
        cells[cell] = (int8_t)values[count_var(size, cell)];
    if (values)
        weft_slitherlink_add(puzzles, size, cells, 0);
}

const weft_puzzle_kind weft_slitherlink_kind = {
    .read = weft_slitherlink_read,
    .write = {weft_slitherlink_write_plain, weft_slitherlink_write_lines,
              weft_slitherlink_write_json, weft_slitherlink_write_png},
    .invent = invent,
};
