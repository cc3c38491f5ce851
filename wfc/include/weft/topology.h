// A topology: the cells of a map, and which lies beyond each side of which. It is read-only.
#ifndef WEFT_TOPOLOGY_H
#define WEFT_TOPOLOGY_H

#include <weft/base.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_CELLS (UINT32_C(1) << 26)

typedef struct weft_topology weft_topology;
typedef uint32_t weft_cell; // on a grid, numbered row by row from the north-west

// x runs east and y south. On a flat grid z is 0, and a size has a z of 1.
typedef struct weft_point {
    int32_t x, y, z;
} weft_point;

enum { WEFT_WRAP_X = 1, WEFT_WRAP_Y = 2 };

// A grid of square cells that wraps along the axes in `wrap`. Returns NULL if it would be empty or
// have more than WEFT_MAX_CELLS cells, or if memory runs out.
WEFT_API weft_topology *weft_topology_square(uint32_t width, uint32_t height, uint32_t wrap,
                                             const weft_allocator *allocator, weft_error *error);
WEFT_API void weft_topology_free(weft_topology *topology);

WEFT_API size_t weft_topology_cell_count(const weft_topology *topology);
WEFT_API uint32_t weft_topology_side_count(const weft_topology *topology);
WEFT_API weft_point weft_topology_size(const weft_topology *topology);
WEFT_API uint32_t weft_topology_wrap(const weft_topology *topology);

// The cell beyond a side, or WEFT_NONE at an edge.
WEFT_API weft_cell weft_topology_neighbor(const weft_topology *topology, weft_cell cell,
                                          uint32_t side);

// The side by which that neighbour looks back.
WEFT_API uint32_t weft_topology_opposite(const weft_topology *topology, uint32_t side);

// The cell at a point, which wraps where the grid does, or WEFT_NONE off the grid.
WEFT_API weft_cell weft_topology_cell(const weft_topology *topology, weft_point point);
WEFT_API weft_point weft_topology_point(const weft_topology *topology, weft_cell cell);

WEFT_END_DECLS

#endif
