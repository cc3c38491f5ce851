// Tries every order in which a player may open the doors that use up keys. What the player can do
// next depends only on which of them are open, so each such set is looked at once.
#include "zones.h"

enum { LEAST_SLOTS = 64 };

// Where a player stands who has opened some doors, and done all else that costs no key.
typedef struct position {
    door_set opened;
    lock_set unlocked; // all their doors are open, since their keys cannot run out
    uint32_t keys[WEFT_MAX_LOCKS];
    door_set ahead;    // the shut doors that the player has come to
    way_node farthest; // the last door that was passed, or a start
} position;

static bool was_seen(const zoning *found, way_node node) {
    uint32_t index = found->zone_of[node];
    return index != WEFT_NONE && found->zones.items[index].seen == found->visit;
}

static void enter_zone(zoning *found, position *at, uint32_t index) {
    zone *entered = &found->zones.items[index];
    if (entered->seen == found->visit)
        return;
    if (entered->locks & ~at->unlocked && !(entered->door & at->opened)) {
        at->ahead |= entered->door;
        return;
    }
    entered->seen = found->visit;
    at->farthest = entered->door ? entered->node : at->farthest;
    (void)WEFT_PUSH(found->view->pool, found->queue, index);
}

static void roam(zoning *found, position *at, const way_node *starts, size_t count) {
    found->visit++;
    found->queue.count = 0;
    at->ahead = 0;
    for (size_t k = 0; k < count; k++)
        enter_zone(found, at, found->zone_of[starts[k]]);
    for (size_t next = 0; next < found->queue.count; next++)
        for (uint32_t link = found->zones.items[found->queue.items[next]].first_link;
             link != WEFT_NONE; link = found->links.items[link].next)
            enter_zone(found, at, found->links.items[link].to);
    found->view->work += found->queue.count + (found->keys.count + found->goals.count) / 4;
}

static void count_keys(const zoning *found, position *at) {
    const way *walked = &found->view->rule->way;
    memset(at->keys, 0, sizeof at->keys);
    WEFT_EACH (key, found->keys) {
        bool seen = false;
        for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
            seen |= was_seen(found, node_at(walked, key->cell, lane));
        for (lock_set left = seen ? key->locks : 0; left; left &= left - 1)
            at->keys[__builtin_ctz(left)]++;
    }
}

static uint32_t count_doors(door_set doors) {
    return (uint32_t)__builtin_popcountll(doors);
}

static position position_after(zoning *found, door_set opened, const way_node *starts,
                               size_t count) {
    position at = {.opened = opened, .farthest = starts[0]};
    for (bool gained = true; gained;) {
        lock_set before = at.unlocked;
        roam(found, &at, starts, count);
        count_keys(found, &at);
        for (uint32_t lock = 0; lock < found->view->rule->lock_count; lock++)
            if (at.keys[lock] > 0 && at.keys[lock] >= count_doors(found->doors_of[lock]))
                at.unlocked |= (lock_set)1 << lock;
        gained = at.unlocked != before;
    }
    return at;
}

static bool has_won(const zoning *found, bool needs_every_goal) {
    size_t reached = 0;
    for (size_t k = 0; k < found->goals.count; k++)
        reached += was_seen(found, found->goals.items[k]);
    return reached > 0 && (!needs_every_goal || reached == found->goals.count);
}

static door_set choices_at(const zoning *found, const position *at) {
    door_set choices = 0;
    for (uint32_t lock = 0; lock < found->view->rule->lock_count; lock++)
        if (at->keys[lock] > count_doors(at->opened & found->doors_of[lock]))
            choices |= at->ahead & found->doors_of[lock];
    return choices;
}

// The sets of open doors

// Returns whether the set is new.
static bool note_known(zoning *found, door_set opened) {
    size_t mask = found->known.count - 1;
    size_t slot = (size_t)(weft_random_next(&(weft_random){opened}) & mask);
    while (found->known.items[slot] && found->known.items[slot] != opened)
        slot = (slot + 1) & mask;
    bool is_new = !found->known.items[slot];
    found->known.items[slot] = opened;
    return is_new;
}

// The table is kept at most half full.
static bool make_room(zoning *found, size_t slots) {
    if (!WEFT_RESERVE(found->view->pool, found->known, slots))
        return false;
    found->known.count = slots;
    memset(found->known.items, 0, slots * sizeof *found->known.items);
    for (size_t k = 0; k < found->sets.count; k++)
        note_known(found, found->sets.items[k]);
    return true;
}

static void add_set(zoning *found, door_set opened) {
    if ((2 * found->sets.count < found->known.count || make_room(found, 2 * found->known.count)) &&
        note_known(found, opened))
        (void)WEFT_PUSH(found->view->pool, found->sets, opened);
}

static spending_fault try_orders(zoning *found, const way_node *starts, size_t count,
                                 bool needs_every_goal) {
    found->sets.count = 0;
    if (!make_room(found, LEAST_SLOTS) || !WEFT_PUSH(found->view->pool, found->sets, 0))
        return (spending_fault){"out of memory", WEFT_NONE};
    for (size_t next = 0; next < found->sets.count; next++) {
        position at = position_after(found, found->sets.items[next], starts, count);
        if (has_won(found, needs_every_goal))
            continue;
        door_set choices = choices_at(found, &at);
        if (!choices)
            return (spending_fault){FAULT_STUCK, at.farthest};
        for (; choices; choices &= choices - 1)
            add_set(found, at.opened | (choices & -choices));
        if (found->sets.count > WEFT_MAX_DOOR_SETS)
            return (spending_fault){FAULT_MANY_ORDERS, at.farthest};
    }
    return (spending_fault){0};
}

// Leaves one start in each zone, and none on a door.
static void thin_out_starts(zoning *found) {
    size_t kept = 0;
    found->visit++;
    for (size_t k = 0; k < found->starts.count; k++) {
        way_node start = found->starts.items[k];
        if (weft_flood_doors(found->view, start) || was_seen(found, start))
            continue;
        found->zones.items[found->zone_of[start]].seen = found->visit;
        found->starts.items[kept++] = start;
    }
    found->starts.count = kept;
}

// A player begins at one start, so one of several must do without the keys near the others.
spending_fault weft_zones_judge(zoning *found, map_flood *view) {
    spending_fault fault = weft_zones_find(found, view);
    if (fault.reason)
        return fault;
    thin_out_starts(found);
    const node_list *starts = &found->starts;
    if (starts->count == 0)
        return (spending_fault){FAULT_STUCK, WEFT_NONE};
    found->safe_start = starts->items[0];
    fault = try_orders(found, starts->items, starts->count, view->rule->to.every);
    if (fault.reason || starts->count == 1)
        return fault;
    for (size_t k = 0; k < starts->count; k++) {
        found->safe_start = starts->items[k];
        fault = try_orders(found, &found->safe_start, 1, false);
        if (!fault.reason)
            break;
    }
    return fault;
}
