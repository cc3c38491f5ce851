// Adds, splits and reroutes the legs of a plan.
#include "route.h"

static void free_all_nodes(planner *plan) {
    memset(plan->taken, 0, (plan->rule->way.node_count + 63) / 64 * sizeof *plan->taken);
}

void weft_route_drop(planner *plan) {
    plan->main_count = plan->leg_count = 0;
    free_all_nodes(plan);
    plan->gates.count = plan->finds.count = plan->land.count = 0;
}

uint32_t weft_route_length(const planner *plan) {
    size_t length = 0;
    for (uint32_t k = 0; k < plan->main_count; k++)
        length += plan->legs[k].steps.count;
    return (uint32_t)length;
}

// Takes or frees the nodes between the steps.
static void mark_inner_nodes(planner *plan, const step_list *steps, size_t first, size_t end,
                             bool taken) {
    for (size_t k = first + 1; k < end; k++)
        (taken ? weft_bits_add : weft_bits_remove)(plan->taken, steps->items[k].from);
}

static bool splice(planner *plan, step_list *steps, size_t first, size_t end,
                   const path_step *others, size_t count) {
    size_t total = steps->count - (end - first) + count;
    if (!WEFT_RESERVE(plan->pool, *steps, total + 1))
        return false;
    memmove(steps->items + first + count, steps->items + end,
            (steps->count - end) * sizeof *others);
    if (count > 0)
        memcpy(steps->items + first, others, count * sizeof *others);
    steps->count = total;
    return true;
}

bool weft_route_add_leg(planner *plan, way_node from, way_node to) {
    leg *added = &plan->legs[plan->leg_count++];
    added->from = from;
    added->to = to;
    weft_bits_add(plan->taken, from);
    weft_bits_add(plan->taken, to);
    mark_inner_nodes(plan, &plan->found, 0, plan->found.count, true);
    return splice(plan, &added->steps, 0, added->steps.count, plan->found.items, plan->found.count);
}

static bool split_leg(planner *plan, uint32_t index, size_t at) {
    leg *before = &plan->legs[index], after = plan->legs[plan->leg_count];
    bool copied = splice(plan, &after.steps, 0, after.steps.count, before->steps.items + at,
                         before->steps.count - at);
    after.to = before->to;
    after.from = before->to = node_on(before, at);
    before->steps.count = at;
    memmove(before + 2, before + 1, (plan->leg_count - index - 1) * sizeof *before);
    before[1] = after;
    plan->main_count++;
    plan->leg_count++;
    return copied;
}

bool weft_route_split(planner *plan, way_node node) {
    for (uint32_t index = 0; index < plan->main_count; index++)
        for (size_t at = 1; at < plan->legs[index].steps.count; at++)
            if (node_on(&plan->legs[index], at) == node)
                return split_leg(plan, index, at);
    return true;
}

void weft_route_keep(planner *plan) {
    for (uint32_t k = 0; k < plan->leg_count; k++)
        splice(plan, &plan->kept[k], 0, plan->kept[k].count, plan->legs[k].steps.items,
               plan->legs[k].steps.count);
}

void weft_route_revert(planner *plan) {
    for (leg *each = plan->legs; each < plan->legs + plan->leg_count; each++)
        mark_inner_nodes(plan, &each->steps, 0, each->steps.count, false);
    for (uint32_t k = 0; k < plan->leg_count; k++) {
        step_list tried = plan->legs[k].steps, *steps = &plan->legs[k].steps;
        *steps = plan->kept[k];
        plan->kept[k] = tried;
        mark_inner_nodes(plan, steps, 0, steps->count, true);
    }
}

leg_part weft_route_around(const planner *plan, uint32_t index, uint32_t at, uint32_t reach) {
    size_t end = WEFT_MIN((size_t)at + reach, plan->legs[index].steps.count);
    return (leg_part){index, at - WEFT_MIN(at, reach), (uint32_t)end};
}

// Rerouting

static void seek_between(planner *plan, way_node from, way_node to, stage *next) {
    const reroute_def *def = &plan->reroute.def;
    weft_route_clear_visits(plan);
    weft_route_reach(plan, (path_step){WEFT_NONE, from, 0});
    if (def->has_opening) {
        plan->visits[from].closed = true;
        weft_route_reach(plan, def->opening);
    }
    weft_route_seek(plan, (seek_def){to, NULL, def->roughness, def->shut, .budget = def->budget},
                    next);
}

