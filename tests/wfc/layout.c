// Counts, distances, runs, symmetry and weights, against brute force.
#include <stdlib.h>
#include <string.h>

#include "suite.h"
#include "tiny_map.h"

enum { ENDLESS = 9 }; // longer than any run that has an end

typedef struct layout {
    const tiny_map *tiny;
    uint64_t poses, others;
    uint32_t cells, axes;
    int min, max;
} layout;

static layout *new_layout(instance *it, tile_choice tiles) {
    return weft_copy(it->pool, &(layout){.tiny = it->map, .poses = tiles.poses}, 1, sizeof(layout));
}

static bool count_holds(const int64_t *poses, size_t count, void *data) {
    const layout *rule = data;
    int found = 0;
    for (size_t cell = 0; cell < count; cell++)
        found += (int)((rule->cells >> cell) & (rule->poses >> poses[cell]) & 1);
    return found >= rule->min && found <= rule->max;
}

static void post_count(instance *it) {
    tile_choice tiles = tiny_map_choose(it);
    place_choice where = tiny_map_place(it);
    layout *rule = new_layout(it, tiles);
    it->stops_early = true;
    int size = __builtin_popcount(rule->cells = where.cells);
    rule->min = (int)random_between(&it->random, 0, size);
    rule->max = (int)random_between(&it->random, rule->min, size);
    weft_count_def def = {.place = where.place, .tiles = tiles.names};
    if (random_one_in(&it->random, 2)) {
        def.min = (uint32_t)rule->min;
        def.max = (uint32_t)rule->max;
        def.has_max = rule->max == 0;
    } else {
        def.min_share = (double)rule->min / size;
        def.max_share = (double)rule->max / size;
        def.has_max_share = rule->max == 0;
    }
    instance_expect(it, weft_map_count(it->map->map, &def), it->map->cells, count_holds, rule);
}

static int apart_on_axis(int a, int b, int length, bool wraps) {
    return wraps ? WEFT_MIN(abs(a - b), length - abs(a - b)) : abs(a - b);
}

static int steps_between(const tiny_map *tiny, int a, int b) {
    return apart_on_axis(a % tiny->width, b % tiny->width, tiny->width, tiny->wrap & WEFT_WRAP_X) +
           apart_on_axis(a / tiny->width, b / tiny->width, tiny->height, tiny->wrap & WEFT_WRAP_Y);
}

static bool apart_holds(const int64_t *poses, size_t count, void *data) {
    const layout *rule = data;
    for (int a = 0; a < (int)count; a++)
        for (int b = 0; b < (int)count; b++)
            if (a != b && (rule->poses >> poses[a]) & (rule->others >> poses[b]) & 1 &&
                steps_between(rule->tiny, a, b) < rule->min)
                return false;
    return true;
}

static void post_apart(instance *it) {
    tile_choice tiles = tiny_map_choose(it), others = {NULL, tiles.poses};
    if (random_one_in(&it->random, 2))
        others = tiny_map_choose(it);
    layout *rule = new_layout(it, tiles);
    rule->others = others.poses;
    rule->min = (int)random_between(&it->random, 0, 4);
    weft_apart_def def = {
        .tiles = tiles.names, .others = others.names, .min_distance = (uint32_t)rule->min};
    instance_expect(it, weft_map_apart(it->map->map, &def), it->map->cells, apart_holds, rule);
}

static bool near_holds(const int64_t *poses, size_t count, void *data) {
    const layout *rule = data;
    for (int a = 0; a < (int)count; a++) {
        bool served = !((rule->poses >> poses[a]) & 1);
        for (int b = 0; b < (int)count; b++)
            served |=
                (rule->others >> poses[b]) & 1 && steps_between(rule->tiny, a, b) <= rule->max;
        if (!served)
            return false;
    }
    return true;
}

static void post_near(instance *it) {
    tile_choice tiles = tiny_map_choose(it), others = tiny_map_choose(it);
    while (!(tiles.poses & ~others.poses)) {
        tiles = tiny_map_choose(it);
        others = tiny_map_choose(it);
    }
    layout *rule = new_layout(it, tiles);
    rule->others = others.poses;
    rule->max = (int)random_between(&it->random, 0, 3);
    weft_near_def def = {
        .tiles = tiles.names, .others = others.names, .max_distance = (uint32_t)rule->max};
    instance_expect(it, weft_map_near(it->map->map, &def), it->map->cells, near_holds, rule);
}

