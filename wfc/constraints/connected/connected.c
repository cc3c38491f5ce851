// The connected constraint of a map: describes a way to the core as a graph.
#include <weft/graph.h>

#include "../../map/way.h"

_Static_assert(WEFT_MAX_LANES <= WEFT_GRAPH_MAX_LANES, "the core has room for every lane");

// Returns NULL if out of memory.
static weft_graph_link *graph_links(weft_pool *pool, const way *walked) {
    const links *all = &walked->links;
    size_t rows = 0;
    for (weft_cell cell = 0; cell < walked->cell_count; cell++)
        rows = WEFT_MAX(rows, all->row_of[cell] + (size_t)1);
    weft_graph_link *made = WEFT_NEW(pool, weft_graph_link, rows * all->side_count);
    for (size_t row = 0; made && row < rows; row++)
        for (uint32_t side = 0; side < all->side_count; side++)
            made[row * all->side_count + side] = (weft_graph_link){
                .offset = all->rows[row].offsets[side],
                .back = (all->rows[row].present >> side) & 1 ? walked->opposite[side] : WEFT_NONE,
            };
    return made;
}

weft_constraint weft_map_connected(weft_map *map, const weft_connected_def *def) {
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
        .count = map->cell_count,
        .links = graph_links(map->pool, &walked),
        .row_of = walked.links.row_of,
        .side_count = sides,
        .lane_count = lanes,
        .words = map->words,
        .present = present,
        .open = walked.by_sides ? open : NULL,
    };
    weft_connected_options options = {.no_loops = def->no_loops, .no_dead_ends = def->no_dead_ends};
    return weft_post_connected(map->model, &graph, &options);
}
