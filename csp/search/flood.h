// Starts an attempt from a *background*: a value that fits beside itself, such as open sea. Every
// variable that may take it is given it at once, and it is then eroded wherever it causes a
// conflict. Little is left to search, and a large domain is not whittled down a value at a time.
#ifndef WEFT_SEARCH_FLOOD_H
#define WEFT_SEARCH_FLOOD_H

#include "neighborhood.h"

// The background has reached a fixpoint or, if not `found`, there is none. The owner must set
// another strategy.
typedef void flood_ended(schedule *owner, weft_solver *solver, bool found);

typedef enum flood_stage { FLOOD_SEEKING, FLOOD_PROBING, FLOOD_CHOSEN, FLOOD_ERODING } flood_stage;

typedef struct flood {
    recovery base; // it is stuck when an erosion would take half the model
    schedule *owner;
    flood_ended *ended;
    const var_block *block; // NULL if there is none to flood
    neighborhood *near;     // borrowed
    flood_stage stage;
    uint32_t *reach; // by value: in how many of a sample of the domains it is, or 0 once probed
    bool surveyed;   // `reach` is of this problem
    uint32_t bit;    // the candidate
    uint32_t floods; // that have been made with it
    size_t quota;    // the variables that the next erosion must take from the background
} flood;

flood weft_flood(schedule *owner, flood_ended *ended, const var_block *block, neighborhood *near);

// Call one of these on a return to the root.

// The next flood takes the best background that the earlier ones have not.
static inline void flood_afresh(flood *state) {
    state->stage = FLOOD_SEEKING;
    state->floods = 0;
}

// It takes the same one again.
static inline void flood_again(flood *state) {
    state->stage = FLOOD_CHOSEN;
}

#endif
