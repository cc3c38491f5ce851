// Puts each key on a branch that leaves the route before its gate. Doors that are to have no key
// get a branch too, behind the last gate, where they are in nobody's way.
#include "route.h"

// What to place

static void add_finds(planner *plan, uint32_t count, station find) {
    for (uint32_t k = 0; k < count; k++)
        (void)WEFT_PUSH(plan->pool, plan->finds, find);
}

static uint32_t gates_before(const planner *plan, uint32_t end, uint32_t lock) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < end; k++)
        count += plan->gates.items[k].lock == lock;
    return count;
}

// The first zone that the lock's keys may lie in. The k-th zone is the one before the k-th gate.
static uint32_t first_zone(const planner *plan, uint32_t lock) {
    for (uint32_t k = 0; plan->rule->ordered && lock > 0 && k < plan->gates.count; k++)
        if (plan->gates.items[k].lock == lock - 1)
            return k + 1;
    return 0;
}

static void list_finds(planner *plan) {
    const path_rule *rule = plan->rule;
    uint32_t count = (uint32_t)plan->gates.count;
    for (uint32_t zone = 0; zone < count; zone++) {
        uint32_t lock = plan->gates.items[zone].lock, nth = gates_before(plan, zone, lock);
        lock_demand demand = plan->demands[lock];
        add_finds(plan, demand.keys / demand.gates + (nth < demand.keys % demand.gates),
                  (station){WEFT_NONE, lock, rule->locks[lock].key, first_zone(plan, lock), zone});
    }
    for (uint32_t lock = 0; lock < rule->lock_count; lock++)
        add_finds(plan, plan->demands[lock].spare_doors,
                  (station){WEFT_NONE, lock, rule->locks[lock].door, count, count});
}

// Where to place it

static const station *sought(const planner *plan) {
    return &plan->finds.items[plan->locks.index];
}

// Seeks from the main legs of the zones from `first` up to the find's own. Doors are no place for a
// fork.
static void seek_from(planner *plan, uint32_t first, seek_def def, stage *next) {
    const station_list *gates = &plan->gates;
    uint32_t zone = 0;
    weft_route_clear_visits(plan);
    for (const leg *along = plan->legs;
         along < plan->legs + plan->main_count && zone <= sought(plan)->zone; along++) {
        for (size_t k = 0; zone >= first && k < along->steps.count; k++)
            if ((along == plan->legs && k == 0) || !weft_route_is_station(plan, node_on(along, k)))
                weft_route_reach(plan, (path_step){WEFT_NONE, node_on(along, k), 0});
        zone += zone < gates->count && gates->items[zone].node == along->to;
    }
    weft_route_seek(plan, def, next);
}

static void seek_far_place(planner *plan, uint32_t first, stage *next) {
    const lock_job *job = &plan->locks;
    seek_def def = {WEFT_NONE, sought(plan)->values.yes, ROUGHEST, job->shut,
                    .budget = job->budget};
    weft_route_clear_around_stations(plan, def.key);
    seek_from(plan, WEFT_MAX(first, sought(plan)->first_zone), def, next);
}

static void place_next_find(planner *plan);

static void add_branch(planner *plan) {
    lock_job *job = &plan->locks;
    plan->succeeded = plan->result != WEFT_NONE;
    if (!plan->succeeded)
        return;
    station *find = &plan->finds.items[job->index++];
    find->node = plan->result;
    plan->found.count = 0;
    way_node fork = weft_route_trace(plan, find->node);
    bool is_hidden = !plan->seek.def.key || plan->found.count + LENIENT_TRIES >= plan->follows;
    plan->succeeded =
        is_hidden && weft_route_add_leg(plan, fork, find->node) && weft_route_split(plan, fork);
    job->shut &= ~(UINT32_C(1) << find->lock) | plan->rule->spent;
    if (plan->succeeded)
        then(plan, place_next_find);
}

// A key that is free to lie anywhere lies well away from the route, behind the door before its own
// if there is room.

static void try_earlier_zones(planner *plan) {
    if (plan->result != WEFT_NONE || plan->follows > LENIENT_TRIES)
        add_branch(plan);
    else
        seek_far_place(plan, 0, add_branch);
}

static void try_own_zone(planner *plan) {
    if (plan->result != WEFT_NONE)
        add_branch(plan);
    else
        seek_far_place(plan, sought(plan)->zone, try_earlier_zones);
}

static void try_placed_tile(planner *plan) {
    lock_job *job = &plan->locks;
    const station *find = sought(plan);
    way_node some = plan->result;
    uint64_t share = plan->rule->way.cell_count / (plan->finds.count + 1) / 4;
    job->budget = plan->follows ? UINT64_MAX : share + draw(plan, share);
    if (some != WEFT_NONE && must_hold(plan, some, find->values))
        seek_from(plan, find->first_zone,
                  (seek_def){some, NULL, ROUGHEST, job->shut, .budget = UINT64_MAX}, try_own_zone);
    else
        seek_far_place(plan, find->zone, try_earlier_zones);
}

static void place_next_find(planner *plan) {
    if (plan->locks.index < plan->finds.count)
        weft_route_pick_anywhere(plan, sought(plan)->values, try_placed_tile);
}

void weft_route_place_keys(planner *plan) {
    plan->locks = (lock_job){.shut = UINT32_MAX};
    plan->succeeded = true;
    list_finds(plan);
    place_next_find(plan);
}
