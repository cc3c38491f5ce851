// Sees to it that a path has a walk, by having the search lay a planned route before all else.
//
// Only weft_route_refute proves anything. The plan makes decisions, which can be refuted; it is
// then mended, or made anew.
#include "route.h"

enum {
    ATTEMPTS = 12,       // at a whole plan
    PATCHES_PER_PLAN = 6 // that may be tried where it cannot be mended
};

typedef struct route {
    planner plan;
    WEFT_ARRAY(requirement) requirements;
    uint64_t *required; // their cells
    // The edition of the requirements in the high half, and how many are met in the low one.
    // Backtracking may bring back the progress of an earlier edition, which counts for nothing.
    uint64_t progress;
    uint32_t edition;
    uint32_t setbacks;
    bool makeshift; // the plan is only a shortest walk
    bool loosened;  // a patch has taken up a part of it
    bool unseen;    // a patch was made before the last one had settled, and it has not run since
    bool trying;    // this is a round of improving, which may be taken back,
    bool kept;      // and the plan from before it has been noted
    weft_phase phase;
} route;

typedef struct route_data {
    const path_rule *rule;
    path_rule plain; // without locks and min_steps, which a relaxed path leaves to its repair
    const uint64_t *no_door;
} route_data;

// Requirements

static void add_requirement(route *state, requirement added) {
    if (WEFT_PUSH(state->plan.pool, state->requirements, added))
        weft_bits_add(state->required, added.cell);
}

static void require_tile(route *state, way_node node, const uint64_t *values) {
    const way *walked = &state->plan.rule->way;
    if (node == WEFT_NONE)
        return;
    requirement placed = {cell_of_node(walked, node), WEFT_NONE, WEFT_NONE, false, values};
    add_requirement(state, placed);
    placed.values = walked->walkable[lane_of_node(walked, node)].yes;
    add_requirement(state, placed);
}

static void require_leg(route *state, uint32_t index) {
    const planner *plan = &state->plan;
    const step_list *steps = &plan->legs[index].steps;
    path_need needs[MOST_NEEDS];
    for (uint32_t at = 0; at < steps->count; at++)
        for (size_t k = 0, count = weft_step_needs(plan->rule, steps->items[at], needs); k < count;
             k++) {
            add_requirement(
                state, (requirement){needs[k].cell, index, at, false, needed_values(needs[k])});
            if (plan->rule->lock_count > 0 && !needs[k].negated)
                add_requirement(state,
                                (requirement){needs[k].cell, index, at, true, plan->no_door});
        }
}

// A door looks like one when it is set in a wall.
static void require_doorposts(route *state, way_node door) {
    const planner *plan = &state->plan;
    const way *walked = &plan->rule->way;
    if (door == WEFT_NONE || walked->by_sides || plan->rule->moves)
        return;
    for (uint32_t side = 0; side < walked->links.side_count; side++) {
        weft_cell post = link_at(&walked->links, door, side);
        if (post != WEFT_NONE && !weft_bits_has(plan->taken, post))
            add_requirement(state,
                            (requirement){post, WEFT_NONE, WEFT_NONE, true, walked->any_lane.no});
    }
}

static void clear_requirements(route *state) {
    for (; state->requirements.count > 0; state->requirements.count--)
        weft_bits_remove(state->required,
                         state->requirements.items[state->requirements.count - 1].cell);
    state->edition++;
}

static void list_requirements(route *state) {
    const planner *plan = &state->plan;
    const path_rule *rule = plan->rule;
    clear_requirements(state);
    require_tile(state, plan->legs[0].from, rule->from.values.yes);
    require_tile(state, plan->legs[plan->main_count - 1].to, rule->to.values.yes);
    for (uint32_t k = 0; k < rule->lock_count; k++) {
        require_tile(state, plan->doors[k], rule->locks[k].door.yes);
        require_tile(state, plan->keys[k], rule->locks[k].key.yes);
    }
    for (uint32_t k = 0; k < plan->leg_count; k++)
        require_leg(state, k);
    for (uint32_t k = 0; k < rule->lock_count; k++)
        require_doorposts(state, plan->doors[k]);
    weft_spend(plan->store, state->requirements.count);
}

