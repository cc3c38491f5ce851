// The connected constraint of a map.
#include "way_graph.h"

static weft_constraint post(weft_map *map, const void *given) {
    const weft_connected_def *def = given;
    weft_regions_options loops = {.min_loops = def->min_loops,
                                  .max_loops = def->max_loops,
                                  .has_max_loops = def->has_max_loops,
                                  .continues = true};
    way_graph graph;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_connected_def, def) ||
        !weft_way_graph(map, def->way, &graph) || !weft_way_graph_loops(map, def->no_loops, &loops))
        return WEFT_NONE;
    weft_connected_options options = {.no_loops = def->no_loops, .no_dead_ends = def->no_dead_ends};
    weft_constraint posted = weft_post_connected(map->model, &graph.def, &options);
    if (BOUNDS_LOOPS(def))
        weft_post_regions(map->model, &graph.def, &loops);
    weft_map_note_parts(map, posted);
    (void)WEFT_PUSH(map->pool, map->networks,
                    weft_copy(map->pool, &graph.walked, 1, sizeof graph.walked));
    return posted;
}

static weft_reach reach(const void *given) {
    const weft_connected_def *def = given;
    // Whether a cell of a block's rim is a dead end must be up to one block alone.
    return (weft_reach){.cells = def->no_dead_ends ? 2 : 1, .network = def};
}

static const weft_field fields[] = {
    WAY_FIELDS(weft_connected_def),
    LOOP_FIELDS(weft_connected_def),
    {.key = "dead_ends",
     .type = WEFT_FIELD_FLAG,
     .offset = offsetof(weft_connected_def, no_dead_ends),
     .negated = true},
    {0},
};

const weft_kind weft_connected_kind = {
    .name = "connected",
    .fields = fields,
    .size = sizeof(weft_connected_def),
    .post = post,
    .reach = reach,
};

weft_constraint weft_map_connected(weft_map *map, const weft_connected_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_connected_kind, .def = def});
}
