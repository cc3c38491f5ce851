// Repairs a relaxed path on a finished map. A planned route can ask for what the rules cannot
// build, such as a door in the middle of a room. So this takes the map as it comes: it puts doors
// where the shortest walk has fewest bypasses, walls those up, and blocks that walk for as long as
// it is short.
#include "tokens.h"

enum {
    BYPASS = WEFT_UNIT_VIOLATION,
    MISPLACED = BYPASS / 2, // a token that only has to be moved
    UNFIT = BYPASS,         // a door that would need another tile under it
    STEP = BYPASS / 4,      // too few, or too many
    CROWDED = 4 * BYPASS,   // a door right beside another
    NARROW_TRIES = 2,
    MOST_MOVED = 16, // cells that a token is taken from
};

typedef struct token_move {
    uint32_t token;
    way_node to;
} token_move;

typedef struct repair {
    cuts found;
    uint32_t door_at[WEFT_MAX_LOCKS]; // where along the walk each door is, or should be
    uint32_t misplaced[2];            // a bit for each lock whose door, or whose key, must move
    uint32_t lenience;                // how often the spacing of doors has been halved
    int64_t latest, kept;             // violations: of the last round, and of the map that stands

    // What would help that map.
    WEFT_ARRAY(path_step) to_block;
    WEFT_ARRAY(token_move) moves;

    // What this round is trying.
    WEFT_ARRAY(path_need) needs;
    size_t proposed;
    bool aimed;
} repair;

static uint32_t draw(const repair *state, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(state->found.net.store), bound);
}

// The measure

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

static int64_t steps_short(const repair *state) {
    return (int64_t)state->found.net.rule->min_steps - (int64_t)(state->found.walk.count - 1);
}

static int64_t measure(const repair_rule *rule, repair *state) {
    const cuts *found = &state->found;
    if (rule->path->forbidden)
        return BYPASS * (int64_t)found->bypasses.count;
    if (found->walk.count == 0)
        return WEFT_MAX_COST;
    int64_t excess = (int64_t)(found->walk.count - 1) - rule->path->max_steps;
    return STEP * WEFT_MAX(WEFT_MAX(steps_short(state), excess), 0) + measure_locks(rule, state);
}

// What would help

static bool spans_a_door(const repair *state, path_step bypass) {
    const cuts *found = &state->found;
    for (uint32_t lock = 0; lock < found->net.rule->lock_count; lock++) {
        uint32_t at = state->door_at[lock];
        at += at != WEFT_NONE && found->spans.items[at + 1] < found->spans.items[at];
        if (found->bearings[bypass.from].along < at && found->bearings[bypass.to].along >= at)
            return true;
    }
    return found->net.rule->forbidden;
}

// Blocking the walk is likeliest to lengthen it where it has few bypasses.
static uint32_t draw_narrow_step(const repair *state) {
    const cuts *found = &state->found;
    uint32_t best = 1 + draw(state, found->walk.count - 1);
    for (int tries = 0; tries < NARROW_TRIES; tries++) {
        uint32_t at = 1 + draw(state, found->walk.count - 1);
        best = found->spans.items[at] > 0 && found->spans.items[at] < found->spans.items[best]
                   ? at
                   : best;
    }
    return best;
}

static void list_steps_to_block(repair *state, weft_pool *pool) {
    const cuts *found = &state->found;
    state->to_block.count = 0;
    for (size_t k = 0; k < found->bypasses.count; k++)
        if (spans_a_door(state, found->bypasses.items[k]))
            (void)WEFT_PUSH(pool, state->to_block, found->bypasses.items[k]);
}

// Of the nodes on which a token fits, one of those that score most. A key is best far from the walk
// and shortly before its door, and an end far from the other.
static way_node find_spot(const repair_rule *rule, const repair *state, uint32_t index) {
    const cuts *found = &state->found;
    uint32_t last = (uint32_t)found->walk.count - 1;
    uint32_t limit = index < FIRST_DOOR ? WEFT_NONE : state->door_at[(index - FIRST_DOOR) / 2];
    way_node best = WEFT_NONE;
    uint64_t most = 0, salt = weft_random_next(weft_store_random(found->net.store));
    for (const way_node *node = found->reached.items;
         node < found->reached.items + found->reached.count; node++) {
        bearing at = found->bearings[*node];
        uint64_t score = 1 + (index == START ? last - at.along : at.along) +
                         (uint64_t)at.away * (index < FIRST_DOOR ? 1 : 2);
        score *=
            256 +
            ((*node * UINT64_C(0x9e3779b97f4a7c15) ^ salt) * UINT64_C(0xbf58476d1ce4e5b9) >> 57);
        bool one_way = found->net.rule->moves && index >= FIRST_DOOR && at.away > 0;
        if (score > most && at.along < limit && !one_way &&
            token_fits(rule, &found->net, index, *node)) {
            most = score;
            best = *node;
        }
    }
    weft_spend(found->net.store, found->reached.count / 8);
    return best;
}

static void add_move(repair *state, uint32_t index, way_node to) {
    if (to != WEFT_NONE)
        (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->moves,
                        (token_move){index, to});
}

