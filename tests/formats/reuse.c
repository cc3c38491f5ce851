// A game that makes map after map with one solver allocates nothing once it has the first.
#include <stdlib.h>

#include <weft/load.h>
#include <weft/ways.h>

#include "suite.h"

enum { SEEDS = 1000 };

static void *count_allocation(void *user, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    ++*(size_t *)user;
    return realloc(block, size);
}

START_TEST(a_reused_solver_allocates_nothing) {
    size_t allocations = 0;
    weft_allocator counting = {.resize = count_allocation, .user = &allocations};
    weft_overrides small = {.size = {32, 32, 0}};
    weft_design *design = weft_design_load(EXAMPLES "/roads.json", &small, &counting, NULL);
    ck_assert_ptr_nonnull(design);
    weft_map *map = weft_map_new(weft_map_rules(weft_design_map(design)),
                                 weft_map_topology(weft_design_map(design)), NULL);
    weft_map_connected(map, &(weft_connected_def){.way.via = "road"});
    weft_solver *solver = weft_solver_new(weft_map_model(map), NULL, NULL);
    ck_assert_ptr_nonnull(solver);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    allocations = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        weft_solver_reset(solver, seed);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    }
    ck_assert_uint_eq(allocations, 0);
    weft_solver_free(solver);
    weft_map_free(map);
    weft_design_free(design);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_reused_solver_allocates_nothing);
}
