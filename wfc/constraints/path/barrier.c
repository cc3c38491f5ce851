// Keeps the two ends of a path from being joined: at all, in too few steps, or round a door.
// Where locks are in order, it keeps the start from the keys of a later one likewise.
//
// What each end is certain to reach grows as cells are decided. When the two meet, the search takes
// back the cell that joined them, so a wall forms wherever they happen to come together.
#include "gates.h"
#include "reach.h"

enum {
    // A patch takes the labels off this many nodes, and a few more for each of its cells.
    LEAST_LOST = 1024,
    LOST_PER_CELL = 4,
    DOUBTED_PART = 16, // of the map may be retracted before doubtful labels are made anew
};

typedef struct barrier_def {
    reach_def ahead;
    const char *fault;
    // Whether a meeting proves the path broken. Where other doors are taken to be open it does not,
    // since their keys may be out of reach.
    bool proves;
    uint32_t lock; // whose doors are the tolls, if there are any
} barrier_def;

typedef struct barrier {
    reach sides[2];
    uint32_t gates; // the tolls that every walk should pass, or 0 if there are none
    size_t doubted; // cells retracted since the labels became doubtful, or 0 if they are not
    bool stale;     // the labels are void
    bool waived;    // they have met, and that was no conflict
} barrier;

static void *create(const weft_call *call) {
    const barrier_def *own = call->data;
    barrier *state = WEFT_NEW(weft_store_pool(call->store), barrier, 1);
    for (size_t side = 0; state && side < 2; side++) {
        reach_def def = own->ahead;
        def.backwards = side == 1;
        def.opposed = &state->sides[1 - side];
        if (!weft_reach_init(&state->sides[side], def, call->store))
            return NULL;
    }
    if (state && own->ahead.toll)
        state->gates = weft_lock_demand(own->ahead.rule, own->lock).gates;
    return state;
}

static void demand_tolls(barrier *state, uint32_t tolls) {
    state->sides[0].def.horizon = state->sides[1].def.horizon = tolls;
}

// Labelling waits until the labels are needed, since a propagation from scratch often follows.
static void rebuild(const weft_call *call) {
    barrier *state = call->state;
    state->stale = true;
    state->waived = false;
    if (state->gates > 0)
        demand_tolls(state, state->gates);
}

// The repair of a relaxed path does not count moves, so those barriers stand.
static bool is_off(const weft_call *call) {
    return call->relaxed && !((const barrier_def *)call->data)->ahead.counted;
}

// These two return where the sides meet, or WEFT_NONE.

static way_node fill(barrier *state) {
    weft_reach_clear(&state->sides[0]);
    weft_reach_clear(&state->sides[1]);
    weft_reach_fill(&state->sides[0]);
    weft_reach_fill(&state->sides[1]);
    state->doubted = 0;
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

static bool is_finished(const weft_call *call) {
    uint32_t count = ((const barrier_def *)call->data)->ahead.rule->way.cell_count;
    for (weft_cell cell = 0; cell < count; cell++)
        if (!weft_is_decided(call->store, call->first + cell))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const barrier_def *def = call->data;
    barrier *state = call->state;
    if (call->from_scratch)
        rebuild(call);
    if (is_off(call) || state->waived)
        return true;
    bool afresh = state->stale;
    way_node meeting = afresh ? fill(state) : narrow(state, call);
    // The path asks for one door in the way. The others give way to a proof, and to a map that is
    // already there.
    if (meeting != WEFT_NONE && def->ahead.toll && state->sides[0].def.horizon > 1 &&
        (afresh || !weft_guess(call->store))) {
        demand_tolls(state, 1);
        meeting = fill(state);
    }
    if (meeting == WEFT_NONE ||
        (state->doubted > 0 && !weft_guess(call->store) && fill(state) == WEFT_NONE))
        return true;
    // A map that has been repaired is for the check to judge.
    state->waived = !def->proves && ((afresh && is_finished(call)) || !weft_guess(call->store));
    return state->waived ||
           conflict_at(call, cell_of_node(&def->ahead.rule->way, meeting), def->fault);
}

static bool is_idle(const weft_call *call) {
    const barrier *state = call->state;
    return is_off(call) || state->waived || state->stale;
}

static void undo(const weft_call *call) {
    barrier *state = call->state;
    for (size_t side = 0; side < 2 && !is_idle(call); side++)
        weft_reach_widen(&state->sides[side], call, SIZE_MAX);
}

// A small patch can cut off much of the map, and filling it mostly joins that to the same side
// again. So what lies far behind a patch keeps its labels. They miss no meeting, but may show one
// that is not there, which makes it a guess.
static void retract(const weft_call *call) {
    barrier *state = call->state;
    if (is_idle(call))
        return;
    size_t most_lost = LEAST_LOST + LOST_PER_CELL * call->changed_count;
    bool doubtful = state->doubted > 0;
    for (size_t side = 0; side < 2; side++)
        doubtful |= !weft_reach_widen(&state->sides[side], call, most_lost);
    state->doubted += doubtful ? call->changed_count : 0;
    if (state->doubted > state->sides[0].def.rule->way.cell_count / DOUBTED_PART)
        fill(state);
}

static const weft_propagator barrier_propagator = {
    .name = "path",
    .check = weft_path_checked_already,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = undo,
    .retract = retract,
    .priority = WEFT_PRIORITY_LATE,
    .wants_changes = true,
    .exact = true,
    .knows_levels = true,
};

static void post_barrier(weft_map *map, barrier_def def) {
    weft_map_post_part(map, &barrier_propagator, &def, sizeof def, WEFT_WAKE_ON_CHANGE);
}

static void post_lock_barriers(weft_map *map, const path_rule *rule, uint32_t k) {
    const path_lock *lock = &rule->locks[k];
    reach_def past_doors = rule->spent >> k & 1 ? (reach_def){rule, .toll = lock->door.yes}
                                                : (reach_def){rule, .passable = lock->door.no};
    post_barrier(map, (barrier_def){past_doors, FAULT_ROUND_DOOR, rule->lock_count == 1, k});
    if (rule->ordered && k + 1 < rule->lock_count)
        post_barrier(map, (barrier_def){{.rule = lock[1].to_keys, .passable = lock->door.no},
                                        FAULT_EARLY_KEY,
                                        .proves = true});
}

static void post_move_barrier(weft_map *map, const path_rule *rule, const move_bound *bound) {
    uint32_t horizon = weft_counted_horizon(rule, bound);
    if (horizon > 0)
        post_barrier(map, (barrier_def){{.rule = rule, .horizon = horizon, .counted = bound},
                                        FAULT_TOO_EASY,
                                        .proves = true});
}

void weft_post_barriers(weft_map *map, const path_rule *rule) {
    for (uint32_t k = 0; k < rule->bound_count; k++)
        post_move_barrier(map, rule, &rule->bounds[k]);
    if (rule->forbidden)
        post_barrier(map, (barrier_def){{.rule = rule}, FAULT_JOINED, .proves = true});
    if (rule->min_steps > 0)
        post_barrier(map, (barrier_def){{.rule = rule, .horizon = rule->min_steps},
                                        FAULT_TOO_SHORT,
                                        .proves = rule->lock_count == 0});
    for (uint32_t k = 0; k < rule->lock_count; k++)
        post_lock_barriers(map, rule, k);
}
