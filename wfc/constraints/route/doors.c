// Puts the gates on the route: a door for each lock, or for each key that is spent.
#include "route.h"

enum {
    DOOR_DETOURS = 8,
    BEND = 4, // the steps by which a door would rather move than stand in one
};

// Whether one of the door's values lets the route in and out.
static bool lets_through(const planner *plan, const uint64_t *door, path_step in, path_step out) {
    const way *walked = &plan->rule->way;
    if (!walked->by_sides)
        return may_hold(plan, in.to, door);
    const value_split *open = walked->open[lane_of_node(walked, in.to)];
    const uint64_t *domain = plan->domains + cell_of(plan, in.to) * walked->words;
    for (size_t word = 0; word < walked->words; word++)
        if (domain[word] & door[word] & open[walked->opposite[in.kind]].yes[word] &
            open[out.kind].yes[word])
            return true;
    return false;
}

// How far into the level a player is after some steps of the route.
static uint32_t progress_at(const planner *plan, uint32_t steps) {
    return steps < plan->land.count ? plan->land.items[steps] : steps;
}

// The node of the route that may hold the door and is nearest to the `wanted` progress. One that
// must hold it comes first. Returns WEFT_NONE if there is none.
static way_node spot_for_door(planner *plan, value_split door, uint32_t wanted) {
    way_node best = WEFT_NONE;
    uint32_t least = WEFT_NONE, steps = 0;
    weft_route_clear_around_stations(plan, door.yes);
    for (const leg *along = plan->legs; along < plan->legs + plan->main_count;
         steps += (uint32_t)along++->steps.count)
        for (uint32_t k = 1; k < along->steps.count; k++) {
            path_step in = along->steps.items[k - 1], out = along->steps.items[k];
            uint32_t progress = progress_at(plan, steps + k);
            uint32_t off = WEFT_MAX(progress, wanted) - WEFT_MIN(progress, wanted);
            off += in.kind == out.kind ? 0 : BEND;
            if (must_hold(plan, in.to, door) && !weft_route_is_station(plan, in.to))
                return in.to;
            if (off < least && lets_through(plan, door.yes, in, out) &&
                weft_route_has_room(plan, in.to)) {
                least = off;
                best = in.to;
            }
        }
    return best;
}

static bool fix_gate(planner *plan, station *gate, way_node node) {
    gate->node = node;
    return node != WEFT_NONE && weft_route_split(plan, node);
}

// Doors that cannot be put on the route

static void find_nearest_step(planner *plan) {
    lock_job *job = &plan->locks;
    job->between = WEFT_NONE;
    for (uint32_t each = 0; each < plan->main_count; each++)
        for (uint32_t k = 0; k < plan->legs[each].steps.count; k++) {
            uint32_t distance = weft_route_distance(plan, node_on(&plan->legs[each], k), job->door);
            if (distance < job->between) {
                job->between = distance;
                job->leg = each;
                job->step = k;
            }
        }
}

static void visit_next_door(planner *plan);
static void lead_through_door(planner *plan);

static void judge_detour(planner *plan) {
    lock_job *job = &plan->locks;
    if (!plan->succeeded) {
        if (++job->tries < DOOR_DETOURS)
            lead_through_door(plan);
        return;
    }
    plan->succeeded = fix_gate(plan, &plan->gates.items[job->index++], job->door);
    if (plan->succeeded)
        then(plan, visit_next_door);
}

static void lead_through_door(planner *plan) {
    const lock_job *job = &plan->locks;
    uint32_t reach = 2 + draw(plan, ((uint64_t)job->between + 2) << job->tries / 2);
    weft_route_reroute(plan, weft_route_around(plan, job->leg, job->step, reach),
                       (reroute_def){job->door, ROUGHEST, UINT32_MAX, .budget = UINT64_MAX},
                       judge_detour);
}

static bool fits_on_route(planner *plan, const station *gate) {
    return spot_for_door(plan, gate->values, 0) != WEFT_NONE;
}

// The route passes a scarce door that is already there.
static void head_for_door(planner *plan) {
    lock_job *job = &plan->locks;
    const station *gate = &plan->gates.items[job->index];
    *job = (lock_job){.index = job->index, .door = plan->result};
    plan->succeeded = job->door != WEFT_NONE;
    if (!plan->succeeded)
        return;
    if (!must_hold(plan, job->door, gate->values) && fits_on_route(plan, gate)) {
        job->index++;
        then(plan, visit_next_door);
        return;
    }
    find_nearest_step(plan);
    lead_through_door(plan);
}

static void visit_next_door(planner *plan) {
    for (uint32_t *index = &plan->locks.index; *index < plan->gates.count; ++*index) {
        const station *gate = &plan->gates.items[*index];
        if (gate->node == WEFT_NONE &&
            (plan->demands[gate->lock].is_scarce || !fits_on_route(plan, gate))) {
            weft_route_pick_anywhere(plan, gate->values, head_for_door);
            return;
        }
    }
}

