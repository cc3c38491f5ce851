// Every long call asks the host whether to go on, and a search that gives up says what would help.
#include <stdio.h>
#include <stdlib.h>

#include "api_support.h"

#define CAVE                                                        \
    "{'tiles': [{'name': 'wall', 'sockets': ['a', 'a', 'a', 'a']}," \
    " {'name': 'floor', 'sockets': ['a', 'a', 'a', 'a']}], 'size': [9, 9]}"
#define SPLIT                                                                         \
    "{'size': [400, 400], 'constraints': [{'type': 'connected', 'tiles': 'floor'},"   \
    " {'type': 'pin', 'area': [0, 200, 400, 1], 'tiles': 'wall'},"                    \
    " {'type': 'pin', 'at': [0, 0], 'tiles': 'floor'}, {'type': 'ban', 'at': [5, 5]," \
    " 'tiles': 'wall'}, {'type': 'pin', 'at': [-1, -1], 'tiles': 'floor'}]}"
#define LARGE "{'size': [600, 600]}"

// How often the host has been asked, and from which time on it interrupts; 0 is never.
static int asked, patience;
static weft_context *context;

static bool interrupt(void *user) {
    (void)user;
    return ++asked >= patience && patience > 0;
}

static void interrupt_at(int time) {
    asked = 0;
    patience = time;
}

static void set_up(void) {
    interrupt_at(0);
    context = weft_context_new(NULL, NULL);
    weft_context_set_interrupt(context, interrupt, NULL);
}

static void tear_down(void) {
    weft_context_free(context);
}

static weft_generator *cave(const char *options) {
    weft_error error;
    weft_generator *generator =
        weft_generator_parse(context, json(CAVE), strlen(CAVE), json(options), &error);
    ck_assert_msg(generator, "%s", error.message);
    return generator;
}

static weft_wave *cave_wave(const char *options, const char *search) {
    weft_generator *generator = cave(options);
    weft_wave *wave = weft_wave_new(generator, 1, json(search), NULL);
    weft_generator_free(generator);
    return wave;
}

#define ASSERT_STOPS(failed)                                   \
    do {                                                       \
        interrupt_at(2);                                       \
        ASSERT_FAILS(failed, WEFT_ERROR_LIMIT, "interrupted"); \
        ck_assert_int_eq(asked, 2);                            \
        interrupt_at(0);                                       \
    } while (0)

static void assert_minimal(const weft_wave *wave, const char *expected) {
    cJSON *why = take(weft_wave_explain(wave, NULL));
    assert_json(cJSON_GetObjectItem(why, "clash"), "minimal", expected);
    cJSON_Delete(why);
}

START_TEST(a_clash_that_is_cut_short_is_not_kept) {
    weft_wave *wave = cave_wave(SPLIT, NULL);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_IMPOSSIBLE);
    interrupt_at(2);
    if (_i)
        weft_wave_cancel(wave);
    assert_minimal(wave, "false");
    ck_assert_int_eq(asked, _i ? 1 : 2);
    interrupt_at(0);
    weft_wave_reset(wave, 2);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_IMPOSSIBLE);
    asked = 0;
    cJSON_Delete(take(weft_wave_explain(wave, NULL)));
    ck_assert_int_gt(asked, 10);
    weft_wave_free(wave);
}

START_TEST(a_world_stops_and_goes_on) {
    weft_generator *generator = cave(NULL);
    ASSERT_STOPS(!weft_endless_new(generator, 1, NULL, NULL, &error));
    weft_endless *world = weft_endless_new(generator, 1, NULL, NULL, NULL);
    weft_endless *other = weft_endless_share(world, NULL);
    uint32_t cells[CELLS], expected[CELLS];
    ASSERT_STOPS(!weft_endless_cells(world, 0, 0, WIDTH, HEIGHT, cells, CELLS, &error));
    ck_assert(weft_endless_cells(world, 0, 0, WIDTH, HEIGHT, cells, CELLS, NULL));
    ck_assert(weft_endless_cells(other, 0, 0, WIDTH, HEIGHT, expected, CELLS, NULL));
    ck_assert_mem_eq(cells, expected, sizeof cells);
    weft_endless_free(other);
    weft_endless_free(world);
    weft_generator_free(generator);
}

START_TEST(checking_verifying_and_inventing_stop) {
    weft_generator *generator = cave(LARGE);
    size_t count = weft_generator_cell_count(generator);
    uint32_t *cells = calloc(count, sizeof *cells);
    ASSERT_STOPS(!weft_generator_check(generator, &error));
    interrupt_at(1);
    ASSERT_FAILS(!weft_generator_verify(generator, cells, count, &error), WEFT_ERROR_LIMIT,
                 "interrupted");
    ASSERT_STOPS(!weft_puzzle_file_invent(context, 1, json("{'format': 'sudoku'}"), &error));
    ASSERT_STOPS(!weft_puzzle_file_invent(context, 1, json("{'format': 'slitherlink'}"), &error));
    free(cells);
    weft_generator_free(generator);
}

