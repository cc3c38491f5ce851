// Turning, mirroring, cutting and joining tiles' pictures and voxels.
//
// Whatever returns a pointer returns NULL if out of memory.
#ifndef WEFT_DESIGN_ART_H
#define WEFT_DESIGN_ART_H

#include <weft/image.h>
#include <weft/support.h>
#include <weft/tileset.h>

// A picture of undefined pixels.
weft_image *weft_image_new(weft_pool *pool, uint32_t width, uint32_t height);
weft_image *weft_image_clear(weft_pool *pool, uint32_t width, uint32_t height);

// The number of the pixel that a pose of a square brings to (x, y).
size_t weft_posed_source(const weft_image *image, weft_pose pose, uint32_t x, uint32_t y);

// The picture as it looks in a pose, which may be the picture itself. That of a hexagon is its
// bounding box, and turns into the same outline even if the hexagon is squat.
const weft_image *weft_image_posed(weft_pool *pool, const weft_image *image, weft_grid grid,
                                   weft_pose pose);

// The picture mirrored and turned by sixths as it is, on a canvas that has grown by `*margin` all
// round.
const weft_image *weft_image_spun(weft_pool *pool, const weft_image *image, weft_pose pose,
                                  uint32_t *margin);

// The WEFT_TRANSFORMs that leave the picture as it is.
uint32_t weft_image_symmetry(const weft_image *image, weft_grid grid);

// A pixel along one side of a square, counting clockwise.
weft_color weft_edge_pixel(const weft_image *image, uint32_t side, uint32_t place, uint32_t inward);

// The most by which any channel of any pixel differs, or some number above `most` if it is greater.
// The pictures have one size.
uint32_t weft_image_distance(const weft_image *one, const weft_image *other, uint32_t most);

// A copy of a part of the picture, which must lie inside it.
weft_image *weft_image_cut(weft_pool *pool, const weft_image *image, uint32_t left, uint32_t top,
                           uint32_t width, uint32_t height);

// Rounds as Tiled does, so that our pictures are the same as its.
weft_color weft_color_over(weft_color above, weft_color below);

// Lays `image` over the canvas, as far as it lies on it.
void weft_image_lay(const weft_image *canvas, const weft_image *image, int64_t left, int64_t top);

// Empty voxels.
weft_voxels *weft_voxels_new(weft_pool *pool, uint32_t width, uint32_t height, uint32_t depth);
const weft_voxels *weft_voxels_posed(weft_pool *pool, const weft_voxels *voxels, weft_pose pose);
uint32_t weft_voxels_symmetry(const weft_voxels *voxels);

static inline weft_image weft_voxels_layer(const weft_voxels *voxels, uint32_t z) {
    return (weft_image){voxels->width, voxels->height,
                        voxels->colors + (size_t)z * voxels->width * voxels->height};
}

#endif
