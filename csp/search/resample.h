// Takes the marks of a fallback out of a solution. Window after window is solved again under the
// plain weights, until the whole model has been covered a few times. A window that fails gets its
// old values back, so there is a solution throughout.
#ifndef WEFT_SEARCH_RESAMPLE_H
#define WEFT_SEARCH_RESAMPLE_H

#include "rounds.h"

typedef struct resampler {
    rounds rounds;
    uint64_t *pending; // the variables that this pass has yet to cover
    uint32_t passes;   // that have begun
    uint32_t radius;
    uint64_t ends; // the work after which only the first pass goes on
} resampler;

// `ended` must call weft_resample_on.
void weft_resampler_init(resampler *made, schedule *owner, round_ended *ended, strategy plain);

// These two begin a round, or else return false and leave the strategy to the owner.

// Every variable must be decided, and every constraint hold.
bool weft_resample(resampler *state, weft_solver *solver);

bool weft_resample_on(resampler *state, weft_solver *solver);

#endif
