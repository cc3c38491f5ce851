// Some conflicts cannot be mended where they are, like the loose end of a wall that may not end.
// A patch only moves one, and if it is filled by entropy it moves it anywhere, and may close off
// further ones. On a large map they then wander and multiply far from open ground. So patches are
// *swept*: filled in the order of their variables, which closes off nothing and drives a conflict
// one way. Which way depends on the rules, so the order changes whenever it has not helped.
#ifndef WEFT_SEARCH_SWEEP_H
#define WEFT_SEARCH_SWEEP_H

#include "neighborhood.h"

typedef enum sweep_order { SWEEP_FORWARDS, SWEEP_BACKWARDS, SWEEP_NEVER, SWEEP_ORDERS } sweep_order;

// A focus, which chooses the first undecided variable of those that it has been given.
typedef struct sweep {
    brancher base;
    sweep_order order;
    uint64_t *waiting;  // a set of places in that order
    uint32_t next, end; // all of them are within these
} sweep;

// Returns false if out of memory.
bool weft_sweep_init(sweep *made, weft_store *store);

// Gives it the variables of a patch that are decided, before they are retracted.
void weft_sweep_add(sweep *state, const weft_store *store, const neighborhood *patch);

// Forgets those that are waiting, and takes this order from now on.
void weft_sweep_reset(sweep *state, sweep_order order);

static inline bool is_sweeping(const sweep *state) {
    return state->next < state->end;
}

#endif
