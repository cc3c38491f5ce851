// Plans each round of optimising, and rates it.
//
// After a solution the same window is asked for twice that gain, for as long as it delivers. So an
// objective that would creep up one by one gets to its end in a number of steps that is
// logarithmic.
#include "objective_rounds.h"

enum {
    MEMORY = 20000000, // the work over which windows are compared
    STEP_CONFLICTS = 50,
};

static const uint32_t window_percents[] = {5, 12, 25, 50, 100};
static const uint32_t window_conflicts[] = {10, 40, 160};

void weft_objective_rounds_reset(objective_rounds *all) {
    static const uint32_t counts[CHOICES] = {HOLDINGS, SHAPES, WEFT_LENGTH(window_percents),
                                             WEFT_LENGTH(window_conflicts)};
    for (size_t k = 0; k < CHOICES; k++)
        all->choices[k] = (bandit){.count = counts[k], .memory = MEMORY};
}

static bool takes_large_step(const objective_rounds *all) {
    return all->assumed.step.var != WEFT_NONE;
}

// Every success counts alike, since the large gains come early whatever the window.
static void end_round(objective_rounds *all, const weft_solver *solver, bool improved) {
    for (size_t k = 0; k < CHOICES && !takes_large_step(all); k++)
        weft_bandit_report(&all->choices[k], all->arms[k], improved,
                           solver->store.work - all->began);
    all->open = false;
}

void weft_objective_rounds_take_solution(objective_rounds *all, weft_solver *solver,
                                         bool is_first) {
    const weft_store *store = &solver->store;
    weft_literal better = store->model->objective;
    int64_t *best = all->assumed.best;
    int64_t gain = is_first ? 1 : (weft_min(store, better.var) - best[better.var]) * better.value;
    all->stride = 2 * WEFT_MIN(gain, WEFT_MAX_VALUE);
    for (weft_var var = 0; var < store->model->var_count; var++)
        best[var] = weft_min(store, var);
    solver->stats.improvements += all->open;
    if (all->open)
        end_round(all, solver, true);
    else
        all->assumed.held.count = 0;
}

// Returns the conflicts that the round may meet.
static uint32_t plan_window(objective_rounds *all, weft_solver *solver) {
    uint32_t *arms = all->arms;
    for (size_t k = 0; k < CHOICES; k++)
        arms[k] = weft_bandit_pick(&all->choices[k]);
    all->assumed.step.var = WEFT_NONE;
    weft_hold_outside_window(&all->assumed, solver, (holding)arms[CHOICE_HOLDING],
                             (window_shape)arms[CHOICE_SHAPE], window_percents[arms[CHOICE_SIZE]]);
    return window_conflicts[arms[CHOICE_CONFLICTS]];
}

static uint32_t plan_large_step(objective_rounds *all, const weft_model *model) {
    weft_literal *step = &all->assumed.step;
    *step = model->objective;
    step->value = all->assumed.best[step->var] + step->value * all->stride;
    return STEP_CONFLICTS;
}

void weft_objective_rounds_begin(objective_rounds *all, weft_solver *solver) {
    const weft_store *store = &solver->store;
    weft_var objective = store->model->objective.var;
    // Near the bound that is proved, the steps halve what is left.
    int64_t half = (weft_max(store, objective) - weft_min(store, objective)) / 2 + 1;
    all->stride = WEFT_MIN(all->stride, half);
    all->open = true;
    all->began = store->work;
    all->ends = solver->stats.conflicts +
                (all->stride > 1 ? plan_large_step(all, store->model) : plan_window(all, solver));
    solver->stats.rounds++;
}

bool weft_objective_rounds_go_on(objective_rounds *all, const weft_solver *solver) {
    if (!all->open)
        return false;
    if (solver->stats.conflicts < all->ends &&
        !(takes_large_step(all) && literal_fails(&solver->store, all->assumed.step)))
        return true;
    all->stride = 0;
    end_round(all, solver, false);
    return false;
}
