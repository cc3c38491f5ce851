// Downhill: every cell of a way leads on to a lower one, unless it is an end.
//
// The cells are put in one order, by height and then by the distance to the nearest drop. A walk
// that keeps descending in that order cannot go round in a ring, so a rule about each cell and its
// neighbours is enough to bring every river to its mouth.
#include "../../map/way.h"
#include "biomes.h"

typedef struct downhill_rule {
    const height_field *heights;
    way river;
    const uint64_t *ends;
    const uint64_t *opens[WEFT_MAX_SIDES]; // the values that are open there, in any lane
    uint32_t lowest_source, highest_end;
    bool has_banks; // its sockets say where it goes, so it neither splits nor passes an end
} downhill_rule;

typedef struct downhill_state {
    uint16_t *heights;
    uint32_t *to_drop;    // by cell: the steps over level ground to a cell with a lower neighbour
    uint8_t *lower_sides; // by cell: a bit for each side beyond which lies an earlier cell
    weft_cell *queue;
    uint64_t *allowed; // scratch
    uint64_t seed;
    bool surveyed;
} downhill_state;

static const char no_way_down[] = "the way does not lead downhill to an end";

static void measure_level_ground(const way *river, const downhill_state *state) {
    size_t count = 0;
    for (weft_cell cell = 0; cell < river->cell_count; cell++) {
        state->to_drop[cell] = WEFT_NONE;
        for (uint32_t side = 0; side < river->links.side_count; side++) {
            weft_cell next = link_at(&river->links, cell, side);
            if (next != WEFT_NONE && state->heights[next] < state->heights[cell])
                state->to_drop[cell] = 0;
        }
        if (state->to_drop[cell] == 0)
            state->queue[count++] = cell;
    }
    for (size_t k = 0; k < count; k++)
        for (uint32_t side = 0; side < river->links.side_count; side++) {
            weft_cell cell = state->queue[k], next = link_at(&river->links, cell, side);
            if (next == WEFT_NONE || state->to_drop[next] != WEFT_NONE ||
                state->heights[next] != state->heights[cell])
                continue;
            state->to_drop[next] = state->to_drop[cell] + 1;
            state->queue[count++] = next;
        }
}

static bool is_lower(const downhill_state *state, weft_cell cell, weft_cell than) {
    if (state->heights[cell] != state->heights[than])
        return state->heights[cell] < state->heights[than];
    return state->to_drop[cell] != state->to_drop[than]
               ? state->to_drop[cell] < state->to_drop[than]
               : cell > than;
}

static void survey(const weft_call *call) {
    const downhill_rule *rule = call->data;
    const way *river = &rule->river;
    downhill_state *state = call->state;
    uint64_t seed = follows_seed(rule->heights) ? weft_store_options(call->store)->seed : 0;
    if (state->surveyed && state->seed == seed)
        return;
    state->surveyed = true;
    state->seed = seed;
    for (weft_cell cell = 0; cell < river->cell_count; cell++)
        state->heights[cell] = (uint16_t)weft_height_at(rule->heights, call->store, cell);
    measure_level_ground(river, state);
    memset(state->lower_sides, 0, river->cell_count);
    for (weft_cell cell = 0; cell < river->cell_count; cell++)
        for (uint32_t side = 0; side < river->links.side_count; side++) {
            weft_cell next = link_at(&river->links, cell, side);
            if (next != WEFT_NONE && is_lower(state, next, cell))
                state->lower_sides[cell] |= (uint8_t)(1U << side);
        }
}

// The lower sides beyond which the way may go on.
static uint64_t outlets(const weft_call *call, const uint64_t *domains, weft_cell cell) {
    const downhill_rule *rule = call->data;
    const way *river = &rule->river;
    uint64_t lower = ((const downhill_state *)call->state)->lower_sides[cell], found = 0;
    WEFT_EACH_BIT (side, &lower, 1)
        if (weft_bits_meet(domains + link_at(&river->links, cell, side) * river->words,
                           rule->opens[river->opposite[side]], river->words))
            found |= UINT64_C(1) << side;
    return found;
}

