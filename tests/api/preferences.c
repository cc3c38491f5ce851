// Maps with preferences: their cost, progress and statistics, and sheets of them.
#include <stdlib.h>

#include "api_support.h"

// The two pull against each other, so no map costs nothing and all the effort is spent.
static const char further[] =
    "{'constraints': [{'type': 'path', 'tiles': 'field', 'from': {'at': [0, 0]},"
    " 'to': {'at': [3, 0]}}], 'preferences': [{'type': 'more', 'tiles': 'paved', 'strength': 2},"
    " {'type': 'shorter', 'description': 'No detours.'}]}";
static const char brief[] = "{'effort': 0.02}";

static weft_wave *wave_of(const weft_generator *generator, uint64_t seed, const char *options) {
    weft_wave *wave = weft_wave_new(generator, seed, json(options), NULL);
    ck_assert_ptr_nonnull(wave);
    return wave;
}

static weft_wave *solved(const weft_generator *generator, uint64_t seed, const char *options) {
    weft_wave *wave = wave_of(generator, seed, options);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    return wave;
}

static double cost_of(const weft_wave *wave) {
    double cost = -1;
    ck_assert(weft_wave_cost(wave, &cost, NULL));
    return cost;
}

static double number_at(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItem(object, key);
    ck_assert_msg(cJSON_IsNumber(item), "no number %s", key);
    return item->valuedouble;
}

static double count_fields(const weft_wave *wave) {
    uint32_t cells[CELLS], fields = 0;
    ck_assert(weft_wave_cells(wave, cells, CELLS, NULL));
    for (size_t cell = 0; cell < CELLS; cell++)
        fields += cells[cell] == 0;
    return fields;
}

