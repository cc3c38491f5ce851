// Draws walks and marks over the lines of a picture.
#ifndef WEFT_RENDER_WALKS_H
#define WEFT_RENDER_WALKS_H

#include <weft/ways.h>

#include "painter.h"

// A straight piece with round ends, in pixels.
typedef struct weft_stroke {
    int64_t x, y, across, down, radius;
    weft_color color;
} weft_stroke;

typedef struct weft_overlay {
    weft_pool *pool;
    const weft_topology *topology;
    weft_extent cell;                      // after scaling
    WEFT_ARRAY(weft_stroke) strokes, near; // all, in the order of drawing; those near the last line
    int64_t near_until;
    const weft_layout *layout; // needed, with the scale, only if it is not plain
    uint32_t scale;
} weft_overlay;

// Running out of memory is an error of the pool.
void weft_overlay_add(weft_overlay *overlay, const weft_walk *walk, size_t number);

// Crosses a cell out in red.
void weft_overlay_mark(weft_overlay *overlay, weft_cell cell);

// The lines must come in order.
void weft_overlay_draw(weft_overlay *overlay, uint32_t y, weft_color *line, uint32_t width);

#endif
