// Turns places into regions: the cells that they name.
#include <inttypes.h>

#include "map_data.h"

typedef struct region_builder {
    weft_map *map;
    WEFT_ARRAY(cell_run) runs;
    size_t cell_count;
} region_builder;

// Adds the cells of a line from `at` up to x = `end`. They follow all that were added before.
static void add_cells(region_builder *built, weft_point at, int32_t end) {
    if (end <= at.x)
        return;
    weft_cell first = weft_topology_cell(built->map->topology, at), count = (weft_cell)(end - at.x);
    built->cell_count += count;
    if (built->runs.count > 0 && built->runs.items[built->runs.count - 1].end == first)
        built->runs.items[built->runs.count - 1].end += count;
    else
        (void)WEFT_PUSH(built->map->pool, built->runs, (cell_run){first, first + count});
}

static bool finish(const region_builder *built, region *found) {
    static const cell_run none = {0};
    *found = (region){built->runs.items ? built->runs.items : &none, built->runs.count,
                      built->cell_count};
    return weft_pool_ok(built->map->pool, NULL);
}

bool weft_region_box(weft_map *map, weft_point low, weft_point high, region *found) {
    region_builder built = {.map = map};
    for (int32_t z = low.z; z < high.z; z++)
        for (int32_t y = low.y; y < high.y; y++)
            add_cells(&built, (weft_point){low.x, y, z}, high.x);
    return finish(&built, found);
}

// Makes a negative start count from the far side. Returns whether the stretch is on the map.
static bool fits(int32_t *start, int32_t length, int32_t map_length) {
    if (*start < 0)
        *start += map_length;
    return *start >= 0 && length <= map_length - *start;
}

static bool region_of_area(weft_map *map, weft_point at, weft_point size, region *found) {
    weft_point whole = map->topology->size, low = at;
    if (size.x < 1 || size.y < 1 || size.z < 1)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "an area must be at least 1 cell each way");
    if (fits(&low.x, size.x, whole.x) && fits(&low.y, size.y, whole.y) &&
        fits(&low.z, size.z, whole.z))
        return weft_region_box(map, low,
                               (weft_point){low.x + size.x, low.y + size.y, low.z + size.z}, found);
    if (size.x == 1 && size.y == 1)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "the cell [%" PRId32 ", %" PRId32 "] is outside the %" PRId32
                              "x%" PRId32 " map",
                              at.x, at.y, whole.x, whole.y);
    return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                          "the area [%" PRId32 ", %" PRId32 ", %" PRId32 ", %" PRId32
                          "] leaves the %" PRId32 "x%" PRId32 " map",
                          at.x, at.y, size.x, size.y, whole.x, whole.y);
}

enum { FLAT_SIDES = 4, ALL_FLAT_SIDES = (1 << FLAT_SIDES) - 1 };

// Fills in how deep the band is along each side.
static bool band_depths(weft_map *map, const weft_place *place, int32_t depths[FLAT_SIDES]) {
    weft_point size = map->topology->size;
    uint32_t sides = place->sides ? place->sides : ALL_FLAT_SIDES;
    uint32_t depth = WEFT_MAX(place->depth, 1);
    if (sides > ALL_FLAT_SIDES)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "the map has no such side");
    for (uint32_t side = 0; side < FLAT_SIDES; side++) {
        uint32_t wanted = (sides >> side) & 1 ? depth : 0;
        if (wanted > (uint32_t)(side == WEFT_NORTH || side == WEFT_SOUTH ? size.y : size.x))
            return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                                  "a band %" PRIu32 " deep leaves the %" PRId32 "x%" PRId32 " map",
                                  depth, size.x, size.y);
        depths[side] = (int32_t)wanted;
    }
    return true;
}

static bool region_of_band(weft_map *map, const weft_place *place, region *found) {
    int32_t depths[FLAT_SIDES] = {0};
    if (!band_depths(map, place, depths))
        return false;
    weft_point size = map->topology->size;
    region_builder built = {.map = map};
    for (int32_t z = 0; z < size.z; z++)
        for (int32_t y = 0; y < size.y; y++) {
            bool whole = y < depths[WEFT_NORTH] || y >= size.y - depths[WEFT_SOUTH];
            int32_t west_end = whole ? size.x : depths[WEFT_WEST];
            int32_t east_start = WEFT_MAX(size.x - depths[WEFT_EAST], west_end);
            add_cells(&built, (weft_point){0, y, z}, west_end);
            add_cells(&built, (weft_point){east_start, y, z}, size.x);
        }
    return finish(&built, found);
}

bool weft_region_of(weft_map *map, const weft_place *place, region *found) {
    if (weft_pool_error(map->pool))
        return false;
    switch (place ? place->kind : WEFT_EVERYWHERE) {
    case WEFT_EVERYWHERE:
        return weft_region_box(map, (weft_point){0}, map->topology->size, found);
    case WEFT_AT:
        return region_of_area(map, place->at, (weft_point){1, 1, 1}, found);
    case WEFT_AREA: {
        weft_point size = {place->size.x, place->size.y, place->size.z ? place->size.z : 1};
        return region_of_area(map, place->at, size, found);
    }
    case WEFT_SIDE:
        return region_of_band(map, place, found);
    default:
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "there is no such kind of place");
    }
}
