// The weights of a block's values, in the fixed point that the search sums them in.
#include <float.h>

#include "model_data.h"

// With the heaviest value at this weight, sums of weighted logarithms still fit in 64 bits.
enum { HEAVIEST = 1 << 26 };

static weight_pair fixed_weight(double share) {
    uint64_t weight = (uint64_t)(share * HEAVIEST + 0.5);
    weight = WEFT_MAX(weight, 1);
    return (weight_pair){weight, weight * weft_log2(weight)};
}

static const weight_pair *sum_digits(weft_pool *pool, const weight_pair *weights, size_t count) {
    size_t bits = weight_digit_bits(weft_bits_words(count)), digits = (count + 63) / 64 * 64 / bits;
    weight_pair *sums = weft_resize(pool, NULL, digits << bits, sizeof *sums);
    for (size_t digit = 0; sums && digit < digits; digit++)
        sums[digit << bits] = (weight_pair){0};
    for (size_t value = 0; sums && value < count; value++) {
        weight_pair *subsets = sums + (value / bits << bits);
        for (size_t lower = 0, single = (size_t)1 << (value % bits); lower < single; lower++)
            subsets[single + lower] = subsets[lower] + weights[value];
    }
    return sums;
}

void weft_model_weights(weft_model *model, weft_var var, const double *weights) {
    if (!weft_model_has_vars(model, &var, 1))
        return;
    var_block *block = &model->blocks.items[block_of(model, var) - model->blocks.items];
    if (block->wide) {
        weft_pool_fail(model->pool, WEFT_ERROR_INPUT, "a wide variable cannot have weights");
        return;
    }
    size_t count = (size_t)(block->max - block->min) + 1;
    double heaviest = 0;
    for (size_t value = 0; value < count; value++) {
        if (!(weights[value] >= 0 && weights[value] <= DBL_MAX))
            weft_pool_fail(model->pool, WEFT_ERROR_INPUT, "a weight must be finite and at least 0");
        heaviest = WEFT_MAX(heaviest, weights[value]);
    }
    weight_pair *fixed = WEFT_NEW(model->pool, weight_pair, count);
    if (weft_model_error(model))
        return;
    for (size_t value = 0; value < count; value++)
        if (weights[value] > 0)
            fixed[value] = fixed_weight(weights[value] / heaviest);
    block->weights = fixed;
    block->digit_sums = sum_digits(model->pool, fixed, count);
}

static const weight_groups *sum_groups(weft_pool *pool, const var_block *block,
                                       const uint32_t *group_of, size_t count) {
    weight_pair *sums = WEFT_NEW(pool, weight_pair, count);
    uint32_t *sizes = WEFT_NEW(pool, uint32_t, count);
    weight_groups groups = {.weights = sums, .own = block->weights};
    for (size_t value = 0; sums && sizes && value < count; value++) {
        sums[group_of[value]][WEIGHT] += block->weights[value][WEIGHT];
        sizes[group_of[value]]++;
        groups.count = WEFT_MAX(groups.count, group_of[value] + 1);
        groups.largest = WEFT_MAX(groups.largest, sizes[group_of[value]]);
    }
    for (uint32_t group = 0; group < groups.count; group++)
        if (sums[group][WEIGHT] > 0)
            sums[group][WEIGHTED_LOG] = sums[group][WEIGHT] * weft_log2(sums[group][WEIGHT]);
    weft_release(pool, sizes);
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &groups, 1, sizeof groups);
}

// With the logarithm of its group's weight in place of a value's own, the sums give the entropy of
// the groups.
void weft_model_weight_groups(weft_model *model, weft_var var, const uint32_t *group_of) {
    if (!weft_model_has_vars(model, &var, 1))
        return;
    var_block *block = &model->blocks.items[block_of(model, var) - model->blocks.items];
    size_t count = block->weights && group_of ? (size_t)(block->max - block->min) + 1 : 0;
    bool valid = count > 0;
    for (size_t value = 0; value < count; value++)
        valid &= group_of[value] < count;
    if (!valid) {
        weft_pool_fail(model->pool, WEFT_ERROR_INPUT,
                       "groups need weights, and numbers below the count of values");
        return;
    }
    const weight_groups *groups = sum_groups(model->pool, block, group_of, count);
    weight_pair *fixed = WEFT_NEW(model->pool, weight_pair, count);
    if (!groups || !fixed)
        return;
    for (size_t value = 0; value < count; value++) {
        uint64_t own = block->weights[value][WEIGHT];
        if (own > 0)
            fixed[value] =
                (weight_pair){own, own * weft_log2(groups->weights[group_of[value]][WEIGHT])};
    }
    weft_release(model->pool, (void *)block->digit_sums);
    block->groups = groups;
    block->weights = fixed;
    block->digit_sums = sum_digits(model->pool, fixed, count);
}
