// How far apart cells are, and which are near one.
#include <stdlib.h>
#include <string.h>

#include "shape.h"

static uint32_t apart_on_axis(int32_t a, int32_t b, int32_t length, bool wraps) {
    int32_t apart = abs(a - b);
    return (uint32_t)(wraps ? WEFT_MIN(apart, length - apart) : apart);
}

uint32_t weft_topology_distance(const weft_topology *topology, weft_point a, weft_point b) {
    if (topology->graph)
        return 0;
    uint32_t x = apart_on_axis(a.x, b.x, topology->size.x, topology->wrap & WEFT_WRAP_X);
    uint32_t y = apart_on_axis(a.y, b.y, topology->size.y, topology->wrap & WEFT_WRAP_Y);
    if (topology->grid == WEFT_GRID_HEX_POINTY)
        return WEFT_MAX(y, x + y / 2);
    if (topology->grid == WEFT_GRID_HEX_FLAT)
        return WEFT_MAX(x, y + x / 2);
    return x + y + (uint32_t)abs(a.z - b.z);
}

// Where a cell is, or belongs, in an ascending stretch of the list.
static size_t place_of(const weft_cell *cells, size_t first, size_t end, weft_cell cell) {
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (cells[middle] < cell)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

// Three rings of cells, each ascending: ring k is from rings[k] up to rings[k + 1]. A neighbour of
// the middle one can lie in no other, so the search needs no marks, and threads can share a graph.
static void add_to_outer_ring(weft_cell *cells, size_t rings[4], weft_cell cell) {
    size_t place = 0;
    for (size_t ring = 0; ring < 3; ring++) {
        place = place_of(cells, rings[ring], rings[ring + 1], cell);
        if (place < rings[ring + 1] && cells[place] == cell)
            return;
    }
    memmove(cells + place + 1, cells + place, (rings[3]++ - place) * sizeof *cells);
    cells[place] = cell;
}

static size_t around_in_graph(const weft_topology *topology, weft_cell centre, uint32_t radius,
                              weft_cell *cells) {
    size_t rings[4] = {0, 0, 1, 1};
    cells[0] = centre;
    for (uint32_t step = 0; step < radius && rings[1] < rings[2]; step++) {
        for (size_t k = rings[1]; k < rings[2]; k++)
            for (uint32_t side = 0; side < topology->side_count; side++) {
                weft_cell other = weft_topology_neighbor(topology, cells[k], side);
                if (other != WEFT_NONE)
                    add_to_outer_ring(cells, rings, other);
            }
        memmove(rings, rings + 1, 3 * sizeof *rings);
    }
    if (rings[1] < rings[2])
        return rings[2];
    // A growing patch must become the whole map at last, even if the graph is in pieces.
    for (weft_cell cell = 0; cell < topology->cell_count; cell++)
        cells[cell] = cell;
    return topology->cell_count;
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
    if (topology->graph)
        return around_in_graph(topology, centre, radius, cells);
    weft_point at = weft_topology_point(topology, centre), size = topology->size;
    stretch xs = stretch_around(at.x, radius, size.x, topology->wrap & WEFT_WRAP_X);
    stretch ys = stretch_around(at.y, radius, size.y, topology->wrap & WEFT_WRAP_Y);
    stretch zs = stretch_around(at.z, radius, size.z, false);
    size_t count = 0;
    for (int32_t z = zs.first; z < zs.end; z++)
        for (int32_t y = ys.first; y < ys.end; y++) {
            weft_cell row = cell_number(topology, (weft_point){0, on_axis(y, size.y, true), z});
            for (int32_t x = xs.first; x < xs.end; x++)
                cells[count++] = row + (weft_cell)on_axis(x, size.x, true);
        }
    return count;
}

bool weft_topology_is_around(const weft_topology *topology, weft_cell centre, uint32_t radius,
                             weft_cell cell) {
    weft_point a = weft_topology_point(topology, centre), b = weft_topology_point(topology, cell);
    return apart_on_axis(a.x, b.x, topology->size.x, topology->wrap & WEFT_WRAP_X) <= radius &&
           apart_on_axis(a.y, b.y, topology->size.y, topology->wrap & WEFT_WRAP_Y) <= radius &&
           apart_on_axis(a.z, b.z, topology->size.z, false) <= radius;
}
