// Reading domains, and the store's other services to propagators.
#include "kernels.h"

void weft_store_fill(weft_store *store) {
    const weft_model *model = store->model;
    for (size_t index = 0, end = 0; index < model->blocks.count; index++) {
        const var_block *block = &model->blocks.items[index];
        uint64_t *first = store->words + block->offset;
        // The gaps between blocks are compared along with the domains.
        memset(store->words + end, 0, (block->offset - end) * sizeof(uint64_t));
        end = block->offset + (size_t)block->count * block->words;
        if (block->wide) {
            first[0] = (uint64_t)block->min;
            first[1] = (uint64_t)block->max;
        } else {
            weft_bits_range(first, block->words, 0, (size_t)(block->max - block->min) + 1);
        }
        for (size_t k = 1; k < block->count; k++)
            weft_bits_copy(first + k * block->words, first, block->words);
    }
}

int64_t weft_min(const weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    return domain_min(block, domain_of(store, block, var));
}

int64_t weft_max(const weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    return domain_max(block, domain_of(store, block, var));
}

uint64_t weft_size(const weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    return block->wide ? domain[1] - domain[0] + 1 : weft_bits_count(domain, block->words);
}

bool weft_is_decided(const weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    return domain_is_decided(block, domain_of(store, block, var));
}

bool weft_has(const weft_store *store, weft_var var, int64_t value) {
    const var_block *block = block_of(store->model, var);
    return domain_has(block, domain_of(store, block, var), value);
}

int64_t weft_next(const weft_store *store, weft_var var, int64_t value) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    if (value >= (block->wide ? (int64_t)domain[1] : block->max))
        return WEFT_NO_VALUE;
    if (block->wide)
        return WEFT_MAX(value + 1, (int64_t)domain[0]);
    size_t from = value < block->min ? 0 : (size_t)(value - block->min) + 1;
    uint32_t bit = weft_bits_next(domain, block->words, from);
    return bit == WEFT_NONE ? WEFT_NO_VALUE : block->min + bit;
}

weft_view weft_view_of(const weft_store *store, weft_var var) {
    const var_block *block = block_of(store->model, var);
    if (block->wide)
        return (weft_view){.base = block->min};
    return (weft_view){domain_of(store, block, var), block->words, block->min};
}

bool weft_literal_fails(const var_block *block, const uint64_t *domain, weft_literal literal) {
    switch (literal.relation) {
    case WEFT_EQ:
        return !domain_has(block, domain, literal.value);
    case WEFT_NE:
        return domain_is_decided(block, domain) && domain_has(block, domain, literal.value);
    case WEFT_LE:
        return domain_min(block, domain) > literal.value;
    default:
        return domain_max(block, domain) < literal.value;
    }
}

weft_pool *weft_store_pool(weft_store *store) {
    return store->pool;
}

const weft_options *weft_store_options(const weft_store *store) {
    return &store->options;
}

weft_random *weft_store_random(weft_store *store) {
    return &store->random;
}

bool weft_store_has_avx2(const weft_store *store) {
    return store->kernels != &weft_kernels;
}

bool weft_spend(weft_store *store, uint64_t work) {
    store->work += work;
    return store->work < store->pause_at;
}

bool weft_pause(weft_store *store) {
    store->paused = true;
    return true;
}
