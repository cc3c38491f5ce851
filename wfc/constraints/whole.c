// Keeps large tiles whole where adjacency does not: at the outline of a map, and in the margin of
// one that is made of patterns.
#include "../map/large_tiles.h"

static const char cut_off[] = "a tile of several cells is not whole here";

// The outline

typedef struct outline {
    const weft_map *map;
    region cells;
    const uint64_t *jointless[MOST_SOCKETS]; // by side
} outline;

// On a full assignment, narrowing is checking. A world goes on beyond the sides of an excerpt.
static bool keep_inside(const weft_call *call) {
    const outline *rule = call->data;
    const weft_topology *topology = rule->map->topology;
    uint32_t first = rule->map->is_excerpt ? weft_grid_turn_count(topology->grid) : 0;
    weft_spend(call->store, rule->cells.cell_count);
    EACH_CELL (cell, rule->cells)
        for (uint32_t side = first; side < topology->side_count; side++)
            if (weft_topology_neighbor(topology, cell, side) == WEFT_NONE &&
                !narrow_cell(call, cell, rule->jointless[side], WEFT_NONE))
                return conflict_at(call, cell, cut_off);
    return true;
}

static const weft_propagator at_outline = {
    .name = "the edge of the map",
    .check = keep_inside,
    .propagate = keep_inside,
    .priority = WEFT_PRIORITY_EARLY,
    .knows_levels = true,
};

static bool is_on_outline(const weft_map *map, weft_cell cell, const void *data) {
    (void)data;
    for (uint32_t side = 0; side < map->topology->side_count; side++)
        if (weft_topology_neighbor(map->topology, cell, side) == WEFT_NONE)
            return true;
    return false;
}

static bool has_joint(const weft_rules *rules, uint32_t pose, uint32_t side) {
    for (uint32_t layer = 0; layer < count_layers(rules); layer++)
        if (partner_of(rules_of_layer(rules, layer), pose_on_layer(rules, pose, layer), side) !=
            WEFT_NONE)
            return true;
    return false;
}

static void post_outline(weft_map *map, region all) {
    outline rule = {.map = map};
    for (uint32_t side = 0; side < map->topology->side_count; side++) {
        uint64_t *values = new_values(map);
        for (uint32_t value = 0; values && value < map->rules->value_count; value++)
            if (!has_joint(map->rules, map->rules->value_pose[value], side))
                weft_bits_add(values, value);
        rule.jointless[side] = values;
    }
    if (weft_region_where(map, all, is_on_outline, NULL, &rule.cells))
        weft_map_post(map, &at_outline, &rule, sizeof rule, WEFT_WAKE_NEVER);
}

// The margin. Only the lowest layer has one.

typedef struct margin {
    const weft_map *map;
    const uint64_t *rim; // the cells that are in the margin or beside it
} margin;

typedef struct scratch {
    uint64_t *wanted, *values;
} scratch;

static void *create(const weft_call *call) {
    const weft_map *map = ((const margin *)call->data)->map;
    weft_pool *pool = weft_store_pool(call->store);
    scratch room = {WEFT_NEW(pool, uint64_t, weft_bits_words(map->rules->pose_count)),
                    WEFT_NEW(pool, uint64_t, map->words)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &room, 1, sizeof room);
}

static bool revise(const weft_call *call, weft_cell cell, uint32_t side, weft_cell other) {
    const weft_map *map = ((const margin *)call->data)->map;
    const weft_rules *rules = map->rules, *lowest = rules_of_layer(rules, 0);
    const scratch *room = call->state;
    bool may_end = false;
    memset(room->wanted, 0, weft_bits_words(lowest->pose_count) * sizeof *room->wanted);
    WEFT_EACH_BIT (value, cell_domains(call) + cell * map->words, map->words) {
        uint32_t partner =
            partner_of(lowest, pose_on_layer(rules, rules->value_pose[value], 0), side);
        may_end |= partner == WEFT_NONE;
        if (partner != WEFT_NONE)
            weft_bits_add(room->wanted, partner);
    }
    weft_bits_copy(room->values, cell_domains(call) + other * map->words, map->words);
    WEFT_EACH_BIT (value, room->values, map->words) {
        uint32_t pose = pose_on_layer(rules, rules->value_pose[value], 0);
        bool is_joined = partner_of(lowest, pose, opposite_side(rules->grid, side)) != WEFT_NONE;
        if (!(is_joined ? weft_bits_has(room->wanted, pose) : may_end))
            weft_bits_remove(room->values, value);
    }
    weft_spend(call->store, map->words);
    return narrow_cell(call, other, room->values, cell) || conflict_at(call, other, cut_off);
}

// The neighbour, if adjacency leaves the pair out.
static weft_cell across_seam(const weft_map *map, weft_cell cell, uint32_t side) {
    weft_cell other = weft_topology_neighbor(map->topology, cell, side);
    return is_anchor(map, cell) && is_anchor(map, other) ? WEFT_NONE : other;
}

static bool revise_around(const weft_call *call, weft_cell cell) {
    const margin *rule = call->data;
    if (!weft_bits_has(rule->rim, cell))
        return true;
    for (uint32_t side = 0; side < rule->map->topology->side_count; side++) {
        weft_cell other = across_seam(rule->map, cell, side);
        if (other != WEFT_NONE &&
            !(revise(call, other, opposite_side(rule->map->rules->grid, side), cell) &&
              revise(call, cell, side, other)))
            return false;
    }
    return true;
}

static bool revise_all(const weft_call *call) {
    const margin *rule = call->data;
    WEFT_EACH_BIT (cell, rule->rim, weft_bits_words(rule->map->cell_count))
        if (!revise_around(call, cell))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    if (call->from_scratch)
        return revise_all(call);
    for (size_t k = 0; k < call->changed_count; k++)
        if (!revise_around(call, call->changed[k]))
            return false;
    return true;
}

// There is no state, and revising the cells that were reset is enough.
static void retract(const weft_call *call) {
    (void)call;
}

static const weft_propagator in_margin = {
    .name = "the tiles along the edge",
    .check = revise_all,
    .propagate = propagate,
    .create = create,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
};

static void post_margin(weft_map *map, region all) {
    uint64_t *rim = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    if (!rim)
        return;
    EACH_CELL (cell, all)
        for (uint32_t side = 0; side < map->topology->side_count; side++)
            if (across_seam(map, cell, side) != WEFT_NONE)
                weft_bits_add(rim, cell);
    weft_map_post(map, &in_margin, &(margin){map, rim}, sizeof(margin), WEFT_WAKE_ON_CHANGE);
}

void weft_post_whole(weft_map *map) {
    region all = {0};
    if (!has_large_tiles(map->rules))
        return;
    if (map->topology->graph)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                       "a tile of several cells has no meaning in a graph");
    if (!weft_region_of(map, NULL, &all))
        return;
    post_outline(map, all);
    if (map->rules->patterns.size > 1 && rules_of_layer(map->rules, 0)->pieces)
        post_margin(map, all);
}
