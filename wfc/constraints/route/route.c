// Sees to it that a path has a walk, by having the search lay a planned route before all else.
//
// Only weft_route_refute proves anything. The plan makes decisions, which can be refuted; it is
// then mended, or made anew.
#include "steering.h"

typedef struct route_data {
    const path_rule *rule;
    path_rule plain; // without locks and min_steps, which a relaxed path leaves to its repair
    const uint64_t *no_door;
} route_data;

static void forget_plan(route *state) {
    weft_route_clear_requirements(state);
    state->setbacks = 0;
    state->unseen = state->hopeless = state->makeshift = state->loosened = state->kept = false;
}

// What a job has seen of the domains is void once they widen.
static void break_off(const weft_call *call) {
    route *state = call->state;
    if (!is_busy(&state->plan))
        return;
    state->plan.todo.count = state->plan.follows = 0;
    if (state->requirements.count == 0)
        return;
    weft_route_retake(&state->plan);
    weft_route_list_requirements(state);
}

// A gate splits a leg. A branch does too, and is one itself.
static void make_room_for_locks(planner *plan) {
    size_t legs = 1;
    plan->demands = WEFT_NEW(plan->pool, lock_demand, plan->rule->lock_count);
    for (uint32_t lock = 0; plan->demands && lock < plan->rule->lock_count; lock++) {
        lock_demand demand = plan->demands[lock] = weft_lock_demand(plan->rule, lock);
        legs += demand.gates + 2 * (demand.keys + demand.spare_doors);
    }
    plan->legs = WEFT_NEW(plan->pool, leg, legs);
    plan->kept = WEFT_NEW(plan->pool, step_list, legs);
}

static void *create(const weft_call *call) {
    const route_data *data = call->data;
    const path_rule *rule = data->rule;
    weft_pool *pool = weft_store_pool(call->store);
    route *state = WEFT_NEW(pool, route, 1);
    if (!state)
        return NULL;
    weft_route_init(&state->plan, rule, call->store);
    state->plan.no_door = data->no_door;
    make_room_for_locks(&state->plan);
    state->required = WEFT_NEW(pool, uint64_t, (rule->way.cell_count + 63) / 64);
    return weft_pool_error(pool) ? NULL : state;
}

static bool asks_for_moves(const path_rule *rule) {
    for (uint32_t k = 0; k < rule->bound_count; k++)
        if (rule->bounds[k].min > 0)
            return true;
    return false;
}

// A new search must not inherit a plan.
static void enter(const weft_call *call, weft_phase phase) {
    const route_data *data = call->data;
    route *state = call->state;
    break_off(call);
    state->phase = phase;
    if (phase == WEFT_PHASE_START)
        state->wasted = 0;
    bool was_relaxed = state->plan.rule == &data->plain;
    if (phase == WEFT_PHASE_ROOT || phase == WEFT_PHASE_START || call->relaxed != was_relaxed ||
        (call->relaxed && phase == WEFT_PHASE_RESTORE))
        forget_plan(state);
    // A map that has been repaired has its walk already.
    state->makeshift |= was_relaxed && !call->relaxed && phase == WEFT_PHASE_RESTORE;
    state->plan.rule = call->relaxed ? &data->plain : data->rule;
    state->plan.strict = state->plan.rule->min_steps > 0 || state->plan.rule->lock_count > 0 ||
                         asks_for_moves(data->rule);
    if (phase == WEFT_PHASE_RESTORE && state->kept) {
        weft_route_revert(&state->plan);
        weft_route_list_requirements(state);
    }
    if (phase != WEFT_PHASE_DECIDE) {
        state->trying = phase == WEFT_PHASE_IMPROVE;
        state->kept = false;
    }
}

// A plan outlives patches, unless they fail at once, one after another.
static void rebuild(const weft_call *call) {
    route *state = call->state;
    break_off(call);
    state->plan.domains = cell_domains(call);
    if (state->unseen)
        forget_plan(state);
    state->unseen = state->phase == WEFT_PHASE_REPAIR;
    state->edition++;
}

static void note_refutation(planner *plan) {
    route *state = (route *)plan;
    state->trouble = plan->result == WEFT_NONE ? WEFT_NONE : cell_of(plan, plan->result);
}

static bool propagate(const weft_call *call) {
    route *state = call->state;
    planner *plan = &state->plan;
    state->unseen = false;
    if (state->phase != WEFT_PHASE_ROOT)
        return true;
    if (!call->resumed)
        weft_route_refute(plan, note_refutation);
    while (is_busy(plan)) {
        plan->todo.work = 0;
        weft_route_work(plan);
        if (!weft_spend(call->store, plan->todo.work) && is_busy(plan))
            return weft_pause(call->store);
    }
    return state->trouble == WEFT_NONE || conflict_at(call, state->trouble, NULL);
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
    .undo = break_off,
    .retract = retract,
    .steer = weft_route_steer,
    .enter = enter,
    .knows_levels = true,
};

void weft_post_route(weft_map *map, const path_rule *rule) {
    uint64_t *doors = new_values(map);
    for (uint32_t k = 0; doors && k < rule->lock_count; k++)
        weft_bits_or(doors, rule->locks[k].door.yes, map->words);
    route_data data = {rule, *rule, weft_split_values(map, doors).no};
    data.plain.min_steps = data.plain.lock_count = data.plain.spent = 0;
    weft_map_post_part(map, &route_propagator, &data, sizeof data, WEFT_WAKE_ON_CHANGE);
}
