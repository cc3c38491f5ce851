// Making decisions, taking them back, and forgetting them.
#include "search.h"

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
    var_order *order = &solver->order;
    size_t count = store->trail.vars.count - mark.vars;
    if (store->recording)
        weft_save_values(solver, mark.vars);
    weft_trail_undo(store, mark);
    if (solver->learning.nogoods.seen.vars > mark.vars)
        solver->learning.nogoods.seen = mark;
    weft_queue_clear(&solver->queue, store);
    solver->history.settled = mark;
    if (count == 0)
        return;
    const weft_var *vars = store->trail.vars.items + mark.vars;
    weft_queue_undone(&solver->queue, store, vars, count);
    if (order->ranked_up_to > mark.vars) {
        weft_order_widened(order, store, vars, order->ranked_up_to - mark.vars);
        order->ranked_up_to = mark.vars;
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
    if (latest > 0 && !is_patching(solver))
        (void)WEFT_PUSH(solver->store.pool, solver->history.refuted, (refutation){refuted, latest});
    solver->conflicted =
        !(refuted.mask ? weft_store_exclude(&solver->store, refuted.literal.var, refuted.mask)
                       : weft_enforce(&solver->store, weft_negated(refuted.literal), WEFT_NONE));
}

void weft_history_forget(weft_solver *solver, size_t kept) {
    history *past = &solver->history;
    size_t dropped = past->levels.count - kept;
    trail_mark cut = kept > 0 ? past->levels.items[dropped].mark : trail_here(&solver->store.trail);
    weft_learning_drop(solver);
    weft_order_update(&solver->order, &solver->store);
    weft_trail_forget(&solver->store, cut);
    for (size_t k = 0; k < kept; k++) {
        past->levels.items[k] = past->levels.items[dropped + k];
        past->levels.items[k].mark = trail_moved_down(past->levels.items[k].mark, cut);
    }
    past->levels.count = kept;
    solver->store.level = (uint32_t)kept;
    past->complete &= dropped == 0;
    past->settled = solver->queue.announced = trail_here(&solver->store.trail);
    solver->order.ranked_up_to = past->settled.vars;
}

void weft_history_clear(weft_solver *solver) {
    history *past = &solver->history;
    weft_trail_forget(&solver->store, trail_here(&solver->store.trail));
    weft_queue_clear(&solver->queue, &solver->store);
    weft_learning_drop(solver);
    past->levels.count = solver->store.level = 0;
    past->settled = (trail_mark){0};
    past->unsettled = false;
}