// One word of the set of values that a lane of a cell allows.
static uint64_t allowed_word(const weft_call *call, way_node node, uint64_t onward, size_t word) {
    const downhill_rule *rule = call->data;
    const downhill_state *state = call->state;
    const way *river = &rule->river;
    weft_cell cell = cell_of_node(river, node);
    uint32_t lane = lane_of_node(river, node);
    uint64_t once = 0, twice = 0, flowing = 0;
    uint64_t fed = state->heights[cell] >= rule->lowest_source ? UINT64_MAX : 0;
    for (uint32_t side = 0; side < river->links.side_count; side++) {
        uint64_t open = river->open[lane][side].yes[word];
        uint64_t down = (state->lower_sides[cell] >> side) & 1 ? open : 0;
        fed |= open & ~down;
        twice |= once & down;
        once |= down;
        flowing |= (onward >> side) & 1 ? open : 0;
    }
    uint64_t ends = rule->ends[word], ending = state->heights[cell] <= rule->highest_end ? ends : 0;
    uint64_t wet =
        rule->has_banks ? (ending & ~once) | (flowing & fed & ~twice & ~ends) : ending | flowing;
    return river->walkable[lane].no[word] | wet;
}

static void find_allowed(const weft_call *call, weft_cell cell, uint64_t onward) {
    const way *river = &((const downhill_rule *)call->data)->river;
    uint64_t *allowed = ((const downhill_state *)call->state)->allowed;
    for (size_t word = 0; word < river->words; word++) {
        allowed[word] = UINT64_MAX;
        for (uint32_t lane = 0; lane < 1U << river->lane_bits; lane++)
            allowed[word] &= allowed_word(call, node_at(river, cell, lane), onward, word);
    }
}

// Keeps to the values that have a way down. If they all need the one that there is, opens it.
static bool revise(const weft_call *call, const uint64_t *domains, weft_cell cell) {
    const downhill_rule *rule = call->data;
    const way *river = &rule->river;
    const uint64_t *domain = domains + cell * river->words;
    const uint64_t *allowed = ((const downhill_state *)call->state)->allowed;
    if (is_hole(rule->heights->map->topology, cell) ||
        weft_bits_within(domain, river->any_lane.no, river->words))
        return true;
    uint64_t onward = outlets(call, domains, cell);
    find_allowed(call, cell, onward);
    if (!narrow_cell(call, cell, allowed, WEFT_NONE))
        return conflict_at(call, cell, no_way_down);
    if (__builtin_popcountll(onward) != 1)
        return true;
    find_allowed(call, cell, 0);
    uint32_t side = (uint32_t)__builtin_ctzll(onward);
    return weft_bits_meet(domain, allowed, river->words) ||
           narrow_cell(call, link_at(&river->links, cell, side), rule->opens[river->opposite[side]],
                       WEFT_NONE);
}

static bool revise_around(const weft_call *call, const uint64_t *domains, weft_cell cell) {
    const way *river = &((const downhill_rule *)call->data)->river;
    for (uint32_t side = 0; side < river->links.side_count; side++) {
        weft_cell next = link_at(&river->links, cell, side);
        if (next != WEFT_NONE && is_lower(call->state, cell, next) && !revise(call, domains, next))
            return false;
    }
    return revise(call, domains, cell);
}

static bool propagate(const weft_call *call) {
    const downhill_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    size_t count = call->from_scratch ? rule->river.cell_count : call->changed_count;
    weft_spend(call->store, count);
    for (size_t k = 0; k < count; k++)
        if (!(call->from_scratch ? revise(call, domains, (weft_cell)k)
                                 : revise_around(call, domains, call->changed[k])))
            return false;
    return true;
}

// The state does not depend on the domains, and revising the cells that were reset is enough.
static void retract(const weft_call *call) {
    (void)call;
}

