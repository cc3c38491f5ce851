// The brancher that draws from the variables with the least entropy, or the fewest values.
#include "ranking.h"

// Left to itself, the lowest rank spreads over a large map in tendrils, which miss the cache at
// each decision and close off holes of every size. A hole that cannot be filled then needs a patch
// that reaches open ground, however far that is. So a search that patches takes each block a band
// of this many variables at a time, and open ground is never further away than the band's edge.
enum { BAND = 1 << 16 };

static void rebuild(brancher *self, weft_store *store) {
    ranking *order = (ranking *)self;
    order->at = (cursors){0};
    order->widened.count = 0;
    order->horizon = order->band;
    order->kernels->rank_all(order, store);
}

static void widened(brancher *self, weft_store *store, const weft_var *vars, size_t count) {
    ranking *order = (ranking *)self;
    weft_cursors_widened(&order->at, vars, count);
    if (count == 0 || !WEFT_RESERVE(store->pool, order->widened, order->widened.count + count))
        return;
    memcpy(order->widened.items + order->widened.count, vars, count * sizeof *vars);
    order->widened.count += count;
}

static void narrowed(brancher *self, weft_store *store, const weft_var *vars, size_t count) {
    ranking *order = (ranking *)self;
    if (order->widened.count > 0)
        order->kernels->rank(order, store, order->widened.items, order->widened.count);
    order->widened.count = 0;
    if (count > 0)
        order->kernels->rank(order, store, vars, count);
}

static void open_next_band(ranking *order, const weft_store *store) {
    uint32_t start = order->horizon;
    order->horizon += order->band;
    for (size_t index = 0; index < store->model->blocks.count; index++) {
        const var_block *block = &store->model->blocks.items[index];
        for (uint32_t place = start; place < WEFT_MIN(order->horizon, block->count); place++)
            order->kernels->rank(order, store, &(weft_var){block->first + place}, 1);
    }
}

static weft_var choose(brancher *self, weft_solver *solver) {
    ranking *order = (ranking *)self;
    weft_store *store = &solver->store;
    for (;;) {
        uint32_t rank = buckets_lowest(&order->buckets);
        if (rank == UNRANKED && order->horizon >= order->longest_block)
            return weft_first_deferred(&order->at, store);
        if (rank == UNRANKED)
            open_next_band(order, store);
        else if (order->kind == WEFT_VARS_ENTROPY && is_provisional(rank))
            order->kernels->settle(order, store, rank);
        else
            return buckets_draw(&order->buckets, rank, &store->random);
    }
}

// A table of ranks does not pay for a single variable.
static block_ranking ranking_for(const var_block *block, weft_var_order kind, weft_pool *pool) {
    if (block->count == 1)
        return (block_ranking){0};
    size_t values = (size_t)(block->max - block->min) + 1;
    bool weighted = kind == WEFT_VARS_ENTROPY && block->weights;
    if (weighted && values <= MOST_MEMO_VALUES)
        return (block_ranking){.remembered = true};
    uint16_t *by_size = WEFT_NEW(pool, uint16_t, values + 1);
    if (by_size && weighted)
        weft_entropy_bounds(block, by_size);
    for (size_t size = 1; by_size && !weighted && size <= values; size++)
        by_size[size] = (uint16_t)rank_of_size(kind, size);
    return (block_ranking){.by_size = by_size};
}

static const rank_kernels *best_kernels(const weft_store *store) {
#ifdef WEFT_BUILD_AVX2
    if (weft_store_has_avx2(store))
        return &weft_rank_kernels_avx2;
#endif
    (void)store;
    return &weft_rank_kernels;
}

brancher *weft_brancher_by_rank(weft_store *store, weft_var_order kind, size_t room) {
    const weft_model *model = store->model;
    ranking made = {
        .base = {choose, rebuild, narrowed, widened},
        .kernels = best_kernels(store),
        .kind = kind,
        .blocks = WEFT_NEW(store->pool, block_ranking, model->blocks.count),
        .band = room > 0 ? BAND : WEFT_MAX_VARS,
    };
    for (size_t index = 0; made.blocks && index < model->blocks.count; index++) {
        made.blocks[index] = ranking_for(&model->blocks.items[index], kind, store->pool);
        made.longest_block = WEFT_MAX(made.longest_block, model->blocks.items[index].count);
        if (made.blocks[index].remembered && !made.memo)
            made.memo = WEFT_NEW(store->pool, known_rank, 1 << MEMO_BITS);
    }
    bool ready = weft_buckets_init(&made.buckets, store->pool, model->var_count) &&
                 WEFT_RESERVE(store->pool, made.widened, room);
    return ready ? weft_copy(store->pool, &made, 1, sizeof made) : NULL;
}
