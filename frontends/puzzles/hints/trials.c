// Runs a solver with some clues switched off.
#include "trials.h"

static void switch_clue(trials *ask, uint32_t clue, bool enabled) {
    for (size_t k = 0; k < ask->constraints[clue].count; k++)
        weft_solver_enable(ask->solver, ask->constraints[clue].items[k], enabled);
}

bool weft_trials_open(trials *ask, const rulebook *book, uint64_t work_limit,
                      const weft_interrupt *interrupt) {
    weft_pool *pool = book->pool;
    weft_error error;
    *ask = (trials){book,
                    pool,
                    weft_solver_new(book->model, &(weft_options){.work_limit = work_limit}, &error),
                    *interrupt,
                    WEFT_NEW(pool, number_list, book->clues.count),
                    .work = 0};
    if (!ask->solver)
        return weft_pool_fail(pool, error.status, "%s", error.message);
    weft_solver_set_interrupt(ask->solver, interrupt);
    for (weft_constraint k = 0; ask->constraints && k < book->owners.count; k++)
        if (book->owners.items[k] != WEFT_NONE)
            (void)WEFT_PUSH(pool, ask->constraints[book->owners.items[k]], k);
    for (uint32_t clue = 0; ask->constraints && clue < book->clues.count; clue++)
        if (ask->constraints[clue].count > 0 && WEFT_PUSH(pool, ask->all, clue))
            (void)WEFT_PUSH(pool, ask->enabled, clue);
    return weft_trials_ok(ask);
}

void weft_trials_close(trials *ask) {
    weft_solver_free(ask->solver);
}

void weft_trials_use(trials *ask, const uint32_t *clues, size_t count) {
    if (count == ask->enabled.count &&
        (count == 0 || memcmp(clues, ask->enabled.items, count * sizeof *clues) == 0))
        return;
    for (size_t k = 0; k < ask->enabled.count; k++)
        switch_clue(ask, ask->enabled.items[k], false);
    ask->enabled.count = 0;
    for (size_t k = 0; k < count && WEFT_PUSH(ask->pool, ask->enabled, clues[k]); k++)
        switch_clue(ask, clues[k], true);
}

weft_outcome weft_trials_run(trials *ask, bool searching) {
    weft_error error = {WEFT_ERROR_MEMORY, "out of memory"};
    if (!weft_trials_ok(ask))
        return WEFT_GAVE_UP;
    weft_outcome outcome =
        weft_solver_start_with_clues(ask->solver, ask->pins.items, ask->pins.count, 0, &error);
    if (outcome == WEFT_RUNNING)
        outcome = searching ? weft_solver_solve(ask->solver) : weft_solver_propagate(ask->solver);
    if (outcome == WEFT_FAILED)
        weft_pool_fail(ask->pool, error.status, "%s", error.message);
    else if (weft_is_interrupted(&ask->interrupt))
        weft_pool_fail(ask->pool, WEFT_ERROR_LIMIT, "interrupted");
    ask->work += weft_solver_stats(ask->solver).work + weft_model_var_count(ask->book->model);
    return weft_trials_ok(ask) ? outcome : WEFT_GAVE_UP;
}
