// Where each cell lies in a picture of a map, before scaling. Flat maps lie as Tiled lays them.
#ifndef WEFT_RENDER_LAYOUT_H
#define WEFT_RENDER_LAYOUT_H

#include <weft/design.h>

typedef struct weft_extent {
    uint32_t width, height;
} weft_extent;

typedef struct weft_spot {
    int64_t x, y;
} weft_spot;

typedef struct weft_layout {
    weft_grid grid;
    weft_point size;
    bool isometric, stagger_even;
    bool upwards, leftwards; // the order in which the cells of a square grid are drawn
    bool plain;      // the cells are equal rectangles side by side, and their art stays inside them
    weft_extent box; // of a cell
    uint32_t hex_side;
    weft_point block;  // the voxels of a cube
    weft_extent frame; // of a cell's art, which may reach beyond its box
    weft_spot frame_offset;
    uint32_t layer_count; // how many frames a cell has, which are drawn in turn over the whole map
    weft_spot end;        // the size of the picture
} weft_layout;

// A voxel is drawn in a square of this many pixels.
enum { WEFT_VOXEL_PIXELS = 4 };

weft_layout weft_layout_of(const weft_design *design);

// How many of a cell's frames are those of the design's lowest layer, which may be a Tiled sample
// with layers of its own.
uint32_t weft_frame_count(const weft_design *design);

// Fills in `end` from the grid, the size, the box and the hexagons' side.
void weft_layout_measure(weft_layout *layout);

// The top left of a cell's box, and its middle.
weft_spot weft_layout_corner(const weft_layout *layout, weft_point at);
weft_spot weft_layout_centre(const weft_layout *layout, weft_point at);

// The pixels of one cell's art before scaling: those of the largest tile image, else one for a
// picture sample, else enough for a sketch.
weft_extent weft_cell_extent(const weft_design *design);

// The top left of a voxel in the picture of a block of that size.
weft_spot weft_voxel_spot(weft_point size, weft_point at);

#endif