static bool touches_plan(const planner *plan, way_node node) {
    path_step steps[MOST_STEPS];
    for (size_t k = weft_steps_from(plan->rule, node, steps); k-- > 0;)
        if (weft_bits_has(plan->taken, steps[k].to))
            return true;
    return false;
}

bool weft_route_replace(planner *plan, leg_part part) {
    step_list *steps = &plan->legs[part.leg].steps, *found = &plan->found;
    mark_inner_nodes(plan, steps, part.first, part.end, false);
    mark_inner_nodes(plan, found, 0, found->count, true);
    return splice(plan, steps, part.first, part.end, found->items, found->count);
}

static bool keeps_bounded_moves(const planner *plan, leg_part part) {
    const step_list *steps = &plan->legs[part.leg].steps;
    for (uint32_t k = 0; !plan->reroute.def.may_lose && k < plan->rule->bound_count; k++) {
        const move_bound *bound = &plan->rule->bounds[k];
        if (bound->min > 0 && weft_route_count_taken(bound, &plan->found, 0, plan->found.count) <
                                  weft_route_count_taken(bound, steps, part.first, part.end))
            return false;
    }
    return true;
}

// The result is WEFT_NONE unless `found` leads to the part's end.
static void replace_part(planner *plan) {
    leg_part part = plan->reroute.part;
    step_list *steps = &plan->legs[part.leg].steps, *found = &plan->found;
    uint32_t others = weft_route_length(plan) - (part.end - part.first);
    plan->succeeded =
        plan->result != WEFT_NONE && found->count >= plan->reroute.def.least &&
        keeps_bounded_moves(plan, part) &&
        (part.leg >= plan->main_count || others + found->count <= plan->rule->max_steps) &&
        splice(plan, steps, part.first, part.end, found->items, found->count);
    mark_inner_nodes(plan, steps, part.first,
                     plan->succeeded ? part.first + found->count : part.end, true);
}

static void arrive(planner *plan) {
    const reroute_job *job = &plan->reroute;
    if (plan->result != WEFT_NONE)
        weft_route_trace(plan, plan->result);
    if (job->def.via != WEFT_NONE)
        weft_bits_remove(plan->taken, job->def.via);
    mark_inner_nodes(plan, &plan->found, 0, job->outward, false);
    replace_part(plan);
}

// The way back must keep clear of the way out.
static void turn_back(planner *plan) {
    reroute_job *job = &plan->reroute;
    if (plan->result == WEFT_NONE) {
        replace_part(plan);
        return;
    }
    weft_route_trace(plan, job->def.via);
    job->outward = plan->found.count;
    mark_inner_nodes(plan, &plan->found, 0, job->outward, true);
    weft_bits_add(plan->taken, job->def.via);
    seek_between(plan, job->def.via, node_on(&plan->legs[job->part.leg], job->part.end), arrive);
}

void weft_route_reroute(planner *plan, leg_part part, reroute_def def, stage *next) {
    const leg *changed = &plan->legs[part.leg];
    way_node from = part.first > 0 ? node_on(changed, part.first) : changed->from;
    plan->reroute = (reroute_job){.part = part, .def = def};
    plan->found.count = 0;
    plan->result = WEFT_NONE;
    mark_inner_nodes(plan, &changed->steps, part.first, part.end, false);
    then(plan, next);
    if (def.via == WEFT_NONE)
        seek_between(plan, from, node_on(changed, part.end), arrive);
    else if (weft_bits_has(plan->taken, def.via) ||
             (!plan->rule->way.by_sides && touches_plan(plan, def.via)))
        replace_part(plan);
    else
        seek_between(plan, from, def.via, turn_back);
}

void weft_route_retake(planner *plan) {
    free_all_nodes(plan);
    for (const leg *each = plan->legs; each < plan->legs + plan->leg_count; each++) {
        weft_bits_add(plan->taken, each->from);
        weft_bits_add(plan->taken, each->to);
        mark_inner_nodes(plan, &each->steps, 0, each->steps.count, true);
    }
}
