// Draws a tile that has no art: rounded terrain from its corners, and ways from side to side.
//
// Along a side, the drawing depends only on that side's words, so tiles that fit join seamlessly.
#include "sketch.h"

#include <stdlib.h>

// Lengths, in a tile that runs from -HALF to HALF.
enum {
    HALF = 128,
    WAY_RADIUS = 64,
    KERB_WIDTH = 16,
    DASH_RADIUS = 9,
    KNOB_GROWTH = 22,    // how much wider a way is where it ends
    FILLET_RADIUS = 100, // of the centre line that rounds a junction's inner corner
    BADGE_RADIUS = 56,
    MOTIF_PIXEL = 16,
};

// How much of a spot a terrain covers, out of FULL. SHORE is under half, so that the higher of two
// terrains that meet crosswise is joined up.
enum { FULL = 1 << 16, SHORE = FULL * 45 / 100, RIM = FULL * 55 / 100, HALO = FULL * 28 / 100 };

enum { SAMPLES = 4 }; // across each pixel

typedef struct spot {
    int x, y;
} spot;

// The spot as seen with that side, and the corner before it, turned to the north and north-west.
static spot facing(spot at, size_t side) {
    for (; side > 0; side--)
        at = (spot){at.y, -at.x};
    return at;
}

static int length(int x, int y) {
    int square = x * x + y * y;
    int root = 0;
    for (int bit = HALF * 2; bit > 0; bit /= 2)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return root;
}

// Falls from 256 at -HALF to 0 at HALF along an S-curve, which makes shores nearly circular.
static int ease(int position) {
    int part = HALF - position;
    return part * part * (3 * HALF - part) / (2 * HALF * HALF);
}

// The share of the spot that belongs to corners at least as high as `word`.
static int coverage(const weft_shape *shape, const weft_word *word, spot at) {
    int west = ease(at.x);
    int north = ease(at.y);
    const int pulls[WEFT_SQUARE] = {west * north, (256 - west) * north,
                                    (256 - west) * (256 - north), west * (256 - north)};
    int sum = 0;
    for (size_t corner = 0; corner < WEFT_SQUARE; corner++)
        if (shape->corners[corner]->height >= word->height)
            sum += pulls[corner];
    return sum;
}

// The terrain at a spot. It is darker at its rim, and lighter at the foot of a higher one.
static const weft_word *terrain_at(const weft_shape *shape, spot at, weft_color *color) {
    const weft_word *top = shape->corners[0];
    int top_cover = FULL + 1;
    int cover_above = 0;
    for (size_t corner = 0; corner < WEFT_SQUARE; corner++) {
        const weft_word *word = shape->corners[corner];
        int cover = coverage(shape, word, at);
        if (cover < SHORE) {
            cover_above = WEFT_MAX(cover_above, cover);
        } else if (cover < top_cover || (cover == top_cover && word->height > top->height)) {
            top = word;
            top_cover = cover;
        }
    }
    *color = weft_color_shade(top->color, top_cover < RIM ? -16 : cover_above > HALO ? 16 : 0);
    return top;
}

// Paints the word's motif, with its middle at `centre`, over the ground.
static weft_color stamped(const weft_word *word, spot centre, spot at, weft_color ground) {
    int x = at.x - centre.x + MOTIF_PIXEL * WEFT_MOTIF_SIZE / 2;
    int y = at.y - centre.y + MOTIF_PIXEL * WEFT_MOTIF_SIZE / 2;
    if (x < 0 || y < 0)
        return ground;
    return weft_motif_pixel(word->motif, x / MOTIF_PIXEL, y / MOTIF_PIXEL, word->color, ground);
}

// A terrain's motif stands on each of its corners, and in the middle of a tile that has no other.
// They are painted from north to south, so that the nearer hides the farther.
static weft_color with_scenery(const weft_shape *shape, spot at, weft_color color) {
    const weft_word *const *corners = shape->corners;
    color = stamped(corners[0], (spot){-HALF, -HALF}, at, color);
    color = stamped(corners[1], (spot){HALF, -HALF}, at, color);
    if (corners[0] == corners[1] && corners[1] == corners[2] && corners[2] == corners[3])
        color = stamped(corners[0], (spot){0, 0}, at, color);
    color = stamped(corners[2], (spot){HALF, HALF}, at, color);
    return stamped(corners[3], (spot){-HALF, HALF}, at, color);
}

static bool same_way(const weft_shape *shape, size_t side, size_t other) {
    return shape->ways[side] == shape->ways[other] &&
           weft_shape_lane(shape, side) == weft_shape_lane(shape, other);
}

