// Pins on a map that is under way or finished: what they cost, and what they leave alone.
#include <stdlib.h>

#include <weft/support.h>

#include "scene.h"
#include "suite.h"

enum { SIDE = 128, CELLS = SIDE * SIDE, PINS = 30, CHESTS = 5, NEAR = CELLS / 16 };
enum { PLAIN, CONNECTED, COUNTED, VARIANTS };

static const char *const cave[] = {"####....", "#..#.c..", "#..##...",
                                   "#.....##", "##..####", NULL};

static scene made;
static weft_solver *solver;

static void start(int variant) {
    made = scene_new(drawn_sample(NULL, cave, (weft_sample_def){.neighbors = 4}), SIDE, SIDE, 0);
    if (variant >= CONNECTED)
        weft_map_connected(made.map, &(weft_connected_def){.way.tiles = WEFT_NAMES(".", "c")});
    if (variant >= COUNTED)
        weft_map_count(made.map,
                       &(weft_count_def){.tiles = WEFT_NAMES("c"), .min = CHESTS, .max = CHESTS});
    solver = weft_solver_new(made.model, &(weft_options){.seed = 1}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
}

static void finish(void) {
    weft_solver_free(solver);
    scene_free(&made);
}

static weft_cell cell_at(uint32_t index) {
    return (8 + index / 6 * 20) * SIDE + 8 + index % 6 * 20;
}

static bool pin(weft_solver *pinned, weft_cell cell, const char *tile, weft_error *error) {
    return weft_map_pin_live(made.map, pinned, cell, WEFT_NAMES(tile), error);
}

static size_t changes_since(char *before) {
    char *after = scene_text(&made, solver);
    size_t changes = 0;
    for (size_t k = 0; before[k]; k++)
        changes += before[k] != after[k];
    free(before);
    free(after);
    return changes;
}

static void assert_sound(void) {
    static uint32_t poses[CELLS];
    weft_map_read(made.map, solver, poses);
    ck_assert_int_eq(weft_map_verify(made.map, poses, NULL, NULL), WEFT_SOLVED);
}

// The first cell that must be walkable has `connected` flood the root, once.
static void assert_local(char *before, uint64_t work, bool floods, size_t most_changes) {
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_lt(weft_solver_stats(solver).work - work, CELLS / 4 + (floods ? CELLS : 0));
    ck_assert_uint_le(changes_since(before), most_changes);
    assert_sound();
}

START_TEST(pinning_and_unpinning_cost_less_than_a_look_at_every_cell) {
    start(_i);
    for (uint32_t k = 0; k < PINS; k++) {
        const char *tile = k < CHESTS - 1 ? "c" : k % 2 ? "#" : ".";
        char *before = scene_text(&made, solver);
        uint64_t work = weft_solver_stats(solver).work;
        ck_assert(pin(solver, cell_at(k), tile, NULL));
        assert_local(before, work, k == 0, NEAR);
        char *text = scene_text(&made, solver);
        ck_assert_int_eq(text[cell_at(k)], *tile);
        free(text);
    }
    for (uint32_t k = 1; k < PINS; k++) {
        char *before = scene_text(&made, solver);
        uint64_t work = weft_solver_stats(solver).work;
        weft_solver_unpin(solver, cell_at(k));
        assert_local(before, work, false, 0);
    }
    ck_assert(pin(solver, cell_at(1), "#", NULL));
    finish();
}

// The chests lie far apart, so only the count can refuse one more.
START_TEST(a_refused_pin_changes_nothing) {
    start(COUNTED);
    for (uint32_t k = 0; k < CHESTS - 1; k++)
        ck_assert(pin(solver, cell_at(k), "c", NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    char *before = scene_text(&made, solver);
    int64_t chest = weft_solver_value(solver, cell_at(0));
    weft_literal two[] = {{cell_at(20), WEFT_EQ, chest}, {cell_at(21), WEFT_EQ, chest}};
    weft_error error = {0};
    ck_assert(!weft_solver_pin(solver, two, 2, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_REFUSED);
    ck_assert_uint_eq(changes_since(before), 0);
    ck_assert(weft_solver_pin(solver, two, 1, NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    assert_sound();
    finish();
}

START_TEST(a_reset_with_pins_is_a_new_solver_with_them) {
    start(_i);
    weft_solver *fresh = weft_solver_new(made.model, &(weft_options){.seed = 2}, NULL);
    for (uint32_t k = 0; k < 3; k++)
        ck_assert(pin(solver, cell_at(k), "c", NULL) && pin(fresh, cell_at(k), "c", NULL));
    weft_solver_reset(solver, 2);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_solve(fresh), WEFT_SOLVED);
    ck_assert_uint_eq(changes_since(scene_text(&made, fresh)), 0);
    weft_solver_free(fresh);
    finish();
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pinning_and_unpinning_cost_less_than_a_look_at_every_cell, 0,
                        VARIANTS);
    tcase_add_test(tests, a_refused_pin_changes_nothing);
    tcase_add_loop_test(tests, a_reset_with_pins_is_a_new_solver_with_them, 0, VARIANTS);
}
