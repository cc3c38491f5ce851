// A large map shows no marks of the search: shares are even, and bands leave no seam.
#include <stdlib.h>

#include <weft/support.h>

#include "replay.h"
#include "scene.h"
#include "suite.h"

enum { WORK_PER_CELL = 100 };

// Three terrains with shores between them. Left alone, one terrain floods the map.
static weft_tileset *terrains(void) {
    static const char *const names[] = {"water", "sand", "grass"};
    static const char *const shores[] = {"a1", "a2", "a3", "b1", "b2", "b3"};
    static const double weights[] = {6, 2, 8};
    weft_tileset *tileset = weft_tileset_new(NULL);
    for (size_t k = 0; k < 3; k++)
        weft_tileset_add(
            tileset, &(weft_tile_def){.name = names[k],
                                      .corners = WEFT_NAMES(names[k], names[k], names[k], names[k]),
                                      .weight = weights[k]});
    for (size_t k = 0; k < 6; k++) {
        const char *low = names[k / 3], *high = names[k / 3 + 1];
        weft_tileset_add(tileset,
                         &(weft_tile_def){.name = shores[k],
                                          .corners = WEFT_NAMES(high, k % 3 > 0 ? high : low,
                                                                k % 3 > 1 ? high : low, low),
                                          .weight = 0.4,
                                          .rotate = true});
    }
    return tileset;
}

static scene island(uint32_t side, bool connected) {
    scene made = scene_new(terrains(), side, side, 0);
    weft_map_pin(made.map, &(weft_place){.kind = WEFT_SIDE}, WEFT_NAMES("water"));
    weft_map_count(
        made.map,
        &(weft_count_def){.tiles = WEFT_NAMES("grass"), .min_share = 0.2, .max_share = 0.35});
    if (connected)
        weft_map_connected(made.map, &(weft_connected_def){.way.tiles = WEFT_NAMES(
                                                               "sand", "grass", "b1", "b2", "b3")});
    return made;
}

// Frees the scene.
static char *solved_text(scene made, uint64_t seed) {
    weft_options options = {.seed = seed,
                            .work_limit = WORK_PER_CELL * weft_model_var_count(made.model)};
    weft_solver *solver = weft_solver_new(made.model, &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    char *text = scene_text(&made, solver);
    weft_solver_free(solver);
    scene_free(&made);
    return text;
}

// In one of the 4 by 4 blocks of a square map.
static double share_in_block(const char *text, size_t side, size_t block, char tile) {
    size_t span = side / 4, found = 0;
    for (size_t y = 0; y < span; y++)
        for (size_t x = 0; x < span; x++)
            found += text[(block / 4 * span + y) * side + block % 4 * span + x] == tile;
    return (double)found / (double)(span * span);
}

START_TEST(blobs_are_spread_over_the_map) {
    enum { SIDE = 448 };
    char *text = solved_text(island(SIDE, _i % 2), 1 + (uint64_t)_i);
    for (size_t block = 0; block < 16; block++) {
        ck_assert_double_gt(share_in_block(text, SIDE, block, 'g'), 0.05);
        ck_assert_double_lt(share_in_block(text, SIDE, block, 'g'), 0.45);
    }
    free(text);
}

// The walls of this cave run on from cell to cell, and take half the map if left alone.
START_TEST(a_sample_is_thinned_evenly) {
    enum { SIDE = 288 };
    weft_names cave =
        WEFT_NAMES("############", "###..###.###", "##........##", "#.........##", "##.........#",
                   "###........#", "##........##", "##...##...##", "###.####.###", "############");
    scene made = scene_new(
        drawn_sample(NULL, cave, (weft_sample_def){.pattern = 3, .images = 0xff, .wrap = true}),
        SIDE, SIDE, 0);
    weft_map_count(made.map, &(weft_count_def){.tiles = WEFT_NAMES("#"), .max_share = 0.35});
    char *text = solved_text(made, 1);
    for (size_t block = 0; block < 16; block++)
        ck_assert_double_eq_tol(share_in_block(text, SIDE, block, '#'), 0.35, 0.08);
    free(text);
}

START_TEST(varied_weights_are_not_levelled) {
    enum { SIDE = 128 };
    weft_tileset *tileset = drawn_sample(NULL, WEFT_NAMES("aabb", "aabb", "bbaa", "bbaa"),
                                         (weft_sample_def){.neighbors = 4, .wrap = true});
    scene made = scene_new(tileset, SIDE, SIDE, 0);
    weft_map_count(made.map, &(weft_count_def){.tiles = WEFT_NAMES("a"), .max_share = 0.25});
    weft_map_weights(made.map, &(weft_weights_def){.tiles = WEFT_NAMES("a"),
                                                   .factors = (double[]){4, 1},
                                                   .size = {2, 1, 1}});
    char *text = solved_text(made, 1);
    ck_assert_double_gt(share_in_block(text, SIDE, 4, 'a'), 2 * share_in_block(text, SIDE, 7, 'a'));
    free(text);
}

// With nothing to spread them, terrains change where a band ends. No row may be such a coast.
START_TEST(no_coast_follows_a_row) {
    enum { SIDE = 512 };
    char *text = solved_text(scene_new(terrains(), SIDE, SIDE, 0), (uint64_t)_i);
    for (size_t y = 0; y + 3 < SIDE; y++) {
        size_t coast = 0;
        for (const char *cell = text + y * SIDE; cell < text + (y + 1) * SIDE; cell++) {
            char below = cell[(size_t)3 * SIDE];
            coast += (*cell == 'w' && below == 'g') || (*cell == 'g' && below == 'w');
        }
        ck_assert_uint_lt(coast, SIDE / 10);
    }
    free(text);
}

START_TEST(levelling_replays) {
    scene made = island(96, true);
    replayed_hash(made.model, (weft_options){.seed = 1});
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, blobs_are_spread_over_the_map, 0, 2);
    tcase_add_test(tests, a_sample_is_thinned_evenly);
    tcase_add_test(tests, varied_weights_are_not_levelled);
    tcase_add_loop_test(tests, no_coast_follows_a_row, 1, 4);
    tcase_add_test(tests, levelling_replays);
}
