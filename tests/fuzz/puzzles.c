// Reads the input as puzzles in FORMAT, searches for a moment and writes what it finds.
#include <stdlib.h>

#include <weft/puzzle.h>

#include "fuzz.h"

static void write_solution(const weft_puzzle *puzzle, const weft_solver *solver) {
    size_t count = weft_model_var_count(puzzle->model);
    int64_t *values = calloc(count + 1, sizeof *values);
    for (weft_var var = 0; values && var < count; var++)
        values[var] = weft_solver_value(solver, var);
    for (weft_puzzle_style style = WEFT_STYLE_PLAIN; values && style < WEFT_STYLE_PNG; style++)
        if (weft_puzzle_check_style(puzzle, style, NULL))
            weft_puzzle_write(fuzz_sink(), puzzle, values, style, NULL);
    free(values);
}

static void solve(const weft_puzzle *puzzle) {
    weft_solver *solver = weft_solver_new(puzzle->model, NULL, NULL);
    if (solver &&
        weft_solver_start_with_clues(solver, puzzle->clues, puzzle->clue_count, 1, NULL) ==
            WEFT_RUNNING &&
        weft_solver_step(solver, MOST_WORK) == WEFT_SOLVED)
        write_solution(puzzle, solver);
    weft_solver_free(solver);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    weft_puzzle_options options = {.format = FORMAT, .allocator = &fuzz_allocator};
    weft_puzzles *puzzles = weft_puzzles_parse((const char *)data, size, &options, NULL);
    if (puzzles && weft_puzzles_count(puzzles) > 0)
        solve(weft_puzzles_get(puzzles, 0));
    weft_puzzles_free(puzzles);
    return 0;
}
