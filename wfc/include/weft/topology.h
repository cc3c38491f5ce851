// A topology: the cells of a map, and which lies beyond each side of which. It is read-only.
#ifndef WEFT_TOPOLOGY_H
#define WEFT_TOPOLOGY_H

#include <weft/grid.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_CELLS (UINT32_C(1) << 26)

typedef struct weft_topology weft_topology;

// On a grid, cells are numbered row by row from the north-west, lowest layer first.
typedef uint32_t weft_cell;

// x runs east, y south and z up. On a flat grid z is 0, and a size has a z of 1.
typedef struct weft_point {
    int32_t x, y, z;
} weft_point;

enum { WEFT_WRAP_X = 1, WEFT_WRAP_Y = 2 };

typedef struct weft_topology_def {
    weft_grid grid;  // any but WEFT_GRID_GRAPH
    weft_point size; // its z may be left 0
    uint32_t wrap;
    // Every other row of pointy hexagons lies half a cell further east, and every other column of
    // flat ones further south: the odd ones, unless this is set.
    bool stagger_even;
    // NULL, or by cell. A hole keeps its number but is no part of the map: it holds no tile, and
    // its neighbours lie at an edge.
    const bool *holes;
    uint64_t reserved[4];
} weft_topology_def;

// These return NULL if the topology would be empty or have more than WEFT_MAX_CELLS cells, or if
// memory runs out. They copy what they are given.
WEFT_API weft_topology *weft_topology_new(const weft_topology_def *def,
                                          const weft_allocator *allocator, weft_error *error);

// Short for a square grid with no holes.
WEFT_API weft_topology *weft_topology_square(uint32_t width, uint32_t height, uint32_t wrap,
                                             const weft_allocator *allocator, weft_error *error);

// `other` lies beyond that side of `cell`, which lies beyond the opposite side of `other`.
typedef struct weft_link {
    weft_cell cell, other;
    uint32_t side; // ignored in a WEFT_GRID_GRAPH
} weft_link;

// Any graph, with each link given once. In a WEFT_GRID_GRAPH a cell has up to WEFT_MAX_SIDES links.
// With another grid the links join that grid's sides, as for rooms or portals. The point of a cell
// is [its number, 0].
WEFT_API weft_topology *weft_topology_graph(weft_grid grid, uint32_t cell_count,
                                            const weft_link *links, size_t link_count,
                                            const weft_allocator *allocator, weft_error *error);

WEFT_API void weft_topology_free(weft_topology *topology);

WEFT_API weft_grid weft_topology_grid(const weft_topology *topology);
WEFT_API bool weft_topology_stagger_even(const weft_topology *topology);
WEFT_API size_t weft_topology_cell_count(const weft_topology *topology); // counting holes
WEFT_API bool weft_topology_is_hole(const weft_topology *topology, weft_cell cell);
WEFT_API uint32_t weft_topology_side_count(const weft_topology *topology);
WEFT_API weft_point weft_topology_size(const weft_topology *topology);
WEFT_API uint32_t weft_topology_wrap(const weft_topology *topology);

// The cell beyond a side, or WEFT_NONE at an edge.
WEFT_API weft_cell weft_topology_neighbor(const weft_topology *topology, weft_cell cell,
                                          uint32_t side);

// The side by which that neighbour looks back. In a WEFT_GRID_GRAPH all sides are alike.
WEFT_API uint32_t weft_topology_opposite(const weft_topology *topology, uint32_t side);

// The cell at a point, which wraps where the grid does, or WEFT_NONE off the grid or in a hole.
WEFT_API weft_cell weft_topology_cell(const weft_topology *topology, weft_point point);
WEFT_API weft_point weft_topology_point(const weft_topology *topology, weft_cell cell);

WEFT_END_DECLS

#endif
