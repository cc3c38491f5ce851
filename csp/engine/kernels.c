// Narrowing and ranking many variables at once, unrolled for the common widths of domain.
#include "kernels.h"

// Whether a domain changes is as good as random, so the log is always written and the count then
// decides whether the entry stays. That costs less than a mispredicted branch.
WEFT_INLINE bool narrow_each(weft_store *store, const var_block *block, const weft_narrowing *list,
                             size_t count, size_t words) {
    trail *log = &store->trail;
    uint64_t *domains = store->words + block->offset;
    weft_var first = block->first, *vars = log->vars.items + log->vars.count;
    uint64_t *earlier = log->domains.items + log->domains.count;
    uint32_t *logged_in = log->logged_in, round = log->round;
    size_t logged = 0, k = 0;
    for (; k < count; k++) {
        weft_var var = list[k].var;
        uint64_t *domain = domains + (size_t)(var - first) * words;
        if (!weft_bits_meet(domain, list[k].mask, words))
            break;
        bool changes = !weft_bits_within(domain, list[k].mask, words);
        uint32_t stamp = logged_in[var];
        vars[logged] = var;
        weft_bits_copy(earlier + logged * words, domain, words);
        logged += changes & (stamp != round);
        logged_in[var] = changes ? round : stamp;
        weft_bits_and(domain, list[k].mask, words);
    }
    log->vars.count += logged;
    log->domains.count += logged * words;
    return k == count || weft_conflict(store, list[k].var);
}

static bool narrow_all(weft_store *store, const weft_narrowing *list, size_t count) {
    const var_block *block = block_of(store->model, list->var);
    return trail_reserve(store, count, block->words) &&
           WEFT_UNROLLED(block->words, narrow_each, store, block, list, count);
}

// Ranks

WEFT_INLINE uint32_t rank_of_open(const var_block *block, const uint64_t *domain, size_t words) {
    return rank_of_sum(sum_weights(block, domain, words), weft_bits_count(domain, words));
}

static uint32_t rank_of_weights(const var_block *block, const uint64_t *domain) {
    return weft_bits_several(domain, block->words)
               ? WEFT_UNROLLED(block->words, rank_of_open, block, domain)
               : UNRANKED;
}

WEFT_INLINE bool must_wait(const var_order *order, const weft_model *model, weft_var var) {
    return is_deferred(model, var) || (var >= order->horizon && var < model->leading_count);
}

static uint32_t true_rank(const var_order *order, const weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    if (must_wait(order, store->model, var))
        return UNRANKED;
    if (order->kind == WEFT_VARS_ENTROPY && block->weights)
        return rank_of_weights(block, domain_of(store, block, var));
    return rank_of_size(order->kind, weft_size(store, var));
}

WEFT_INLINE uint32_t remembered_rank(known_rank *memo, const var_block *block, uint64_t domain) {
    known_rank *known = &memo[domain * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS)];
    if (known->domain != domain)
        *known = (known_rank){domain, rank_of_weights(block, &(uint64_t){domain})};
    return known->rank;
}

WEFT_INLINE void rank_each(var_order *order, const weft_store *store, const weft_var *vars,
                           size_t count, bool deferring, bool remembered, size_t words) {
    const var_block *leading = store->model->blocks.items;
    const uint64_t *domains = store->words;
    weft_var quick = order->quick_count;
    for (const weft_var *next = vars; next < vars + count; next++) {
        weft_var var = *next;
        uint32_t rank = 0;
        if (var >= quick || (deferring && is_deferred(store->model, var)))
            rank = true_rank(order, store, var);
        else if (remembered)
            rank = remembered_rank(order->memo, leading, domains[var]);
        else
            rank = order->by_size[weft_bits_count(domains + var * words, words)];
        buckets_move(&order->buckets, var, rank);
    }
}

static void rank(var_order *order, const weft_store *store, const weft_var *vars, size_t count) {
    size_t words = store->model->blocks.items->words;
    bool deferring = store->model->deferred.count > 0;
    if (order->memo && deferring)
        rank_each(order, store, vars, count, true, true, 1);
    else if (order->memo)
        rank_each(order, store, vars, count, false, true, 1);
    else if (deferring)
        WEFT_UNROLLED(words, rank_each, order, store, vars, count, true, false);
    else
        WEFT_UNROLLED(words, rank_each, order, store, vars, count, false, false);
}

// Most of a map's cells start with the domain of the cell before.
WEFT_INLINE void rank_block(var_order *order, const weft_store *store, const var_block *block,
                            size_t words) {
    const uint64_t *domain = store->words + block->offset, *ranked = NULL;
    uint32_t rank = UNRANKED;
    for (weft_var var = block->first; var < block->first + block->count; var++, domain += words) {
        bool waits = must_wait(order, store->model, var);
        if (!waits && !(ranked && weft_bits_equal(domain, ranked, words))) {
            rank = true_rank(order, store, var);
            ranked = domain;
        }
        order->buckets.rank_of[var] = (uint16_t)(waits ? UNRANKED : rank);
    }
}

static void rank_all(var_order *order, const weft_store *store) {
    for (size_t index = 0; index < store->model->blocks.count; index++) {
        const var_block *block = &store->model->blocks.items[index];
        WEFT_UNROLLED(block->words, rank_block, order, store, block);
    }
    weft_buckets_sort(&order->buckets);
}

WEFT_INLINE void settle_each(buckets *all, const weft_store *store, uint32_t provisional,
                             size_t words) {
    const var_block *leading = store->model->blocks.items;
    for (const bucket *from = &all->by_rank[provisional]; from->end > from->start;) {
        weft_var var = all->arena[from->end - 1];
        buckets_move(all, var, rank_of_open(leading, store->words + var * words, words));
    }
}

static void settle(var_order *order, const weft_store *store, uint32_t provisional) {
    size_t words = store->model->blocks.items->words;
    WEFT_UNROLLED(words, settle_each, &order->buckets, store, provisional);
}

const kernels WEFT_VARIANT(weft_kernels) = {narrow_all, rank, rank_all, settle};
