// The inside of a topology.
#ifndef WEFT_TOPOLOGY_SHAPE_H
#define WEFT_TOPOLOGY_SHAPE_H

#include <weft/support.h>
#include <weft/tileset.h>
#include <weft/topology.h>

typedef struct graph_link {
    weft_cell other; // or WEFT_NONE
    uint32_t back;   // the side of `other` that leads here
} graph_link;

struct weft_topology {
    weft_pool *pool;
    weft_grid grid;
    weft_point size;
    uint32_t wrap, cell_count, side_count;
    bool stagger_even;
    const bool *holes;       // by cell, or NULL if there are none
    const graph_link *graph; // by cell, then side; NULL on a grid
};

// A topology with only these fields set, or NULL.
weft_topology *weft_topology_make(weft_grid grid, weft_point size, const weft_allocator *allocator,
                                  weft_error *error);

static inline bool is_hole(const weft_topology *topology, weft_cell cell) {
    return topology->holes && topology->holes[cell];
}

// The cell, or the hole, at a point on the grid.
static inline weft_cell cell_number(const weft_topology *topology, weft_point at) {
    return (weft_cell)((at.z * topology->size.y + at.y) * topology->size.x + at.x);
}

// A coordinate on the grid, or -1.
static inline int32_t on_axis(int32_t coordinate, int32_t length, bool wraps) {
    if (coordinate >= 0 && coordinate < length)
        return coordinate;
    return wraps ? (coordinate % length + length) % length : -1;
}

// The point beyond a side, which may be off the grid. Squares also have the four diagonals.
weft_point weft_topology_beyond(const weft_topology *topology, weft_point at, uint32_t side);

// The sides of the map, as in a place, that a side of a cell looks out on: across the map's border,
// whether or not that wraps, or into a hole. It is 0 for a side that lies inside the map.
uint32_t weft_topology_outlook(const weft_topology *topology, weft_cell cell, uint32_t side);

// About how many steps lie between two points, holes aside. In a graph it is 0.
uint32_t weft_topology_distance(const weft_topology *topology, weft_point a, weft_point b);

// Lists the cells that are at most `radius` from `centre` along every axis, or in a graph that
// many links.
size_t weft_topology_around(const weft_topology *topology, weft_cell centre, uint32_t radius,
                            weft_cell *cells);

// Whether `cell` is one of those.
bool weft_topology_is_around(const weft_topology *topology, weft_cell centre, uint32_t radius,
                             weft_cell cell);

// The cell as seen with x reversed if `axes` has bit 0, and y if it has bit 1.
weft_cell weft_topology_image(const weft_topology *topology, weft_cell cell, uint32_t axes);

#endif
