// The orders in which variables are decided.
#include "kernels.h"

enum { MOST_MEMO_VALUES = 32 };

// Left to itself, the lowest rank spreads over a large map in tendrils, which miss the cache at
// each decision and close off holes of every size. A hole that cannot be filled then needs a patch
// that reaches open ground, however far that is. So a search that patches takes the leading block a
// band of this many variables at a time, and open ground is never further away than the band's
// edge.
enum { BAND = 1 << 16 };

static void choose_ranking(var_order *order, weft_pool *pool, const var_block *leading) {
    size_t values = (size_t)(leading->max - leading->min) + 1;
    bool weighted = order->kind == WEFT_VARS_ENTROPY && leading->weights;
    if (weighted && values <= MOST_MEMO_VALUES) {
        order->memo = WEFT_NEW(pool, known_rank, 1 << MEMO_BITS);
        return;
    }
    order->provisional = weighted;
    order->by_size = WEFT_NEW(pool, uint16_t, values + 1);
    if (order->by_size && weighted)
        weft_entropy_bounds(leading, order->by_size);
    for (size_t size = 1; order->by_size && !weighted && size <= values; size++)
        order->by_size[size] = (uint16_t)rank_of_size(order->kind, size);
}

bool weft_order_init(var_order *order, weft_store *store) {
    const weft_model *model = store->model;
    order->kind = store->options.var_order;
    order->ranked = order->kind == WEFT_VARS_ENTROPY || order->kind == WEFT_VARS_FEWEST;
    if (order->kind == WEFT_VARS_FAILURES || order->kind == WEFT_VARS_ACTIVITY)
        order->failures = WEFT_NEW(store->pool, uint32_t, model->var_count);
    if (order->ranked)
        weft_buckets_init(&order->buckets, store->pool, model->var_count);
    if (order->ranked && model->var_count > 0 && !model->blocks.items->wide)
        choose_ranking(order, store->pool, model->blocks.items);
    return weft_pool_ok(store->pool, NULL);
}

void weft_order_reset(var_order *order, const weft_store *store) {
    if (order->failures)
        memset(order->failures, 0, store->model->var_count * sizeof *order->failures);
}

static void set_horizon(var_order *order, const weft_store *store, weft_var wanted) {
    uint32_t all = store->model->leading_count;
    order->horizon = store->options.recovery == WEFT_RECOVER_PATCH ? WEFT_MIN(wanted, all) : all;
    order->quick_count = order->memo || order->by_size ? order->horizon : 0;
}

void weft_order_rebuild(var_order *order, weft_store *store) {
    order->first_open = order->first_open_deferred = 0;
    order->widened.count = order->ranked_up_to = 0;
    if (!order->ranked)
        return;
    set_horizon(order, store, BAND);
    store->kernels->rank_all(order, store);
}

void weft_order_widened(var_order *order, weft_store *store, const weft_var *vars, size_t count) {
    weft_var first = WEFT_NONE;
    for (size_t k = 0; k < count; k++)
        first = WEFT_MIN(first, vars[k]);
    order->first_open = WEFT_MIN(order->first_open, first);
    order->first_open_deferred = WEFT_MIN(order->first_open_deferred, first);
    if (!order->ranked || count == 0 ||
        !WEFT_RESERVE(store->pool, order->widened, order->widened.count + count))
        return;
    memcpy(order->widened.items + order->widened.count, vars, count * sizeof *vars);
    order->widened.count += count;
}

void weft_order_update(var_order *order, weft_store *store) {
    const trail *log = &store->trail;
    if (order->widened.count > 0)
        store->kernels->rank(order, store, order->widened.items, order->widened.count);
    if (order->ranked && log->vars.count > order->ranked_up_to)
        store->kernels->rank(order, store, log->vars.items + order->ranked_up_to,
                             log->vars.count - order->ranked_up_to);
    order->widened.count = 0;
    order->ranked_up_to = log->vars.count;
}

static void blame(var_order *order, weft_var var) {
    order->failures[var] += order->failures[var] < INT32_MAX;
}

void weft_order_blame(var_order *order, const weft_store *store, const weft_constraint_def *def) {
    if (!order->failures)
        return;
    // A constraint over a whole block would blame every variable alike.
    for (size_t k = 0; def && def->vars && k < def->count; k++)
        blame(order, def->vars[k]);
    if (store->conflict_var != WEFT_NONE)
        blame(order, store->conflict_var);
}

static bool is_open(const weft_store *store, weft_var var) {
    return !is_deferred(store->model, var) && !weft_is_decided(store, var);
}

static weft_var first_open(var_order *order, const weft_store *store) {
    for (; order->first_open < store->model->var_count; order->first_open++)
        if (is_open(store, order->first_open))
            return order->first_open;
    return WEFT_NONE;
}

static weft_var first_open_deferred(var_order *order, const weft_store *store) {
    const weft_model *model = store->model;
    for (weft_var *var = &order->first_open_deferred; *var != WEFT_NONE; ++*var) {
        *var = weft_bits_next(model->deferred.items, model->deferred.count, *var);
        if (*var == WEFT_NONE || !weft_is_decided(store, *var))
            break;
    }
    return order->first_open_deferred;
}

static weft_var fewest_for_failures(var_order *order, weft_store *store) {
    weft_var first = first_open(order, store), best = WEFT_NONE;
    uint64_t best_size = 1, best_failures = 0;
    for (weft_var var = first; var < store->model->var_count; var++, store->work++) {
        uint64_t size = weft_size(store, var), failures = order->failures[var] + UINT64_C(1);
        size = WEFT_MIN(size, UINT32_MAX);
        if (size > 1 && size * best_failures < best_size * failures &&
            !is_deferred(store->model, var)) {
            best = var;
            best_size = size;
            best_failures = failures;
        }
    }
    return best;
}

static void open_next_band(var_order *order, const weft_store *store) {
    weft_var first = order->horizon;
    set_horizon(order, store, first + BAND);
    for (weft_var var = first; var < order->horizon; var++)
        store->kernels->rank(order, store, &var, 1);
}

static weft_var draw_lowest(var_order *order, weft_store *store) {
    for (;;) {
        uint32_t rank = buckets_lowest(&order->buckets);
        if (rank == UNRANKED && order->horizon == store->model->leading_count)
            return WEFT_NONE;
        if (rank == UNRANKED)
            open_next_band(order, store);
        else if (order->provisional && is_provisional(rank))
            store->kernels->settle(order, store, rank);
        else
            return buckets_draw(&order->buckets, rank, &store->random);
    }
}

weft_var weft_order_next(var_order *order, weft_store *store) {
    weft_var var = WEFT_NONE;
    if (order->ranked)
        var = draw_lowest(order, store);
    else if (order->failures)
        var = fewest_for_failures(order, store);
    else
        var = first_open(order, store);
    return var != WEFT_NONE ? var : first_open_deferred(order, store);
}
