// Conflicts that a patch can only move are driven off a large map, and do not multiply.
#include "replay.h"
#include "scene.h"
#include "suite.h"

// A map takes about 13 units of work for each cell, with the stall that starts the sweeps. Without
// them it often takes 80.
enum { SIDE = 400, WORK_PER_CELL = 30 };

// No road can end or run straight on, so many holes cannot be filled.
static scene forks(void) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_tileset_add(tileset,
                     &(weft_tile_def){.name = "field", .sockets = WEFT_NAMES("g", "g", "g", "g")});
    weft_tileset_add(
        tileset,
        &(weft_tile_def){.name = "tee", .sockets = WEFT_NAMES("r", "r", "g", "r"), .rotate = true});
    return scene_new(tileset, SIDE, SIDE, 0);
}

START_TEST(every_seed_takes_about_the_same_work) {
    scene made = forks();
    weft_options options = {.seed = (uint64_t)_i,
                            .work_limit = WORK_PER_CELL * weft_model_var_count(made.model)};
    weft_solver *solver = weft_solver_new(made.model, &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_gt(weft_solver_stats(solver).retractions, 0);
    weft_solver_free(solver);
    scene_free(&made);
}

START_TEST(sweeps_replay) {
    scene made = forks();
    replayed_hash(made.model, (weft_options){.seed = 2});
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_seed_takes_about_the_same_work, 1, 7);
    tcase_add_test(tests, sweeps_replay);
}
