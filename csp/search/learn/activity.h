// The variables that recent conflicts were about, the most active first.
#ifndef WEFT_LEARN_ACTIVITY_H
#define WEFT_LEARN_ACTIVITY_H

#include "../../engine/solver.h"

typedef struct activity {
    brancher base;      // a focus on the most active variable that is undecided
    uint64_t *scores;   // by variable
    uint64_t bump;      // it grows, so that older bumps count for ever less
    weft_var *heap;     // every undecided variable, and some that are decided
    uint32_t *place_of; // by variable: where it is in the heap, or WEFT_NONE
    uint32_t count;
    // Wide variables count for far less. In a schedule they are the times, and deciding a time
    // settles much less than deciding which of two tasks comes first.
    bool narrow_first;
} activity;

bool weft_activity_init(activity *active, weft_store *store);
void weft_activity_reset(activity *active, const weft_store *store);

// Call for each variable that may be undecided again.
void weft_activity_offer(activity *active, weft_var var);

void weft_activity_bump(activity *active, const weft_store *store, weft_var var);

// Call after each conflict.
void weft_activity_age(activity *active, const weft_store *store);

#endif
