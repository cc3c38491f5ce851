// Narrowing one domain at a time. While causes are recorded, every deduction passes through
// `open_domain`. At other times the kernels, an editor and the short cuts in weft_assign and
// weft_narrow write to the trail themselves.
#include "kernels.h"

bool weft_conflict(weft_store *store, weft_var var) {
    return weft_conflict_because(store, var, NULL);
}

bool weft_conflict_because(weft_store *store, weft_var var, const char *reason) {
    store->conflict_var = var;
    store->conflict_reason = reason;
    return false;
}

bool weft_conflict_for_repair(weft_store *store, weft_var var, const char *reason) {
    store->wants_repair = store->options.propagation == WEFT_PROPAGATE_FULL;
    return weft_conflict_because(store, var, reason);
}

bool weft_fail(weft_store *store, uint32_t cause) {
    store->failure = (failure){FAILED_WITH_CAUSE, WEFT_NONE, {.cause = cause}};
    return false;
}

static bool refuse(weft_store *store, weft_var var, claim made) {
    store->failure = (failure){FAILED_CLAIM, var, made};
    return weft_conflict(store, var);
}

static bool record_change(weft_store *store, weft_var var, claim made, bool upper) {
    trail *log = &store->trail;
    size_t entry = log->vars.count;
    log->logged_in[var] = 0;
    if (!WEFT_RESERVE(store->pool, log->records, entry + 1))
        return false;
    log->records.items[entry] = (record){made,
                                         store->author,
                                         log->latest[var],
                                         (uint32_t)log->domains.count,
                                         (uint32_t)log->saves.count,
                                         store->level,
                                         upper};
    log->latest[var] = (uint32_t)entry;
    return true;
}

// Logs the change that the caller is about to make. Returns NULL if out of memory.
WEFT_INLINE uint64_t *open_domain(weft_store *store, const var_block *block, weft_var var,
                                  claim made, bool upper) {
    uint64_t *domain = domain_of(store, block, var);
    if (store->recording && store->level > 0 && !record_change(store, var, made, upper))
        return NULL;
    return trail_log(store, var, domain, block->words) ? domain : NULL;
}

// Keeps the bits from `first` to `last`.
WEFT_INLINE void keep_bits(uint64_t *domain, size_t words, size_t first, size_t last) {
    for (size_t word = 0; words > 1 && word < words; word++)
        if (word < first / 64 || word > last / 64)
            domain[word] = 0;
    domain[first / 64] &= UINT64_MAX << (first % 64);
    domain[last / 64] &= UINT64_MAX >> (63 - last % 64);
}

static bool move_bound(weft_store *store, const var_block *block, weft_var var, bool upper,
                       int64_t bound, claim made) {
    uint64_t *domain = open_domain(store, block, var, made, upper && block->wide);
    if (!domain)
        return false;
    size_t bit = (size_t)(bound - block->min);
    if (block->wide)
        domain[upper] = (uint64_t)bound;
    else
        keep_bits(domain, block->words, upper ? 0 : bit, upper ? bit : block->words * 64 - 1);
    return true;
}

WEFT_OUTLINE bool assign_any(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    claim made = {value, cause, WEFT_EQ, false};
    if (!domain_has(block, domain, value))
        return refuse(store, var, made);
    if (block->wide)
        return (value == (int64_t)domain[0] || move_bound(store, block, var, false, value, made)) &&
               (value == (int64_t)domain[1] || move_bound(store, block, var, true, value, made));
    if (domain_is_decided(block, domain))
        return true;
    if (!open_domain(store, block, var, made, false))
        return false;
    keep_bits(domain, block->words, (size_t)(value - block->min), (size_t)(value - block->min));
    return true;
}

// Most assignments are to a domain of one word, and succeed.
bool weft_assign(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var), bit = (uint64_t)value - (uint64_t)block->min;
    if (block->words > 1 || bit >= 64 || !((*domain >> bit) & 1) || store->recording)
        return assign_any(store, var, value, cause);
    if (*domain != UINT64_C(1) << bit && !trail_log(store, var, domain, 1))
        return false;
    *domain = UINT64_C(1) << bit;
    return true;
}

bool weft_set_min(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    claim made = {value, cause, WEFT_GE, false};
    if (value <= domain_min(block, domain))
        return true;
    return value > domain_max(block, domain) ? refuse(store, var, made)
                                             : move_bound(store, block, var, false, value, made);
}

bool weft_set_max(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    claim made = {value, cause, WEFT_LE, false};
    if (value >= domain_max(block, domain))
        return true;
    return value < domain_min(block, domain) ? refuse(store, var, made)
                                             : move_bound(store, block, var, true, value, made);
}

bool weft_remove(weft_store *store, weft_var var, int64_t value, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    claim made = {value, cause, WEFT_NE, false};
    if (!domain_has(block, domain, value))
        return true;
    if (domain_is_decided(block, domain))
        return refuse(store, var, made);
    if (block->wide && value == (int64_t)domain[0])
        return move_bound(store, block, var, false, value + 1, made);
    if (block->wide)
        return value < (int64_t)domain[1] || move_bound(store, block, var, true, value - 1, made);
    if (!open_domain(store, block, var, made, false))
        return false;
    weft_bits_remove(domain, (size_t)(value - block->min));
    return true;
}

WEFT_OUTLINE bool narrow_any(weft_store *store, weft_var var, const uint64_t *mask,
                             uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    claim made = {0, cause, WEFT_NE, true};
    if (weft_bits_within(domain, mask, block->words))
        return true;
    if (!weft_bits_meet(domain, mask, block->words))
        return refuse(store, var, made);
    if (!open_domain(store, block, var, made, false))
        return false;
    weft_bits_and(domain, mask, block->words);
    return true;
}

bool weft_narrow(weft_store *store, weft_var var, const uint64_t *mask, uint32_t cause) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var), kept = *domain & *mask;
    if (block->words > 1 || kept == 0 || store->recording)
        return narrow_any(store, var, mask, cause);
    if (kept != *domain && !trail_log(store, var, domain, 1))
        return false;
    *domain = kept;
    return true;
}

bool weft_store_exclude(weft_store *store, weft_var var, const uint64_t *mask) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    if (weft_bits_within(domain, mask, block->words))
        return weft_conflict(store, var);
    if (!trail_log(store, var, domain, block->words))
        return false;
    weft_bits_minus(domain, domain, mask, block->words);
    return true;
}

bool weft_narrow_all(weft_store *store, const weft_narrowing *list, size_t count) {
    if (!store->recording)
        return count == 0 || store->kernels->narrow_all(store, list, count);
    for (size_t k = 0; k < count; k++)
        if (!weft_narrow(store, list[k].var, list[k].mask, list[k].cause))
            return false;
    return true;
}

bool weft_enforce(weft_store *store, weft_literal literal, uint32_t cause) {
    switch (literal.relation) {
    case WEFT_EQ:
        return weft_assign(store, literal.var, literal.value, cause);
    case WEFT_NE:
        return weft_remove(store, literal.var, literal.value, cause);
    case WEFT_LE:
        return weft_set_max(store, literal.var, literal.value, cause);
    default:
        return weft_set_min(store, literal.var, literal.value, cause);
    }
}
