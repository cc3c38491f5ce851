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

enum { FINE_STEP = 65536 / 512, COARSE_STEP = 65536 / 128, EXACT_SIZES = RANKS / 2 };

// `entropy` is in the units of weft_log2. Most choices are among low entropies, where a false tie
// shows in the look of a map, so half the ranks go to the first four bits.
static uint32_t rank_of_entropy(uint64_t entropy) {
    uint64_t fine = WEFT_MIN(entropy / FINE_STEP, RANKS / 2);
    return (uint32_t)WEFT_MIN(fine + (entropy - fine * FINE_STEP) / COARSE_STEP, RANKS - 1);
}

WEFT_INLINE uint32_t rank_of_size(weft_var_order kind, uint64_t size) {
    if (size == 1)
        return UNRANKED;
    if (kind == WEFT_VARS_ENTROPY)
        return rank_of_entropy(weft_log2(size));
    return size < EXACT_SIZES ? (uint32_t)size : EXACT_SIZES + weft_log2(size) / 2048;
}

static weight_pair sum_by_nibbles(const weight_pair *sums, const uint64_t *domain, size_t words) {
    weight_pair low = {0}, high = {0};
    for (size_t word = 0; word < words; word++, sums += 256)
        for (size_t shift = 0; shift < 64 && domain[word]; shift += 8) {
            low += sums[shift * 4 + ((domain[word] >> shift) & 15)];
            high += sums[shift * 4 + 16 + ((domain[word] >> (shift + 4)) & 15)];
        }
    return low + high;
}

static uint32_t rank_of_weights(const var_block *block, const uint64_t *domain) {
    uint32_t size = weft_bits_count(domain, block->words);
    if (size == 1)
        return UNRANKED;
    weight_pair sum = sum_by_nibbles(block->nibble_sums, domain, block->words);
    if (sum[WEIGHT] == 0)
        return rank_of_size(WEFT_VARS_ENTROPY, size);
    uint64_t log_of_sum = weft_log2(sum[WEIGHT]), mean_log = sum[WEIGHTED_LOG] / sum[WEIGHT];
    return rank_of_entropy(log_of_sum - WEFT_MIN(mean_log, log_of_sum));
}

static uint32_t rank_of_any(const var_order *order, const weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    if (order->kind == WEFT_VARS_ENTROPY && block->weights)
        return rank_of_weights(block, domain_of(store, block, var));
    return rank_of_size(order->kind, weft_size(store, var));
}

// `words` is the width of the leading block, which is where a map's time goes.
WEFT_INLINE uint32_t rank_of(var_order *order, const weft_store *store, weft_var var,
                             size_t words) {
    const weft_model *model = store->model;
    if (is_deferred(model, var))
        return UNRANKED;
    if (var >= model->leading_count || model->blocks.items->wide)
        return rank_of_any(order, store, var);
    const uint64_t *domain = store->words + (size_t)var * words;
    if (!order->entropies.entries)
        return rank_of_size(order->kind, weft_bits_count(domain, words));
    uint64_t *rank = NULL;
    if (!weft_memo_find(&order->entropies, domain, words, &rank))
        *rank = rank_of_weights(model->blocks.items, domain);
    return (uint32_t)*rank;
}

WEFT_INLINE void rank_each(var_order *order, const weft_store *store, const weft_var *vars,
                           size_t count, size_t words) {
    for (size_t k = 0; k < count; k++)
        buckets_move(&order->buckets, vars[k], rank_of(order, store, vars[k], words));
}

static void rank(var_order *order, const weft_store *store, const weft_var *vars, size_t count) {
    WEFT_UNROLLED(store->model->blocks.items->words, rank_each, order, store, vars, count);
}

WEFT_INLINE void rank_every(var_order *order, const weft_store *store, size_t words) {
    for (weft_var var = 0; var < store->model->var_count; var++)
        order->buckets.rank_of[var] = (uint16_t)rank_of(order, store, var, words);
}

static void rank_all(var_order *order, const weft_store *store) {
    if (store->model->var_count > 0)
        WEFT_UNROLLED(store->model->blocks.items->words, rank_every, order, store);
    weft_buckets_sort(&order->buckets);
}

const kernels WEFT_VARIANT(weft_kernels) = {narrow_all, rank, rank_all};
