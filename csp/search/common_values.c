// Counts how often each value is in use, and draws values by that.
#include "common_values.h"

// Counts are scaled to this many bits, so that the sum of their cubes fits in a word.
enum { USE_BITS = 16 };

static uint64_t weight_of(const common_values *state, size_t bit) {
    uint64_t uses = state->uses[bit] + UINT64_C(1);
    return uses * uses * uses;
}

static weft_literal choose(value_chooser *self, weft_solver *solver, weft_var var) {
    const common_values *state = (common_values *)self;
    weft_store *store = &solver->store;
    const var_block *block = block_of(store->model, var);
    if (block != state->block || !state->uses)
        return state->fallback->choose(state->fallback, solver, var);
    const uint64_t *domain = domain_of(store, block, var);
    uint64_t total = 0;
    WEFT_EACH_BIT (bit, domain, block->words)
        total += weight_of(state, bit);
    uint64_t dart = weft_random_below(&store->random, total);
    uint32_t bit = weft_bits_next(domain, block->words, 0);
    for (; dart >= weight_of(state, bit); bit = weft_bits_next(domain, block->words, bit + 1))
        dart -= weight_of(state, bit);
    state->uses[bit] += state->uses[bit] < 1 << USE_BITS;
    return (weft_literal){var, WEFT_EQ, block->min + bit};
}

common_values weft_common_values(const weft_model *model, value_chooser *fallback) {
    common_values made = {.base.choose = choose, .fallback = fallback};
    for (size_t index = 0; index < model->blocks.count; index++) {
        const var_block *block = &model->blocks.items[index];
        if (!block->wide && (!made.block || block->count > made.block->count))
            made.block = block;
    }
    return made;
}

void weft_count_values(common_values *state, weft_store *store) {
    const var_block *block = state->block;
    if (block && !state->uses)
        state->uses = WEFT_NEW(store->pool, uint32_t, (size_t)block->words * 64);
    if (!block || !state->uses)
        return;
    memset(state->uses, 0, (size_t)block->words * 64 * sizeof *state->uses);
    for (weft_var var = block->first; var < block->first + block->count; var++) {
        const uint64_t *domain = domain_of(store, block, var);
        uint32_t *uses = &state->uses[weft_bits_next(domain, block->words, 0)];
        *uses += domain_is_decided(block, domain) && *uses < 1 << USE_BITS;
    }
    store->work += block->count;
}
