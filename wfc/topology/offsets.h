// Offsets between cells that mean the same wherever they start, and so can be turned and mirrored.
//
// On hexagons an offset counts half cells along the staggered rows or columns. Elsewhere it is the
// plain difference of two points.
#ifndef WEFT_TOPOLOGY_OFFSETS_H
#define WEFT_TOPOLOGY_OFFSETS_H

#include "shape.h"

// 1 if a row or a column of hexagons is among those that are shifted, and otherwise 0.
static inline int32_t shift_of(const weft_topology *topology, int32_t line) {
    return (line % 2 != 0) != topology->stagger_even;
}

static inline weft_point point_plus(weft_point a, weft_point b) {
    return (weft_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline weft_point point_minus(weft_point a, weft_point b) {
    return (weft_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline weft_point offset_between(const weft_topology *topology, weft_point from,
                                        weft_point to) {
    weft_point offset = point_minus(to, from);
    if (topology->grid == WEFT_GRID_HEX_POINTY)
        offset.x = 2 * offset.x + shift_of(topology, to.y) - shift_of(topology, from.y);
    if (topology->grid == WEFT_GRID_HEX_FLAT)
        offset.y = 2 * offset.y + shift_of(topology, to.x) - shift_of(topology, from.x);
    return offset;
}

// The result may be off the grid.
static inline weft_point point_at_offset(const weft_topology *topology, weft_point from,
                                         weft_point offset) {
    weft_point to = point_plus(from, offset);
    if (topology->grid == WEFT_GRID_HEX_POINTY)
        to.x = from.x + (offset.x + shift_of(topology, from.y) - shift_of(topology, to.y)) / 2;
    if (topology->grid == WEFT_GRID_HEX_FLAT)
        to.y = from.y + (offset.y + shift_of(topology, from.x) - shift_of(topology, to.x)) / 2;
    return to;
}

// The offset of the cell beyond a side.
static inline weft_point offset_beyond(const weft_topology *topology, uint32_t side) {
    weft_point origin = {0};
    return offset_between(topology, origin, weft_topology_beyond(topology, origin, side));
}

// Mirrors an offset and turns it clockwise, as a pose does to its tile.
static inline weft_point offset_posed(weft_grid grid, weft_point offset, weft_pose pose) {
    offset.x = pose.mirrored ? -offset.x : offset.x;
    for (uint32_t turn = 0; turn < pose.turns; turn++) {
        int32_t x = offset.x, y = offset.y;
        if (grid == WEFT_GRID_HEX_POINTY)
            offset = (weft_point){(x - 3 * y) / 2, (x + y) / 2, 0};
        else if (grid == WEFT_GRID_HEX_FLAT)
            offset = (weft_point){(x - y) / 2, (3 * x + y) / 2, 0};
        else
            offset = (weft_point){-y, x, offset.z};
    }
    return offset;
}

#endif
