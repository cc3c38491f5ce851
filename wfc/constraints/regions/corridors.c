// Joins sown regions by the shortest corridors that will do. Left to itself, a connected constraint
// opens a cell only when it is the last way through, and those ways wander.
//
// One breadth-first search spreads from everything that is sure to be walkable. Where two fronts
// meet that are not joined yet, the way back from there to each is a corridor.
#include "sowing.h"

enum { UNREACHED = UINT8_MAX, SOURCE = UNREACHED - 1 };

typedef struct opening {
    weft_cell cell;
    uint32_t side;
} opening;

typedef struct corridors {
    const way *network; // NULL if there is nothing to join
    const uint64_t *domains;
    uint8_t *way_back;  // by cell: a side
    weft_cell *parents; // by cell: sets of the cells that are joined, or will be
    weft_cell *queue;
    WEFT_ARRAY(opening) agenda;
    size_t proposed;
    bool planned;
} corridors;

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

static void *create(const weft_call *call) {
    const sowing_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    corridors state = {.network =
                           weft_sowing_setting(rule, pool).likeliest == SOLID ? wider_network(rule) : NULL};
    if (state.network) {
        state.way_back = WEFT_NEW(pool, uint8_t, rule->map->cell_count);
        state.parents = WEFT_NEW(pool, weft_cell, rule->map->cell_count);
        state.queue = WEFT_NEW(pool, weft_cell, rule->map->cell_count);
    }
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static bool meets(const corridors *state, weft_cell cell, const uint64_t *values) {
    size_t words = state->network->words;
    return weft_bits_meet(state->domains + cell * words, values, words);
}

static opening facing(const corridors *state, opening near) {
    const link_row *row = links_of(&state->network->links, near.cell);
    return (opening){near.cell + row->offsets[near.side], row->backs[near.side]};
}

static bool may_pass(const corridors *state, opening near) {
    const value_split *open = state->network->open[0];
    if (link_at(&state->network->links, near.cell, near.side) == WEFT_NONE)
        return false;
    opening far = facing(state, near);
    return meets(state, near.cell, open[near.side].yes) &&
           meets(state, far.cell, open[far.side].yes);
}

static weft_cell root_of(const corridors *state, weft_cell cell) {
    while (state->parents[cell] != cell)
        cell = state->parents[cell] = state->parents[state->parents[cell]];
    return cell;
}

// The sources come in random order, so that a corridor may leave a wall anywhere along it.
static size_t list_sources(corridors *state, weft_random *random) {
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

static void lay_from(corridors *state, weft_pool *pool, opening last) {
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
    size_t sources = list_sources(state, weft_store_random(store)), count = sources;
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
                lay_from(state, weft_store_pool(store), near);
                lay_from(state, weft_store_pool(store), far);
            }
        }
    weft_spend(store, count);
}

static bool steer(const weft_call *call) {
    corridors *state = call->state;
    if (state->network && !state->planned) {
        state->domains = cell_domains(call);
        plan_corridors(state, call->store);
        state->planned = true;
    }
    while (state->network && state->proposed < state->agenda.count) {
        opening next = state->agenda.items[state->proposed++];
        if (weft_propose(call->store, call->first + next.cell,
                         state->network->open[0][next.side].yes))
            break;
    }
    return true;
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

static const weft_propagator propagator = {
    .name = "regions",
    .check = check,
    .create = create,
    .enter = enter,
    .steer = steer,
    .priority = WEFT_PRIORITY_LATE,
};

void weft_post_corridors(weft_map *map, const sowing_rule *rule) {
    weft_map_post_part(map, &propagator, rule, sizeof *rule, WEFT_WAKE_NEVER);
}
