// Puts each lock's door on the route.
#include "route.h"

enum { DOOR_DETOURS = 8 };

bool weft_route_is_station(const planner *plan, way_node node) {
    weft_cell cell = cell_of(plan, node);
    for (uint32_t k = 0; k < plan->rule->lock_count; k++)
        if ((plan->doors[k] != WEFT_NONE && cell_of(plan, plan->doors[k]) == cell) ||
            (plan->keys[k] != WEFT_NONE && cell_of(plan, plan->keys[k]) == cell))
            return true;
    return cell == cell_of(plan, plan->legs[0].from) ||
           cell == cell_of(plan, plan->legs[plan->main_count - 1].to);
}

// The node of the route that may hold the door and is nearest to `wanted` steps from the start.
// One that must hold it comes first. Returns WEFT_NONE if there is none.
static way_node spot_for_door(const planner *plan, value_split door, uint32_t wanted) {
    way_node best = WEFT_NONE;
    uint32_t least = WEFT_NONE, steps = 0;
    for (const leg *along = plan->legs; along < plan->legs + plan->main_count; along++)
        for (size_t k = 0; k < along->steps.count; k++, steps++) {
            way_node node = along->steps.items[k].to;
            uint32_t off = WEFT_MAX(steps, wanted) - WEFT_MIN(steps, wanted);
            if (must_hold(plan, node, door))
                return node;
            if (off < least && may_hold(plan, node, door.yes) &&
                !weft_route_is_station(plan, node)) {
                least = off;
                best = node;
            }
        }
    return best;
}

static bool fix_door(planner *plan, uint32_t lock, way_node node) {
    plan->doors[lock] = node;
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
    plan->succeeded = fix_door(plan, job->lock++, job->door);
    if (plan->succeeded)
        visit_next_door(plan);
}

static void lead_through_door(planner *plan) {
    const lock_job *job = &plan->locks;
    uint32_t reach = 2 + draw(plan, ((uint64_t)job->between + 2) << job->tries / 2);
    weft_route_reroute(plan, weft_route_around(plan, job->leg, job->step, reach),
                       (reroute_def){job->door, ROUGHEST, UINT32_MAX, .budget = UINT64_MAX},
                       judge_detour);
}

static void head_for_door(planner *plan) {
    plan->locks = (lock_job){.lock = plan->locks.lock, .door = plan->result};
    plan->succeeded = plan->result != WEFT_NONE;
    if (!plan->succeeded)
        return;
    find_nearest_step(plan);
    lead_through_door(plan);
}

static void visit_next_door(planner *plan) {
    const path_rule *rule = plan->rule;
    uint32_t *lock = &plan->locks.lock;
    while (*lock < rule->lock_count && spot_for_door(plan, rule->locks[*lock].door, 0) != WEFT_NONE)
        ++*lock;
    if (*lock < rule->lock_count)
        weft_route_pick_anywhere(plan, rule->locks[*lock].door, head_for_door);
}

void weft_route_visit_doors(planner *plan, stage *next) {
    const path_rule *rule = plan->rule;
    plan->succeeded = true;
    for (uint32_t k = 0; plan->succeeded && k < rule->lock_count; k++) {
        way_node spot = spot_for_door(plan, rule->locks[k].door, 0);
        if (spot != WEFT_NONE && must_hold(plan, spot, rule->locks[k].door))
            plan->succeeded = fix_door(plan, k, spot);
    }
    plan->locks.lock = 0;
    then(plan, next);
    if (plan->succeeded)
        visit_next_door(plan);
}

// The other doors

bool weft_route_place_doors(planner *plan) {
    uint32_t count = plan->rule->lock_count, order[WEFT_MAX_LOCKS] = {0};
    for (uint32_t k = 0; k < count; k++) {
        uint32_t other = draw(plan, k + 1);
        order[k] = order[other];
        order[other] = k;
    }
    uint32_t gap = weft_route_length(plan) / (count + 1);
    for (uint32_t k = 0; k < count; k++) {
        uint32_t lock = order[k], wanted = (k + 1) * gap - gap / 4 + draw(plan, gap * 3 / 4 + 1);
        if (plan->doors[lock] == WEFT_NONE &&
            !fix_door(plan, lock, spot_for_door(plan, plan->rule->locks[lock].door, wanted)))
            return false;
    }
    return true;
}
