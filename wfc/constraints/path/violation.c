// Measures how far a finished map is from obeying a path.
#include <stdlib.h>

#include "repair.h"

enum {
    STEP = BYPASS / 4, // too few, or too many
    LOST_KEY = MISPLACED / 2,
    NO_PLACE = 64 * BYPASS, // for a gate, on this walk
    // A search that has begun anew this often settles for doors that guard nothing.
    PATIENT_RESTARTS = 8,
};

// The doors and keys of the map

static uint32_t along_of(const cuts *found, weft_cell cell) {
    const way *walked = &found->net.rule->way;
    uint32_t along = WEFT_NONE;
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        along = WEFT_MIN(along, found->bearings[node_at(walked, cell, lane)].along);
    return along;
}

static int by_along(const void *first, const void *second) {
    const piece *a = first, *b = second;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    if (a->cell != b->cell)
        return a->cell < b->cell ? -1 : 1;
    return (a->token > b->token) - (a->token < b->token);
}

static void list_pieces(const repair_rule *rule, repair *state) {
    const cuts *found = &state->found;
    const way *walked = &rule->path->way;
    state->pieces.count = 0;
    for (weft_cell cell = 0; cell < walked->cell_count; cell++) {
        way_node node = node_at(walked, cell, 0);
        if (!node_holds(&found->net, node, rule->any_token))
            continue;
        for (uint32_t index = FIRST_DOOR; index < rule->token_count; index++)
            if (node_holds(&found->net, node, rule->tokens[index].values.yes))
                (void)WEFT_PUSH(weft_store_pool(found->net.store), state->pieces,
                                (piece){index, cell, along_of(found, cell), false, false});
    }
    if (state->pieces.count > 1)
        qsort(state->pieces.items, state->pieces.count, sizeof(piece), by_along);
    weft_spend(found->net.store, walked->cell_count / 8);
}

static uint32_t count_pieces(const repair *state, uint32_t index) {
    uint32_t count = 0;
    EACH_PIECE (each, state)
        count += each->token == index;
    return count;
}

static bool has_pinned_door(const repair_rule *rule, const repair *state) {
    const weft_map *map = rule->path->map;
    EACH_PIECE (each, state)
        if (each->token == door_token(lock_of_token(each->token)) &&
            weft_bits_within(weft_root_bits(state->found.net.store, map->first + each->cell),
                             rule->tokens[each->token].values.yes, map->words))
            return true;
    return false;
}

// The gates, and their order

static void add_gates(repair *state, uint32_t lock, uint32_t count, uint32_t keys) {
    for (uint32_t k = 0; k < count; k++)
        (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->gates,
                        (gate){.lock = lock, .keys = keys});
}

// Where the doors cannot all be gates, one is, and the keys of all should lie before it.
static void list_gates(const repair_rule *rule, repair *state) {
    const path_rule *path = rule->path;
    bool settles =
        (state->lenience > 0 && has_pinned_door(rule, state)) ||
        (state->lenience > 1 && weft_store_restarts(state->found.net.store) >= PATIENT_RESTARTS);
    uint32_t left[WEFT_MAX_LOCKS], keys[WEFT_MAX_LOCKS];
    for (uint32_t lock = 0; lock < path->lock_count; lock++) {
        uint32_t pairs =
            WEFT_MIN(count_pieces(state, door_token(lock)), count_pieces(state, key_token(lock)));
        pairs = path->spent >> lock & 1 ? WEFT_MIN(pairs, WEFT_MAX_SPENT_DOORS) : 1;
        pairs = WEFT_MAX(pairs, weft_lock_demand(path, lock).gates);
        left[lock] = settles ? 1 : pairs;
        keys[lock] = settles ? pairs : 1;
    }
    state->gates.count = 0;
    EACH_PIECE (each, state) {
        uint32_t lock = lock_of_token(each->token);
        if (!path->ordered && each->token == door_token(lock) && left[lock] > 0) {
            add_gates(state, lock, 1, keys[lock]);
            left[lock]--;
        }
    }
    for (uint32_t lock = 0; lock < path->lock_count; lock++)
        add_gates(state, lock, left[lock], keys[lock]);
}

// Keys

// Marks the doors that are gates. Returns whether all gates have theirs.
static bool claim_doors(const repair_rule *rule, repair *state) {
    size_t claimed = 0;
    EACH_GATE (each, state) {
        weft_cell cell = cell_of_node(&rule->path->way, state->found.walk.items[each->at]);
        EACH_PIECE (door, state)
            door->used |= door->cell == cell && door->token == door_token(each->lock);
        claimed += each->is_there;
    }
    return claimed == state->gates.count;
}

