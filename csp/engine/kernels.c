// Narrowing many variables at once, unrolled for the common widths of domain.
#include "kernels.h"

// Whether a domain changes is as good as random, so the log is always written and the count then
// decides whether the entry stays. That costs less than a mispredicted branch.
WEFT_INLINE bool narrow_each(weft_store *store, const var_block *block, const weft_narrowing *list,
                             size_t count, size_t words) {
    trail *log = &store->trail;
    uint64_t *domains = store->words + block->offset;
    weft_var first = block->first, *vars = log->vars.items + log->vars.count;
    uint64_t *earlier = log->domains.items + log->domains.count;
    uint32_t *logged_in = log->logged_in, round = log->round;
    size_t logged = 0, k = 0;
    for (; k < count; k++) {
        weft_var var = list[k].var;
        uint64_t *domain = domains + (size_t)(var - first) * words;
        if (!weft_bits_meet(domain, list[k].mask, words))
            break;
        bool changes = !weft_bits_within(domain, list[k].mask, words);
        uint32_t stamp = logged_in[var];
        vars[logged] = var;
        weft_bits_copy(earlier + logged * words, domain, words);
        logged += changes & (stamp != round);
        logged_in[var] = changes ? round : stamp;
        weft_bits_and(domain, list[k].mask, words);
    }
    log->vars.count += logged;
    log->domains.count += logged * words;
    return k == count || weft_conflict(store, list[k].var);
}

static bool narrow_all(weft_store *store, const weft_narrowing *list, size_t count) {
    const var_block *block = block_of(store->model, list->var);
    return trail_reserve(store, count, block->words) &&
           WEFT_UNROLLED(block->words, narrow_each, store, block, list, count);
}

const kernels WEFT_VARIANT(weft_kernels) = {narrow_all};
