// Nogoods, kept as clauses: for each fact of a nogood, the literal that denies it. One must hold.
#ifndef WEFT_ENGINE_NOGOODS_H
#define WEFT_ENGINE_NOGOODS_H

#include "conflict_set.h"

typedef enum literal_kind {
    IN_WORD,  // a variable of one word takes one of `bits`
    IN_SET,   // a longer one takes one of the set that starts `bits` words into the clause
    AT_MOST,  // a wide variable is at most `bits`
    AT_LEAST, // or at least
} literal_kind;

typedef struct clause_literal {
    uint32_t var : 28, kind : 4;
    uint32_t at; // among all the words: the domain, or the bound that can make it false
    uint64_t bits;
} clause_literal;

// The first two literals are watched. In a clause that has narrowed a domain, the first did.
typedef struct clause {
    uint32_t count, words; // of literals, and of the whole clause with its sets
    uint32_t glue;         // the levels that it spanned; 0 if it must never be forgotten
    uint32_t used;         // the low bits of the count of conflicts when it last took part in one
    clause_literal literals[];
} clause;

typedef uint32_t clause_id; // where it starts in the arena

// It holds enough to pass over most clauses without reading them.
typedef struct clause_watch {
    uint64_t bits;         // of the watched literal; for a set, its words folded into one
    uint64_t blocker_bits; // of another literal, which satisfies the clause if it holds
    uint32_t blocker_at;   // WEFT_NONE unless that is IN_WORD
    clause_id id;
} clause_watch;

typedef WEFT_ARRAY(clause_watch) watch_list;

typedef struct nogoods {
    conflict_set conflict; // from which the next is made
    WEFT_ARRAY(uint64_t) arena;
    size_t attached; // the clauses from here on are not watched yet
    size_t learnt_count;
    // Two for each variable. The first is for literals that cannot be false while it has its least
    // value, so that a Boolean has a list for each value and a wide variable for each bound.
    watch_list *watches;
    trail_mark seen; // the changes before it have been propagated
    bool adopting;   // they do the work of the model's clauses
    uint64_t reuses; // of learnt clauses, in explaining conflicts
} nogoods;

static inline clause *clause_at(const nogoods *all, size_t id) {
    return (clause *)(all->arena.items + id);
}

static inline const uint64_t *set_of(const clause *owner, const clause_literal *member) {
    return (const uint64_t *)owner + member->bits;
}

static inline bool literal_is_false(const weft_store *store, const clause *owner,
                                    const clause_literal *member) {
    const uint64_t *word = store->words + member->at;
    if (member->kind == IN_WORD)
        return !(*word & member->bits);
    if (member->kind == IN_SET)
        return !weft_bits_meet(word, set_of(owner, member),
                               block_of(store->model, member->var)->words);
    return member->kind == AT_MOST ? (int64_t)*word > (int64_t)member->bits
                                   : (int64_t)*word < (int64_t)member->bits;
}

static inline bool literal_is_true(const weft_store *store, const clause *owner,
                                   const clause_literal *member) {
    const uint64_t *word = store->words + member->at;
    if (member->kind == IN_WORD)
        return !(*word & ~member->bits);
    if (member->kind == IN_SET)
        return weft_bits_within(word, set_of(owner, member),
                                block_of(store->model, member->var)->words);
    return member->kind == AT_MOST ? (int64_t)word[1] <= (int64_t)member->bits
                                   : (int64_t)word[-1] >= (int64_t)member->bits;
}

// nogoods.c

// Allocates what nogoods and the recording of causes need, once. Returns false if out of memory.
bool weft_nogoods_open(nogoods *all, weft_store *store);

// Makes a clause of the conflict set's facts in these slots, and does not watch it yet. Returns
// WEFT_NONE if out of memory.
clause_id weft_nogoods_add(nogoods *all, weft_store *store, const fact_slot *slots, size_t count,
                           uint32_t glue);

// Adds to the conflict set the facts that falsify a clause's literals from `first` on.
void weft_nogoods_explain(const clause *reason, weft_store *store, size_t first);

// These two need a store without decisions, and return false on a conflict.

// Watches the clauses that are not watched yet.
bool weft_nogoods_attach(nogoods *all, weft_store *store);

// Forgets the less useful learnt clauses, down to about `kept`.
bool weft_nogoods_thin(nogoods *all, weft_store *store, size_t kept, uint32_t now);

void weft_nogoods_clear(nogoods *all, const weft_store *store);

// watches.c

// Watches the first two literals of a clause.
void weft_nogoods_watch(nogoods *all, weft_store *store, clause_id id);

// Makes the first literal of a clause hold. Returns false on a conflict.
bool weft_nogoods_enforce(nogoods *all, weft_store *store, clause_id id);

// Enforces the clauses that the latest changes leave a single literal. Returns false on a conflict.
bool weft_nogoods_propagate(nogoods *all, weft_store *store);

#endif
