// A map's model may have variables besides its cells.
#include <weft/clash.h>

#include "../../wfc/map/map_data.h"
#include "scene.h"
#include "suite.h"

enum { SIDE = 6, CELLS = SIDE * SIDE, HOLES = 4 };

// The pigeons are the first cells or else further variables, and either way too many for the holes.
START_TEST(patching_soon_gives_way_to_a_proof) {
    scene made = scene_new(random_tiles(NULL, HOLES, 1, 1), SIDE, SIDE, 0);
    weft_var extra = weft_model_block(made.model, CELLS, 0, HOLES - 1), first = _i ? extra : 0;
    for (weft_var pigeon = first; pigeon <= first + HOLES; pigeon++)
        for (weft_var earlier = first; earlier < pigeon; earlier++)
            weft_post_all_different(made.model, (weft_var[]){pigeon, earlier}, 2, WEFT_BY_VALUE);
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
    ck_assert_uint_lt(weft_solver_stats(solver).retractions, 5000);
    weft_solver_free(solver);
    scene_free(&made);
}

enum { WIDE = 20, BEFORE = 3, SEEDS = 5 };

static void post_every_kind(weft_map *map, weft_names open, weft_names rare, bool mirrored) {
    weft_way way = {.tiles = open};
    weft_place corner = {WEFT_AT, .at = {1, 1, 0}};
    weft_map_pin(map, &corner, open);
    weft_map_connected(map, &(weft_connected_def){.way = way});
    weft_map_count(map, &(weft_count_def){.tiles = rare, .min = 4, .max = 60});
    weft_map_run(map, &(weft_run_def){.tiles = rare, .max = 4});
    weft_map_apart(map, &(weft_apart_def){.tiles = rare, .others = open, .min_distance = 2});
    weft_map_weights(map, &(weft_weights_def){rare, (double[]){4, 0.25}, .size = {2, 1, 1}});
    weft_map_path(map, &(weft_path_def){way, .from.place = corner, .min_steps = 20,
                                        .no_traps = true, .to.place = {WEFT_AT, .at = {-2, 9, 0}}});
    if (mirrored)
        weft_map_symmetry(map, WEFT_LEFT_RIGHT);
}

static void solve_into(const weft_map *map, weft_options options, uint32_t *poses) {
    weft_solver *solver = weft_solver_new(weft_map_model(map), &options, NULL);
    ck_assert(weft_map_pin_live(map, solver, 2, WEFT_NAMES("~"), NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    weft_map_read(map, solver, poses);
    weft_solver_free(solver);
}

// The same seed gives the same map when other variables come before the cells.
START_TEST(the_cells_need_not_be_the_first_variables) {
    weft_sample_def learnt = _i % 2 ? (weft_sample_def){.pattern = 2, .images = 0xff}
                                    : (weft_sample_def){.neighbors = 4};
    scene plain = scene_new(drawn_sample(NULL, islands_sample, learnt), WIDE, WIDE, 0);
    weft_model *model = weft_model_new(NULL);
    weft_model_block(model, BEFORE, 7, 7);
    weft_map *later = weft_map_in(model, plain.rules, plain.topology);
    ck_assert_uint_eq(weft_map_var(later, 0), BEFORE);
    ck_assert_uint_eq(weft_map_cell(later, BEFORE - 1), WEFT_NONE);
    post_every_kind(plain.map, WEFT_NAMES("~"), WEFT_NAMES("^"), _i / 2);
    post_every_kind(later, WEFT_NAMES("~"), WEFT_NAMES("^"), _i / 2);
    uint32_t expected[WIDE * WIDE], poses[WIDE * WIDE];
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        solve_into(plain.map, (weft_options){.seed = seed}, expected);
        solve_into(later, (weft_options){.seed = seed}, poses);
        ck_assert_mem_eq(poses, expected, sizeof poses);
        ck_assert_int_eq(weft_map_verify(later, poses, NULL, NULL), WEFT_SOLVED);
    }
    weft_map_ban(later, &(weft_place){WEFT_AT, .at = {1, 1, 0}}, WEFT_NAMES("~"));
    weft_clash *clash = weft_map_clash(later, 0, NULL);
    ck_assert_uint_eq(clash->fault.cell, WIDE + 1);
    weft_clash_free(clash);
    weft_map_free(later);
    scene_free(&plain);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_cells_need_not_be_the_first_variables, 0, 4);
    tcase_add_loop_test(tests, patching_soon_gives_way_to_a_proof, 0, 2);
}
