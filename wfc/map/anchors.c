// Finds the anchors of a map: in the overlapping model, the cells where a whole pattern fits.
#include "map_data.h"

static weft_point offset_point(const weft_map *map, weft_point anchor, uint32_t offset) {
    int32_t size = (int32_t)map->rules->patterns.size, at = (int32_t)offset;
    return (weft_point){anchor.x + at % size, anchor.y + at / size % size,
                        anchor.z + at / size / size};
}

weft_cell weft_pattern_cell(const weft_map *map, weft_point anchor, uint32_t offset) {
    return weft_topology_cell(map->topology, offset_point(map, anchor, offset));
}

static weft_point extent_of(const weft_rules *rules, const weft_topology *topology) {
    weft_point extent = topology->size;
    int32_t margin = WEFT_MAX((int32_t)rules->patterns.size - 1, 0);
    if (!(topology->wrap & WEFT_WRAP_X))
        extent.x = WEFT_MAX(extent.x - margin, 1);
    if (!(topology->wrap & WEFT_WRAP_Y) && !rules->ground.overhangs)
        extent.y = WEFT_MAX(extent.y - margin, 1);
    extent.z = WEFT_MAX(extent.z - margin, 1);
    return extent;
}

static bool pattern_fits(const weft_map *map, weft_point at) {
    weft_topology whole = *map->topology;
    whole.holes = NULL;
    for (uint32_t offset = 0; offset < pattern_cells(map); offset++) {
        weft_cell cell = weft_topology_cell(&whole, offset_point(map, at, offset));
        if (cell != WEFT_NONE && is_hole(map->topology, cell))
            return false;
    }
    return is_below(at, map->anchors.extent);
}

static void add_anchor(const weft_map *map, weft_cell anchor, uint64_t *members,
                       uint64_t *covered) {
    weft_point at = weft_topology_point(map->topology, anchor);
    weft_bits_add(members, anchor);
    for (uint32_t offset = 0; offset < pattern_cells(map); offset++) {
        weft_cell cell = weft_pattern_cell(map, at, offset);
        if (cell != WEFT_NONE)
            weft_bits_add(covered, cell);
    }
}

// A part of the map that is too thin for a pattern shows one that hangs over its edge, as a whole
// map does that is too small.
static const uint64_t *anchors_among_holes(const weft_map *map) {
    uint64_t *members = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    uint64_t *covered = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    if (!members || !covered)
        return NULL;
    for (weft_cell cell = 0; cell < map->cell_count; cell++)
        if (pattern_fits(map, weft_topology_point(map->topology, cell)))
            add_anchor(map, cell, members, covered);
    for (weft_cell cell = 0; cell < map->cell_count; cell++)
        if (!is_hole(map->topology, cell) && !weft_bits_has(covered, cell))
            add_anchor(map, cell, members, covered);
    weft_release(map->pool, covered);
    return members;
}

void weft_find_anchors(weft_map *map) {
    map->anchors.extent = extent_of(map->rules, map->topology);
    if (map->topology->holes && map->rules->patterns.size > 0)
        map->anchors.members = anchors_among_holes(map);
}