START_TEST(statistics_agree_with_the_map) {
    weft_generator *generator = generator_of(roads_model, further);
    weft_wave *wave = solved(generator, 1, brief);
    cJSON *stats = take(weft_wave_stats(wave, NULL, NULL));
    cJSON *walk = take(weft_wave_walk(wave, 0, NULL));
    const cJSON *more = cJSON_GetObjectItem(stats, "preferences")->child, *shorter = more->next;
    double fields = count_fields(wave), steps = cJSON_GetArraySize(walk) - 1;
    ck_assert_uint_eq(weft_generator_preference_count(generator), 2);
    assert_json(more, "label", "'options.preferences[0] (more)'");
    assert_json(shorter, "description", "'No detours.'");
    ck_assert_double_eq(number_at(more, "measure"), CELLS - fields);
    ck_assert_double_eq(number_at(more, "cost"), 2 * fields);
    ck_assert_double_eq(number_at(shorter, "measure"), steps);
    ck_assert_double_eq(cJSON_GetObjectItem(stats, "walk_steps")->child->valuedouble, steps);
    ck_assert_double_eq(number_at(stats, "cost"), 2 * fields + steps);
    ck_assert_double_eq(cost_of(wave), 2 * fields + steps);
    ck_assert_double_eq(number_at(cJSON_GetObjectItem(stats, "tag_shares"), "paved"),
                        (CELLS - fields) / CELLS);
    ck_assert_double_eq(number_at(stats, "improved"), 1);
    ck_assert_double_gt(number_at(stats, "rounds"), number_at(stats, "improvements"));
    ck_assert_uint_gt(weft_wave_count(wave, "improvements"), 0);
    cJSON_Delete(stats);
    cJSON_Delete(walk);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(a_plain_map_costs_nothing) {
    weft_wave *wave = solved_roads(1, NULL);
    cJSON *stats = take(weft_wave_stats(wave, NULL, NULL));
    ck_assert_double_eq(cost_of(wave), 0);
    assert_json(stats, "rounds", "0");
    ck_assert(!cJSON_HasObjectItem(stats, "cost") && !cJSON_HasObjectItem(stats, "walk_steps"));
    cJSON_Delete(stats);
    weft_wave_free(wave);
}
END_TEST

START_TEST(more_effort_makes_more_rounds_and_a_better_map) {
    weft_generator *generator = generator_of(roads_model, further);
    weft_wave *hasty = solved(generator, 1, "{'effort': 1e-9}");
    weft_wave *patient = solved(generator, 1, brief);
    ck_assert_uint_lt(weft_wave_count(hasty, "rounds"), weft_wave_count(patient, "rounds"));
    ck_assert_double_lt(cost_of(patient), cost_of(hasty));
    weft_wave_free(hasty);
    weft_wave_free(patient);
    weft_generator_free(generator);
}
END_TEST

START_TEST(progress_rises_through_improving) {
    weft_generator *generator = generator_of(roads_model, further);
    weft_wave *wave = wave_of(generator, 1, brief);
    double shown = 0, leap = 0;
    while (weft_wave_step(wave, 50, NULL) == WEFT_STATE_RUNNING) {
        double progress = weft_wave_progress(wave);
        if (weft_wave_count(wave, "rounds") == 0)
            ck_assert_double_le(progress, 0.1);
        else
            ck_assert_double_ge(progress, shown);
        leap = progress - shown > leap ? progress - shown : leap;
        shown = progress;
    }
    ck_assert(shown > 0.9 && leap < 0.3);
    ck_assert_double_eq(weft_wave_progress(wave), 1);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

// The JavaScript wrapper propagates first, and then solves, steps or goes decision by decision.
START_TEST(every_way_of_stepping_gives_one_map) {
    weft_generator *generator = generator_of(roads_model, further);
    weft_wave *whole = solved(generator, 3, brief), *wave = wave_of(generator, 3, brief);
    weft_state state = weft_wave_propagate(wave, NULL);
    while (state == WEFT_STATE_RUNNING)
        state = _i == 0   ? weft_wave_solve(wave, NULL)
                : _i == 1 ? weft_wave_step(wave, 2048, NULL)
                          : weft_wave_decide(wave, NULL);
    uint32_t expected[CELLS], cells[CELLS];
    ck_assert(weft_wave_cells(whole, expected, CELLS, NULL));
    ck_assert(weft_wave_cells(wave, cells, CELLS, NULL));
    ck_assert_mem_eq(cells, expected, sizeof cells);
    ck_assert_uint_eq(weft_wave_count(wave, "rounds"), weft_wave_count(whole, "rounds"));
    weft_wave_free(whole);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(cancelling_keeps_the_best_map_so_far) {
    weft_generator *generator = generator_of(roads_model, further);
    weft_wave *wave = wave_of(generator, 1, "{'effort': 1000000}");
    while (weft_wave_count(wave, "rounds") < 5)
        ck_assert_int_eq(weft_wave_step(wave, 50, NULL), WEFT_STATE_RUNNING);
    weft_wave_cancel(wave);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    uint32_t cells[CELLS];
    ck_assert(weft_wave_cells(wave, cells, CELLS, NULL));
    cJSON *verdict = take(weft_generator_verify(generator, cells, CELLS, NULL));
    cJSON *stats = take(weft_wave_stats(wave, NULL, NULL));
    assert_json(verdict, "sound", "true");
    ck_assert_double_lt(number_at(stats, "improved"), 0.01);
    ck_assert_double_eq(weft_wave_progress(wave), 1);
    cJSON_Delete(verdict);
    cJSON_Delete(stats);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(a_pin_changes_the_cost_but_starts_no_round) {
    weft_generator *generator = generator_of(roads_model, further);
    weft_wave *wave = solved(generator, 1, brief);
    uint64_t rounds = weft_wave_count(wave, "rounds");
    double before = cost_of(wave);
    for (uint32_t cell = CELLS - WIDTH; cell < CELLS; cell++)
        ck_assert(weft_wave_pin(wave, cell, json("'field'"), NULL));
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    ck_assert_uint_eq(weft_wave_count(wave, "rounds"), rounds);
    ck_assert_double_gt(cost_of(wave), before);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(bad_options_are_named) {
    weft_generator *generator = generator_of(roads_model, further);
    static const char *const efforts[] = {"{'effort': 0}", "{'effort': -1}", "{'effort': 1e7}"};
    for (size_t k = 0; k < 3; k++)
        ASSERT_FAILS(!weft_wave_new(generator, 1, json(efforts[k]), &error), WEFT_ERROR_INPUT,
                     "effort");
    ASSERT_FAILS(!weft_generator_parse(NULL, json(roads_model), strlen(roads_model),
                                       json("{'preferences': [{'type': 'shorter'}]}"), &error),
                 WEFT_ERROR_INPUT, "options.preferences[0]");
    weft_wave *wave = wave_of(generator, 1, NULL);
    ASSERT_FAILS(!weft_wave_cost(wave, &(double){0}, &error), WEFT_ERROR_INPUT, "running");
    ASSERT_FAILS(!weft_wave_cost(NULL, &(double){0}, &error), WEFT_ERROR_INPUT, "NULL");
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(a_sheet_refuses_what_it_cannot_show) {
    weft_generator *generator = generator_of(roads_model, NULL);
    weft_wave *wave = wave_of(generator, 1, NULL), *foreign = solved_roads(1, NULL);
    weft_sheet *sheet = weft_sheet_new(generator, 1, NULL, NULL);
    ASSERT_FAILS(!weft_sheet_new(generator, 0, NULL, &error), WEFT_ERROR_INPUT, "at least one");
    ASSERT_FAILS(!weft_sheet_new(generator, UINT32_MAX, NULL, &error), WEFT_ERROR_LIMIT, "pixels");
    weft_generator_free(generator);
    ASSERT_FAILS(!weft_sheet_render(sheet, NULL, 0, NULL, NULL, &error), WEFT_ERROR_INPUT,
                 "no maps");
    ASSERT_FAILS(!weft_sheet_add(sheet, wave, &error), WEFT_ERROR_INPUT, "running");
    ASSERT_FAILS(!weft_sheet_add(sheet, foreign, &error), WEFT_ERROR_INPUT, "another generator");
    weft_wave_solve(wave, NULL);
    ck_assert(weft_sheet_add(sheet, wave, NULL));
    ASSERT_FAILS(!weft_sheet_add(sheet, wave, &error), WEFT_ERROR_INPUT, "full");
    ASSERT_FAILS(!weft_sheet_write(sheet, NULL, NULL, &error), WEFT_ERROR_INPUT, "NULL");
    uint32_t width = 0, height = 0;
    ck_assert(weft_sheet_render(sheet, NULL, 0, &width, &height, NULL));
    size_t size = (size_t)4 * width * height;
    uint8_t *pixels = calloc(size, 1);
    ck_assert(!weft_sheet_render(sheet, pixels, size - 1, NULL, NULL, NULL));
    ck_assert(weft_sheet_render(sheet, pixels, size, NULL, NULL, NULL));
    ck_assert_uint_eq(pixels[size - 1], UINT8_MAX);
    free(pixels);
    weft_wave_free(wave);
    weft_wave_free(foreign);
    weft_sheet_free(sheet);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, statistics_agree_with_the_map);
    tcase_add_test(tests, a_plain_map_costs_nothing);
    tcase_add_test(tests, more_effort_makes_more_rounds_and_a_better_map);
    tcase_add_test(tests, progress_rises_through_improving);
    tcase_add_loop_test(tests, every_way_of_stepping_gives_one_map, 0, 3);
    tcase_add_test(tests, cancelling_keeps_the_best_map_so_far);
    tcase_add_test(tests, a_pin_changes_the_cost_but_starts_no_round);
    tcase_add_test(tests, bad_options_are_named);
    tcase_add_test(tests, a_sheet_refuses_what_it_cannot_show);
}
