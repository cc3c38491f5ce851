// Turning, mirroring, cutting and joining tiles' pictures and voxels.
#include "art.h"
#include "color.h"

#include <string.h>

weft_image *weft_image_new(weft_pool *pool, uint32_t width, uint32_t height) {
    weft_image image = {width, height,
                        weft_resize(pool, NULL, (size_t)width * height, sizeof(weft_color))};
    return image.pixels ? weft_copy(pool, &image, 1, sizeof image) : NULL;
}

size_t weft_posed_source(const weft_image *image, weft_pose pose, uint32_t x, uint32_t y) {
    uint32_t column = pose.turns % 2 ? y : x, row = pose.turns % 2 ? x : y;
    if ((pose.turns >= 2) != pose.mirrored)
        column = image->width - 1 - column;
    if (pose.turns == 1 || pose.turns == 2)
        row = image->height - 1 - row;
    return (size_t)row * image->width + column;
}

weft_image *weft_image_clear(weft_pool *pool, uint32_t width, uint32_t height) {
    weft_image *image = weft_image_new(pool, width, height);
    if (image)
        memset(image->pixels, 0, (size_t)width * height * sizeof *image->pixels);
    return image;
}

#define HALF_ROOT_THREE 0.8660254037844386

// The pixel that a pose of sixth turns brings to (x, y), measured from the centre. `aspect` is how
// much wider than a regular hexagon the art is.
static const weft_color *spun_pixel(const weft_image *image, weft_pose pose, double x, double y,
                                    double aspect) {
    static const weft_color clear = {0};
    static const double cosines[] = {1, 0.5, -0.5, -1, -0.5, 0.5};
    static const double sines[] = {0, HALF_ROOT_THREE,  HALF_ROOT_THREE,
                                   0, -HALF_ROOT_THREE, -HALF_ROOT_THREE};
    double across = x * cosines[pose.turns] + y * aspect * sines[pose.turns];
    double column = (pose.mirrored ? -across : across) + image->width / 2.0;
    double row = y * cosines[pose.turns] - x / aspect * sines[pose.turns] + image->height / 2.0;
    if (column < 0 || row < 0 || column >= image->width || row >= image->height)
        return &clear;
    return &image->pixels[(size_t)row * image->width + (size_t)column];
}

static const weft_color *hex_pixel(const weft_image *image, weft_grid grid, weft_pose pose,
                                   uint32_t column, uint32_t row) {
    double regular = grid == WEFT_GRID_HEX_POINTY ? HALF_ROOT_THREE : 1 / HALF_ROOT_THREE;
    double aspect = image->width / (image->height * regular);
    double x = column + 0.5 - image->width / 2.0, y = row + 0.5 - image->height / 2.0;
    const weft_color *pixel = spun_pixel(image, pose, x, y, aspect);
    // The steps along a turned outline fall elsewhere, which would leave specks between tiles.
    bool in_outline = image->pixels[(size_t)row * image->width + column].alpha != 0;
    bool on_rim = 8 * (x * x / aspect / aspect + y * y) > image->height * image->height;
    if (pixel->alpha == 0 && in_outline && on_rim && pose.turns % 3 != 0)
        return spun_pixel(image, pose, x * 0.875, y * 0.875, aspect);
    return pixel;
}

static const weft_color *posed_pixel(const weft_image *image, weft_grid grid, weft_pose pose,
                                     uint32_t x, uint32_t y) {
    return weft_grid_is_hex(grid) ? hex_pixel(image, grid, pose, x, y)
                                  : &image->pixels[weft_posed_source(image, pose, x, y)];
}

static void draw_posed(const weft_image *posed, const weft_image *image, weft_grid grid,
                       weft_pose pose) {
    for (uint32_t y = 0; y < posed->height; y++)
        for (uint32_t x = 0; x < posed->width; x++)
            posed->pixels[(size_t)y * posed->width + x] = *posed_pixel(image, grid, pose, x, y);
}

