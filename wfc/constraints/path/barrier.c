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
    bool waived; // they have met, and that was no conflict
} barrier;

static void *create(const weft_call *call) {
    reach_def def = ((const barrier_def *)call->data)->ahead;
    barrier *state = WEFT_NEW(weft_store_pool(call->store), barrier, 1);
    if (!state || !weft_reach_init(&state->sides[0], def, call->store))
        return NULL;
    def.backwards = true;
    return weft_reach_init(&state->sides[1], def, call->store) ? state : NULL;
}

static void rebuild(const weft_call *call) {
    barrier *state = call->state;
    if (call->relaxed)
        return;
    weft_reach_rebuild(&state->sides[0]);
    weft_reach_rebuild(&state->sides[1]);
    state->waived = false;
}

static way_node find_meeting(const reach *grown, const reach *other) {
    for (size_t k = 0; k < grown->gained.count; k++) {
        way_node node = grown->gained.items[k];
        if (in_reach(other, node) &&
            (grown->def.horizon == 0 ||
             (uint64_t)grown->labels[node] + other->labels[node] < grown->def.horizon))
            return node;
    }
    return WEFT_NONE;
}

static bool propagate(const weft_call *call) {
    const barrier_def *def = call->data;
    barrier *state = call->state;
    if (call->relaxed)
        return true;
    if (call->from_scratch)
        rebuild(call);
    for (size_t side = 0; side < 2 && !call->from_scratch; side++)
        weft_reach_narrow(&state->sides[side], call);
    way_node meeting = find_meeting(&state->sides[0], &state->sides[1]);
    if (meeting == WEFT_NONE)
        meeting = find_meeting(&state->sides[1], &state->sides[0]);
    if (meeting == WEFT_NONE || state->waived)
        return true;
    state->waived = !def->proves && !weft_guess(call->store);
    return state->waived ||
           conflict_at(call, cell_of_node(&def->ahead.rule->way, meeting), def->fault);
}

static void widen(const weft_call *call) {
    barrier *state = call->state;
    if (call->relaxed)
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
