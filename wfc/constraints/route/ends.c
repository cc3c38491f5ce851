// Chooses where a route starts and ends.
#include "route.h"

// Keeps one of the nodes that it is offered: any of those of the highest rank.
typedef struct lottery {
    way_node winner;
    uint32_t rank, entries;
} lottery;

static void offer(const planner *plan, lottery *held, way_node node, uint32_t rank) {
    if (rank > held->rank)
        *held = (lottery){.rank = rank};
    if (rank == held->rank && draw(plan, ++held->entries) == 0)
        held->winner = node;
}

// A tile that is already there is the one that was meant, and may be the only one allowed.
static bool is_placed(const planner *plan, way_node node, const path_end *end) {
    size_t words = plan->rule->way.words;
    return weft_bits_within(plan->domains + cell_of(plan, node) * words, end->values.yes, words);
}

way_node weft_route_pick(const planner *plan, const path_end *end) {
    const way *walked = &plan->rule->way;
    lottery held = {.winner = WEFT_NONE};
    EACH_CELL (cell, end->cells)
        for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++) {
            way_node node = node_at(walked, cell, lane);
            if (may_hold(plan, node, end->values.yes))
                offer(plan, &held, node, is_placed(plan, node, end));
        }
    weft_spend(plan->store, end->cells.cell_count);
    return held.winner;
}

// Of the goals in reach, one of the farther ones. It leaves some steps for wandering.
static way_node choose_goal(planner *plan, way_node start) {
    const path_rule *rule = plan->rule;
    weft_route_clear_visits(plan);
    weft_route_reach(plan, (path_step){WEFT_NONE, start, 0});
    weft_route_flood(plan, (flood_def){.depth = rule->max_steps});
    lottery held = {.winner = WEFT_NONE};
    uint32_t farthest = 0, roomy = rule->max_steps - rule->max_steps / 4;
    for (size_t k = plan->reached.count; k-- > 0;) {
        way_node node = plan->reached.items[k];
        uint32_t depth = plan->visits[node].cost;
        if (!may_be_end(plan, node, &rule->to))
            continue;
        if (depth <= roomy)
            farthest = WEFT_MAX(farthest, depth);
        uint32_t fit = depth > roomy ? 0 : depth >= farthest - farthest / 3 ? 2 : 1;
        offer(plan, &held, node, 3 * is_placed(plan, node, &rule->to) + fit);
    }
    return held.winner;
}

bool weft_route_choose_ends(planner *plan, way_node *start, way_node *goal) {
    const path_rule *rule = plan->rule;
    *start = weft_route_pick(plan, &rule->from);
    if (*start == WEFT_NONE)
        return false;
    bool no_choice = rule->from.cells.cell_count == 1 && rule->to.cells.cell_count == 1 &&
                     rule->way.lane_bits == 0;
    *goal = no_choice ? weft_route_pick(plan, &rule->to) : choose_goal(plan, *start);
    if (*goal != WEFT_NONE)
        return true;
    // That start leads nowhere, so take a goal that some start does lead to.
    weft_route_reach_starts(plan);
    weft_route_flood(plan, (flood_def){.depth = rule->max_steps});
    lottery held = {.winner = WEFT_NONE};
    for (size_t k = 0; k < plan->reached.count; k++) {
        way_node node = plan->reached.items[k];
        if (may_be_end(plan, node, &rule->to))
            offer(plan, &held, node, plan->visits[node].cost > 0);
    }
    *goal = held.winner;
    if (*goal != WEFT_NONE)
        *start = weft_route_trace(plan, *goal);
    return *goal != WEFT_NONE;
}
