// Nogoods, kept as clauses: for each fact of a nogood, the *escape* that denies it. One must hold.
#ifndef WEFT_LEARN_NOGOODS_H
#define WEFT_LEARN_NOGOODS_H

#include "draft.h"

typedef enum escape_kind {
    IN_WORD,  // a variable of one word takes one of `bits`
    IN_SET,   // a longer one takes one of the set that starts `bits` words into the clause
    AT_MOST,  // a wide variable is at most `bits`
    AT_LEAST, // or at least
} escape_kind;

typedef struct escape {
    uint32_t var : 28, kind : 4;
    uint32_t at; // among all the words: the domain, or the bound that can make it false
    uint64_t bits;
} escape;

// The first two escapes are watched. In a clause that has narrowed a domain, the first did.
typedef struct clause {
    uint32_t count, words; // of escapes, and of the whole clause with its sets
    uint32_t glue;         // the levels that it spanned; 0 if it must never be forgotten
    uint32_t used;         // the low bits of the count of conflicts when it last took part in one
    escape escapes[];
} clause;

typedef uint32_t clause_id; // where it starts in the arena

// It holds enough to pass over most clauses without reading them.
typedef struct clause_watch {
    uint64_t bits;         // of the watched escape; for a set, its words folded into one
    uint64_t blocker_bits; // of another escape, which satisfies the clause if it holds
    uint32_t blocker_at;   // WEFT_NONE unless that is IN_WORD
    clause_id id;
} clause_watch;

typedef WEFT_ARRAY(clause_watch) watch_list;

typedef struct nogoods {
    WEFT_ARRAY(uint64_t) arena;
    size_t attached; // the clauses from here on are not watched yet
    size_t learnt_count;
    // Two for each variable. The first is for escapes that cannot be false while it has its least
    // value, so that a Boolean has a list for each value and a wide variable for each bound.
    watch_list *watches;
    trail_mark seen; // the changes before it have been propagated
} nogoods;

static inline clause *clause_at(const nogoods *all, size_t id) {
    return (clause *)(all->arena.items + id);
}

static inline const uint64_t *set_of(const clause *owner, const escape *way_out) {
    return (const uint64_t *)owner + way_out->bits;
}

static inline bool escape_is_shut(const weft_store *store, const clause *owner,
                                  const escape *way_out) {
    const uint64_t *word = store->words + way_out->at;
    if (way_out->kind == IN_WORD)
        return !(*word & way_out->bits);
    if (way_out->kind == IN_SET)
        return !weft_bits_meet(word, set_of(owner, way_out),
                               block_of(store->model, way_out->var)->words);
    return way_out->kind == AT_MOST ? (int64_t)*word > (int64_t)way_out->bits
                                    : (int64_t)*word < (int64_t)way_out->bits;
}

static inline bool escape_holds(const weft_store *store, const clause *owner,
                                const escape *way_out) {
    const uint64_t *word = store->words + way_out->at;
    if (way_out->kind == IN_WORD)
        return !(*word & ~way_out->bits);
    if (way_out->kind == IN_SET)
        return weft_bits_within(word, set_of(owner, way_out),
                                block_of(store->model, way_out->var)->words);
    return way_out->kind == AT_MOST ? (int64_t)word[1] <= (int64_t)way_out->bits
                                    : (int64_t)word[-1] >= (int64_t)way_out->bits;
}

// nogoods.c

// Makes a clause of the draft's facts in these slots, and does not watch it yet. Returns WEFT_NONE
// if out of memory.
clause_id weft_nogoods_add(nogoods *all, weft_store *store, const fact_slot *slots, size_t count,
                           uint32_t glue);

// Adds to the draft the facts that shut a clause's escapes from `first` on.
void weft_nogoods_explain(const clause *reason, weft_store *store, size_t first);

// These two need a store without decisions, and return false on a conflict.

// Watches the clauses that are not watched yet.
bool weft_nogoods_attach(nogoods *all, weft_store *store);

// Forgets the less useful learnt clauses, down to about `kept`.
bool weft_nogoods_thin(nogoods *all, weft_store *store, size_t kept, uint32_t now);

void weft_nogoods_clear(nogoods *all, const weft_store *store);

// watches.c

// Watches the first two escapes of a clause.
void weft_nogoods_watch(nogoods *all, weft_store *store, clause_id id);

// Makes the first escape of a clause hold. Returns false on a conflict.
bool weft_nogoods_enforce(nogoods *all, weft_store *store, clause_id id);

// Enforces the clauses that the latest changes leave a single escape. Returns false on a conflict.
bool weft_nogoods_propagate(nogoods *all, weft_store *store);

#endif
