// What all grids share: cells numbered row by row, and wrapping.
#include <inttypes.h>
#include <string.h>

#include "shape.h"

static bool check_size(weft_grid grid, weft_point size, weft_error *error) {
    if (!weft_grid_name(grid))
        return weft_error_set(error, WEFT_ERROR_INPUT, "there is no such grid");
    if (size.x < 1 || size.y < 1 || size.z < 1)
        return weft_error_set(error, WEFT_ERROR_INPUT, "a map must be at least 1 cell each way");
    double cells = (double)size.x * size.y * size.z;
    return cells <= WEFT_MAX_CELLS ||
           weft_error_set(error, WEFT_ERROR_LIMIT,
                          "a map of %.0f cells is too large: the limit is %" PRIu32 " cells", cells,
                          WEFT_MAX_CELLS);
}

weft_topology *weft_topology_make(weft_grid grid, weft_point size, const weft_allocator *allocator,
                                  weft_error *error) {
    if (!check_size(grid, size, error))
        return NULL;
    weft_pool *pool = weft_pool_new(allocator);
    weft_topology *topology = pool ? WEFT_NEW(pool, weft_topology, 1) : NULL;
    if (!topology) {
        weft_pool_ok(pool, error);
        weft_pool_free(pool);
        return NULL;
    }
    *topology = (weft_topology){
        .pool = pool,
        .grid = grid,
        .size = size,
        .cell_count = (uint32_t)(size.x * size.y * size.z),
        .side_count = weft_grid_socket_count(grid),
    };
    return topology;
}

static bool check_def(const weft_topology_def *def, weft_error *error) {
    if (!WEFT_CHECK_RESERVED(error, weft_topology_def, def))
        return false;
    const char *fault = NULL;
    if (def->grid == WEFT_GRID_GRAPH)
        fault = "a graph is made from its links, with weft_topology_graph";
    else if (def->wrap > (WEFT_WRAP_X | WEFT_WRAP_Y))
        fault = "a map can wrap only along x and y";
    else if (def->grid != WEFT_GRID_CUBE && def->size.z > 1)
        fault = "only a map of cubes has a depth";
    else if (def->grid == WEFT_GRID_HEX_POINTY && def->wrap & WEFT_WRAP_Y && def->size.y % 2)
        fault = "rows of hexagons wrap along y only if the height is even";
    else if (def->grid == WEFT_GRID_HEX_FLAT && def->wrap & WEFT_WRAP_X && def->size.x % 2)
        fault = "columns of hexagons wrap along x only if the width is even";
    return !fault || weft_error_set(error, WEFT_ERROR_INPUT, "%s", fault);
}

static bool cut_holes(weft_topology *topology, const bool *holes, weft_error *error) {
    if (!holes || !memchr(holes, true, topology->cell_count))
        return true;
    if (!memchr(holes, false, topology->cell_count))
        return weft_error_set(error, WEFT_ERROR_INPUT, "every cell is a hole, so there is no map");
    topology->holes = weft_copy(topology->pool, holes, topology->cell_count, sizeof *holes);
    return weft_pool_ok(topology->pool, error);
}

weft_topology *weft_topology_new(const weft_topology_def *def, const weft_allocator *allocator,
                                 weft_error *error) {
    weft_point size = {def->size.x, def->size.y, def->size.z ? def->size.z : 1};
    weft_topology *topology =
        check_def(def, error) ? weft_topology_make(def->grid, size, allocator, error) : NULL;
    if (!topology)
        return NULL;
    topology->wrap = def->wrap;
    topology->stagger_even = def->stagger_even;
    if (cut_holes(topology, def->holes, error))
        return topology;
    weft_topology_free(topology);
    return NULL;
}

weft_topology *weft_topology_square(uint32_t width, uint32_t height, uint32_t wrap,
                                    const weft_allocator *allocator, weft_error *error) {
    weft_point size = {(int32_t)WEFT_MIN(width, INT32_MAX), (int32_t)WEFT_MIN(height, INT32_MAX),
                       1};
    return weft_topology_new(&(weft_topology_def){.size = size, .wrap = wrap}, allocator, error);
}

void weft_topology_free(weft_topology *topology) {
    if (topology)
        weft_pool_free(topology->pool);
}

weft_grid weft_topology_grid(const weft_topology *topology) {
    return topology->grid;
}

bool weft_topology_stagger_even(const weft_topology *topology) {
    return topology->stagger_even;
}

bool weft_topology_is_hole(const weft_topology *topology, weft_cell cell) {
    return cell < topology->cell_count && is_hole(topology, cell);
}

size_t weft_topology_cell_count(const weft_topology *topology) {
    return topology->cell_count;
}

uint32_t weft_topology_side_count(const weft_topology *topology) {
    return topology->side_count;
}

weft_point weft_topology_size(const weft_topology *topology) {
    return topology->size;
}

uint32_t weft_topology_wrap(const weft_topology *topology) {
    return topology->wrap;
}

static bool has_side(const weft_topology *topology, uint32_t side) {
    bool has_diagonals = topology->grid == WEFT_GRID_SQUARE && !topology->graph;
    return side < topology->side_count || (has_diagonals && side <= WEFT_NORTHWEST);
}

uint32_t weft_topology_opposite(const weft_topology *topology, uint32_t side) {
    return has_side(topology, side) ? weft_grid_opposite(topology->grid, side) : WEFT_NONE;
}

weft_cell weft_topology_neighbor(const weft_topology *topology, weft_cell cell, uint32_t side) {
    if (cell >= topology->cell_count || !has_side(topology, side) || is_hole(topology, cell))
        return WEFT_NONE;
    if (topology->graph)
        return topology->graph[(size_t)cell * topology->side_count + side].other;
    weft_point point = weft_topology_point(topology, cell);
    return weft_topology_cell(topology, weft_topology_beyond(topology, point, side));
}

weft_cell weft_topology_cell(const weft_topology *topology, weft_point point) {
    weft_point size = topology->size;
    int32_t x = on_axis(point.x, size.x, topology->wrap & WEFT_WRAP_X);
    int32_t y = on_axis(point.y, size.y, topology->wrap & WEFT_WRAP_Y);
    int32_t z = on_axis(point.z, size.z, false);
    if (x < 0 || y < 0 || z < 0)
        return WEFT_NONE;
    weft_cell cell = cell_number(topology, (weft_point){x, y, z});
    return is_hole(topology, cell) ? WEFT_NONE : cell;
}

weft_point weft_topology_point(const weft_topology *topology, weft_cell cell) {
    uint32_t width = (uint32_t)topology->size.x, height = (uint32_t)topology->size.y;
    uint32_t row = cell / width;
    return (weft_point){(int32_t)(cell % width), (int32_t)(row % height), (int32_t)(row / height)};
}

weft_cell weft_topology_image(const weft_topology *topology, weft_cell cell, uint32_t axes) {
    weft_point at = weft_topology_point(topology, cell);
    at.x = axes & 1 ? topology->size.x - 1 - at.x : at.x;
    at.y = axes & 2 ? topology->size.y - 1 - at.y : at.y;
    return cell_number(topology, at);
}
