// Makes clauses from conflict sets, and forgets them.
#include <stdlib.h>

#include "nogoods.h"

enum {
    CLAUSE_WORDS = sizeof(clause) / sizeof(uint64_t),
    LITERAL_WORDS = sizeof(clause_literal) / sizeof(uint64_t),
    CORE_GLUE = 2, // clauses this tight are kept first
    GOOD_GLUE = 6, // and these count as younger than they are
};

bool weft_nogoods_open(nogoods *all, weft_store *store) {
    size_t var_count = store->model->var_count;
    if (!all->watches) {
        all->watches = WEFT_NEW(store->pool, watch_list, 2 * var_count);
        store->trail.latest = WEFT_NEW(store->pool, uint32_t, var_count);
        weft_conflict_set_init(&all->conflict, store);
    }
    return weft_pool_ok(store->pool, NULL);
}

static clause_literal deny_fact(const weft_store *store, fact_slot place, clause *owner) {
    const var_block *block = block_of(store->model, place / 2);
    const uint64_t *fact = fact_of(store, block, place);
    clause_literal made = {.var = (place / 2) & (WEFT_MAX_VARS - 1),
                           .kind = IN_WORD,
                           .at = (uint32_t)(fact - store->conflict->facts),
                           .bits = *fact};
    if (block->wide) {
        made.kind = place % 2 ? AT_LEAST : AT_MOST;
        made.bits = place % 2 ? (uint64_t)block->max - *fact + 1 : (uint64_t)block->min + *fact - 1;
    } else if (block->words > 1) {
        made.kind = IN_SET;
        made.bits = owner->words;
        weft_bits_copy((uint64_t *)owner + owner->words, fact, block->words);
        owner->words += block->words;
    }
    return made;
}

clause_id weft_nogoods_add(nogoods *all, weft_store *store, const fact_slot *slots, size_t count,
                           uint32_t glue) {
    size_t id = all->arena.count, words = CLAUSE_WORDS + count * LITERAL_WORDS, end = id + words;
    for (size_t k = 0; k < count; k++)
        end += block_of(store->model, slots[k] / 2)->words;
    if (end >= WEFT_NONE)
        weft_pool_fail(store->pool, WEFT_ERROR_LIMIT, "the nogoods do not fit in memory");
    if (end >= WEFT_NONE || !WEFT_RESERVE(store->pool, all->arena, end))
        return WEFT_NONE;
    clause *made = clause_at(all, id);
    *made = (clause){.count = (uint32_t)count, .words = (uint32_t)words, .glue = glue};
    for (size_t k = 0; k < count; k++)
        made->literals[k] = deny_fact(store, slots[k], made);
    all->arena.count += made->words;
    all->learnt_count += glue > 0;
    return (clause_id)id;
}

void weft_nogoods_explain(const clause *reason, weft_store *store, size_t first) {
    for (const clause_literal *denied = reason->literals + first;
         denied < reason->literals + reason->count; denied++) {
        if (denied->kind == IN_WORD)
            conflict_add_word(store->conflict, denied->var, denied->at, denied->bits);
        else if (denied->kind == IN_SET)
            weft_because_lost(store, denied->var, set_of(reason, denied));
        else if (denied->kind == AT_MOST)
            weft_because_at_least(store, denied->var, (int64_t)denied->bits + 1);
        else
            weft_because_at_most(store, denied->var, (int64_t)denied->bits - 1);
    }
}

// Drops the literals that are false for good. Returns false if the clause holds for good.
static bool simplify(clause *pruned, const weft_store *store) {
    uint32_t kept = 0;
    for (uint32_t k = 0; k < pruned->count; k++)
        if (literal_is_true(store, pruned, &pruned->literals[k]))
            return false;
    for (uint32_t k = 0; k < pruned->count; k++)
        if (!literal_is_false(store, pruned, &pruned->literals[k]))
            pruned->literals[kept++] = pruned->literals[k];
    pruned->count = kept;
    return true;
}

// Clauses that are not needed are closed over as it goes.
bool weft_nogoods_attach(nogoods *all, weft_store *store) {
    bool consistent = true;
    for (size_t id = all->attached, words = 0; id < all->arena.count; id += words) {
        clause *next = clause_at(all, id);
        words = next->words;
        store->work += 1 + next->count / 4;
        bool needed = next->glue != WEFT_NONE && simplify(next, store);
        if (needed && next->count < 2)
            consistent =
                consistent && next->count == 1 && weft_nogoods_enforce(all, store, (clause_id)id);
        if (!needed || next->count < 2) {
            all->learnt_count -= next->glue > 0;
            continue;
        }
        memmove(clause_at(all, all->attached), next, words * sizeof(uint64_t));
        weft_nogoods_watch(all, store, (clause_id)all->attached);
        all->attached += words;
    }
    all->arena.count = all->attached;
    return consistent;
}

static void unwatch_all(nogoods *all, const weft_store *store) {
    for (size_t list = 0; all->attached > 0 && list < 2 * (size_t)store->model->var_count; list++)
        all->watches[list].count = 0;
    all->attached = 0;
}

void weft_nogoods_clear(nogoods *all, const weft_store *store) {
    unwatch_all(all, store);
    all->arena.count = all->learnt_count = 0;
}

static uint32_t staleness(const clause *learnt, uint32_t now) {
    uint32_t age = now - learnt->used;
    return learnt->glue <= CORE_GLUE ? age / 64 : learnt->glue <= GOOD_GLUE ? age / 4 : age;
}

static int by_number(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

bool weft_nogoods_thin(nogoods *all, weft_store *store, size_t kept, uint32_t now) {
    uint64_t *ranked = weft_resize(store->pool, NULL, all->learnt_count + 1, sizeof *ranked);
    size_t count = 0;
    for (size_t id = 0; ranked && id < all->arena.count; id += clause_at(all, id)->words)
        if (clause_at(all, id)->glue > 0)
            ranked[count++] = (uint64_t)staleness(clause_at(all, id), now) << 32 | id;
    if (count > kept)
        qsort(ranked, count, sizeof *ranked, by_number);
    for (size_t k = kept; k < count; k++)
        clause_at(all, (clause_id)ranked[k])->glue = WEFT_NONE;
    weft_release(store->pool, ranked);
    unwatch_all(all, store);
    return weft_nogoods_attach(all, store);
}
