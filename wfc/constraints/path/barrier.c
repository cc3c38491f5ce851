// Keeps the two ends of a path from being joined: at all, in too few steps, or round a door.
//
// What each end is certain to reach grows as cells are decided. When the two meet, the search takes
// back the cell that joined them, so a wall forms wherever they happen to come together.
#include "reach.h"

typedef struct barrier_def {
    reach_def ahead;
    const char *fault;
    // Whether a meeting proves the path broken. Where other doors are taken to be open it does not,
    // since their keys may be out of reach.
    bool proves;
} barrier_def;

typedef struct barrier {
    reach sides[2];
    bool stale;  // the labels are void
    bool waived; // they have met, and that was no conflict
} barrier;

static void *create(const weft_call *call) {
    barrier *state = WEFT_NEW(weft_store_pool(call->store), barrier, 1);
    for (size_t side = 0; state && side < 2; side++) {
        reach_def def = ((const barrier_def *)call->data)->ahead;
        def.backwards = side == 1;
        def.opposed = &state->sides[1 - side];
        if (!weft_reach_init(&state->sides[side], def, call->store))
            return NULL;
    }
    return state;
}

// Labelling waits until the labels are needed, since a propagation from scratch often follows.
static void rebuild(const weft_call *call) {
    barrier *state = call->state;
    state->stale = true;
    state->waived = false;
}

// These two return where the sides meet, or WEFT_NONE.

static way_node fill(barrier *state) {
    weft_reach_clear(&state->sides[0]);
    weft_reach_clear(&state->sides[1]);
    weft_reach_fill(&state->sides[0]);
    weft_reach_fill(&state->sides[1]);
    state->stale = state->sides[1].meeting != WEFT_NONE;
    return state->sides[1].meeting;
}

static way_node narrow(barrier *state, const weft_call *call) {
    for (size_t side = 0; side < 2; side++) {
        weft_reach_narrow(&state->sides[side], call);
        way_node meeting = state->sides[side].meeting;
        if (meeting == WEFT_NONE)
            continue;
        for (size_t taken = 0; taken <= side; taken++)
            weft_reach_take_back(&state->sides[taken]);
        return meeting;
    }
    return WEFT_NONE;
}

static bool propagate(const weft_call *call) {
    const barrier_def *def = call->data;
    barrier *state = call->state;
    if (call->from_scratch)
        rebuild(call);
    if (call->relaxed || state->waived)
        return true;
    way_node meeting = state->stale ? fill(state) : narrow(state, call);
    if (meeting == WEFT_NONE)
        return true;
    state->waived = !def->proves && !weft_guess(call->store);
    return state->waived ||
           conflict_at(call, cell_of_node(&def->ahead.rule->way, meeting), def->fault);
}

static void widen(const weft_call *call) {
    barrier *state = call->state;
    if (call->relaxed || state->waived || state->stale)
        return;
    weft_reach_widen(&state->sides[0], call);
    weft_reach_widen(&state->sides[1], call);
}

static const weft_propagator barrier_propagator = {
    .name = "path",
    .check = weft_path_checked_already,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = widen,
    .retract = widen,
    .priority = WEFT_PRIORITY_LATE,
    .wants_changes = true,
    .exact = true,
    .knows_levels = true,
};

static void post_barrier(weft_map *map, barrier_def def) {
    weft_map_post_part(map, &barrier_propagator, &def, sizeof def, WEFT_WAKE_ON_CHANGE);
}

void weft_post_barriers(weft_map *map, const path_rule *rule) {
    if (rule->forbidden)
        post_barrier(map, (barrier_def){{.rule = rule}, FAULT_JOINED, true});
    if (rule->min_steps > 0)
        post_barrier(map, (barrier_def){{.rule = rule, .horizon = rule->min_steps},
                                        FAULT_TOO_SHORT,
                                        rule->lock_count == 0});
    for (uint32_t k = 0; k < rule->lock_count; k++)
        post_barrier(map, (barrier_def){{.rule = rule, .passable = rule->locks[k].door.no},
                                        FAULT_ROUND_DOOR,
                                        rule->lock_count == 1});
}
