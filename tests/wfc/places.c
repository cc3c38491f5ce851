// Pins, bans and edges.
#include <stdlib.h>
#include <string.h>

#include "scene.h"
#include "suite.h"
#include "tiny_map.h"

typedef struct restriction {
    uint64_t poses[MAX_SCOPE]; // by cell: what it may not show
} restriction;

static bool respected(const int64_t *poses, size_t count, void *data) {
    const restriction *barred = data;
    for (size_t cell = 0; cell < count; cell++)
        if ((barred->poses[cell] >> poses[cell]) & 1)
            return false;
    return true;
}

static void post_pin_or_ban(instance *it) {
    place_choice where = tiny_map_place(it);
    tile_choice tiles = tiny_map_choose(it);
    bool ban = random_one_in(&it->random, 3);
    restriction *barred = WEFT_NEW(it->pool, restriction, 1);
    for (size_t cell = 0; cell < it->map->cells.count; cell++)
        if ((where.cells >> cell) & 1)
            barred->poses[cell] = ban ? tiles.poses : ~tiles.poses;
    weft_constraint posted =
        (ban ? weft_map_ban : weft_map_pin)(it->map->map, &where.place, tiles.names);
    instance_expect(it, posted, it->map->cells, respected, barred);
}

START_TEST(pins_and_bans_agree_with_brute_force) {
    harness_check_maps_of((tiny_kind)_i, post_pin_or_ban);
}

static bool socket_is(weft_names socket, weft_names wanted) {
    size_t length = 0;
    for (; socket[length]; length++)
        if (strcmp(socket[length], wanted[wanted[1] ? length : 0]) != 0)
            return false;
    return !wanted[1] || !wanted[length];
}

static void post_edge(instance *it) {
    tiny_map *tiny = it->map;
    uint32_t pose_count = (uint32_t)weft_rules_pose_count(tiny->rules);
    uint32_t some_side = (uint32_t)weft_random_below(&it->random, 4);
    uint32_t some_pose = (uint32_t)weft_random_below(&it->random, pose_count);
    weft_names wanted = weft_rules_socket(tiny->rules, some_pose, some_side);
    uint32_t sides = random_one_in(&it->random, 6) ? 15 : UINT32_C(1) << some_side;
    restriction *barred = WEFT_NEW(it->pool, restriction, 1);
    for (size_t cell = 0; cell < tiny->cells.count; cell++)
        for (uint32_t side = 0; side < 4; side++)
            for (uint32_t pose = 0; pose < pose_count; pose++)
                if ((sides >> side) & 1 && tiny_map_depth(tiny, (int)cell, side) == 0 &&
                    !socket_is(weft_rules_socket(tiny->rules, pose, side), wanted))
                    barred->poses[cell] |= UINT64_C(1) << pose;
    const char *text = !wanted[1] ? wanted[0] : *wanted[0] == 'x' ? "x y" : "y x";
    instance_expect(it, weft_map_edge(tiny->map, sides == 15 ? 0 : sides, text), tiny->cells,
                    respected, barred);
}

START_TEST(edges_agree_with_brute_force) {
    harness_check_maps_of(TINY_SOCKETS, post_edge);
}

static scene islands(uint32_t pattern) {
    weft_sample_def def = {.pattern = pattern, .images = 0xff, .wrap = true};
    return scene_new(drawn_sample(NULL, islands_sample, def), 14, 12, 0);
}

START_TEST(water_on_all_sides_gives_an_island) {
    scene made = islands((uint32_t)_i);
    weft_map_pin(made.map, &(weft_place){.kind = WEFT_SIDE}, WEFT_NAMES("~"));
    weft_map_pin(made.map, &(weft_place){.kind = WEFT_AT, .at = {7, 6, 0}}, WEFT_NAMES("^"));
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    char *text = scene_text(&made, solver);
    for (size_t cell = 0; cell < strlen(text); cell++)
        if (cell % 14 % 13 == 0 || cell / 14 % 11 == 0)
            ck_assert_int_eq(text[cell], '~');
    ck_assert_int_eq(text[6 * 14 + 7], '^');
    free(text);
    weft_solver_free(solver);
    scene_free(&made);
}

START_TEST(a_contradiction_of_pins_is_proved_and_named) {
    scene made = islands(3);
    weft_place corner = {.kind = WEFT_AT, .at = {-1, -1, 0}};
    weft_constraint first = weft_map_pin(made.map, &corner, WEFT_NAMES("^"));
    weft_constraint second = weft_map_ban(made.map, &corner, WEFT_NAMES("^"));
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
    weft_stats stats = weft_solver_stats(solver);
    ck_assert_uint_eq(stats.decisions, 0);
    ck_assert_uint_eq(stats.conflict_var, weft_map_var(made.map, 14 * 12 - 1));
    ck_assert(stats.conflict_constraint == first || stats.conflict_constraint == second);
    weft_solver_free(solver);
    scene_free(&made);
}

START_TEST(a_map_is_judged_with_or_without_asking_for_its_fault) {
    scene made = islands(3);
    uint32_t poses[14 * 12];
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    weft_map_read(made.map, solver, poses);
    ck_assert_int_eq(weft_map_verify(made.map, poses, NULL, NULL), WEFT_SOLVED);
    poses[5] = WEFT_NONE;
    weft_fault fault = {0};
    ck_assert_int_eq(weft_map_verify(made.map, poses, NULL, NULL), WEFT_IMPOSSIBLE);
    ck_assert_int_eq(weft_map_verify(made.map, poses, &fault, NULL), WEFT_IMPOSSIBLE);
    ck_assert_uint_eq(fault.cell, 5);
    weft_solver_free(solver);
    scene_free(&made);
}

static const weft_place off_the_map[] = {
    {.kind = WEFT_AT, .at = {14, 0, 0}},
    {.kind = WEFT_AT, .at = {0, -13, 0}},
    {.kind = WEFT_AT, .at = {INT32_MIN, 0, 0}},
    {.kind = WEFT_AT, .at = {0, 0, 1}},
    {.kind = WEFT_AREA, .at = {-1, 0, 0}, .size = {2, 1, 0}},
    {.kind = WEFT_AREA, .at = {1, 1, 0}, .size = {INT32_MAX, 1, 0}},
    {.kind = WEFT_AREA, .at = {5, 5, 0}, .size = {-1, 1, 0}},
    {.kind = WEFT_SIDE, .sides = 1 << WEFT_NORTH, .depth = 13},
};

START_TEST(a_place_that_leaves_the_map_is_an_error) {
    scene made = islands(2);
    ck_assert_uint_eq(weft_map_pin(made.map, &off_the_map[_i], WEFT_NAMES("~")), WEFT_NONE);
    ck_assert_int_eq(weft_model_error(made.model)->status, WEFT_ERROR_INPUT);
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pins_and_bans_agree_with_brute_force, TINY_SOCKETS,
                        TINY_PATTERNS + 1);
    tcase_add_test(tests, edges_agree_with_brute_force);
    tcase_add_loop_test(tests, water_on_all_sides_gives_an_island, 2, 4);
    tcase_add_test(tests, a_contradiction_of_pins_is_proved_and_named);
    tcase_add_test(tests, a_map_is_judged_with_or_without_asking_for_its_fault);
    tcase_add_loop_test(tests, a_place_that_leaves_the_map_is_an_error, 0,
                        WEFT_LENGTH(off_the_map));
}
