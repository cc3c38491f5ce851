// The model of a Slitherlink. A single loop is the border between an inside and an outside that
// are each connected, so the model colours cells, and an edge is where two colours meet.
#include "slitherlink.h"

#include "../../model/design/spelling.h"

enum { OUTSIDE, INSIDE, MOST_INVENTED_SIDE = 40 };

enum { ONE_LOOP }; // the first clue of a rulebook

static weft_literal is(weft_var var, int64_t value) {
    return (weft_literal){var, WEFT_EQ, value};
}

// The edges to the east and to the south of a cell, on the rim or within it.
enum { EAST, SOUTH };

static weft_literal edge_at(slitherlink size, int64_t x, int64_t y, uint32_t side) {
    return is(count_var(size, (size_t)size.width * size.height) + 2 * inside_var(size, x, y) + side,
              1);
}

static void post_edge(weft_model *model, slitherlink size, int64_t x, int64_t y, uint32_t side) {
    weft_var cell = inside_var(size, x, y), edge = edge_at(size, x, y, side).var;
    weft_var other = inside_var(size, WEFT_MIN(x + (side == EAST), size.width),
                                WEFT_MIN(y + (side == SOUTH), size.height));
    for (int64_t a = OUTSIDE; a <= INSIDE; a++)
        for (int64_t b = OUTSIDE; b <= INSIDE; b++)
            weft_post_clause(model, (weft_literal[]){is(cell, !a), is(other, !b), is(edge, a != b)},
                             3);
}

// At the south-east corner of a cell there are two edges or none. The colours imply it, but only
// once they are known, and most of a solver's reasoning comes before that.
static void post_corner(weft_model *model, slitherlink size, int64_t x, int64_t y) {
    const weft_literal edges[] = {edge_at(size, x, y, EAST), edge_at(size, x, y, SOUTH),
                                  edge_at(size, x, y + 1, EAST), edge_at(size, x + 1, y, SOUTH)};
    for (size_t k = 0; k < 4; k++) {
        weft_literal a = edges[(k + 1) % 4], b = edges[(k + 2) % 4], c = edges[(k + 3) % 4];
        weft_post_clause(model, (weft_literal[]){weft_negated(edges[k]), a, b, c}, 4);
        weft_post_clause(model, (weft_literal[]){weft_negated(a), weft_negated(b), weft_negated(c)},
                         3);
    }
}

static bool is_on_rim(slitherlink size, int64_t x, int64_t y) {
    return x < 0 || y < 0 || x == size.width || y == size.height;
}

// Clues in words count rows and columns from 1, so those of the rim are 0.
static void post_cell(weft_model *model, rulebook *book, slitherlink size, int64_t x, int64_t y) {
    weft_model_defer(model, inside_var(size, x, y));
    weft_rulebook_own(book, ONE_LOOP);
    post_edge(model, size, x, y, EAST);
    post_edge(model, size, x, y, SOUTH);
    if (x < size.width && y < size.height) {
        weft_rulebook_begin(book, "the loop does not end or fork at the south-east of r%dc%d",
                            (int)y + 1, (int)x + 1);
        post_corner(model, size, x, y);
    }
    if (is_on_rim(size, x, y)) {
        weft_rulebook_own(book, WEFT_NONE);
        weft_post_clause(model, (weft_literal[]){is(inside_var(size, x, y), OUTSIDE)}, 1);
        return;
    }
    weft_var count = count_var(size, (size_t)(y * size.width + x));
    weft_rulebook_begin(book, "r%dc%d counts the loop's edges round it", (int)y + 1, (int)x + 1);
    weft_post_count(model,
                    (weft_literal[]){edge_at(size, x, y, EAST), edge_at(size, x, y, SOUTH),
                                     edge_at(size, x - 1, y, EAST), edge_at(size, x, y - 1, SOUTH)},
                    4, count);
    weft_model_defer(model, count);
}

