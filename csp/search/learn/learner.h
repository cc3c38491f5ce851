// The recovery that learns from conflicts, with the brancher and the value order that go with it.
#ifndef WEFT_LEARN_LEARNER_H
#define WEFT_LEARN_LEARNER_H

#include "activity.h"

// After a backjump or a restart, the search goes back to the values that had worked so far.
typedef struct saved_values {
    value_chooser base;
    value_chooser *fallback; // for a variable that has none, or has lost it
    int64_t *values;         // by variable: the value that it had last, or WEFT_NO_VALUE
    bool kept;               // `values` are of this search
    bool avoided;            // they are a solution's, and the search turns away from them
} saved_values;

// Its arrays are allocated when it is first opened.
typedef struct learner {
    recovery base;
    activity activity;
    saved_values saved;
    uint32_t *made_by; // by slot of the conflict set: the trail entry that made its fact true
    WEFT_ARRAY(uint8_t) level_seen;
    uint64_t jumps, levels_undone;
    uint64_t restart_at; // a count of conflicts
    size_t most_learnt;
} learner;

// learner.c

learner weft_learner(value_chooser *fallback);
void weft_learner_reset(learner *state, weft_solver *solver);

// Readies the nogoods and the saved values. Returns false if out of memory.
bool weft_learner_open(learner *state, weft_solver *solver);

// Opens the learner, restarts, and has the store record causes. Returns false if out of memory.
bool weft_learner_start(learner *state, weft_solver *solver);

// Restarts a learner that has been started, and has it forget nogoods if it has too many.
void weft_learner_restart(learner *state, weft_solver *solver);

// Turns the search away from the first solution. Near it every conflict is about that solution, and
// teaches nothing towards a proof that it is the only one.
void weft_learner_avoid_solution(learner *state, weft_solver *solver);

// Notes the values, and the activity, of the variables on the trail from an entry on.
void weft_learner_before_undo(recovery *self, weft_solver *solver, size_t entry);

// Undoes every decision, and keeps as nogoods the branches that have been searched.
void weft_restart_with_nogoods(weft_solver *solver);

// Forgets the less useful nogoods, down to about `kept`. Needs a search without decisions.
void weft_thin_nogoods(weft_solver *solver, size_t kept);

// saved.c

saved_values weft_saved_values(value_chooser *fallback);

// Saves the value of every variable.
void weft_save_solution(saved_values *saved, const weft_store *store);

// explain.c. Both add to the conflict set.

// Explains the conflict that `culprit`, or else a nogood, has just met.
void weft_explain_conflict(weft_solver *solver, const runner *culprit);

// Replaces the part of a slot's fact that a trail entry made true by the reason for it. The store
// must be as it was just before that entry.
void weft_explain_entry(weft_solver *solver, size_t entry);

// minimize.c

// Drops from a list the slots below the level `top` whose facts follow from the others, and returns
// how many are left.
size_t weft_minimize(weft_solver *solver, const uint32_t *made_by, fact_slot *slots, size_t count,
                     uint32_t top);

// analyze.c

// Learns a nogood from a conflict, and jumps back to where it first narrows a domain.
weft_outcome weft_learn(recovery *self, weft_solver *solver, const runner *culprit);

#endif
