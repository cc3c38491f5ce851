// A second set of domains and propagators that stays at the root while the search goes on, so that
// a pin is propagated there without undoing the search.
#ifndef WEFT_ENGINE_ROOT_COPY_H
#define WEFT_ENGINE_ROOT_COPY_H

#include "solver.h"

// The state of the copy before some pins that were set together.
typedef struct pin_batch {
    trail_mark mark;
    size_t first_pin;
} pin_batch;

struct root_copy {
    weft_solver inner; // only its store and its queue are used
    WEFT_ARRAY(pin_batch) batches;
    WEFT_ARRAY(weft_var) changed; // by the latest pinning or unpinning, possibly repeated
};

// Makes the solver's copy, or brings it up to date. The root must be ready. Returns NULL if out of
// memory.
root_copy *weft_root_copy(weft_solver *solver);

// Propagates the solver's pins from `first` on. On a conflict, which is noted in the solver's
// statistics, or an interrupt, the copy stays as it was.
progress weft_root_copy_pin(weft_solver *solver, size_t first);

// Follows the removal of pins, of which the earliest was at `first`. Returns false if the root has
// to be worked out anew instead.
bool weft_root_copy_unpin(weft_solver *solver, size_t first);

// Gives the solver's root the domains of the changed variables.
void weft_root_copy_commit(weft_solver *solver);

#endif
