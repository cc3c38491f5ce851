// Draws hexagons and cubes.
#ifndef WEFT_RENDER_SHAPES_H
#define WEFT_RENDER_SHAPES_H

#include "layout.h"
#include "legend.h"

// hexagons.c

// Draws a hexagon from its figure or, if `color` is given, in that colour.
void weft_sketch_hexagon(const weft_layout *layout, const weft_figure *figure,
                         const weft_color *color, const weft_image *image);

// blocks.c

// The voxels of a palette entry: its art, or its colour, or a sketch of its sockets. Returns NULL
// if out of memory.
const weft_voxels *weft_block_of(const weft_design *design, const weft_legend *legend,
                                 weft_point size, uint32_t pose, weft_pool *pool);

// Draws the voxels as seen from above and the south-east, on a clear picture of a cell's frame.
void weft_draw_block(const weft_voxels *block, const weft_image *image);

#endif
