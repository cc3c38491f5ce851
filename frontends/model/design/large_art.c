// Cuts the one picture of a large tile into a picture for each of its pieces.
#include <stdlib.h>

#include "art.h"
#include "large.h"
#include "spelling.h"

static bool fail_to_divide(weft_builder *builder, weft_piece piece, weft_point size) {
    char own[WEFT_POINT_NAME_SIZE], cells[WEFT_POINT_NAME_SIZE];
    weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                   "tile \"%s\": its %s image cannot be cut into %s equal cells",
                   builder->names.items[piece.whole.tile], weft_name_size(size, own),
                   weft_name_size(piece.size, cells));
    return false;
}

static bool cut_voxels(weft_builder *builder, weft_piece piece, weft_look *look) {
    const weft_voxels *whole = look->voxels;
    weft_point size = {(int32_t)whole->width, (int32_t)whole->height, (int32_t)whole->depth};
    if (size.x % piece.size.x || size.y % piece.size.y || size.z % piece.size.z)
        return fail_to_divide(builder, piece, size);
    weft_voxels *part =
        weft_voxels_new(builder->pool, (uint32_t)(size.x / piece.size.x),
                        (uint32_t)(size.y / piece.size.y), (uint32_t)(size.z / piece.size.z));
    for (uint32_t z = 0; part && z < part->depth; z++) {
        weft_image to = weft_voxels_layer(part, z);
        weft_image from = weft_voxels_layer(whole, (uint32_t)piece.at.z * part->depth + z);
        weft_image_lay(&to, &from, -(int64_t)piece.at.x * part->width,
                       -(int64_t)piece.at.y * part->height);
    }
    look->voxels = part;
    return part != NULL;
}

static bool cut_square(weft_builder *builder, weft_piece piece, weft_look *look) {
    weft_point size = {(int32_t)look->image->width, (int32_t)look->image->height, 1};
    if (size.x % piece.size.x || size.y % piece.size.y)
        return fail_to_divide(builder, piece, size);
    uint32_t width = (uint32_t)(size.x / piece.size.x), height = (uint32_t)(size.y / piece.size.y);
    look->image = weft_image_cut(builder->pool, look->image, (uint32_t)piece.at.x * width,
                                 (uint32_t)piece.at.y * height, width, height);
    return look->image != NULL;
}

// Columns of hexagons are measured as rows are, with x and y swapped.
static weft_point along_lines(weft_grid grid, weft_point point) {
    return grid == WEFT_GRID_HEX_FLAT ? (weft_point){point.y, point.x, point.z} : point;
}

// The corners of a hexagon's box belong to its neighbours. Distances here are in half pixels.
static void clear_corners(weft_grid grid, const weft_image *image, weft_point box, int32_t tip) {
    for (uint32_t k = 0; k < image->width * image->height; k++) {
        weft_point at = along_lines(
            grid, (weft_point){(int32_t)(k % image->width), (int32_t)(k / image->width), 0});
        int64_t aside = abs(2 * at.x + 1 - box.x), inward = box.y - abs(2 * at.y + 1 - box.y);
        if ((inward + 1) * box.x < 2 * aside * tip)
            image->pixels[k] = (weft_color){0};
    }
}

static bool cut_hexagon(weft_builder *builder, weft_piece piece, weft_look *look) {
    weft_grid grid = builder->grid;
    weft_point size = {(int32_t)look->image->width, (int32_t)look->image->height, 1};
    weft_point pixels = along_lines(grid, size), cells = along_lines(grid, piece.size);
    weft_point at = along_lines(grid, piece.at);
    int32_t halves = 2 * cells.x + (cells.y > 1), half = pixels.x / halves;
    int32_t side = (int32_t)builder->design->projection.hex_side;
    int32_t tip = side ? (pixels.y - cells.y * side) / (cells.y + 1) : pixels.y / (3 * cells.y + 1);
    side = side ? side : 2 * tip;
    if (pixels.x % halves || tip < 0 || cells.y * (tip + side) + tip != pixels.y)
        return fail_to_divide(builder, piece, size);
    weft_point box = {2 * half, 2 * tip + side, 1}, extent = along_lines(grid, box);
    weft_point corner =
        along_lines(grid, (weft_point){(2 * at.x + at.y % 2) * half, at.y * (tip + side), 0});
    weft_image *part = weft_image_cut(builder->pool, look->image, (uint32_t)corner.x,
                                      (uint32_t)corner.y, (uint32_t)extent.x, (uint32_t)extent.y);
    if (part)
        clear_corners(grid, part, box, tip);
    look->image = part;
    return part != NULL;
}

bool weft_cut_look(weft_builder *builder, weft_piece piece, weft_look *look) {
    if (look->voxels)
        return cut_voxels(builder, piece, look);
    return !look->image ||
           (weft_grid_is_hex(builder->grid) ? cut_hexagon : cut_square)(builder, piece, look);
}
