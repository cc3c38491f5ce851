// Steps a solver through the solutions of a puzzle.
#include "interrupt.h"
#include "solve.h"

void hunter_free(struct hunter *hunter) {
    weft_solver_free(hunter->solver);
    weft_pool_free(hunter->pool);
    *hunter = (struct hunter){0};
}

static bool prepare(struct hunter *hunter, const struct hunt *hunt, weft_error *error) {
    const weft_puzzle *puzzle = hunt->puzzle;
    if (hunter->model != puzzle->model) {
        hunter_free(hunter);
        hunter->pool = weft_pool_new(NULL);
        hunter->values = hunter->pool
                             ? WEFT_NEW(hunter->pool, int64_t, weft_model_var_count(puzzle->model))
                             : NULL;
        if (!weft_pool_ok(hunter->pool, error) || !hunter->values ||
            !(hunter->solver = weft_solver_new(puzzle->model, &hunt->search, error)))
            return false;
        hunter->model = puzzle->model;
    }
    return weft_solver_start_with_clues(hunter->solver, puzzle->clues, puzzle->clue_count,
                                        hunt->search.seed, error) != WEFT_FAILED;
}

// Returns whether to go on.
static bool take_solution(struct hunter *hunter, const struct hunt *hunt) {
    size_t count = hunt->found && hunter->values ? weft_model_var_count(hunter->model) : 0;
    for (weft_var var = 0; var < count; var++)
        hunter->values[var] = weft_solver_value(hunter->solver, var);
    return (!hunt->found || hunt->found(hunt->user, hunter)) &&
           weft_solver_stats(hunter->solver).solutions < hunt->most;
}

struct attempt hunter_run(struct hunter *hunter, const struct hunt *hunt, weft_error *error) {
    struct attempt attempt = {.seed = hunt->search.seed, .outcome = WEFT_RUNNING};
    if (!prepare(hunter, hunt, error))
        return (struct attempt){.outcome = WEFT_FAILED};
    while (attempt.outcome == WEFT_RUNNING && !interrupted()) {
        attempt.outcome = weft_solver_step(hunter->solver, STEP_BUDGET);
        if (attempt.outcome == WEFT_SOLVED && take_solution(hunter, hunt)) {
            weft_solver_reject(hunter->solver);
            attempt.outcome = WEFT_RUNNING;
        }
    }
    attempt.stats = weft_solver_stats(hunter->solver);
    if (attempt.outcome == WEFT_FAILED)
        *error = *weft_solver_error(hunter->solver);
    if ((attempt.outcome == WEFT_IMPOSSIBLE && hunt->puzzle->clamped) ||
        (attempt.outcome == WEFT_EXHAUSTED && hunt->puzzle->solutions_cut))
        attempt.outcome = WEFT_GAVE_UP;
    return attempt;
}

const char *hunt_excuse(const struct attempt *attempt) {
    return attempt->stats.stop == WEFT_STOP_NONE
               ? "variables without bounds were searched only from -2^40 to 2^40, so nothing is "
                 "proved; give them bounds"
               : "gave up at the time limit";
}
