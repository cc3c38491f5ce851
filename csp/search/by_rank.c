// The brancher that draws from the variables with the least entropy, or the fewest values.
#include "ranking.h"

enum { BATCH = 256 };

// Ranks those variables of a row, from `start` in the block, that the latest band has reached.
static void open_row(ranking *order, const weft_store *store, const var_block *block,
                     uint32_t start, int64_t in_fringe) {
    const bands *all = &order->bands;
    weft_var batch[BATCH];
    size_t count = 0;
    for (uint32_t column = 0; column < WEFT_MIN(all->row, block->count - start); column++) {
        weft_var var = block->first + start + column;
        if (in_fringe >= all->edge[column] || order->buckets.rank_of[var] != WITHHELD ||
            is_deferred(store->model, var))
            continue;
        order->buckets.rank_of[var] = UNRANKED;
        batch[count++] = var;
        if (count == BATCH)
            order->kernels->rank(order, store, batch, count);
        count %= BATCH;
    }
    order->kernels->rank(order, store, batch, count);
}

static void open_next_band(ranking *order, weft_store *store) {
    bands *all = &order->bands;
    int64_t from = WEFT_MAX(fringe_start(all, all->opened), 0);
    weft_bands_advance(all, &store->random);
    int64_t fringe = fringe_start(all, all->opened);
    for (size_t index = 0; index < store->model->blocks.count; index++) {
        const var_block *block = &store->model->blocks.items[index];
        int64_t end =
            is_banded(all, block) ? WEFT_MIN(fringe_end(all, all->opened), block->count) : 0;
        for (int64_t start = from; start < end; start += all->row)
            open_row(order, store, block, (uint32_t)start, (start - fringe) / all->row);
    }
}

static void rebuild(brancher *self, weft_store *store) {
    ranking *order = (ranking *)self;
    order->at = (cursors){0};
    order->widened.count = 0;
    order->bands.opened = 0;
    order->kernels->rank_all(order, store);
    if (bands_remain(&order->bands))
        open_next_band(order, store);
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

static weft_var choose(brancher *self, weft_solver *solver) {
    ranking *order = (ranking *)self;
    weft_store *store = &solver->store;
    for (;;) {
        uint32_t rank = buckets_lowest(&order->buckets);
        if (rank == UNRANKED && !bands_remain(&order->bands))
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
    };
    for (size_t index = 0; made.blocks && index < model->blocks.count; index++) {
        made.blocks[index] = ranking_for(&model->blocks.items[index], kind, store->pool);
        if (made.blocks[index].remembered && !made.memo)
            made.memo = WEFT_NEW(store->pool, known_rank, 1 << MEMO_BITS);
    }
    bool ready = weft_bands_init(&made.bands, store, room > 0) &&
                 weft_buckets_init(&made.buckets, store->pool, model->var_count) &&
                 WEFT_RESERVE(store->pool, made.widened, room);
    return ready ? weft_copy(store->pool, &made, 1, sizeof made) : NULL;
}
