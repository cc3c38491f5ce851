// A map's model may have variables besides its cells.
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

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, patching_soon_gives_way_to_a_proof, 0, 2);
}
