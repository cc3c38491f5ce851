// The inside of compiled rules, for the rest of the adapter.
#ifndef WEFT_RULES_COMPILED_H
#define WEFT_RULES_COMPILED_H

#include <weft/rules.h>
#include <weft/support.h>

#include "transforms.h"

// Lists of values, end to end: list k is items[starts[k]] up to items[starts[k + 1]], ascending.
typedef struct value_lists {
    uint32_t *starts;
    uint16_t *items;
} value_lists;

// What may lie beyond one side. Values that behave alike there, as those with the same socket do,
// share a class.
typedef struct side_rules {
    uint32_t class_count;
    uint16_t *class_of;   // by value
    value_lists members;  // by class: the values in it
    value_lists partners; // by class: the values that may lie beyond it
} side_rules;

typedef struct compiled_tile {
    const char *name;
    weft_names tags;
    weft_tile base; // the tile that it is `like`, or else itself
    uint32_t first_pose, pose_count;
    uint32_t pose_of[MOST_TRANSFORMS]; // by turns * 2 + mirrored: the palette entry, or WEFT_NONE
} compiled_tile;

typedef struct compiled_pose {
    weft_pose pose;
    weft_names sockets[WEFT_MAX_SIDES]; // NULL without sockets
    uint8_t lane_of[WEFT_MAX_SIDES];    // all 0 unless the tile has lanes
} compiled_pose;

// The overlapping model. A cell holds the pattern whose top left it is. Near an edge there are
// cells where no pattern fits; each holds the stand-in value of the tile that it shows.
typedef struct pattern_rules {
    uint32_t size;   // N; 0 in other models
    uint32_t depth;  // N for cubes, and otherwise 1
    uint32_t count;  // the first `count` values are patterns. Any others only stand in, fit nothing
    uint16_t *tiles; // by value: its base tiles, numbered as cells are
    uint16_t *stand_in; // by tile: one value that shows it, a pattern if there is one
} pattern_rules;

typedef struct ground_rules {
    uint64_t *bottom; // the values that the bottom row may hold; NULL without ground
    uint64_t *above;  // the values that the other rows may hold
    // The ground pattern wraps from the sample's last row to its first. Where the map does not
    // wrap, the lower rows of that pattern must hang off the map.
    bool overhangs;
} ground_rules;

enum { SAMPLE_GAP = UINT16_MAX };

// A sample as it was learnt, for a map that is to resemble it.
typedef struct kept_sample {
    const uint16_t *tiles; // base tiles or SAMPLE_GAP, numbered as cells are
    int32_t width, height, depth;
    uint32_t images;
    bool wrap, stagger_even;
} kept_sample;

static inline size_t sample_cells(const kept_sample *sample) {
    return (size_t)sample->width * (size_t)sample->height * (size_t)sample->depth;
}

struct weft_rules {
    weft_pool *pool;
    weft_grid grid;
    uint32_t tile_count, pose_count, value_count, side_count;
    compiled_tile *tiles;
    compiled_pose *poses;
    uint16_t *value_pose;
    double *weights; // by value
    side_rules sides[WEFT_MAX_SIDES];
    // On each side, no two classes share a partner. It holds for plain sockets and for patterns.
    bool matched;
    pattern_rules patterns;
    ground_rules ground;
    kept_sample *samples;
    size_t sample_count;
    const struct large_piece *pieces;   // by palette entry, or NULL if no tile is large
    const struct stacked_layer *layers; // of stacked rules, from the lowest; otherwise NULL
    uint32_t layer_count;
    // By value, or NULL: factors that set stacks apart which weigh nothing, as their lowest tile
    // does.
    const uint32_t *last_odds;
    // Stacked rules that are not `matched` may have a twin that is, since it leaves out what fits
    // on some layers: a bit for each. Otherwise NULL and 0.
    const struct weft_rules *loose;
    uint32_t loose_layers;
};

// A copy of a list and its words, or NULL of NULL.
weft_names weft_copy_names(weft_pool *pool, weft_names names);

#endif
