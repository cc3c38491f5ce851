// Lays plots over a place, and blends those around a cell.
#include "plots.h"

enum { SQUARE_BITS = 4, CUBE_BITS = 3, LEAST_PLOTS = 8, AXIS_UNIT = 32 };

_Static_assert(AXIS_UNIT *AXIS_UNIT *AXIS_UNIT == PLOT_UNIT, "weights multiply over the axes");

plot_grid weft_plot_grid(const weft_topology *topology, region place) {
    bool flat = topology->size.z == 1;
    plot_grid grid = {topology, topology->size, .side_bits = flat ? SQUARE_BITS : CUBE_BITS};
    uint32_t plot_cells = 1U << grid.side_bits * (flat ? 2 : 3);
    if (topology->graph || place.cell_count < (size_t)LEAST_PLOTS * plot_cells)
        return (plot_grid){0};
    weft_point high = {0};
    EACH_CELL (cell, place) {
        weft_point at = weft_topology_point(topology, cell), low = grid.low;
        grid.low =
            (weft_point){WEFT_MIN(low.x, at.x), WEFT_MIN(low.y, at.y), WEFT_MIN(low.z, at.z)};
        high = (weft_point){WEFT_MAX(high.x, at.x), WEFT_MAX(high.y, at.y), WEFT_MAX(high.z, at.z)};
    }
    grid.size = (weft_point){((high.x - grid.low.x) >> grid.side_bits) + 1,
                             ((high.y - grid.low.y) >> grid.side_bits) + 1,
                             ((high.z - grid.low.z) >> grid.side_bits) + 1};
    grid.plot_cells = plot_cells;
    return grid;
}

static weft_point offset_in(const plot_grid *grid, weft_cell cell) {
    weft_point at = weft_topology_point(grid->topology, cell);
    return (weft_point){at.x - grid->low.x, at.y - grid->low.y, at.z - grid->low.z};
}

static size_t plot_at(const plot_grid *grid, int32_t x, int32_t y, int32_t z) {
    return ((size_t)z * (size_t)grid->size.y + (size_t)y) * (size_t)grid->size.x + (size_t)x;
}

size_t weft_plot_of(const plot_grid *grid, weft_cell cell) {
    weft_point at = offset_in(grid, cell);
    return plot_at(grid, at.x >> grid->side_bits, at.y >> grid->side_bits, at.z >> grid->side_bits);
}

static int32_t random_step(const plot_grid *grid, weft_random *random) {
    uint32_t side = 1U << grid->side_bits;
    return (int32_t)weft_random_below(random, side + 1) - (int32_t)(side / 2);
}

weft_cell weft_plot_scatter(const plot_grid *grid, weft_cell cell, weft_random *random) {
    weft_point at = weft_topology_point(grid->topology, cell);
    at.x += random_step(grid, random);
    at.y += random_step(grid, random);
    at.z += grid->topology->size.z > 1 ? random_step(grid, random) : 0;
    return weft_topology_cell(grid->topology, at);
}

// The one or two plots along an axis whose middles are nearest to a cell.
typedef struct blend {
    int32_t first, count, weights[2];
} blend;

static blend blend_at(int32_t offset, int32_t plots, uint32_t side_bits) {
    int32_t past_middle = (2 * offset + 1) * (AXIS_UNIT / 2 >> side_bits) - AXIS_UNIT / 2;
    int32_t first = past_middle / AXIS_UNIT, part = past_middle % AXIS_UNIT;
    if (past_middle < 0 || first + 1 == plots)
        return (blend){first, 1, {AXIS_UNIT}};
    return (blend){first, 2, {AXIS_UNIT - part, part}};
}

plot weft_plots_around(const plot_grid *grid, const plot *plots, weft_cell cell) {
    weft_point at = offset_in(grid, cell);
    blend across = blend_at(at.x, grid->size.x, grid->side_bits);
    blend down = blend_at(at.y, grid->size.y, grid->side_bits);
    blend up = blend_at(at.z, grid->size.z, grid->side_bits);
    plot sum = {0};
    for (int32_t z = 0; z < up.count; z++)
        for (int32_t y = 0; y < down.count; y++)
            for (int32_t x = 0; x < across.count; x++) {
                int32_t weight = across.weights[x] * down.weights[y] * up.weights[z];
                plot near = plots[plot_at(grid, across.first + x, down.first + y, up.first + z)];
                sum.settled += weight * near.settled;
                sum.counted += weight * near.counted;
            }
    return sum;
}
