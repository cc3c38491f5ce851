// Connected maps on which patches stall are repaired within a limit of work, and are not dull.
#include <weft/support.h>
#include <weft/wfc.h>

#include "replay.h"
#include "scarcity.h"
#include "suite.h"

enum { WALL, FLOOR, MOST_CELLS = 48 * 48, SEEDS = 3, WORK_PER_CELL = 2500 };

typedef struct level {
    uint32_t side, longest_run;
    bool walls_too, hexagons, holes, no_loops;
    bool one_road; // the floor is a road that never forks
    double least_share, most_share;
} level;

static const level levels[] = {
    {16, .longest_run = 3, .least_share = 0.3, .most_share = 0.6},
    {16, .walls_too = true, .least_share = 0.3, .most_share = 0.7},
    {48, .longest_run = 3, .least_share = 0.4, .most_share = 0.6},
    {48, .longest_run = 4, .holes = true, .least_share = 0.4, .most_share = 0.6},
    {48, .longest_run = 4, .no_loops = true, .least_share = 0.4, .most_share = 0.6},
    {48, .walls_too = true, .least_share = 0.4, .most_share = 0.6},
    {32, .walls_too = true, .hexagons = true, .least_share = 0.4, .most_share = 0.6},
    {48, .one_road = true, .least_share = 0.4, .most_share = 0.8},
};

typedef struct built {
    weft_rules *rules;
    weft_topology *topology;
    weft_map *map;
} built;

static void add_roads(weft_tileset *tileset) {
    const weft_tile_def tiles[] = {
        {"field", WEFT_NAMES("a", "a", "a", "a"), .weight = 6},
        {"straight", WEFT_NAMES("road", "a", "road", "a"), .weight = 2, .rotate = true},
        {"bend", WEFT_NAMES("road", "road", "a", "a"), .rotate = true},
        {"flyover", WEFT_NAMES("road", "road", "road", "road"), .weight = 2, .lanes = {0, 1, 0, 1}},
        {"house", WEFT_NAMES("road", "a", "a", "a"), .weight = 0.01, .rotate = true},
    };
    for (size_t k = 0; k < WEFT_LENGTH(tiles); k++)
        weft_tileset_add(tileset, &tiles[k]);
}

static weft_rules *make_rules(const level *wanted, const weft_allocator *allocator,
                              weft_error *error) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    if (!tileset) {
        weft_error_set(error, WEFT_ERROR_MEMORY, "no tileset");
        return NULL;
    }
    weft_names sockets = WEFT_NAMES("a", "a", "a", "a", "a", "a");
    if (wanted->hexagons)
        weft_tileset_set_grid(tileset, WEFT_GRID_HEX_FLAT);
    else
        sockets += 2;
    if (wanted->one_road) {
        add_roads(tileset);
    } else {
        weft_tileset_add(tileset, &(weft_tile_def){"wall", sockets, .weight = 1});
        weft_tileset_add(tileset, &(weft_tile_def){"floor", sockets, .weight = 1});
    }
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    return rules;
}

static void add_constraints(weft_map *map, const level *wanted) {
    weft_names floor = WEFT_NAMES("floor");
    weft_way way = wanted->one_road ? (weft_way){.via = "road"} : (weft_way){.tiles = floor};
    if (wanted->one_road)
        weft_map_edge(map, 15, "a");
    weft_map_connected(map, &(weft_connected_def){way, .no_loops = wanted->no_loops});
    if (wanted->walls_too)
        weft_map_connected(map, &(weft_connected_def){.way.tiles = WEFT_NAMES("wall")});
    if (wanted->longest_run)
        weft_map_run(map, &(weft_run_def){.tiles = floor, .max = wanted->longest_run});
}

static built build(const level *wanted, const weft_allocator *allocator, weft_error *error) {
    bool holes[MOST_CELLS] = {0};
    for (uint32_t cell = 0; wanted->holes && cell < MOST_CELLS; cell += 37)
        holes[cell] = true;
    weft_topology_def shape = {.grid = wanted->hexagons ? WEFT_GRID_HEX_FLAT : WEFT_GRID_SQUARE,
                               .size = {(int32_t)wanted->side, (int32_t)wanted->side, 0},
                               .holes = wanted->holes ? holes : NULL};
    built made = {make_rules(wanted, allocator, error), weft_topology_new(&shape, NULL, error),
                  NULL};
    if (made.rules)
        made.map = weft_map_new(made.rules, made.topology, error);
    if (made.map)
        add_constraints(made.map, wanted);
    return made;
}

static void demolish(built *made) {
    weft_map_free(made->map);
    weft_topology_free(made->topology);
    weft_rules_free(made->rules);
}

// Counting the pieces of a finished map

typedef struct survey {
    const built *made;
    const weft_solver *solver;
    bool by_road;
    int64_t pose; // or else the one that is walked on
    bool seen[MOST_CELLS][2];
    uint32_t stack[2 * MOST_CELLS], waiting;
    uint32_t cells, pieces;
} survey;

