// Has a route take as many of some moves as the path asks for.
#include "route.h"

enum {
    MOST_PASSES = 3,
    FAILED_TRIES = 40, // in a row, before the route counts as stuck
    LEAST_REJOIN = 2,  // cells on, where the way back from such a move meets the route
    REJOIN_SPREAD = 6,
    MOST_ROOM = 6, // that is sought between two such moves
};

uint32_t weft_route_count_taken(const move_bound *bound, const step_list *steps, size_t first,
                                size_t end) {
    uint32_t count = 0;
    for (size_t k = first; k < end; k++)
        count += is_counted(bound, steps->items[k]);
    return count;
}

static uint32_t count_on_route(planner *plan, const move_bound *bound) {
    uint32_t count = 0;
    for (const leg *along = plan->legs; along < plan->legs + plan->main_count; along++)
        count += weft_route_count_taken(bound, &along->steps, 0, along->steps.count);
    spend(plan, weft_route_length(plan) / 8);
    return count;
}

static bool is_asked_for(const path_rule *rule, path_step step) {
    for (uint32_t k = 0; k < rule->bound_count; k++)
        if (rule->bounds[k].min > 0 && is_counted(&rule->bounds[k], step))
            return true;
    return false;
}

// The steps, up to `most`, between one and the nearest that leaves the place or is asked for. A
// single jump can clear two gaps that are close together, and one from outside does not count.
static uint32_t room_around(const planner *plan, const move_bound *bound, const step_list *steps,
                            uint32_t at, uint32_t most) {
    for (uint32_t room = 0; room < most; room++) {
        path_step near[] = {steps->items[at - WEFT_MIN(at, room)],
                            steps->items[WEFT_MIN(at + room, steps->count - 1)]};
        if (is_asked_for(plan->rule, near[0]) || is_asked_for(plan->rule, near[1]) ||
            !weft_bits_has(bound->has_cell, near[0].from) || at + room >= steps->count)
            return room;
    }
    return most;
}

static int32_t sign_of(int32_t number) {
    return (number > 0) - (number < 0);
}

// Whether a pit under a node can be too deep for any move to climb out of.
static bool has_depth(const planner *plan, way_node node) {
    const path_rule *rule = plan->rule;
    const weft_topology *topology = rule->map->topology;
    if (!gaps_have_floors(rule) || !rule->stances)
        return true;
    weft_point down = rule->moves[__builtin_ctzll(rule->stances)].solid[0];
    weft_point at = weft_topology_point(topology, node), span = rule->move_span;
    weft_point bottom = {at.x + sign_of(down.x) * (span.x / 2 + 2),
                         at.y + sign_of(down.y) * (span.y / 2 + 2),
                         at.z + sign_of(down.z) * (span.z / 2 + 2)};
    weft_cell cell = weft_topology_cell(topology, bottom);
    return cell != WEFT_NONE && may_hold(plan, cell, rule->way.any_lane.yes);
}

// A random step that starts in the bound's place and is not laid yet: any move round one that is
// would have a short cut. Its leg is WEFT_NONE if there is none.
static leg_part draw_step(planner *plan, const move_bound *bound) {
    leg_part drawn = {WEFT_NONE, 0, 0};
    uint32_t entries = 0, best = 0,
             most = MOST_ROOM - MOST_ROOM * plan->takes.failed / FAILED_TRIES;
    for (uint32_t index = 0; index < plan->main_count; index++) {
        const step_list *steps = &plan->legs[index].steps;
        for (uint32_t at = 0; at < steps->count; at++) {
            if (!weft_bits_has(bound->has_cell, steps->items[at].from) ||
                weft_step_certain(plan->rule, plan->domains, steps->items[at]))
                continue;
            uint32_t room = has_depth(plan, steps->items[at].from)
                                ? room_around(plan, bound, steps, at, most)
                                : 0;
            entries = room > best ? 0 : entries;
            best = WEFT_MAX(best, room);
            if (room == best && draw(plan, ++entries) == 0)
                drawn = (leg_part){index, at, at + 1};
        }
    }
    spend(plan, weft_route_length(plan));
    return drawn;
}

// The moves from a node of which the route has as many as it may.
static uint64_t moves_used_up(planner *plan, way_node from) {
    uint64_t moves = 0;
    for (uint32_t k = 0; k < plan->rule->bound_count; k++) {
        const move_bound *bound = &plan->rule->bounds[k];
        if (bound->max != WEFT_NONE && weft_bits_has(bound->has_cell, from) &&
            count_on_route(plan, bound) >= bound->max)
            moves |= bound->moves;
    }
    return moves;
}

