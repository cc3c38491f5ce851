// Pictures in memory.
#ifndef WEFT_IMAGE_H
#define WEFT_IMAGE_H

#include <weft/base.h>

WEFT_BEGIN_DECLS

typedef struct weft_color {
    uint8_t red, green, blue, alpha; // not premultiplied
} weft_color;

typedef struct weft_image {
    uint32_t width, height;
    weft_color *pixels; // row by row
} weft_image;

WEFT_END_DECLS

#endif
