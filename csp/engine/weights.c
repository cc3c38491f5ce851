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
