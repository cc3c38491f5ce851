// Topologies that are given link by link.
#include <string.h>

#include "shape.h"

// Gives one end of a link its side, and returns that or WEFT_NONE.
static uint32_t take_side(const weft_topology *topology, graph_link *graph, weft_cell cell,
                          uint32_t side, weft_cell other) {
    graph_link *own = graph + (size_t)cell * topology->side_count;
    if (topology->grid == WEFT_GRID_GRAPH)
        for (side = 0; own[side].other != WEFT_NONE && side + 1 < topology->side_count;)
            side++;
    if (own[side].other != WEFT_NONE) {
        weft_pool_fail(topology->pool, WEFT_ERROR_INPUT, "cell %u has two links on its %s side",
                       cell, weft_grid_side_name(topology->grid, side));
        return WEFT_NONE;
    }
    own[side].other = other;
    return side;
}

static bool add_link(const weft_topology *topology, graph_link *graph, weft_link link) {
    if (topology->grid != WEFT_GRID_GRAPH && link.side >= topology->side_count)
        return weft_pool_fail(topology->pool, WEFT_ERROR_INPUT, "a cell has no side number %u",
                              link.side);
    uint32_t out = take_side(topology, graph, link.cell, link.side, link.other);
    uint32_t back = take_side(topology, graph, link.other,
                              weft_grid_opposite(topology->grid, link.side), link.cell);
    if (out == WEFT_NONE || back == WEFT_NONE)
        return false;
    graph[(size_t)link.cell * topology->side_count + out].back = back;
    graph[(size_t)link.other * topology->side_count + back].back = out;
    return true;
}

// The most links that a cell has, or 0 on an error.
static uint32_t highest_degree(const weft_topology *topology, const weft_link *links,
                               size_t count) {
    uint8_t *degrees = WEFT_NEW(topology->pool, uint8_t, topology->cell_count);
    uint32_t highest = 1;
    for (size_t end = 0; degrees && end < 2 * count && !weft_pool_error(topology->pool); end++) {
        weft_cell cell = end % 2 ? links[end / 2].other : links[end / 2].cell;
        if (cell >= topology->cell_count)
            weft_pool_fail(topology->pool, WEFT_ERROR_INPUT,
                           "link %zu leads to cell %u, but there are %u cells", end / 2, cell,
                           topology->cell_count);
        else if (++degrees[cell] > WEFT_MAX_SIDES)
            weft_pool_fail(topology->pool, WEFT_ERROR_LIMIT, "cell %u has more than %d links", cell,
                           WEFT_MAX_SIDES);
        else
            highest = WEFT_MAX(highest, degrees[cell]);
    }
    weft_release(topology->pool, degrees);
    return weft_pool_error(topology->pool) ? 0 : highest;
}

static void link_cells(weft_topology *topology, const weft_link *links, size_t count) {
    uint32_t degree = highest_degree(topology, links, count);
    if (degree == 0)
        return;
    if (topology->grid == WEFT_GRID_GRAPH)
        topology->side_count = degree;
    graph_link *graph =
        WEFT_NEW(topology->pool, graph_link, (size_t)topology->cell_count * topology->side_count);
    if (!graph)
        return;
    memset(graph, 0xff, (size_t)topology->cell_count * topology->side_count * sizeof *graph);
    topology->graph = graph;
    for (size_t k = 0; k < count && add_link(topology, graph, links[k]);)
        k++;
}

weft_topology *weft_topology_graph(weft_grid grid, uint32_t cell_count, const weft_link *links,
                                   size_t link_count, const weft_allocator *allocator,
                                   weft_error *error) {
    weft_point size = {(int32_t)WEFT_MIN(cell_count, INT32_MAX), 1, 1};
    weft_topology *topology = weft_topology_make(grid, size, allocator, error);
    if (!topology)
        return NULL;
    link_cells(topology, links, links ? link_count : 0);
    if (weft_pool_ok(topology->pool, error))
        return topology;
    weft_topology_free(topology);
    return NULL;
}
