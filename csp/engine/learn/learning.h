// Learning from conflicts: what the search keeps for it, and its parts.
#ifndef WEFT_LEARN_LEARNING_H
#define WEFT_LEARN_LEARNING_H

#include "../queue.h"
#include "activity.h"
#include "nogoods.h"

// Learning and plain backtracking take turns, each as long as it seems to deserve.
typedef struct turns {
    uint64_t length, ends; // in work
    uint64_t jumps, levels_undone, reuses;
    uint64_t restart_at; // a count of conflicts
    size_t most_learnt;
    bool extended; // this turn of learning has been found to pay
} turns;

// All but `turns` is allocated when it is first needed.
typedef struct learning {
    bool opened, adopting;
    bool shunning; // the saved values are a solution's, and are avoided
    draft draft;
    nogoods nogoods;
    activity activity;
    int64_t *saved;    // by variable: the value that it had last, or WEFT_NO_VALUE
    uint32_t *made_by; // by slot of the draft: the trail entry that made its fact true
    WEFT_ARRAY(uint8_t) level_seen;
    turns turns;
} learning;

// turns.c

// Returns false if out of memory.
bool weft_learning_open(weft_solver *solver);

void weft_learning_reset(weft_solver *solver);

// Forgets every nogood, for when what they rest on is taken back.
void weft_learning_drop(weft_solver *solver);

// Stops recording causes, so that the search may refute decisions without a nogood.
void weft_learning_pause(weft_solver *solver);

// Restarts or changes turns if it is time, and returns whether it did. Call it at a fixpoint.
bool weft_learning_take_turn(weft_solver *solver);

// Undoes every decision, and keeps as nogoods the branches that have been searched.
void weft_learning_restart(weft_solver *solver);

// adopt.c

// Adopting needs a fixpoint without decisions, and leaves nogoods to be attached.
void weft_learning_adopt(weft_solver *solver, bool adopting);

// saved.c

// Notes the values of those variables on the trail, from an entry on, that are decided.
void weft_save_values(weft_solver *solver, size_t first);

// Turns the search away from the first solution. Near it every conflict is about that solution, and
// teaches nothing towards a proof that it is the only one.
void weft_shun_solution(weft_solver *solver);

// The decision that leads towards a variable's saved value. Returns false if there is none.
bool weft_choose_saved(const weft_solver *solver, weft_var var, weft_literal *decision);

// explain.c. Both add to the draft.

// Explains the conflict that `culprit`, or else a nogood, has just met.
void weft_explain_conflict(weft_solver *solver, const runner *culprit);

// Replaces the part of a slot's fact that a trail entry made true by the reason for it. The store
// must be as it was just before that entry.
void weft_explain_entry(weft_solver *solver, size_t entry);

// minimize.c

// Drops from a list the slots below the level `top` whose facts follow from the others, and returns
// how many are left.
size_t weft_minimize(weft_solver *solver, fact_slot *slots, size_t count, uint32_t top);

// analyze.c

// Learns a nogood from a conflict, and jumps back to where it first narrows a domain.
weft_outcome weft_learn(weft_solver *solver, const runner *culprit);

#endif
