// Opens, judges and restores a window.
#include "window.h"

static void retract(window *round, weft_solver *solver) {
    round->retracting = true;
    weft_retract(solver, round->open.vars, round->open.count, WEFT_PHASE_IMPROVE);
    round->retracting = round->settled = false;
}

static void hold_and_retract(window *round, weft_solver *solver) {
    if (!WEFT_RESERVE(solver->store.pool, round->held, round->open.count))
        round->open.count = 0;
    for (size_t k = 0; k < round->open.count; k++)
        round->held.items[k] = weft_min(&solver->store, round->open.vars[k]);
    retract(round, solver);
}

static void take_proposal(window *round, weft_store *store) {
    round->open.count = WEFT_MIN(store->proposed_window.count, store->model->var_count);
    memcpy(round->open.vars, store->proposed_window.items, round->open.count * sizeof(weft_var));
    store->proposed_window.count = 0;
}

void weft_window_open(window *round, weft_solver *solver, weft_var centre, uint32_t radius) {
    if (solver->store.proposed_window.count > 0)
        take_proposal(round, &solver->store);
    else if (solver->store.model->neighborhood)
        weft_neighborhood_list(&round->open, solver, centre, radius);
    else
        weft_neighborhood_sample(&round->open, solver, centre, 1 + (size_t)radius * radius);
    hold_and_retract(round, solver);
}

void weft_window_open_all(window *round, weft_solver *solver) {
    round->open.count = solver->store.model->var_count;
    for (weft_var var = 0; var < round->open.count; var++)
        round->open.vars[var] = var;
    hold_and_retract(round, solver);
}

int64_t weft_window_cost(window *round, weft_solver *solver) {
    weft_store *store = &solver->store;
    size_t stale = round->dirty.count;
    for (size_t k = 0; k < round->open.count; k++)
        if (weft_min(store, round->open.vars[k]) != round->held.items[k])
            (void)WEFT_PUSH(store->pool, round->dirty, round->open.vars[k]);
    weft_var *dirty = round->dirty.items;
    int64_t cost = weft_queue_update_cost(&solver->queue, store, dirty, round->dirty.count);
    // Only this round's changes may yet be taken back.
    round->dirty.count -= stale;
    if (stale > 0)
        memmove(dirty, dirty + stale, round->dirty.count * sizeof *dirty);
    return cost;
}

bool weft_window_is_new_solution(const window *round, weft_solver *solver) {
    return round->dirty.count > 0 && weft_queue_recheck(&solver->queue, &solver->store,
                                                        round->dirty.items, round->dirty.count);
}

void weft_window_restore(window *round, weft_solver *solver) {
    weft_store *store = &solver->store;
    weft_history_undo(solver, 0);
    if (round->settled)
        weft_history_rewind(solver, round->opened);
    else
        retract(round, solver);
    forget_conflict(store);
    weft_queue_enter(&solver->queue, store, WEFT_PHASE_RESTORE);
    solver->conflicted = false;
    for (size_t k = 0; k < round->open.count; k++)
        solver->conflicted |=
            !weft_assign(store, round->open.vars[k], round->held.items[k], WEFT_NONE);
}
