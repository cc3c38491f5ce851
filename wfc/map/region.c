// Turns places into regions: the cells that they name.
#include <inttypes.h>

#include "map_data.h"

typedef struct region_builder {
    weft_map *map;
    WEFT_ARRAY(cell_run) runs;
    size_t cell_count;
} region_builder;

// The cells follow all that were added before.
static void add_run(region_builder *built, weft_cell first, weft_cell count) {
    built->cell_count += count;
    if (built->runs.count > 0 && built->runs.items[built->runs.count - 1].end == first)
        built->runs.items[built->runs.count - 1].end += count;
    else
        (void)WEFT_PUSH(built->map->pool, built->runs, (cell_run){first, first + count});
}

// Adds the cells of a line from `at` up to x = `end`.
static void add_cells(region_builder *built, weft_point at, int32_t end) {
    const weft_topology *topology = built->map->topology;
    if (end > at.x && !topology->holes)
        add_run(built, cell_number(topology, at), (weft_cell)(end - at.x));
    for (; topology->holes && at.x < end; at.x++)
        if (!is_hole(topology, cell_number(topology, at)))
            add_run(built, cell_number(topology, at), 1);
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

bool weft_region_where(weft_map *map, region among, cell_test *test, const void *data,
                       region *found) {
    region_builder built = {.map = map};
    EACH_CELL (cell, among)
        if (test(map, cell, data))
            add_run(&built, cell, 1);
    return finish(&built, found);
}

static bool test_anchor(const weft_map *map, weft_cell cell, const void *data) {
    (void)data;
    return is_anchor(map, cell);
}

bool weft_region_anchors(weft_map *map, weft_point low, weft_point high, region *found) {
    return weft_region_box(map, low, high, found) &&
           (!map->anchors.members || weft_region_where(map, *found, test_anchor, NULL, found));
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
        return weft_region_box(
                   map, low, (weft_point){low.x + size.x, low.y + size.y, low.z + size.z}, found) &&
               (found->cell_count > 0 ||
                weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                               "the place at [%" PRId32 ", %" PRId32 "] lies in a hole of the map",
                               at.x, at.y));
    if (map->topology->grid == WEFT_GRID_CUBE)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "the place at [%" PRId32 ", %" PRId32 ", %" PRId32
                              "] leaves the %" PRId32 "x%" PRId32 "x%" PRId32 " map",
                              at.x, at.y, at.z, whole.x, whole.y, whole.z);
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

enum { MAP_SIDES = WEFT_DOWN + 1 };

static const weft_point outward[MAP_SIDES] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0},
                                              {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

// Fills in how deep the band is along each side.
static bool band_depths(weft_map *map, const weft_place *place, int32_t depths[MAP_SIDES]) {
    weft_point size = map->topology->size;
    uint32_t sides = place->sides ? place->sides : all_map_sides(map);
    uint32_t depth = WEFT_MAX(place->depth, 1);
    if (sides > all_map_sides(map) || map->topology->graph)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "the map has no such side");
    for (uint32_t side = 0; side < MAP_SIDES; side++) {
        uint32_t wanted = (sides >> side) & 1 ? depth : 0;
        if (wanted > (uint32_t)(outward[side].x ? size.x : outward[side].y ? size.y : size.z))
            return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                                  "a band %" PRIu32 " deep leaves the %" PRId32 "x%" PRId32 " map",
                                  depth, size.x, size.y);
        depths[side] = (int32_t)wanted;
    }
    return true;
}

// A band follows the outline of a map with holes.
static bool is_in_band(const weft_map *map, weft_cell cell, const void *data) {
    const int32_t *depths = data;
    weft_topology unwrapped = *map->topology;
    unwrapped.wrap = 0;
    uint32_t outlook = 0;
    for (uint32_t side = 0; side < unwrapped.side_count; side++)
        outlook |= weft_topology_outlook(&unwrapped, cell, side);
    for (uint32_t side = 0; side < MAP_SIDES; side++) {
        weft_point at = weft_topology_point(&unwrapped, cell), step = outward[side];
        for (int32_t k = 0; k < depths[side]; k++) {
            at = (weft_point){at.x + step.x, at.y + step.y, at.z + step.z};
            if ((outlook >> side) & 1 || weft_topology_cell(&unwrapped, at) == WEFT_NONE)
                return true;
        }
    }
    return false;
}

static bool region_of_band(weft_map *map, const weft_place *place, region *found) {
    int32_t depths[MAP_SIDES] = {0};
    if (!band_depths(map, place, depths))
        return false;
    weft_point size = map->topology->size;
    if (map->topology->holes)
        return weft_region_box(map, (weft_point){0}, size, found) &&
               weft_region_where(map, *found, is_in_band, depths, found);
    region_builder built = {.map = map};
    for (int32_t z = 0; z < size.z; z++)
        for (int32_t y = 0; y < size.y; y++) {
            bool whole = y < depths[WEFT_NORTH] || y >= size.y - depths[WEFT_SOUTH] ||
                         z < depths[WEFT_DOWN] || z >= size.z - depths[WEFT_UP];
            int32_t west_end = whole ? size.x : depths[WEFT_WEST];
            int32_t east_start = WEFT_MAX(size.x - depths[WEFT_EAST], west_end);
            add_cells(&built, (weft_point){0, y, z}, west_end);
            add_cells(&built, (weft_point){east_start, y, z}, size.x);
        }
    return finish(&built, found);
}

bool weft_region_of(weft_map *map, const weft_place *place, region *found) {
    if (weft_pool_error(map->pool) ||
        (place && !WEFT_POOL_CHECK_RESERVED(map->pool, weft_place, place)))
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
