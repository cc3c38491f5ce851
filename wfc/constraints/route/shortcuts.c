// Finds where a route would let the player skip a move that is asked for, and goes that way itself.
// A barrier would find it only once the whole route is laid, and far from the cause.
#include "route.h"

enum { LONGEST_FALL = 32 };

// Lists the leg's nodes, each with the counted moves before it as its cost, and claims its cells.
static void survey_leg(planner *plan, const leg *along, const move_bound *bound) {
    uint32_t count = 0;
    weft_route_clear_visits(plan);
    weft_route_clear_claims(plan);
    for (size_t k = 0; k <= along->steps.count; k++) {
        weft_route_reach(plan, (path_step){WEFT_NONE, node_on(along, k), 0});
        plan->visits[node_on(along, k)].cost = count;
        if (k == along->steps.count)
            break;
        weft_route_claim(plan, along->steps.items[k]);
        count += is_counted(bound, along->steps.items[k]);
    }
    spend(plan, along->steps.count);
}

// Whether the move will be there if the plan is laid in open air.
static bool comes_with_plan(const planner *plan, path_step step) {
    path_need needs[MOST_NEEDS];
    size_t words = plan->rule->way.words;
    for (size_t k = weft_step_needs(plan->rule, step, needs); k-- > 0;) {
        const uint64_t *domain = plan->domains + needs[k].cell * words;
        bool planned_solid = is_claimed(plan, needs[k].cell, true);
        if (needs[k].negated
                ? !planned_solid && !weft_bits_within(domain, needed_values(needs[k]), words)
                : planned_solid || !weft_bits_meet(domain, needed_values(needs[k]), words))
            return false;
    }
    return true;
}

// The first move from a node that needs no ground, or one to WEFT_NONE.
static path_step fall_from(planner *plan, way_node node) {
    for (uint32_t kind = 0; kind < plan->rule->move_count; kind++) {
        const weft_move *move = &plan->rule->moves[kind];
        if (move->solid_count + move->clear_count > 0)
            continue;
        const weft_topology *topology = plan->rule->map->topology;
        weft_point at = weft_topology_point(topology, node);
        weft_point to = {at.x + move->step.x, at.y + move->step.y, at.z + move->step.z};
        return (path_step){node, weft_topology_cell(topology, to), kind};
    }
    return (path_step){node, WEFT_NONE, 0};
}

// Makes a move and falls. Returns whether that skips a counted move; `found` then has the steps.
static bool skips(planner *plan, const move_bound *bound, path_step step) {
    uint32_t count = plan->visits[step.from].cost;
    for (plan->found.count = 0; plan->found.count < LONGEST_FALL; step = fall_from(plan, step.to)) {
        spend(plan, 1);
        if (step.to == WEFT_NONE || !comes_with_plan(plan, step) ||
            !WEFT_PUSH(plan->pool, plan->found, step))
            return false;
        count += is_counted(bound, step);
        if (was_visited(plan, step.to))
            return plan->visits[step.to].cost > count;
    }
    return false;
}

static bool look_for_shortcut(planner *plan, way_node node) {
    const take_job *job = &plan->takes;
    const move_bound *bound = &plan->rule->bounds[job->bound];
    path_step steps[MOST_STEPS];
    if (plan->visits[node].cost == plan->visits[plan->legs[job->leg].to].cost)
        return true;
    for (size_t k = weft_steps_from(plan->rule, node, steps); k-- > 0;)
        if (skips(plan, bound, steps[k])) {
            plan->result = node;
            return false;
        }
    return true;
}

static void search_leg(planner *plan);

static void take_shortcut(planner *plan) {
    take_job *job = &plan->takes;
    const leg *along = &plan->legs[job->leg];
    then(plan, search_leg);
    if (plan->result == WEFT_NONE) {
        job->leg++;
        return;
    }
    leg_part part = {job->leg, 0, (uint32_t)along->steps.count};
    for (uint32_t k = 0; k < along->steps.count; k++) {
        part.first = node_on(along, k) == plan->result ? k : part.first;
        if (node_on(along, k + 1) == plan->found.items[plan->found.count - 1].to)
            part.end = k + 1;
    }
    if (!weft_route_replace(plan, part))
        job->leg++;
}

static void search_leg(planner *plan) {
    const take_job *job = &plan->takes;
    if (job->leg == plan->main_count)
        return;
    survey_leg(plan, &plan->legs[job->leg], &plan->rule->bounds[job->bound]);
    plan->result = WEFT_NONE;
    weft_route_scan_reached(plan, look_for_shortcut, take_shortcut);
}

void weft_route_take_shortcuts(planner *plan, stage *next) {
    plan->takes.leg = 0;
    then(plan, next);
    then(plan, search_leg);
}
