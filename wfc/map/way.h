// A way, compiled: which values can be walked on, and through which of their sides.
//
// Each lane of a cell is a *node*. A value that has a single lane, as most have, uses lane 0.
#ifndef WEFT_MAP_WAY_H
#define WEFT_MAP_WAY_H

#include <weft/ways.h>

#include "map_data.h"

typedef uint32_t way_node;

// The values for which something holds, and those for which it does not.
typedef struct value_split {
    const uint64_t *yes, *no;
} value_split;

typedef struct way {
    links links; // over the whole map, margin included
    uint32_t cell_count, node_count;
    uint32_t lane_bits; // a node is its cell shifted left by this, plus its lane
    size_t words;
    bool by_sides; // a walkable node may have sides that are shut
    uint8_t opposite[WEFT_MAX_SIDES];
    value_split any_lane;
    value_split walkable[WEFT_MAX_LANES];
    value_split open[WEFT_MAX_LANES][WEFT_MAX_SIDES]; // implies walkable
} way;

// The fields of a definition that has a weft_way called `way`.
#define WAY_FIELDS(def)                                                               \
    {.key = "tiles", .type = WEFT_FIELD_TILES, .offset = offsetof(def, way.tiles)}, { \
        .key = "via", .type = WEFT_FIELD_TEXT, .offset = offsetof(def, way.via)       \
    }

// Returns false, and leaves an error in the model, if the way makes no sense on this map.
bool weft_way_compile(weft_map *map, weft_way def, way *compiled);

// The same for a question about a map that may be shared: the memory and any error are the pool's.
// Here `via` is taken as it is, and a word that no socket has opens no side.
bool weft_way_compile_in(weft_pool *pool, const weft_map *map, weft_way def, way *compiled);

// Splits the values by `yes`, which it keeps. Running out of memory is an error of the model.
value_split weft_split_values(weft_map *map, const uint64_t *yes);

// The lane that a value opens on that side, or WEFT_NONE.
static inline uint32_t weft_open_lane(const way *walked, uint32_t value, uint32_t side) {
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        if (weft_bits_has(walked->open[lane][side].yes, value))
            return lane;
    return WEFT_NONE;
}

static inline weft_cell cell_of_node(const way *walked, way_node node) {
    return node >> walked->lane_bits;
}

static inline uint32_t lane_of_node(const way *walked, way_node node) {
    return node & ((1U << walked->lane_bits) - 1);
}

static inline way_node node_at(const way *walked, weft_cell cell, uint32_t lane) {
    return cell << walked->lane_bits | lane;
}

#endif
