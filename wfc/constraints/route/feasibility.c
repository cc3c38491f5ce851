// Proves that a path is impossible, where a flood over the possible steps can show it.
#include "route.h"

static way_node any_goal(const planner *plan) {
    const path_rule *rule = plan->rule;
    EACH_CELL (cell, rule->to.cells)
        for (uint32_t lane = 0; lane < 1U << rule->way.lane_bits; lane++)
            if (may_be_end(plan, node_at(&rule->way, cell, lane), &rule->to))
                return node_at(&rule->way, cell, lane);
    return WEFT_NONE;
}

static weft_cell first_cell(const path_end *end) {
    return end->cells.run_count > 0 ? end->cells.runs[0].first : 0;
}

// Where the flood came nearest to the goal, a patch is most likely to open the way.
static weft_cell cell_at_fault(const planner *plan) {
    way_node goal = any_goal(plan), nearest = WEFT_NONE;
    if (goal == WEFT_NONE || plan->reached.count == 0)
        return first_cell(goal == WEFT_NONE ? &plan->rule->to : &plan->rule->from);
    uint32_t least = WEFT_NONE;
    for (size_t k = 0; k < plan->reached.count; k++) {
        uint32_t distance = weft_route_distance(plan, plan->reached.items[k], goal);
        if (distance < least) {
            least = distance;
            nearest = plan->reached.items[k];
        }
    }
    return cell_of(plan, nearest);
}

static bool reached_any(const planner *plan, const uint64_t *values) {
    for (size_t k = 0; k < plan->reached.count; k++)
        if (may_hold(plan, plan->reached.items[k], values))
            return true;
    return false;
}

static bool may_lie_anywhere(const planner *plan, const uint64_t *values) {
    for (way_node node = 0; node < plan->rule->way.node_count; node++)
        if (may_hold(plan, node, values))
            return true;
    return false;
}

// Every lock stands in the way, so each must be opened.
static bool locks_may_open(planner *plan) {
    const path_rule *rule = plan->rule;
    uint32_t shut = (uint32_t)((UINT64_C(1) << rule->lock_count) - 1), before = 0;
    weft_route_reach_starts(plan);
    while (shut != before) {
        before = shut;
        weft_route_flood(plan, (flood_def){.depth = WEFT_NONE, .shut = shut});
        for (uint32_t k = 0; k < rule->lock_count; k++)
            if (reached_any(plan, rule->locks[k].key.yes))
                shut &= ~(UINT32_C(1) << k);
        if (!shut)
            break;
    }
    for (uint32_t k = 0; k < rule->lock_count; k++)
        if (!may_lie_anywhere(plan, rule->locks[k].door.yes))
            return false;
    return !shut;
}

weft_cell weft_route_refute(planner *plan) {
    const path_rule *rule = plan->rule;
    weft_route_reach_starts(plan);
    flood_def to_goal = {.depth = rule->max_steps, .end = &rule->to};
    bool possible = weft_route_flood(plan, to_goal) != WEFT_NONE;
    // A shortest walk comes to no node twice.
    if (possible && plan->reached.count <= rule->min_steps) {
        weft_route_flood(plan, (flood_def){.depth = rule->max_steps});
        possible = plan->reached.count > rule->min_steps;
    }
    possible = possible && rule->min_steps <= rule->max_steps &&
               (rule->lock_count == 0 || locks_may_open(plan));
    return possible ? WEFT_NONE : cell_at_fault(plan);
}
