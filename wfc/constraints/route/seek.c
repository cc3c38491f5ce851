// Finds the cheapest way over a random landscape of costs. It follows the valleys, so it wanders.
#include <stdlib.h>

#include "route.h"

enum {
    LEVEL_COST = 8,      // of a cell on level ground
    EFFORT_COST = 6,     // for each unit of weft_move_effort
    BUILDING_COST = 512, // of new ground for a branch
    BOUNDED_COST = 2048, // of a move that is counted: those are put in on purpose
    HEIGHTS = 256,       // of the landscape
    MOVES_RECALLED = 4   // whose needs a further move must not contradict
};

static weft_point point_of(const planner *plan, way_node node) {
    return weft_topology_point(plan->rule->map->topology, cell_of(plan, node));
}

uint32_t weft_route_distance(const planner *plan, way_node from, way_node to) {
    return weft_topology_distance(plan->rule->map->topology, point_of(plan, from),
                                  point_of(plan, to));
}

// The landscape

static uint32_t random_height(uint64_t salt, uint32_t x, uint32_t y) {
    weft_random random = {salt + ((uint64_t)y << 32 | x)};
    return (uint32_t)(weft_random_next(&random) % HEIGHTS);
}

// Random heights every 2^scale cells, with slopes between them.
static uint32_t hills(uint64_t salt, weft_point at, uint32_t scale) {
    uint32_t side = 1U << scale, x = (uint32_t)at.x >> scale, y = (uint32_t)at.y >> scale;
    uint32_t east = (uint32_t)at.x % side, south = (uint32_t)at.y % side;
    salt += (uint64_t)scale << 58;
    uint32_t upper =
        random_height(salt, x, y) * (side - east) + random_height(salt, x + 1, y) * east;
    uint32_t lower =
        random_height(salt, x, y + 1) * (side - east) + random_height(salt, x + 1, y + 1) * east;
    return (upper * (side - south) + lower * south) >> 2 * scale;
}

// It depends on the cell that is entered alone, so a cheapest way never touches itself.
static uint32_t step_cost(const planner *plan, path_step step, weft_point at, uint32_t roughness) {
    const path_rule *rule = plan->rule;
    if (roughness == 0)
        return LEVEL_COST;
    uint32_t span = rule->moves ? weft_route_distance(plan, step.from, step.to) : 1;
    if (weft_step_certain(rule, plan->domains, step))
        return LEVEL_COST * span + 1;
    weft_point size = rule->map->topology->size;
    uint32_t broad = WEFT_MAX(weft_log2((uint64_t)size.x + (uint64_t)size.y) >> 16, 6) - 3;
    uint32_t height = (hills(plan->salt, at, 2) + hills(plan->salt, at, WEFT_MIN(broad, 7))) / 2;
    uint32_t gravel = random_height(~plan->salt, (uint32_t)at.x, (uint32_t)at.y) / 32;
    return span *
           (LEVEL_COST + roughness * (height * height * height / (HEIGHTS * HEIGHTS * 2) + gravel));
}

// A branch builds as little as it can: its moves are dear only by the ground that they need.
static uint32_t building_cost(const planner *plan, path_step step, weft_point at) {
    const path_rule *rule = plan->rule;
    const weft_move *move = &rule->moves[step.kind];
    bool builds = move->solid_count > 0 && !weft_has_footing(rule, plan->domains, step.from);
    return LEVEL_COST + weft_move_effort(move) +
           (builds ? BUILDING_COST + hills(plan->salt, at, 2) : 0);
}

static uint32_t move_cost(const planner *plan, path_step step, weft_point at, const seek_def *def) {
    const path_rule *rule = plan->rule;
    if (def->arrives)
        return building_cost(plan, step, at);
    uint32_t cost = step_cost(plan, step, at, def->roughness);
    if (def->roughness > 0 && !weft_step_certain(rule, plan->domains, step))
        cost += EFFORT_COST * weft_move_effort(&rule->moves[step.kind]);
    for (uint32_t k = 0; k < rule->bound_count; k++)
        cost += is_counted(&rule->bounds[k], step) ? BOUNDED_COST : 0;
    return cost;
}

// Which steps may be taken

void weft_route_clear_claims(planner *plan) {
    plan->claim += 2;
    if (plan->claim < 2) {
        memset(plan->claims, 0, plan->rule->way.cell_count * sizeof *plan->claims);
        plan->claim = 2;
    }
}

void weft_route_claim(planner *plan, path_step step) {
    path_need needs[MOST_NEEDS];
    for (size_t k = weft_step_needs(plan->rule, step, needs); k-- > 0;)
        plan->claims[needs[k].cell] = plan->claim + needs[k].negated;
}

static void claim_recent_moves(planner *plan, way_node node) {
    weft_route_clear_claims(plan);
    for (int back = 0; back < MOVES_RECALLED && plan->visits[node].parent != WEFT_NONE; back++) {
        path_step step = {plan->visits[node].parent, node, plan->visits[node].kind};
        node = step.from;
        if (plan->seek.def.backwards)
            step = (path_step){step.to, step.from, step.kind};
        weft_route_claim(plan, step);
    }
}

