// Propagates clauses, by watching two literals of each that are not false.
#include "nogoods.h"

static uint64_t folded(const uint64_t *set, size_t words) {
    uint64_t all_words = 0;
    for (size_t word = 0; word < words; word++)
        all_words |= set[word];
    return all_words;
}

static void set_blocker(clause_watch *watch, const clause_literal *blocker) {
    watch->blocker_bits = blocker->bits;
    watch->blocker_at = blocker->kind == IN_WORD ? blocker->at : WEFT_NONE;
}

static void watch_literal(nogoods *all, weft_store *store, clause_id id, size_t which) {
    const clause *owner = clause_at(all, id);
    const clause_literal *watched = &owner->literals[which];
    clause_watch watch = {.bits = watched->bits, .id = id};
    bool has_least = watched->kind == IN_WORD ? watched->bits & 1 : watched->kind == AT_MOST;
    if (watched->kind == IN_SET) {
        has_least = *set_of(owner, watched) & 1;
        watch.bits = folded(set_of(owner, watched), block_of(store->model, watched->var)->words);
    }
    set_blocker(&watch, &owner->literals[1 - which]);
    watch_list *list = &all->watches[2 * (size_t)watched->var + !has_least];
    (void)WEFT_PUSH(store->pool, *list, watch);
}

void weft_nogoods_watch(nogoods *all, weft_store *store, clause_id id) {
    watch_literal(all, store, id, 0);
    watch_literal(all, store, id, 1);
}

bool weft_nogoods_enforce(nogoods *all, weft_store *store, clause_id id) {
    const clause *owner = clause_at(all, id);
    const clause_literal *last = owner->literals;
    store->author = BY_NOGOOD;
    if (last->kind == AT_MOST)
        return weft_set_max(store, last->var, (int64_t)last->bits, id);
    if (last->kind == AT_LEAST)
        return weft_set_min(store, last->var, (int64_t)last->bits, id);
    return weft_narrow(store, last->var, last->kind == IN_WORD ? &last->bits : set_of(owner, last),
                       id);
}

typedef enum visit { WATCH_STAYS, WATCH_MOVED, CLAUSE_FAILS } visit;

static void swap_literals(clause_literal *a, clause_literal *b) {
    clause_literal first = *a;
    *a = *b;
    *b = first;
}

// `at` tells which of the two watched literals this watch is on.
static visit visit_clause(nogoods *all, weft_store *store, clause_watch *watch, uint32_t at) {
    clause *owner = clause_at(all, watch->id);
    clause_literal *literals = owner->literals;
    store->work++;
    if (!literal_is_false(store, owner, &literals[literals[0].at != at]))
        return WATCH_STAYS;
    if (literals[0].at == at)
        swap_literals(&literals[0], &literals[1]);
    set_blocker(watch, &literals[0]);
    if (literal_is_true(store, owner, &literals[0]))
        return WATCH_STAYS;
    for (clause_literal *other = literals + 2; other < literals + owner->count; other++)
        if (!literal_is_false(store, owner, other)) {
            swap_literals(&literals[1], other);
            watch_literal(all, store, watch->id, 1);
            return WATCH_MOVED;
        }
    return weft_nogoods_enforce(all, store, watch->id) ? WATCH_STAYS : CLAUSE_FAILS;
}

// What has happened to a domain, or to one bound, in the terms of a watch's `bits`.
typedef struct change {
    uint32_t at;
    uint64_t lost, left; // narrow. `left` is 0 unless the domain is a single word
    int64_t low, high;   // wide: the literals with bounds in this range have been false
} change;

WEFT_INLINE bool may_be_shut(const clause_watch *watch, const change *seen, bool wide) {
    return wide ? (int64_t)watch->bits >= seen->low && (int64_t)watch->bits <= seen->high
                : (watch->bits & seen->lost) && !(watch->bits & seen->left);
}

// A clause has one literal for each slot, so a watch never moves to the list that is being read.
WEFT_INLINE bool visit_list(nogoods *all, weft_store *store, watch_list *list, change seen,
                            bool wide) {
    const uint64_t *words = store->words;
    clause_watch *watches = list->items;
    store->work += list->count / 16;
    for (size_t k = list->count; k-- > 0;) {
        clause_watch *watch = &watches[k];
        if (!may_be_shut(watch, &seen, wide) ||
            (watch->blocker_at != WEFT_NONE && !(words[watch->blocker_at] & ~watch->blocker_bits)))
            continue;
        visit result = visit_clause(all, store, watch, seen.at);
        if (result == CLAUSE_FAILS)
            return false;
        if (result == WATCH_MOVED)
            *watch = watches[--list->count];
    }
    return true;
}

static bool visit_wide(nogoods *all, weft_store *store, watch_list *lists, uint32_t at,
                       const uint64_t *earlier) {
    change rise = {.at = at, .low = (int64_t)earlier[0], .high = (int64_t)store->words[at] - 1};
    change fall = {
        .at = at + 1, .low = (int64_t)store->words[at + 1] + 1, .high = (int64_t)earlier[1]};
    return (rise.low > rise.high || visit_list(all, store, &lists[0], rise, true)) &&
           (fall.low > fall.high || visit_list(all, store, &lists[1], fall, true));
}

static bool visit_narrow(nogoods *all, weft_store *store, watch_list *lists, uint32_t at,
                         const uint64_t *earlier, size_t words) {
    const uint64_t *domain = store->words + at;
    change seen = {.at = at, .left = words == 1 ? *domain : 0};
    for (size_t word = 0; word < words; word++)
        seen.lost |= earlier[word] & ~domain[word];
    return ((*domain & 1) || visit_list(all, store, &lists[0], seen, false)) &&
           ((words == 1 && seen.lost == 1) || visit_list(all, store, &lists[1], seen, false));
}

bool weft_nogoods_propagate(nogoods *all, weft_store *store) {
    const trail *log = &store->trail;
    while (all->seen.vars < log->vars.count) {
        weft_var var = log->vars.items[all->seen.vars++];
        const var_block *block = block_of(store->model, var);
        const uint64_t *earlier = log->domains.items + all->seen.domains;
        watch_list *lists = &all->watches[2 * (size_t)var];
        all->seen.domains += block->words;
        if (lists[0].count + lists[1].count == 0)
            continue;
        // A variable that has been seen must be logged again if it changes again.
        trail_next_round(store);
        uint32_t at = (uint32_t)offset_of(block, var);
        if (!(block->wide ? visit_wide(all, store, lists, at, earlier)
                          : visit_narrow(all, store, lists, at, earlier, block->words)))
            return false;
    }
    return true;
}
