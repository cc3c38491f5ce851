// A side-scroller made from C, however the search is run.
#include <weft/support.h>
#include <weft/wfc.h>

#include "replay.h"
#include "scarcity.h"
#include "suite.h"

typedef struct level {
    weft_rules *rules;
    weft_topology *topology;
    weft_map *map;
} level;

static void post_paths(weft_map *map) {
    weft_take leaps = {WEFT_NAMES("long"), .min = 1};
    weft_path_options options = {.ground = WEFT_NAMES("rock"),
                                 .jump = {1, 3},
                                 .takes = &leaps,
                                 .take_count = 1,
                                 .deadly_falls = true};
    weft_path_def path = {.way.tiles = WEFT_NAMES("air", "coin"),
                          .from.place = {.kind = WEFT_AT, .at = {0, 4, 0}},
                          .to.place = {.kind = WEFT_AT, .at = {-1, 4, 0}},
                          .no_traps = true,
                          .options = &options};
    weft_map_path(map, &path);
    options = (weft_path_options){.every_to = true, .ground = options.ground, .jump = options.jump};
    path.to = (weft_path_end){.tiles = WEFT_NAMES("coin")};
    path.no_traps = false;
    weft_map_path(map, &path);
}

static level build(const weft_allocator *allocator, weft_error *error) {
    weft_names any = WEFT_NAMES("a", "a", "a", "a");
    weft_tileset *tileset = weft_tileset_new(allocator);
    level made = {.topology = weft_topology_square(24, 8, 0, NULL, error)};
    if (!tileset) {
        weft_error_set(error, WEFT_ERROR_MEMORY, "no tileset");
        return made;
    }
    weft_tileset_add(tileset, &(weft_tile_def){"air", any, .weight = 6});
    weft_tileset_add(tileset, &(weft_tile_def){"rock", any, .weight = 1});
    weft_tileset_add(tileset, &(weft_tile_def){"coin", any, .weight = 0.01});
    made.rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    made.map = made.rules ? weft_map_new(made.rules, made.topology, error) : NULL;
    if (!made.map)
        return made;
    weft_map_count(made.map, &(weft_count_def){.tiles = WEFT_NAMES("coin"), .min = 4, .max = 4});
    post_paths(made.map);
    return made;
}

static void demolish(level *made) {
    weft_map_free(made->map);
    weft_topology_free(made->topology);
    weft_rules_free(made->rules);
}

START_TEST(slicing_changes_no_level) {
    level made = build(NULL, NULL);
    for (uint64_t seed = 1; seed <= 3; seed++)
        replayed_hash(weft_map_model(made.map),
                      (weft_options){.seed = seed, .work_limit = 2000000});
    demolish(&made);
}

// The digest is of the walk.
static bool make_a_level(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    level made = build(allocator, error);
    weft_solver *solver = made.map ? weft_solver_new(weft_map_model(made.map), NULL, error) : NULL;
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    uint32_t poses[24 * 8];
    for (weft_cell cell = 0; solved && cell < WEFT_LENGTH(poses); cell++)
        poses[cell] = (uint32_t)weft_solver_value(solver, weft_map_var(made.map, cell));
    weft_walk *walk = solved ? weft_map_walk(made.map, 0, poses, error) : NULL;
    solved = walk != NULL;
    for (size_t k = 0; walk && k < walk->count; k++)
        *digest = *digest * 31 + walk->cells[k];
    if (solver && weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    weft_walk_free(walk);
    weft_solver_free(solver);
    demolish(&made);
    return solved;
}

START_TEST(any_allocation_may_fail) {
    fail_each_allocation(make_a_level);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, slicing_changes_no_level);
    tcase_add_test(tests, any_allocation_may_fail);
}
