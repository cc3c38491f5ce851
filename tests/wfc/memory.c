// Making a map survives the failure of any allocation.
#include <weft/support.h>

#include "scarcity.h"
#include "scene.h"
#include "suite.h"

enum { SIDE = 8 };

static int example;

// Enough values for the kernel of large sets, from few allocations.
static weft_tileset *many_poses(const weft_allocator *allocator) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    for (char letter = '0'; tileset && letter < '0' + 65; letter++)
        weft_tileset_add(tileset, &(weft_tile_def){.name = (char[]){letter, '\0'},
                                                   .sockets = WEFT_NAMES("c0", "c0", "c0", "c1"),
                                                   .rotate = true,
                                                   .mirror = true,
                                                   .art_symmetry = WEFT_TRANSFORM(0, false)});
    return tileset;
}

static weft_tileset *make_tileset(const weft_allocator *allocator) {
    static const weft_sample_def samples[] = {{.pattern = 3, .ground = true}, {.neighbors = 8}};
    if (example < 2)
        return drawn_sample(allocator, islands_sample, samples[example]);
    return example == 2 ? random_tiles(allocator, 20, 3, 1) : many_poses(allocator);
}

static bool solve(weft_map *map, uint64_t *digest, weft_error *error) {
    weft_names tile = WEFT_NAMES(weft_rules_tile_name(weft_map_rules(map), 0));
    weft_map_ban(map, &(weft_place){.kind = WEFT_AT, .at = {4, 4, 0}}, tile);
    weft_map_pin(map, &(weft_place){.kind = WEFT_AT}, tile);
    if (example >= 2)
        weft_map_edge(map, 1 << WEFT_SOUTH, "c0");
    weft_solver *solver = weft_solver_new(weft_map_model(map), NULL, error);
    if (!solver)
        return false;
    weft_solver_solve(solver);
    bool ok = weft_map_pin_live(map, solver, SIDE - 1, tile, error) &&
              weft_solver_solve(solver) == WEFT_SOLVED;
    for (weft_cell cell = 0; ok && cell < SIDE * SIDE; cell++)
        *digest = *digest * 1009 + (uint64_t)weft_solver_value(solver, weft_map_var(map, cell));
    if (weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    weft_solver_free(solver);
    return ok;
}

static bool make_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_tileset *tileset = make_tileset(allocator);
    if (!tileset)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "no tileset");
    scene made = {.rules = weft_rules_new(tileset, error),
                  .topology = weft_topology_square(SIDE, SIDE, 0, allocator, error)};
    weft_tileset_free(tileset);
    if (made.rules && made.topology)
        made.map = weft_map_new(made.rules, made.topology, error);
    bool ok = made.map && solve(made.map, digest, error);
    scene_free(&made);
    return ok;
}

START_TEST(any_allocation_may_fail) {
    example = _i;
    fail_each_allocation(make_map);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 4);
}
