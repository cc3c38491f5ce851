// Tallies a large place plot by plot, so that a count can tell where it is behind.
#ifndef WEFT_LAYOUT_PLOTS_H
#define WEFT_LAYOUT_PLOTS_H

#include "../../map/map_data.h"

// Cubes or squares that cover a place.
typedef struct plot_grid {
    const weft_topology *topology;
    weft_point low, size; // the first cell, and the number of plots each way
    uint32_t side_bits;
    uint32_t plot_cells; // 0 if the place is not divided
} plot_grid;

// Of the cells that the search has settled, one way or the other.
typedef struct plot {
    int32_t settled, counted;
} plot;

// Sums of plots, in 1 / PLOT_UNIT of a cell.
enum { PLOT_UNIT = 1 << 15 };

plot_grid weft_plot_grid(const weft_topology *topology, region place);

static inline size_t plot_count(const plot_grid *grid) {
    return (size_t)grid->size.x * (size_t)grid->size.y * (size_t)grid->size.z;
}

size_t weft_plot_of(const plot_grid *grid, weft_cell cell);

// A random cell within half a plot of this one, or WEFT_NONE if that is off the map.
weft_cell weft_plot_scatter(const plot_grid *grid, weft_cell cell, weft_random *random);

// The mean of the plots around a cell, weighted by nearness, so that their borders leave no mark.
plot weft_plots_around(const plot_grid *grid, const plot *plots, weft_cell cell);

#endif
