// The orders in which values are tried.
#include "branchers.h"

static uint64_t total_weight(const var_block *block, const uint64_t *domain) {
    uint64_t total = 0;
    for (size_t word = 0; word < block->words; word++)
        for (uint64_t bits = domain[word]; bits; bits &= bits - 1)
            total += block->weights[word * 64 + (size_t)__builtin_ctzll(bits)][WEIGHT];
    return total;
}

static uint32_t draw_bit(const var_block *block, const uint64_t *domain, weft_random *random) {
    uint64_t total = block->weights ? total_weight(block, domain) : 0;
    uint64_t dart =
        weft_random_below(random, total ? total : weft_bits_count(domain, block->words));
    for (size_t word = 0;; word++)
        for (uint64_t bits = domain[word]; bits; bits &= bits - 1) {
            uint32_t bit = (uint32_t)word * 64 + (uint32_t)__builtin_ctzll(bits);
            uint64_t weight = total ? block->weights[bit][WEIGHT] : 1;
            if (dart < weight)
                return bit;
            dart -= weight;
        }
}

// The same draw from a domain of one word. It has one loop, whose end is the only branch that can
// be mispredicted.
static uint32_t draw_from_word(const var_block *block, uint64_t bits, weft_random *random) {
    uint64_t total = block->digit_sums[bits & 255][WEIGHT];
    for (size_t digit = 1; (int64_t)digit * 8 <= block->max - block->min; digit++)
        total += block->digit_sums[digit * 256 + ((bits >> digit * 8) & 255)][WEIGHT];
    if (total == 0)
        return draw_bit(block, &(uint64_t){bits}, random);
    uint64_t dart = weft_random_below(random, total);
    for (;; bits &= bits - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(bits);
        if (dart < block->weights[bit][WEIGHT])
            return bit;
        dart -= block->weights[bit][WEIGHT];
    }
}

weft_literal weft_choose_value(weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    weft_value_order order = store->options.value_order;
    bool at_random =
        order == WEFT_VALUES_WEIGHTED || (order == WEFT_VALUES_SEEDED && store->options.seed != 0);
    if (block->wide) {
        int64_t middle = (int64_t)domain[0] + (int64_t)((domain[1] - domain[0]) / 2);
        bool upper = at_random && weft_random_below(&store->random, 2);
        return upper ? (weft_literal){var, WEFT_GE, middle + 1}
                     : (weft_literal){var, WEFT_LE, middle};
    }
    if (at_random && block->weights && block->words == 1)
        return (weft_literal){var, WEFT_EQ,
                              block->min + draw_from_word(block, *domain, &store->random)};
    int64_t value = at_random ? block->min + draw_bit(block, domain, &store->random)
                              : domain_min(block, domain);
    return (weft_literal){var, WEFT_EQ, value};
}

static weft_literal choose(value_chooser *self, weft_solver *solver, weft_var var) {
    (void)self;
    return weft_choose_value(&solver->store, var);
}

value_chooser *weft_values_new(weft_solver *solver) {
    weft_store *store = &solver->store;
    bool biased = solver->queue.biasers.count > 0 || solver->queue.scopes_biased;
    if (biased && store->options.value_order == WEFT_VALUES_WEIGHTED)
        return weft_values_biased(store);
    return weft_copy(store->pool, &(value_chooser){choose}, 1, sizeof(value_chooser));
}
