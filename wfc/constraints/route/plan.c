// Plans a route, makes it as long as it must be, and mends it.
#include "route.h"

enum {
    WIDEST_MENDING = 128, // steps to either side of the broken one
    FAILED_DETOURS = 200, // in a row, before the route counts as stuck
};

// The nodes that a seek may visit to replace that many steps.
static uint64_t budget_for(uint32_t steps) {
    return 64 + 4 * (uint64_t)steps * steps;
}

// Smooths the landscape until the way is short enough.
static bool reroute_within_bounds(planner *plan, leg_part part, uint32_t shut, uint64_t budget) {
    reroute_def def = {.via = WEFT_NONE, .roughness = ROUGHEST, .shut = shut, .budget = budget};
    while (!weft_route_reroute(plan, part, def)) {
        if (def.roughness == 0 || plan->found.count == 0)
            return false;
        def.roughness /= ROUGHEST;
    }
    return true;
}

// Detours

static way_node node_near(const planner *plan, way_node centre, uint32_t reach) {
    const path_rule *rule = plan->rule;
    weft_point at = weft_topology_point(rule->map->topology, cell_of(plan, centre));
    at.x += (int32_t)draw(plan, 2 * reach + 1) - (int32_t)reach;
    at.y += (int32_t)draw(plan, 2 * reach + 1) - (int32_t)reach;
    weft_cell cell = weft_topology_cell(rule->map->topology, at);
    if (cell == WEFT_NONE)
        return WEFT_NONE;
    way_node node = node_at(&rule->way, cell, 0);
    bool free = may_hold(plan, node, plan->no_door) && !must_be_end(plan, node, &rule->from) &&
                !must_be_end(plan, node, &rule->to);
    return free ? node : WEFT_NONE;
}

// The part round a step, as far as it is not laid: a detour round the rest would have a shortcut.
static leg_part unlaid_around(const planner *plan, uint32_t index, uint32_t at, uint32_t reach) {
    const path_step *steps = plan->legs[index].steps.items;
    leg_part widest = weft_route_around(plan, index, at, reach), part = {index, at, at};
    while (part.end < widest.end && !weft_step_certain(plan->rule, plan->domains, steps[part.end]))
        part.end++;
    while (part.first > widest.first &&
           !weft_step_certain(plan->rule, plan->domains, steps[part.first - 1]))
        part.first--;
    return part;
}

static bool add_detour(planner *plan, uint32_t reach) {
    uint32_t index = 0, at = draw(plan, weft_route_length(plan));
    for (; at >= plan->legs[index].steps.count; index++)
        at -= (uint32_t)plan->legs[index].steps.count;
    leg_part part = unlaid_around(plan, index, at, 1 + reach / 2 + draw(plan, reach));
    way_node via = node_near(plan, node_on(&plan->legs[index], at), reach);
    weft_spend(plan->store, reach);
    return via != WEFT_NONE && part.first < part.end &&
           weft_route_reroute(plan, part,
                              (reroute_def){via, reach > 3 ? ROUGHEST : 0, UINT32_MAX,
                                            budget_for(reach), part.end - part.first + 1});
}

// It aims above the bound, so that the rest of the map may cut some corners. Wide detours come
// first, and smaller ones as the room runs out.
bool weft_route_lengthen(planner *plan) {
    const path_rule *rule = plan->rule;
    if (weft_route_length(plan) >= rule->min_steps || weft_route_length(plan) == 0)
        return weft_route_length(plan) >= rule->min_steps;
    uint32_t aim =
        rule->min_steps + WEFT_MIN(rule->min_steps / 4, (rule->max_steps - rule->min_steps) / 2);
    weft_point size = rule->map->topology->size;
    uint32_t widest = (uint32_t)WEFT_MAX(size.x, size.y) / 2;
    uint32_t patience = WEFT_MIN(FAILED_DETOURS, rule->way.node_count) + aim;
    for (uint32_t failed = 0; weft_route_length(plan) < aim && failed < patience;) {
        uint32_t reach = WEFT_MIN(widest, (aim - weft_route_length(plan)) / 2);
        bool added = add_detour(plan, 2 + draw(plan, reach + 2));
        failed = added ? 0 : failed + 1;
        if (failed % 8 == 7)
            widest -= WEFT_MIN(widest / 8 + 1, widest - WEFT_MIN(widest, 4));
    }
    return weft_route_length(plan) >= rule->min_steps;
}

bool weft_route_plan(planner *plan) {
    way_node start = WEFT_NONE, goal = WEFT_NONE;
    weft_route_drop(plan);
    plan->salt = weft_random_next(weft_store_random(plan->store));
    if (!weft_route_choose_ends(plan, &start, &goal))
        return false;
    plan->found.count = 0;
    plan->main_count = 1;
    return weft_route_add_leg(plan, start, goal) &&
           reroute_within_bounds(plan, (leg_part){0}, 0, UINT64_MAX) &&
           weft_route_visit_doors(plan) && weft_route_lengthen(plan) &&
           weft_route_place_locks(plan);
}

bool weft_route_plan_shortest(planner *plan) {
    weft_route_drop(plan);
    weft_route_reach_starts(plan);
    way_node goal = weft_route_flood(plan, (flood_def){.depth = WEFT_NONE, .end = &plan->rule->to});
    if (goal == WEFT_NONE)
        return false;
    plan->found.count = 0;
    plan->main_count = 1;
    return weft_route_add_leg(plan, weft_route_trace(plan, goal), goal);
}

bool weft_route_mend(planner *plan, uint32_t index, uint32_t step) {
    for (uint32_t reach = 2; reach <= WIDEST_MENDING; reach *= 2) {
        leg_part part = weft_route_around(plan, index, step, reach);
        bool whole = part.end - part.first == plan->legs[index].steps.count;
        if (reroute_within_bounds(plan, part, UINT32_MAX,
                                  budget_for(whole ? WIDEST_MENDING : reach)))
            return weft_route_lengthen(plan);
        if (whole)
            break;
    }
    return false;
}
