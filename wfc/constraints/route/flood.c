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

void weft_route_reach_starts(planner *plan) {
    const path_rule *rule = plan->rule;
    weft_route_clear_visits(plan);
    EACH_CELL (cell, rule->from.cells)
        for (uint32_t lane = 0; lane < 1U << rule->way.lane_bits; lane++) {
            way_node node = node_at(&rule->way, cell, lane);
            if (may_be_end(plan, node, &rule->from))
                weft_route_reach(plan, (path_step){WEFT_NONE, node, 0});
        }
    weft_spend(plan->store, rule->from.cells.cell_count);
}

bool weft_route_is_shut(const planner *plan, way_node node, uint32_t locks) {
    for (uint32_t k = 0; k < plan->rule->lock_count; k++) {
        const path_lock *lock = &plan->rule->locks[k];
        if ((locks >> k) & 1 && must_hold(plan, node, lock->door) &&
            !may_hold(plan, node, lock->key.yes))
            return true;
    }
    return false;
}

way_node weft_route_flood(planner *plan, flood_def def) {
    const path_rule *rule = plan->rule;
    path_step steps[MOST_STEPS];
    for (size_t next = 0; next < plan->reached.count; next++) {
        way_node node = plan->reached.items[next];
        if (def.end && may_be_end(plan, node, def.end))
            return node;
        if (plan->visits[node].cost >= def.depth)
            continue;
        size_t count = weft_steps_from(rule, node, steps);
        weft_spend(plan->store, count);
        for (const path_step *step = steps; step < steps + count; step++)
            if (!was_visited(plan, step->to) && weft_step_possible(rule, plan->domains, *step) &&
                !weft_route_is_shut(plan, step->to, def.shut))
                weft_route_reach(plan, *step);
    }
    return WEFT_NONE;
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
