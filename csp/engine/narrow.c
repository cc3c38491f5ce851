// Narrowing domains. Every change passes through `open_domain`, or through the kernel that does the
// same for many variables at once.
#include "kernels.h"

bool weft_conflict(weft_store *store, weft_var var) {
    return weft_conflict_because(store, var, NULL);
}

bool weft_conflict_because(weft_store *store, weft_var var, const char *reason) {
    store->conflict_var = var;
    store->conflict_reason = reason;
    return false;
}

// Logs the change that the caller is about to make. Returns NULL if out of memory.
static uint64_t *open_domain(weft_store *store, const var_block *block, weft_var var,
                             uint32_t cause) {
    (void)cause;
    uint64_t *domain = domain_of(store, block, var);
    return trail_log(store, var, domain, block->words) ? domain : NULL;
}

// Keeps the bits from `first` to `last`.
static void keep_bits(uint64_t *domain, size_t words, size_t first, size_t last) {
    for (size_t word = 0; word < words; word++)
        if (word < first / 64 || word > last / 64)
            domain[word] = 0;
    domain[first / 64] &= UINT64_MAX << (first % 64);
    domain[last / 64] &= UINT64_MAX >> (63 - last % 64);
}

// The range lies within the present bounds, and holds at least one of the values.
static bool keep_range(weft_store *store, const var_block *block, weft_var var, int64_t min,
                       int64_t max, uint32_t cause) {
    uint64_t *domain = open_domain(store, block, var, cause);
    if (!domain)
        return false;
    if (block->wide) {
        domain[0] = (uint64_t)min;
        domain[1] = (uint64_t)max;
    } else {
        keep_bits(domain, block->words, (size_t)(min - block->min), (size_t)(max - block->min));
    }
    return true;
}

bool weft_assign(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    if (!weft_has(store, var, value))
        return weft_conflict(store, var);
    const var_block *block = block_of(store->model, var);
    return domain_is_decided(block, domain_of(store, block, var)) ||
           keep_range(store, block, var, value, value, cause);
}

bool weft_set_min(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    if (value <= domain_min(block, domain))
        return true;
    int64_t max = domain_max(block, domain);
    return value > max ? weft_conflict(store, var)
                       : keep_range(store, block, var, value, max, cause);
}

bool weft_set_max(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    if (value >= domain_max(block, domain))
        return true;
    int64_t min = domain_min(block, domain);
    return value < min ? weft_conflict(store, var)
                       : keep_range(store, block, var, min, value, cause);
}

bool weft_remove(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    if (!weft_has(store, var, value))
        return true;
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    if (block->wide && value == domain_min(block, domain))
        return weft_set_min(store, var, value + 1, cause);
    if (block->wide)
        return value < domain_max(block, domain) || weft_set_max(store, var, value - 1, cause);
    if (domain_is_decided(block, domain))
        return weft_conflict(store, var);
    if (!open_domain(store, block, var, cause))
        return false;
    weft_bits_remove(domain, (size_t)(value - block->min));
    return true;
}

bool weft_narrow(weft_store *store, weft_var var, const uint64_t *mask, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    if (weft_bits_within(domain, mask, block->words))
        return true;
    if (!weft_bits_meet(domain, mask, block->words))
        return weft_conflict(store, var);
    if (!open_domain(store, block, var, cause))
        return false;
    weft_bits_and(domain, mask, block->words);
    return true;
}

bool weft_store_exclude(weft_store *store, weft_var var, const uint64_t *mask) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    if (weft_bits_within(domain, mask, block->words))
        return weft_conflict(store, var);
    if (!open_domain(store, block, var, WEFT_NONE))
        return false;
    weft_bits_minus(domain, domain, mask, block->words);
    return true;
}

bool weft_narrow_all(weft_store *store, const weft_narrowing *list, size_t count) {
    return count == 0 || store->kernels->narrow_all(store, list, count);
}

bool weft_store_apply(weft_store *store, weft_literal literal) {
    switch (literal.relation) {
    case WEFT_EQ:
        return weft_assign(store, literal.var, literal.value, WEFT_NONE);
    case WEFT_NE:
        return weft_remove(store, literal.var, literal.value, WEFT_NONE);
    case WEFT_LE:
        return weft_set_max(store, literal.var, literal.value, WEFT_NONE);
    default:
        return weft_set_min(store, literal.var, literal.value, WEFT_NONE);
    }
}
