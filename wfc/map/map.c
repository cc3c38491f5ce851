// Lays rules over a topology as a model for the core.
#include <inttypes.h>

#include "map_data.h"

// Far more than a map that can be solved takes, and a few seconds for a small one that cannot.
enum { WORK_PER_MAP = 200000000, WORK_PER_CELL = 2000 };

// The patches round a variable that is no cell hold it alone up to this radius.
enum { LONE_RADIUS = 32 };

// Whether an earlier symmetry, or none, takes the cell into the patch.
static bool is_listed(const weft_map *map, weft_cell cell, uint32_t symmetry, weft_cell centre,
                      uint32_t radius) {
    for (uint32_t earlier = 0; earlier < symmetry; earlier++)
        if (((map->symmetries | 1) >> earlier) & 1 &&
            weft_topology_is_around(map->topology, centre, radius,
                                    weft_topology_image(map->topology, cell, earlier)))
            return true;
    return false;
}

// A patch takes in its images, which would otherwise put back what it takes out.
static size_t list_cells(const weft_map *map, weft_cell centre, uint32_t radius, weft_cell *near) {
    size_t own = weft_topology_around(map->topology, centre, radius, near), count = own;
    WEFT_EACH_BIT (symmetry, &(uint64_t){map->symmetries}, 1)
        for (size_t k = 0; k < own; k++) {
            weft_cell image = weft_topology_image(map->topology, near[k], symmetry);
            if (!is_listed(map, image, symmetry, centre, radius))
                near[count++] = image;
        }
    return count;
}

// Variables that are not cells are patched one at a time. But a growing patch must become the whole
// model at last, or a proof would never get its turn.
static size_t list_near(const void *data, weft_var centre, uint32_t radius, weft_var *near) {
    const weft_map *map = data;
    weft_cell cell = weft_map_cell(map, centre);
    *near = centre;
    size_t count = cell != WEFT_NONE ? list_cells(map, cell, radius, near) : 1;
    for (size_t k = 0; cell != WEFT_NONE && k < count; k++)
        near[k] += map->first;
    if (cell != WEFT_NONE ? count < map->cell_count : radius <= LONE_RADIUS)
        return count;
    count = weft_model_var_count(map->model);
    for (weft_var var = 0; var < count; var++)
        near[var] = var;
    return count;
}

// Cells are taken in the order that the lowest layer would give. Otherwise those that can bear less
// would come first, and the tiles that bear nothing would spread.
static void group_stacks(weft_map *map) {
    uint32_t *lowest = WEFT_NEW(map->pool, uint32_t, map->rules->value_count);
    if (!lowest)
        return;
    for (uint32_t value = 0; value < map->rules->value_count; value++)
        lowest[value] = value_on_layer(map->rules, value, 0);
    weft_model_weight_groups(map->model, map->first, lowest);
    weft_release(map->pool, lowest);
}

static void build_model(weft_map *map) {
    const weft_rules *rules = map->rules;
    map->first = weft_model_block(map->model, map->cell_count, 0, rules->value_count - 1);
    weft_model_weights(map->model, map->first, rules->weights);
    if (rules->layers)
        group_stacks(map);
    weft_model_neighborhood(map->model, list_near, map);
    if (!map->topology->graph)
        weft_model_row_length(map->model, (uint32_t)map->topology->size.x);
    weft_model_defaults(map->model,
                        &(weft_options){
                            .var_order = WEFT_VARS_ENTROPY,
                            .value_order = WEFT_VALUES_WEIGHTED,
                            .recovery = WEFT_RECOVER_PATCH,
                            .work_limit = WORK_PER_MAP + (uint64_t)WORK_PER_CELL * map->cell_count,
                        });
    weft_find_anchors(map);
    weft_post_adjacency(map);
    weft_post_margin(map);
    weft_post_layer_adjacency(map);
    weft_post_last_odds(map);
    weft_post_whole(map);
    weft_post_ground(map);
    weft_post_holes(map);
    map->first_added = (weft_constraint)weft_model_constraint_count(map->model);
}