static bool is_possible(const planner *plan, const requirement *asked) {
    size_t words = plan->rule->way.words;
    return weft_bits_meet(plan->domains + asked->cell * words, asked->values, words);
}

static bool is_done_with(const planner *plan, const requirement *asked) {
    size_t words = plan->rule->way.words;
    return weft_bits_within(plan->domains + asked->cell * words, asked->values, words) ||
           (asked->optional && !is_possible(plan, asked));
}

// The first requirement that is still to be met, or NULL.
static const requirement *next_requirement(route *state) {
    size_t met = state->progress >> 32 == state->edition ? (uint32_t)state->progress : 0;
    while (met < state->requirements.count &&
           is_done_with(&state->plan, &state->requirements.items[met]))
        met++;
    uint64_t progress = (uint64_t)state->edition << 32 | met;
    if (progress != state->progress) {
        weft_save(state->plan.store, &state->progress);
        state->progress = progress;
    }
    return met < state->requirements.count ? &state->requirements.items[met] : NULL;
}

// Steering

// Call before rerouting.
static void keep_if_trying(route *state) {
    if (state->trying && !state->kept)
        weft_route_keep(&state->plan);
    state->kept = state->trying;
}

// `trouble` is where the last plan failed, or WEFT_NONE. Returns false on a conflict.
static bool plan_anew(route *state, weft_cell trouble) {
    planner *plan = &state->plan;
    int attempts = state->makeshift ? 1 : ATTEMPTS;
    // A round of improving is given up sooner than the plan, which the rest of the map follows.
    if (state->trying && !state->makeshift && trouble != WEFT_NONE && weft_guess(plan->store))
        return weft_conflict(plan->store, weft_map_var(plan->rule->map, trouble));
    state->kept = false;
    clear_requirements(state);
    bool planned = weft_route_plan(plan);
    weft_cell fault = planned ? WEFT_NONE : weft_route_refute(plan);
    while (!planned && fault == WEFT_NONE && --attempts > 0)
        planned = weft_route_plan(plan);
    if (fault != WEFT_NONE || (!planned && trouble != WEFT_NONE && weft_guess(plan->store)))
        return weft_conflict(plan->store,
                             weft_map_var(plan->rule->map, trouble != WEFT_NONE ? trouble : fault));
    state->makeshift = !planned;
    if (!planned && !weft_route_plan_shortest(plan))
        return false;
    list_requirements(state);
    return true;
}

static bool mend(route *state, requirement broken) {
    planner *plan = &state->plan;
    if (broken.leg == WEFT_NONE || state->makeshift)
        return plan_anew(state, broken.cell);
    keep_if_trying(state);
    bool mended = weft_route_mend(plan, broken.leg, broken.step);
    list_requirements(state);
    if (mended)
        return true;
    if (++state->setbacks % PATCHES_PER_PLAN != 0 && weft_guess(plan->store))
        return weft_conflict(plan->store, weft_map_var(plan->rule->map, broken.cell));
    return plan_anew(state, broken.cell);
}

// The route itself may have been what called for a patch, so it crosses the patch another way.
static void vary(route *state) {
    planner *plan = &state->plan;
    const requirement *first = next_requirement(state),
                      *end = state->requirements.items + state->requirements.count;
    state->loosened = false;
    if (!first || first->leg == WEFT_NONE || draw(plan, 2) == 0)
        return;
    leg_part part = {first->leg, first->step, first->step + 1};
    for (const requirement *each = first; each < end && each->leg == part.leg; each++)
        if (each->step <= part.end + 2 && !is_done_with(plan, each))
            part.end = each->step + 1;
    uint32_t steps = part.end - part.first;
    uint32_t spare =
        weft_route_length(plan) - WEFT_MIN(weft_route_length(plan), plan->rule->min_steps);
    plan->salt = weft_random_next(weft_store_random(plan->store));
    keep_if_trying(state);
    uint32_t roughness = state->trying ? ROUGHEST * draw(plan, 2) : ROUGHEST;
    reroute_def def = {WEFT_NONE, roughness, UINT32_MAX, 64 * (uint64_t)WEFT_MIN(steps, 64),
                       steps - WEFT_MIN(steps, spare)};
    if (weft_route_reroute(plan, part, def))
        list_requirements(state);
}

