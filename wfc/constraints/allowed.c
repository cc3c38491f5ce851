// Limits the cells of a region to some values: pins, bans and the ground.
#include "../map/map_data.h"

typedef struct allowed {
    region cells;
    const uint64_t *values;
    size_t words;
} allowed;

static bool check(const weft_call *call) {
    const allowed *rule = call->data;
    const uint64_t *domains = cell_domains(call->store);
    EACH_CELL (cell, rule->cells)
        if (!weft_bits_meet(domains + cell * rule->words, rule->values, rule->words))
            return weft_conflict(call->store, cell);
    return true;
}

static bool propagate(const weft_call *call) {
    const allowed *rule = call->data;
    weft_spend(call->store, rule->cells.cell_count);
    EACH_CELL (cell, rule->cells)
        if (!weft_narrow(call->store, cell, rule->values, WEFT_NONE))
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

weft_constraint weft_map_pin(weft_map *map, const weft_place *place, weft_names tiles) {
    const uint64_t *values = weft_map_values(map, tiles);
    region cells = {0};
    return weft_region_of(map, place, &cells) ? weft_post_allowed(map, cells, values, "pin")
                                              : WEFT_NONE;
}

weft_constraint weft_map_ban(weft_map *map, const weft_place *place, weft_names tiles) {
    const uint64_t *banned = weft_map_values(map, tiles);
    uint64_t *values = new_values(map);
    region cells = {0};
    if (!weft_region_of(map, place, &cells))
        return WEFT_NONE;
    weft_bits_range(values, map->words, 0, map->rules->value_count);
    weft_bits_minus(values, values, banned, map->words);
    return weft_post_allowed(map, cells, values, "ban");
}

void weft_post_ground(weft_map *map) {
    const ground_rules *ground = &map->rules->ground;
    weft_point end = map->anchors;
    region bottom = {0}, above = {0};
    if (!ground->bottom || !weft_region_box(map, (weft_point){0, end.y - 1, 0}, end, &bottom) ||
        !weft_region_box(map, (weft_point){0}, (weft_point){end.x, end.y - 1, end.z}, &above))
        return;
    weft_post_allowed(map, bottom, ground->bottom, "the ground");
    weft_post_allowed(map, above, ground->above, "the ground");
}
