// One solver's domains, and the trail from which they can be put back.
#ifndef WEFT_ENGINE_STORE_H
#define WEFT_ENGINE_STORE_H

#include "model_data.h"

typedef struct saved_word {
    uint64_t *word;
    uint64_t value;
} saved_word;

// What a narrowing call said of its variable.
typedef struct claim {
    int64_t value;
    uint32_t cause;
    uint8_t relation;
    bool by_mask; // and so with no value
} claim;

enum { BY_NOGOOD = -2 }; // an author that is no constraint; the cause is then the clause

// How a change came about, for learning.
typedef struct record {
    claim claim;
    int32_t author;    // the constraint. A decision has whichever ran last, and is never asked
    uint32_t previous; // the entry of the variable's change before, or WEFT_NONE
    uint32_t domain_at, saves; // the trail's other counts, just before it
    uint32_t level;
    bool upper; // it moved a wide variable's upper bound
} record;

typedef enum failure_kind { FAILED_SILENTLY, FAILED_WITH_CAUSE, FAILED_CLAIM } failure_kind;

typedef struct failure {
    failure_kind kind;
    weft_var var; // of a claim, whichever one the constraint goes on to blame
    claim claim;
} failure;

// The trail doubles as the log of changes from which constraints are woken and variables ranked.
// A variable is logged once in each round, and a round is one decision or one propagator's run.
typedef struct trail {
    WEFT_ARRAY(weft_var) vars;
    WEFT_ARRAY(uint64_t) domains; // of those variables before the change, end to end
    WEFT_ARRAY(saved_word) saves;
    uint32_t *logged_in; // by variable: the latest round that logged it
    uint32_t round;
    size_t edits; // that editors have logged in this round
    // While recording, each change under a decision is logged on its own and has a record.
    WEFT_ARRAY(record) records; // by entry
    uint32_t *latest;           // by variable: its latest entry that has a record, or WEFT_NONE
} trail;

typedef struct trail_mark {
    size_t vars, domains, saves;
} trail_mark;

// What a decision says: the literal, unless it has a mask for the literal's variable.
typedef struct choice {
    weft_literal literal;
    const uint64_t *mask;
} choice;

struct weft_store {
    const weft_model *model;
    uint64_t *words; // every domain. None is ever left empty, even by a conflict
    trail trail;
    uint64_t work, pause_at;
    bool paused;
    weft_var conflict_var;
    const char *conflict_reason;
    bool wants_repair; // the constraint in conflict has asked to be relaxed
    failure failure;
    bool recording;
    int32_t author; // of the changes being made
    uint32_t level; // how many decisions they rest on
    struct conflict_set *conflict;
    choice proposal;                      // of a constraint that steers
    WEFT_ARRAY(weft_var) proposed_window; // of one that aims
    uint64_t *prior_weights;              // room for those of any variable; NULL until needed
    const struct kernels *kernels;
    weft_random random;
    weft_pool *pool;
    weft_options options;
};

static inline uint64_t *domain_of(const weft_store *store, const var_block *block, weft_var var) {
    return store->words + offset_of(block, var);
}

static inline int64_t domain_min(const var_block *block, const uint64_t *domain) {
    return block->wide ? (int64_t)domain[0] : block->min + weft_bits_next(domain, block->words, 0);
}

static inline int64_t domain_max(const var_block *block, const uint64_t *domain) {
    return block->wide ? (int64_t)domain[1] : block->min + weft_bits_last(domain, block->words);
}

static inline bool domain_is_decided(const var_block *block, const uint64_t *domain) {
    return block->wide ? domain[0] == domain[1] : !weft_bits_several(domain, block->words);
}

static inline bool domain_has(const var_block *block, const uint64_t *domain, int64_t value) {
    if (block->wide)
        return value >= (int64_t)domain[0] && value <= (int64_t)domain[1];
    return value >= block->min && value <= block->max &&
           weft_bits_has(domain, (size_t)(value - block->min));
}

// Gives every variable the range that it was created with.
void weft_store_fill(weft_store *store);

// Call once a conflict has been dealt with or dropped, or the next would be taken for it. The cause
// stays, since it names the nogood if recovering has itself met a conflict.
static inline void forget_conflict(weft_store *store) {
    store->conflict_var = WEFT_NONE;
    store->conflict_reason = NULL;
    store->wants_repair = false;
    store->failure.kind = FAILED_SILENTLY;
}

// Removes the values in `mask` from a narrow variable. Returns false on a conflict.
bool weft_store_exclude(weft_store *store, weft_var var, const uint64_t *mask);

// Whether the literal is false if its variable has this domain.
bool weft_literal_fails(const var_block *block, const uint64_t *domain, weft_literal literal);

static inline bool literal_fails(const weft_store *store, weft_literal literal) {
    const var_block *block = block_of(store->model, literal.var);
    return weft_literal_fails(block, domain_of(store, block, literal.var), literal);
}

// The decision that gives a variable one of its values. A wide one needs two, one for each bound.
static inline weft_literal literal_towards(const weft_store *store, weft_var var, int64_t value) {
    weft_relation bound = value > weft_min(store, var) ? WEFT_GE : WEFT_LE;
    return (weft_literal){var, block_of(store->model, var)->wide ? bound : WEFT_EQ, value};
}

static inline trail_mark trail_here(const trail *log) {
    return (trail_mark){log->vars.count, log->domains.count, log->saves.count};
}

static inline bool trail_reserve(weft_store *store, size_t entries, size_t words) {
    trail *log = &store->trail;
    return WEFT_RESERVE(store->pool, log->vars, log->vars.count + entries) &&
           WEFT_RESERVE(store->pool, log->domains, log->domains.count + entries * words);
}

// Call before changing a domain. Returns false if out of memory.
static inline bool trail_log(weft_store *store, weft_var var, const uint64_t *domain,
                             size_t words) {
    trail *log = &store->trail;
    if (log->logged_in[var] == log->round)
        return true;
    if (!trail_reserve(store, 1, words))
        return false;
    log->logged_in[var] = log->round;
    log->vars.items[log->vars.count++] = var;
    weft_bits_copy(log->domains.items + log->domains.count, domain, words);
    log->domains.count += words;
    return true;
}

static inline void trail_next_round(weft_store *store) {
    store->trail.edits = 0;
    if (++store->trail.round != 0)
        return;
    memset(store->trail.logged_in, 0, store->model->var_count * sizeof(uint32_t));
    store->trail.round = 1;
}

// Puts back all that changed after the mark. The entries stay readable until the next change.
void weft_trail_undo(weft_store *store, trail_mark mark);

// Puts back the one recorded change before `here`, and moves that down. The trail keeps its length,
// and must be undone at least as far before anything else is logged.
void weft_trail_wind_back(weft_store *store, trail_mark *here);

// Forgets all before the mark. Later marks move down by as much.
void weft_trail_forget(weft_store *store, trail_mark mark);

static inline trail_mark trail_moved_down(trail_mark mark, trail_mark by) {
    return (trail_mark){mark.vars - by.vars, mark.domains - by.domains, mark.saves - by.saves};
}

#endif
