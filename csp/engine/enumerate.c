// Moves on from a solution: to another, or to a better one.
#include "search.h"

// An incomplete search cannot tell what it has left out, so a complete one starts over.
static void undo_every_decision(weft_solver *solver) {
    if (solver->history.complete)
        weft_learning_restart(solver);
    else
        weft_root_return(solver);
}

static void demand_better(weft_solver *solver) {
    weft_store *store = &solver->store;
    weft_literal better = store->model->objective;
    better.value += weft_min(store, better.var);
    for (weft_var var = 0; var < store->model->var_count; var++)
        solver->learning.saved[var] = weft_min(store, var);
    undo_every_decision(solver);
    trail_next_round(store);
    solver->conflicted = solver->conflicted || !weft_enforce(store, better, WEFT_NONE);
}

static void forbid_solution(weft_solver *solver) {
    weft_store *store = &solver->store;
    nogoods *all = &solver->learning.nogoods;
    // This would forget the new nogood, so it comes first, and only the draft outlives it.
    bool starts_over = !solver->history.complete;
    for (weft_var var = 0; var < store->model->var_count; var++)
        if (!is_auxiliary(store->model, var))
            weft_because_domain(store, var);
    if (starts_over)
        weft_root_return(solver);
    weft_nogoods_add(all, store, store->draft->slots, store->draft->count, 0);
    weft_draft_clear(store);
    weft_learning_restart(solver);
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

static weft_outcome move_on(weft_solver *solver) {
    bool optimizing = solver->store.model->objective.value != 0;
    if (!optimizing)
        weft_shun_solution(solver);
    if (!optimizing && solver->history.complete && undo_auxiliary(solver)) {
        weft_learning_pause(solver);
        return weft_backtrack(solver);
    }
    if (!weft_learning_open(solver))
        return WEFT_FAILED;
    if (optimizing)
        demand_better(solver);
    else
        forbid_solution(solver);
    return weft_pool_error(solver->store.pool) ? WEFT_FAILED : WEFT_RUNNING;
}

void weft_solver_reject(weft_solver *solver) {
    if (solver->outcome != WEFT_SOLVED)
        return;
    solver->enumerating = true;
    solver->outcome = move_on(solver);
}

weft_outcome weft_solver_next(weft_solver *solver) {
    weft_solver_reject(solver);
    return weft_solver_solve(solver);
}
