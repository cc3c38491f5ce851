// The regions of a world agree, obey the rules, and each take a bounded amount of work.
#include <stdlib.h>
#include <string.h>

#include <weft/support.h>

#include "sights.h"
#include "suite.h"

enum { SIDE = 44, SMALL_BLOCK = 16 };
enum { SAMPLE_KINDS = 3, MANY_TILES = SAMPLE_KINDS, ROADS, CONSTRAINED_ROADS, KINDS };

static const int64_t origins[] = {-SIDE / 2, 1000000000, -1000000000, -WEFT_MAX_COORDINATE,
                                  WEFT_MAX_COORDINATE - SIDE + 1};

// Its map is of the size that the tests read, and so can judge a region.
static scene scene_of_kind(int kind) {
    static const weft_sample_def samples[] = {
        {.pattern = 3, .wrap = true, .images = 0xff},
        {.pattern = 2, .wrap = true},
        {.neighbors = 8, .wrap = true},
    };
    if (kind < SAMPLE_KINDS)
        return scene_new(drawn_sample(NULL, rooms_sample, samples[kind]), SIDE, SIDE, 0);
    scene made = scene_new(
        kind == MANY_TILES ? random_tiles(NULL, 70, 3, 1) : road_tiles(NULL, false), SIDE, SIDE, 0);
    if (kind == CONSTRAINED_ROADS) {
        weft_map_ban(made.map, NULL, WEFT_NAMES("split"));
        weft_map_apart(made.map, &(weft_apart_def){.tiles = WEFT_NAMES("end"), .min_distance = 3});
        weft_map_run(made.map, &(weft_run_def){.tiles = WEFT_NAMES("field"), .max = 2});
    }
    return made;
}

static void assert_obeys(const scene *made, const weft_world *world, int64_t origin) {
    uint32_t *poses = read_afresh(world, (weft_rect){origin, origin, SIDE, SIDE});
    weft_fault fault = {0};
    weft_outcome verdict = weft_map_verify(made->map, poses, &fault, NULL);
    ck_assert_msg(verdict == WEFT_SOLVED, "cell %u breaks %s", fault.cell,
                  weft_model_label(made->model, fault.constraint));
    free(poses);
}

START_TEST(regions_obey_the_rules_near_and_far) {
    scene made = scene_of_kind(_i);
    weft_world *world = world_of(&made, (weft_world_options){.seed = 1, .block_size = SMALL_BLOCK});
    for (size_t k = 0; k < WEFT_LENGTH(origins); k++)
        assert_obeys(&made, world, origins[k]);
    weft_world_free(world);
    scene_free(&made);
}

// Each allowance is larger, so that at first all blocks fall back, then some, and at last none.
START_TEST(blocks_that_fall_back_are_counted_and_break_no_rule) {
    scene made = scene_of_kind(_i);
    bool some = false;
    weft_world_tally tally = {.retries = 1};
    for (uint64_t work = 1; tally.retries > 0; work += work / 4 + 200) {
        weft_world *world = world_of(
            &made,
            (weft_world_options){.block_size = SMALL_BLOCK, .max_period = 8, .block_work = work});
        assert_obeys(&made, world, 0);
        tally = tally_of(world, (weft_rect){0, 0, SIDE, SIDE});
        ck_assert(work > 1 || tally.fallbacks == tally.blocks);
        ck_assert_uint_le(tally.fallbacks, tally.retries);
        some |= tally.fallbacks < tally.retries;
        weft_world_free(world);
    }
    // Where the search meets no conflicts, a retry is hardly less work than the first try.
    ck_assert_msg(some || _i != CONSTRAINED_ROADS, "no retry ever saved a block");
    scene_free(&made);
}

static weft_rect random_part(weft_random *random, weft_rect whole) {
    uint32_t x = (uint32_t)weft_random_below(random, whole.width);
    uint32_t y = (uint32_t)weft_random_below(random, whole.height);
    return (weft_rect){whole.x + x, whole.y + y,
                       (uint32_t)weft_random_below(random, whole.width - x + 1),
                       (uint32_t)weft_random_below(random, whole.height - y + 1)};
}

static void assert_part(const uint32_t *all, weft_rect whole, const uint32_t *some,
                        weft_rect part) {
    const uint32_t *row = all + (part.y - whole.y) * whole.width + (part.x - whole.x);
    for (size_t y = 0; y < part.height; y++, row += whole.width)
        ck_assert_mem_eq(some + y * part.width, row, part.width * sizeof *row);
}

START_TEST(parts_agree_in_any_order_and_with_any_cache) {
    static const size_t cache_sizes[] = {1, 5000, 0};
    scene made = scene_of_kind(_i);
    weft_world_options options = {.seed = 2, .block_size = SMALL_BLOCK, .max_period = 12};
    weft_world *world = world_of(&made, options), *twin = world_of(&made, options);
    weft_rect whole = {origins[_i % 5], origins[(_i + 1) % 5], SIDE, SIDE};
    uint32_t *all = read_afresh(world, whole);
    weft_random random = {(uint64_t)_i};
    for (size_t k = 0; k < WEFT_LENGTH(cache_sizes); k++) {
        weft_world_cache *cache = weft_world_cache_new(twin, cache_sizes[k], NULL);
        for (int round = 0; round < 8; round++) {
            weft_rect part = random_part(&random, whole);
            uint32_t *some = read_with(cache, twin, part);
            assert_part(all, whole, some, part);
            free(some);
        }
        weft_world_cache_free(cache);
    }
    free(all);
    weft_world_free(world);
    weft_world_free(twin);
    scene_free(&made);
}

