// Tiles that are named after their colours.
#include "colors.h"

static weft_tile tile_of_color(weft_builder *builder, weft_color color) {
    char name[WEFT_COLOR_NAME_SIZE] = WEFT_EMPTY_TILE;
    if (color.alpha || builder->grid != WEFT_GRID_CUBE)
        weft_name_color(color, name);
    weft_tile tile = weft_tileset_find(builder->tileset, name);
    if (tile != WEFT_NONE)
        return tile;
    weft_look look = {.color = weft_copy(builder->pool, &color, 1, sizeof color)};
    return look.color ? weft_add_plain_tile(builder, name, look) : WEFT_NONE;
}

bool weft_sample_from_colors(weft_builder *builder, weft_voxels drawn, weft_sample_def *sample) {
    size_t count = (size_t)drawn.width * drawn.height * drawn.depth;
    weft_tile *cells = WEFT_NEW(builder->scratch, weft_tile, count);
    if (!cells)
        return false;
    sample->cells = cells;
    sample->width = drawn.width;
    sample->height = drawn.height;
    sample->depth = drawn.depth;
    builder->named_by_color = true;
    for (size_t i = 0; i < count; i++) {
        const weft_color *pixel = &drawn.colors[i];
        bool repeated = i > 0 && memcmp(pixel, pixel - 1, sizeof *pixel) == 0;
        cells[i] = repeated ? cells[i - 1] : tile_of_color(builder, *pixel);
        if (cells[i] == WEFT_NONE)
            return false;
    }
    return true;
}

void weft_painting_from_colors(weft_painting *painting, weft_voxels drawn, const char *blank_tile) {
    weft_catalog entries = {.pool = painting->pool};
    painting->size =
        (weft_point){(int32_t)drawn.width, (int32_t)drawn.height, (int32_t)drawn.depth};
    painting->blank_tile = blank_tile;
    uint32_t entry = WEFT_NONE;
    for (size_t cell = 0;
         cell < weft_painting_cell_count(painting) && !weft_pool_error(painting->pool); cell++) {
        const weft_color *color = &drawn.colors[cell];
        if (cell == 0 || memcmp(color, color - 1, sizeof *color) != 0) {
            char name[WEFT_COLOR_NAME_SIZE];
            weft_name_color(*color, name);
            entry = color->alpha ? weft_painting_entry(painting, &entries, name, false) : WEFT_NONE;
        }
        (void)WEFT_PUSH(painting->pool, painting->cells, entry);
    }
}
