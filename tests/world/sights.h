// What the tests of worlds share: regions in memory, and tiles that make networks.
#ifndef WEFT_TESTS_SIGHTS_H
#define WEFT_TESTS_SIGHTS_H

#include "scene.h"

// These fail the test on an error. Free the poses with free.
weft_world *world_of(const scene *made, weft_world_options options);
uint32_t *read_with(weft_world_cache *cache, const weft_world *world, weft_rect rect);
uint32_t *read_afresh(const weft_world *world, weft_rect rect);
weft_world_tally tally_of(const weft_world *world, weft_rect rect);

// Fields and pieces of "road", with dead ends. A "bridge" takes one road over another.
weft_tileset *road_tiles(const weft_allocator *allocator, bool with_bridges);

// "floor" and "wall", which may lie anywhere.
weft_tileset *cave_tiles(const weft_allocator *allocator);

#endif
