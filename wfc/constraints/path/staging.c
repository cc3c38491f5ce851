// Chooses where along the walk of a finished map its gates should stand. They keep their order, so
// the cheapest places for all of them follow from the cheapest for each and those before it.
#include "repair.h"

enum {
    UNFIT = BYPASS,             // a door that would need another tile under it
    AHEAD_OF_KEYS = 8 * BYPASS, // or behind those of the next lock
    TOO_NEAR = 16 * BYPASS,     // for an apart
    CROWDED = 2 * BYPASS,       // for each of the two ways in which a door can be too near another
    // Costs are scaled by this, and places of equal cost are told apart by chance below it. A door
    // that another constraint turns away then tries another place.
    GRAIN = 1 << 12,
    MOST_CHANCE = GRAIN / (WEFT_MAX_SPENT_DOORS + WEFT_MAX_LOCKS),
};

#define NOWHERE (INT64_MAX / 4)

// A door stands in the way if the step to it, or the one from it, is the only way on.
static int64_t bypasses_at(const cuts *found, uint32_t at) {
    return WEFT_MIN(found->spans.items[at], found->spans.items[at + 1]);
}

static bool is_there(const repair_rule *rule, const cuts *found, uint32_t lock, uint32_t at) {
    return node_holds(&found->net, found->walk.items[at], rule->path->locks[lock].door.yes);
}

static int64_t cost_at(const repair_rule *rule, const cuts *found, uint32_t lock, uint32_t at) {
    int64_t cost = BYPASS * bypasses_at(found, at);
    way_node node = found->walk.items[at];
    if (is_there(rule, found, lock, at))
        return cost;
    if (!weft_token_allowed(rule, &found->net, door_token(lock), node))
        return NOWHERE;
    return cost + MISPLACED + (token_fits(rule, &found->net, door_token(lock), node) ? 0 : UNFIT);
}

// Room. Doors that crowd each other, or an end, make a dull level.

static bool measure_land(repair *state) {
    const cuts *found = &state->found;
    if (!WEFT_RESERVE(weft_store_pool(found->net.store), state->land, found->walk.count))
        return false;
    uint32_t *land = state->land.items;
    memset(land, 0, found->walk.count * sizeof *land);
    for (size_t k = 0; k < found->reached.count; k++)
        land[found->bearings[found->reached.items[k]].along]++;
    for (size_t at = 1; at < found->walk.count; at++)
        land[at] += land[at - 1];
    return true;
}

// How many of the two kinds of room, steps and land, lie between two places of the walk.
static uint32_t room_between(const repair *state, uint32_t earlier, uint32_t later) {
    const cuts *found = &state->found;
    uint64_t parts = (uint64_t)(2 * state->gates.count + 2) << WEFT_MIN(state->lenience, 31);
    if ((later - earlier) * parts < found->walk.count - 1)
        return 0;
    return 1 + ((state->land.items[later] - state->land.items[earlier]) * parts >=
                found->reached.count);
}

// The cheapest places

// The best place so far for the gate before, among those of some kind.
typedef struct forerunner {
    uint32_t best, next;
} forerunner;

static void consider(forerunner *kept, const placing *row, uint32_t at) {
    if (row[at].cost < (kept->best == WEFT_NONE ? NOWHERE : row[kept->best].cost))
        kept->best = at;
}

static void follow(placing *made, const placing *before, forerunner from, int64_t cost) {
    if (from.best != WEFT_NONE && before[from.best].cost + cost < made->cost) {
        made->cost = before[from.best].cost + cost;
        made->before = from.best;
    }
}

