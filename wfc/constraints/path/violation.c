// Measures how far a finished map is from obeying a path.
#include "repair.h"

enum {
    STEP = BYPASS / 4, // too few, or too many
    LOST_KEY = MISPLACED / 2,
    NO_PLACE = 64 * BYPASS, // for a gate, on this walk
    // A search that has begun anew this often settles for doors that guard nothing.
    PATIENT_RESTARTS = 8,
};

// Returns NULL if out of memory.
static map_flood *view_of(repair *state) {
    const network *net = &state->found.net;
    if (!state->view.rule && !weft_flood_init(&state->view, net->rule, weft_store_pool(net->store)))
        return NULL;
    state->view.domains = net->domains;
    state->view.work = 0;
    return weft_pool_error(state->view.pool) ? NULL : &state->view;
}

// Such a lock needs no gate, as when its door is that of a vault.
static bool guards_next_keys(repair *state, uint32_t lock) {
    const path_rule *path = state->found.net.rule;
    map_flood *view = path->ordered && lock + 1 < path->lock_count ? view_of(state) : NULL;
    if (!view)
        return false;
    view->shut = (lock_set)1 << lock;
    weft_flood_from(view, state->found.ends[0].items, state->found.ends[0].count);
    weft_spend(state->found.net.store, view->work);
    return !(view->keys >> (lock + 1) & 1);
}

// The gates, and their order

static uint32_t count_pieces(const repair *state, uint32_t index) {
    uint32_t count = 0;
    EACH_PIECE (each, state)
        count += each->token == index;
    return count;
}

static bool is_on_walk(const cuts *found, const piece *asked) {
    return asked->along != WEFT_NONE &&
           cell_of_node(&found->net.rule->way, found->walk.items[asked->along]) == asked->cell;
}

// What a lock has left to hand out.
typedef struct gate_tally {
    uint32_t gates, keys;
} gate_tally;

static void add_gate(repair *state, uint32_t lock, gate_tally *left) {
    gate added = {.lock = lock, .keys = left->keys - --left->gates};
    left->keys = left->gates;
    (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->gates, added);
}

// Doors that a stalled repair has not brought onto the walk are likely to be fixed where they are.
static uint32_t count_movable(repair *state, uint32_t lock) {
    uint32_t on_walk = 0;
    EACH_PIECE (each, state)
        on_walk += each->token == door_token(lock) && is_on_walk(&state->found, each);
    return on_walk > 0 || guards_next_keys(state, lock) ? on_walk : 1;
}

// Those are counted once, since the map may be made anew when another constraint is relaxed.
static uint32_t gates_to_expect(repair *state, uint32_t lock, uint32_t pairs) {
    if (state->lenience > 1 && weft_store_restarts(state->found.net.store) >= PATIENT_RESTARTS)
        return 1;
    if (!state->anchored)
        state->movable[lock] = WEFT_NONE;
    else if (state->movable[lock] == WEFT_NONE)
        state->movable[lock] = count_movable(state, lock);
    return WEFT_MIN(state->movable[lock], pairs);
}

// The keys to doors that are no gates should lie before the lock's first gate.
static void list_gates(const repair_rule *rule, repair *state) {
    const path_rule *path = rule->path;
    gate_tally left[WEFT_MAX_LOCKS];
    state->gateless = 0;
    for (uint32_t lock = 0; lock < path->lock_count; lock++) {
        uint32_t pairs =
            WEFT_MIN(count_pieces(state, door_token(lock)), count_pieces(state, key_token(lock)));
        pairs = path->spent >> lock & 1 ? WEFT_MIN(pairs, WEFT_MAX_SPENT_DOORS) : 1;
        pairs = WEFT_MAX(pairs, weft_lock_demand(path, lock).gates);
        left[lock] = (gate_tally){gates_to_expect(state, lock, pairs), pairs};
        state->gateless |= (lock_set)(left[lock].gates == 0) << lock;
    }
    state->gates.count = 0;
    EACH_PIECE (each, state) {
        uint32_t lock = lock_of_token(each->token);
        if (!path->ordered && each->token == door_token(lock) && left[lock].gates > 0)
            add_gate(state, lock, &left[lock]);
    }
    for (uint32_t lock = 0; lock < path->lock_count; lock++)
        while (left[lock].gates > 0)
            add_gate(state, lock, &left[lock]);
}

// Keys

// Marks the doors that are gates. Returns whether all gates have theirs.
static bool claim_doors(const repair_rule *rule, repair *state) {
    size_t claimed = 0;
    EACH_PIECE (each, state)
        each->used = false;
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

// A further key may lie out of turn. A further door may be in the way, or waste a key.
static int64_t measure_strays(repair *state) {
    const cuts *found = &state->found;
    int64_t cost = 0;
    EACH_PIECE (each, state) {
        uint32_t lock = lock_of_token(each->token);
        if (each->used || each->along == WEFT_NONE) {
            each->strays = false;
        } else if (each->token == key_token(lock)) {
            stretch room = room_for_spare_keys(state, lock);
            each->strays = each->along < room.first || each->along >= room.end;
            cost += each->strays && state->has_doors;
        } else {
            each->strays = each->along <= state->gates.items[state->gates.count - 1].at ||
                           is_on_walk(found, each);
            state->doubts += each->strays && state->has_doors;
        }
    }
    return cost;
}

// While they wait they cost the most that they may come to, so that no door's move is a loss.
static int64_t measure_pieces(const repair_rule *rule, repair *state) {
    state->doubts = 0;
    int64_t cost = measure_keys(rule, state);
    cost += has_stages(rule->path) ? measure_strays(state) : 0;
    return cost + (state->has_doors || !has_stages(rule->path) ? 0 : (int64_t)state->pieces.count);
}

static bool can_get_stuck(repair *state) {
    map_flood *view = view_of(state);
    bool stuck = !view || weft_zones_judge(&state->zones, view).reason;
    weft_spend(state->found.net.store, state->view.work);
    return stuck;
}

static int64_t measure_locks(const repair_rule *rule, repair *state, bool afresh) {
    weft_repair_list_pieces(rule, state);
    if (afresh || state->gates.count == 0)
        list_gates(rule, state);
    int64_t cost = weft_repair_stage_gates(rule, state, false);
    if (cost >= 0 && rule->path->map->aparts.count > 0 && !claim_doors(rule, state))
        cost = weft_repair_stage_gates(rule, state, true);
    state->is_staged = cost >= 0;
    if (!state->is_staged) {
        size_t needed = state->gates.count + 2;
        return NO_PLACE * (int64_t)(2 * needed - WEFT_MIN(state->found.walk.count, needed));
    }
    cost += measure_pieces(rule, state);
    for (lock_set left = state->gateless; left; left &= left - 1)
        cost += guards_next_keys(state, (uint32_t)__builtin_ctz(left)) ? 0 : NO_PLACE;
    if (cost > 0 || !has_stages(rule->path))
        return cost + state->doubts;
    bool is_exact = rule->path->spent || !rule->path->moves;
    return is_exact && can_get_stuck(state) ? WEFT_MAX(state->doubts, 1) : 0;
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