// The distance to the centre line of the way that leaves by `exit`.
static int way_distance(const weft_shape *shape, size_t exit, spot at) {
    size_t exits = 0;
    for (size_t side = 0; side < WEFT_SQUARE; side++)
        exits += same_way(shape, side, exit);
    int centre = length(at.x, at.y);
    int nearest = exits == 1 ? centre - KNOB_GROWTH : centre;
    for (size_t side = 0; side < WEFT_SQUARE; side++) {
        if (!same_way(shape, side, exit))
            continue;
        spot seen = facing(at, side);
        bool turns_east = same_way(shape, (side + 1) % WEFT_SQUARE, exit);
        if (turns_east && exits == 2)
            return abs(length(HALF - seen.x, HALF + seen.y) - HALF);
        if (seen.y <= 0)
            nearest = WEFT_MIN(nearest, abs(seen.x));
        spot fillet = {FILLET_RADIUS - seen.x, FILLET_RADIUS + seen.y};
        if (turns_east && seen.x >= 0 && seen.y <= 0 && fillet.x > 0 && fillet.y > 0) {
            // Only the kerb is rounded: the dashes and the shine keep to the straight lines.
            int rounded = WEFT_MAX(FILLET_RADIUS - length(fillet.x, fillet.y), WAY_RADIUS / 2);
            nearest = WEFT_MIN(nearest, rounded);
        }
    }
    return exits == 1 && nearest < DASH_RADIUS && centre < WAY_RADIUS ? DASH_RADIUS : nearest;
}

static weft_color way_color(const weft_word *word, int distance, spot at) {
    if (distance >= WAY_RADIUS - KERB_WIDTH)
        return weft_color_shade(word->color, word->role == WEFT_ROLE_ROAD ? 55 : -28);
    if (word->role != WEFT_ROLE_ROAD)
        return weft_color_shade(word->color, distance < WAY_RADIUS / 3 ? 18 : 0);
    // From the middle of a straight or a bend to either end, this runs from 0 to HALF.
    int along = abs(abs(at.x) - abs(at.y));
    bool dash = distance < DASH_RADIUS && abs(along - HALF / 2) < HALF / 4;
    return weft_color_shade(word->color, dash ? 80 : 0);
}

static weft_color shaped_at(const weft_shape *shape, spot at) {
    weft_color color;
    const weft_word *terrain = terrain_at(shape, at, &color);
    color = with_scenery(shape, at, color);
    const weft_word *top = NULL;
    for (size_t side = 0; side < WEFT_SQUARE; side++) {
        const weft_word *word = shape->ways[side];
        // A river has no banks in the lake that it flows into.
        if (!word || word == terrain || (top && word->height <= top->height))
            continue;
        int distance = way_distance(shape, side, at);
        if (distance < WAY_RADIUS) {
            top = word;
            color = way_color(word, distance, at);
        }
    }
    return color;
}

static weft_color wedge_at(const weft_shape *shape, spot at) {
    size_t side = at.y < 0 ? WEFT_NORTH : WEFT_SOUTH;
    if (abs(at.x) > abs(at.y))
        side = at.x < 0 ? WEFT_WEST : WEFT_EAST;
    bool seam = abs(abs(at.x) - abs(at.y)) < KERB_WIDTH / 2;
    return weft_color_shade(shape->ways[side]->color, seam ? -30 : 0);
}

// A thing is drawn as itself. Any other name only has to tell two tiles apart.
static weft_color marked(const weft_word *name, spot at, weft_color ground) {
    if (name->role == WEFT_ROLE_OBJECT)
        return stamped(name, (spot){0, 0}, at, ground);
    int distance = length(at.x, at.y);
    if (distance >= BADGE_RADIUS)
        return ground;
    return weft_color_shade(name->color, distance < BADGE_RADIUS - KERB_WIDTH ? 0 : -35);
}

// The pieces of a large tile make one block, a little inside its outline.
static weft_color block_at(const weft_figure *figure, spot at, weft_color ground) {
    const int depths[WEFT_SQUARE] = {HALF + at.y, HALF - at.x, HALF - at.y, HALF + at.x};
    int depth = HALF;
    for (size_t side = 0; side < WEFT_SQUARE; side++)
        if (!((figure->joints >> side) & 1))
            depth = WEFT_MIN(depth, depths[side]);
    if (depth < HALF / 4)
        return ground;
    return weft_color_shade(figure->name->color, depth < HALF / 4 + KERB_WIDTH ? -35 : 0);
}

static weft_color color_at(const weft_figure *figure, spot at) {
    const weft_shape *shape = &figure->shape;
    const weft_word *name = figure->name;
    if (figure->joints)
        return block_at(figure, at,
                        figure->kind == WEFT_FIGURE_NAMED ? shape->corners[0]->color
                                                          : shaped_at(shape, at));
    if (figure->kind == WEFT_FIGURE_NAMED)
        return stamped(name, (spot){0, 0}, at, shape->corners[0]->color);
    weft_color color =
        figure->kind == WEFT_FIGURE_WEDGES ? wedge_at(shape, at) : shaped_at(shape, at);
    return name ? marked(name, at, color) : color;
}

// Where a sample lies along an axis of that many pixels, symmetrically about the centre.
static int position(uint32_t pixel, uint32_t sample, uint32_t pixels) {
    int64_t samples = (int64_t)pixels * SAMPLES;
    return (int)((((int64_t)pixel * SAMPLES + sample) * 2 + 1 - samples) * HALF / samples);
}

void weft_sketch(const weft_figure *figure, const weft_image *image) {
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++) {
            weft_blend blend = {0};
            for (uint32_t i = 0; i < SAMPLES * SAMPLES; i++) {
                spot at = {position(x, i % SAMPLES, image->width),
                           position(y, i / SAMPLES, image->height)};
                weft_blend_add(&blend, color_at(figure, at), 1);
            }
            image->pixels[(size_t)y * image->width + x] = weft_blend_mean(&blend);
        }
}
