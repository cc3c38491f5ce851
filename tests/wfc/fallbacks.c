// Tiles whose own rules stall plain attempts, and the fallbacks that solve them.
#include <stdio.h>
#include <stdlib.h>

#include <weft/support.h>

#include "replay.h"
#include "scene.h"
#include "suite.h"

enum { SIDE = 72, CELLS = SIDE * SIDE, WORK_LIMIT = 40000000 };

// Jeandel and Rao's tiles, which fill the plane but never periodically: a socket for each side.
static const char *const aperiodic[] = {"rrrg", "brbg", "rggg", "wbrb", "bbwb", "wwrw",
                                        "rgbw", "bwbr", "brwr", "ggbr", "rwrg"};

static void add_tile(weft_tileset *tileset, char kind, const char *sockets, double weight) {
    char name[8], sides[4][2] = {{sockets[0]}, {sockets[1]}, {sockets[2]}, {sockets[3]}};
    (void)snprintf(name, sizeof name, "%c%.4s", kind, sockets);
    weft_tileset_add(tileset,
                     &(weft_tile_def){.name = name,
                                      .sockets = WEFT_NAMES(sides[0], sides[1], sides[2], sides[3]),
                                      .weight = weight});
}

static weft_tileset *aperiodic_tiles(void) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    for (size_t k = 0; k < WEFT_LENGTH(aperiodic); k++)
        add_tile(tileset, 'A', aperiodic[k], 1);
    return tileset;
}

// Rectangular islands in a sea would be easy. But nearly every plain attempt begins with one of the
// far heavier aperiodic tiles, which fit only each other.
static scene islands(void) {
    static const char *const coasts[] = {"sNiN", "EsEi", "iSsS", "WiWs",
                                         "ssEN", "EssS", "sNWs", "WSss"};
    weft_tileset *tileset = aperiodic_tiles();
    for (size_t k = 0; k < WEFT_LENGTH(coasts); k++)
        add_tile(tileset, 'C', coasts[k], 1e-5);
    add_tile(tileset, 'I', "iiii", 1e-5);
    add_tile(tileset, 'S', "ssss", 2e-5);
    return scene_new(tileset, SIDE, SIDE, 0);
}

// How many cells hold each kind of tile is left in `counts`, by its letter.
static weft_stats solve(const scene *made, uint64_t seed, size_t counts[128]) {
    weft_options options = {.seed = seed, .work_limit = WORK_LIMIT};
    weft_solver *solver = weft_solver_new(made->model, &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    char *text = scene_text(made, solver);
    for (const char *letter = text; *letter; letter++)
        counts[(size_t)*letter]++;
    free(text);
    weft_stats stats = weft_solver_stats(solver);
    weft_solver_free(solver);
    ck_assert_uint_eq(counts['?'], 0);
    return stats;
}

// The flood leaves nothing but sea, so the islands come from resampling.
START_TEST(a_flooded_map_gets_its_islands) {
    scene made = islands();
    size_t counts[128] = {0};
    weft_stats stats = solve(&made, (uint64_t)_i, counts);
    ck_assert_uint_gt(stats.restarts, 0);
    ck_assert_uint_eq(stats.nogoods, 0);
    ck_assert_uint_lt(stats.work, 4000000);
    ck_assert_uint_gt(counts['C'], CELLS / 4);
    scene_free(&made);
}

START_TEST(tiles_without_a_background_are_left_to_learning) {
    scene made = scene_new(aperiodic_tiles(), 56, 56, 0);
    size_t counts[128] = {0};
    weft_stats stats = solve(&made, (uint64_t)_i, counts);
    ck_assert_uint_gt(stats.nogoods, 0);
    scene_free(&made);
}

START_TEST(fallbacks_replay) {
    scene made = _i ? scene_new(aperiodic_tiles(), 40, 40, 0) : islands();
    replayed_hash(made.model, (weft_options){.seed = 1, .work_limit = WORK_LIMIT});
    scene_free(&made);
}

// There is a map from the moment that resampling begins.
START_TEST(cancelling_while_resampling_leaves_a_map) {
    scene made = islands();
    size_t counts[128] = {0};
    uint64_t work = solve(&made, 1, counts).work;
    weft_solver *solver = weft_solver_new(made.model, &(weft_options){.seed = 1}, NULL);
    ck_assert_int_eq(weft_solver_step(solver, work - 20000), WEFT_RUNNING);
    weft_solver_cancel(solver);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_eq(weft_solver_decided(solver), CELLS);
    ck_assert_uint_lt(weft_solver_stats(solver).work, work);
    weft_solver_free(solver);
    scene_free(&made);
}

// Tiles that are never periodic cannot wrap.
START_TEST(impossible_is_still_proved) {
    scene made = scene_new(aperiodic_tiles(), 14, 14, WRAP_BOTH);
    weft_solver *solver =
        weft_solver_new(made.model, &(weft_options){.work_limit = WORK_LIMIT}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
    weft_solver_free(solver);
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_flooded_map_gets_its_islands, 1, 4);
    tcase_add_loop_test(tests, tiles_without_a_background_are_left_to_learning, 1, 3);
    tcase_add_loop_test(tests, fallbacks_replay, 0, 2);
    tcase_add_test(tests, cancelling_while_resampling_leaves_a_map);
    tcase_add_test(tests, impossible_is_still_proved);
}
