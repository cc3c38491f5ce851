// Asks the constraints about a full assignment: whether it is a solution, and what it costs.
#include "queue.h"

static bool holds(queue *work, weft_store *store, runner *asked, bool from_scratch) {
    weft_call call = plain_call(asked, store);
    call.from_scratch = from_scratch;
    if (asked->propagator->check(&call))
        return true;
    work->latest = asked;
    store->failure.kind = FAILED_SILENTLY; // `explain` answers for `propagate` alone
    return false;
}

bool weft_queue_check(queue *work, weft_store *store) {
    for (runner *each = work->runners; each < work->runners + work->count; each++)
        if (each->enabled && !holds(work, store, each, true))
            return false;
    return true;
}

bool weft_queue_recheck(queue *work, weft_store *store, const weft_var *vars, size_t count) {
    bool all_hold = true, propagated = store->options.propagation == WEFT_PROPAGATE_FULL;
    weft_queue_deliver(work, store, vars, count);
    weft_queue_deliver_final(work, store, vars, count);
    for (runner *asked = NULL; (asked = take_next(work)); empty_inbox(asked))
        if (all_hold && !(asked->relaxed && asked->propagator->violation) &&
            !(propagated && asked->propagator->exact))
            all_hold = holds(work, store, asked, !propagated);
    return all_hold;
}

static bool has_say_in_cost(const queue *work, const runner *asked) {
    return work->relaxed.count > 0 ? asked->relaxed && asked->propagator->violation
                                   : asked->propagator->cost != NULL;
}

// The sum may wrap round, but only with more constraints at their limit than anyone writes.
static void ask_cost(queue *work, runner *asked, const weft_call *call) {
    const weft_propagator *hooks = asked->propagator;
    int64_t cost = !asked->enabled  ? 0
                   : asked->relaxed ? hooks->violation(call)
                                    : hooks->cost(call);
    cost = WEFT_MIN(WEFT_MAX(cost, 0), WEFT_MAX_COST);
    cost = asked->relaxed ? WEFT_MIN(cost * asked->weight, WEFT_MAX_COST) : cost;
    work->cost = (int64_t)((uint64_t)work->cost + (uint64_t)(cost - asked->cost));
    asked->cost = cost;
}

int64_t weft_queue_cost(queue *work, weft_store *store) {
    const runner_list *all = costing(work);
    work->cost = 0;
    for (size_t k = 0; k < all->count; k++) {
        weft_call call = plain_call(all->items[k], store);
        call.from_scratch = true;
        all->items[k]->cost = 0;
        ask_cost(work, all->items[k], &call);
    }
    return work->cost;
}

int64_t weft_queue_update_cost(queue *work, weft_store *store, const weft_var *vars, size_t count) {
    weft_queue_deliver(work, store, vars, count);
    weft_queue_deliver_final(work, store, vars, count);
    for (runner *asked = NULL; (asked = take_next(work)); empty_inbox(asked)) {
        weft_call call = call_of(asked, store);
        if (has_say_in_cost(work, asked))
            ask_cost(work, asked, &call);
    }
    return work->cost;
}