static bool run_holds(const int64_t *poses, size_t count, void *data) {
    const layout *rule = data;
    int width = rule->tiny->width;
    for (int first = 0; first < (int)count; first++)
        for (int axis = 0; axis < 2; axis++) {
            int length = 0;
            for (int cell = first;
                 length < ENDLESS && cell >= 0 && (rule->poses >> poses[cell]) & 1; length++)
                cell = tiny_map_cell(rule->tiny, cell % width + !axis, cell / width + axis);
            int before = tiny_map_cell(rule->tiny, first % width - !axis, first / width - axis);
            bool begins = length > 0 && (before < 0 || !((rule->poses >> poses[before]) & 1));
            if ((length > rule->max || (begins && length < rule->min)) && (rule->axes >> axis) & 1)
                return false;
        }
    return true;
}

static void post_run(instance *it) {
    tile_choice tiles = tiny_map_choose(it);
    layout *rule = new_layout(it, tiles);
    rule->max = (int)random_between(&it->random, 0, 4);
    rule->axes = (uint32_t)random_between(&it->random, 1, 3);
    weft_run_def def = {.tiles = tiles.names, .max = (uint32_t)rule->max, .axes = rule->axes};
    if (random_one_in(&it->random, 2))
        def.min = (uint32_t)(rule->min = (int)random_between(&it->random, 0, rule->max));
    if (def.min > 0 && random_one_in(&it->random, 2)) {
        def.max = 0;
        rule->max = ENDLESS;
    }
    instance_expect(it, weft_map_run(it->map->map, &def), it->map->cells, run_holds, rule);
}

// Whether b's sockets are a's, seen with these axes reversed.
static bool sockets_mirror(const weft_rules *rules, uint32_t a, uint32_t b, uint32_t axes) {
    for (uint32_t side = 0; side < 4; side++) {
        weft_names own = weft_rules_socket(rules, a, side);
        weft_names other = weft_rules_socket(rules, b, axes & (side % 2 ? 1 : 2) ? side ^ 2 : side);
        if (!own)
            return a == b;
        bool reversed = axes != WEFT_HALF_TURN && own[1];
        if (!own[1] != !other[1] || strcmp(own[reversed], other[0]) != 0)
            return false;
    }
    return true;
}

static uint32_t exact_image(const weft_rules *rules, uint32_t index, uint32_t axes) {
    weft_pose pose = weft_rules_pose(rules, index);
    if (axes != WEFT_HALF_TURN)
        pose = (weft_pose){pose.tile, (uint8_t)(4 - pose.turns), !pose.mirrored};
    pose.turns = (uint8_t)((pose.turns + (axes & WEFT_TOP_BOTTOM)) % 4);
    return weft_rules_find_pose(rules, pose);
}

static bool may_face(const weft_rules *rules, uint32_t a, uint32_t b, uint32_t axes) {
    if (exact_image(rules, a, axes) != WEFT_NONE || exact_image(rules, b, axes) != WEFT_NONE)
        return exact_image(rules, a, axes) == b;
    return sockets_mirror(rules, a, a, axes) ? a == b : sockets_mirror(rules, a, b, axes);
}

static bool symmetry_holds(const int64_t *poses, size_t count, void *data) {
    const layout *rule = data;
    const tiny_map *tiny = rule->tiny;
    for (int cell = 0; cell < (int)count; cell++) {
        int faced =
            tiny_map_cell(tiny, tiny_map_depth(tiny, cell, rule->axes & 1 ? WEFT_EAST : WEFT_WEST),
                          tiny_map_depth(tiny, cell, rule->axes & 2 ? WEFT_SOUTH : WEFT_NORTH));
        if (!may_face(tiny->rules, (uint32_t)poses[cell], (uint32_t)poses[faced], rule->axes))
            return false;
    }
    return true;
}

static void post_symmetry(instance *it) {
    layout *rule = new_layout(it, (tile_choice){0});
    rule->axes = (uint32_t)random_between(&it->random, WEFT_LEFT_RIGHT, WEFT_HALF_TURN);
    instance_expect(it, weft_map_symmetry(it->map->map, (weft_symmetry)rule->axes), it->map->cells,
                    symmetry_holds, rule);
}

static void post_weights_and_count(instance *it) {
    double factors[] = {0, 1e-9, 3, WEFT_MAX_FACTOR};
    weft_map_weights(it->map->map, &(weft_weights_def){.tiles = tiny_map_choose(it).names,
                                                       .factors = factors,
                                                       .size = {2, 2, 0}});
    post_count(it);
}

static instance_builder *const builders[] = {post_count, post_apart,    post_near,
                                             post_run,   post_symmetry, post_weights_and_count};

static void post_any(instance *it) {
    builders[weft_random_below(&it->random, WEFT_LENGTH(builders))](it);
}

START_TEST(each_agrees_with_brute_force) {
    harness_check_maps(builders[_i]);
}

START_TEST(they_agree_in_combination) {
    harness_check_maps(post_any);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_agrees_with_brute_force, 0, WEFT_LENGTH(builders));
    tcase_add_test(tests, they_agree_in_combination);
}