static bool check(const weft_call *call) {
    const downhill_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    const uint64_t *allowed = ((const downhill_state *)call->state)->allowed;
    survey(call);
    for (weft_cell cell = 0; cell < rule->river.cell_count; cell++) {
        if (is_hole(rule->heights->map->topology, cell))
            continue;
        find_allowed(call, cell, outlets(call, domains, cell));
        if (!weft_bits_has(allowed, value_at(call, cell)))
            return conflict_at(call, cell, no_way_down);
    }
    return true;
}

static void *create(const weft_call *call) {
    const way *river = &((const downhill_rule *)call->data)->river;
    weft_pool *pool = weft_store_pool(call->store);
    downhill_state state = {.heights = WEFT_NEW(pool, uint16_t, river->cell_count),
                            .to_drop = WEFT_NEW(pool, uint32_t, river->cell_count),
                            .lower_sides = WEFT_NEW(pool, uint8_t, river->cell_count),
                            .queue = WEFT_NEW(pool, weft_cell, river->cell_count),
                            .allowed = WEFT_NEW(pool, uint64_t, river->words)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static const weft_propagator propagator = {
    .name = "downhill",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = survey,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
};

static void find_openings(weft_map *map, downhill_rule *rule) {
    for (uint32_t side = 0; side < rule->river.links.side_count; side++) {
        uint64_t *open = new_values(map);
        for (uint32_t lane = 0; open && lane < 1U << rule->river.lane_bits; lane++)
            weft_bits_or(open, rule->river.open[lane][side].yes, map->words);
        rule->opens[side] = open;
    }
}

static bool check_def(weft_map *map, const weft_downhill_def *def) {
    if (def->biomes >= map->biomes.count)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "downhill takes its heights from biomes number %u, counting from 0, "
                              "and %zu come before it",
                              def->biomes, map->biomes.count);
    if (map->topology->grid == WEFT_GRID_CUBE)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "downhill needs a flat map, not cubes");
    if (def->above > 0 && !def->way.via)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "above needs via, which tells where a way begins");
    return (def->below >= 0 && def->below <= 1 && def->above >= 0 && def->above <= 1) ||
           weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "above and below must be from 0 to 1");
}

static weft_constraint post(weft_map *map, const void *given) {
    const weft_downhill_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_downhill_def, def) || !check_def(map, def))
        return WEFT_NONE;
    downhill_rule rule = {.heights = &map->biomes.items[def->biomes]->heights,
                          .ends = weft_map_values(map, def->to),
                          .has_banks = def->way.via != NULL,
                          .lowest_source = height_of(def->above),
                          .highest_end = def->below > 0 ? height_of(def->below) : TOP};
    if (!rule.ends || !weft_way_compile(map, def->way, &rule.river))
        return WEFT_NONE;
    find_openings(map, &rule);
    weft_constraint posted =
        weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
    if (follows_seed(rule.heights)) {
        weft_model_depend_on_seed(map->model);
        (void)WEFT_PUSH(map->pool, map->seeded, posted);
    }
    return posted;
}

static const weft_field fields[] = {
    WAY_FIELDS(weft_downhill_def),
    {.key = "to",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_downhill_def, to),
     .presence = WEFT_REQUIRED},
    {.key = "above", .type = WEFT_FIELD_SHARE, .offset = offsetof(weft_downhill_def, above)},
    {.key = "below", .type = WEFT_FIELD_POSITIVE, .offset = offsetof(weft_downhill_def, below)},
    {.key = "biomes", .type = WEFT_FIELD_INTEGER, .offset = offsetof(weft_downhill_def, biomes)},
    {0},
};

const weft_kind weft_downhill_kind = {
    .name = "downhill",
    .fields = fields,
    .size = sizeof(weft_downhill_def),
    .post = post,
};

weft_constraint weft_map_downhill(weft_map *map, const weft_downhill_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_downhill_kind, .def = def});
}