START_TEST(an_interrupted_pin_is_not_set) {
    weft_wave *wave = cave_wave(LARGE, NULL);
    interrupt_at(1);
    ASSERT_FAILS(!weft_wave_pin(wave, 7, json("'wall'"), &error), WEFT_ERROR_LIMIT, "interrupted");
    interrupt_at(0);
    ck_assert(weft_wave_pin(wave, 7, json("'floor'"), NULL));
    weft_wave_free(wave);
}

START_TEST(cancelling_ends_a_propagation) {
    weft_wave *wave = cave_wave(LARGE, NULL);
    weft_wave_cancel(wave);
    ck_assert_int_eq(weft_wave_propagate(wave, NULL), WEFT_STATE_GAVE_UP);
    ck_assert_uint_lt(weft_wave_count(wave, "work"), 600 * 600 / 2);
    weft_wave_free(wave);
}

// A count of tiles that must keep apart, or the length of a walk.
static weft_wave *wave_with_bound(bool walk, int bound) {
    char options[300];
    snprintf(options, sizeof options, "{'constraints': [{%s: %d}%s]}",
             walk ? "'type': 'path', 'tiles': 'floor', 'from': {'at': [0, 0]},"
                    " 'to': {'at': [8, 8]}, 'min_steps'"
                  : "'type': 'count', 'tiles': 'wall', 'min'",
             bound, walk ? "" : ", {'type': 'apart', 'tiles': 'wall', 'min_distance': 3}");
    return cave_wave(options, "{'work_limit': 3000000}");
}

START_TEST(the_near_miss_obeys_the_bound_that_it_names) {
    weft_wave *wave = wave_with_bound(_i, _i ? 60 : 22);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_GAVE_UP);
    cJSON *why = take(weft_wave_explain(wave, NULL));
    const cJSON *miss = cJSON_GetObjectItem(why, "near_miss");
    ck_assert_int_eq(cJSON_GetArraySize(miss), 1);
    ck_assert_ptr_nonnull(strstr(text_at(miss->child, "constraint"), "constraints[0]"));
    ck_assert_str_eq(text_at(miss->child, "key"), _i ? "min_steps" : "min");
    int bound = cJSON_GetObjectItem(miss->child, "value")->valueint;
    ck_assert_int_gt(bound, _i ? 24 : 5);
    weft_wave *looser = wave_with_bound(_i, bound);
    weft_output *output = weft_output_to_memory(NULL, NULL);
    ck_assert(weft_wave_write(wave, output, "map.csv", json("{'trouble': true}"), NULL));
    const char *row = weft_output_bytes(output, 0, NULL);
    for (uint32_t cell = 0; cell < 81; cell++, row += strcspn(row, ",\n") + 1)
        ck_assert(weft_wave_pin(looser, cell, json(*row == 'w' ? "'wall'" : "'floor'"), NULL));
    ck_assert_int_eq(weft_wave_solve(looser, NULL), WEFT_STATE_SOLVED);
    weft_output_free(output);
    weft_wave_free(looser);
    cJSON_Delete(why);
    weft_wave_free(wave);
}

// Backtracking relaxes nothing.
START_TEST(trials_find_the_constraint_in_the_way) {
    weft_wave *wave = cave_wave("{'constraints': [{'type': 'ban', 'at': [0, 0], 'tiles': 'wall'},"
                                " {'type': 'count', 'tiles': 'wall', 'min': 45},"
                                " {'type': 'count', 'tiles': 'floor', 'min': 45}]}",
                                "{'work_limit': 100000, 'recovery': 'backtrack'}");
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_GAVE_UP);
    cJSON *why = take(weft_wave_explain(wave, NULL));
    const cJSON *miss = cJSON_GetObjectItem(why, "near_miss");
    ck_assert_int_eq(cJSON_GetArraySize(miss), 1);
    ck_assert_ptr_nonnull(strstr(text_at(miss->child, "constraint"), "(count)"));
    ck_assert_int_le(cJSON_GetObjectItem(miss->child, "value")->valueint, 81 - 45);
    cJSON_Delete(why);
    weft_wave_free(wave);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_clash_that_is_cut_short_is_not_kept, 0, 2);
    tcase_add_test(tests, a_world_stops_and_goes_on);
    tcase_add_test(tests, checking_verifying_and_inventing_stop);
    tcase_add_test(tests, an_interrupted_pin_is_not_set);
    tcase_add_test(tests, cancelling_ends_a_propagation);
    tcase_add_loop_test(tests, the_near_miss_obeys_the_bound_that_it_names, 0, 2);
    tcase_add_test(tests, trials_find_the_constraint_in_the_way);
}
