// The two ways to learn from a sample. Each takes one that has been checked, with `images` and
// `depth` set, and returns false once either the tileset's pool or `scratch` has an error.
#ifndef WEFT_RULES_LEARN_H
#define WEFT_RULES_LEARN_H

#include "source.h"

bool weft_learn_patterns(weft_tileset *tileset, const weft_sample_def *sample, weft_pool *scratch);
bool weft_learn_neighbors(weft_tileset *tileset, const weft_sample_def *sample, weft_pool *scratch);

static inline uint16_t base_tile(const weft_tileset *tileset, weft_tile tile) {
    return tile == WEFT_NONE ? SAMPLE_GAP : (uint16_t)tileset->tiles.items[tile].base;
}

// The base tile at a place, which wraps if it is a little past the sample's far edges.
static inline uint16_t sample_tile(const weft_tileset *tileset, const weft_sample_def *sample,
                                   uint32_t x, uint32_t y, uint32_t z) {
    while (x >= sample->width)
        x -= sample->width;
    while (y >= sample->height)
        y -= sample->height;
    return base_tile(tileset, sample->cells[((size_t)z * sample->height + y) * sample->width + x]);
}

// An image is turned anticlockwise and then mirrored, where a transform does the reverse.
static inline uint32_t image_transform(uint32_t image) {
    return transform_then(WEFT_GRID_SQUARE, (4 - image / 2) % 4 * 2, image % 2);
}

static inline void note_sighting(sightings *seen, bool on_ground) {
    seen->count++;
    seen->at_bottom |= on_ground;
    seen->above |= !on_ground;
}

// Adds what was seen in the sample as drawn to what is known of one image of it. Of a flat sample,
// only the first two images keep the bottom at the bottom.
static inline void add_sightings(sightings *total, sightings drawn, weft_grid grid,
                                 uint32_t image) {
    bool upright = image < 2 || grid == WEFT_GRID_CUBE;
    total->count += drawn.count;
    total->at_bottom |= drawn.at_bottom && upright;
    total->above |= drawn.above || (drawn.at_bottom && !upright);
}

#endif
