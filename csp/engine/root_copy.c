// Pins and unpins on the copy of the root, and hands the changes on to the root itself.
#include "root_copy.h"

static root_copy *new_copy(const weft_store *like) {
    root_copy *copy = WEFT_NEW(like->pool, root_copy, 1);
    if (!copy)
        return NULL;
    weft_store *store = &copy->inner.store;
    *store = (weft_store){.model = like->model,
                          .words = weft_alloc_words(like->pool, like->model->word_count),
                          .trail.logged_in = WEFT_NEW(like->pool, uint32_t, like->model->var_count),
                          .trail.round = 1,
                          .kernels = like->kernels,
                          .pool = like->pool,
                          .options = like->options};
    if (weft_pool_error(like->pool))
        return NULL;
    weft_store_fill(store);
    copy->inner.root.state = ROOT_PROPAGATING; // so no constraint may guess
    return weft_queue_init(&copy->inner.queue, store) ? copy : NULL;
}

static void load(root_copy *copy, const weft_solver *solver) {
    weft_store *store = &copy->inner.store;
    queue *work = &copy->inner.queue;
    weft_root_restore(&solver->root, store);
    weft_trail_forget(store, trail_here(&store->trail));
    weft_queue_clear(work, store);
    forget_conflict(store);
    store->random.state = 0;
    copy->batches.count = 0;
    for (size_t k = 0; k < work->count; k++)
        work->runners[k].enabled = solver->queue.runners[k].enabled;
    weft_queue_enter(work, store, WEFT_PHASE_ROOT);
    weft_queue_rebuild(work, store, false);
}

root_copy *weft_root_copy(weft_solver *solver) {
    root *base = &solver->root;
    base->copy = base->copy ? base->copy : new_copy(&solver->store);
    if (base->copy && !base->copied)
        load(base->copy, solver);
    base->copied = base->copy != NULL;
    return base->copy;
}

static void list_changes(root_copy *copy, trail_mark since) {
    weft_store *store = &copy->inner.store;
    for (size_t entry = since.vars; entry < store->trail.vars.count; entry++)
        (void)WEFT_PUSH(store->pool, copy->changed, store->trail.vars.items[entry]);
}

static void undo(root_copy *copy, trail_mark mark) {
    weft_store *store = &copy->inner.store;
    size_t count = store->trail.vars.count - mark.vars;
    weft_trail_undo(store, mark);
    weft_queue_clear(&copy->inner.queue, store);
    forget_conflict(store);
    if (count > 0)
        weft_queue_undone(&copy->inner.queue, store, store->trail.vars.items + mark.vars, count);
}

static progress propagate_pins(weft_solver *solver, size_t first) {
    weft_solver *inner = &solver->root.copy->inner;
    trail_next_round(&inner->store);
    for (size_t k = first; k < solver->root.pins.count; k++)
        if (!weft_enforce(&inner->store, solver->root.pins.items[k], WEFT_NONE))
            return PROGRESS_CONFLICT;
    inner->interrupt = solver->interrupt;
    inner->store.work = 0;
    progress made = weft_run_queue(inner);
    solver->store.work += inner->store.work;
    return made;
}

static progress add_batch(weft_solver *solver, size_t first) {
    root_copy *copy = solver->root.copy;
    pin_batch batch = {trail_here(&copy->inner.store.trail), first};
    progress made = propagate_pins(solver, first);
    if (made == PROGRESS_FIXPOINT) {
        (void)WEFT_PUSH(solver->store.pool, copy->batches, batch);
        list_changes(copy, batch.mark);
        return made;
    }
    if (made == PROGRESS_CONFLICT)
        weft_note_conflict(&solver->stats, &copy->inner);
    // Only a rebuild voids the work of a propagator that has paused.
    solver->root.copied = !copy->inner.store.paused;
    undo(copy, batch.mark);
    return made;
}

progress weft_root_copy_pin(weft_solver *solver, size_t first) {
    solver->root.copy->changed.count = 0;
    return add_batch(solver, first);
}

// The pins that were set after the earliest of those removed are set again.
bool weft_root_copy_unpin(weft_solver *solver, size_t first) {
    root_copy *copy = solver->root.copy;
    if (!solver->root.copied || copy->batches.count == 0 || first < copy->batches.items->first_pin)
        return false;
    pin_batch batch = {0};
    do
        batch = copy->batches.items[--copy->batches.count];
    while (batch.first_pin > first);
    copy->changed.count = 0;
    list_changes(copy, batch.mark);
    undo(copy, batch.mark);
    return batch.first_pin == solver->root.pins.count ||
           add_batch(solver, batch.first_pin) == PROGRESS_FIXPOINT;
}

void weft_root_copy_commit(weft_solver *solver) {
    const root_copy *copy = solver->root.copy;
    for (size_t k = 0; k < copy->changed.count; k++)
        weft_root_update(&solver->root, &copy->inner.store, copy->changed.items[k]);
}
