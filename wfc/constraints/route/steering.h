// The state of a route's propagator: its plan, what that asks of the cells, and how it has fared.
#ifndef WEFT_CONSTRAINTS_STEERING_H
#define WEFT_CONSTRAINTS_STEERING_H

#include "route.h"

// Something that the plan asks of a cell.
typedef struct requirement {
    weft_cell cell;
    uint32_t leg, step; // WEFT_NONE for a tile that is placed
    bool optional;
    const uint64_t *values;
} requirement;

typedef struct route {
    planner plan; // first, so that a stage finds the rest
    WEFT_ARRAY(requirement) requirements;
    uint64_t *required; // their cells
    // The edition of the requirements in the high half, and how many are met in the low one.
    // Backtracking may bring back the progress of an earlier edition, which counts for nothing.
    uint64_t progress;
    uint32_t edition;
    uint32_t setbacks;
    uint32_t mendings; // since the last decision
    uint32_t attempts; // at the plan that is being made,
    uint64_t began;    // and the planner's `spent` before the latest
    uint64_t wasted;   // on attempts that failed
    weft_cell trouble; // where the last plan failed, or WEFT_NONE
    bool conflicted;   // the job has ended in a conflict there
    bool hopeless;     // no plan can be made
    bool makeshift;    // the plan is only a shortest walk
    bool laid;         // all of it has been in place at once
    bool loosened;     // a patch has taken up a part of it
    bool unseen;       // a patch was made before the last one had settled, and it has not run since
    bool trying;       // this is a round of improving, which may be taken back,
    bool kept;         // and the plan from before it has been noted
    weft_phase phase;
} route;

// requirements.c

void weft_route_clear_requirements(route *state);
void weft_route_list_requirements(route *state);

// The first requirement that is still to be met, or NULL.
const requirement *weft_route_next_requirement(route *state);

bool weft_route_is_done_with(const planner *plan, const requirement *asked);

// steering.c

// Proposes the next requirement, or does a piece of the planning that must come first.
bool weft_route_steer(const weft_call *call);

#endif
