// The inside of a solver, and the parts of its search.
#ifndef WEFT_ENGINE_SEARCH_H
#define WEFT_ENGINE_SEARCH_H

#include <stdatomic.h>

#include "learn/learning.h"
#include "order.h"
#include "queue.h"

// The root: the domains that the model and the pins allow before any decision.

typedef enum root_state { ROOT_STALE, ROOT_PROPAGATING, ROOT_READY } root_state;

// Most of a map's cells have the root domain of the cell before, and share its copy.
typedef struct root {
    root_state state;
    WEFT_ARRAY(uint64_t) domains;
    uint32_t *offset_of; // by variable, in `domains`
    uint64_t work;       // that it took to find
    WEFT_ARRAY(weft_literal) pins;
} root;

// The history: the decisions that can be undone.

typedef struct level {
    trail_mark mark; // a fixpoint, just before the decision
    choice decision;
} level;

typedef struct refutation {
    choice decision;
    size_t depth; // how many decisions it was refuted under
} refutation;

typedef struct history {
    WEFT_ARRAY(level) levels;
    WEFT_ARRAY(refutation) refuted; // under those levels, so that a restart need not lose them
    trail_mark settled;             // the latest fixpoint
    bool unsettled;                 // there has been none since a retraction
    // The domains follow from the root and the levels alone, so running out of levels is a proof.
    bool complete;
} history;

// What the reaction to conflicts remembers.
typedef struct recovery {
    uint64_t conflicts;  // since the last restart
    uint64_t refuted_at; // the count of decisions at the latest backtrack
    uint64_t proof_ends; // the work up to which patching gives way to complete search
    uint16_t *tried;     // by variable: a bit for each scale of patch that has covered it
    bool any_tried;
    weft_var *near;   // room for a patch
    uint64_t *listed; // a bitset for the default neighbourhood, empty between calls
} recovery;

struct weft_solver {
    weft_store store;
    queue queue;
    var_order order;
    uint64_t *odds; // room for the weights of a variable, if a constraint biases them
    root root;
    history history;
    recovery recovery;
    learning learning;
    // Values from before a pin or a switch, to be decided again where they still can be.
    WEFT_ARRAY(weft_literal) replay;
    size_t replayed;
    bool conflicted;  // a change made outside the propagators has failed
    bool enumerating; // a solution has been rejected
    weft_outcome outcome;
    weft_stats stats;
    atomic_bool cancelled;
};

// root.c

// Starts to work out the root from the model and the pins.
void weft_root_begin(weft_solver *solver);

// Takes the present fixpoint as the root, and starts the search from it.
void weft_root_finish(weft_solver *solver);

// Starts a complete search from the root again.
void weft_root_return(weft_solver *solver);

static inline const uint64_t *root_domain(const root *base, weft_var var) {
    return base->domains.items + base->offset_of[var];
}

// history.c

void weft_history_choose(weft_solver *solver, choice decision);

static inline void weft_history_decide(weft_solver *solver, weft_literal decision) {
    weft_history_choose(solver, (choice){.literal = decision});
}

// Puts the domains back to a fixpoint on the trail.
void weft_history_rewind(weft_solver *solver, trail_mark mark);

// Takes back all but the first `kept` levels.
void weft_history_undo(weft_solver *solver, size_t kept);

// Takes back the latest decision and rules it out.
void weft_history_refute(weft_solver *solver);

// Keeps the domains, and forgets how to undo all but the latest `kept` levels. Needs a fixpoint.
void weft_history_forget(weft_solver *solver, size_t kept);

// Empties the trail, the levels and the queue, whatever state they are in.
void weft_history_clear(weft_solver *solver);

// interact.c

// Whether a caller may decide or pin the literal.
bool weft_check_literal(const weft_solver *solver, weft_literal literal, weft_error *error);

// recover.c

void weft_recovery_reset(weft_solver *solver);

// Whether conflicts are met with patches at present, so that old history may go.
static inline bool is_patching(const weft_solver *solver) {
    return solver->store.options.recovery == WEFT_RECOVER_PATCH && !solver->enumerating &&
           solver->store.work >= solver->recovery.proof_ends;
}

static inline bool may_learn(const weft_solver *solver) {
    return solver->store.options.recovery >= WEFT_RECOVER_LEARN;
}

// The sequence 1 1 2 1 1 2 4 1 1 2 ..., counted from 1.
uint64_t weft_luby(uint64_t index);

// Reacts to a conflict of `culprit`, which may be NULL.
weft_outcome weft_recover(weft_solver *solver, const runner *culprit);

// Leaves the latest decision for its alternative, or finds that there is none left.
weft_outcome weft_backtrack(weft_solver *solver);

// steer.c

bool weft_steering_init(weft_solver *solver);

// Leaves the constraints' wish in `store.proposal`, whose variable is WEFT_NONE if they have none.
// Returns false on a conflict.
bool weft_steer(weft_solver *solver);

// weft_choose_value, with the constraints' bias.
weft_literal weft_choose_biased(weft_solver *solver, weft_var var);

// patch.c

// Lists in `recovery.near` the variables within `radius` of `centre`, and returns their number.
size_t weft_patch_list(weft_solver *solver, weft_var centre, uint32_t radius);

// Goes back to the latest fixpoint, forgets the history and widens the variables to the root.
void weft_patch_retract(weft_solver *solver, const weft_var *vars, size_t count);

#endif