static void claim_keys(repair *state, gate *locked) {
    EACH_PIECE (key, state)
        if (locked->missing > 0 && key->token == key_token(locked->lock) && !key->used &&
            key->along >= locked->keys_from && key->along < locked->at) {
            key->used = true;
            locked->missing--;
        }
}

// Keys wait until the doors are in place. At first each must lie behind the gate before its own.
static int64_t measure_keys(const repair_rule *rule, repair *state) {
    bool strict = has_stages(rule->path) && state->lenience == 0;
    int64_t cost = 0;
    state->has_doors = claim_doors(rule, state);
    EACH_GATE (each, state) {
        each->keys_from = strict && each > state->gates.items ? each[-1].at + 1
                                                              : first_place_of(state, each->lock);
        each->missing = each->keys;
        if (state->has_doors)
            claim_keys(state, each);
        // Whether the further keys are needed is for weft_zones_judge to say.
        state->doubts += each->missing < each->keys ? each->missing : 0;
        cost += each->missing == each->keys ? LOST_KEY + each->keys : 0;
    }
    return cost;
}

// A further key may lie too early. A further door may be in the way, or waste a key.
static int64_t measure_strays(const repair_rule *rule, repair *state) {
    const cuts *found = &state->found;
    int64_t cost = 0;
    EACH_PIECE (each, state) {
        uint32_t lock = lock_of_token(each->token);
        if (each->used || each->along == WEFT_NONE) {
            each->strays = false;
        } else if (each->token == key_token(lock)) {
            each->strays = each->along < first_place_of(state, lock);
            cost += each->strays && state->has_doors;
        } else {
            each->strays =
                each->along <= state->gates.items[state->gates.count - 1].at ||
                cell_of_node(&rule->path->way, found->walk.items[each->along]) == each->cell;
            state->doubts += each->strays && state->has_doors;
        }
    }
    return cost;
}

// While they wait they cost the most that they may come to, so that no door's move is a loss.
static int64_t measure_pieces(const repair_rule *rule, repair *state) {
    state->doubts = 0;
    int64_t cost = measure_keys(rule, state);
    cost += has_stages(rule->path) ? measure_strays(rule, state) : 0;
    return cost + (state->has_doors || !has_stages(rule->path) ? 0 : (int64_t)state->pieces.count);
}

static bool can_get_stuck(const repair_rule *rule, repair *state) {
    weft_store *store = state->found.net.store;
    if (!state->view.rule && !weft_flood_init(&state->view, rule->path, weft_store_pool(store)))
        return true;
    state->view.domains = state->found.net.domains;
    state->view.work = 0;
    bool stuck = weft_zones_judge(&state->zones, &state->view).reason != NULL;
    weft_spend(store, state->view.work);
    return stuck;
}

static int64_t measure_locks(const repair_rule *rule, repair *state, bool afresh) {
    list_pieces(rule, state);
    if (afresh || state->gates.count == 0)
        list_gates(rule, state);
    int64_t cost = weft_repair_stage_gates(rule, state);
    state->is_staged = cost >= 0;
    if (!state->is_staged) {
        size_t needed = state->gates.count + 2;
        return NO_PLACE * (int64_t)(2 * needed - WEFT_MIN(state->found.walk.count, needed));
    }
    cost += measure_pieces(rule, state);
    if (cost > 0 || !has_stages(rule->path))
        return cost + state->doubts;
    bool is_exact = rule->path->spent || !rule->path->moves;
    return is_exact && can_get_stuck(rule, state) ? WEFT_MAX(state->doubts, 1) : 0;
}

int64_t weft_repair_measure(const repair_rule *rule, repair *state, bool afresh) {
    const cuts *found = &state->found;
    state->is_staged = false;
    if (rule->path->forbidden)
        return BYPASS * (int64_t)found->bypasses.count;
    if (found->walk.count == 0)
        return WEFT_MAX_COST;
    int64_t excess = (int64_t)(found->walk.count - 1) - rule->path->max_steps;
    return STEP * WEFT_MAX(WEFT_MAX(steps_short(state), excess), 0) +
           (rule->path->lock_count > 0 ? measure_locks(rule, state, afresh) : 0);
}
