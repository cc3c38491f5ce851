// Ranking many variables at once, unrolled for the common widths of domain.
#include "ranking.h"

// Where no entropy is left among the groups, that of the values counts.
WEFT_OUTLINE weight_pair sum_within_group(const var_block *block, const uint64_t *domain,
                                          weight_pair of_groups) {
    if (of_groups[WEIGHT] == 0 ||
        of_groups[WEIGHTED_LOG] / of_groups[WEIGHT] < weft_log2(of_groups[WEIGHT]))
        return of_groups;
    weight_pair sum = {0};
    WEFT_EACH_BIT (value, domain, block->words)
        sum += block->groups->own[value];
    return sum;
}

WEFT_INLINE uint32_t rank_of_open(const var_block *block, const uint64_t *domain, size_t words) {
    weight_pair sum = sum_weights(block, domain, words);
    return rank_of_sum(block->groups ? sum_within_group(block, domain, sum) : sum,
                       weft_bits_count(domain, words));
}

static uint32_t rank_of_weights(const var_block *block, const uint64_t *domain) {
    return weft_bits_several(domain, block->words)
               ? WEFT_UNROLLED(block->words, rank_of_open, block, domain)
               : UNRANKED;
}

static uint32_t true_rank(const ranking *order, const weft_store *store, const var_block *block,
                          weft_var var) {
    if (order->kind == WEFT_VARS_ENTROPY && block->weights)
        return rank_of_weights(block, domain_of(store, block, var));
    return rank_of_size(order->kind, weft_size(store, var));
}

WEFT_INLINE uint32_t remembered_rank(known_rank *memo, const var_block *block, uint64_t domain) {
    known_rank *known = &memo[domain * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS)];
    if (known->domain != domain || known->block != block->first)
        *known = (known_rank){domain, rank_of_weights(block, &(uint64_t){domain}), block->first};
    return known->rank;
}

// Variables to be ranked, the first of which is in the block.
typedef struct stretch {
    const weft_var *next, *end;
    const var_block *block;
    const uint16_t *by_size;
} stretch;

// Goes on for as long as the variables are in the block, and returns where it stopped.
WEFT_INLINE const weft_var *rank_stretch(ranking *order, const weft_store *store, stretch run,
                                         bool remembered, size_t words) {
    const uint64_t *domains = store->words + run.block->offset;
    uint32_t first = run.block->first, count = run.block->count;
    for (; run.next < run.end && *run.next - first < count; run.next++) {
        const uint64_t *domain = domains + (size_t)(*run.next - first) * words;
        uint32_t rank = remembered ? remembered_rank(order->memo, run.block, *domain)
                                   : run.by_size[weft_bits_count(domain, words)];
        buckets_move(&order->buckets, *run.next, rank);
    }
    return run.next;
}

static const weft_var *rank_some(ranking *order, const weft_store *store, const weft_var *next,
                                 const weft_var *end) {
    uint32_t index = block_index(store->model, *next);
    block_ranking way = order->blocks[index];
    stretch run = {next, end, &store->model->blocks.items[index], way.by_size};
    if (way.remembered)
        return rank_stretch(order, store, run, true, 1);
    if (way.by_size)
        return WEFT_UNROLLED(run.block->words, rank_stretch, order, store, run, false);
    if (order->buckets.rank_of[*next] != WITHHELD)
        buckets_move(&order->buckets, *next, true_rank(order, store, run.block, *next));
    return next + 1;
}

static void rank(ranking *order, const weft_store *store, const weft_var *vars, size_t count) {
    for (const weft_var *end = vars + count; vars < end;)
        vars = rank_some(order, store, vars, end);
}

// Most of a map's cells start with the domain of the cell before.
WEFT_INLINE void rank_block(ranking *order, const weft_store *store, const var_block *block,
                            size_t words) {
    const uint64_t *domain = store->words + block->offset, *ranked = NULL;
    uint32_t rank = UNRANKED;
    bool banded = is_banded(&order->bands, block);
    for (weft_var var = block->first; var < block->first + block->count; var++, domain += words) {
        bool waits = banded || is_deferred(store->model, var);
        if (!waits && !(ranked && weft_bits_equal(domain, ranked, words))) {
            rank = true_rank(order, store, block, var);
            ranked = domain;
        }
        order->buckets.rank_of[var] = (uint16_t)(waits ? WITHHELD : rank);
    }
}

static void rank_all(ranking *order, const weft_store *store) {
    for (size_t index = 0; index < store->model->blocks.count; index++) {
        const var_block *block = &store->model->blocks.items[index];
        WEFT_UNROLLED(block->words, rank_block, order, store, block);
    }
    weft_buckets_sort(&order->buckets);
}

// Empties the bucket from its end, for as long as the variables there are in the block.
WEFT_INLINE void settle_stretch(buckets *all, const weft_store *store, const bucket *from,
                                const var_block *block, size_t words) {
    const uint64_t *domains = store->words + block->offset;
    while (from->end > from->start && all->arena[from->end - 1] - block->first < block->count) {
        weft_var var = all->arena[from->end - 1];
        const uint64_t *domain = domains + (size_t)(var - block->first) * words;
        buckets_move(all, var, rank_of_open(block, domain, words));
    }
}

static void settle(ranking *order, const weft_store *store, uint32_t provisional) {
    buckets *all = &order->buckets;
    for (const bucket *from = &all->by_rank[provisional]; from->end > from->start;) {
        const var_block *block = block_of(store->model, all->arena[from->end - 1]);
        WEFT_UNROLLED(block->words, settle_stretch, all, store, from, block);
    }
}

const rank_kernels WEFT_VARIANT(weft_rank_kernels) = {rank, rank_all, settle};
