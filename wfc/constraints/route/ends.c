// Chooses where a route starts and ends.
#include "route.h"

// Lotteries. The winner is the result.

static void open_lottery(planner *plan, const path_end *sought) {
    plan->lottery = (lottery){.sought = *sought};
    plan->result = WEFT_NONE;
}

static void offer(planner *plan, way_node node, uint32_t rank) {
    lottery *held = &plan->lottery;
    if (rank > held->rank) {
        held->rank = rank;
        held->entries = 0;
    }
    if (rank == held->rank && draw(plan, ++held->entries) == 0)
        plan->result = node;
}

// A tile that is already there is the one that was meant, and may be the only one allowed.
static bool is_placed(const planner *plan, way_node node, const path_end *end) {
    size_t words = plan->rule->way.words;
    return weft_bits_within(plan->domains + cell_of(plan, node) * words, end->values.yes, words);
}

static bool offer_if_fit(planner *plan, way_node node) {
    const path_end *sought = &plan->lottery.sought;
    if (may_hold(plan, node, sought->values.yes))
        offer(plan, node, is_placed(plan, node, sought));
    return true;
}

static void pick(planner *plan, const path_end *end, stage *next) {
    open_lottery(plan, end);
    weft_route_scan_region(plan, &end->cells, offer_if_fit, next);
}

static bool offer_if_free(planner *plan, way_node node) {
    return (is_placed(plan, node, &plan->lottery.sought) && weft_route_is_station(plan, node)) ||
           offer_if_fit(plan, node);
}

void weft_route_pick_anywhere(planner *plan, value_split values, stage *next) {
    open_lottery(plan, &(path_end){.values = values});
    weft_route_scan_map(plan, offer_if_free, next);
}

// If the chosen start leads nowhere, a goal is taken that some start does lead to.

static void trace_to_start(planner *plan) {
    plan->found.count = 0;
    if (plan->result != WEFT_NONE)
        plan->start = weft_route_trace(plan, plan->result);
}

static bool offer_any_goal(planner *plan, way_node node) {
    if (may_be_end(plan, node, &plan->rule->to))
        offer(plan, node, plan->visits[node].cost > 0);
    return true;
}

static void choose_any_goal(planner *plan) {
    open_lottery(plan, &plan->rule->to);
    weft_route_scan_reached(plan, offer_any_goal, trace_to_start);
}

static void flood_from_starts(planner *plan) {
    weft_route_flood(plan, (flood_def){.depth = plan->rule->max_steps}, choose_any_goal);
}

static void try_all_starts(planner *plan) {
    if (plan->result == WEFT_NONE)
        weft_route_reach_starts(plan, flood_from_starts);
}

// Of the goals in reach of one start, one of the farther ones is taken.

// It leaves some steps for wandering.
static bool is_roomy(const planner *plan, way_node node) {
    return plan->visits[node].cost <= plan->rule->max_steps - plan->rule->max_steps / 4;
}

static bool note_farthest(planner *plan, way_node node) {
    if (may_be_end(plan, node, &plan->rule->to) && is_roomy(plan, node))
        plan->lottery.farthest = plan->visits[node].cost;
    return true;
}

static bool offer_goal(planner *plan, way_node node) {
    uint32_t farthest = plan->lottery.farthest;
    if (!may_be_end(plan, node, &plan->rule->to))
        return true;
    bool is_far = plan->visits[node].cost >= farthest - farthest / 3;
    uint32_t fit = is_roomy(plan, node) ? 1U + is_far : 0;
    offer(plan, node, 3 * is_placed(plan, node, &plan->rule->to) + fit);
    return true;
}

static void draw_goal(planner *plan) {
    weft_route_scan_reached(plan, offer_goal, try_all_starts);
}

static void survey_goals(planner *plan) {
    open_lottery(plan, &plan->rule->to);
    weft_route_scan_reached(plan, note_farthest, draw_goal);
}

static void choose_goal(planner *plan) {
    const path_rule *rule = plan->rule;
    plan->start = plan->result;
    if (plan->start == WEFT_NONE)
        return;
    if (needs_only_ends(rule) || (rule->from.cells.cell_count == 1 &&
                                  rule->to.cells.cell_count == 1 && rule->way.lane_bits == 0)) {
        pick(plan, &rule->to, try_all_starts);
        return;
    }
    weft_route_clear_visits(plan);
    weft_route_reach(plan, (path_step){WEFT_NONE, plan->start, 0});
    weft_route_flood(plan, (flood_def){.depth = rule->max_steps}, survey_goals);
}

void weft_route_choose_ends(planner *plan, stage *next) {
    then(plan, next);
    pick(plan, &plan->rule->from, choose_goal);
}

// On what is laid already. One end is the *anchor*, and the other is sought far from it.

static bool has_end(const planner *plan, way_node node, const path_end *end) {
    return may_be_end(plan, node, end) && is_placed(plan, node, end);
}

static bool offer_anchor(planner *plan, way_node node) {
    const path_rule *rule = plan->rule;
    const path_end laid = {.values = rule->way.walkable[lane_of_node(&rule->way, node)]};
    if (is_placed(plan, node, &laid))
        offer(plan, node, has_end(plan, node, &rule->from) ? 2 : has_end(plan, node, &rule->to));
    return true;
}

static bool offer_far_end(planner *plan, way_node node) {
    const path_end *sought = &plan->lottery.sought;
    uint32_t steps = plan->visits[node].cost, farthest = plan->lottery.farthest;
    if (steps > 0 && may_be_end(plan, node, sought))
        offer(plan, node,
              is_placed(plan, node, sought) ? WEFT_NONE : WEFT_MIN(steps, farthest - farthest / 8));
    return true;
}

static void rest(planner *plan) {
    (void)plan;
}

static void draw_far_end(planner *plan) {
    plan->lottery.farthest = plan->visits[plan->reached.items[plan->reached.count - 1]].cost;
    plan->result = WEFT_NONE;
    weft_route_scan_reached(plan, offer_far_end, rest);
}

static void seek_far_end(planner *plan, const path_end *end, stage *next) {
    plan->start = plan->result;
    if (plan->start == WEFT_NONE)
        return;
    open_lottery(plan, end);
    weft_route_clear_visits(plan);
    weft_route_reach(plan, (path_step){WEFT_NONE, plan->start, 0});
    then(plan, next);
    if (plan->reached.count > 0)
        weft_route_flood(plan, (flood_def){.depth = plan->rule->max_steps}, draw_far_end);
}

static void swap_ends(planner *plan) {
    way_node goal = plan->start;
    plan->start = plan->result;
    plan->result = plan->start == WEFT_NONE ? WEFT_NONE : goal;
}

static void seek_start(planner *plan) {
    seek_far_end(plan, &plan->rule->from, swap_ends);
}

static void seek_from_anchor(planner *plan) {
    if (plan->lottery.rank == 1)
        seek_start(plan);
    else
        seek_far_end(plan, &plan->rule->to, plan->lottery.rank == 2 ? rest : seek_start);
}

void weft_route_choose_laid_ends(planner *plan, stage *next) {
    then(plan, next);
    open_lottery(plan, &plan->rule->from);
    weft_route_scan_map(plan, offer_anchor, seek_from_anchor);
}
