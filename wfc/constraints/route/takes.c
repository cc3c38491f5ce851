// Has a route take as many of some moves as the path asks for.
#include <stdlib.h>

#include "route.h"

enum {
    FAILED_TRIES = 100, // in a row, before the route counts as stuck
    LEAST_REJOIN = 2,   // the steps of the route that such a move and the way back replace
    REJOIN_SPREAD = 6,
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

// A random step that starts in the bound's place and is not laid yet: any move round one that is
// would have a short cut. Its leg is WEFT_NONE if there is none.
static leg_part draw_step(planner *plan, const move_bound *bound) {
    leg_part drawn = {WEFT_NONE, 0, 0};
    uint32_t entries = 0;
    for (uint32_t index = 0; index < plan->main_count; index++) {
        const step_list *steps = &plan->legs[index].steps;
        for (uint32_t at = 0; at < steps->count; at++)
            if (weft_bits_has(bound->has_cell, steps->items[at].from) &&
                !weft_step_certain(plan->rule, plan->domains, steps->items[at]) &&
                draw(plan, ++entries) == 0)
                drawn = (leg_part){index, at, at + 1};
    }
    spend(plan, weft_route_length(plan));
    return drawn;
}

// One of the bound's moves that leads from one node nearer to another, or one to WEFT_NONE.
static path_step draw_move(planner *plan, const move_bound *bound, way_node from, way_node to) {
    path_step steps[MOST_STEPS], drawn = {from, WEFT_NONE, 0};
    uint32_t entries = 0, distance = weft_route_distance(plan, from, to);
    for (size_t k = weft_steps_from(plan->rule, from, steps); k-- > 0;)
        if (is_counted(bound, steps[k]) &&
            weft_route_distance(plan, steps[k].to, to) <
                distance + (uint32_t)abs(plan->rule->moves[steps[k].kind].step.y) &&
            weft_step_possible(plan->rule, plan->domains, steps[k]) && draw(plan, ++entries) == 0)
            drawn = steps[k];
    spend(plan, plan->rule->move_count);
    return drawn;
}

static void meet_bounds(planner *plan);

static void judge_try(planner *plan) {
    take_job *job = &plan->takes;
    uint32_t count = count_on_route(plan, &plan->rule->bounds[job->bound]);
    job->failed = count > job->count ? 0 : job->failed + 1;
    then(plan, meet_bounds);
}

static void try_move(planner *plan, const move_bound *bound, leg_part part) {
    const leg *along = &plan->legs[part.leg];
    part.end = (uint32_t)WEFT_MIN(part.first + LEAST_REJOIN + draw(plan, REJOIN_SPREAD),
                                  along->steps.count);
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
        then(plan, judge_try);
    else
        weft_route_reroute(plan, part, def, judge_try);
}

static void meet_bounds(planner *plan) {
    take_job *job = &plan->takes;
    plan->succeeded = true;
    for (job->bound = 0; plan->succeeded && job->bound < plan->rule->bound_count; job->bound++) {
        const move_bound *bound = &plan->rule->bounds[job->bound];
        job->count = count_on_route(plan, bound);
        plan->succeeded = job->count >= bound->min && job->count <= bound->max;
        if (job->count >= bound->min || job->failed >= FAILED_TRIES)
            continue;
        leg_part part = draw_step(plan, bound);
        if (part.leg != WEFT_NONE)
            try_move(plan, bound, part);
        return;
    }
}

void weft_route_take_moves(planner *plan) {
    plan->takes.failed = 0;
    if (plan->succeeded)
        meet_bounds(plan);
}
