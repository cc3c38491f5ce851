// Paints a map one line of pixels at a time.
#ifndef WEFT_RENDER_PAINTER_H
#define WEFT_RENDER_PAINTER_H

#include <weft/result.h>
#include <weft/support.h>

#include "layout.h"

typedef struct weft_painter weft_painter;

typedef struct weft_painter_options {
    uint32_t scale;
    bool black_background; // as in a weft_write_options
} weft_painter_options;

// The painter lives in the pool. The picture must be within the limits, and the scale at least 1.
// Returns NULL if out of memory.
weft_painter *weft_painter_new(const weft_result *result, weft_painter_options options,
                               weft_pool *pool);

// Call this when the result has changed.
void weft_painter_forget(weft_painter *painter);

// The frame of one palette entry before scaling, with those of any further layers below it, or NULL
// if out of memory.
const weft_color *weft_painter_tile(weft_painter *painter, uint32_t pose);

// A line of the picture, valid until the next call, or NULL if out of memory. Asking for the lines
// in order is quickest.
const weft_color *weft_painter_line(weft_painter *painter, uint32_t y);

#endif
