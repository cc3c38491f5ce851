// Paints a map one line of pixels at a time, keeping only the tiles and one row of cells.
#include "painter.h"

#include <stdlib.h>
#include <string.h>

#include <weft/bits.h>
#include <weft/catalog.h>
#include <weft/propagator.h>

#include "../model/design/art.h"
#include "../model/design/stacking.h"
#include "rows.h"
#include "shapes.h"
#include "sketch.h"

enum { WHOLE_SHARE = 1 << 20, KEPT_BLEND_BYTES = 64 << 20, BLEND_OVERHEAD = 128 };

// A cell of the lowest level, and the top left of its frame.
typedef struct placed_cell {
    weft_spot corner;
    weft_cell cell;
} placed_cell;

struct weft_painter {
    const weft_result *result;
    weft_painter_options options;
    weft_pool *pool;
    weft_legend legend;
    weft_layout layout;
    weft_extent cell;
    size_t cell_pixels, pose_count, columns;
    const weft_color **tiles; // each pose at the size of a cell, made on first use
    const weft_color **pieces[WEFT_MAX_LAYERS]; // likewise for the poses of each layer
    const weft_color **row;                     // the pixels of each cell in the row at hand
    placed_cell *placed; // in the order of drawing, unless the layout is plain
    weft_color *line;
    uint32_t row_index, line_index; // of `row` and `line`, before scaling
    // For undecided cells, made on first use
    weft_color *blank; // and for holes
    // Many cells have the same candidates, so their blends are kept, up to a limit.
    weft_catalog blend_numbers;
    WEFT_ARRAY(const weft_color *) blends;
    size_t blend_bytes;
    weft_color *passing; // a cell's worth for each column
    weft_blend *sums;
    double *shares;
};

static int compare_placed(const void *a, const void *b) {
    const placed_cell *first = a, *second = b;
    if (first->corner.y != second->corner.y)
        return first->corner.y < second->corner.y ? -1 : 1;
    if (first->corner.x != second->corner.x)
        return first->corner.x < second->corner.x ? -1 : 1;
    return (first->cell > second->cell) - (first->cell < second->cell);
}

static size_t level_cells(const weft_layout *layout) {
    return (size_t)layout->size.x * (size_t)layout->size.y;
}

// What lies lower in the picture is nearer, and is drawn later.
static placed_cell *place_cells(const weft_layout *layout, weft_pool *pool) {
    placed_cell *placed = WEFT_NEW(pool, placed_cell, level_cells(layout));
    if (!placed)
        return NULL;
    for (weft_cell cell = 0; cell < level_cells(layout); cell++) {
        weft_spot corner =
            weft_layout_corner(layout, (weft_point){(int32_t)cell % layout->size.x,
                                                    (int32_t)cell / layout->size.x, 0});
        placed[cell] = (placed_cell){
            {corner.x + layout->frame_offset.x, corner.y + layout->frame_offset.y}, cell};
    }
    qsort(placed, level_cells(layout), sizeof *placed, compare_placed);
    return placed;
}

weft_painter *weft_painter_new(const weft_result *result, weft_painter_options options,
                               weft_pool *pool) {
    const weft_design *design = result->design;
    weft_painter *painter = WEFT_NEW(pool, weft_painter, 1);
    if (!painter)
        return NULL;
    *painter = (weft_painter){
        .result = result,
        .options = options,
        .pool = pool,
        .layout = weft_layout_of(design),
        .cell = weft_cell_extent(design),
        .blend_numbers = {.pool = pool},
        .pose_count = weft_rules_pose_count(weft_design_rules(design)),
        .columns = (size_t)weft_topology_size(weft_design_topology(design)).x,
        .row_index = WEFT_NONE,
        .line_index = WEFT_NONE,
    };
    painter->cell_pixels =
        (size_t)painter->cell.width * painter->cell.height * painter->layout.layer_count;
    if (!painter->layout.plain)
        painter->placed = place_cells(&painter->layout, pool);
    painter->tiles = WEFT_NEW(pool, const weft_color *, painter->pose_count);
    for (size_t layer = 0; layer < design->stacked.count; layer++)
        painter->pieces[layer] = WEFT_NEW(
            pool, const weft_color *, weft_rules_pose_count(design->stacked.items[layer]->rules));
    painter->row = WEFT_NEW(pool, const weft_color *, painter->columns);
    painter->line = WEFT_NEW(pool, weft_color, (size_t)painter->layout.end.x * options.scale);
    return !weft_pool_error(pool) && weft_legend_make(&painter->legend, design, pool) ? painter
                                                                                      : NULL;
}

