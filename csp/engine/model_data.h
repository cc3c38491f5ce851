// The inside of a model.
#ifndef WEFT_ENGINE_MODEL_DATA_H
#define WEFT_ENGINE_MODEL_DATA_H

#include <weft/propagator.h>

// A weight, and the weight times its weft_log2. They are in fixed point, so that sums are exact on
// every machine.
typedef uint64_t weight_pair __attribute__((vector_size(16), aligned(8)));
enum { WEIGHT, WEIGHTED_LOG };

// Groups of a block's values. For entropy, each counts as one value.
typedef struct weight_groups {
    const weight_pair *weights; // by group
    const weight_pair *own;     // by value, as they were without groups
    uint32_t count, largest;    // the second in values
} weight_groups;

// Consecutive variables with the same range, whose domains lie end to end.
typedef struct var_block {
    weft_var first;
    uint32_t count;
    uint32_t words; // in each domain
    bool wide;      // the two words are the bounds
    size_t offset;  // of the first domain among all the words
    int64_t min, max;
    const weight_pair *weights;    // by value, or NULL if all are equal
    const weight_pair *digit_sums; // by digit of a domain, then its value: the sum for that subset
    const struct weight_groups *groups; // or NULL
} var_block;

// Weights are summed a digit of the domain at a time. Wider digits would outgrow the cache.
WEFT_INLINE size_t weight_digit_bits(size_t words) {
    return words <= 2 ? 8 : 4;
}

WEFT_INLINE weight_pair sum_weights(const var_block *block, const uint64_t *domain, size_t words) {
    size_t bits = weight_digit_bits(words), base = (size_t)1 << bits, digits = 64 / bits;
    const weight_pair *sums = block->digit_sums;
    weight_pair total = {0};
    for (size_t word = 0; word < words; word++, sums += digits * base) {
        if (words > 2 && domain[word] == 0)
            continue;
#pragma GCC unroll 16
        for (size_t digit = 0; digit < digits; digit++)
            total += sums[digit * base + ((domain[word] >> digit * bits) & (base - 1))];
    }
    return total;
}

typedef struct posted_constraint {
    weft_constraint_def def;
    const char *label;
    bool confined; // see weft_model_confine
} posted_constraint;

// A bitset that ends with its last member's word.
typedef WEFT_ARRAY(uint64_t) var_set;

struct weft_model {
    weft_pool *pool;
    WEFT_ARRAY(var_block) blocks;
    uint32_t var_count;
    // Which block each variable is in, as a page table: where each page of variables starts in
    // `block_indices`. The pages inside a large block share their entries.
    WEFT_ARRAY(uint32_t) pages, block_indices;
    size_t word_count, most_words; // in all domains, and in any one
    weft_literal objective; // how a better solution relates to the last; its value is 0 if none
    var_set deferred, auxiliary;
    WEFT_ARRAY(posted_constraint) constraints;
    weft_options defaults;
    weft_neighborhood *neighborhood;
    const void *neighborhood_data;
    uint32_t row_length; // of the large blocks, or 0
    bool seeded;         // see weft_model_depend_on_seed
};

enum { PAGE_VARS = 256 };

static inline uint32_t block_index(const weft_model *model, weft_var var) {
    return model->block_indices.items[model->pages.items[var / PAGE_VARS] + var % PAGE_VARS];
}

static inline const var_block *block_of(const weft_model *model, weft_var var) {
    return &model->blocks.items[block_index(model, var)];
}

static inline size_t offset_of(const var_block *block, weft_var var) {
    return block->offset + (size_t)(var - block->first) * block->words;
}

static inline bool is_deferred(const weft_model *model, weft_var var) {
    return var / 64 < model->deferred.count && weft_bits_has(model->deferred.items, var);
}

static inline bool is_auxiliary(const weft_model *model, weft_var var) {
    return var / 64 < model->auxiliary.count && weft_bits_has(model->auxiliary.items, var);
}

static inline bool has_objective(const weft_model *model) {
    return model->objective.value != 0;
}

static inline weft_constraint first_part(const weft_model *model, weft_constraint part) {
    while (part > 0 && model->constraints.items[part].def.continues)
        part--;
    return part;
}

static inline weft_var scope_var(const weft_constraint_def *def, size_t position) {
    return def->vars ? def->vars[position] : def->first + (weft_var)position;
}

#endif
