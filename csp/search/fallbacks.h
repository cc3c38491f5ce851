// The other ways to make an attempt, for when plain ones stall on constraints that cannot be
// relaxed. They take turns with plain attempts, and whatever they find is resampled.
#ifndef WEFT_SEARCH_FALLBACKS_H
#define WEFT_SEARCH_FALLBACKS_H

#include "common_values.h"
#include "flood.h"
#include "resample.h"
#include "schedule.h"

// In the order of their turns. A turn of floods has many attempts.
typedef enum attempt_kind {
    ATTEMPT_PLAIN,
    ATTEMPT_FLOODED,
    ATTEMPT_COMMON,
    ATTEMPT_LEARNING,
    ATTEMPT_KINDS,
} attempt_kind;

typedef struct fallbacks {
    learner *learner;
    common_values common;
    flood flood;
    resampler resampler;
    attempt_kind kind;
    bool flooding;        // the background has yet to reach a fixpoint
    uint64_t began;       // the work at the start of the search
    uint64_t ends;        // the work at which floods, or learning, have had their turn
    uint32_t backgrounds; // that this turn has found to be no use
} fallbacks;

// The two callbacks must pass the news on, to weft_fallback_flooded and weft_fallback_resampled.
void weft_fallbacks_init(fallbacks *made, schedule_base *owner, weft_store *store,
                         neighborhood *near, flood_ended *flooded, round_ended *resampled);

void weft_fallbacks_reset(fallbacks *state, uint64_t work);

// Chooses the kind of the next attempt. Call while the stalled one's domains are still there.
void weft_fall_back(fallbacks *state, weft_solver *solver);

// Readies the patches for the holes that a flood has left.
void weft_fallback_flooded(fallbacks *state, patcher *patches, const weft_solver *solver);

// Turns the solver's strategy, that of a plain attempt, into that of the present kind.
void weft_fallback_adapt(fallbacks *state, weft_solver *solver);

// At a fixpoint that ends a turn of ATTEMPT_LEARNING: starts to learn, or returns false if the
// attempt has had its work.
bool weft_fallback_learn(fallbacks *state, weft_solver *solver);

// Call when every variable is decided and no constraint is relaxed. Returns whether the assignment
// is final; if not, it is being resampled.
bool weft_fallback_is_done(fallbacks *state, weft_solver *solver);

void weft_fallback_resampled(fallbacks *state, weft_solver *solver);

#endif
