// Proves that a path is impossible, where a flood over the possible steps can show it.
#include "route.h"

// The blame. Where the flood came nearest to the goal, a patch is most likely to open the way.

static way_node first_node(const planner *plan, const path_end *end) {
    return end->cells.run_count > 0 ? node_at(&plan->rule->way, end->cells.runs[0].first, 0) : 0;
}

static bool note_goal(planner *plan, way_node node) {
    if (may_be_end(plan, node, &plan->rule->to))
        plan->refute.goal = node;
    return plan->refute.goal == WEFT_NONE;
}

static bool note_if_nearest(planner *plan, way_node node) {
    refute_job *job = &plan->refute;
    uint32_t distance = weft_route_distance(plan, node, job->goal);
    if (distance < job->least) {
        job->least = distance;
        job->nearest = node;
    }
    return true;
}

static void blame_nearest(planner *plan) {
    plan->result = plan->refute.nearest;
}

static void find_nearest(planner *plan) {
    plan->refute.nearest = first_node(plan, &plan->rule->from);
    if (plan->refute.goal == WEFT_NONE)
        plan->result = first_node(plan, &plan->rule->to);
    else
        weft_route_scan_reached(plan, note_if_nearest, blame_nearest);
}

static void conclude(planner *plan, bool possible) {
    plan->result = WEFT_NONE;
    if (!possible)
        weft_route_scan_region(plan, &plan->rule->to.cells, note_goal, find_nearest);
}

// Locks. Every one stands in the way, so each must have a door, and be opened.

static bool note_doors(planner *plan, way_node node) {
    for (uint32_t k = 0; k < plan->rule->lock_count; k++)
        if (may_hold(plan, node, plan->rule->locks[k].door.yes))
            plan->refute.missing &= ~(UINT32_C(1) << k);
    return plan->refute.missing != 0;
}

static bool note_keys(planner *plan, way_node node) {
    for (uint32_t k = 0; k < plan->rule->lock_count; k++)
        if (may_hold(plan, node, plan->rule->locks[k].key.yes))
            plan->refute.shut &= ~(UINT32_C(1) << k);
    return plan->refute.shut != 0;
}

static void judge_locks(planner *plan) {
    conclude(plan, !plan->refute.shut && !plan->refute.missing);
}

static void open_doors(planner *plan);

static void gather_keys(planner *plan) {
    weft_route_scan_reached(plan, note_keys, open_doors);
}

static void open_doors(planner *plan) {
    refute_job *job = &plan->refute;
    if (job->shut && job->shut != job->flooded_with) {
        job->flooded_with = job->shut;
        weft_route_flood(plan, (flood_def){.depth = WEFT_NONE, .shut = job->shut}, gather_keys);
    } else {
        weft_route_scan_map(plan, note_doors, judge_locks);
    }
}

// The walk

// A shortest walk comes to no node twice.
static void judge_room(planner *plan) {
    const path_rule *rule = plan->rule;
    bool possible = plan->reached.count > rule->min_steps && rule->min_steps <= rule->max_steps;
    if (possible && rule->lock_count > 0)
        weft_route_reach_starts(plan, open_doors);
    else
        conclude(plan, possible);
}

static void judge_goal(planner *plan) {
    if (plan->result == WEFT_NONE)
        conclude(plan, false);
    else if (plan->reached.count <= plan->rule->min_steps)
        weft_route_flood(plan, (flood_def){.depth = plan->rule->max_steps}, judge_room);
    else
        judge_room(plan);
}

static void flood_to_goal(planner *plan) {
    const path_rule *rule = plan->rule;
    weft_route_flood(plan, (flood_def){.depth = rule->max_steps, .end = &rule->to}, judge_goal);
}

void weft_route_refute(planner *plan, stage *next) {
    uint32_t all = (uint32_t)((UINT64_C(1) << plan->rule->lock_count) - 1);
    plan->refute = (refute_job){.shut = all, .missing = all, .goal = WEFT_NONE, .least = WEFT_NONE};
    then(plan, next);
    weft_route_reach_starts(plan, flood_to_goal);
}
