// The margin of an overlapping map: the last rows and columns, where no pattern fits. Each of its
// cells shows the tile that the nearest pattern, its anchor, has there.
#include "../map/map_data.h"

typedef struct margin {
    const weft_map *map;
    region cells;
    const uint64_t *rim;     // by cell: the margin and its anchors
    const uint16_t *base_of; // by value: the tile that patterns know it by
} margin;

typedef struct scratch {
    uint64_t *values;
    uint8_t *wanted; // by tile; all 0 between calls
    bool retracted;  // an anchor may be wider than its margin allows
} scratch;

// A margin cell, and where to look up what a pattern at its anchor says of it.
typedef struct tie {
    weft_cell cell, anchor;
    const uint16_t *tiles;
    size_t stride;
} tie;

static tie tie_at(const weft_map *map, weft_point at) {
    const pattern_rules *patterns = &map->rules->patterns;
    int32_t width = map->topology->size.x, size = (int32_t)patterns->size;
    int32_t x = WEFT_MIN(at.x, map->anchors.x - 1), y = WEFT_MIN(at.y, map->anchors.y - 1);
    return (tie){(weft_cell)(at.y * width + at.x), (weft_cell)(y * width + x),
                 &patterns->tiles[(at.y - y) * size + at.x - x], (size_t)size * (size_t)size};
}

static void *create(const weft_call *call) {
    const weft_map *map = ((const margin *)call->data)->map;
    weft_pool *pool = weft_store_pool(call->store);
    scratch room = {.values = WEFT_NEW(pool, uint64_t, map->words),
                    .wanted = WEFT_NEW(pool, uint8_t, map->rules->tile_count)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &room, 1, sizeof room);
}

static const uint64_t *domain_at(const weft_call *call, weft_cell cell) {
    return weft_view_of(call->store, cell).bits;
}

// Marks the tiles that a margin cell may still show, and returns their number.
static size_t mark_wanted(const weft_call *call, weft_cell cell) {
    const margin *rule = call->data;
    const scratch *room = call->state;
    const uint64_t *domain = domain_at(call, cell);
    size_t count = 0;
    WEFT_EACH_BIT (value, domain, rule->map->words) {
        count += !room->wanted[rule->base_of[value]];
        room->wanted[rule->base_of[value]] = true;
    }
    return count;
}

// Keeps the margin cell's values that some pattern of the anchor shows.
static bool follow_anchor(const weft_call *call, tie tied) {
    const margin *rule = call->data;
    const scratch *room = call->state;
    size_t words = rule->map->words, missing = mark_wanted(call, tied.cell);
    const uint64_t *patterns = domain_at(call, tied.anchor), *domain = domain_at(call, tied.cell);
    WEFT_EACH_BIT (pattern, patterns, words) {
        uint8_t *wanted = &room->wanted[tied.tiles[pattern * tied.stride]];
        missing -= *wanted;
        *wanted = false;
        if (missing == 0)
            return true;
    }
    weft_bits_copy(room->values, domain, words);
    WEFT_EACH_BIT (value, domain, words)
        if (room->wanted[rule->base_of[value]])
            weft_bits_remove(room->values, value);
    WEFT_EACH_BIT (value, domain, words)
        room->wanted[rule->base_of[value]] = false;
    return weft_narrow(call->store, tied.cell, room->values, tied.anchor);
}

// Keeps the anchor's patterns that show something that the margin cell still may.
static bool follow_margin(const weft_call *call, tie tied) {
    const margin *rule = call->data;
    const scratch *room = call->state;
    size_t words = rule->map->words;
    const uint64_t *patterns = domain_at(call, tied.anchor), *domain = domain_at(call, tied.cell);
    mark_wanted(call, tied.cell);
    weft_bits_copy(room->values, patterns, words);
    WEFT_EACH_BIT (pattern, patterns, words)
        if (!room->wanted[tied.tiles[pattern * tied.stride]])
            weft_bits_remove(room->values, pattern);
    WEFT_EACH_BIT (value, domain, words)
        room->wanted[rule->base_of[value]] = false;
    return weft_narrow(call->store, tied.anchor, room->values, tied.cell);
}

typedef bool tie_rule(const weft_call *call, tie tied);

static bool follow_ties(const weft_call *call, weft_cell anchor, tie_rule *follow) {
    const weft_map *map = ((const margin *)call->data)->map;
    weft_point first = weft_topology_point(map->topology, anchor), size = map->topology->size;
    int32_t end_x = first.x == map->anchors.x - 1 ? size.x : first.x + 1;
    int32_t end_y = first.y == map->anchors.y - 1 ? size.y : first.y + 1;
    weft_spend(call->store, 1);
    for (int32_t y = first.y; y < end_y; y++)
        for (int32_t x = first.x + (y == first.y); x < end_x; x++)
            if (!follow(call, tie_at(map, (weft_point){x, y, 0})))
                return false;
    return true;
}

