// Draws a hexagon that has no art: terrain from its corners, and ways from its sides to its middle.
//
// Spots are measured in a regular hexagon with its first side at the top, RADIUS from the middle.
#include <stdlib.h>

#include "shapes.h"

enum { RADIUS = 1000, CORNER_RADIUS = 1155, WAY_RADIUS = 270, KERB = 75, BADGE = 300, SAMPLES = 3 };

typedef struct spot {
    int x, y;
} spot;

static const spot normals[WEFT_HEXAGON] = {{0, -1000}, {866, -500}, {866, 500},
                                           {0, 1000},  {-866, 500}, {-866, -500}};
static const spot corners[WEFT_HEXAGON] = {{-577, -1000}, {577, -1000}, {1155, 0},
                                           {577, 1000},   {-577, 1000}, {-1155, 0}};

static int dot(spot a, spot b) {
    return a.x * b.x + a.y * b.y;
}

static size_t nearest_side(spot at) {
    size_t best = 0;
    for (size_t side = 1; side < WEFT_HEXAGON; side++)
        best = dot(at, normals[side]) > dot(at, normals[best]) ? side : best;
    return best;
}

// Each corner pulls on a spot, less with distance and not at all from as far as the next corner,
// so a side looks the same from both its tiles.
static const weft_word *terrain_at(const weft_shape *shape, spot at) {
    const weft_word *best = shape->corners[0];
    int64_t most = -1;
    for (size_t i = 0; i < WEFT_HEXAGON; i++) {
        int64_t pull = 0;
        for (size_t k = 0; k < WEFT_HEXAGON; k++) {
            spot gap = {at.x - corners[k].x, at.y - corners[k].y};
            int64_t near = WEFT_MAX(2 * CORNER_RADIUS * CORNER_RADIUS - dot(gap, gap), 0);
            pull += shape->corners[k] == shape->corners[i] ? near * near : 0;
        }
        if (pull > most || (pull == most && shape->corners[i]->height > best->height)) {
            best = shape->corners[i];
            most = pull;
        }
    }
    return best;
}

// The square of the distance from the line between the middle and a side.
static int way_gap(size_t side, spot at) {
    int along = WEFT_MAX(dot(at, normals[side]) / RADIUS, 0);
    return dot(at, at) - along * along;
}

static weft_color shaped_at(const weft_shape *shape, spot at) {
    const weft_word *top = NULL;
    int least = 0;
    for (size_t side = 0; side < WEFT_HEXAGON; side++) {
        const weft_word *way = shape->ways[side];
        int gap = way_gap(side, at);
        if (way && gap < WAY_RADIUS * WAY_RADIUS &&
            (!top || way->height > top->height || (way == top && gap < least))) {
            top = way;
            least = gap;
        }
    }
    if (!top)
        return terrain_at(shape, at)->color;
    return weft_color_shade(top->color,
                            least > (WAY_RADIUS - KERB) * (WAY_RADIUS - KERB) ? -30 : 0);
}

static weft_color color_at(const weft_figure *figure, spot at) {
    size_t side = nearest_side(at);
    weft_color color = figure->kind == WEFT_FIGURE_WEDGES ? figure->shape.ways[side]->color
                                                          : shaped_at(&figure->shape, at);
    const weft_word *name = figure->name;
    if (name && !name->motif && figure->kind != WEFT_FIGURE_NAMED && dot(at, at) < BADGE * BADGE)
        return name->color;
    return weft_color_shade(color, dot(at, normals[side]) > RADIUS * (RADIUS - KERB / 2) ? -8 : 0);
}

// From -`reach` to `reach` over that many pixels.
static int position(uint32_t pixel, uint32_t sample, uint32_t pixels, int reach) {
    int64_t samples = (int64_t)pixels * SAMPLES;
    return (int)((((int64_t)pixel * SAMPLES + sample) * 2 + 1 - samples) * reach / samples);
}

static spot spot_of(weft_grid grid, const weft_image *image, uint32_t x, uint32_t y,
                    uint32_t sample) {
    bool flat = grid == WEFT_GRID_HEX_FLAT;
    spot at = {position(x, sample % SAMPLES, image->width, flat ? CORNER_RADIUS : RADIUS),
               position(y, sample / SAMPLES, image->height, flat ? RADIUS : CORNER_RADIUS)};
    return flat ? at : (spot){(866 * at.x + 500 * at.y) / 1000, (866 * at.y - 500 * at.x) / 1000};
}

static const weft_word *word_with_motif(const weft_figure *figure) {
    if (figure->name || figure->kind != WEFT_FIGURE_SHAPED)
        return figure->name;
    for (size_t i = 0; i < WEFT_HEXAGON; i++)
        if (figure->shape.ways[i] || figure->shape.corners[i] != figure->shape.corners[0])
            return NULL;
    return figure->shape.corners[0];
}

void weft_sketch_hexagon(const weft_layout *layout, const weft_figure *figure,
                         const weft_color *color, const weft_image *image) {
    const weft_word *stamp = color ? NULL : word_with_motif(figure);
    int zoom = (int)WEFT_MAX(WEFT_MIN(image->width, image->height) / (2 * WEFT_MOTIF_SIZE), 1);
    int left = ((int)image->width - zoom * WEFT_MOTIF_SIZE) / 2,
        top = ((int)image->height - zoom * WEFT_MOTIF_SIZE) / 2;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++) {
            spot middle = spot_of(layout->grid, image, x, y, SAMPLES * SAMPLES / 2);
            // The outline is hard and a little generous, so that neighbours leave no gap.
            if (dot(middle, normals[nearest_side(middle)]) > RADIUS * (RADIUS + 5))
                continue;
            weft_blend blend = {0};
            for (uint32_t i = 0; i < SAMPLES * SAMPLES; i++)
                weft_blend_add(
                    &blend,
                    color ? *color : color_at(figure, spot_of(layout->grid, image, x, y, i)), 1);
            weft_color pixel = weft_blend_mean(&blend);
            if (stamp && (int)x >= left && (int)y >= top)
                pixel = weft_motif_pixel(stamp->motif, ((int)x - left) / zoom,
                                         ((int)y - top) / zoom, stamp->color, pixel);
            image->pixels[(size_t)y * image->width + x] = pixel;
        }
}
