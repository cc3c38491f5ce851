// A map together with its rules and topology, and tilesets to make one from.
#ifndef WEFT_TESTS_SCENE_H
#define WEFT_TESTS_SCENE_H

#include <weft/wfc.h>

enum { WRAP_BOTH = WEFT_WRAP_X | WEFT_WRAP_Y };

typedef struct scene {
    weft_rules *rules;
    weft_topology *topology;
    weft_map *map;
    weft_model *model;
} scene;

// Frees the tileset. Fails the test on an error.
scene scene_new(weft_tileset *tileset, uint32_t width, uint32_t height, uint32_t wrap);
void scene_free(scene *made);

// The first letter of each cell's tile, or '?' where it is open, row by row. Free it with free.
char *scene_text(const scene *made, const weft_solver *solver);

// The tilesets are NULL if the allocator has no memory for one.

// Learns from rows of characters, each of which names a tile. `def` says how.
weft_tileset *drawn_sample(const weft_allocator *allocator, weft_names rows, weft_sample_def def);

// Tiles named "0", "1" and so on, with random weights and one of `colors` sockets on each side.
weft_tileset *random_tiles(const weft_allocator *allocator, uint32_t count, uint32_t colors,
                           uint64_t seed);

// Samples for drawn_sample.
extern const char *const rooms_sample[];
extern const char *const islands_sample[];

#endif
