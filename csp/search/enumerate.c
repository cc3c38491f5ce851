// Moves on from a solution: to another, or to a better one.
#include "schedule.h"

// An incomplete search cannot tell what it has left out, so a complete one starts over.
static void undo_every_decision(weft_solver *solver) {
    if (solver->history.complete)
        weft_restart_with_nogoods(solver);
    else
        weft_root_return(solver);
}

static void demand_better(learner *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    weft_literal better = store->model->objective;
    better.value += weft_min(store, better.var);
    weft_save_solution(&state->saved, store);
    undo_every_decision(solver);
    trail_next_round(store);
    solver->conflicted = solver->conflicted || !weft_enforce(store, better, WEFT_NONE);
}

static void forbid_solution(weft_solver *solver) {
    weft_store *store = &solver->store;
    nogoods *all = &solver->nogoods;
    // This would forget the new nogood, so it comes first, and only the conflict set outlives it.
    bool starts_over = !solver->history.complete;
    for (weft_var var = 0; var < store->model->var_count; var++)
        if (!is_auxiliary(store->model, var))
            weft_because_domain(store, var);
    if (starts_over)
        weft_root_return(solver);
    weft_nogoods_add(all, store, store->conflict->slots, store->conflict->count, 0);
    weft_conflict_set_clear(store);
    weft_restart_with_nogoods(solver);
}

// Undoes the decisions on auxiliary variables, if the others do not depend on them.
static bool undo_auxiliary(weft_solver *solver) {
    const weft_model *model = solver->store.model;
    const history *past = &solver->history;
    const trail *log = &solver->store.trail;
    size_t kept = model->auxiliary.count > 0 ? 0 : past->levels.count;
    while (kept < past->levels.count &&
           !is_auxiliary(model, past->levels.items[kept].decision.literal.var))
        kept++;
    if (kept == past->levels.count)
        return true;
    for (size_t entry = past->levels.items[kept].mark.vars; entry < log->vars.count; entry++)
        if (!is_auxiliary(model, log->vars.items[entry]))
            return false;
    weft_history_undo(solver, kept);
    return true;
}

bool weft_may_backtrack_on(weft_solver *solver) {
    return !has_objective(solver->store.model) && solver->history.complete &&
           undo_auxiliary(solver);
}

weft_outcome weft_exclude_solution(learner *state, weft_solver *solver) {
    if (!weft_learner_open(state, solver))
        return WEFT_FAILED;
    if (has_objective(solver->store.model))
        demand_better(state, solver);
    else
        forbid_solution(solver);
    return weft_pool_error(solver->store.pool) ? WEFT_FAILED : WEFT_RUNNING;
}

weft_outcome weft_leave_solution(learner *state, weft_solver *solver) {
    return weft_may_backtrack_on(solver) ? weft_backtrack(solver)
                                         : weft_exclude_solution(state, solver);
}
