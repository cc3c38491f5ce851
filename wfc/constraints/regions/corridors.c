// Joins sown regions by the shortest corridors that will do. Left to itself, a connected constraint
// opens a cell only when it is the last way through, and those ways wander.
//
// One breadth-first search spreads from everything that is sure to be walkable. Where two fronts
// meet that are not joined yet, the way back from there to each is a corridor.
#include "corridors.h"
#include "../path/path.h"

extern const weft_kind weft_connected_kind;

static const way *wider_network(const sowing_rule *rule) {
    const weft_map *map = rule->map;
    for (size_t k = 0; k < map->networks.count; k++) {
        const way *network = map->networks.items[k];
        if (network->lane_bits == 0 &&
            weft_bits_within(rule->values.yes, network->any_lane.yes, map->words) &&
            !weft_bits_equal(rule->values.yes, network->any_lane.yes, map->words))
            return network;
    }
    return NULL;
}

// A map keeps a network for each of its connected constraints, in their order.
static range loops_of(const weft_map *map, const way *network) {
    size_t index = 0;
    for (const posted_spec *spec = map->specs.items;; spec++) {
        const weft_connected_def *def = spec->def;
        if (spec->kind == &weft_connected_kind && map->networks.items[index++] == network)
            return (range){def->min_loops, WEFT_MAX(def->min_loops, def->max_loops)};
    }
}

static void prepare_loops(corridors *state, const weft_map *map, weft_pool *pool) {
    state->loops = loops_of(map, state->network);
    state->steps = WEFT_NEW(pool, uint32_t, state->loops.most > 0 ? map->cell_count : 0);
    state->doors = WEFT_NEW(pool, uint64_t, map->words);
    for (size_t k = 0; state->doors && k < map->paths.count; k++)
        for (uint32_t lock = 0; lock < map->paths.items[k]->lock_count; lock++)
            weft_bits_or(state->doors, map->paths.items[k]->locks[lock].door.yes, map->words);
}

static void *create(const weft_call *call) {
    const sowing_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    setting asked = weft_sowing_setting(rule, pool);
    corridors state = {.network = asked.likeliest == SOLID && (rule->late || asked.for_gates)
                                      ? wider_network(rule)
                                      : NULL};
    if (state.network) {
        state.way_back = WEFT_NEW(pool, uint8_t, rule->map->cell_count);
        state.parents = WEFT_NEW(pool, weft_cell, rule->map->cell_count);
        state.queue = WEFT_NEW(pool, weft_cell, rule->map->cell_count);
    }
    if (state.network && rule->late)
        prepare_loops(&state, rule->map, pool);
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static weft_cell root_of(const corridors *state, weft_cell cell) {
    while (state->parents[cell] != cell)
        cell = state->parents[cell] = state->parents[state->parents[cell]];
    return cell;
}

size_t weft_corridors_list_sources(corridors *state, weft_random *random) {
    size_t count = 0;
    for (weft_cell cell = 0; cell < state->network->cell_count; cell++) {
        bool is_source = !meets(state, cell, state->network->any_lane.no);
        state->parents[cell] = cell;
        state->way_back[cell] = is_source ? SOURCE : UNREACHED;
        if (!is_source)
            continue;
        size_t place = (size_t)weft_random_below(random, ++count);
        state->queue[count - 1] = state->queue[place];
        state->queue[place] = cell;
    }
    return count;
}

void weft_corridors_lay_from(corridors *state, weft_pool *pool, opening last) {
    (void)WEFT_PUSH(pool, state->agenda, last);
    while (state->way_back[last.cell] != SOURCE) {
        opening back = {last.cell, state->way_back[last.cell]};
        last = facing(state, back);
        (void)WEFT_PUSH(pool, state->agenda, back);
        (void)WEFT_PUSH(pool, state->agenda, last);
    }
}

// Sources that touch are joined before any front can meet another.
static void plan_corridors(corridors *state, weft_store *store) {
    size_t sources = weft_corridors_list_sources(state, weft_store_random(store)), count = sources;
    for (size_t turn = 0; turn < sources + count; turn++)
        for (uint32_t side = 0; side < state->network->links.side_count; side++) {
            opening near = {state->queue[turn < sources ? turn : turn - sources], side};
            opening far = facing(state, near);
            if (!may_pass(state, near) || (turn < sources && state->way_back[far.cell] != SOURCE))
                continue;
            if (state->way_back[far.cell] == UNREACHED) {
                state->way_back[far.cell] = (uint8_t)far.side;
                state->parents[state->queue[count++] = far.cell] = near.cell;
            } else if (root_of(state, near.cell) != root_of(state, far.cell)) {
                state->parents[root_of(state, near.cell)] = root_of(state, far.cell);
                weft_corridors_lay_from(state, weft_store_pool(store), near);
                weft_corridors_lay_from(state, weft_store_pool(store), far);
            }
        }
    weft_spend(store, count);
}

// It aims low, since more loops may come by chance.
static uint32_t draw_loops(const corridors *state, weft_random *random) {
    uint32_t play = WEFT_MIN((state->loops.most - state->loops.least) / 2, state->loops.least);
    return state->loops.least + (play > 0 ? (uint32_t)weft_random_below(random, play + 1) : 0);
}

static bool steer(const weft_call *call) {
    const sowing_rule *rule = call->data;
    corridors *state = call->state;
    while (state->proposed < state->agenda.count) {
        opening next = state->agenda.items[state->proposed++];
        if (weft_propose(call->store, call->first + next.cell,
                         state->network->open[0][next.side].yes))
            return true;
    }
    if (!state->network || (state->planned && state->loops_left == 0))
        return true;
    state->domains = cell_domains(call);
    if (!state->planned) {
        plan_corridors(state, call->store);
        state->loops_left = draw_loops(state, weft_store_random(call->store));
    } else if (weft_corridors_plan_shortcut(state, call->store, rule->map->topology)) {
        state->loops_left--;
    } else {
        state->loops_left = 0;
    }
    state->planned = true;
    return weft_pause(call->store);
}

static void enter(const weft_call *call, weft_phase phase) {
    corridors *state = call->state;
    if (phase == WEFT_PHASE_ROOT || phase == WEFT_PHASE_START) {
        state->proposed = state->agenda.count = 0;
        state->planned = false;
    }
}

static bool check(const weft_call *call) {
    (void)call;
    return true;
}

#define CORRIDOR_HOOKS \
    .name = "regions", .check = check, .create = create, .enter = enter, .steer = steer

static const weft_propagator before_paths = {CORRIDOR_HOOKS, .priority = WEFT_PRIORITY_EARLY};
static const weft_propagator after_paths = {CORRIDOR_HOOKS, .priority = WEFT_PRIORITY_LATE};

void weft_post_corridors(weft_map *map, const sowing_rule *rule) {
    weft_map_post_part(map, rule->late ? &after_paths : &before_paths, rule, sizeof *rule,
                       WEFT_WAKE_NEVER);
}