void weft_painter_forget(weft_painter *painter) {
    painter->row_index = painter->line_index = WEFT_NONE;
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

static const weft_color *draw_cube(const weft_painter *painter, uint32_t pose) {
    const weft_voxels *block = weft_block_of(painter->result->design, &painter->legend,
                                             painter->layout.block, pose, painter->pool);
    const weft_image *tile =
        block ? weft_image_clear(painter->pool, painter->cell.width, painter->cell.height) : NULL;
    if (tile)
        weft_draw_block(block, tile);
    return tile ? tile->pixels : NULL;
}

// `design` is the painter's, or one of its layers.
static const weft_color *draw_flat(const weft_painter *painter, const weft_design *design,
                                   const weft_legend *legend, uint32_t pose, weft_extent size) {
    const weft_look *look = weft_design_look(design, pose);
    weft_image tile = {size.width, size.height, NULL};
    if (design->projection.layered)
        return design->projection.layered[pose]->pixels;
    if (look->image && look->image->width == tile.width && look->image->height == tile.height)
        return look->image->pixels;
    tile.pixels = WEFT_NEW(painter->pool, weft_color, (size_t)size.width * size.height);
    if (!tile.pixels)
        return NULL;
    if (look->image)
        stretch(look->image, &tile);
    else if (weft_grid_is_hex(painter->layout.grid))
        weft_sketch_hexagon(&painter->layout, &legend->figures[pose], look->color, &tile);
    else if (look->color)
        fill(tile.pixels, (size_t)size.width * size.height, *look->color);
    else
        weft_sketch(&legend->figures[pose], &tile);
    return tile.pixels;
}

// Lays what a stack has on one layer over the stack's frames.
static bool lay_piece(const weft_painter *painter, uint32_t pose, size_t layer,
                      weft_color *frames) {
    const weft_design *whole = painter->result->design, *own = whole->stacked.items[layer];
    weft_extent size = own->projection.width ? weft_cell_extent(own) : painter->cell;
    uint32_t piece = weft_rules_layer_pose(whole->rules, pose, layer);
    const weft_color **art = &painter->pieces[layer][piece];
    if (!*art)
        *art = draw_flat(painter, own, &painter->legend.layers[layer], piece, size);
    size_t first = layer > 0 && !painter->layout.plain ? weft_frame_count(whole) + layer - 1 : 0;
    for (size_t k = 0; *art && k < weft_frame_count(own); k++) {
        weft_image frame = {painter->cell.width, painter->cell.height,
                            frames + (first + k) * painter->cell.width * painter->cell.height};
        weft_image drawn = {size.width, size.height,
                            (weft_color *)*art + k * size.width * size.height};
        weft_image_lay(&frame, &drawn, own->projection.left - whole->projection.left,
                       own->projection.top - whole->projection.top);
    }
    return *art != NULL;
}

static const weft_color *draw_tile(const weft_painter *painter, uint32_t pose) {
    const weft_design *design = painter->result->design;
    if (painter->layout.grid == WEFT_GRID_CUBE)
        return draw_cube(painter, pose);
    if (design->stacked.count == 0)
        return draw_flat(painter, design, &painter->legend, pose, painter->cell);
    weft_color *frames = WEFT_NEW(painter->pool, weft_color, painter->cell_pixels);
    for (size_t layer = 0; frames && layer < design->stacked.count; layer++)
        if (!weft_is_empty_on(design, pose, layer) && !lay_piece(painter, pose, layer, frames))
            return NULL;
    return frames;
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

static bool mix(weft_painter *painter, weft_cell cell, weft_color *pixels) {
    const weft_result *result = painter->result;
    if (painter->options.black_background && (!result->solver || could_be_anything(result, cell))) {
        fill(pixels, painter->cell_pixels, weft_color_opaque(0));
        return true;
    }
    return !result->solver || blend_candidates(painter, cell, pixels);
}

// A blend that there is no room to keep lasts until the next cell of its column.
static const weft_color *undecided_pixels(weft_painter *painter, weft_cell cell) {
    const weft_solver *solver = painter->result->solver;
    size_t key_size =
        solver ? weft_bits_words(weft_rules_value_count(painter->result->design->rules)) *
                     sizeof(uint64_t)
               : 0;
    const void *key =
        solver ? (const void *)weft_view_of(weft_solver_store(solver), cell).bits : "";
    const uint32_t *known = weft_catalog_value(&painter->blend_numbers, key, key_size);
    if (known)
        return painter->blends.items[*known];
    if (painter->blend_bytes > KEPT_BLEND_BYTES) {
        if (!painter->passing)
            painter->passing =
                WEFT_NEW(painter->pool, weft_color, painter->columns * painter->cell_pixels);
        weft_color *pixels = painter->passing
                                 ? painter->passing + cell % painter->columns * painter->cell_pixels
                                 : NULL;
        return pixels && mix(painter, cell, pixels) ? pixels : NULL;
    }
    weft_color *pixels = WEFT_NEW(painter->pool, weft_color, painter->cell_pixels);
    uint32_t *number = weft_catalog_at(&painter->blend_numbers, key, key_size);
    if (!pixels || !number || !mix(painter, cell, pixels) ||
        !WEFT_PUSH(painter->pool, painter->blends, pixels))
        return NULL;
    *number = (uint32_t)painter->blends.count - 1;
    painter->blend_bytes += painter->cell_pixels * sizeof *pixels + key_size + BLEND_OVERHEAD;
    return pixels;
}

static const weft_color *cell_pixels(weft_painter *painter, weft_cell cell) {
    uint32_t pose = weft_result_pose(painter->result, cell, painter->pool);
    if (pose != WEFT_NONE)
        return weft_painter_tile(painter, pose);
    if (!painter->result->poses)
        return NULL;
    if (!painter->blank) {
        painter->blank = WEFT_NEW(painter->pool, weft_color, painter->cell_pixels);
        painter->sums = WEFT_NEW(painter->pool, weft_blend, painter->cell_pixels);
        painter->shares = WEFT_NEW(painter->pool, double, painter->pose_count);
    }
    if (!painter->blank || !painter->sums || !painter->shares)
        return NULL;
    return weft_topology_is_hole(painter->result->design->topology, cell)
               ? painter->blank
               : undecided_pixels(painter, cell);
}

static bool start_row(weft_painter *painter, uint32_t row) {
    for (size_t column = 0; column < painter->columns; column++) {
        painter->row[column] = cell_pixels(painter, (weft_cell)(row * painter->columns + column));
        if (!painter->row[column])
            return false;
    }
    painter->row_index = row;
    return true;
}

static bool copy_line(weft_painter *painter, uint32_t y) {
    weft_extent cell = painter->cell;
    if (y / cell.height != painter->row_index && !start_row(painter, y / cell.height))
        return false;
    for (size_t column = 0; column < painter->columns; column++)
        memcpy(painter->line + column * cell.width,
               painter->row[column] + (size_t)(y % cell.height) * cell.width,
               cell.width * sizeof *painter->line);
    return true;
}

// The first cell whose frame reaches down to a line.
static size_t first_reaching(const weft_painter *painter, int64_t y) {
    size_t first = 0;
    for (size_t end = level_cells(&painter->layout); first < end;) {
        size_t middle = first + (end - first) / 2;
        if (painter->placed[middle].corner.y + painter->cell.height <= y)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

// Which of the cells from `first` up to `end`, all in whole rows, is drawn in turn `k`.
static size_t in_render_order(const weft_layout *layout, size_t k, size_t first, size_t end) {
    if (!layout->upwards && !layout->leftwards)
        return k;
    size_t width = (size_t)layout->size.x, column = k % width, row = k - column;
    return (layout->upwards ? first + end - width - row : row) +
           (layout->leftwards ? width - 1 - column : column);
}

// Lays one layer of one level of cells over the line.
static bool lay_cells(weft_painter *painter, int64_t y, int32_t z, uint32_t layer) {
    const weft_layout *layout = &painter->layout;
    weft_image line = {(uint32_t)layout->end.x, 1, painter->line};
    y += weft_layout_corner(layout, (weft_point){0}).y -
         weft_layout_corner(layout, (weft_point){0, 0, z}).y;
    size_t first = first_reaching(painter, y),
           end = first_reaching(painter, y + painter->cell.height);
    for (size_t k = first; k < end; k++) {
        placed_cell placed = painter->placed[in_render_order(layout, k, first, end)];
        const weft_color *pixels =
            cell_pixels(painter, placed.cell + (weft_cell)z * (weft_cell)level_cells(layout));
        if (!pixels)
            return false;
        weft_image frame = {painter->cell.width, painter->cell.height,
                            (weft_color *)pixels +
                                (size_t)layer * painter->cell.width * painter->cell.height};
        weft_image_lay(&line, &frame, placed.corner.x, placed.corner.y - y);
    }
    return true;
}

static bool compose_line(weft_painter *painter, uint32_t y) {
    fill(painter->line, (size_t)painter->layout.end.x, (weft_color){0});
    for (int32_t z = 0; z < painter->layout.size.z; z++)
        for (uint32_t layer = 0; layer < painter->layout.layer_count; layer++)
            if (!lay_cells(painter, y, z, layer))
                return false;
    return true;
}

const weft_color *weft_painter_line(weft_painter *painter, uint32_t y) {
    uint32_t scale = painter->options.scale, index = y / scale;
    if (index == painter->line_index)
        return painter->line;
    if (!(painter->layout.plain ? copy_line : compose_line)(painter, index))
        return NULL;
    for (size_t x = (size_t)painter->layout.end.x; scale > 1 && x-- > 0;)
        fill(painter->line + x * scale, scale, painter->line[x]);
    painter->line_index = index;
    return painter->line;
}
