// The inside of a solver, and what the parts of its search may do to it.
#ifndef WEFT_ENGINE_SOLVER_H
#define WEFT_ENGINE_SOLVER_H

#include <stdatomic.h>

#include <weft/interrupt.h>

#include "nogoods.h"
#include "parts.h"

// The root: the domains that the model and the pins allow before any decision.

typedef enum root_state { ROOT_STALE, ROOT_PROPAGATING, ROOT_READY } root_state;

typedef struct root_copy root_copy;
typedef struct pin_repair pin_repair;

// Most of a map's cells have the root domain of the cell before, and share its copy.
typedef struct root {
    root_state state;
    WEFT_ARRAY(uint64_t) domains;
    uint32_t *offset_of; // by variable, in `domains`
    uint64_t work;       // that it took to find
    WEFT_ARRAY(weft_literal) pins;
    root_copy *copy; // made for the first pin that is set during a search
    bool copied;     // the copy is up to date
    bool updated;    // from the copy, and so perhaps not as a new solver would find it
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
    size_t reported;                // the brancher knows of the trail's entries before this
    bool unsettled;                 // there has been none since a retraction
    // The domains follow from the root and the levels alone, so running out of levels is a proof.
    bool complete;
} history;

// The full assignment that has broken the fewest relaxed constraints, and those by the least.
typedef struct best_relaxed {
    uint64_t *words;
    WEFT_ARRAY(weft_constraint) broken; // empty if there has been none
    double violation;
    uint64_t noted_at; // in work
} best_relaxed;

struct weft_solver {
    weft_store store;
    queue queue;
    root root;
    history history;
    nogoods nogoods;
    strategy strategy;
    schedule *schedule;
    uint32_t *failures; // by variable: the conflicts that it was in, if a brancher wants to know
    // Values from before a return to the root, to be decided again where they still can be.
    WEFT_ARRAY(weft_literal) replay;
    size_t replayed;
    best_relaxed best_relaxed;
    pin_repair *pin_repair;
    // While `editing`, only these variables can differ from the latest solution.
    WEFT_ARRAY(weft_var) edited;
    bool editing;
    bool conflicted;          // a change made outside the propagators has failed
    uint32_t nearest_horizon; // see weft_horizon; 0 if there is never one
    bool attended;            // the caller or a constraint made the latest choice
    bool enumerating;         // a solution has been rejected
    weft_outcome outcome;
    weft_stats stats;
    atomic_bool cancelled;
    weft_interrupt interrupt;
    bool counts_pauses;
    double paused_at; // by the clock, or 0 before the first step
};

// loop.c

// Runs the propagators, and recovers from no conflict. It is PAUSED only if interrupted.
progress weft_run_queue(weft_solver *solver);

// Each includes the one before.
typedef enum early_end { END_NEVER, END_IF_INTERRUPTED, END_IF_CANCELLED } early_end;

// Does the work of weft_solver_propagate. Returns false if it was interrupted.
bool weft_finish_propagation(weft_solver *solver, early_end ends);

static inline weft_outcome reach_fixpoint(weft_solver *solver) {
    weft_finish_propagation(solver, END_NEVER);
    return solver->outcome;
}

// Notes where the conflict that a solver has just met shows, and in what.
void weft_note_conflict(weft_stats *stats, const weft_solver *solver);

// root.c

// Starts to work out the root from the model and the pins.
void weft_root_begin(weft_solver *solver);

// Takes the present fixpoint as the root, and starts the search from it.
void weft_root_finish(weft_solver *solver);

// Starts a complete search from the root again.
void weft_root_return(weft_solver *solver);

// The same, counted as a restart.
weft_outcome weft_start_over(weft_solver *solver);

// Gives a store the root's domains, without logging that.
void weft_root_restore(const root *base, weft_store *store);

// Takes one variable's root domain from a store.
void weft_root_update(root *base, const weft_store *from, weft_var var);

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

// Leaves the latest decision for its alternative. If there is none, the search is over or, if it is
// incomplete, starts over.
weft_outcome weft_backtrack(weft_solver *solver);

// Tells the brancher what has changed. Needs a fixpoint.
static inline void history_report(weft_solver *solver) {
    const trail *log = &solver->store.trail;
    size_t first = solver->history.reported, count = log->vars.count - first;
    brancher *told = solver->strategy.brancher;
    if (told->narrowed)
        told->narrowed(told, &solver->store, count > 0 ? log->vars.items + first : NULL, count);
    solver->history.reported = log->vars.count;
}

// Makes room for this many entries on the trail, and in the inboxes. Returns false if out of
// memory.
bool weft_history_reserve(weft_solver *solver, size_t entries);

// Forgets the nogoods and the refuted decisions, for when what they rest on is taken back.
void weft_history_drop_nogoods(weft_solver *solver);

// Keeps the domains, and forgets how to undo all but the latest `kept` levels. Needs a fixpoint.
void weft_history_forget(weft_solver *solver, size_t kept);

// Empties the trail, the levels and the queue, whatever state they are in.
void weft_history_clear(weft_solver *solver);

// interact.c

// Whether a caller may decide or pin the literal.
bool weft_check_literal(const weft_solver *solver, weft_literal literal, weft_error *error);

// Lists the values of the decided variables in `replay`.
void weft_remember_values(weft_solver *solver);
void weft_remember_value(weft_solver *solver, weft_var var);

// Call before a decision. If it is the first and pins have updated the root, that is worked out
// anew, so that the search goes as it would after a reset.
void weft_renew_unused_root(weft_solver *solver);

// best_relaxed.c

// Call at a full assignment whose violations are up to date.
void weft_note_relaxed(weft_solver *solver);

// local_pins.c

bool weft_pins_can_be_local(const weft_solver *solver);

// These follow a change to the copy of the root, and leave the values that they retract to be
// replayed. If they return false, the root must be worked out anew.
bool weft_fit_to_pins(weft_solver *solver);
bool weft_fit_to_unpinning(weft_solver *solver);

// solver.c

// Forgets what the search has found out about the problem.
void weft_search_reset(weft_solver *solver, bool new_seed);

// steer.c

bool weft_steering_init(weft_solver *solver);

// Leaves the constraints' proposal in `store.proposal`, whose variable is WEFT_NONE if they have
// none. Returns false on a conflict, and leaves `store.paused` set if one is not ready.
bool weft_steer(weft_solver *solver);

// retract.c

// Goes back to the latest fixpoint, forgets the history and widens the variables to the root.
void weft_retract(weft_solver *solver, const weft_var *vars, size_t count, weft_phase phase);

// Has every propagator start from scratch on the domains of the latest fixpoint.
void weft_refresh(weft_solver *solver);

// adopt.c

// Adopting needs a fixpoint without decisions, and leaves nogoods to be attached.
void weft_adopt_clauses(weft_solver *solver, bool adopting);

#endif
