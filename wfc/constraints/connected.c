// The connected constraint of a map: describes a way to the core as a graph.
#include <weft/graph.h>

#include "../map/way.h"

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

static weft_constraint post(weft_map *map, const void *given) {
    const weft_connected_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_connected_def, def))
        return WEFT_NONE;
    way walked;
    if (!weft_way_compile(map, def->way, &walked))
        return WEFT_NONE;
    uint32_t lanes = 1U << walked.lane_bits, sides = walked.links.side_count;
    const uint64_t *present[WEFT_MAX_LANES], *open[WEFT_MAX_LANES * WEFT_MAX_SIDES];
    for (uint32_t lane = 0; lane < lanes; lane++) {
        present[lane] = walked.walkable[lane].yes;
        for (uint32_t side = 0; side < sides; side++)
            open[lane * sides + side] = walked.open[lane][side].yes;
    }
    weft_graph_def graph = {
        .side_count = sides,
        .lane_count = lanes,
        .words = map->words,
        .present = present,
        .open = walked.by_sides ? open : NULL,
    };
    (walked.links.row_of ? share_rows : list_sites)(map, &walked.links, &graph);
    weft_connected_options options = {.no_loops = def->no_loops, .no_dead_ends = def->no_dead_ends};
    weft_constraint posted = weft_post_connected(map->model, &graph, &options);
    for (uint64_t part = posted + UINT64_C(1); part < weft_model_constraint_count(map->model);
         part++)
        (void)WEFT_PUSH(map->pool, map->parts, (weft_constraint)part);
    (void)WEFT_PUSH(map->pool, map->networks, weft_copy(map->pool, &walked, 1, sizeof walked));
    return posted;
}

static weft_reach reach(const void *given) {
    const weft_connected_def *def = given;
    // Whether a cell of a block's rim is a dead end must be up to one block alone.
    return (weft_reach){.cells = def->no_dead_ends ? 2 : 1, .network = def};
}

static const weft_field fields[] = {
    WAY_FIELDS(weft_connected_def),
    {.key = "loops",
     .type = WEFT_FIELD_FLAG,
     .offset = offsetof(weft_connected_def, no_loops),
     .negated = true},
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
