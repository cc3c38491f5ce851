// Paints a map one line of pixels at a time, keeping only the tiles and one row of cells.
#include "painter.h"

#include <string.h>

#include <weft/propagator.h>

#include "sketch.h"

enum { SKETCH_SIZE = 16, WHOLE_SHARE = 1 << 20 };

struct weft_painter {
    const weft_result *result;
    const weft_write_options *options;
    weft_pool *pool;
    weft_legend legend;
    weft_extent cell;
    size_t cell_pixels, pose_count, columns;
    const weft_color **tiles; // each pose at the size of a cell, made on first use
    const weft_color **row;   // the pixels of each cell in the row at hand
    weft_color *line;
    uint32_t row_index, line_index; // of `row` and `line`, before scaling
    // For undecided cells, made on first use
    weft_color *blended; // a cell's worth for each column
    weft_blend *sums;
    double *shares;
};

weft_extent weft_cell_extent(const weft_design *design) {
    weft_extent extent = {0};
    uint32_t bare_size = SKETCH_SIZE;
    for (uint32_t pose = 0; pose < weft_rules_pose_count(weft_design_rules(design)); pose++) {
        const weft_image *image = weft_design_look(design, pose)->image;
        if (image)
            extent = (weft_extent){WEFT_MAX(extent.width, image->width),
                                   WEFT_MAX(extent.height, image->height)};
        if (weft_is_pixel(design, pose))
            bare_size = 1;
    }
    return extent.width ? extent : (weft_extent){bare_size, bare_size};
}

weft_painter *weft_painter_new(const weft_result *result, const weft_write_options *options,
                               weft_pool *pool) {
    const weft_design *design = result->design;
    weft_painter *painter = WEFT_NEW(pool, weft_painter, 1);
    if (!painter)
        return NULL;
    *painter = (weft_painter){
        .result = result,
        .options = options,
        .pool = pool,
        .cell = weft_cell_extent(design),
        .pose_count = weft_rules_pose_count(weft_design_rules(design)),
        .columns = (size_t)weft_topology_size(weft_map_topology(weft_design_map(design))).x,
        .row_index = WEFT_NONE,
        .line_index = WEFT_NONE,
    };
    painter->cell_pixels = (size_t)painter->cell.width * painter->cell.height;
    painter->tiles = WEFT_NEW(pool, const weft_color *, painter->pose_count);
    painter->row = WEFT_NEW(pool, const weft_color *, painter->columns);
    painter->line =
        WEFT_NEW(pool, weft_color, painter->columns * painter->cell.width * options->scale);
    return weft_legend_make(&painter->legend, design, pool) ? painter : NULL;
}

static void fill(weft_color *pixels, size_t count, weft_color color) {
    for (size_t i = 0; i < count; i++)
        pixels[i] = color;
}

static void stretch(const weft_image *from, const weft_image *to) {
    for (size_t y = 0; y < to->height; y++) {
        const weft_color *line = from->pixels + y * from->height / to->height * from->width;
        for (size_t x = 0; x < to->width; x++)
            to->pixels[y * to->width + x] = line[x * from->width / to->width];
    }
}

static const weft_color *draw_tile(const weft_painter *painter, uint32_t pose) {
    const weft_look *look = weft_design_look(painter->result->design, pose);
    weft_image tile = {painter->cell.width, painter->cell.height, NULL};
    if (look->image && look->image->width == tile.width && look->image->height == tile.height)
        return look->image->pixels;
    tile.pixels = WEFT_NEW(painter->pool, weft_color, painter->cell_pixels);
    if (!tile.pixels)
        return NULL;
    if (look->image)
        stretch(look->image, &tile);
    else if (look->color)
        fill(tile.pixels, painter->cell_pixels, *look->color);
    else
        weft_sketch(&painter->legend.figures[pose], &tile);
    return tile.pixels;
}

const weft_color *weft_painter_tile(weft_painter *painter, uint32_t pose) {
    if (!painter->tiles[pose])
        painter->tiles[pose] = draw_tile(painter, pose);
    return painter->tiles[pose];
}

static bool blend_candidates(weft_painter *painter, weft_cell cell, weft_color *pixels) {
    const weft_result *result = painter->result;
    weft_map_candidates(weft_design_map(result->design), result->solver, cell, painter->shares);
    memset(painter->sums, 0, painter->cell_pixels * sizeof *painter->sums);
    for (uint32_t pose = 0; pose < painter->pose_count; pose++) {
        uint32_t weight = (uint32_t)(painter->shares[pose] * WHOLE_SHARE);
        if (weight == 0)
            continue;
        const weft_color *tile = weft_painter_tile(painter, pose);
        if (!tile)
            return false;
        for (size_t i = 0; i < painter->cell_pixels; i++)
            weft_blend_add(&painter->sums[i], tile[i], weight);
    }
    for (size_t i = 0; i < painter->cell_pixels; i++)
        pixels[i] = weft_blend_mean(&painter->sums[i]);
    return true;
}

static bool could_be_anything(const weft_result *result, weft_cell cell) {
    weft_var var = weft_map_var(weft_design_map(result->design), cell);
    return weft_size(weft_solver_store(result->solver), var) ==
           weft_rules_value_count(weft_design_rules(result->design));
}

static const weft_color *undecided_pixels(weft_painter *painter, weft_cell cell) {
    if (!painter->blended) {
        weft_pool *pool = painter->pool;
        painter->blended = WEFT_NEW(pool, weft_color, painter->columns * painter->cell_pixels);
        painter->sums = WEFT_NEW(pool, weft_blend, painter->cell_pixels);
        painter->shares = WEFT_NEW(pool, double, painter->pose_count);
    }
    if (!painter->blended || !painter->sums || !painter->shares)
        return NULL;
    const weft_result *result = painter->result;
    weft_color *pixels = painter->blended + cell % painter->columns * painter->cell_pixels;
    if (painter->options->black_background && (!result->solver || could_be_anything(result, cell)))
        fill(pixels, painter->cell_pixels, weft_color_opaque(0));
    else if (result->solver && !blend_candidates(painter, cell, pixels))
        return NULL;
    return pixels;
}

static bool start_row(weft_painter *painter, uint32_t row) {
    for (size_t column = 0; column < painter->columns; column++) {
        weft_cell cell = (weft_cell)(row * painter->columns + column);
        uint32_t pose = painter->result->poses[cell];
        painter->row[column] =
            pose == WEFT_NONE ? undecided_pixels(painter, cell) : weft_painter_tile(painter, pose);
        if (!painter->row[column])
            return false;
    }
    painter->row_index = row;
    return true;
}

const weft_color *weft_painter_line(weft_painter *painter, uint32_t y) {
    uint32_t scale = painter->options->scale;
    weft_extent cell = painter->cell;
    uint32_t index = y / scale;
    if (index == painter->line_index)
        return painter->line;
    if (index / cell.height != painter->row_index && !start_row(painter, index / cell.height))
        return NULL;
    weft_color *to = painter->line;
    for (size_t column = 0; column < painter->columns; column++) {
        const weft_color *from = painter->row[column] + (size_t)(index % cell.height) * cell.width;
        if (scale == 1)
            memcpy(to, from, cell.width * sizeof *to);
        else
            for (size_t x = 0; x < cell.width; x++)
                fill(to + x * scale, scale, from[x]);
        to += (size_t)cell.width * scale;
    }
    painter->line_index = index;
    return painter->line;
}
