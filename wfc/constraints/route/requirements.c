// Lists what a plan asks of the cells, and follows how much of that is met.
#include <stdlib.h>

#include "steering.h"

enum { GAP_DEPTH = 24 }; // in cells, up and down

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

static void require_stations(route *state, const station_list *list) {
    for (size_t k = 0; k < list->count; k++)
        require_tile(state, list->items[k].node, list->items[k].values.yes);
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

// A jump is only called for if there is a gap under it: nothing to stand on between its two ends,
// from above them to well below.
static void require_gap(route *state, path_step step) {
    const path_rule *rule = state->plan.rule;
    const weft_move *move = &rule->moves[step.kind];
    if (move->solid_count == 0)
        return;
    const uint64_t *values = gaps_have_floors(rule) ? rule->way.any_lane.yes : rule->hollow.yes;
    weft_point from = weft_topology_point(rule->map->topology, step.from), down = move->solid[0];
    weft_point across = {down.x ? 0 : move->step.x, down.y ? 0 : move->step.y,
                         down.z ? 0 : move->step.z};
    int32_t width = WEFT_MAX(WEFT_MAX(abs(across.x), abs(across.y)), abs(across.z));
    for (int32_t along = 1; along < WEFT_MIN(width, GAP_DEPTH); along++)
        for (int32_t depth = -GAP_DEPTH; depth <= GAP_DEPTH; depth++) {
            weft_point at = {from.x + across.x * along / width + down.x * depth,
                             from.y + across.y * along / width + down.y * depth,
                             from.z + across.z * along / width + down.z * depth};
            weft_cell cell = weft_topology_cell(rule->map->topology, at);
            if (cell != WEFT_NONE)
                add_requirement(state, (requirement){cell, WEFT_NONE, WEFT_NONE, true, values});
        }
}

static void require_gaps(route *state, const move_bound *bound) {
    const planner *plan = &state->plan;
    for (const leg *along = plan->legs; along < plan->legs + plan->main_count; along++)
        for (size_t k = 0; k < along->steps.count; k++)
            if (bound->min > 0 && is_counted(bound, along->steps.items[k]))
                require_gap(state, along->steps.items[k]);
}

void weft_route_clear_requirements(route *state) {
    for (; state->requirements.count > 0; state->requirements.count--)
        weft_bits_remove(state->required,
                         state->requirements.items[state->requirements.count - 1].cell);
    state->edition++;
    state->laid = false;
}

void weft_route_list_requirements(route *state) {
    const planner *plan = &state->plan;
    const path_rule *rule = plan->rule;
    weft_route_clear_requirements(state);
    require_tile(state, plan->legs[0].from, rule->from.values.yes);
    require_tile(state, plan->legs[plan->main_count - 1].to, rule->to.values.yes);
    require_stations(state, &plan->gates);
    require_stations(state, &plan->finds);
    for (uint32_t k = 0; k < rule->bound_count; k++)
        require_gaps(state, &rule->bounds[k]);
    for (uint32_t k = 0; k < plan->leg_count; k++)
        require_leg(state, k);
    for (size_t k = 0; k < plan->gates.count; k++)
        require_doorposts(state, plan->gates.items[k].node);
    weft_spend(plan->store, state->requirements.count);
}

static bool is_possible(const planner *plan, const requirement *asked) {
    size_t words = plan->rule->way.words;
    return weft_bits_meet(plan->domains + asked->cell * words, asked->values, words);
}

bool weft_route_is_done_with(const planner *plan, const requirement *asked) {
    size_t words = plan->rule->way.words;
    return weft_bits_within(plan->domains + asked->cell * words, asked->values, words) ||
           (asked->optional && !is_possible(plan, asked));
}

const requirement *weft_route_next_requirement(route *state) {
    size_t met = state->progress >> 32 == state->edition ? (uint32_t)state->progress : 0;
    while (met < state->requirements.count &&
           weft_route_is_done_with(&state->plan, &state->requirements.items[met]))
        met++;
    uint64_t progress = (uint64_t)state->edition << 32 | met;
    if (progress != state->progress) {
        weft_save(state->plan.store, &state->progress);
        state->progress = progress;
    }
    return met < state->requirements.count ? &state->requirements.items[met] : NULL;
}
