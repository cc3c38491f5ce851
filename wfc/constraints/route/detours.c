// Makes a route as long as it must be.
#include "route.h"

enum {
    FAILED_DETOURS = 200, // in a row, before the route counts as stuck
    NARROWEST = 4,        // that the widest detours become
    // Detours of one width may have this much work.
    LEAST_WIDTH_WORK = 1 << 18,
    WIDTH_WORK_PER_NODE = 2,
};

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

static void add_detour(planner *plan, uint32_t reach, stage *next) {
    uint32_t index = 0, at = draw(plan, weft_route_length(plan));
    for (; at >= plan->legs[index].steps.count; index++)
        at -= (uint32_t)plan->legs[index].steps.count;
    leg_part part = unlaid_around(plan, index, at, 1 + reach / 2 + draw(plan, reach));
    way_node via = node_near(plan, node_on(&plan->legs[index], at), reach);
    reroute_def def = {via, reach > 3 ? ROUGHEST : 0, UINT32_MAX, budget_for(reach),
                       .least = part.end - part.first + 1};
    spend(plan, reach);
    plan->succeeded = false;
    if (via != WEFT_NONE && part.first < part.end)
        weft_route_reroute(plan, part, def, next);
    else
        then(plan, next);
}

static void narrow_by(lengthen_job *job, uint32_t part) {
    job->widest -= WEFT_MIN(job->widest / part + 1, job->widest - WEFT_MIN(job->widest, NARROWEST));
}

static void try_detour(planner *plan);

// Wide detours come first, and smaller ones as the room runs out. A detour costs the square of what
// it gains, so the wide ones also have only so much work.
static void judge_detour(planner *plan) {
    lengthen_job *job = &plan->lengthen;
    job->failed = plan->succeeded ? 0 : job->failed + 1;
    if (job->failed % 8 == 7)
        narrow_by(job, 8);
    if (plan->spent - job->narrowed_at >
        LEAST_WIDTH_WORK + WIDTH_WORK_PER_NODE * (uint64_t)plan->rule->way.node_count) {
        job->narrowed_at = plan->spent;
        narrow_by(job, 3);
    }
    try_detour(plan);
}

static void try_detour(planner *plan) {
    const lengthen_job *job = &plan->lengthen;
    uint32_t length = weft_route_length(plan);
    uint32_t patience = WEFT_MIN(FAILED_DETOURS, plan->rule->way.node_count) + job->aim;
    if (length < job->aim && job->failed < patience) {
        uint32_t reach = WEFT_MIN(job->widest, (job->aim - length) / 2);
        add_detour(plan, 2 + draw(plan, reach + 2), judge_detour);
    } else {
        plan->succeeded = length >= plan->rule->min_steps;
    }
}

// Gates that are to guard something need room between them: about the side of a square that has
// half of a zone's share of the map.
static uint32_t room_for_gates(const planner *plan) {
    const path_rule *rule = plan->rule;
    uint64_t zones = plan->gates.count + 1, side = 1;
    if (!has_stages(rule) || plan->follows || plan->leg_count > plan->main_count)
        return 0;
    while (2 * zones * side * side < rule->way.cell_count)
        side++;
    return (uint32_t)WEFT_MIN(zones * side, rule->max_steps - rule->max_steps / 4);
}

// It aims above the bound, so that the rest of the map may cut some corners.
void weft_route_lengthen(planner *plan) {
    const path_rule *rule = plan->rule;
    weft_point size = rule->map->topology->size;
    uint32_t spare = WEFT_MIN(rule->min_steps / 4, (rule->max_steps - rule->min_steps) / 2);
    uint32_t room = room_for_gates(plan);
    plan->lengthen = (lengthen_job){.aim = WEFT_MAX(rule->min_steps + spare, room),
                                    .widest = (uint32_t)WEFT_MAX(size.x, size.y) / 2,
                                    .narrowed_at = plan->spent};
    plan->succeeded = weft_route_length(plan) >= rule->min_steps;
    if ((!plan->succeeded || weft_route_length(plan) < room) && weft_route_length(plan) > 0)
        then(plan, try_detour);
}
