// Maps that take several bands, and waves of changes that take an editor many turns.
#include <stdlib.h>

#include <weft/support.h>

#include "replay.h"
#include "scene.h"
#include "suite.h"

enum { WIDTH = 400, HEIGHT = 180 };

static void assert_all_fit(const scene *made, const weft_solver *solver) {
    size_t misfits = 0;
    for (weft_cell cell = 0; cell < WIDTH * HEIGHT; cell++)
        for (uint32_t side = 0; side < 4; side++) {
            weft_cell other = weft_topology_neighbor(made->topology, cell, side);
            misfits += other != WEFT_NONE &&
                       !weft_rules_fit(made->rules, (uint32_t)weft_solver_value(solver, cell), side,
                                       (uint32_t)weft_solver_value(solver, other));
        }
    ck_assert_uint_eq(misfits, 0);
}

START_TEST(every_band_is_filled) {
    static const uint32_t tile_counts[] = {30, 50, 100};
    scene made = scene_new(random_tiles(NULL, tile_counts[_i / 2], 3, 1), WIDTH, HEIGHT,
                           _i % 2 ? WRAP_BOTH : 0);
    weft_options options = {.var_order = _i == 2 ? WEFT_VARS_FEWEST : WEFT_VARS_ENTROPY};
    weft_solver *solver = weft_solver_new(made.model, &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_eq(weft_solver_decided(solver), (size_t)WIDTH * HEIGHT);
    assert_all_fit(&made, solver);
    weft_solver_free(solver);
    scene_free(&made);
}

// One decision settles a whole chessboard, and an odd one cannot wrap.
START_TEST(a_wave_over_the_whole_map_is_undone) {
    weft_tileset *tileset =
        drawn_sample(NULL, WEFT_NAMES("ab", "ba"), (weft_sample_def){.neighbors = 4, .wrap = true});
    scene made = scene_new(tileset, 200 + (uint32_t)_i, 100, WRAP_BOTH);
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), _i ? WEFT_IMPOSSIBLE : WEFT_SOLVED);
    ck_assert_uint_eq(weft_solver_stats(solver).decisions, 1);
    weft_solver_free(solver);
    replayed_hash(made.model, (weft_options){.seed = 1});
    scene_free(&made);
}

START_TEST(bands_replay) {
    scene made = scene_new(random_tiles(NULL, 50, 3, 1), WIDTH, HEIGHT, 0);
    replayed_hash(made.model, (weft_options){.seed = 1});
    scene_free(&made);
}

// The first search has dropped its history, so the others are found by a new and complete one.
START_TEST(further_maps_cost_little_more_than_the_first) {
    scene made = scene_new(random_tiles(NULL, 30, 3, 1), WIDTH / 2, HEIGHT, 0);
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    char *maps[8] = {0};
    uint64_t first_work = 0;
    for (size_t k = 0; k < WEFT_LENGTH(maps); k++) {
        ck_assert_int_eq(weft_solver_next(solver), WEFT_SOLVED);
        first_work = k == 0 ? weft_solver_stats(solver).work : first_work;
        maps[k] = calloc(WIDTH * HEIGHT, 1);
        for (weft_var var = 0; var < WIDTH / 2 * HEIGHT; var++)
            maps[k][var] = (char)('A' + weft_solver_value(solver, var));
        for (size_t earlier = 0; earlier < k; earlier++)
            ck_assert(strcmp(maps[k], maps[earlier]) != 0);
    }
    ck_assert_uint_lt(weft_solver_stats(solver).work, 3 * first_work);
    for (size_t k = 0; k < WEFT_LENGTH(maps); k++)
        free(maps[k]);
    weft_solver_free(solver);
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, further_maps_cost_little_more_than_the_first);
    tcase_add_loop_test(tests, every_band_is_filled, 0, 6);
    tcase_add_loop_test(tests, a_wave_over_the_whole_map_is_undone, 0, 2);
    tcase_add_test(tests, bands_replay);
}
