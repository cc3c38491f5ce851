// What all grids share: cells numbered row by row, and wrapping.
#include <inttypes.h>

#include "shape.h"

static bool check_grid(const uint32_t size[3], uint32_t wrap, weft_error *error) {
    if (size[0] == 0 || size[1] == 0 || size[2] == 0)
        return weft_error_set(error, WEFT_ERROR_INPUT, "a map must be at least 1 cell each way");
    double cells = (double)size[0] * size[1] * size[2];
    if (cells > WEFT_MAX_CELLS)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "a map of %.0f cells is too large: the limit is %" PRIu32 " cells",
                              cells, WEFT_MAX_CELLS);
    if (wrap > (WEFT_WRAP_X | WEFT_WRAP_Y))
        return weft_error_set(error, WEFT_ERROR_INPUT, "a map can wrap only along x and y");
    return true;
}

weft_topology *weft_topology_grid(const shape *kind, const uint32_t size[3], uint32_t wrap,
                                  const weft_allocator *allocator, weft_error *error) {
    if (!check_grid(size, wrap, error))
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
        .shape = kind,
        .size = {(int32_t)size[0], (int32_t)size[1], (int32_t)size[2]},
        .wrap = wrap,
        .cell_count = size[0] * size[1] * size[2],
    };
    return topology;
}

void weft_topology_free(weft_topology *topology) {
    if (topology)
        weft_pool_free(topology->pool);
}

size_t weft_topology_cell_count(const weft_topology *topology) {
    return topology->cell_count;
}

uint32_t weft_topology_side_count(const weft_topology *topology) {
    return topology->shape->side_count;
}

weft_point weft_topology_size(const weft_topology *topology) {
    return topology->size;
}

uint32_t weft_topology_wrap(const weft_topology *topology) {
    return topology->wrap;
}

uint32_t weft_topology_opposite(const weft_topology *topology, uint32_t side) {
    return side < WEFT_MAX_SIDES ? topology->shape->opposite[side] : WEFT_NONE;
}

weft_cell weft_topology_neighbor(const weft_topology *topology, weft_cell cell, uint32_t side) {
    if (cell >= topology->cell_count || side >= WEFT_MAX_SIDES)
        return WEFT_NONE;
    weft_point point = weft_topology_point(topology, cell);
    return weft_topology_cell(topology, topology->shape->beyond(point, side));
}

// A coordinate on the grid, or -1.
static int32_t on_axis(int32_t coordinate, int32_t length, bool wraps) {
    if (coordinate >= 0 && coordinate < length)
        return coordinate;
    return wraps ? (coordinate % length + length) % length : -1;
}

weft_cell weft_topology_cell(const weft_topology *topology, weft_point point) {
    weft_point size = topology->size;
    int32_t x = on_axis(point.x, size.x, topology->wrap & WEFT_WRAP_X);
    int32_t y = on_axis(point.y, size.y, topology->wrap & WEFT_WRAP_Y);
    int32_t z = on_axis(point.z, size.z, false);
    return x < 0 || y < 0 || z < 0 ? WEFT_NONE : (weft_cell)((z * size.y + y) * size.x + x);
}

weft_point weft_topology_point(const weft_topology *topology, weft_cell cell) {
    uint32_t width = (uint32_t)topology->size.x, height = (uint32_t)topology->size.y;
    uint32_t row = cell / width;
    return (weft_point){(int32_t)(cell % width), (int32_t)(row % height), (int32_t)(row / height)};
}

typedef struct stretch {
    int32_t first, end;
} stretch;

static stretch stretch_around(int32_t centre, uint32_t radius, int32_t length, bool wraps) {
    int32_t reach = (int32_t)WEFT_MIN(radius, (uint32_t)length);
    stretch around = {centre - reach, centre + reach + 1};
    if (wraps && around.end - around.first <= length)
        return around;
    return wraps ? (stretch){0, length}
                 : (stretch){WEFT_MAX(around.first, 0), WEFT_MIN(around.end, length)};
}

size_t weft_topology_around(const weft_topology *topology, weft_cell centre, uint32_t radius,
                            weft_cell *cells) {
    weft_point at = weft_topology_point(topology, centre), size = topology->size;
    stretch xs = stretch_around(at.x, radius, size.x, topology->wrap & WEFT_WRAP_X);
    stretch ys = stretch_around(at.y, radius, size.y, topology->wrap & WEFT_WRAP_Y);
    stretch zs = stretch_around(at.z, radius, size.z, false);
    size_t count = 0;
    for (int32_t z = zs.first; z < zs.end; z++)
        for (int32_t y = ys.first; y < ys.end; y++) {
            weft_cell row = weft_topology_cell(topology, (weft_point){0, y, z});
            for (int32_t x = xs.first; x < xs.end; x++)
                cells[count++] = row + (weft_cell)on_axis(x, size.x, true);
        }
    return count;
}

static bool is_near_on_axis(int32_t a, int32_t b, uint32_t radius, int32_t length, bool wraps) {
    int32_t apart = WEFT_MAX(a, b) - WEFT_MIN(a, b);
    return (uint32_t)(wraps ? WEFT_MIN(apart, length - apart) : apart) <= radius;
}

bool weft_topology_is_around(const weft_topology *topology, weft_cell centre, uint32_t radius,
                             weft_cell cell) {
    weft_point a = weft_topology_point(topology, centre), b = weft_topology_point(topology, cell);
    return is_near_on_axis(a.x, b.x, radius, topology->size.x, topology->wrap & WEFT_WRAP_X) &&
           is_near_on_axis(a.y, b.y, radius, topology->size.y, topology->wrap & WEFT_WRAP_Y) &&
           is_near_on_axis(a.z, b.z, radius, topology->size.z, false);
}

weft_cell weft_topology_image(const weft_topology *topology, weft_cell cell, uint32_t axes) {
    weft_point at = weft_topology_point(topology, cell);
    at.x = axes & 1 ? topology->size.x - 1 - at.x : at.x;
    at.y = axes & 2 ? topology->size.y - 1 - at.y : at.y;
    return weft_topology_cell(topology, at);
}
