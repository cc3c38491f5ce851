// Pictures and voxel models in memory.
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

// x runs east, y south and z up, as on a map. An empty voxel is transparent.
typedef struct weft_voxels {
    uint32_t width, height, depth;
    weft_color *colors; // row by row, lowest layer first
} weft_voxels;

WEFT_END_DECLS

#endif
