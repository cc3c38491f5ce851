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

enum { AXES = 3, ITSELF = 1 << AXES };

// What a pattern covers of one of its cells: the cell itself, and a bit for its border with the
// next along each axis.
static uint8_t covered_by_pattern(const weft_map *map, uint32_t offset) {
    weft_point at = offset_point(map, (weft_point){0}, offset),
               last = offset_point(map, (weft_point){0}, pattern_cells(map) - 1);
    return (uint8_t)(ITSELF | (at.x < last.x) | (at.y < last.y) << 1 | (at.z < last.z) << 2);
}

// The same of all that the map has there, and that a pattern could cover.
static uint8_t to_be_covered(const weft_map *map, weft_cell cell) {
    weft_point at = weft_topology_point(map->topology, cell);
    weft_point next[AXES] = {
        {at.x + 1, at.y, at.z}, {at.x, at.y + 1, at.z}, {at.x, at.y, at.z + 1}};
    uint32_t parts = ITSELF;
    for (uint32_t axis = 0; axis < AXES; axis++)
        parts |= (uint32_t)(weft_topology_cell(map->topology, next[axis]) != WEFT_NONE) << axis;
    return (uint8_t)(parts & covered_by_pattern(map, 0));
}

static void add_anchor(const weft_map *map, weft_cell anchor, uint64_t *members, uint8_t *covered) {
    weft_point at = weft_topology_point(map->topology, anchor);
    weft_bits_add(members, anchor);
    for (uint32_t offset = 0; offset < pattern_cells(map); offset++) {
        weft_cell cell = weft_pattern_cell(map, at, offset);
        if (cell != WEFT_NONE)
            covered[cell] |= covered_by_pattern(map, offset);
    }
}

// A part of the map that is too thin for a pattern shows one that hangs over its edge, as a whole
// map does that is too small. So does a cell whose neighbour would otherwise not be tied to it.
static const uint64_t *anchors_among_holes(const weft_map *map) {
    uint64_t *members = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    uint8_t *covered = WEFT_NEW(map->pool, uint8_t, map->cell_count);
    if (!members || !covered)
        return NULL;
    for (weft_cell cell = 0; cell < map->cell_count; cell++)
        if (pattern_fits(map, weft_topology_point(map->topology, cell)))
            add_anchor(map, cell, members, covered);
    for (weft_cell cell = 0; cell < map->cell_count; cell++)
        if (!is_hole(map->topology, cell) && to_be_covered(map, cell) & ~covered[cell])
            add_anchor(map, cell, members, covered);
    weft_release(map->pool, covered);
    return members;
}

void weft_find_anchors(weft_map *map) {
    map->anchors.extent = extent_of(map->rules, map->topology);
    if (map->topology->holes && map->rules->patterns.size > 0)
        map->anchors.members = anchors_among_holes(map);
}