const weft_image *weft_image_posed(weft_pool *pool, const weft_image *image, weft_grid grid,
                                   weft_pose pose) {
    if (pose.turns == 0 && !pose.mirrored)
        return image;
    weft_image *posed = pose.turns % 2 && !weft_grid_is_hex(grid)
                            ? weft_image_new(pool, image->height, image->width)
                            : weft_image_new(pool, image->width, image->height);
    if (posed)
        draw_posed(posed, image, grid, pose);
    return posed;
}

const weft_image *weft_image_spun(weft_pool *pool, const weft_image *image, weft_pose pose,
                                  uint32_t *margin) {
    *margin = pose.turns % 3 ? WEFT_MAX(image->width, image->height) / 2 : 0;
    weft_image *spun =
        weft_image_new(pool, image->width + 2 * *margin, image->height + 2 * *margin);
    for (uint32_t y = 0; spun && y < spun->height; y++)
        for (uint32_t x = 0; x < spun->width; x++)
            spun->pixels[(size_t)y * spun->width + x] = *spun_pixel(
                image, pose, x + 0.5 - spun->width / 2.0, y + 0.5 - spun->height / 2.0, 1);
    return spun;
}

// Editors leave any colour behind a transparent pixel.
static bool look_alike(const weft_color *a, const weft_color *b) {
    return (a->alpha == 0 && b->alpha == 0) || memcmp(a, b, sizeof *a) == 0;
}

// Whether a pixel lies outside the hexagon, or so near its outline that a turn may move it out.
static bool is_hex_corner(const weft_image *image, weft_grid grid, uint32_t x, uint32_t y) {
    double across = (WEFT_MAX(x, image->width - 1 - x) + 2.0) / image->width - 0.5;
    double down = (WEFT_MAX(y, image->height - 1 - y) + 2.0) / image->height - 0.5;
    return (grid == WEFT_GRID_HEX_POINTY ? down + across / 2 : across + down / 2) > 0.5;
}

static bool unchanged_by(const weft_image *image, weft_grid grid, weft_pose pose) {
    if (pose.turns % 2 && !weft_grid_is_hex(grid) && image->width != image->height)
        return false;
    const weft_color *pixel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++) {
            const weft_color *own = pixel++, *moved = posed_pixel(image, grid, pose, x, y);
            bool on_outline =
                weft_grid_is_hex(grid) && pose.turns % 3 && is_hex_corner(image, grid, x, y);
            if (!on_outline && !look_alike(own, moved))
                return false;
        }
    return true;
}

uint32_t weft_image_symmetry(const weft_image *image, weft_grid grid) {
    uint32_t symmetry = 0;
    for (uint32_t turns = 0; turns < weft_grid_turn_count(grid); turns++)
        for (uint32_t mirrored = 0; mirrored < 2; mirrored++)
            if (unchanged_by(image, grid,
                             (weft_pose){.turns = (uint8_t)turns, .mirrored = mirrored}))
                symmetry |= WEFT_TRANSFORM(turns, mirrored);
    return symmetry;
}

weft_color weft_edge_pixel(const weft_image *image, uint32_t side, uint32_t place,
                           uint32_t inward) {
    return image->pixels[weft_posed_source(image, (weft_pose){.turns = (uint8_t)((4 - side) % 4)},
                                           place, inward)];
}

weft_image *weft_image_cut(weft_pool *pool, const weft_image *image, uint32_t left, uint32_t top,
                           uint32_t width, uint32_t height) {
    weft_image *part = weft_image_new(pool, width, height);
    for (size_t y = 0; part && y < height; y++)
        memcpy(part->pixels + y * width, image->pixels + (top + y) * image->width + left,
               width * sizeof *part->pixels);
    return part;
}

enum { DEEP = 65535, DEEPEN = 257 }; // from 8 bits to 16

