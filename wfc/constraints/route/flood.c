// Breadth-first search over a path's steps.
#include "route.h"

void weft_route_clear_visits(planner *plan) {
    if (++plan->round == 0) {
        memset(plan->visits, 0, plan->rule->way.node_count * sizeof *plan->visits);
        plan->round = 1;
    }
    plan->reached.count = 0;
}

void weft_route_reach(planner *plan, path_step step) {
    if (was_visited(plan, step.to) || !WEFT_PUSH(plan->pool, plan->reached, step.to))
        return;
    uint32_t depth = step.from == WEFT_NONE ? 0 : plan->visits[step.from].cost + 1;
    plan->visits[step.to] = (visit){plan->round, depth, step.from, (uint8_t)step.kind, false};
}

static bool reach_if_start(planner *plan, way_node node) {
    if (may_be_end(plan, node, &plan->rule->from))
        weft_route_reach(plan, (path_step){WEFT_NONE, node, 0});
    return true;
}

void weft_route_reach_starts(planner *plan, stage *next) {
    weft_route_clear_visits(plan);
    weft_route_scan_region(plan, &plan->rule->from.cells, reach_if_start, next);
}

bool weft_route_is_shut(const planner *plan, way_node node, uint32_t locks) {
    for (uint32_t k = 0; locks && k < plan->rule->lock_count; k++) {
        const path_lock *lock = &plan->rule->locks[k];
        if ((locks >> k) & 1 && must_hold(plan, node, lock->door) &&
            !may_hold(plan, node, lock->key.yes))
            return true;
    }
    return false;
}

static void expand(planner *plan, way_node node) {
    path_step steps[MOST_STEPS];
    size_t count = weft_steps_from(plan->rule, node, steps);
    spend(plan, count);
    for (const path_step *step = steps; step < steps + count; step++)
        if (!was_visited(plan, step->to) && may_step(plan, *step) &&
            !weft_route_is_shut(plan, step->to, plan->flood.def.shut))
            weft_route_reach(plan, *step);
}

static void flood_on(planner *plan) {
    flood_job *job = &plan->flood;
    for (; job->expanded < plan->reached.count; job->expanded++) {
        way_node node = plan->reached.items[job->expanded];
        if (!has_time(plan)) {
            then(plan, flood_on);
            return;
        }
        if (job->def.end && may_be_end(plan, node, job->def.end)) {
            plan->result = node;
            return;
        }
        if (plan->visits[node].cost < job->def.depth)
            expand(plan, node);
    }
}

void weft_route_flood(planner *plan, flood_def def, stage *next) {
    plan->flood = (flood_job){.def = def};
    plan->result = WEFT_NONE;
    then(plan, next);
    then(plan, flood_on);
}

way_node weft_route_trace(planner *plan, way_node node) {
    step_list *found = &plan->found;
    size_t first = found->count;
    for (; plan->visits[node].parent != WEFT_NONE; node = plan->visits[node].parent) {
        path_step step = {plan->visits[node].parent, node, plan->visits[node].kind};
        if (!WEFT_PUSH(plan->pool, *found, step))
            break;
    }
    for (size_t end = found->count; first + 1 < end; first++, end--) {
        path_step kept = found->items[first];
        found->items[first] = found->items[end - 1];
        found->items[end - 1] = kept;
    }
    return node;
}
