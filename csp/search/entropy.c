// The least entropy that a domain of each size can have.
#include "entropy.h"

// The sums of the first 0, 1, 2 ... weights, heaviest first or lightest first.
static void sum_extremes(const var_block *block, bool heaviest, weight_pair *sums, size_t count) {
    weight_pair *best = sums + 1;
    size_t held = 0;
    for (int64_t value = 0; value <= block->max - block->min; value++) {
        weight_pair weight = block->weights[value];
        size_t place = held;
        for (; place > 0 && (heaviest ? weight[WEIGHT] > best[place - 1][WEIGHT]
                                      : weight[WEIGHT] < best[place - 1][WEIGHT]);
             place--)
            best[place] = best[place - 1];
        best[place] = weight;
        held += held < count;
    }
    sums[0] = (weight_pair){0};
    for (size_t k = 1; k <= count; k++)
        sums[k] += sums[k - 1];
}

// As one weight grows, the entropy rises and then falls. So it is least when every weight is at an
// extreme: some of the heaviest values, and for the rest the lightest.
static void bound_sizes(const var_block *block, uint16_t *bounds) {
    weight_pair heavy[BOUNDED_SIZES + 2] = {{0}}, light[BOUNDED_SIZES + 2] = {{0}};
    uint32_t sizes = (uint32_t)WEFT_MIN(block->max - block->min + 1, BOUNDED_SIZES);
    sum_extremes(block, true, heavy, sizes);
    sum_extremes(block, false, light, sizes);
    bounds[1] = UNRANKED;
    for (uint32_t size = 2; size <= sizes; size++) {
        uint32_t least = RANKS;
        for (uint32_t heavies = 0; heavies <= size; heavies++) {
            uint32_t rank = rank_of_sum(heavy[heavies] + light[size - heavies], size);
            least = WEFT_MIN(least, rank);
        }
        bounds[size] = (uint16_t)(least - least % PROVISIONAL_STEP);
    }
    for (int64_t size = sizes + 1; size <= block->max - block->min + 1; size++)
        bounds[size] = bounds[sizes];
}

// A domain of some size has at least so many groups, and is taken to have them whole.
void weft_entropy_bounds(const var_block *block, uint16_t *bounds) {
    const weight_groups *groups = block->groups;
    if (!groups) {
        bound_sizes(block, bounds);
        return;
    }
    bound_sizes(&(var_block){.max = groups->count - 1, .weights = groups->weights}, bounds);
    for (int64_t size = block->max - block->min + 1; size > 1; size--) {
        int64_t least = (size - 1) / groups->largest + 1;
        bounds[size] = least > 1 ? bounds[least] : 0;
    }
}
