// Adding puzzles and their models to a list, and trying them out while one is invented.
#include "puzzles.h"

const weft_options weft_puzzle_defaults = {.value_order = WEFT_VALUES_SEEDED};

weft_model *weft_puzzles_model(weft_puzzles *puzzles, uint32_t width, uint32_t height,
                               model_builder *build) {
    for (size_t k = 0; build && k < puzzles->models.count; k++)
        if (puzzles->models.items[k].width == width && puzzles->models.items[k].height == height)
            return puzzles->models.items[k].model;
    if ((puzzles->cells += (uint64_t)width * height) > MOST_PUZZLE_CELLS)
        weft_pool_fail(puzzles->pool, WEFT_ERROR_LIMIT,
                       "its different grids have over %d cells in all; split the file",
                       MOST_PUZZLE_CELLS);
    if (weft_pool_error(puzzles->pool) ||
        !WEFT_RESERVE(puzzles->pool, puzzles->models, puzzles->models.count + 1))
        return NULL;
    weft_model *model = weft_model_new(weft_pool_allocator(puzzles->pool));
    weft_model_defaults(model, &weft_puzzle_defaults);
    if (puzzles->book)
        puzzles->book->model = model;
    if (model && build)
        build(model, width, height);
    puzzles->models.items[puzzles->models.count++] = (sized_model){model, width, height};
    const weft_error *fault = weft_model_error(model);
    if (fault)
        weft_pool_fail(puzzles->pool, fault->status, "%s", fault->message);
    return fault ? NULL : model;
}

void weft_puzzles_add(weft_puzzles *puzzles, weft_puzzle puzzle) {
    puzzle.clues = weft_copy(puzzles->pool, puzzle.clues, puzzle.clue_count, sizeof *puzzle.clues);
    puzzle.format = puzzles->options.format;
    (void)WEFT_PUSH(puzzles->pool, puzzles->list, puzzle);
}

static void finish_solver(weft_puzzles *puzzles, weft_solver *solver, weft_error error) {
    if (solver && weft_solver_error(solver))
        error = *weft_solver_error(solver);
    if (error.status)
        weft_pool_fail(puzzles->pool, error.status, "%s", error.message);
    weft_solver_free(solver);
}

static weft_outcome find_next(weft_puzzles *puzzles, weft_solver *solver) {
    weft_solver_set_interrupt(solver, puzzles->interrupt);
    weft_outcome outcome =
        weft_is_interrupted(puzzles->interrupt) ? WEFT_RUNNING : weft_solver_next(solver);
    if (outcome == WEFT_RUNNING)
        weft_pool_fail(puzzles->pool, WEFT_ERROR_LIMIT, "interrupted");
    return outcome;
}

const int64_t *weft_puzzles_solve(weft_puzzles *puzzles, const weft_model *model,
                                  const weft_literal *clues, size_t count,
                                  const weft_options *options) {
    weft_error error = {0};
    weft_solver *solver = weft_solver_new(model, options, &error);
    int64_t *values = NULL;
    if (solver &&
        weft_solver_start_with_clues(solver, clues, count, options->seed, &error) == WEFT_RUNNING &&
        find_next(puzzles, solver) == WEFT_SOLVED)
        values = WEFT_NEW(puzzles->pool, int64_t, weft_model_var_count(model));
    for (weft_var var = 0; values && var < weft_model_var_count(model); var++)
        values[var] = weft_solver_value(solver, var);
    finish_solver(puzzles, solver, error);
    return values;
}

bool weft_puzzles_is_unique(weft_puzzles *puzzles, const weft_model *model,
                            const weft_literal *clues, size_t count) {
    weft_error error = {0};
    weft_solver *solver = weft_solver_new(model, NULL, &error);
    bool unique =
        solver && weft_solver_start_with_clues(solver, clues, count, 0, &error) == WEFT_RUNNING &&
        find_next(puzzles, solver) == WEFT_SOLVED && find_next(puzzles, solver) == WEFT_EXHAUSTED;
    finish_solver(puzzles, solver, error);
    return unique;
}
