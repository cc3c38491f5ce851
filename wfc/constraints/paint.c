// Keeps painted cells as they were painted.
#include "../map/map_data.h"

// On a full assignment, narrowing is checking.
static bool propagate(const weft_call *call) {
    const paint_rule *rule = call->data;
    weft_spend(call->store, rule->cells.count);
    for (size_t k = 0; k < rule->cells.count; k++)
        if (!narrow_cell(call, rule->cells.items[k].cell, rule->cells.items[k].values, WEFT_NONE))
            return false;
    return true;
}

static const weft_propagator propagator = {
    .name = "paint",
    .check = propagate,
    .propagate = propagate,
    .priority = WEFT_PRIORITY_EARLY,
    .knows_levels = true,
};

static const uint64_t *values_of_sets(weft_map *map, const weft_paint_def *def) {
    const weft_rules *rules = map->rules;
    uint64_t *values = WEFT_NEW(map->pool, uint64_t, def->set_count * map->words);
    for (size_t set = 0; values && set < def->set_count; set++)
        for (uint32_t value = 0; value < rules->value_count; value++)
            if (weft_bits_has(def->sets + set * weft_bits_words(rules->pose_count),
                              rules->value_pose[value]))
                weft_bits_add(values + set * map->words, value);
    return values;
}

// Paint suits only a map of the size that it was made for.
typedef struct sized_paint {
    weft_paint_def paint;
    weft_point size;
} sized_paint;

static bool check_size(weft_map *map, weft_point size) {
    return memcmp(&size, &map->topology->size, sizeof size) == 0 ||
           weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "it was painted for a map of another size");
}

static weft_constraint post(weft_map *map, const void *given) {
    const sized_paint *sized = given;
    const weft_paint_def *def = &sized->paint;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_paint_def, def) || !check_size(map, sized->size))
        return WEFT_NONE;
    const uint64_t *values = values_of_sets(map, def);
    paint_rule *rule = WEFT_NEW(map->pool, paint_rule, 1);
    if (!values || !rule || !WEFT_PUSH(map->pool, map->paints, rule))
        return WEFT_NONE;
    for (weft_cell cell = 0; cell < map->cell_count; cell++) {
        uint32_t set = is_hole(map->topology, cell) ? WEFT_NONE : def->cells[cell];
        if (set < def->set_count)
            (void)WEFT_PUSH(map->pool, rule->cells,
                            (painted_cell){cell, values + set * map->words});
        else if (set != WEFT_NONE)
            weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                           "cell %u is painted with set %u, but there are %zu", cell, set,
                           def->set_count);
    }
    rule->constraint = weft_map_post(map, &propagator, rule, sizeof *rule, WEFT_WAKE_NEVER);
    return rule->constraint;
}

static const weft_field paint_fields[] = {
    {.type = WEFT_FIELD_PAINT,
     .offset = offsetof(sized_paint, paint),
     .companion = offsetof(sized_paint, size)},
    {0},
};

const weft_kind weft_paint_kind = {
    .name = "paint",
    .fields = paint_fields,
    .size = sizeof(sized_paint),
    .post = post,
};

static const weft_field classes_fields[] = {
    {.type = WEFT_FIELD_CLASSES,
     .offset = offsetof(sized_paint, paint),
     .companion = offsetof(sized_paint, size)},
    {0},
};

const weft_kind weft_classes_kind = {
    .name = "classes",
    .fields = classes_fields,
    .size = sizeof(sized_paint),
    .same_as = &weft_paint_kind,
};

weft_constraint weft_map_paint(weft_map *map, const weft_paint_def *def) {
    sized_paint sized = {*def, map->topology->size};
    return weft_map_add(map, &(weft_spec){.kind = &weft_paint_kind, .def = &sized});
}
