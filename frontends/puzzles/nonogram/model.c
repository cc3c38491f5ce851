// The model of a nonogram: each line spells its runs, which an automaton recognises.
#include "nonogram.h"

#include "../../model/design/spelling.h"

enum { EMPTY, FILLED, MOST_STATES = MOST_PUZZLE_SIDE + 2 };

// There is a state for each filled cell, and one for each gap, which may repeat. The runs must fit.
static void post_line(weft_model *model, const weft_var *cells, uint32_t length,
                      const run_list *runs) {
    uint32_t next[MOST_STATES][2], state = 0;
    bool accepting[MOST_STATES] = {false};
    for (size_t k = 0; k < runs->count; k++) {
        for (uint32_t filled = 0; filled < runs->items[k]; filled++, state++) {
            next[state][EMPTY] = filled == 0 ? state : WEFT_NONE;
            next[state][FILLED] = state + 1;
        }
        next[state][EMPTY] = state + 1;
        next[state][FILLED] = WEFT_NONE;
        accepting[state++] = k + 1 == runs->count;
    }
    next[state][EMPTY] = state;
    next[state][FILLED] = WEFT_NONE;
    accepting[state] = true;
    weft_post_regular(model, cells, length,
                      &(weft_automaton){state + 1, 2, EMPTY, *next, 0, accepting});
}

static void begin_clue(rulebook *book, size_t axis, uint32_t index, const run_list *runs) {
    const char *lengths = runs->count > 0 ? "the runs" : "no runs";
    for (size_t k = 0; book && lengths && k < runs->count; k++)
        lengths = weft_print_text(book->pool, "%s %u", lengths, runs->items[k]);
    weft_rulebook_begin(book, "%s %u has %s", axis == ROWS ? "row" : "column", index + 1,
                        lengths ? lengths : "");
}

void weft_nonogram_add(weft_puzzles *puzzles, const nonogram *clues, size_t line) {
    uint32_t width = clues->counts[COLUMNS], height = clues->counts[ROWS];
    weft_model *model = weft_puzzles_model(puzzles, width, height, NULL);
    weft_model_block(model, (size_t)width * height, EMPTY, FILLED);
    for (size_t axis = ROWS; axis <= COLUMNS; axis++)
        for (uint32_t index = 0; index < clues->counts[axis]; index++) {
            weft_var cells[MOST_PUZZLE_SIDE];
            for (uint32_t k = 0; k < clues->counts[!axis]; k++)
                cells[k] = axis == ROWS ? index * width + k : k * width + index;
            begin_clue(puzzles->book, axis, index, &clues->lines[axis][index]);
            post_line(model, cells, clues->counts[!axis], &clues->lines[axis][index]);
        }
    weft_puzzles_add(puzzles,
                     (weft_puzzle){model, .line = line, .objective = WEFT_NONE,
                                   .details = weft_copy(puzzles->pool, clues, 1, sizeof *clues)});
}

static const char *name_cell(const rulebook *book, weft_var var) {
    uint32_t width = ((const nonogram *)book->details)->counts[COLUMNS];
    return weft_print_text(book->pool, "r%uc%u", var / width + 1, var % width + 1);
}

static const char *spell_value(const rulebook *book, weft_var var, int64_t value) {
    (void)book, (void)var;
    return value == FILLED ? "filled" : "empty";
}

static void explain(weft_puzzles *puzzles, const weft_puzzle *puzzle) {
    const nonogram *clues = puzzle->details;
    weft_nonogram_add(puzzles, clues, puzzle->line);
    for (weft_var cell = 0; cell < clues->counts[ROWS] * clues->counts[COLUMNS]; cell++)
        (void)WEFT_PUSH(puzzles->pool, puzzles->book->unknowns, cell);
    puzzles->book->name = name_cell;
    puzzles->book->spell = spell_value;
}

const weft_puzzle_kind weft_nonogram_kind = {
    .read = weft_nonogram_read,
    .write = {weft_nonogram_write_marks, weft_nonogram_write_blocks, weft_nonogram_write_json,
              weft_nonogram_write_png},
    .explain = explain,
};
