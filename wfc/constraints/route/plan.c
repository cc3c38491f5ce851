// Plans a route, and mends it.
#include "route.h"

enum { WIDEST_MENDING = 128 }; // steps to either side of the broken one

// Smooths the landscape until the way is short enough.
static void smooth_if_too_long(planner *plan) {
    reroute_def def = plan->reroute.def;
    if (plan->succeeded || def.roughness == 0 || plan->found.count == 0)
        return;
    def.roughness /= ROUGHEST;
    weft_route_reroute(plan, plan->reroute.part, def, smooth_if_too_long);
}

static void reroute_within_bounds(planner *plan, leg_part part, uint32_t shut, uint64_t budget,
                                  stage *next) {
    reroute_def def = {
        .via = WEFT_NONE, .roughness = ROUGHEST, .shut = shut, .budget = budget, .may_lose = true};
    then(plan, next);
    weft_route_reroute(plan, part, def, smooth_if_too_long);
}

// A whole plan. Each stage builds on the one before, unless that has failed.

static void add_gates(planner *plan) {
    plan->succeeded = weft_route_place_doors(plan);
    if (plan->succeeded)
        then(plan, weft_route_place_keys);
}

static void add_locks(planner *plan) {
    if (plan->succeeded)
        weft_route_survey_land(plan, add_gates);
}

static void add_detours(planner *plan) {
    if (!plan->succeeded)
        return;
    then(plan, add_locks);
    then(plan, weft_route_take_moves);
    weft_route_lengthen(plan);
}

static void visit_doors(planner *plan) {
    if (plan->succeeded)
        weft_route_visit_doors(plan, add_detours);
}

static void join_ends(planner *plan) {
    plan->found.count = 0;
    plan->main_count = 1;
    plan->succeeded =
        plan->result != WEFT_NONE && weft_route_add_leg(plan, plan->start, plan->result);
    if (plan->succeeded && !needs_only_ends(plan->rule))
        reroute_within_bounds(plan, (leg_part){0}, 0, UINT64_MAX, visit_doors);
}

static void start_afresh(planner *plan) {
    weft_route_drop(plan);
    plan->salt = weft_random_next(weft_store_random(plan->store));
    weft_route_choose_ends(plan, join_ends);
}

// Where rooms and corridors are laid already, a route of its own would get round its own gates. So
// a plan with stages first tries to keep to those.

static void follow(planner *plan);

static void judge_following(planner *plan) {
    plan->follows = plan->succeeded ? 0 : plan->follows - 1;
    if (!plan->succeeded)
        then(plan, plan->follows ? follow : start_afresh);
}

static void join_laid_ends(planner *plan) {
    if (plan->result != WEFT_NONE) {
        join_ends(plan);
        return;
    }
    plan->succeeded = false;
    plan->follows = 1;
}

static void follow(planner *plan) {
    weft_route_drop(plan);
    then(plan, judge_following);
    weft_route_choose_laid_ends(plan, join_laid_ends);
}

void weft_route_plan(planner *plan, stage *next) {
    plan->follows = has_stages(plan->rule) && !plan->rule->moves ? FOLLOWING_TRIES : 0;
    then(plan, next);
    (plan->follows ? follow : start_afresh)(plan);
}

// A shortest walk

static void take_shortest(planner *plan) {
    way_node goal = plan->result;
    plan->found.count = 0;
    plan->main_count = 1;
    plan->succeeded =
        goal != WEFT_NONE && weft_route_add_leg(plan, weft_route_trace(plan, goal), goal);
}

static void flood_to_goal(planner *plan) {
    weft_route_flood(plan, (flood_def){.depth = WEFT_NONE, .end = &plan->rule->to}, take_shortest);
}

void weft_route_plan_shortest(planner *plan, stage *next) {
    weft_route_drop(plan);
    then(plan, next);
    weft_route_reach_starts(plan, flood_to_goal);
}

// Mending

static bool is_whole(const planner *plan, leg_part part) {
    return part.end - part.first == plan->legs[part.leg].steps.count;
}

static void mend_within_reach(planner *plan);

static void judge_mending(planner *plan) {
    plan->mend.reach *= 2;
    if (plan->succeeded) {
        then(plan, weft_route_take_moves);
        then(plan, weft_route_lengthen);
    } else if (!is_whole(plan, plan->reroute.part) && plan->mend.reach <= WIDEST_MENDING) {
        mend_within_reach(plan);
    }
}

static void mend_within_reach(planner *plan) {
    const mend_job *job = &plan->mend;
    leg_part part = weft_route_around(plan, job->leg, job->step, job->reach);
    uint64_t budget = budget_for(is_whole(plan, part) ? WIDEST_MENDING : job->reach);
    reroute_within_bounds(plan, part, UINT32_MAX, budget, judge_mending);
}

void weft_route_mend(planner *plan, uint32_t index, uint32_t step, stage *next) {
    plan->mend = (mend_job){index, step, 2};
    then(plan, next);
    mend_within_reach(plan);
}
