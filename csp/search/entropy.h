// Entropy as a rank among the buckets.
//
// Working out an entropy costs as much as the propagation that changed the domain, and most domains
// change again long before they are the lowest. So a variable first gets a *provisional* rank, a
// lower bound that follows from its size alone, and its true rank only if the search gets that far.
#ifndef WEFT_SEARCH_ENTROPY_H
#define WEFT_SEARCH_ENTROPY_H

#include "../engine/model_data.h"
#include "buckets.h"

enum {
    FINE_STEP = 65536 / 512,
    COARSE_STEP = 65536 / 128,
    PROVISIONAL_STEP = 64, // the multiples of this are provisional, and no entropy has such a rank
    BOUNDED_SIZES = 64,    // larger domains share the bound of this size
};

WEFT_INLINE bool is_provisional(uint32_t rank) {
    return rank % PROVISIONAL_STEP == 0;
}

// `entropy` is in the units of weft_log2. Most choices are among low entropies, where a false tie
// shows in the look of a map, so half the ranks go to the first four bits.
WEFT_INLINE uint32_t rank_of_entropy(uint64_t entropy) {
    uint64_t fine = WEFT_MIN(entropy / FINE_STEP, RANKS / 2);
    uint32_t step = (uint32_t)(fine + (entropy - fine * FINE_STEP) / COARSE_STEP);
    return WEFT_MIN(step + step / (PROVISIONAL_STEP - 1) + 1, RANKS - 1);
}

// The rank of `size` values, two or more, whose weights have this sum.
WEFT_INLINE uint32_t rank_of_sum(weight_pair sum, uint32_t size) {
    if (sum[WEIGHT] == 0)
        return rank_of_entropy(weft_log2(size));
    uint64_t log_of_sum = weft_log2(sum[WEIGHT]), mean_log = sum[WEIGHTED_LOG] / sum[WEIGHT];
    return rank_of_entropy(log_of_sum - WEFT_MIN(mean_log, log_of_sum));
}

enum { EXACT_SIZES = RANKS / 2 };

// The rank of a domain whose values all weigh the same.
WEFT_INLINE uint32_t rank_of_size(weft_var_order kind, uint64_t size) {
    if (size == 1)
        return UNRANKED;
    if (kind == WEFT_VARS_ENTROPY)
        return rank_of_entropy(weft_log2(size));
    return size < EXACT_SIZES ? (uint32_t)size : EXACT_SIZES + weft_log2(size) / 2048;
}

// Fills in the provisional ranks of a block with weights, by the size of the domain.
void weft_entropy_bounds(const var_block *block, uint16_t *bounds);

#endif