static uint32_t pose_at(const survey *found, weft_cell cell) {
    return (uint32_t)weft_solver_value(found->solver, weft_map_var(found->made->map, cell));
}

static bool is_open(const survey *found, weft_cell cell, uint32_t side) {
    if (cell == WEFT_NONE || weft_topology_is_hole(found->made->topology, cell))
        return false;
    uint32_t pose = pose_at(found, cell);
    return found->by_road ? weft_rules_socket(found->made->rules, pose, side)[0][0] == 'r'
                          : pose == found->pose;
}

static uint32_t lane_at(const survey *found, weft_cell cell, uint32_t side) {
    return weft_rules_lane(found->made->rules, pose_at(found, cell), side);
}

static void reach(survey *found, weft_cell cell, uint32_t side) {
    if (!is_open(found, cell, side))
        return;
    uint32_t lane = lane_at(found, cell, side);
    if (found->seen[cell][lane])
        return;
    found->cells += !found->seen[cell][!lane];
    found->seen[cell][lane] = true;
    found->stack[found->waiting++] = cell * 2 + lane;
}

// Returns whether that side of the cell had not been reached before.
static bool walk(survey *found, weft_cell start, uint32_t entry) {
    const weft_topology *topology = found->made->topology;
    reach(found, start, entry);
    bool is_new = found->waiting > 0;
    while (found->waiting > 0) {
        uint32_t node = found->stack[--found->waiting], cell = node / 2;
        for (uint32_t side = 0; side < weft_topology_side_count(topology); side++)
            if (is_open(found, cell, side) && lane_at(found, cell, side) == node % 2)
                reach(found, weft_topology_neighbor(topology, cell, side),
                      weft_topology_opposite(topology, side));
    }
    return is_new;
}

static double share_in_one_piece(survey found) {
    size_t count = weft_topology_cell_count(found.made->topology);
    for (weft_cell cell = 0; cell < count; cell++)
        for (uint32_t side = 0; side < 4; side++)
            found.pieces += walk(&found, cell, side);
    ck_assert_uint_eq(found.pieces, 1);
    return found.cells / (double)count;
}

START_TEST(a_stalling_level_is_solved_in_one_piece) {
    const level *wanted = &levels[_i / SEEDS];
    built made = build(wanted, NULL, NULL);
    weft_options options = {.seed = (uint64_t)_i,
                            .work_limit = (uint64_t)WORK_PER_CELL * wanted->side * wanted->side};
    weft_solver *solver = weft_solver_new(weft_map_model(made.map), &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    survey blank = {.made = &made, .solver = solver, .by_road = wanted->one_road, .pose = FLOOR};
    double share = share_in_one_piece(blank);
    ck_assert_double_ge(share, wanted->least_share);
    ck_assert_double_le(share, wanted->most_share);
    blank.pose = WALL;
    if (wanted->walls_too)
        share_in_one_piece(blank);
    weft_solver_free(solver);
    demolish(&made);
}

START_TEST(slicing_changes_no_repair) {
    built made = build(&levels[_i], NULL, NULL);
    replayed_hash(weft_map_model(made.map), (weft_options){.seed = 1});
    demolish(&made);
}

// Floor and wall would have to cross to join their opposite corners.
START_TEST(what_cannot_be_repaired_is_proved_impossible) {
    built made = build(&(level){5, .walls_too = true}, NULL, NULL);
    for (int32_t corner = 0; corner < 4; corner++)
        weft_map_pin(made.map,
                     &(weft_place){.kind = WEFT_AT, .at = {corner % 2 * 4, corner / 2 * 4, 0}},
                     WEFT_NAMES(corner % 3 ? "wall" : "floor"));
    weft_options options = {.seed = (uint64_t)_i, .work_limit = 20000000};
    weft_solver *solver = weft_solver_new(weft_map_model(made.map), &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
    weft_solver_free(solver);
    demolish(&made);
}

static bool repair_a_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    built made = build(&levels[0], allocator, error);
    weft_solver *solver = made.map ? weft_solver_new(weft_map_model(made.map), NULL, error) : NULL;
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    for (weft_cell cell = 0; solved && cell < weft_topology_cell_count(made.topology); cell++)
        *digest = *digest * 3 + (uint64_t)weft_solver_value(solver, weft_map_var(made.map, cell));
    if (solver && weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    weft_solver_free(solver);
    demolish(&made);
    return solved;
}

START_TEST(any_allocation_of_a_repair_may_fail) {
    fail_each_allocation(repair_a_map);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_stalling_level_is_solved_in_one_piece, 0,
                        (int)WEFT_LENGTH(levels) * SEEDS);
    tcase_add_loop_test(tests, slicing_changes_no_repair, 0, 2);
    tcase_add_loop_test(tests, what_cannot_be_repaired_is_proved_impossible, 0, SEEDS);
    tcase_add_test(tests, any_allocation_of_a_repair_may_fail);
}