static void post_rules(weft_model *model, rulebook *book, slitherlink size) {
    size_t cells = count_var(size, 0);
    weft_model_block(model, cells, OUTSIDE, INSIDE);
    weft_model_block(model, (size_t)size.width * size.height, 0, 4);
    weft_model_block(model, 2 * cells, 0, 1);
    weft_rulebook_begin(book, "the edges make a single loop");
    weft_literal *some_inside = WEFT_NEW(weft_model_pool(model), weft_literal, cells);
    for (int64_t y = -1; some_inside && y <= size.height; y++)
        for (int64_t x = -1; x <= size.width; x++) {
            some_inside[inside_var(size, x, y)] = is(inside_var(size, x, y), INSIDE);
            post_cell(model, book, size, x, y);
        }
    weft_rulebook_own(book, ONE_LOOP);
    weft_post_clause(model, some_inside, cells);
    // A puzzle is solved by refuting guesses, and fresh ones are refuted sooner than saved ones.
    weft_model_defaults(model, &(weft_options){.value_order = WEFT_VALUES_WEIGHTED,
                                               .recovery = WEFT_RECOVER_LEARN});
    for (int64_t color = OUTSIDE; color <= INSIDE; color++)
        weft_post_connected_grid(
            model,
            &(weft_connected_grid_def){NULL, 0, size.width + 2, size.height + 2, &color, 1, {0}},
            NULL);
}

static void build(weft_model *model, uint32_t width, uint32_t height) {
    post_rules(model, NULL, (slitherlink){width, height});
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

static const char *name_var(const rulebook *book, weft_var var) {
    slitherlink size = *(const slitherlink *)book->details;
    weft_var first_edge = edge_at(size, -1, -1, EAST).var, cell = var - count_var(size, 0);
    if (var < first_edge)
        return weft_print_text(book->pool, "r%uc%u", cell / size.width + 1, cell % size.width + 1);
    uint32_t side = (var - first_edge) % 2, row = (var - first_edge) / 2 / (size.width + 2),
             column = (var - first_edge) / 2 % (size.width + 2);
    const char *where = row == 0 ? "north" : column == 0 ? "west" : side == EAST ? "east" : "south";
    return weft_print_text(book->pool, "the edge %s of r%uc%u", where, WEFT_MAX(row, 1),
                           WEFT_MAX(column, 1));
}

static const char *spell_value(const rulebook *book, weft_var var, int64_t value) {
    if (var < edge_at(*(const slitherlink *)book->details, -1, -1, EAST).var)
        return NULL;
    return value ? "drawn" : "blank";
}

// An edge between two cells of the rim is never drawn, and is no part of the puzzle.
static void add_edge(rulebook *book, slitherlink size, int64_t x, int64_t y, uint32_t side) {
    weft_literal edge = edge_at(size, x, y, side);
    if (!is_on_rim(size, x, y) || !is_on_rim(size, WEFT_MIN(x + (side == EAST), size.width),
                                             WEFT_MIN(y + (side == SOUTH), size.height)))
        (void)WEFT_PUSH(book->pool, book->unknowns, edge.var);
    else
        weft_post_clause((weft_model *)book->model, (weft_literal[]){weft_negated(edge)}, 1);
}

static void explain(weft_puzzles *puzzles, const weft_puzzle *puzzle) {
    slitherlink size = *(const slitherlink *)puzzle->details;
    weft_model *model = weft_puzzles_model(puzzles, size.width, size.height, NULL);
    if (!model)
        return;
    post_rules(model, puzzles->book, size);
    weft_rulebook_own(puzzles->book, WEFT_NONE);
    for (int64_t y = -1; y <= size.height; y++)
        for (int64_t x = -1; x <= size.width; x++)
            for (uint32_t side = EAST; side <= SOUTH; side++)
                add_edge(puzzles->book, size, x, y, side);
    puzzles->book->name = name_var;
    puzzles->book->spell = spell_value;
}

const weft_puzzle_kind weft_slitherlink_kind = {
    .read = weft_slitherlink_read,
    .write = {weft_slitherlink_write_plain, weft_slitherlink_write_lines,
              weft_slitherlink_write_json, weft_slitherlink_write_png},
    .invent = invent,
    .explain = explain,
};