static bool revise(const weft_call *call, weft_cell cell, bool retracted) {
    const weft_map *map = ((const margin *)call->data)->map;
    weft_cell anchor = tie_at(map, weft_topology_point(map->topology, cell)).anchor;
    return ((anchor == cell && !retracted) || follow_ties(call, anchor, follow_margin)) &&
           follow_ties(call, anchor, follow_anchor);
}

static bool check(const weft_call *call) {
    const margin *rule = call->data;
    EACH_CELL (cell, rule->cells) {
        tie tied = tie_at(rule->map, weft_topology_point(rule->map->topology, cell));
        size_t pattern = (size_t)weft_min(call->store, tied.anchor);
        if (pattern >= rule->map->rules->patterns.count ||
            tied.tiles[pattern * tied.stride] != rule->base_of[weft_min(call->store, cell)])
            return weft_conflict(call->store, cell);
    }
    return true;
}

static bool revise_all(const weft_call *call) {
    const margin *rule = call->data;
    EACH_CELL (cell, rule->cells)
        if (!revise(call, cell, false))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const margin *rule = call->data;
    scratch *room = call->state;
    bool retracted = room->retracted;
    room->retracted = false;
    if (call->from_scratch)
        return revise_all(call);
    for (const uint32_t *cell = call->changed; cell < call->changed + call->changed_count; cell++)
        if (weft_bits_has(rule->rim, *cell) && !revise(call, *cell, retracted))
            return false;
    return true;
}

static void rebuild(const weft_call *call) {
    ((scratch *)call->state)->retracted = false;
}

static void retract(const weft_call *call) {
    ((scratch *)call->state)->retracted = true;
}

static const weft_propagator propagator = {
    .name = "the patterns along the edge",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .retract = retract,
    .wants_changes = true,
    .idempotent = true,
    .knows_levels = true,
};

static bool describe(weft_map *map, margin *rule) {
    const weft_rules *rules = map->rules;
    weft_point size = map->topology->size;
    uint64_t *rim = WEFT_NEW(map->pool, uint64_t, map->cell_count / 64 + 1);
    uint16_t *base_of = WEFT_NEW(map->pool, uint16_t, rules->value_count);
    cell_run *runs = WEFT_NEW(map->pool, cell_run, (size_t)size.y);
    if (weft_pool_error(map->pool))
        return false;
    *rule = (margin){map, {runs, (size_t)size.y, 0}, rim, base_of};
    for (uint32_t value = 0; value < rules->value_count; value++)
        base_of[value] =
            (uint16_t)rules->tiles[rules->poses[rules->value_pose[value]].pose.tile].base;
    for (int32_t y = 0; y < size.y; y++) {
        int32_t first = y < map->anchors.y ? map->anchors.x : 0;
        runs[y] = (cell_run){(weft_cell)(y * size.x + first), (weft_cell)((y + 1) * size.x)};
        rule->cells.cell_count += runs[y].end - runs[y].first;
    }
    EACH_CELL (cell, rule->cells) {
        weft_bits_add(rim, cell);
        weft_bits_add(rim, tie_at(map, weft_topology_point(map->topology, cell)).anchor);
        weft_model_defer(map->model, cell);
    }
    return true;
}

// Anchors hold patterns, and the margin the values that stand in for tiles.
static void post_kinds_of_value(weft_map *map, region margin_cells) {
    const weft_rules *rules = map->rules;
    uint64_t *patterns = new_values(map), *stand_ins = new_values(map);
    region anchors = {0};
    if (!weft_region_box(map, (weft_point){0}, map->anchors, &anchors))
        return;
    weft_bits_range(patterns, map->words, 0, rules->patterns.count);
    for (weft_tile tile = 0; tile < rules->tile_count; tile++)
        weft_bits_add(stand_ins, rules->patterns.stand_in[tile]);
    if (rules->patterns.count < rules->value_count)
        weft_post_allowed(map, anchors, patterns, "the sample's patterns");
    if (margin_cells.cell_count > 0)
        weft_post_allowed(map, margin_cells, stand_ins, "the sample's tiles");
}

void weft_post_margin(weft_map *map) {
    margin rule = {0};
    if (map->rules->patterns.size == 0 || !describe(map, &rule))
        return;
    post_kinds_of_value(map, rule.cells);
    if (rule.cells.cell_count > 0)
        weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}