// Whether a move goes towards a node, leaving aside how far it climbs.
static bool heads_for(const planner *plan, path_step step, way_node target) {
    const weft_topology *topology = plan->rule->map->topology;
    weft_point from = weft_topology_point(topology, step.from),
               to = weft_topology_point(topology, target);
    return weft_route_distance(plan, step.to, target) <
               weft_route_distance(plan, step.from, target) ||
           (int64_t)plan->rule->moves[step.kind].step.x * (to.x - from.x) > 0;
}

// One of the bound's moves that leads from one node towards another, or one to WEFT_NONE.
static path_step draw_move(planner *plan, const move_bound *bound, way_node from, way_node to) {
    path_step steps[MOST_STEPS], drawn = {from, WEFT_NONE, 0};
    uint64_t used_up = moves_used_up(plan, from);
    uint32_t entries = 0;
    for (size_t k = weft_steps_from(plan->rule, from, steps); k-- > 0;)
        if (is_counted(bound, steps[k]) && !(used_up >> steps[k].kind & 1) &&
            heads_for(plan, steps[k], to) &&
            weft_step_possible(plan->rule, plan->domains, steps[k]) && draw(plan, ++entries) == 0)
            drawn = steps[k];
    spend(plan, plan->rule->move_count);
    return drawn;
}

static void meet_bound(planner *plan);

static void try_move(planner *plan, const move_bound *bound, leg_part part) {
    const leg *along = &plan->legs[part.leg];
    weft_point span = plan->rule->move_span;
    uint32_t longest = (uint32_t)WEFT_MAX(WEFT_MAX(span.x, span.y), span.z) / 2;
    for (uint32_t reach = LEAST_REJOIN + draw(plan, REJOIN_SPREAD) + longest / 2;
         part.end < along->steps.count && !is_asked_for(plan->rule, along->steps.items[part.end]) &&
         weft_route_distance(plan, node_on(along, part.first), node_on(along, part.end)) < reach;)
        part.end++;
    reroute_def def = {
        .via = WEFT_NONE,
        .roughness = ROUGHEST,
        .shut = UINT32_MAX,
        .budget = budget_for(LEAST_REJOIN + REJOIN_SPREAD),
        .least = plan->rule->min_steps > 0 ? part.end - part.first : 0,
        .has_opening = true,
        .opening = draw_move(plan, bound, node_on(along, part.first), node_on(along, part.end)),
    };
    if (def.opening.to == WEFT_NONE)
        then(plan, meet_bound);
    else
        weft_route_reroute(plan, part, def, meet_bound);
}

static bool bounds_hold(planner *plan) {
    for (uint32_t k = 0; k < plan->rule->bound_count; k++) {
        uint32_t count = count_on_route(plan, &plan->rule->bounds[k]);
        if (count < plan->rule->bounds[k].min || count > plan->rule->bounds[k].max)
            return false;
    }
    return true;
}

static void judge_bound(planner *plan) {
    take_job *job = &plan->takes;
    const move_bound *bound = &plan->rule->bounds[job->bound];
    uint32_t count = count_on_route(plan, bound);
    job->failed = count > job->most ? 0 : job->failed + 1;
    job->most = WEFT_MAX(job->most, count);
    if (count >= bound->min) {
        job->bound++;
        job->failed = job->most = 0;
        then(plan, meet_bound);
        return;
    }
    leg_part part = draw_step(plan, bound);
    job->changed = true;
    plan->succeeded = false;
    if (part.leg != WEFT_NONE && job->failed < FAILED_TRIES)
        try_move(plan, bound, part);
}

// A move for one bound may open a short cut past that of another, so there are several passes.
static void meet_bound(planner *plan) {
    take_job *job = &plan->takes;
    const path_rule *rule = plan->rule;
    while (job->bound < rule->bound_count && rule->bounds[job->bound].min == 0)
        job->bound++;
    if (job->bound < rule->bound_count) {
        weft_route_take_shortcuts(plan, judge_bound);
    } else if (job->changed && job->passes + 1 < MOST_PASSES) {
        *job = (take_job){.passes = job->passes + 1};
        then(plan, meet_bound);
    } else {
        plan->succeeded = bounds_hold(plan);
    }
}

void weft_route_take_moves(planner *plan) {
    plan->takes = (take_job){0};
    if (plan->succeeded)
        meet_bound(plan);
}
