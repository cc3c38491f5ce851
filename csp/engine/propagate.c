// Calls the propagators: to narrow, and to keep their state in step with the domains.
#include "queue.h"

static bool check_if_decided(const runner *checked, const weft_call *call) {
    for (size_t position = checked->def->count; position-- > 0; call->store->work++)
        if (!weft_is_decided(call->store, scope_var(checked->def, position)))
            return true;
    return checked->propagator->check(call);
}

static bool run(const runner *running, weft_store *store, bool resumed) {
    // It is made in one piece, since copying a call just after writing it stalls the processor.
    weft_call call = {.store = store,
                      .domains = store->words,
                      .data = running->def->data,
                      .state = running->state,
                      .first = running->def->first,
                      .changed = running->inbox.items,
                      .changed_count = running->inbox.count,
                      .from_scratch = running->from_scratch || running->mode != RUN_INCREMENTAL,
                      .relaxed = running->relaxed,
                      .resumed = resumed};
    if (running->mode == RUN_CHECK)
        return check_if_decided(running, &call);
    if (running->mode == RUN_FROM_SCRATCH && !resumed && running->propagator->rebuild)
        running->propagator->rebuild(&call);
    return running->propagator->propagate(&call);
}

progress weft_queue_run(queue *work, weft_store *store) {
    bool resumed = store->paused;
    store->paused = false;
    if (!resumed) {
        weft_queue_announce(work, store);
        work->latest = take_next(work);
        if (!work->latest)
            return PROGRESS_FIXPOINT;
        trail_next_round(store);
        store->author = (int32_t)(work->latest - work->runners);
        store->work++;
    }
    bool consistent = run(work->latest, store, resumed);
    if (!store->paused)
        empty_inbox(work->latest);
    return consistent ? PROGRESS_PAUSED : PROGRESS_CONFLICT;
}

void weft_queue_clear(queue *work, weft_store *store) {
    for (runner *waiting = NULL; (waiting = take_next(work));)
        empty_inbox(waiting);
    if (work->latest)
        empty_inbox(work->latest);
    work->latest = NULL;
    work->announced = trail_here(&store->trail);
    store->paused = false;
}

void weft_queue_enter(queue *work, weft_store *store, weft_phase phase) {
    for (size_t k = 0; k < work->phased.count; k++)
        runner_enter(work->phased.items[k], store, phase);
}

static void rebuild(const runner *rebuilt, weft_store *store) {
    weft_call call = call_of(rebuilt, store);
    call.from_scratch = true;
    if (rebuilt->enabled && rebuilt->propagator->rebuild)
        rebuilt->propagator->rebuild(&call);
}

void weft_queue_rebuild(queue *work, weft_store *store, bool wake) {
    for (size_t k = 0; k < work->stateful.count; k++)
        rebuild(work->stateful.items[k], store);
    for (size_t k = 0; work->any_rests && k < work->steerers.count; k++)
        recall_to_duty(work, work->steerers.items[k]);
    for (runner *each = work->runners; wake && each < work->runners + work->count; each++) {
        each->from_scratch = each->enabled;
        if (each->enabled)
            queue_add(work, each);
    }
}

void weft_queue_undone(queue *work, weft_store *store, const weft_var *vars, size_t count) {
    if (work->undoers.count == 0 && !work->any_rests)
        return;
    weft_queue_deliver(work, store, vars, count);
    for (runner *told = NULL; (told = take_next(work)); empty_inbox(told)) {
        weft_call call = call_of(told, store);
        recall_to_duty(work, told);
        if (told->propagator->undo && told->mode == RUN_INCREMENTAL)
            told->propagator->undo(&call);
    }
}

void weft_queue_retracted(queue *work, weft_store *store, const weft_var *vars, size_t count) {
    weft_queue_deliver(work, store, vars, count);
    for (size_t line = 0; line < PRIORITIES; line++)
        for (runner *told = work->lines[line].first; told; told = told->next) {
            weft_call call = call_of(told, store);
            recall_to_duty(work, told);
            told->from_scratch = !told->propagator->retract || told->mode != RUN_INCREMENTAL;
            if (told->from_scratch)
                rebuild(told, store);
            else
                told->propagator->retract(&call);
        }
    work->announced = trail_here(&store->trail);
}
