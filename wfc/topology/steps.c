// Which way each side leads on a grid of squares, hexagons or cubes.
#include "offsets.h"

enum { MOST_STEPS = 8 };

// On hexagons, a step to another row or column goes half a cell along it.
static const weft_point steps[][MOST_STEPS] = {
    [WEFT_GRID_SQUARE] = {{0, -1, 0},
                          {1, 0, 0},
                          {0, 1, 0},
                          {-1, 0, 0},
                          {1, -1, 0},
                          {1, 1, 0},
                          {-1, 1, 0},
                          {-1, -1, 0}},
    [WEFT_GRID_HEX_POINTY] =
        {{1, -1, 0}, {1, 0, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, 0, 0}, {-1, -1, 0}},
    [WEFT_GRID_HEX_FLAT] = {{0, -1, 0}, {1, -1, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, -1, 0}},
    [WEFT_GRID_CUBE] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}},
};

weft_point weft_topology_beyond(const weft_topology *topology, weft_point at, uint32_t side) {
    weft_point step = steps[topology->grid][side];
    if (topology->grid == WEFT_GRID_HEX_POINTY && step.y != 0)
        step.x = shift_of(topology, at.y) - (step.x < 0);
    if (topology->grid == WEFT_GRID_HEX_FLAT && step.x != 0)
        step.y = shift_of(topology, at.x) - (step.y < 0);
    return (weft_point){at.x + step.x, at.y + step.y, at.z + step.z};
}

// The sides of a box from the origin up to `size` that a point lies beyond.
static uint32_t sides_passed(weft_point at, weft_point size) {
    return (uint32_t)((at.y < 0) << WEFT_NORTH | (at.x >= size.x) << WEFT_EAST |
                      (at.y >= size.y) << WEFT_SOUTH | (at.x < 0) << WEFT_WEST |
                      (at.z >= size.z) << WEFT_UP | (at.z < 0) << WEFT_DOWN);
}

uint32_t weft_topology_outlook(const weft_topology *topology, weft_cell cell, uint32_t side) {
    uint32_t facing = sides_passed(steps[topology->grid][side], (weft_point){1, 1, 1});
    if (topology->graph)
        return weft_topology_neighbor(topology, cell, side) == WEFT_NONE ? facing : 0;
    weft_point beyond = weft_topology_beyond(topology, weft_topology_point(topology, cell), side);
    uint32_t passed = sides_passed(beyond, topology->size);
    return passed == 0 && is_hole(topology, cell_number(topology, beyond)) ? facing : passed;
}