static uint32_t deep_product(uint32_t a, uint32_t b) {
    return (a * b + DEEP / 2) / DEEP;
}

// The upper colour is multiplied by its alpha in 8 bits, and the rest is done in 16.
static uint8_t channel_over(uint32_t upper, uint32_t upper_alpha, uint32_t lower,
                            uint32_t lower_alpha, uint32_t both) {
    uint32_t product = upper * upper_alpha;
    uint32_t sum = ((product + (product >> 8) + 0x80) >> 8) * DEEPEN +
                   deep_product(deep_product(lower * DEEPEN, lower_alpha * DEEPEN),
                                DEEP - upper_alpha * DEEPEN);
    return (uint8_t)WEFT_MIN((sum * UINT8_MAX + both / 2) / both, UINT8_MAX);
}

weft_color weft_color_over(weft_color above, weft_color below) {
    if (above.alpha == 0 || above.alpha == UINT8_MAX)
        return above.alpha ? above : below;
    uint32_t both =
        (uint32_t)above.alpha * DEEPEN +
        deep_product((uint32_t)below.alpha * DEEPEN, DEEP - (uint32_t)above.alpha * DEEPEN);
    return (weft_color){channel_over(above.red, above.alpha, below.red, below.alpha, both),
                        channel_over(above.green, above.alpha, below.green, below.alpha, both),
                        channel_over(above.blue, above.alpha, below.blue, below.alpha, both),
                        (uint8_t)((both + DEEPEN / 2) / DEEPEN)};
}

void weft_image_lay(const weft_image *canvas, const weft_image *image, int64_t left, int64_t top) {
    int64_t right = WEFT_MIN(left + image->width, (int64_t)canvas->width),
            bottom = WEFT_MIN(top + image->height, (int64_t)canvas->height);
    for (int64_t y = WEFT_MAX(top, 0); y < bottom; y++)
        for (int64_t x = WEFT_MAX(left, 0); x < right; x++) {
            weft_color *below = &canvas->pixels[y * canvas->width + x];
            *below = weft_color_over(image->pixels[(y - top) * image->width + x - left], *below);
        }
}

weft_voxels *weft_voxels_new(weft_pool *pool, uint32_t width, uint32_t height, uint32_t depth) {
    weft_voxels voxels = {width, height, depth,
                          WEFT_NEW(pool, weft_color, (size_t)width * height * depth)};
    return voxels.colors ? weft_copy(pool, &voxels, 1, sizeof voxels) : NULL;
}

const weft_voxels *weft_voxels_posed(weft_pool *pool, const weft_voxels *voxels, weft_pose pose) {
    bool across = pose.turns % 2;
    weft_voxels *posed = weft_voxels_new(pool, across ? voxels->height : voxels->width,
                                         across ? voxels->width : voxels->height, voxels->depth);
    for (uint32_t z = 0; posed && z < voxels->depth; z++) {
        weft_image to = weft_voxels_layer(posed, z), from = weft_voxels_layer(voxels, z);
        draw_posed(&to, &from, WEFT_GRID_SQUARE, pose);
    }
    return posed;
}

uint32_t weft_voxels_symmetry(const weft_voxels *voxels) {
    uint32_t symmetry = UINT8_MAX;
    for (uint32_t z = 0; z < voxels->depth; z++) {
        weft_image layer = weft_voxels_layer(voxels, z);
        symmetry &= weft_image_symmetry(&layer, WEFT_GRID_SQUARE);
    }
    return symmetry;
}

uint32_t weft_image_distance(const weft_image *one, const weft_image *other, uint32_t most) {
    uint32_t distance = 0;
    for (size_t k = 0; distance <= most && k < (size_t)one->width * one->height; k++) {
        uint32_t own = weft_color_distance(one->pixels[k], other->pixels[k]);
        distance = WEFT_MAX(distance, own);
    }
    return distance;
}
