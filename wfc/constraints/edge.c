// The sockets that face outward along the edges of a map.
#include <string.h>

#include "../map/map_data.h"

typedef struct edge {
    // By side. Those that the constraint leaves alone have no cells.
    region cells[WEFT_MAX_SIDES];
    const uint64_t *values[WEFT_MAX_SIDES];
    uint32_t side_count;
} edge;

// On a full assignment, narrowing is checking.
static bool propagate(const weft_call *call) {
    const edge *rule = call->data;
    for (uint32_t side = 0; side < rule->side_count; side++) {
        weft_spend(call->store, rule->cells[side].cell_count);
        if (rule->values[side])
            EACH_CELL (cell, rule->cells[side])
                if (!narrow_cell(call, cell, rule->values[side], WEFT_NONE))
                    return false;
    }
    return true;
}

static const weft_propagator propagator = {
    .name = "edge",
    .check = propagate,
    .propagate = propagate,
    .priority = WEFT_PRIORITY_EARLY,
    .knows_levels = true,
};

static bool is_repeated(weft_names socket, const char *word) {
    while (*socket && strcmp(*socket, word) == 0)
        socket++;
    return !*socket;
}

static bool is_spelt(weft_names socket, weft_names words) {
    for (; *socket && *words; socket++, words++)
        if (strcmp(*socket, *words) != 0)
            return false;
    return !*socket && !*words;
}

static bool is_socket(weft_names socket, weft_names words) {
    return socket && (words[1] ? is_spelt(socket, words) : is_repeated(socket, words[0]));
}

static bool has_socket(const weft_rules *rules, weft_names words) {
    for (uint32_t pose = 0; pose < rules->pose_count; pose++)
        for (uint32_t side = 0; side < rules->side_count; side++)
            if (is_socket(rules->poses[pose].sockets[side], words))
                return true;
    return false;
}

// The constraint speaks of every layer that has such a socket.
static const uint64_t *values_facing(weft_map *map, uint32_t side, weft_names words) {
    const weft_rules *rules = map->rules;
    uint64_t *values = new_values(map);
    bool first = true;
    for (uint32_t layer = 0; values && layer < count_layers(rules); layer++) {
        if (!has_socket(rules_of_layer(rules, layer), words))
            continue;
        for (uint32_t value = 0; value < rules->value_count; value++)
            if (!is_socket(piece_of(rules, rules->value_pose[value], layer)->sockets[side], words))
                weft_bits_remove(values, value);
            else if (first)
                weft_bits_add(values, value);
        first = false;
    }
    return values;
}

typedef struct outlook {
    uint32_t side, map_sides;
} outlook;

static bool looks_out(const weft_map *map, weft_cell cell, const void *data) {
    const outlook *wanted = data;
    return weft_topology_outlook(map->topology, cell, wanted->side) & wanted->map_sides;
}

typedef struct edge_def {
    uint32_t sides;
    const char *socket;
} edge_def;

static weft_constraint post(weft_map *map, const void *given) {
    const edge_def *def = given;
    uint32_t sides = def->sides;
    edge rule = {.side_count = map->topology->side_count};
    weft_names words = weft_map_socket_words(map, def->socket);
    if (map->topology->grid == WEFT_GRID_GRAPH)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a graph with no directions has no edge");
    if (sides > all_map_sides(map))
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "the map has no such side");
    weft_place along = {.kind = map->topology->graph ? WEFT_EVERYWHERE : WEFT_SIDE, .sides = sides};
    region rim = {0};
    if (!weft_region_of(map, &along, &rim))
        return WEFT_NONE;
    for (uint32_t side = 0; side < rule.side_count; side++) {
        outlook wanted = {side, sides ? sides : all_map_sides(map)};
        if (weft_region_where(map, rim, looks_out, &wanted, &rule.cells[side]))
            rule.values[side] = values_facing(map, side, words);
    }
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_NEVER);
}

static const weft_field fields[] = {
    {.key = "side",
     .type = WEFT_FIELD_SIDES,
     .offset = offsetof(edge_def, sides),
     .presence = WEFT_REQUIRED},
    {.key = "socket",
     .type = WEFT_FIELD_TEXT,
     .offset = offsetof(edge_def, socket),
     .presence = WEFT_REQUIRED},
    {0},
};

const weft_kind weft_edge_kind = {
    .name = "edge",
    .fields = fields,
    .size = sizeof(edge_def),
    .post = post,
    .reach = reach_own_cell,
};

weft_constraint weft_map_edge(weft_map *map, uint32_t sides, const char *socket) {
    return weft_map_add(map,
                        &(weft_spec){.kind = &weft_edge_kind, .def = &(edge_def){sides, socket}});
}