static bool add_gate(planner *plan, uint32_t lock) {
    station gate = {.node = WEFT_NONE, .lock = lock, .values = plan->rule->locks[lock].door};
    way_node spot = spot_for_door(plan, gate.values, 0);
    return WEFT_PUSH(plan->pool, plan->gates, gate) &&
           (spot == WEFT_NONE || !must_hold(plan, spot, gate.values) ||
            fix_gate(plan, &plan->gates.items[plan->gates.count - 1], spot));
}

void weft_route_visit_doors(planner *plan, stage *next) {
    plan->succeeded = true;
    for (uint32_t lock = 0; lock < plan->rule->lock_count; lock++)
        for (uint32_t k = 0; plan->succeeded && k < plan->demands[lock].gates; k++)
            plan->succeeded = add_gate(plan, lock);
    plan->locks.index = 0;
    then(plan, next);
    if (plan->succeeded)
        visit_next_door(plan);
}

// The other doors

// A node's cost becomes the step of the route that it is nearest to.
static bool add_to_land(planner *plan, way_node node) {
    visit *own = &plan->visits[node];
    own->cost = own->parent == WEFT_NONE ? plan->scan.at - 1 : plan->visits[own->parent].cost;
    plan->land.items[own->cost]++;
    return true;
}

static void sum_land(planner *plan) {
    for (size_t k = 1; k < plan->land.count; k++)
        plan->land.items[k] += plan->land.items[k - 1];
}

static void share_out_land(planner *plan) {
    weft_route_scan_reached(plan, add_to_land, sum_land);
}

void weft_route_survey_land(planner *plan, stage *next) {
    then(plan, next);
    if (!plan->follows)
        return;
    weft_route_clear_visits(plan);
    weft_route_reach(plan, (path_step){WEFT_NONE, plan->legs[0].from, 0});
    for (const leg *along = plan->legs; along < plan->legs + plan->main_count; along++)
        for (size_t k = 0; k < along->steps.count; k++)
            weft_route_reach(plan, (path_step){WEFT_NONE, along->steps.items[k].to, 0});
    for (size_t k = 0; k < plan->reached.count; k++)
        (void)WEFT_PUSH(plan->pool, plan->land, 0);
    if (!weft_pool_error(plan->pool))
        weft_route_flood(plan, (flood_def){.depth = WEFT_NONE}, share_out_land);
}

// At a gate that is placed, or at the goal.
static uint32_t progress_to(const planner *plan, way_node node) {
    uint32_t steps = 0;
    for (const leg *along = plan->legs;
         along < plan->legs + plan->main_count && along->from != node; along++)
        steps += (uint32_t)along->steps.count;
    return progress_at(plan, steps);
}

// A gate shares what lies between the one before it and the next that is placed with the others
// in between.
static uint32_t wanted_progress(const planner *plan, uint32_t index, uint32_t before) {
    uint32_t next = index + 1, count = (uint32_t)plan->gates.count;
    while (next < count && (plan->gates.items[next].node == WEFT_NONE ||
                            progress_to(plan, plan->gates.items[next].node) <= before))
        next++;
    uint32_t after = progress_to(plan, next < count ? plan->gates.items[next].node : WEFT_NONE);
    uint32_t gap = (after - before) / (next - index + 1), play = plan->follows ? gap : gap / 2;
    return before + gap - play / 2 + draw(plan, play + 1);
}

static void swap_gates(planner *plan, size_t index, size_t other) {
    station kept = plan->gates.items[index];
    plan->gates.items[index] = plan->gates.items[other];
    plan->gates.items[other] = kept;
}

static void sort_gates(planner *plan) {
    size_t sorted = 0;
    for (const leg *along = plan->legs; along < plan->legs + plan->main_count; along++)
        for (size_t k = sorted; k < plan->gates.count; k++)
            if (plan->gates.items[k].node == along->to)
                swap_gates(plan, sorted++, k);
}

bool weft_route_place_doors(planner *plan) {
    uint32_t count = (uint32_t)plan->gates.count;
    for (uint32_t k = 0; !plan->rule->ordered && k < count; k++)
        swap_gates(plan, k, draw(plan, k + 1));
    for (uint32_t k = 0, before = 0; k < count; k++) {
        station *gate = &plan->gates.items[k];
        bool is_free = gate->node == WEFT_NONE;
        if (is_free &&
            !fix_gate(plan, gate,
                      spot_for_door(plan, gate->values, wanted_progress(plan, k, before))))
            return false;
        if (is_free || plan->rule->ordered)
            before = progress_to(plan, gate->node);
    }
    sort_gates(plan);
    return true;
}
