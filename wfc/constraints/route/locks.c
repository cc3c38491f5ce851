// Puts each lock's door on the route, and its key on a branch that leaves the route before it.
#include "route.h"

enum { DOOR_DETOURS = 8 };

static bool is_station(const planner *plan, way_node node) {
    weft_cell cell = cell_of(plan, node);
    for (uint32_t k = 0; k < plan->rule->lock_count; k++)
        if ((plan->doors[k] != WEFT_NONE && cell_of(plan, plan->doors[k]) == cell) ||
            (plan->keys[k] != WEFT_NONE && cell_of(plan, plan->keys[k]) == cell))
            return true;
    return cell == cell_of(plan, plan->legs[0].from) ||
           cell == cell_of(plan, plan->legs[plan->main_count - 1].to);
}

static way_node pick_anywhere(const planner *plan, value_split values) {
    cell_run all = {0, plan->rule->way.cell_count};
    return weft_route_pick(plan, &(path_end){{&all, 1, all.end}, NULL, values});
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
            if (off < least && may_hold(plan, node, door.yes) && !is_station(plan, node)) {
                least = off;
                best = node;
            }
        }
    return best;
}

static bool lead_through(planner *plan, way_node door) {
    uint32_t index = 0, at = 0, least = WEFT_NONE;
    for (uint32_t each = 0; each < plan->main_count; each++)
        for (uint32_t k = 0; k < plan->legs[each].steps.count; k++) {
            uint32_t distance = weft_route_distance(plan, node_on(&plan->legs[each], k), door);
            if (distance < least) {
                least = distance;
                index = each;
                at = k;
            }
        }
    for (uint32_t tries = 0; tries < DOOR_DETOURS; tries++) {
        uint32_t reach = 2 + draw(plan, ((uint64_t)least + 2) << tries / 2);
        if (weft_route_reroute(plan, weft_route_around(plan, index, at, reach),
                               (reroute_def){door, ROUGHEST, UINT32_MAX, UINT64_MAX, 0}))
            return true;
    }
    return false;
}

static bool fix_door(planner *plan, uint32_t lock, way_node node) {
    plan->doors[lock] = node;
    return node != WEFT_NONE && weft_route_split(plan, node);
}

bool weft_route_visit_doors(planner *plan) {
    const path_rule *rule = plan->rule;
    for (uint32_t k = 0; k < rule->lock_count; k++) {
        way_node spot = spot_for_door(plan, rule->locks[k].door, 0);
        if (spot != WEFT_NONE && must_hold(plan, spot, rule->locks[k].door) &&
            !fix_door(plan, k, spot))
            return false;
    }
    for (uint32_t k = 0; k < rule->lock_count; k++) {
        if (spot_for_door(plan, rule->locks[k].door, 0) != WEFT_NONE)
            continue;
        way_node door = pick_anywhere(plan, rule->locks[k].door);
        if (door == WEFT_NONE || !lead_through(plan, door) || !fix_door(plan, k, door))
            return false;
    }
    return true;
}

// Spreads the doors that are left along the route, in a random order.
static bool place_doors(planner *plan) {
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

// Seeks a key from the main legs `first` to `last`, whose doors are no place for a fork.
static way_node seek_key(planner *plan, uint32_t first, uint32_t last, seek_def def) {
    weft_route_clear_visits(plan);
    for (const leg *along = &plan->legs[first]; along <= &plan->legs[last]; along++)
        for (size_t k = 0; k < along->steps.count; k++)
            if ((along == plan->legs && k == 0) || !is_station(plan, node_on(along, k)))
                weft_route_reach(plan, (path_step){WEFT_NONE, node_on(along, k), 0});
    way_node key = weft_route_seek(plan, def);
    return key == WEFT_NONE || (def.key && is_station(plan, key)) ? WEFT_NONE : key;
}

// The door is at the end of the leg `last`. A key that is free to lie anywhere lies well away from
// the route, behind the door before its own if there is room.
static bool place_key(planner *plan, uint32_t lock, uint32_t last, uint32_t shut) {
    value_split values = plan->rule->locks[lock].key;
    way_node some = pick_anywhere(plan, values), key = WEFT_NONE;
    uint64_t share = plan->rule->way.cell_count / (plan->rule->lock_count + 1) / 4;
    seek_def far = {WEFT_NONE, values.yes, ROUGHEST, shut, share + draw(plan, share)};
    if (some != WEFT_NONE && must_hold(plan, some, values))
        key = seek_key(plan, 0, last, (seek_def){some, NULL, ROUGHEST, shut, UINT64_MAX});
    if (key == WEFT_NONE)
        key = seek_key(plan, last, last, far);
    if (key == WEFT_NONE)
        key = seek_key(plan, 0, last, far);
    if (key == WEFT_NONE)
        return false;
    plan->keys[lock] = key;
    plan->found.count = 0;
    way_node fork = weft_route_trace(plan, key);
    return weft_route_add_leg(plan, fork, key) && weft_route_split(plan, fork);
}

// Finds the shut lock whose door comes first, and the leg that leads to it.
static bool next_door(const planner *plan, uint32_t shut, uint32_t *lock, uint32_t *index) {
    for (*index = 0; *index < plan->main_count; ++*index)
        for (*lock = 0; *lock < plan->rule->lock_count; ++*lock)
            if ((shut >> *lock) & 1 && plan->doors[*lock] == plan->legs[*index].to)
                return true;
    return false;
}

bool weft_route_place_locks(planner *plan) {
    if (!place_doors(plan))
        return false;
    uint32_t shut = UINT32_MAX, lock = 0, index = 0;
    for (; next_door(plan, shut, &lock, &index); shut &= ~(UINT32_C(1) << lock))
        if (!place_key(plan, lock, index, shut))
            return false;
    return true;
}
