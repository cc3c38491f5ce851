// Making decisions, taking them back, and forgetting them.
#include "solver.h"

void weft_history_choose(weft_solver *solver, choice decision) {
    weft_store *store = &solver->store;
    level opened = {trail_here(&store->trail), decision};
    trail_next_round(store);
    store->level = (uint32_t)solver->history.levels.count + 1;
    solver->conflicted =
        !WEFT_PUSH(store->pool, solver->history.levels, opened) ||
        !(decision.mask ? weft_narrow(store, decision.literal.var, decision.mask, WEFT_NONE)
                        : weft_enforce(store, decision.literal, WEFT_NONE));
}

void weft_history_rewind(weft_solver *solver, trail_mark mark) {
    weft_store *store = &solver->store;
    history *past = &solver->history;
    const strategy *parts = &solver->strategy;
    size_t count = store->trail.vars.count - mark.vars;
    if (parts->recovery->before_undo)
        parts->recovery->before_undo(parts->recovery, solver, mark.vars);
    weft_trail_undo(store, mark);
    if (solver->nogoods.seen.vars > mark.vars)
        solver->nogoods.seen = mark;
    weft_queue_clear(&solver->queue, store);
    past->settled = mark;
    if (count == 0)
        return;
    const weft_var *vars = store->trail.vars.items + mark.vars;
    weft_queue_undone(&solver->queue, store, vars, count);
    if (past->reported > mark.vars) {
        parts->brancher->widened(parts->brancher, store, vars, past->reported - mark.vars);
        past->reported = mark.vars;
    }
}

void weft_history_undo(weft_solver *solver, size_t kept) {
    history *past = &solver->history;
    if (kept >= past->levels.count)
        return;
    past->levels.count = kept;
    solver->store.level = (uint32_t)kept;
    while (past->refuted.count > 0 && past->refuted.items[past->refuted.count - 1].depth > kept)
        past->refuted.count--;
    weft_history_rewind(solver, past->levels.items[kept].mark);
}

void weft_history_refute(weft_solver *solver) {
    size_t latest = solver->history.levels.count - 1;
    choice refuted = solver->history.levels.items[latest].decision;
    weft_history_undo(solver, latest);
    if (latest > 0 && !solver->strategy.guesses)
        (void)WEFT_PUSH(solver->store.pool, solver->history.refuted, (refutation){refuted, latest});
    solver->conflicted =
        !(refuted.mask ? weft_store_exclude(&solver->store, refuted.literal.var, refuted.mask)
                       : weft_enforce(&solver->store, weft_negated(refuted.literal), WEFT_NONE));
}

weft_outcome weft_backtrack(weft_solver *solver) {
    if (solver->history.levels.count > 0) {
        solver->stats.backtracks++;
        weft_history_refute(solver);
        return WEFT_RUNNING;
    }
    if (!solver->history.complete)
        return weft_start_over(solver);
    return solver->enumerating ? WEFT_EXHAUSTED : WEFT_IMPOSSIBLE;
}

bool weft_history_reserve(weft_solver *solver, size_t entries) {
    weft_store *store = &solver->store;
    for (size_t k = 0; k < solver->queue.ranges.count; k++)
        if (!WEFT_RESERVE(store->pool, solver->queue.ranges.items[k]->inbox, entries))
            return false;
    for (runner *each = solver->queue.runners; each < solver->queue.runners + solver->queue.count;
         each++)
        if (each->biases_scope &&
            !WEFT_RESERVE(store->pool, each->inbox, WEFT_MIN(entries, 4 * each->def->count)))
            return false;
    return trail_reserve(store, entries, WEFT_MIN(store->model->most_words, 8)) &&
           WEFT_RESERVE(store->pool, store->trail.saves, entries);
}

void weft_history_drop_nogoods(weft_solver *solver) {
    weft_nogoods_clear(&solver->nogoods, &solver->store);
    weft_adopt_clauses(solver, false);
    solver->nogoods.seen = (trail_mark){0};
    solver->history.refuted.count = 0;
    solver->schedule->history_lost(solver->schedule, solver);
}

void weft_history_forget(weft_solver *solver, size_t kept) {
    history *past = &solver->history;
    size_t dropped = past->levels.count - kept;
    trail_mark cut = kept > 0 ? past->levels.items[dropped].mark : trail_here(&solver->store.trail);
    weft_history_drop_nogoods(solver);
    history_report(solver);
    weft_trail_forget(&solver->store, cut);
    for (size_t k = 0; k < kept; k++) {
        past->levels.items[k] = past->levels.items[dropped + k];
        past->levels.items[k].mark = trail_moved_down(past->levels.items[k].mark, cut);
    }
    past->levels.count = kept;
    solver->store.level = (uint32_t)kept;
    past->complete &= dropped == 0;
    past->settled = solver->queue.announced = trail_here(&solver->store.trail);
    past->reported = past->settled.vars;
}

void weft_history_clear(weft_solver *solver) {
    history *past = &solver->history;
    weft_trail_forget(&solver->store, trail_here(&solver->store.trail));
    weft_queue_clear(&solver->queue, &solver->store);
    weft_history_drop_nogoods(solver);
    past->levels.count = solver->store.level = 0;
    past->settled = (trail_mark){0};
    past->reported = 0;
    past->unsettled = false;
}
