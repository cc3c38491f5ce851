// Tiles beside tiles: brute force, known numbers of tilings, and the awkward little maps.
#include <stdlib.h>

#include "problems.h"
#include "scene.h"
#include "suite.h"
#include "tiny_map.h"

START_TEST(agrees_with_brute_force) {
    harness_check_maps_of((tiny_kind)_i, NULL);
}

// Tiles that fit anything but themselves.
static weft_tileset *colors(size_t count) {
    static const char *const names[] = {"red", "green", "blue"};
    weft_tileset *tileset = weft_tileset_new(NULL);
    for (size_t i = 0; i < count; i++) {
        weft_names tile = WEFT_NAMES(names[i]);
        weft_tileset_add(
            tileset, &(weft_tile_def){.name = names[i], .sockets = WEFT_NAMES("x", "x", "x", "x")});
        weft_tileset_pair(tileset,
                          &(weft_pair_def){.tiles = tile, .others = tile, .forbidden = true});
    }
    return tileset;
}

static void expect_count(scene made, int number, uint64_t count) {
    weft_options options = strategy(number);
    ck_assert_uint_eq(count_model(made.model, &options), count);
    scene_free(&made);
}

START_TEST(colorings_are_counted) {
    expect_count(scene_new(colors(3), 3, 3, 0), _i, 246);
    expect_count(scene_new(colors(3), 3, 3, WRAP_BOTH), _i, 12);
    expect_count(scene_new(colors(3), 7, 1, WEFT_WRAP_X), _i, 126);
    expect_count(scene_new(colors(3), 2, 2, WRAP_BOTH), _i, 18);
    expect_count(scene_new(colors(2), 3, 4, WEFT_WRAP_Y), _i, 2);
    expect_count(scene_new(colors(2), 3, 4, WEFT_WRAP_X), _i, 0);
}

START_TEST(a_tile_that_may_not_touch_itself_fits_once) {
    expect_count(scene_new(colors(1), 1, 1, 0), _i, 1);
    expect_count(scene_new(colors(1), 2, 1, 0), _i, 0);
    expect_count(scene_new(colors(1), 1, 2, 0), _i, 0);
    expect_count(scene_new(colors(1), 1, 1, WEFT_WRAP_X), _i, 0);
    expect_count(scene_new(colors(3), 1, 1, WEFT_WRAP_Y), _i, 0);
}

static scene dominoes(uint32_t width, uint32_t height) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "half",
                                               .sockets = WEFT_NAMES("join", "rim", "rim", "rim"),
                                               .rotate = true});
    scene made = scene_new(tileset, width, height, 0);
    weft_map_edge(made.map, 0, "rim");
    return made;
}

START_TEST(domino_tilings_are_counted) {
    expect_count(dominoes(3, 3), _i, 0);
    expect_count(dominoes(2, 5), _i, 8);
    expect_count(dominoes(4, 3), _i, 11);
    if (strategy(_i).propagation != WEFT_PROPAGATE_CHECK)
        expect_count(dominoes(6, 6), _i, 6728);
}

START_TEST(a_tile_without_a_partner_lies_only_along_that_edge) {
    weft_tileset *tileset = colors(0);
    weft_tileset_add(tileset,
                     &(weft_tile_def){.name = ".", .sockets = WEFT_NAMES("x", "x", "x", "x")});
    weft_tileset_add(tileset,
                     &(weft_tile_def){.name = "^", .sockets = WEFT_NAMES("sky", "x", "x", "x")});
    expect_count(scene_new(tileset, 4, 3, 0), _i, 16);
}

START_TEST(every_cell_is_decided_whatever_the_weights) {
    static const double weights[][3] = {{0, 0, 0}, {1, 1, 1}, {1, 0, 0}, {1e-300, 1, 1e300}};
    weft_tileset *tileset = colors(3);
    for (weft_tile tile = 0; tile < 3; tile++)
        weft_tileset_set_weight(tileset, tile, weights[_i][tile]);
    scene made = scene_new(tileset, 20, 20, 0);
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    char *text = scene_text(&made, solver);
    for (size_t cell = 0; cell < 400; cell++)
        ck_assert(text[cell] != '?' && (cell < 20 || text[cell] != text[cell - 20]));
    free(text);
    weft_solver_free(solver);
    scene_free(&made);
}

START_TEST(a_large_map_recovers_locally) {
    scene made = scene_new(random_tiles(NULL, 16, 3, 1), 256, 256, 0);
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_gt(weft_solver_stats(solver).retractions, 0);
    ck_assert_uint_eq(weft_solver_stats(solver).restarts, 0);
    weft_solver_free(solver);
    scene_free(&made);
}

// No tiling has an odd number of cells, but only parity shows it, and propagation cannot.
START_TEST(an_unproved_failure_is_not_called_impossible) {
    scene made = dominoes(15, 15);
    weft_solver *solver = weft_solver_new(made.model, &(weft_options){.work_limit = 1000000}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_GAVE_UP);
    weft_solver_free(solver);
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, agrees_with_brute_force, TINY_SOCKETS, TINY_LAYERS + 1);
    tcase_add_loop_test(tests, colorings_are_counted, 0, STRATEGIES);
    tcase_add_loop_test(tests, a_tile_that_may_not_touch_itself_fits_once, 0, STRATEGIES);
    tcase_add_loop_test(tests, domino_tilings_are_counted, 0, STRATEGIES);
    tcase_add_loop_test(tests, a_tile_without_a_partner_lies_only_along_that_edge, 0, STRATEGIES);
    tcase_add_loop_test(tests, every_cell_is_decided_whatever_the_weights, 0, 4);
    tcase_add_test(tests, a_large_map_recovers_locally);
    tcase_add_test(tests, an_unproved_failure_is_not_called_impossible);
}
