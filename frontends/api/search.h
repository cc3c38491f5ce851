// What the searches for maps and for puzzles share: stepping a solver, and its statistics.
#ifndef WEFT_API_SEARCH_H
#define WEFT_API_SEARCH_H

#include <weft/solver.h>

#include "reply.h"

typedef struct weft_stepper {
    weft_handle handle;
    weft_solver *solver;
    weft_options options; // with the present seed
    weft_state state;     // as of the latest step
} weft_stepper;

// Is called between the slices of a step.
typedef void weft_slice_observer(weft_stepper *stepper);

// Whether the stepper exists, and its solver has not run out of memory. `what` names its handle.
bool weft_stepper_ok(const weft_stepper *stepper, const char *what, weft_error *error);

// Steps in slices, and asks the host about an interrupt before each. `observe` may be NULL.
weft_outcome weft_stepper_run(weft_stepper *stepper, uint64_t budget, weft_slice_observer *observe);

// Notes an outcome as the stepper's state, and fills `error` if it is WEFT_FAILED.
weft_state weft_stepper_settle(weft_stepper *stepper, weft_outcome outcome, weft_error *error);

uint64_t weft_stepper_count(const weft_stepper *stepper, const char *name);

// Adds the seed, the outcome, the time, the counts and any limit that was reached.
void weft_stepper_add_stats(const weft_stepper *stepper, weft_reply *reply);

// Whether there is a failure to explain.
bool weft_stepper_has_failed(const weft_stepper *stepper, weft_error *error);

weft_state weft_state_of(weft_outcome outcome);

// "solved", "impossible" and so on.
const char *weft_state_word(weft_state state);

// Why a search gave up, as the "limit" of its statistics and as words: "at the time limit".
const char *weft_stop_word(weft_stop stop);
const char *weft_stop_phrase(weft_stop stop);

#endif
