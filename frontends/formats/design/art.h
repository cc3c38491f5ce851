// Turning and mirroring a tile's picture.
#ifndef WEFT_DESIGN_ART_H
#define WEFT_DESIGN_ART_H

#include <weft/image.h>
#include <weft/support.h>
#include <weft/tileset.h>

// A picture of undefined pixels, or NULL if out of memory.
weft_image *weft_image_new(weft_pool *pool, uint32_t width, uint32_t height);

// The picture as it looks in a pose, which may be the picture itself. NULL if out of memory.
const weft_image *weft_image_posed(weft_pool *pool, const weft_image *image, weft_pose pose);

// The WEFT_TRANSFORMs that leave the picture as it is.
uint32_t weft_image_symmetry(const weft_image *image);

#endif
