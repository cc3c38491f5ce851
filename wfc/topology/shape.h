// The inside of a topology.
#ifndef WEFT_TOPOLOGY_SHAPE_H
#define WEFT_TOPOLOGY_SHAPE_H

#include <weft/support.h>
#include <weft/tileset.h>
#include <weft/topology.h>

// What sets one kind of topology apart.
typedef struct shape {
    const char *name;
    uint32_t side_count;
    uint8_t opposite[WEFT_MAX_SIDES];
    // The point beyond a side, which may be off the grid. Squares also have the four diagonals.
    weft_point (*beyond)(weft_point point, uint32_t side);
} shape;

struct weft_topology {
    weft_pool *pool;
    const shape *shape;
    weft_point size;
    uint32_t wrap, cell_count;
};

// Returns NULL if the grid would be empty or too large, or if memory runs out.
weft_topology *weft_topology_grid(const shape *kind, const uint32_t size[3], uint32_t wrap,
                                  const weft_allocator *allocator, weft_error *error);

// Lists the cells that are at most `radius` from `centre` along every axis.
size_t weft_topology_around(const weft_topology *topology, weft_cell centre, uint32_t radius,
                            weft_cell *cells);

// Whether `cell` is one of those.
bool weft_topology_is_around(const weft_topology *topology, weft_cell centre, uint32_t radius,
                             weft_cell cell);

// The cell as seen with x reversed if `axes` has bit 0, and y if it has bit 1.
weft_cell weft_topology_image(const weft_topology *topology, weft_cell cell, uint32_t axes);

#endif
