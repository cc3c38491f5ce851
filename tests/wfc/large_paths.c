// Paths on large maps: how their work grows, and that planning keeps to the budget of a step.
#include <weft/support.h>

#include "replay.h"
#include "scene.h"
#include "suite.h"

typedef enum level_kind { DETOUR, LOCKS, NO_PATH, LEVEL_KINDS } level_kind;

static const char *const tokens[] = {"key", "door", "Key", "Door"};

static scene open_ground(uint32_t side, size_t token_count) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_names sockets = WEFT_NAMES("any", "any", "any", "any"), open = WEFT_NAMES("open");
    weft_tileset_add(tileset, &(weft_tile_def){.name = "wall", .sockets = sockets});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "floor", .sockets = sockets, .tags = open});
    for (size_t k = 0; k < token_count; k++)
        weft_tileset_add(
            tileset,
            &(weft_tile_def){.name = tokens[k], .sockets = sockets, .tags = open, .weight = 0.01});
    scene made = scene_new(tileset, side, side, 0);
    for (size_t k = 0; k < token_count; k++)
        weft_map_count(made.map,
                       &(weft_count_def){.tiles = WEFT_NAMES(tokens[k]), .min = 1, .max = 1});
    return made;
}

static const char *const open_tiles[] = {"open", NULL};

static weft_path_def corner_to_corner(uint32_t min_steps) {
    return (weft_path_def){.way.tiles = open_tiles,
                           .from.place = {.kind = WEFT_AT},
                           .to.place = {.kind = WEFT_AT, .at = {-1, -1, 0}},
                           .min_steps = min_steps};
}

static scene level(level_kind kind, uint32_t side) {
    scene made = open_ground(side, kind == LOCKS ? WEFT_LENGTH(tokens) : 0);
    weft_path_def path = corner_to_corner(kind == DETOUR ? 4 * side : 0);
    const weft_lock locks[] = {{WEFT_NAMES("key"), WEFT_NAMES("door")},
                               {WEFT_NAMES("Key"), WEFT_NAMES("Door")}};
    path.locks = locks;
    path.lock_count = kind == LOCKS ? WEFT_LENGTH(locks) : 0;
    if (kind == NO_PATH) {
        path.from.place = (weft_place){.kind = WEFT_SIDE, .sides = 1U << WEFT_WEST};
        path.to.place = (weft_place){.kind = WEFT_SIDE, .sides = 1U << WEFT_EAST};
        weft_map_count(made.map, &(weft_count_def){.tiles = open_tiles, .min_share = 0.7});
        weft_map_no_path(made.map, &path);
    } else {
        weft_map_connected(made.map, &(weft_connected_def){.way = path.way});
        weft_map_path(made.map, &path);
    }
    return made;
}

static uint64_t work_to_solve(level_kind kind, uint32_t side, uint64_t seeds) {
    scene made = level(kind, side);
    uint64_t work = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        weft_options options = {.seed = seed, .work_limit = (uint64_t)300 * side * side};
        weft_solver *solver = weft_solver_new(made.model, &options, NULL);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        work += weft_solver_stats(solver).work;
        weft_solver_free(solver);
    }
    scene_free(&made);
    return work / seeds;
}

START_TEST(nine_times_the_cells_take_about_nine_times_the_work) {
    ck_assert_uint_lt(work_to_solve((level_kind)_i, 288, 2),
                      14 * work_to_solve((level_kind)_i, 96, 4));
}

// Steps until the first decision or the end, and returns the most work that one step did.
static uint64_t longest_step(weft_solver *solver, weft_outcome *outcome) {
    uint64_t longest = 0;
    do {
        uint64_t before = weft_solver_stats(solver).work;
        *outcome = weft_solver_step(solver, 100);
        longest = WEFT_MAX(longest, weft_solver_stats(solver).work - before);
    } while (*outcome == WEFT_RUNNING && weft_solver_stats(solver).decisions == 0);
    return longest;
}

START_TEST(planning_keeps_to_the_budget) {
    enum { SIDE = 200, STEPS = 2000 };
    scene made = open_ground(SIDE, 0);
    weft_path_def path = corner_to_corner(STEPS);
    weft_map_path(made.map, &path);
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    weft_solver_propagate(solver);
    weft_outcome outcome = WEFT_RUNNING;
    // Listing what the plan asks of the cells is the longest piece.
    ck_assert_uint_lt(longest_step(solver, &outcome), 4 * (uint64_t)STEPS);
    ck_assert_int_eq(outcome, WEFT_RUNNING);
    ck_assert_uint_gt(weft_solver_stats(solver).work, (uint64_t)10 * SIDE * SIDE);
    weft_solver_free(solver);
    scene_free(&made);
}

START_TEST(the_proof_that_the_goal_is_too_far_keeps_to_the_budget) {
    enum { SIDE = 200 };
    scene made = open_ground(SIDE, 0);
    weft_path_def path = corner_to_corner(0);
    path.max_steps = 2 * SIDE - 3;
    weft_map_path(made.map, &path);
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    weft_outcome outcome = WEFT_RUNNING;
    ck_assert_uint_lt(longest_step(solver, &outcome), 1000);
    ck_assert_int_eq(outcome, WEFT_IMPOSSIBLE);
    weft_solver_free(solver);
    scene_free(&made);
}

START_TEST(pauses_change_no_result) {
    scene made = level((level_kind)_i, 24);
    replayed_hash(made.model, (weft_options){.seed = 1, .work_limit = 1000000});
    scene_free(&made);
}

START_TEST(a_caller_may_decide_and_undo_while_planning_is_paused) {
    scene made = level((level_kind)_i, 32);
    for (uint64_t wait = 1; wait < 100000; wait *= 3) {
        weft_options options = {.seed = wait, .work_limit = 10000000};
        weft_solver *solver = weft_solver_new(made.model, &options, NULL);
        weft_solver_propagate(solver);
        weft_solver_step(solver, wait);
        if (weft_solver_decide(solver, (weft_literal){weft_map_var(made.map, 500), WEFT_EQ, 0},
                               NULL) &&
            weft_solver_step(solver, 1) == WEFT_RUNNING)
            weft_solver_undo(solver);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        weft_solver_free(solver);
    }
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, nine_times_the_cells_take_about_nine_times_the_work, 0, LEVEL_KINDS);
    tcase_add_test(tests, planning_keeps_to_the_budget);
    tcase_add_test(tests, the_proof_that_the_goal_is_too_far_keeps_to_the_budget);
    tcase_add_loop_test(tests, pauses_change_no_result, 0, LEVEL_KINDS);
    tcase_add_loop_test(tests, a_caller_may_decide_and_undo_while_planning_is_paused, 0, NO_PATH);
}
