// Measures how far a finished map is from obeying a path.
#include "repair.h"

enum {
    BYPASS = WEFT_UNIT_VIOLATION,
    MISPLACED = BYPASS / 2, // a token that only has to be moved
    UNFIT = BYPASS,         // a door that would need another tile under it
    STEP = BYPASS / 4,      // too few, or too many
    CROWDED = 4 * BYPASS,   // a door right beside another
};

// A door stands in the way if the step to it, or the one from it, is the only way on.
static int64_t bypasses_at(const cuts *found, uint32_t at) {
    return WEFT_MIN(found->spans.items[at], found->spans.items[at + 1]);
}

// Doors that crowd each other, or an end, make a dull level.
static int64_t crowding_at(const repair *state, uint32_t at) {
    uint32_t locks = state->found.net.rule->lock_count,
             last = (uint32_t)state->found.walk.count - 1;
    uint32_t wanted = last / (2 * locks + 2) >> WEFT_MIN(state->lenience, 31);
    uint32_t room = WEFT_MIN(at, last - at);
    for (uint32_t lock = 0; lock < locks; lock++) {
        uint32_t other = state->door_at[lock];
        room =
            other == WEFT_NONE ? room : WEFT_MIN(room, WEFT_MAX(at, other) - WEFT_MIN(at, other));
    }
    return room == 0        ? WEFT_MAX_COST / WEFT_MAX_LOCKS / 2
           : room >= wanted ? 0
                            : (int64_t)(wanted - room) * CROWDED / wanted;
}

// Chooses the best place for a door, or only among those where one is, and returns its cost.
static int64_t place_door(const repair_rule *rule, repair *state, uint32_t lock, bool as_it_is) {
    const cuts *found = &state->found;
    int64_t least = as_it_is ? 1 : WEFT_MAX_COST / WEFT_MAX_LOCKS / 4;
    uint32_t best = WEFT_NONE, index = door_token(lock);
    bool moves = true;
    for (uint32_t at = 1; at + 1 < found->walk.count; at++) {
        way_node node = found->walk.items[at];
        int64_t cost = BYPASS * bypasses_at(found, at);
        bool is_there =
            cost < least && node_holds(&found->net, node, rule->tokens[index].values.yes);
        if (cost >= least ||
            (!is_there && (as_it_is || !weft_token_allowed(rule, &found->net, index, node))))
            continue;
        if (!is_there)
            cost += MISPLACED + crowding_at(state, at) +
                    (token_fits(rule, &found->net, index, node) ? 0 : UNFIT);
        if (cost < least) {
            least = cost;
            best = at;
            moves = !is_there;
        }
    }
    state->door_at[lock] = best;
    state->misplaced[0] |= (uint32_t)(moves && !as_it_is) << lock;
    return least;
}

// Returns the locks whose keys lie before their doors.
static uint32_t keys_in_reach(const repair_rule *rule, const repair *state) {
    const cuts *found = &state->found;
    uint32_t locks = 0;
    for (const way_node *node = found->reached.items;
         node < found->reached.items + found->reached.count; node++) {
        if (!node_holds(&found->net, *node, rule->any_token))
            continue;
        for (uint32_t lock = 0; lock < rule->path->lock_count; lock++)
            locks |= (uint32_t)(found->bearings[*node].along < state->door_at[lock] &&
                                node_holds(&found->net, *node, rule->path->locks[lock].key.yes))
                     << lock;
    }
    weft_spend(found->net.store, found->reached.count / 4);
    return locks;
}

static int64_t measure_locks(const repair_rule *rule, repair *state) {
    uint32_t count = rule->path->lock_count;
    int64_t cost = 0;
    state->misplaced[0] = state->misplaced[1] = 0;
    if (count == 0)
        return 0;
    for (uint32_t lock = 0; lock < count; lock++)
        place_door(rule, state, lock, true);
    for (uint32_t lock = 0; lock < count; lock++)
        cost += state->door_at[lock] == WEFT_NONE ? place_door(rule, state, lock, false) : 0;
    state->misplaced[1] = (uint32_t)((UINT64_C(1) << count) - 1) & ~keys_in_reach(rule, state);
    return cost + (int64_t)MISPLACED / 2 * __builtin_popcount(state->misplaced[1]);
}

int64_t weft_repair_measure(const repair_rule *rule, repair *state) {
    const cuts *found = &state->found;
    if (rule->path->forbidden)
        return BYPASS * (int64_t)found->bypasses.count;
    if (found->walk.count == 0)
        return WEFT_MAX_COST;
    int64_t excess = (int64_t)(found->walk.count - 1) - rule->path->max_steps;
    return STEP * WEFT_MAX(WEFT_MAX(steps_short(state), excess), 0) + measure_locks(rule, state);
}
