// Each cell's distance from the nearest of some *sources*, kept up to date as they come and go.
#ifndef WEFT_LAYOUT_DISTANCES_H
#define WEFT_LAYOUT_DISTANCES_H

#include "../../map/map_data.h"

typedef struct distances {
    const links *links;
    weft_store *store;
    uint8_t *steps; // by cell; 0 at a source
    uint8_t far;    // stands for that many steps or more
    // The cells whose distance the latest call may have changed. Some are listed more than once.
    WEFT_ARRAY(weft_cell) touched;
} distances;

// It starts with no sources. Running out of memory, here and below, is an error of the solver.
void weft_distances_init(distances *made, weft_store *store, const links *all, uint32_t cell_count,
                         uint8_t far);

// Makes a cell a source or not.
void weft_distances_set(distances *field, weft_cell cell, bool is_source);

// For many at once: set `steps` to 0 or `far` in every cell, and then call this.
void weft_distances_spread(distances *field, uint32_t cell_count);

#endif
