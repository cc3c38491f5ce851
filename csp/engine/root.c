// Works out the root once, and keeps it for resets, restarts and retraction.
#include "solver.h"

static void start_afresh(weft_solver *solver) {
    weft_history_clear(solver);
    solver->history.complete = true;
    solver->conflicted = solver->editing = false;
}

void weft_root_begin(weft_solver *solver) {
    weft_store *store = &solver->store;
    root *base = &solver->root;
    base->state = ROOT_PROPAGATING;
    base->copied = base->updated = false;
    base->work = store->work;
    // The root outlives resets, so it must not depend on the seed.
    store->random.state = 0;
    forget_conflict(store);
    weft_store_fill(store);
    bool consistent = true;
    for (size_t k = 0; consistent && k < base->pins.count; k++)
        consistent = weft_enforce(store, base->pins.items[k], WEFT_NONE);
    start_afresh(solver);
    solver->conflicted = !consistent;
    weft_queue_enter(&solver->queue, store, WEFT_PHASE_ROOT);
    weft_queue_rebuild(&solver->queue, store, true);
}

static bool keep_domain(root *base, weft_pool *pool, const uint64_t *domain, size_t words) {
    if (base->domains.count > UINT32_MAX)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT, "the domains do not fit in memory");
    if (!WEFT_RESERVE(pool, base->domains, base->domains.count + words))
        return false;
    weft_bits_copy(base->domains.items + base->domains.count, domain, words);
    base->domains.count += words;
    return true;
}

WEFT_INLINE bool keep_block(root *base, weft_store *store, const var_block *block, size_t words) {
    const uint64_t *domain = store->words + block->offset;
    for (uint32_t k = 0; k < block->count; k++, domain += words) {
        bool same = k > 0 && weft_bits_equal(domain, domain - words, words);
        if (!same && !keep_domain(base, store->pool, domain, words))
            return false;
        base->offset_of[block->first + k] = (uint32_t)(base->domains.count - words);
    }
    return true;
}

WEFT_INLINE void restore_block(const root *base, uint64_t *domains, const var_block *block,
                               size_t words) {
    for (size_t k = 0, count = block->count; k < count; k++)
        weft_bits_copy(domains + k * words, root_domain(base, block->first + (weft_var)k), words);
}

static void start_search(weft_solver *solver) {
    start_afresh(solver);
    solver->strategy.brancher->rebuild(solver->strategy.brancher, &solver->store);
    weft_queue_enter(&solver->queue, &solver->store, WEFT_PHASE_START);
    weft_queue_rebuild(&solver->queue, &solver->store, false);
}

void weft_root_finish(weft_solver *solver) {
    weft_store *store = &solver->store;
    root *base = &solver->root;
    base->domains.count = 0;
    for (size_t index = 0; index < store->model->blocks.count; index++) {
        const var_block *block = &store->model->blocks.items[index];
        if (!WEFT_UNROLLED(block->words, keep_block, base, store, block))
            return;
    }
    base->state = ROOT_READY;
    base->work = store->work - base->work;
    store->random.state = store->options.seed;
    start_search(solver);
}

void weft_root_restore(const root *base, weft_store *store) {
    for (size_t index = 0; index < store->model->blocks.count; index++) {
        const var_block *block = &store->model->blocks.items[index];
        uint64_t *domains = store->words + block->offset;
        WEFT_UNROLLED(block->words, restore_block, base, domains, block);
    }
}

// Variables that change together often change alike, and share the last domain that was kept.
void weft_root_update(root *base, const weft_store *from, weft_var var) {
    const var_block *block = block_of(from->model, var);
    const uint64_t *domain = domain_of(from, block, var);
    size_t words = block->words;
    base->updated = true;
    if (weft_bits_equal(domain, root_domain(base, var), words))
        return;
    if (weft_bits_equal(domain, base->domains.items + base->domains.count - words, words) ||
        keep_domain(base, from->pool, domain, words))
        base->offset_of[var] = (uint32_t)(base->domains.count - words);
}

void weft_root_return(weft_solver *solver) {
    weft_root_restore(&solver->root, &solver->store);
    start_search(solver);
}

weft_outcome weft_start_over(weft_solver *solver) {
    solver->stats.restarts++;
    weft_root_return(solver);
    return WEFT_RUNNING;
}
