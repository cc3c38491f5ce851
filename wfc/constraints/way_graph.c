// Turns a way into the sites, links and sets of values that the core's graphs are made of.
#include "way_graph.h"

_Static_assert(WEFT_MAX_LANES <= WEFT_GRAPH_MAX_LANES, "the core has room for every lane");

static weft_graph_link link_of(const link_row *row, uint32_t side, uint32_t offset) {
    return (weft_graph_link){offset, (row->present >> side) & 1 ? row->backs[side] : WEFT_NONE};
}

static void share_rows(weft_map *map, const links *all, weft_graph_def *graph) {
    weft_graph_link *made =
        WEFT_NEW(map->pool, weft_graph_link, (size_t)all->row_count * all->side_count);
    graph->first = map->first;
    graph->count = map->cell_count;
    graph->links = made;
    graph->row_of = all->row_of;
    for (const link_row *row = all->rows; made && row < all->rows + all->row_count; row++)
        for (uint32_t side = 0; side < all->side_count; side++)
            *made++ = link_of(row, side, row->offsets[side]);
}

// Holes are left out, so that what they hold is no region of its own.
static void list_sites(weft_map *map, const links *all, weft_graph_def *graph) {
    weft_var *vars = WEFT_NEW(map->pool, weft_var, map->cell_count);
    uint32_t *site_of = WEFT_NEW(map->pool, uint32_t, map->cell_count);
    weft_graph_link *made =
        WEFT_NEW(map->pool, weft_graph_link, (size_t)map->cell_count * all->side_count);
    if (!vars || !site_of || !made)
        return;
    for (weft_cell cell = 0; cell < map->cell_count; cell++)
        if (!is_hole(map->topology, cell)) {
            site_of[cell] = (uint32_t)graph->count;
            vars[graph->count++] = map->first + cell;
        }
    graph->vars = vars;
    graph->links = made;
    for (uint32_t site = 0; site < graph->count; site++) {
        weft_cell cell = vars[site] - map->first;
        const link_row *row = links_of(all, cell);
        for (uint32_t side = 0; side < all->side_count; side++)
            *made++ = link_of(row, side, site_of[cell + row->offsets[side]] - site);
    }
}

bool weft_way_graph(weft_map *map, weft_way def, way_graph *made) {
    const way *walked = &made->walked;
    if (!weft_way_compile(map, def, &made->walked))
        return false;
    uint32_t lanes = 1U << walked->lane_bits, sides = walked->links.side_count;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        made->present[lane] = walked->walkable[lane].yes;
        for (uint32_t side = 0; side < sides; side++)
            made->open[lane * sides + side] = walked->open[lane][side].yes;
    }
    made->def = (weft_graph_def){
        .side_count = sides,
        .lane_count = lanes,
        .words = map->words,
        .present = made->present,
        .open = walked->by_sides ? made->open : NULL,
    };
    (walked->links.row_of ? share_rows : list_sites)(map, &walked->links, &made->def);
    return weft_pool_ok(map->pool, NULL);
}

bool weft_way_graph_loops(weft_map *map, bool no_loops, weft_regions_options *options) {
    const weft_topology *topology = map->topology;
    if (!BOUNDS_LOOPS(options))
        return true;
    if (topology->grid == WEFT_GRID_CUBE)
        return weft_pool_fail(
            map->pool, WEFT_ERROR_INPUT,
            "min_loops and max_loops have no meaning among cubes, where a walk can "
            "pass over what it would go round");
    if (no_loops && options->min_loops > 0)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "min_loops cannot go with \"loops\": false");
    if ((options->has_max_loops || options->max_loops > 0) &&
        options->min_loops > options->max_loops)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "min_loops is more than max_loops");
    if (!topology->graph)
        options->face_length = weft_grid_is_hex(topology->grid) ? 3 : 4;
    return true;
}

void weft_map_note_parts(weft_map *map, weft_constraint first) {
    for (uint64_t part = first + UINT64_C(1); part < weft_model_constraint_count(map->model);
         part++)
        (void)WEFT_PUSH(map->pool, map->parts, (weft_constraint)part);
}
