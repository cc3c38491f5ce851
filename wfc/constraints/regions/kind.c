// The regions constraint of a map: the core's bounds on a graph, and a part that sows regions.
#include "../way_graph.h"
#include "sowing.h"

static bool check_bounds(weft_map *map, const weft_regions_def *def) {
    if ((def->has_max || def->max > 0) && def->min > def->max)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "min is more than max");
    if ((def->has_max_cells || def->max_cells > 0) && def->min_cells > def->max_cells)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "min_cells is more than max_cells");
    return true;
}

static bool check_shape(weft_map *map, const weft_regions_def *def, const way *walked) {
    if (def->shape > WEFT_SHAPE_BOX)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "there is no such shape");
    if (def->shape && (walked->by_sides || def->no_loops))
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "shape has no meaning with via, lanes or \"loops\": false");
    return def->shape != WEFT_SHAPE_BOX || has_boxes(map->topology) ||
           weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "boxes need a grid of squares or cubes");
}

static weft_constraint post(weft_map *map, const void *given) {
    const weft_regions_def *def = given;
    weft_regions_options options = {
        .min = def->min,
        .max = def->max,
        .min_size = def->min_cells,
        .max_size = def->max_cells,
        .min_loops = def->min_loops,
        .max_loops = def->max_loops,
        .has_max = def->has_max,
        .has_max_size = def->has_max_cells,
        .has_max_loops = def->has_max_loops,
        .no_loops = def->no_loops,
    };
    way_graph graph;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_regions_def, def) || !check_bounds(map, def) ||
        !weft_way_graph(map, def->way, &graph) || !check_shape(map, def, &graph.walked) ||
        !weft_way_graph_loops(map, def->no_loops, &options))
        return WEFT_NONE;
    weft_constraint posted = weft_post_regions(map->model, &graph.def, &options);
    weft_map_note_parts(map, posted);
    weft_post_sowing(map, def, &graph.walked);
    return posted;
}

static const weft_field fields[] = {
    WAY_FIELDS(weft_regions_def),
    {.key = "min", .type = WEFT_FIELD_INTEGER, .offset = offsetof(weft_regions_def, min)},
    {.key = "max",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_regions_def, max),
     .companion = offsetof(weft_regions_def, has_max)},
    {.key = "min_cells",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_regions_def, min_cells)},
    {.key = "max_cells",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_regions_def, max_cells),
     .companion = offsetof(weft_regions_def, has_max_cells)},
    LOOP_FIELDS(weft_regions_def),
    {.key = "shape",
     .type = WEFT_FIELD_CHOICE,
     .offset = offsetof(weft_regions_def, shape),
     .words = WEFT_NAMES("blob", "box")},
    {0},
};

const weft_kind weft_regions_kind = {
    .name = "regions",
    .fields = fields,
    .size = sizeof(weft_regions_def),
    .post = post,
};

weft_constraint weft_map_bound_regions(weft_map *map, const weft_regions_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_regions_kind, .def = def});
}
