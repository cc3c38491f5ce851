// Puts each lock's key on a branch that leaves the route before its door.
#include "route.h"

// Finds the shut lock whose door comes first, and the leg that leads to it.
static bool next_door(const planner *plan, uint32_t shut, uint32_t *lock, uint32_t *index) {
    for (*index = 0; *index < plan->main_count; ++*index)
        for (*lock = 0; *lock < plan->rule->lock_count; ++*lock)
            if ((shut >> *lock) & 1 && plan->doors[*lock] == plan->legs[*index].to)
                return true;
    return false;
}

// Seeks from the main leg `first` up to the door. Doors are no place for a fork.
static void seek_key(planner *plan, uint32_t first, seek_def def, stage *next) {
    weft_route_clear_visits(plan);
    for (const leg *along = &plan->legs[first]; along <= &plan->legs[plan->locks.leg]; along++)
        for (size_t k = 0; k < along->steps.count; k++)
            if ((along == plan->legs && k == 0) || !weft_route_is_station(plan, node_on(along, k)))
                weft_route_reach(plan, (path_step){WEFT_NONE, node_on(along, k), 0});
    weft_route_seek(plan, def, next);
}

static void seek_far_place(planner *plan, uint32_t first, stage *next) {
    const lock_job *job = &plan->locks;
    const uint64_t *key = plan->rule->locks[job->lock].key.yes;
    seek_key(plan, first, (seek_def){WEFT_NONE, key, ROUGHEST, job->shut, .budget = job->budget},
             next);
}

static bool found_place(const planner *plan) {
    return plan->result != WEFT_NONE &&
           !(plan->seek.def.key && weft_route_is_station(plan, plan->result));
}

static void place_next_key(planner *plan);

static void add_branch(planner *plan) {
    lock_job *job = &plan->locks;
    plan->succeeded = found_place(plan);
    if (!plan->succeeded)
        return;
    way_node key = plan->keys[job->lock] = plan->result;
    plan->found.count = 0;
    way_node fork = weft_route_trace(plan, key);
    plan->succeeded = weft_route_add_leg(plan, fork, key) && weft_route_split(plan, fork);
    job->shut &= ~(UINT32_C(1) << job->lock);
    if (plan->succeeded)
        place_next_key(plan);
}

// A key that is free to lie anywhere lies well away from the route, behind the door before its own
// if there is room.

static void try_whole_route(planner *plan) {
    if (found_place(plan))
        add_branch(plan);
    else
        seek_far_place(plan, 0, add_branch);
}

static void try_last_leg(planner *plan) {
    if (plan->result != WEFT_NONE)
        add_branch(plan);
    else
        seek_far_place(plan, plan->locks.leg, try_whole_route);
}

static void try_placed_key(planner *plan) {
    lock_job *job = &plan->locks;
    way_node some = plan->result;
    uint64_t share = plan->rule->way.cell_count / (plan->rule->lock_count + 1) / 4;
    job->budget = share + draw(plan, share);
    if (some != WEFT_NONE && must_hold(plan, some, plan->rule->locks[job->lock].key))
        seek_key(plan, 0, (seek_def){some, NULL, ROUGHEST, job->shut, .budget = UINT64_MAX},
                 try_last_leg);
    else
        seek_far_place(plan, job->leg, try_whole_route);
}

static void place_next_key(planner *plan) {
    lock_job *job = &plan->locks;
    if (next_door(plan, job->shut, &job->lock, &job->leg))
        weft_route_pick_anywhere(plan, plan->rule->locks[job->lock].key, try_placed_key);
}

void weft_route_place_keys(planner *plan) {
    plan->locks.shut = UINT32_MAX;
    plan->succeeded = true;
    place_next_key(plan);
}