static void advise(const repair_rule *rule, repair *state, weft_pool *pool) {
    const cuts *found = &state->found;
    list_steps_to_block(state, pool);
    state->moves.count = 0;
    if (found->walk.count < 2)
        return;
    size_t blocks = steps_short(state) > 0 ? WEFT_MAX(state->to_block.count, 16) : 0;
    for (size_t k = 0; k < blocks; k++) {
        uint32_t at = draw_narrow_step(state);
        (void)WEFT_PUSH(pool, state->to_block,
                        (path_step){found->walk.items[at - 1], found->walk.items[at], 1});
    }
    for (uint32_t lock = 0; lock < rule->path->lock_count; lock++) {
        uint32_t at = state->door_at[lock];
        if (at != WEFT_NONE && state->misplaced[0] >> lock & 1)
            add_move(state, door_token(lock), found->walk.items[at]);
        if (at != WEFT_NONE && state->misplaced[1] >> lock & 1)
            add_move(state, key_token(lock), find_spot(rule, state, key_token(lock)));
    }
    uint32_t end = draw(state, 2);
    if (rule->path->from.cells.cell_count + rule->path->to.cells.cell_count > 2)
        add_move(state, end, find_spot(rule, state, end));
}

static int64_t violation(const weft_call *call) {
    const repair_rule *rule = call->data;
    repair *state = call->state;
    state->lenience += call->from_scratch;
    if (!weft_cuts_find(&state->found, rule->path, call))
        return WEFT_MAX_COST;
    state->latest = measure(rule, state);
    if (call->from_scratch || state->latest <= state->kept)
        advise(rule, state, weft_store_pool(call->store));
    return state->latest;
}

// The rounds

static void add_need(repair *state, path_need added) {
    (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->needs, added);
}

// The window is the token's new cell, and those that it is taken from.
static weft_var aim_move(const weft_call *call, token_move move) {
    const repair_rule *rule = call->data;
    repair *state = call->state;
    const way *walked = &rule->path->way;
    const value_split *values = &rule->tokens[move.token].values;
    weft_cell to = cell_of_node(walked, move.to);
    weft_var window[MOST_MOVED + 1] = {call->first + to};
    size_t count = 1;
    add_need(state, (path_need){values, to, false});
    for (weft_cell cell = 0; cell < walked->cell_count && count <= MOST_MOVED; cell++)
        if (cell != to && node_holds(&state->found.net, node_at(walked, cell, 0), values->yes)) {
            window[count++] = call->first + cell;
            add_need(state, (path_need){&walked->any_lane, cell, false});
            add_need(state, (path_need){values, cell, true});
        }
    weft_spend(call->store, walked->cell_count / 8);
    weft_propose_window(call->store, window, count);
    return window[0];
}

// Asks for the opposite of one of the things that a step needs.
static void block(repair *state, path_step blocked) {
    const network *net = &state->found.net;
    path_step steps[MOST_STEPS];
    path_need needs[MOST_NEEDS];
    for (size_t k = weft_steps_from(net->rule, blocked.from, steps); k-- > 0;)
        if (steps[k].to == blocked.to && weft_step_certain(net->rule, net->domains, steps[k])) {
            path_need broken = needs[draw(state, weft_step_needs(net->rule, steps[k], needs))];
            broken.negated = !broken.negated;
            add_need(state, broken);
        }
}

static void enter(const weft_call *call, weft_phase phase) {
    repair *state = call->state;
    if (phase == WEFT_PHASE_START)
        state->lenience = WEFT_NONE;
    if (phase == WEFT_PHASE_RESTORE)
        state->latest = state->kept;
    if (phase == WEFT_PHASE_DECIDE)
        return;
    state->kept = state->latest;
    state->needs.count = state->aimed ? state->needs.count : 0;
    state->proposed = 0;
    state->aimed = false;
}

static weft_var aim(const weft_call *call) {
    const repair_rule *rule = call->data;
    repair *state = call->state;
    state->needs.count = 0;
    state->aimed = true;
    // A move is tried once for each map.
    if (state->moves.count > 0 && (state->to_block.count == 0 || draw(state, 2)))
        return aim_move(call, state->moves.items[--state->moves.count]);
    if (state->to_block.count == 0) {
        uint32_t at = state->door_at[draw(state, WEFT_MAX(rule->path->lock_count, 1))];
        const node_list *walk = &state->found.walk;
        at = at < walk->count && draw(state, 2) ? at : draw(state, walk->count + 1);
        return at < walk->count ? call->first + cell_of_node(&rule->path->way, walk->items[at])
                                : WEFT_NONE;
    }
    path_step chosen = state->to_block.items[draw(state, state->to_block.count)];
    if (draw(state, 4) > 0)
        block(state, chosen);
    for (size_t k = 0; !chosen.kind && state->needs.count > 0 && k < state->to_block.count; k++)
        if (!state->to_block.items[k].kind && draw(state, 2))
            block(state, state->to_block.items[k]);
    return call->first + cell_of_node(&rule->path->way, chosen.to);
}

static bool steer(const weft_call *call) {
    repair *state = call->state;
    while (state->proposed < state->needs.count) {
        path_need next = state->needs.items[state->proposed++];
        if (weft_propose(call->store, call->first + next.cell, needed_values(next)))
            break;
    }
    return true;
}

static void *create(const weft_call *call) {
    return WEFT_NEW(weft_store_pool(call->store), repair, 1);
}

static const weft_propagator propagator = {
    .name = "path",
    .check = weft_path_checked_already,
    .create = create,
    .steer = steer,
    .enter = enter,
    .violation = violation,
    .aim = aim,
};

void weft_post_repair(weft_map *map, const path_rule *path) {
    repair_rule rule = {.path = path};
    weft_list_tokens(map, &rule);
    weft_map_post_part(map, &propagator, &rule, sizeof rule, WEFT_WAKE_NEVER);
}
