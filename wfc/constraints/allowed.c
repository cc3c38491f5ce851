// Limits the cells of a region to some values: pins, bans, the ground and holes.
#include "../map/map_data.h"

typedef struct allowed {
    region cells;
    const uint64_t *values;
    size_t words;
} allowed;

static bool check(const weft_call *call) {
    const allowed *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    EACH_CELL (cell, rule->cells)
        if (!weft_bits_meet(domains + cell * rule->words, rule->values, rule->words))
            return conflict_at(call, cell, NULL);
    return true;
}

static bool propagate(const weft_call *call) {
    const allowed *rule = call->data;
    weft_spend(call->store, rule->cells.cell_count);
    EACH_CELL (cell, rule->cells)
        if (!narrow_cell(call, cell, rule->values, WEFT_NONE))
            return false;
    return true;
}

static const weft_propagator propagator = {
    .name = "pin",
    .check = check,
    .propagate = propagate,
    .priority = WEFT_PRIORITY_EARLY,
    .knows_levels = true,
};

weft_constraint weft_post_allowed(weft_map *map, region cells, const uint64_t *values,
                                  const char *label) {
    allowed rule = {cells, values, map->words};
    weft_constraint posted = weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_NEVER);
    weft_model_set_label(map->model, posted, label);
    return posted;
}

typedef struct placed_tiles {
    weft_place place;
    weft_names tiles;
} placed_tiles;

static weft_constraint post_pin(weft_map *map, const void *given) {
    const placed_tiles *def = given;
    const uint64_t *values = weft_map_values(map, def->tiles);
    region cells = {0};
    return weft_region_of(map, &def->place, &cells) ? weft_post_allowed(map, cells, values, "pin")
                                                    : WEFT_NONE;
}

static weft_constraint post_ban(weft_map *map, const void *given) {
    const placed_tiles *def = given;
    const uint64_t *banned = weft_map_values(map, def->tiles);
    uint64_t *values = new_values(map);
    region cells = {0};
    if (!weft_region_of(map, &def->place, &cells))
        return WEFT_NONE;
    weft_bits_range(values, map->words, 0, map->rules->value_count);
    weft_bits_minus(values, values, banned, map->words);
    return weft_post_allowed(map, cells, values, "ban");
}

static const weft_field fields[] = {
    {.type = WEFT_FIELD_PLACE, .offset = offsetof(placed_tiles, place)},
    {.key = "tiles",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(placed_tiles, tiles),
     .presence = WEFT_REQUIRED},
    {0},
};

const weft_kind weft_pin_kind = {
    .name = "pin",
    .fields = fields,
    .size = sizeof(placed_tiles),
    .post = post_pin,
    .reach = reach_own_cell,
};

const weft_kind weft_ban_kind = {
    .name = "ban",
    .fields = fields,
    .size = sizeof(placed_tiles),
    .post = post_ban,
    .reach = reach_own_cell,
};

weft_constraint weft_map_pin(weft_map *map, const weft_place *place, weft_names tiles) {
    placed_tiles def = {place ? *place : (weft_place){0}, tiles};
    return weft_map_add(map, &(weft_spec){.kind = &weft_pin_kind, .def = &def});
}

weft_constraint weft_map_ban(weft_map *map, const weft_place *place, weft_names tiles) {
    placed_tiles def = {place ? *place : (weft_place){0}, tiles};
    return weft_map_add(map, &(weft_spec){.kind = &weft_ban_kind, .def = &def});
}

// The row whose values reach down to the bottom of the map and no further, unless they overhang.
static int32_t ground_row(const weft_map *map) {
    int32_t height = map->anchors.extent.y, size = (int32_t)map->rules->patterns.size;
    if (size == 0 || map->rules->ground.overhangs || !(map->topology->wrap & WEFT_WRAP_Y))
        return height - 1;
    return (height - size % height) % height;
}

// The rows are layers in a map of cubes.
static void post_ground_rows(weft_map *map, int32_t first, int32_t end, const uint64_t *values) {
    weft_point low = {0}, high = map->anchors.members ? map->topology->size : map->anchors.extent;
    bool cubes = map->topology->grid == WEFT_GRID_CUBE;
    *(cubes ? &low.z : &low.y) = first;
    *(cubes ? &high.z : &high.y) = end;
    region rows = {0};
    if (first < end && weft_region_anchors(map, low, high, &rows))
        weft_post_allowed(map, rows, values, "the ground");
}

void weft_post_ground(weft_map *map) {
    const ground_rules *ground = &map->rules->ground;
    if (!ground->bottom)
        return;
    bool cubes = map->topology->grid == WEFT_GRID_CUBE;
    int32_t row = cubes ? 0 : ground_row(map);
    post_ground_rows(map, row, row + 1, ground->bottom);
    post_ground_rows(map, 0, row, ground->above);
    post_ground_rows(map, row + 1, cubes ? map->anchors.extent.z : map->anchors.extent.y,
                     ground->above);
}

static bool test_hole(const weft_map *map, weft_cell cell, const void *data) {
    (void)data;
    return is_hole(map->topology, cell);
}

// No other constraint looks at a hole, so any one value will do to keep it out of the search.
void weft_post_holes(weft_map *map) {
    uint64_t *first_value = map->topology->holes ? new_values(map) : NULL;
    cell_run all = {0, map->cell_count};
    region holes = {0};
    if (!first_value ||
        !weft_region_where(map, (region){&all, 1, all.end}, test_hole, NULL, &holes))
        return;
    weft_bits_add(first_value, 0);
    weft_post_allowed(map, holes, first_value, "the holes");
}
