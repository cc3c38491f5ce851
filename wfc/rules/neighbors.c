// Learns which tiles are neighbours in a sample, and how often each tile occurs.
#include <weft/bits.h>

#include "learn.h"

enum { MAX_PAIRS = 1 << 19 }; // distinct ones in a sample as drawn

// Each pair is met once, from its upper or left cell.
static const struct {
    uint16_t side;
    int dx, dy;
} steps[] = {
    {WEFT_EAST, 1, 0}, {WEFT_SOUTH, 0, 1}, {WEFT_SOUTHEAST, 1, 1}, {WEFT_SOUTHWEST, -1, 1}};

static bool collect_pairs(const weft_tileset *tileset, const weft_sample_def *sample, uint32_t x,
                          uint32_t y, catalog *pairs) {
    const compiled_tile *tiles = tileset->tiles.items;
    uint16_t pose = (uint16_t)tiles[sample_tile(tileset, sample, x, y)].first_pose;
    for (size_t k = 0; k < WEFT_LENGTH(steps) && steps[k].side < sample->neighbors; k++) {
        uint32_t to_x = x + (uint32_t)steps[k].dx;
        uint32_t to_y = y + (uint32_t)steps[k].dy;
        if (!sample->wrap && (to_x >= sample->width || to_y >= sample->height))
            continue;
        weft_tile other = sample_tile(tileset, sample, to_x + sample->width, to_y);
        pose_link pair = {pose, steps[k].side, (uint16_t)tiles[other].first_pose};
        if (weft_catalog_add(pairs, &pair, sizeof pair) == WEFT_NONE)
            return false;
    }
    return pairs->keys.count <= MAX_PAIRS ||
           weft_pool_fail(pairs->pool, WEFT_ERROR_LIMIT,
                          "too many different pairs of neighbours: %zu in the first %u of the "
                          "sample's %u rows, and the limit is %d. Use fewer colours or tiles, or a "
                          "smaller sample",
                          pairs->keys.count, y + 1, sample->height, MAX_PAIRS);
}

static bool link_image(weft_tileset *tileset, const catalog *pairs, uint32_t image) {
    for (size_t k = 0; k < pairs->keys.count; k++) {
        pose_link link = *(const pose_link *)pairs->keys.items[k];
        link.side = (uint16_t)transform_side(image_transform(image), link.side);
        if (!WEFT_PUSH(tileset->pool, tileset->links, link))
            return false;
    }
    return true;
}

bool weft_learn_neighbors(weft_tileset *tileset, const weft_sample_def *sample,
                          weft_pool *scratch) {
    catalog pairs = {.pool = scratch};
    sightings *seen = WEFT_NEW(scratch, sightings, tileset->tiles.count);
    if (!seen)
        return false;
    for (uint32_t y = 0; y < sample->height; y++) {
        for (uint32_t x = 0; x < sample->width; x++) {
            note_sighting(&seen[sample_tile(tileset, sample, x, y)],
                          sample->ground && y + 1 == sample->height);
            if (!collect_pairs(tileset, sample, x, y, &pairs))
                return false;
        }
    }
    WEFT_EACH_BIT (image, &(uint64_t){sample->images}, 1) {
        for (size_t tile = 0; tile < tileset->tiles.count; tile++)
            add_sightings(&tileset->traits.items[tile].seen, seen[tile], image);
        if (!link_image(tileset, &pairs, image))
            return false;
    }
    return true;
}