static bool fits_recent_moves(const planner *plan, path_step step) {
    path_need needs[MOST_NEEDS];
    for (size_t k = weft_step_needs(plan->rule, step, needs); k-- > 0;)
        if (is_claimed(plan, needs[k].cell, !needs[k].negated))
            return false;
    return true;
}

// One value must have both the side that a node was entered by and the one it is left by.
static bool can_turn(const planner *plan, path_step step) {
    const way *walked = &plan->rule->way;
    const visit *entered = &plan->visits[step.from];
    if (!walked->by_sides || entered->parent == WEFT_NONE)
        return true;
    const value_split *open = walked->open[lane_of_node(walked, step.from)];
    const uint64_t *domain = plan->domains + cell_of(plan, step.from) * walked->words;
    const uint64_t *in = open[walked->opposite[entered->kind]].yes, *out = open[step.kind].yes;
    for (size_t word = 0; word < walked->words; word++)
        if (domain[word] & in[word] & out[word])
            return true;
    return false;
}

// Whether the step is there as soon as both its ends are walkable.
static bool comes_unasked(const planner *plan, path_step step) {
    const path_rule *rule = plan->rule;
    if (rule->moves)
        return rule->moves[step.kind].clear_count + rule->moves[step.kind].solid_count == 0;
    const way *walked = &rule->way;
    return !walked->by_sides ||
           !may_hold(plan, step.to,
                     walked->open[lane_of_node(walked, step.to)][walked->opposite[step.kind]].no);
}

static bool makes_shortcut(const planner *plan, path_step step, way_node target) {
    const path_rule *rule = plan->rule;
    if (step.to == target)
        return false;
    if (weft_bits_has(plan->taken, step.to) || must_be_end(plan, step.to, &rule->from) ||
        must_be_end(plan, step.to, &rule->to))
        return true;
    path_step onward[MOST_STEPS];
    for (size_t k = weft_steps_from(rule, step.to, onward); k-- > 0;) {
        way_node beside = onward[k].to;
        if (beside != step.from && beside != target && weft_bits_has(plan->taken, beside) &&
            comes_unasked(plan, onward[k]))
            return true;
    }
    return false;
}

static bool may_take(const planner *plan, path_step step, const seek_def *def) {
    return may_step(plan, step) &&
           (def->proves ||
            (plan->rule->moves ? fits_recent_moves(plan, step) : can_turn(plan, step))) &&
           !(plan->strict && makes_shortcut(plan, step, def->target)) &&
           (step.to == def->target || !weft_route_is_shut(plan, step.to, def->shut));
}

// The search

// Where the way need not be shortest, an estimate on the high side saves most of the work.
static uint64_t estimate(const planner *plan, weft_point at, const seek_def *def) {
    if (def->target == WEFT_NONE || (plan->rule->moves && def->roughness == 0))
        return 0;
    return (uint64_t)weft_topology_distance(plan->rule->map->topology, at,
                                            point_of(plan, def->target)) *
           (LEVEL_COST + def->roughness * 6);
}

static void expand(planner *plan, way_node node, const seek_def *def) {
    path_step steps[MOST_STEPS];
    size_t count = (def->backwards ? weft_steps_to : weft_steps_from)(plan->rule, node, steps);
    spend(plan, 2 * count);
    if (plan->rule->moves)
        claim_recent_moves(plan, node);
    for (const path_step *step = steps; step < steps + count; step++) {
        way_node beyond = def->backwards ? step->from : step->to;
        visit *next = &plan->visits[beyond];
        bool known = was_visited(plan, beyond);
        if ((known && next->closed) || !may_take(plan, *step, def) ||
            (def->avoids && def->avoids(plan, beyond)))
            continue;
        weft_point at = point_of(plan, beyond);
        uint32_t cost = plan->visits[node].cost +
                        (plan->rule->moves ? move_cost(plan, *step, at, def)
                                           : step_cost(plan, *step, at, def->roughness));
        if (known && cost >= next->cost)
            continue;
        *next = (visit){plan->round, cost, node, (uint8_t)step->kind, false};
        heap_add(plan->pool, &plan->heap, cost + estimate(plan, at, def), beyond);
    }
}

// In the search for a key, the result is the farthest place for it so far.
static void seek_on(planner *plan) {
    const seek_def *def = &plan->seek.def;
    while (plan->heap.count > 0) {
        if (!has_time(plan)) {
            then(plan, seek_on);
            return;
        }
        way_node node = heap_take(&plan->heap);
        if (plan->visits[node].closed)
            continue;
        plan->visits[node].closed = true;
        bool arrived = node == def->target || (def->arrives && def->arrives(plan, node));
        if (arrived ||
            (def->key && may_hold(plan, node, def->key) && weft_route_has_room(plan, node)))
            plan->result = node;
        if (arrived ||
            (++plan->seek.expanded > def->budget && (!def->key || plan->result != WEFT_NONE)))
            return;
        expand(plan, node, def);
    }
}

void weft_route_seek(planner *plan, seek_def def, stage *next) {
    plan->seek = (seek_job){.def = def};
    plan->result = WEFT_NONE;
    plan->heap.count = 0;
    for (size_t k = 0; k < plan->reached.count; k++)
        heap_add(plan->pool, &plan->heap, 0, plan->reached.items[k]);
    then(plan, next);
    then(plan, seek_on);
}
