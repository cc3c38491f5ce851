// Turning and mirroring a tile's picture.
#include "art.h"

#include <string.h>

weft_image *weft_image_new(weft_pool *pool, uint32_t width, uint32_t height) {
    weft_image image = {width, height,
                        weft_resize(pool, NULL, (size_t)width * height, sizeof(weft_color))};
    return image.pixels ? weft_copy(pool, &image, 1, sizeof image) : NULL;
}

// The pixel that a pose brings to (x, y).
static const weft_color *posed_pixel(const weft_image *image, weft_pose pose, uint32_t x,
                                     uint32_t y) {
    uint32_t column = pose.turns % 2 ? y : x, row = pose.turns % 2 ? x : y;
    if ((pose.turns >= 2) != pose.mirrored)
        column = image->width - 1 - column;
    if (pose.turns == 1 || pose.turns == 2)
        row = image->height - 1 - row;
    return &image->pixels[(size_t)row * image->width + column];
}

const weft_image *weft_image_posed(weft_pool *pool, const weft_image *image, weft_pose pose) {
    if (pose.turns == 0 && !pose.mirrored)
        return image;
    weft_image *posed = pose.turns % 2 ? weft_image_new(pool, image->height, image->width)
                                       : weft_image_new(pool, image->width, image->height);
    for (uint32_t y = 0; posed && y < posed->height; y++)
        for (uint32_t x = 0; x < posed->width; x++)
            posed->pixels[(size_t)y * posed->width + x] = *posed_pixel(image, pose, x, y);
    return posed;
}

// Editors leave any colour behind a transparent pixel.
static bool look_alike(const weft_color *a, const weft_color *b) {
    return (a->alpha == 0 && b->alpha == 0) || memcmp(a, b, sizeof *a) == 0;
}

static bool unchanged_by(const weft_image *image, weft_pose pose) {
    if (pose.turns % 2 && image->width != image->height)
        return false;
    const weft_color *pixel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            if (!look_alike(pixel++, posed_pixel(image, pose, x, y)))
                return false;
    return true;
}

uint32_t weft_image_symmetry(const weft_image *image) {
    uint32_t symmetry = 0;
    for (uint8_t turns = 0; turns < 4; turns++)
        for (int mirrored = 0; mirrored < 2; mirrored++)
            if (unchanged_by(image, (weft_pose){.turns = turns, .mirrored = mirrored}))
                symmetry |= WEFT_TRANSFORM(turns, mirrored);
    return symmetry;
}
