// Makes each cell show the image of the cell that it faces.
#include "images.h"

typedef struct symmetry_rule {
    const weft_map *map;
    weft_symmetry symmetry;
    const pose_image *images;
    const uint64_t *own_images; // the values for a cell that faces itself
} symmetry_rule;

typedef struct scratch {
    uint64_t *kin, *values;
} scratch;

static const char unlike[] = "it does not mirror the cell that it faces";

static pose_image image_of(const symmetry_rule *rule, uint32_t value) {
    return rule->images[rule->map->rules->value_pose[value]];
}

static void *create(const weft_call *call) {
    const weft_map *map = ((const symmetry_rule *)call->data)->map;
    weft_pool *pool = weft_store_pool(call->store);
    scratch room = {.kin = WEFT_NEW(pool, uint64_t, weft_bits_words(map->rules->pose_count)),
                    .values = WEFT_NEW(pool, uint64_t, map->words)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &room, 1, sizeof room);
}

static const uint64_t *values_facing(const weft_call *call, weft_cell cell, weft_cell faced) {
    const symmetry_rule *rule = call->data;
    const scratch *room = call->state;
    size_t words = rule->map->words;
    const uint64_t *domains = cell_domains(call);
    memset(room->kin, 0, weft_bits_words(rule->map->rules->pose_count) * sizeof *room->kin);
    memset(room->values, 0, words * sizeof *room->values);
    WEFT_EACH_BIT (value, domains + faced * words, words)
        if (image_of(rule, value).faces != WEFT_NONE)
            weft_bits_add(room->kin, image_of(rule, value).faces);
    WEFT_EACH_BIT (value, domains + cell * words, words)
        if (weft_bits_has(room->kin, image_of(rule, value).kin))
            weft_bits_add(room->values, value);
    return room->values;
}

static bool follow(const weft_call *call, weft_cell cell, weft_cell faced) {
    const symmetry_rule *rule = call->data;
    const uint64_t *values = cell == faced ? rule->own_images : values_facing(call, cell, faced);
    weft_spend(call->store, 1);
    return narrow_cell(call, cell, values, faced) || conflict_at(call, cell, unlike);
}

static bool propagate(const weft_call *call) {
    const symmetry_rule *rule = call->data;
    size_t count = call->from_scratch ? rule->map->cell_count : call->changed_count;
    for (size_t k = 0; k < count; k++) {
        weft_cell cell = call->from_scratch ? (weft_cell)k : call->changed[k];
        weft_cell faced = weft_topology_image(rule->map->topology, cell, rule->symmetry);
        if (!is_hole(rule->map->topology, cell) &&
            (!follow(call, faced, cell) || !follow(call, cell, faced)))
            return false;
    }
    return true;
}

// There is no state, and revising the cells that were reset is enough.
static void retract(const weft_call *call) {
    (void)call;
}

static bool check(const weft_call *call) {
    const symmetry_rule *rule = call->data;
    for (weft_cell cell = 0; cell < rule->map->cell_count; cell++) {
        weft_cell faced = weft_topology_image(rule->map->topology, cell, rule->symmetry);
        if (!is_hole(rule->map->topology, cell) &&
            image_of(rule, value_at(call, cell)).faces != image_of(rule, value_at(call, faced)).kin)
            return conflict_at(call, cell, unlike);
    }
    return true;
}

static const weft_propagator propagator = {
    .name = "symmetry",
    .check = check,
    .propagate = propagate,
    .create = create,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
    .idempotent = true,
};

// Whether the images of neighbours are neighbours, and those of holes are holes.
static bool keeps_outline(const weft_topology *topology, weft_symmetry symmetry) {
    uint32_t transform = transform_of_symmetry(topology->grid, symmetry);
    bool plain = !topology->holes && !weft_grid_is_hex(topology->grid);
    for (weft_cell cell = 0; !plain && cell < topology->cell_count; cell++) {
        weft_cell image = weft_topology_image(topology, cell, symmetry);
        if (is_hole(topology, cell) != is_hole(topology, image))
            return false;
        for (uint32_t side = 0; side < topology->side_count; side++) {
            weft_cell other = weft_topology_neighbor(topology, cell, side);
            if (other != WEFT_NONE &&
                weft_topology_image(topology, other, symmetry) !=
                    weft_topology_neighbor(topology, image,
                                           transform_side(topology->grid, transform, side)))
                return false;
        }
    }
    return true;
}

static weft_constraint post(weft_map *map, const void *given) {
    weft_symmetry symmetry = *(const uint32_t *)given;
    if (symmetry < WEFT_LEFT_RIGHT || symmetry > WEFT_HALF_TURN)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "there is no such symmetry");
    else if (map->topology->graph)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a graph has no left, right, top or bottom");
    else if (!keeps_outline(map->topology, symmetry))
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "the map's outline lacks this symmetry%s",
                       weft_grid_is_hex(map->topology->grid)
                           ? "; an odd number of staggered lines can mirror across them, and an "
                             "even number can make a half turn"
                           : ", because of its holes");
    uint64_t *own_images = new_values(map);
    symmetry_rule rule = {map, symmetry, weft_pose_images(map, symmetry), own_images};
    if (weft_pool_error(map->pool))
        return WEFT_NONE;
    for (uint32_t value = 0; value < map->rules->value_count; value++)
        if (image_of(&rule, value).faces == image_of(&rule, value).kin)
            weft_bits_add(own_images, value);
    // Any two of the symmetries make the third.
    map->symmetries |= 1U << symmetry;
    if (map->symmetries != 1U << symmetry)
        map->symmetries = 1U << WEFT_LEFT_RIGHT | 1U << WEFT_TOP_BOTTOM | 1U << WEFT_HALF_TURN;
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

static const weft_field fields[] = {
    {.key = "kind",
     .type = WEFT_FIELD_CHOICE,
     .presence = WEFT_REQUIRED,
     .words = WEFT_NAMES("left-right", "top-bottom", "half-turn")},
    {0},
};

const weft_kind weft_symmetry_kind = {
    .name = "symmetry",
    .fields = fields,
    .size = sizeof(uint32_t),
    .post = post,
};

weft_constraint weft_map_symmetry(weft_map *map, weft_symmetry symmetry) {
    return weft_map_add(map,
                        &(weft_spec){.kind = &weft_symmetry_kind, .def = &(uint32_t){symmetry}});
}
