// The branchers that scan the variables in order.
#include "branchers.h"

typedef struct scanner {
    brancher base;
    cursors at;
} scanner;

void weft_cursors_widened(cursors *at, const weft_var *vars, size_t count) {
    weft_var first = WEFT_NONE;
    for (size_t k = 0; k < count; k++)
        first = WEFT_MIN(first, vars[k]);
    at->ordinary = WEFT_MIN(at->ordinary, first);
    at->deferred = WEFT_MIN(at->deferred, first);
}

static weft_var first_ordinary(cursors *at, const weft_store *store) {
    for (; at->ordinary < store->model->var_count; at->ordinary++)
        if (!is_deferred(store->model, at->ordinary) && !weft_is_decided(store, at->ordinary))
            return at->ordinary;
    return WEFT_NONE;
}

weft_var weft_first_deferred(cursors *at, const weft_store *store) {
    const var_set *deferred = &store->model->deferred;
    for (; at->deferred != WEFT_NONE; at->deferred++) {
        at->deferred = weft_bits_next(deferred->items, deferred->count, at->deferred);
        if (at->deferred == WEFT_NONE || !weft_is_decided(store, at->deferred))
            break;
    }
    return at->deferred;
}

static weft_var choose_first(brancher *self, weft_solver *solver) {
    cursors *at = &((scanner *)self)->at;
    weft_var first = first_ordinary(at, &solver->store);
    return first != WEFT_NONE ? first : weft_first_deferred(at, &solver->store);
}

static weft_var choose_by_failures(brancher *self, weft_solver *solver) {
    weft_store *store = &solver->store;
    cursors *at = &((scanner *)self)->at;
    weft_var first = first_ordinary(at, store), best = WEFT_NONE;
    uint64_t best_size = 1, best_failures = 0;
    for (weft_var var = first; var < store->model->var_count; var++, store->work++) {
        uint64_t size = weft_size(store, var), failures = solver->failures[var] + UINT64_C(1);
        size = WEFT_MIN(size, UINT32_MAX);
        if (size > 1 && size * best_failures < best_size * failures &&
            !is_deferred(store->model, var)) {
            best = var;
            best_size = size;
            best_failures = failures;
        }
    }
    return best != WEFT_NONE ? best : weft_first_deferred(at, store);
}

weft_var weft_choose_last_conflict(brancher *self, weft_solver *solver) {
    (void)self;
    weft_var latest = solver->stats.conflict_var;
    return latest != WEFT_NONE && !weft_is_decided(&solver->store, latest) ? latest : WEFT_NONE;
}

static void rebuild(brancher *self, weft_store *store) {
    (void)store;
    ((scanner *)self)->at = (cursors){0};
}

static void widened(brancher *self, weft_store *store, const weft_var *vars, size_t count) {
    (void)store;
    weft_cursors_widened(&((scanner *)self)->at, vars, count);
}

brancher *weft_brancher_in_order(weft_store *store) {
    scanner made = {.base = {.choose = choose_first, .rebuild = rebuild, .widened = widened}};
    return weft_copy(store->pool, &made, 1, sizeof made);
}

brancher *weft_brancher_by_failures(weft_solver *solver) {
    weft_store *store = &solver->store;
    scanner made = {.base = {.choose = choose_by_failures, .rebuild = rebuild, .widened = widened}};
    if (!solver->failures)
        solver->failures = WEFT_NEW(store->pool, uint32_t, store->model->var_count);
    return solver->failures ? weft_copy(store->pool, &made, 1, sizeof made) : NULL;
}
