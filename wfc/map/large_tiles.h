// Large tiles as a map's constraints see them, on whichever layer they lie.
#ifndef WEFT_MAP_LARGE_TILES_H
#define WEFT_MAP_LARGE_TILES_H

#include "../rules/pieces.h"
#include "map_data.h"

static inline bool has_large_tiles(const weft_rules *rules) {
    for (uint32_t layer = 0; layer < count_layers(rules); layer++)
        if (rules_of_layer(rules, layer)->pieces)
            return true;
    return false;
}

// The most cells that a tile may span along x or y, in any pose.
uint32_t weft_widest_tile(const weft_rules *rules);

// Whether what a palette entry has on a layer answers to one of the names, which may be NULL.
bool weft_is_named(const weft_rules *rules, uint32_t pose, uint32_t layer, weft_names names);

// Of `values`, which are those of `tiles`, the ones by which each tile counts once: a large one by
// its first piece. Returns `values` itself if that is all of them, and NULL on an error.
const uint64_t *weft_counted_values(weft_map *map, weft_names tiles, const uint64_t *values);

// By value: the piece that it shows of a large tile among `tiles` or `others`, which may be NULL.
// Returns NULL if there are none.
const large_piece *const *weft_pieces_by_value(weft_map *map, weft_names tiles, weft_names others);

#endif
