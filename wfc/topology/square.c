// Grids of square cells.
#include "shape.h"

static weft_point beyond(weft_point point, uint32_t side) {
    static const weft_point steps[WEFT_MAX_SIDES] = {
        [WEFT_NORTH] = {0, -1, 0},     [WEFT_EAST] = {1, 0, 0},        [WEFT_SOUTH] = {0, 1, 0},
        [WEFT_WEST] = {-1, 0, 0},      [WEFT_NORTHEAST] = {1, -1, 0},  [WEFT_SOUTHEAST] = {1, 1, 0},
        [WEFT_SOUTHWEST] = {-1, 1, 0}, [WEFT_NORTHWEST] = {-1, -1, 0},
    };
    return (weft_point){point.x + steps[side].x, point.y + steps[side].y, 0};
}

static const shape square = {"square", 4, {2, 3, 0, 1, 6, 7, 4, 5}, beyond};

weft_topology *weft_topology_square(uint32_t width, uint32_t height, uint32_t wrap,
                                    const weft_allocator *allocator, weft_error *error) {
    return weft_topology_grid(&square, (uint32_t[]){width, height, 1}, wrap, allocator, error);
}
