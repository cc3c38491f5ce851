// The model of a Sudoku: each row, column and box has every value once.
#include "sudoku.h"

#include "../../model/design/spelling.h"

// The rows, then the columns, and then the boxes.
static void list_groups(weft_var *groups, uint32_t size) {
    uint32_t box_height = weft_sudoku_box_height(size), box_width = size / box_height;
    weft_var *rows = groups, *columns = rows + size * size, *boxes = columns + size * size;
    for (uint32_t y = 0; y < size; y++)
        for (uint32_t x = 0; x < size; x++) {
            uint32_t box = y / box_height * box_height + x / box_width;
            uint32_t place = y % box_height * box_width + x % box_width;
            rows[y * size + x] = columns[x * size + y] = boxes[box * size + place] = y * size + x;
        }
}

static void build(weft_model *model, uint32_t size, uint32_t height) {
    weft_var groups[3 * MOST_SUDOKU_CELLS];
    list_groups(groups, size);
    weft_model_block(model, (size_t)size * height, 1, size);
    weft_post_permutations(model, groups, 3 * (size_t)size);
    // A small grid is solved before there are conflicts enough to learn from.
    if (size <= 9)
        weft_model_defaults(model, &(weft_options){.var_order = WEFT_VARS_FEWEST,
                                                   .value_order = WEFT_VALUES_SEEDED});
}

uint32_t weft_sudoku_box_height(uint32_t size) {
    uint32_t best = 1;
    for (uint32_t height = 2; size <= LARGEST_SUDOKU && height * height <= size; height++)
        best = size % height == 0 ? height : best;
    return best;
}

void weft_sudoku_add(weft_puzzles *puzzles, sudoku shape, const uint8_t *cells, size_t line) {
    weft_literal clues[MOST_SUDOKU_CELLS];
    size_t count = 0;
    for (weft_var cell = 0; cell < shape.size * shape.size; cell++)
        if (cells[cell])
            clues[count++] = (weft_literal){cell, WEFT_EQ, cells[cell]};
    weft_puzzles_add(puzzles,
                     (weft_puzzle){weft_puzzles_model(puzzles, shape.size, shape.size, build),
                                   clues, count, line, WEFT_NONE,
                                   .details = weft_copy(puzzles->pool, &shape, 1, sizeof shape)});
}

static void invent(weft_puzzles *puzzles, uint32_t width, uint32_t height, weft_random *random) {
    if (width != height || weft_sudoku_box_height(width) == 1)
        weft_pool_fail(puzzles->pool, WEFT_ERROR_INPUT,
                       "a Sudoku is a square whose side is from 4 to 25, and no prime");
    const weft_model *model = weft_puzzles_model(puzzles, width, height, build);
    weft_options options = {.seed = weft_random_next(random),
                            .var_order = WEFT_VARS_FEWEST,
                            .value_order = WEFT_VALUES_WEIGHTED,
                            .recovery = WEFT_RECOVER_RESTART};
    const int64_t *values = model ? weft_puzzles_solve(puzzles, model, NULL, 0, &options) : NULL;
    uint8_t cells[MOST_SUDOKU_CELLS] = {0};
    for (uint32_t cell = 0; values && cell < width * height; cell++)
        cells[cell] = (uint8_t)values[cell];
    if (values)
        weft_sudoku_add(puzzles, (sudoku){width, DIGITS_THEN_LETTERS}, cells, 0);
}

static const char *name_cell(const rulebook *book, weft_var var) {
    uint32_t size = ((const sudoku *)book->details)->size;
    return weft_print_text(book->pool, "r%uc%u", var / size + 1, var % size + 1);
}

static const char *spell_value(const rulebook *book, weft_var var, int64_t value) {
    const sudoku *shape = book->details;
    (void)var;
    return shape->spelling == SPACED_NUMBERS
               ? NULL
               : weft_print_text(book->pool, "%c", weft_sudoku_character(shape, value));
}

static void explain(weft_puzzles *puzzles, const weft_puzzle *puzzle) {
    static const char *const kinds[] = {"row", "column", "box"};
    uint32_t size = ((const sudoku *)puzzle->details)->size;
    rulebook *book = puzzles->book;
    weft_var groups[3 * MOST_SUDOKU_CELLS];
    weft_model *model = weft_puzzles_model(puzzles, size, size, NULL);
    if (!model)
        return;
    list_groups(groups, size);
    weft_model_block(model, (size_t)size * size, 1, size);
    // People look in the boxes first.
    for (uint32_t k = 2 * size; k < 5 * size; k++) {
        weft_rulebook_begin(book, "%s %u has each value once", kinds[k / size % 3], k % size + 1);
        weft_rulebook_distinct(book, groups + k % (3 * size) * size, size, WEFT_BY_DOMAIN);
    }
    for (weft_var cell = 0; cell < size * size; cell++)
        (void)WEFT_PUSH(book->pool, book->unknowns, cell);
    book->name = name_cell;
    book->spell = spell_value;
}

const weft_puzzle_kind weft_sudoku_kind = {
    .read = weft_sudoku_read,
    .write = {weft_sudoku_write_line, weft_sudoku_write_boxes, weft_sudoku_write_json,
              weft_sudoku_write_png},
    .invent = invent,
    .explain = explain,
};