// Adds to each cost of a row that of the gates before. Two that are in place crowd nobody.
static void link_rows(const repair *state, const placing *before, placing *row) {
    forerunner by_room[3] = {{WEFT_NONE, 0}, {WEFT_NONE, 0}, {WEFT_NONE, 0}};
    forerunner in_place = {WEFT_NONE, 0};
    for (uint32_t at = 1; at < state->found.walk.count; at++) {
        for (uint32_t room = 0; room < WEFT_LENGTH(by_room); room++)
            for (forerunner *kept = &by_room[room];
                 kept->next < at && room_between(state, kept->next, at) >= room;)
                consider(kept, before, kept->next++);
        if (before[at - 1].is_there)
            consider(&in_place, before, at - 1);
        int64_t own = row[at].cost;
        row[at].cost = NOWHERE;
        if (row[at].is_there)
            follow(&row[at], before, in_place, own);
        for (uint32_t room = 0; room < WEFT_LENGTH(by_room); room++)
            follow(&row[at], before, by_room[room], own + (int64_t)(2 - room) * CROWDED * GRAIN);
    }
}

// Once a repair has stalled, keys may be what cannot move. A gate should then stand behind the
// keys that it needs, and the first of a lock before those of the next.
static stretch room_by_keys(const repair *state, const gate *placed) {
    stretch room = {0, WEFT_NONE};
    uint32_t needed = 0;
    for (const gate *each = state->gates.items; each <= placed; each++)
        needed += each->lock == placed->lock ? each->keys : 0;
    bool guards_keys = state->found.net.rule->ordered && needed == placed->keys;
    EACH_PIECE (key, state) {
        if (key->token == key_token(placed->lock) && needed > 0 && --needed == 0)
            room.first = key->along + 1;
        if (guards_keys && key->token == key_token(placed->lock + 1))
            room.end = WEFT_MIN(room.end, key->along);
    }
    return state->anchored ? room : (stretch){0, WEFT_NONE};
}

static void price_row(const repair_rule *rule, repair *state, const gate *placed, bool keeps_apart,
                      placing *row) {
    const cuts *found = &state->found;
    uint32_t lock = placed->lock;
    stretch room = room_by_keys(state, placed);
    if (keeps_apart)
        weft_repair_note_distances(rule, state, door_token(lock));
    for (uint32_t at = 1; at + 1 < found->walk.count; at++) {
        int64_t cost = cost_at(rule, found, lock, at) +
                       (int64_t)AHEAD_OF_KEYS * ((at < room.first) + (at >= room.end));
        row[at].is_there = is_there(rule, found, lock, at);
        if (keeps_apart && !row[at].is_there &&
            !weft_repair_has_room(state, door_token(lock), found->walk.items[at]))
            cost += TOO_NEAR;
        if (cost < NOWHERE)
            row[at].cost = cost * GRAIN + (row[at].is_there ? 0 : draw(state, MOST_CHANCE));
    }
}

// The table has a row for each gate, between one for the start and one for the goal.
int64_t weft_repair_stage_gates(const repair_rule *rule, repair *state, bool keeps_apart) {
    const cuts *found = &state->found;
    size_t width = found->walk.count, rows = state->gates.count + 2;
    if (width < rows || !measure_land(state) ||
        !WEFT_RESERVE(weft_store_pool(found->net.store), state->table, rows * width))
        return -1;
    placing *table = state->table.items, *goal = &table[rows * width - 1];
    for (placing *each = table; each <= goal; each++)
        *each = (placing){.cost = NOWHERE};
    *table = *goal = (placing){.is_there = true};
    for (size_t row = 1; row < rows; row++) {
        if (row + 1 < rows)
            price_row(rule, state, &state->gates.items[row - 1], keeps_apart, table + row * width);
        link_rows(state, table + (row - 1) * width, table + row * width);
    }
    weft_spend(found->net.store, rows * width / 2 + found->reached.count / 8);
    if (goal->cost >= NOWHERE)
        return -1;
    for (size_t row = rows - 2, at = goal->before; row > 0; at = table[row-- * width + at].before) {
        state->gates.items[row - 1].at = (uint32_t)at;
        state->gates.items[row - 1].is_there = table[row * width + at].is_there;
    }
    return goal->cost / GRAIN;
}