static size_t cells_alike(const weft_world *world, weft_rect rect, const uint32_t *others) {
    uint32_t *poses = read_afresh(world, rect);
    size_t count = 0;
    for (size_t cell = 0; cell < (size_t)rect.width * rect.height; cell++)
        count += poses[cell] == others[cell];
    free(poses);
    return count;
}

// Two caves share half their cells by chance.
START_TEST(no_two_places_or_seeds_are_alike) {
    scene made = scene_new(cave_tiles(NULL), 1, 1, 0);
    weft_world *world = world_of(&made, (weft_world_options){.seed = 3});
    weft_world *other = world_of(&made, (weft_world_options){.seed = 4});
    weft_rect home = {0, 0, 32, 32};
    uint32_t *poses = read_afresh(world, home);
    ck_assert_uint_lt(cells_alike(other, home, poses), 620);
    for (int shift = 5; shift < 62; shift += 4) {
        int64_t far = (int64_t)weft_world_period(world).x << WEFT_MIN(shift, 56);
        ck_assert_uint_lt(cells_alike(world, (weft_rect){far, 0, 32, 32}, poses), 620);
        ck_assert_uint_lt(cells_alike(world, (weft_rect){0, -far, 32, 32}, poses), 620);
    }
    free(poses);
    weft_world_free(world);
    weft_world_free(other);
    scene_free(&made);
}

static uint64_t cost_of(weft_world_cache *cache, const weft_world *world, weft_rect rect) {
    uint64_t before = weft_world_cache_misses(cache);
    free(read_with(cache, world, rect));
    return weft_world_cache_misses(cache) - before;
}

START_TEST(a_block_costs_the_same_anywhere_and_the_cache_forgets) {
    scene made = scene_new(cave_tiles(NULL), 1, 1, 0);
    weft_world *world = world_of(&made, (weft_world_options){.block_size = 8});
    weft_world_cache *cache = weft_world_cache_new(world, 100000, NULL);
    for (size_t k = 0; k < WEFT_LENGTH(origins); k++) {
        weft_rect cell = {origins[k], origins[k], 1, 1};
        ck_assert_uint_eq(cost_of(cache, world, cell), 1 + 4 + 9);
        ck_assert_uint_eq(cost_of(cache, world, cell), 0);
    }
    // These 1,600 blocks of the top layer alone have twice the bytes that the cache may keep.
    ck_assert_uint_eq(cost_of(cache, world, (weft_rect){80, 80, 320, 320}),
                      40 * 40 + 41 * 41 + 42 * 42);
    ck_assert_uint_eq(cost_of(cache, world, (weft_rect){80, 80, 1, 1}), 1 + 4 + 9);
    weft_world_cache_free(cache);
    ck_assert_uint_eq(tally_of(world, (weft_rect){-3, 5, 40, 16}).blocks, 3 * 5 * 2);
    weft_world_free(world);
    scene_free(&made);
}

START_TEST(regions_beyond_the_limits_are_refused) {
    static const weft_rect beyond[] = {
        {INT64_MIN, 0, 1, 1},           {0, INT64_MAX, 1, 1}, {WEFT_MAX_COORDINATE, 0, 2, 1},
        {0, 0, UINT32_MAX, UINT32_MAX}, {0, 0, 8193, 8192},   {0, 0, UINT32_MAX, 0},
    };
    scene made = scene_new(cave_tiles(NULL), 1, 1, 0);
    weft_world *world = world_of(&made, (weft_world_options){0});
    weft_world_cache *cache = weft_world_cache_new(world, 0, NULL);
    for (size_t k = 0; k < WEFT_LENGTH(beyond); k++) {
        weft_error error = {0};
        ck_assert(!weft_world_read(cache, beyond[k], NULL, &error));
        ck_assert_int_eq(error.status, WEFT_ERROR_LIMIT);
        ck_assert(!weft_world_count_blocks(cache, beyond[k], &(weft_world_tally){0}, NULL));
    }
    ck_assert_uint_eq(weft_world_cache_misses(cache), 0);
    weft_world_cache_free(cache);
    weft_world_free(world);
    scene_free(&made);
}

static bool anything(const int64_t *values, size_t count, void *user) {
    return values || count || user;
}

START_TEST(a_constraint_of_the_callers_own_is_refused_by_its_label) {
    scene made = scene_new(cave_tiles(NULL), 4, 4, 0);
    weft_constraint own = weft_post_predicate(made.model, (weft_var[]){0}, 1, anything, NULL);
    weft_model_set_label(made.model, own, "my rule");
    weft_map_pin(made.map, NULL, WEFT_NAMES("floor"));
    weft_outcome outcome = WEFT_RUNNING;
    weft_error error = {0};
    ck_assert_ptr_null(weft_world_new(made.map, NULL, &outcome, &error));
    ck_assert_int_eq(outcome, WEFT_FAILED);
    ck_assert_ptr_nonnull(strstr(error.message, "my rule has no meaning"));
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, regions_obey_the_rules_near_and_far, 0, KINDS);
    tcase_add_loop_test(tests, blocks_that_fall_back_are_counted_and_break_no_rule, MANY_TILES,
                        KINDS);
    tcase_add_loop_test(tests, parts_agree_in_any_order_and_with_any_cache, 0, KINDS);
    tcase_add_test(tests, no_two_places_or_seeds_are_alike);
    tcase_add_test(tests, a_block_costs_the_same_anywhere_and_the_cache_forgets);
    tcase_add_test(tests, regions_beyond_the_limits_are_refused);
    tcase_add_test(tests, a_constraint_of_the_callers_own_is_refused_by_its_label);
}
