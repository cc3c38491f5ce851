// Learns which tiles are neighbours in a sample, and how often each tile occurs.
#include <weft/bits.h>

#include "../topology/shape.h"
#include "learn.h"

enum { MAX_PAIRS = 1 << 19 }; // distinct ones in a sample as drawn

static uint16_t pose_at(const weft_tileset *tileset, const weft_sample_def *sample,
                        weft_cell cell) {
    return (uint16_t)tileset->tiles.items[tileset->tiles.items[sample->cells[cell]].base]
        .first_pose;
}

// Each pair is met from one of its cells only.
static bool collect_pairs(const weft_tileset *tileset, const weft_sample_def *sample,
                          const weft_topology *topology, weft_cell cell, weft_catalog *pairs) {
    weft_point at = weft_topology_point(topology, cell);
    for (uint32_t side = 0; side < sample->neighbors; side++) {
        if (side > opposite_side(tileset->grid, side))
            continue;
        weft_cell other = weft_topology_cell(topology, weft_topology_beyond(topology, at, side));
        if (other == WEFT_NONE || sample->cells[other] == WEFT_NONE)
            continue;
        pose_link pair = {pose_at(tileset, sample, cell), (uint16_t)side,
                          pose_at(tileset, sample, other)};
        if (weft_catalog_add(pairs, &pair, sizeof pair) == WEFT_NONE)
            return false;
    }
    return pairs->keys.count <= MAX_PAIRS ||
           weft_pool_fail(pairs->pool, WEFT_ERROR_LIMIT,
                          "too many different pairs of neighbours: %zu in the first %u of the "
                          "sample's %u rows, and the limit is %d. Use fewer colours or tiles, or a "
                          "smaller sample",
                          pairs->keys.count, cell / sample->width + 1,
                          sample->height * sample->depth, MAX_PAIRS);
}

static bool link_image(weft_tileset *tileset, const weft_catalog *pairs, uint32_t image) {
    for (size_t k = 0; k < pairs->keys.count; k++) {
        pose_link link = *(const pose_link *)pairs->keys.items[k];
        link.side = (uint16_t)transform_side(tileset->grid, image_transform(image), link.side);
        if (!WEFT_PUSH(tileset->pool, tileset->links, link))
            return false;
    }
    return true;
}

static bool learn(weft_tileset *tileset, const weft_sample_def *sample,
                  const weft_topology *topology, weft_pool *scratch) {
    weft_catalog pairs = {.pool = scratch};
    sightings *seen = WEFT_NEW(scratch, sightings, tileset->tiles.count);
    if (!seen)
        return false;
    for (weft_cell cell = 0; cell < topology->cell_count; cell++) {
        if (sample->cells[cell] == WEFT_NONE)
            continue;
        bool lowest = tileset->grid == WEFT_GRID_CUBE
                          ? cell < sample->width * sample->height
                          : cell + sample->width >= topology->cell_count;
        note_sighting(&seen[tileset->tiles.items[sample->cells[cell]].base],
                      sample->ground && lowest);
        if (!collect_pairs(tileset, sample, topology, cell, &pairs))
            return false;
    }
    WEFT_EACH_BIT (image, &(uint64_t){sample->images}, 1) {
        for (size_t tile = 0; tile < tileset->tiles.count; tile++)
            add_sightings(&tileset->traits.items[tile].seen, seen[tile], tileset->grid, image);
        if (!link_image(tileset, &pairs, image))
            return false;
    }
    return true;
}

bool weft_learn_neighbors(weft_tileset *tileset, const weft_sample_def *sample,
                          weft_pool *scratch) {
    weft_topology_def def = {
        .grid = tileset->grid,
        .size = {(int32_t)sample->width, (int32_t)sample->height, (int32_t)sample->depth},
        .wrap = sample->wrap ? WEFT_WRAP_X | WEFT_WRAP_Y : 0,
        .stagger_even = sample->stagger_even,
    };
    weft_error error;
    weft_topology *topology = weft_topology_new(&def, weft_pool_allocator(scratch), &error);
    bool learnt = topology ? learn(tileset, sample, topology, scratch)
                           : weft_pool_fail(scratch, error.status, "%s", error.message);
    weft_topology_free(topology);
    return learnt;
}
