// The decisions with which a round of optimising begins: that the objective takes a large step, and
// that the variables outside a window keep the values of the best solution. They are decisions like
// any other, so what is learnt under them holds for the whole problem.
#ifndef WEFT_SEARCH_ASSUMPTIONS_H
#define WEFT_SEARCH_ASSUMPTIONS_H

#include "neighborhood.h"

// What is held outside the window.
typedef enum holding {
    HOLD_ALL,    // the variables that are not auxiliary
    HOLD_NARROW, // those of them that are not wide, since a time or a total should be free to move
    // The auxiliary Booleans that speak of them. In a schedule these keep the order of the tasks.
    HOLD_RELATIONS,
    HOLDINGS,
} holding;

// What the variables of a window have in common.
typedef enum window_shape {
    SHAPE_SCATTERED,   // nothing
    SHAPE_CONSECUTIVE, // their place in the model, as the rows of an array do
    SHAPE_LINKED,      // constraints
    SHAPE_ALIKE,       // their values, as the items of a bin or the tasks of an hour do
    SHAPES,
} window_shape;

typedef struct assumptions {
    assumer base;
    int64_t *best;             // by variable
    weft_literal step;         // its variable is WEFT_NONE if there is none
    WEFT_ARRAY(weft_var) held; // in the order in which they are assumed; has room for all
    WEFT_ARRAY(size_t) places; // by level: how far `held` had been gone through
    neighborhood linked;
    uint8_t *marks; // by variable, while a window is drawn
} assumptions;

// assumptions.c. Returns false if out of memory.
bool weft_assumptions_init(assumptions *made, weft_store *store);

// held.c. Holds all but a random window of about `percent` of the variables. Needs a search without
// decisions.
void weft_hold_outside_window(assumptions *all, weft_solver *solver, holding which,
                              window_shape shape, uint32_t percent);

#endif
