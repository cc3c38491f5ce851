// Pins as the clues of a puzzle.
#include <weft/clues.h>

#include "solver.h"

// Unlike weft_solver_pin, it has no earlier state to keep or to go back to.
weft_outcome weft_solver_start_with_clues(weft_solver *solver, const weft_literal *clues,
                                          size_t count, uint64_t seed, weft_error *error) {
    root *base = &solver->root;
    for (size_t k = 0; k < count; k++)
        if (!weft_check_literal(solver, clues[k], error))
            return WEFT_FAILED;
    if (count > 0 || base->pins.count > 0)
        base->state = ROOT_STALE;
    base->pins.count = 0;
    weft_solver_reset(solver, seed);
    for (size_t k = 0; k < count; k++)
        (void)WEFT_PUSH(solver->store.pool, base->pins, clues[k]);
    return weft_pool_ok(solver->store.pool, error) ? WEFT_RUNNING : WEFT_FAILED;
}

// An interrupt is a failure here. It is asked for between searches too, which may all be short.
static weft_outcome finish(weft_solver *solver, weft_error *error) {
    weft_outcome outcome =
        weft_is_interrupted(&solver->interrupt) ? WEFT_RUNNING : weft_solver_next(solver);
    if (weft_pool_ok(solver->store.pool, error) && outcome == WEFT_RUNNING)
        weft_error_set(error, WEFT_ERROR_LIMIT, "interrupted");
    return outcome == WEFT_RUNNING ? WEFT_FAILED : outcome;
}

static weft_outcome solve_with(weft_solver *solver, const weft_literal *clues, size_t count,
                               uint64_t seed, weft_error *error) {
    if (weft_solver_start_with_clues(solver, clues, count, seed, error) == WEFT_FAILED)
        return WEFT_FAILED;
    return finish(solver, error);
}

static bool is_unique(weft_solver *solver, const weft_literal *clues, size_t count,
                      weft_error *error) {
    weft_outcome first = solve_with(solver, clues, count, 0, error);
    weft_outcome last = first == WEFT_SOLVED ? finish(solver, error) : first;
    if (last == WEFT_EXHAUSTED)
        return true;
    return last != WEFT_FAILED &&
           weft_error_set(error, WEFT_ERROR_REFUSED, "the clues do not leave exactly one solution");
}

// Any further solution would have to break the clue that is dropped, which is quicker to refute.
static weft_outcome try_without(weft_solver *solver, weft_literal *clues, size_t count,
                                size_t index, weft_error *error) {
    weft_literal clue = clues[index];
    clues[index] = weft_negated(clue);
    weft_outcome outcome = solve_with(solver, clues, count, 0, error);
    clues[index] = clue;
    return outcome;
}

bool weft_solver_thin_clues(weft_solver *solver, weft_literal *clues, size_t *count, uint64_t seed,
                            weft_error *error) {
    weft_random random = {seed};
    bool ok = is_unique(solver, clues, *count, error);
    for (size_t untried = *count; ok && untried > 0; untried--) {
        size_t drawn = (size_t)weft_random_below(&random, untried);
        weft_literal clue = clues[drawn];
        clues[drawn] = clues[untried - 1];
        clues[untried - 1] = clue;
        weft_outcome outcome = try_without(solver, clues, *count, untried - 1, error);
        if (outcome == WEFT_IMPOSSIBLE)
            clues[untried - 1] = clues[--*count];
        ok = outcome != WEFT_FAILED;
    }
    weft_solver_start_with_clues(solver, NULL, 0, seed, NULL);
    return ok;
}
