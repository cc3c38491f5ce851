// Biomes and ways that run downhill, against brute force.
#include <string.h>

#include "suite.h"
#include "tiny_map.h"

enum { CELLS = TINY_SAMPLE_CELLS, FAR = 1000 };

typedef struct slope {
    const tiny_map *tiny;
    uint64_t poses, ends;
    weft_downhill_def def;
    double heights[CELLS];
    int to_drop[CELLS];
} slope;

static int beside(const tiny_map *tiny, int cell, uint32_t side) {
    static const weft_point steps[] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}};
    return tiny_map_cell(tiny, cell % tiny->width + steps[side].x,
                         cell / tiny->width + steps[side].y);
}

static void shorten(slope *land, int cell, int next) {
    if (next >= 0 && land->heights[next] < land->heights[cell])
        land->to_drop[cell] = 0;
    if (next >= 0 && land->heights[next] == land->heights[cell])
        land->to_drop[cell] = WEFT_MIN(land->to_drop[cell], land->to_drop[next] + 1);
}

static void measure(slope *land, int count) {
    for (int cell = 0; cell < count; cell++)
        land->to_drop[cell] = FAR;
    for (int step = 0; step < count * count; step++)
        for (uint32_t side = 0; side < 4; side++)
            shorten(land, step % count, beside(land->tiny, step % count, side));
}

static double level_of(const slope *land, int cell) {
    return (land->heights[cell] * 8 * FAR + land->to_drop[cell]) * CELLS - cell;
}

static bool is_open(const slope *land, int64_t pose, uint32_t side) {
    const char *via = land->def.way.via;
    weft_names words = weft_rules_socket(land->tiny->rules, (uint32_t)pose, side);
    return (land->poses >> pose) & 1 &&
           (!via || strcmp(words[0], via) == 0 || (words[1] && strcmp(words[1], via) == 0));
}

// A listed tile with no open side belongs to the way all the same.
static bool is_puddle(const slope *land, int64_t pose) {
    for (uint32_t side = 0; side < 4; side++)
        if (is_open(land, pose, side))
            return false;
    return (land->poses >> pose) & 1;
}

static bool lane_drains(const slope *land, const int64_t *poses, int cell, uint32_t lane) {
    int open = 0, down = 0, joined = 0;
    for (uint32_t side = 0; side < 4; side++) {
        int next = beside(land->tiny, cell, side);
        if (!is_open(land, poses[cell], side) ||
            weft_rules_lane(land->tiny->rules, (uint32_t)poses[cell], side) != lane)
            continue;
        bool lower = next >= 0 && level_of(land, next) < level_of(land, cell);
        open++;
        down += lower;
        joined += lower && is_open(land, poses[next], side ^ 2);
    }
    bool is_end = (land->ends >> poses[cell]) & 1, low = land->heights[cell] <= land->def.below;
    if (is_puddle(land, poses[cell]))
        return is_end && low;
    if (open == 0 || !land->def.way.via)
        return open == 0 || joined > 0 || (is_end && low);
    if (is_end)
        return low && down == 0;
    return joined == 1 && down == 1 && (open > 1 || land->heights[cell] >= land->def.above);
}

static bool drains(const int64_t *poses, size_t count, void *data) {
    for (size_t node = 0; node < count * WEFT_MAX_LANES; node++)
        if (!lane_drains(data, poses, (int)(node / WEFT_MAX_LANES), node % WEFT_MAX_LANES))
            return false;
    return true;
}

static void post_biomes(instance *it, slope *land) {
    int count = it->map->width * it->map->height;
    for (int cell = 0; cell < count; cell++)
        land->heights[cell] = (double)random_between(&it->random, 0, 4) / 4;
    measure(land, count);
    weft_band bands[] = {
        {.tiles = tiny_map_choose(it).names}, {0}, {.tiles = tiny_map_choose(it).names}};
    weft_map_biomes(it->map->map, &(weft_biomes_def){.heights = land->heights,
                                                     .size = {it->map->width, it->map->height, 0},
                                                     .bands = bands,
                                                     .band_count = WEFT_LENGTH(bands)});
}

static void post_downhill(instance *it) {
    slope *land = WEFT_NEW(it->pool, slope, 1);
    tile_choice river = tiny_map_choose(it), ends = tiny_map_choose(it);
    *land = (slope){.tiny = it->map, .poses = river.poses, .ends = ends.poses};
    post_biomes(it, land);
    land->def = (weft_downhill_def){.way.tiles = river.names,
                                    .to = ends.names,
                                    .biomes = (uint32_t)it->expectation_count,
                                    .below = (double)random_between(&it->random, 2, 4) / 4};
    if (it->map->kind == TINY_SOCKETS && random_one_in(&it->random, 2)) {
        land->def.way.via = weft_rules_socket(it->map->rules, 0, 0)[0];
        land->def.above = (double)random_between(&it->random, 0, 2) / 4;
    }
    instance_expect(it, weft_map_downhill(it->map->map, &land->def), it->map->cells, drains, land);
}

START_TEST(it_agrees_with_brute_force) {
    harness_check_maps(post_downhill);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_agrees_with_brute_force);
}
