// The voxels of a cube, and their picture.
#include "../model/design/art.h"
#include "../model/design/stacking.h"
#include "shapes.h"

// Where a voxel lies along an axis: -1 before the middle half, 0 in it, and 1 beyond.
static int third_of(uint32_t at, uint32_t length) {
    return (at >= length - length / 4) - (at < length / 4);
}

static bool is_solid(const weft_legend *legend, const weft_word *word) {
    return word && word != legend->background && word->role != WEFT_ROLE_NOTHING;
}

// The way that fills a part of the block: an arm towards one side, or the hub between them.
static const weft_word *way_in(const weft_legend *legend, const weft_shape *shape,
                               weft_point part) {
    static const weft_point arms[] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0},
                                      {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    bool hub = !part.x && !part.y && !part.z;
    for (size_t side = 0; side < WEFT_LENGTH(arms); side++)
        if (is_solid(legend, shape->ways[side]) &&
            (hub || (part.x == arms[side].x && part.y == arms[side].y && part.z == arms[side].z)))
            return shape->ways[side];
    return NULL;
}

static weft_color sketch_voxel(const weft_legend *legend, const weft_figure *figure,
                               const weft_voxels *block, uint32_t x, uint32_t y, uint32_t z) {
    weft_point part = {third_of(x, block->width), third_of(y, block->height),
                       third_of(z, block->depth)};
    const weft_word *word = way_in(legend, &figure->shape, part);
    bool east = 2 * x >= block->width, south = 2 * y >= block->height;
    if (!word && figure->kind != WEFT_FIGURE_WEDGES)
        word = figure->shape.corners[south ? 3 - east : east];
    if (figure->name && !part.x && !part.y && !part.z)
        word = figure->name;
    return is_solid(legend, word) ? word->color : (weft_color){0};
}

static const weft_voxels *block_of_tile(const weft_design *design, const weft_legend *legend,
                                        weft_point size, uint32_t pose, weft_pool *pool) {
    const weft_look *look = weft_design_look(design, pose);
    if (look->voxels)
        return look->voxels;
    weft_voxels *block =
        weft_voxels_new(pool, (uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z);
    weft_color *voxel = block ? block->colors : NULL;
    for (uint32_t z = 0; block && z < block->depth; z++)
        for (uint32_t y = 0; y < block->height; y++)
            for (uint32_t x = 0; x < block->width; x++)
                *voxel++ = look->color
                               ? *look->color
                               : sketch_voxel(legend, &legend->figures[pose], block, x, y, z);
    return block;
}

const weft_voxels *weft_block_of(const weft_design *design, const weft_legend *legend,
                                 weft_point size, uint32_t pose, weft_pool *pool) {
    if (design->stacked.count == 0)
        return block_of_tile(design, legend, size, pose, pool);
    weft_voxels *block =
        weft_voxels_new(pool, (uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z);
    for (size_t layer = 0; block && layer < design->stacked.count; layer++) {
        if (weft_is_empty_on(design, pose, layer))
            continue;
        const weft_voxels *own =
            block_of_tile(design->stacked.items[layer], &legend->layers[layer], size,
                          weft_rules_layer_pose(design->rules, pose, layer), pool);
        if (!own)
            return NULL;
        for (size_t k = 0; k < (size_t)size.x * (size_t)size.y * (size_t)size.z; k++)
            block->colors[k] = own->colors[k].alpha ? own->colors[k] : block->colors[k];
    }
    return block;
}

static void draw_voxel(const weft_image *image, weft_spot corner, weft_color color) {
    enum { CLEAR = 100 };
    static const int shades[WEFT_VOXEL_PIXELS][WEFT_VOXEL_PIXELS] = {
        {CLEAR, 0, 0, CLEAR}, {0, 0, 0, 0}, {-22, -22, -42, -42}, {-22, -22, -42, -42}};
    for (int64_t y = 0; y < WEFT_VOXEL_PIXELS; y++)
        for (int64_t x = 0; x < WEFT_VOXEL_PIXELS; x++)
            if (shades[y][x] != CLEAR)
                image->pixels[(corner.y + y) * image->width + corner.x + x] =
                    weft_color_shade(color, shades[y][x]);
}

void weft_draw_block(const weft_voxels *block, const weft_image *image) {
    weft_point size = {(int32_t)block->width, (int32_t)block->height, (int32_t)block->depth}, at;
    const weft_color *voxel = block->colors;
    for (at.z = 0; at.z < size.z; at.z++)
        for (at.y = 0; at.y < size.y; at.y++)
            for (at.x = 0; at.x < size.x; at.x++, voxel++)
                if (voxel->alpha)
                    draw_voxel(image, weft_voxel_spot(size, at), *voxel);
}