static bool check_size(const weft_rules *rules, const weft_topology *topology, weft_error *error) {
    if (!rules || !topology)
        return weft_error_set(error, WEFT_ERROR_INPUT, "a map needs rules and a topology");
    if (rules->grid != topology->grid)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "the tiles are for a %s grid, but the topology is %s",
                              weft_grid_name(rules->grid), weft_grid_name(topology->grid));
    if (topology->graph &&
        (rules->patterns.size > 0 || rules->ground.bottom ||
         (rules->grid == WEFT_GRID_SQUARE && rules->side_count > topology->side_count)))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "patterns, diagonals and ground have no meaning in a graph");
    if ((uint64_t)topology->cell_count * rules->value_count <= WEFT_MAX_CELL_VALUES)
        return true;
    return weft_error_set(error, WEFT_ERROR_LIMIT,
                          "%" PRIu32 " cells are too many for %" PRIu32
                          " tiles or patterns: the limit is %" PRIu64 " cells",
                          topology->cell_count, rules->value_count,
                          WEFT_MAX_CELL_VALUES / rules->value_count);
}

weft_map *weft_map_in(weft_model *model, const weft_rules *rules, const weft_topology *topology) {
    weft_map *map = model ? WEFT_NEW(weft_model_pool(model), weft_map, 1) : NULL;
    if (!map)
        return NULL;
    *map = (weft_map){
        .rules = rules,
        .topology = topology,
        .model = model,
        .pool = weft_model_pool(model),
        .cell_count = topology->cell_count,
        .words = weft_bits_words(rules->value_count),
    };
    build_model(map);
    return weft_model_error(model) ? NULL : map;
}

weft_map *weft_map_new(const weft_rules *rules, const weft_topology *topology, weft_error *error) {
    if (!check_size(rules, topology, error))
        return NULL;
    weft_model *model = weft_model_new(weft_pool_allocator(rules->pool));
    weft_map *map = weft_map_in(model, rules, topology);
    if (weft_pool_ok(model ? weft_model_pool(model) : NULL, error))
        return map;
    weft_model_free(model);
    return NULL;
}

void weft_map_free(weft_map *map) {
    if (map)
        weft_model_free(map->model);
}

const weft_rules *weft_map_rules(const weft_map *map) {
    return map->rules;
}

const weft_topology *weft_map_topology(const weft_map *map) {
    return map->topology;
}

weft_model *weft_map_model(const weft_map *map) {
    return map->model;
}

weft_var weft_map_var(const weft_map *map, weft_cell cell) {
    return cell < map->cell_count ? map->first + cell : WEFT_NONE;
}

weft_cell weft_map_cell(const weft_map *map, weft_var var) {
    return var - map->first < map->cell_count ? var - map->first : WEFT_NONE;
}

const uint64_t *weft_map_values(weft_map *map, weft_names tiles) {
    uint64_t *values = weft_pool_error(map->pool) ? NULL : new_values(map);
    weft_error error = {0};
    if (!values || weft_rules_select(map->rules, tiles, values, &error))
        return values;
    weft_pool_fail(map->pool, error.status, "%s", error.message);
    return NULL;
}

static weft_constraint_def on_all_cells(weft_map *map, const weft_propagator *propagator,
                                        const void *data, size_t data_size, weft_wake wake) {
    return (weft_constraint_def){
        .propagator = propagator,
        .data = weft_copy(map->pool, data, 1, data_size),
        .first = map->first,
        .count = map->cell_count,
        .wake = wake,
    };
}

weft_constraint weft_map_post(weft_map *map, const weft_propagator *propagator, const void *data,
                              size_t data_size, weft_wake wake) {
    weft_constraint_def def = on_all_cells(map, propagator, data, data_size, wake);
    return weft_post(map->model, &def);
}

void weft_map_post_part(weft_map *map, const weft_propagator *propagator, const void *data,
                        size_t data_size, weft_wake wake) {
    weft_constraint_def def = on_all_cells(map, propagator, data, data_size, wake);
    def.continues = true;
    weft_constraint part = weft_post(map->model, &def);
    (void)WEFT_PUSH(map->pool, map->parts, part);
}