static void forget_plan(route *state) {
    clear_requirements(state);
    state->setbacks = 0;
    state->unseen = state->makeshift = state->loosened = state->kept = false;
}

static bool steer(const weft_call *call) {
    route *state = call->state;
    if (call->relaxed && state->trying)
        return true;
    if (state->requirements.count == 0 && !plan_anew(state, WEFT_NONE))
        return false;
    if (state->loosened)
        vary(state);
    // Mending makes a broken step possible, but may plan others that are not.
    for (int turns = 0; turns < ATTEMPTS; turns++) {
        const requirement *next = next_requirement(state);
        if (!next || weft_propose(call->store, call->first + next->cell, next->values))
            return true;
        if (!mend(state, *next))
            return false;
    }
    return true;
}

// The other hooks

static void *create(const weft_call *call) {
    const route_data *data = call->data;
    const path_rule *rule = data->rule;
    weft_pool *pool = weft_store_pool(call->store);
    route *state = WEFT_NEW(pool, route, 1);
    if (!state)
        return NULL;
    state->plan = (planner){
        .rule = rule,
        .store = call->store,
        .pool = pool,
        .no_door = data->no_door,
        .taken = WEFT_NEW(pool, uint64_t, (rule->way.node_count + 63) / 64),
        .visits = WEFT_NEW(pool, visit, rule->way.node_count),
        .claims = WEFT_NEW(pool, uint32_t, rule->moves ? rule->way.cell_count : 0),
    };
    state->required = WEFT_NEW(pool, uint64_t, (rule->way.cell_count + 63) / 64);
    return weft_pool_error(pool) ? NULL : state;
}

// A new search must not inherit a plan.
static void enter(const weft_call *call, weft_phase phase) {
    const route_data *data = call->data;
    route *state = call->state;
    state->phase = phase;
    bool was_relaxed = state->plan.rule == &data->plain;
    if (phase == WEFT_PHASE_ROOT || phase == WEFT_PHASE_START || call->relaxed != was_relaxed ||
        (call->relaxed && phase == WEFT_PHASE_RESTORE))
        forget_plan(state);
    // A map that has been repaired has its walk already.
    state->makeshift |= was_relaxed && !call->relaxed && phase == WEFT_PHASE_RESTORE;
    state->plan.rule = call->relaxed ? &data->plain : data->rule;
    state->plan.strict = state->plan.rule->min_steps > 0 || state->plan.rule->lock_count > 0;
    if (phase == WEFT_PHASE_RESTORE && state->kept) {
        weft_route_revert(&state->plan);
        list_requirements(state);
    }
    if (phase != WEFT_PHASE_DECIDE) {
        state->trying = phase == WEFT_PHASE_IMPROVE;
        state->kept = false;
    }
}

// A plan outlives patches, unless they fail at once, one after another.
static void rebuild(const weft_call *call) {
    route *state = call->state;
    state->plan.domains = cell_domains(call);
    if (state->unseen)
        forget_plan(state);
    state->unseen = state->phase == WEFT_PHASE_REPAIR;
    state->edition++;
}

static bool propagate(const weft_call *call) {
    route *state = call->state;
    state->unseen = false;
    weft_cell fault = state->phase == WEFT_PHASE_ROOT ? weft_route_refute(&state->plan) : WEFT_NONE;
    return fault == WEFT_NONE || conflict_at(call, fault, NULL);
}

static void retract(const weft_call *call) {
    route *state = call->state;
    for (size_t k = 0; k < call->changed_count; k++)
        if (weft_bits_has(state->required, call->changed[k])) {
            state->loosened = true;
            state->edition++;
            return;
        }
}

static const weft_propagator route_propagator = {
    .name = "path",
    .check = weft_path_checked_already,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .retract = retract,
    .steer = steer,
    .enter = enter,
    .knows_levels = true,
};

void weft_post_route(weft_map *map, const path_rule *rule) {
    uint64_t *doors = new_values(map);
    for (uint32_t k = 0; doors && k < rule->lock_count; k++)
        weft_bits_or(doors, rule->locks[k].door.yes, map->words);
    route_data data = {rule, *rule, weft_split_values(map, doors).no};
    data.plain.min_steps = data.plain.lock_count = 0;
    weft_map_post_part(map, &route_propagator, &data, sizeof data, WEFT_WAKE_ON_CHANGE);
}
