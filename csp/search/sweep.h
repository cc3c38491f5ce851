// Some conflicts cannot be mended where they are, like the loose end of a wall that may not end.
// A patch only moves one, and if it is filled by entropy it moves it anywhere, and may close off
// further ones. On a large map they then wander and multiply far from open ground. So patches can
// be *swept*: filled in the order of their variables, which closes off nothing and drives a
// conflict the way that the bands go. The opposite order would drive it across all that is
// finished.
#ifndef WEFT_SEARCH_SWEEP_H
#define WEFT_SEARCH_SWEEP_H

#include "neighborhood.h"

// A focus, which chooses the first undecided variable of those that it has been given.
typedef struct sweep {
    brancher base;
    uint64_t *waiting;  // a set of variables
    weft_var next, end; // all of them are within these
} sweep;

// Returns false if out of memory.
bool weft_sweep_init(sweep *made, weft_store *store);

// Gives it the variables of a patch that are decided, before they are retracted. A patch across
// the seam of a wrapped map has no first row, and ends the sweep.
void weft_sweep_add(sweep *state, const weft_store *store, const neighborhood *patch);

// Forgets those that are waiting.
void weft_sweep_stop(sweep *state);

static inline bool is_sweeping(const sweep *state) {
    return state->next < state->end;
}

#endif
