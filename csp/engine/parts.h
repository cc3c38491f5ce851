// The parts that the search loop is given. The loop asks them, and knows nothing of how they work;
// csp/search has the ones that there are. A part that has state keeps it in a struct of its own,
// which begins with one of these.
#ifndef WEFT_ENGINE_PARTS_H
#define WEFT_ENGINE_PARTS_H

#include "queue.h"

// Chooses the variable to decide next.
typedef struct brancher brancher;

struct brancher {
    // Returns WEFT_NONE if every variable is decided.
    weft_var (*choose)(brancher *self, weft_solver *solver);
    // Starts again from the present domains.
    void (*rebuild)(brancher *self, weft_store *store);
    // At a fixpoint: these variables, perhaps none, have lost values since the last call. Optional.
    void (*narrowed)(brancher *self, weft_store *store, const weft_var *vars, size_t count);
    // Values have come back to these variables.
    void (*widened)(brancher *self, weft_store *store, const weft_var *vars, size_t count);
};

// Chooses the decision to try on an undecided variable.
typedef struct value_chooser value_chooser;

struct value_chooser {
    weft_literal (*choose)(value_chooser *self, weft_solver *solver, weft_var var);
};

// Makes decisions before anything else may, even a constraint that steers.
typedef struct assumer assumer;

struct assumer {
    // The literal is undecided, or else its variable is WEFT_NONE.
    weft_literal (*choose)(assumer *self, weft_solver *solver);
};

// Reacts to conflicts. Only `recover` is required.
typedef struct recovery recovery;

struct recovery {
    // `culprit` met the conflict, and may be NULL. WEFT_GAVE_UP says that this recovery is stuck,
    // and leaves the conflict to the schedule.
    weft_outcome (*recover)(recovery *self, weft_solver *solver, const runner *culprit);
    // At a fixpoint: restarts if it is time to, and returns whether it did.
    bool (*restart_if_due)(recovery *self, weft_solver *solver);
    // The trail is about to be undone from this entry on.
    void (*before_undo)(recovery *self, weft_solver *solver, size_t entry);
};

// To start again with this many variables costs more than most conflicts do.
enum { LEAST_DEAR_VARS = 1 << 15 };

// The parts that are in use, for one turn.
typedef struct strategy {
    assumer *assumer; // or NULL
    // NULL, or asked before `brancher`, to which it leaves the choice by returning WEFT_NONE. Only
    // its `choose` is called.
    brancher *focus;
    brancher *brancher; // to swap it for another, call that one's `rebuild`
    value_chooser *values;
    recovery *recovery;
    uint32_t horizon; // a multiple of the solver's nearest, or 0 for the whole fixpoint
    bool guesses;     // it is after any solution and not a proof, so constraints may guess
    bool forgets;     // old history may go
    bool improving;   // it holds a solution, so only time or cancelling stop it, with `stats.stop`
    uint64_t ends;    // the work at which the turn is over
} strategy;

// Sets the solver's strategy, and swaps it as the search goes on. One whose turns never end
// needs no `end_turn`, and one whose recoveries are never stuck no `unstick`.
typedef struct schedule schedule;

struct schedule {
    // There is a new seed or else a new problem, so nothing that was found out holds any more.
    void (*reset)(schedule *self, weft_solver *solver, bool new_seed);
    // The nogoods and some decisions have been forgotten, or an enumeration is broken off.
    void (*history_lost)(schedule *self, weft_solver *solver);
    // The turn's work is spent, and the search is at a fixpoint or else at a conflict. Returns
    // whether it has changed the domains, which it may only at a fixpoint.
    bool (*end_turn)(schedule *self, weft_solver *solver, bool at_fixpoint);
    // Deals with a conflict on which the recovery is stuck.
    weft_outcome (*unstick)(schedule *self, weft_solver *solver);
    // Leaves a solution that the caller has rejected, for another or a better one.
    weft_outcome (*move_on)(schedule *self, weft_solver *solver);
    // Every variable is decided. WEFT_SOLVED has that checked and returned, as having no hook does.
    weft_outcome (*at_assignment)(schedule *self, weft_solver *solver);
};

// Makes the schedule that the solver's options ask for. Returns NULL if out of memory.
schedule *weft_schedule_new(weft_solver *solver);

// The sequence 1 1 2 1 1 2 4 1 1 2 ..., counted from 1, by which restarts are spaced.
static inline uint64_t luby(uint64_t index) {
    while (index & (index + 1))
        index -= (UINT64_C(1) << (63 - __builtin_clzll(index))) - 1;
    return (index + 1) / 2;
}

#endif
