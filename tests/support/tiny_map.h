// The harness for constraints on maps. Each instance is a map of a few cells under random rules,
// and brute force sees the palette entry that each cell shows:
//
//     static void post_thing(instance *it) {
//         tiny_map *tiny = it->map;
//         tile_choice tiles = tiny_map_choose(it);
//         instance_expect(it, weft_map_thing(tiny->map, tiles.names), tiny->cells, holds, data);
//     }
#ifndef WEFT_TESTS_TINY_MAP_H
#define WEFT_TESTS_TINY_MAP_H

#include <weft/wfc.h>

#include "harness.h"

enum { TINY_TILES = 4, TINY_SAMPLE_CELLS = 16 };

typedef enum tiny_kind {
    TINY_SOCKETS,
    TINY_PAIRS,
    TINY_NEIGHBORS, // pairs learnt from a sample, in 4 or 8 directions
    TINY_PATTERNS,
    TINY_LAYERS, // rules of one of the kinds above, under rules of another
} tiny_kind;

typedef struct tiny_map {
    tiny_kind kind;
    weft_rules *rules;
    weft_topology *topology;
    weft_map *map;
    int width, height;
    uint32_t wrap;
    scope cells; // row by row

    // What the rules were made from.
    uint32_t tile_count;
    bool has_twin; // the last tile is like the first
    bool allowed[TINY_TILES][WEFT_MAX_SIDES][TINY_TILES];
    weft_sample_def sample;
    weft_tile sample_cells[TINY_SAMPLE_CELLS];
    struct tiny_map *layers; // two, with rules alone; or NULL
    bool is_upper;           // it is the second of those, and its tiles' names are capitals
    bool hides;              // its tile "B" hides the lower layer's "a"
} tiny_map;

// Some tiles, as a constraint is given them and as brute force sees them.
typedef struct tile_choice {
    weft_names names;
    uint64_t poses; // a bit for each palette entry
} tile_choice;

// At least one tile, at random.
tile_choice tiny_map_choose(instance *it);

// Some cells, likewise.
typedef struct place_choice {
    weft_place place;
    uint32_t cells; // a bit for each
} place_choice;

// A place of any kind, at random.
place_choice tiny_map_place(instance *it);

// How many cells lie between this one and that side of the map.
int tiny_map_depth(const tiny_map *tiny, int cell, uint32_t side);

// The cell at (x, y), which wraps where the map does, or -1 off the map.
int tiny_map_cell(const tiny_map *tiny, int x, int y);

// For a suite that prepares rules of its own: makes the map of the instance's rules, size and
// wrapping; and two of its cell_hooks.
void tiny_map_lay(instance *it);
void tiny_map_read(const instance *it, const weft_solver *solver, int64_t *row);
void tiny_map_release(instance *it);

// harness_check on maps with rules of every kind, or of one. `build` may be NULL.
void harness_check_maps(instance_builder *build);
void harness_check_maps_of(tiny_kind kind, instance_builder *build);

#endif
