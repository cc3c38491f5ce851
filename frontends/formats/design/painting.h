// The inside of a painting.
#ifndef WEFT_DESIGN_PAINTING_H
#define WEFT_DESIGN_PAINTING_H

#include <weft/painting.h>
#include <weft/support.h>

typedef struct weft_paint {
    const char *name;
    uint8_t turns;
    bool mirrored;
} weft_paint;

struct weft_painting {
    weft_pool *pool;
    const char *origin; // for errors
    weft_point size;
    WEFT_ARRAY(weft_paint) palette;
    WEFT_ARRAY(uint32_t) cells; // entries of the palette, or WEFT_NONE
};

#endif
