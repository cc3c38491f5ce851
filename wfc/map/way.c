// Compiles a way into sets of values. This is the one place that decides what is walkable.
#include "way.h"

value_split weft_split_values(weft_map *map, const uint64_t *yes) {
    uint64_t *no = new_values(map);
    if (yes && no) {
        weft_bits_range(no, map->words, 0, map->rules->value_count);
        weft_bits_minus(no, no, yes, map->words);
    }
    return (value_split){yes, no};
}

typedef struct way_source {
    weft_map *map;
    const uint64_t *tiles; // NULL for any
    const char *via;       // likewise
} way_source;

// In a socket of three words the outer two are corners, which nobody walks through.
static bool socket_has(weft_names words, const char *via) {
    size_t count = 0;
    bool found = false;
    for (; words && words[count]; count++)
        found |= strcmp(words[count], via) == 0;
    return count == 3 ? strcmp(words[1], via) == 0 : found;
}

static bool is_open(const way_source *source, uint32_t value, uint32_t lane, uint32_t side) {
    const weft_rules *rules = source->map->rules;
    uint32_t pose = rules->value_pose[value];
    if (source->tiles && !weft_bits_has(source->tiles, value))
        return false;
    if (!source->via)
        return rules->poses[pose].lane_of[side] == lane;
    for (uint32_t layer = count_layers(rules); layer-- > 0;) {
        const compiled_pose *piece = piece_of(rules, pose, layer);
        if (socket_has(piece->sockets[side], source->via))
            return piece->lane_of[side] == lane && !weft_is_hidden(rules, pose, layer, source->via);
    }
    return false;
}

// Fills in one lane, and returns whether any value has it.
static bool compile_lane(const way_source *source, uint32_t lane, way *compiled) {
    weft_map *map = source->map;
    uint64_t *walkable = new_values(map);
    for (uint32_t side = 0; side < compiled->links.side_count; side++) {
        uint64_t *open = new_values(map);
        if (!walkable || !open)
            return false;
        for (uint32_t value = 0; value < map->rules->value_count; value++)
            if (is_open(source, value, lane, side))
                weft_bits_add(open, value);
        weft_bits_or(walkable, open, map->words);
        compiled->open[lane][side] = weft_split_values(map, open);
    }
    compiled->walkable[lane] = weft_split_values(map, walkable);
    return weft_bits_count(walkable, map->words) > 0;
}

// A listed tile with no open side is walkable all the same, and leads nowhere.
static void compile_walkable(const way_source *source, way *compiled) {
    weft_map *map = source->map;
    uint64_t *any = new_values(map), *first = new_values(map);
    if (weft_pool_error(map->pool))
        return;
    for (uint32_t lane = 0; lane < WEFT_MAX_LANES; lane++)
        weft_bits_or(any, compiled->walkable[lane].yes, map->words);
    if (source->tiles) {
        weft_bits_minus(first, source->tiles, any, map->words);
        weft_bits_or(any, first, map->words);
    }
    weft_bits_or(first, compiled->walkable[0].yes, map->words);
    compiled->walkable[0] = weft_split_values(map, first);
    compiled->any_lane = weft_split_values(map, any);
}

static const char *via_word(weft_map *map, const char *via) {
    weft_names words = weft_map_socket_words(map, via);
    if (words && words[1])
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "via must be one word, not \"%s\"", via);
    return words ? words[0] : NULL;
}

static bool compile(weft_map *map, weft_way def, bool check_via, way *compiled) {
    const weft_topology *topology = map->topology;
    if (!def.tiles && !def.via)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "say where one walks, with tiles, via or both");
    way_source source = {map, def.tiles ? weft_map_values(map, def.tiles) : NULL,
                         def.via && check_via ? via_word(map, def.via) : def.via};
    *compiled = (way){.cell_count = map->cell_count, .words = map->words};
    for (uint32_t side = 0; side < topology->side_count; side++)
        compiled->opposite[side] = (uint8_t)opposite_side(topology->grid, side);
    if (!weft_links_of_all(&compiled->links, map->pool, topology))
        return false;
    for (uint32_t lane = 0; lane < WEFT_MAX_LANES; lane++)
        if (compile_lane(&source, lane, compiled))
            compiled->lane_bits = WEFT_MIN(lane, 2);
    compile_walkable(&source, compiled);
    compiled->node_count = map->cell_count << compiled->lane_bits;
    compiled->by_sides = def.via || compiled->lane_bits > 0;
    return weft_pool_ok(map->pool, NULL);
}

bool weft_way_compile(weft_map *map, weft_way def, way *compiled) {
    return compile(map, def, true, compiled) &&
           WEFT_PUSH(map->pool, map->walkable, compiled->any_lane.yes);
}

bool weft_way_compile_in(weft_pool *pool, const weft_map *map, weft_way def, way *compiled) {
    // Compiling changes nothing of a map but its pool, so a shallow copy leaves the map alone.
    weft_map copy = *map;
    copy.pool = pool;
    return compile(&copy, def, false, compiled);
}
