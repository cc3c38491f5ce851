// Searches that end without a map, and what is said of them.
#include "api_support.h"

#define CLASH                                                          \
    "{'constraints': [{'type': 'ban', 'at': [7, 5], 'tiles': 'bend'}," \
    " {'type': 'pin', 'at': [2, 1], 'tiles': 'field'},"                \
    " {'type': 'pin', 'at': [3, 1], 'tiles': 'lake'}]}"

static weft_wave *wave_of(const char *model, const char *loading, const char *search) {
    weft_generator *generator = generator_of(model, loading);
    weft_wave *wave = weft_wave_new(generator, 1, json(search), NULL);
    weft_generator_free(generator);
    return wave;
}

START_TEST(an_impossible_map_names_the_tiles_and_the_constraints) {
    weft_wave *wave = wave_of(roads_model, CLASH, NULL);
    ASSERT_FAILS(!weft_wave_explain(wave, &error), WEFT_ERROR_INPUT, "the search is running");
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_IMPOSSIBLE);
    cJSON *why = take(weft_wave_explain(wave, NULL));
    const char *message = text_at(why, "message");
    ck_assert_msg(strstr(message, "impossible: these tiles cannot be neighbours: ") &&
                      strstr(message, "field at cell [2, 1]") &&
                      strstr(message, "lake at cell [3, 1]"),
                  "%s", message);
    const cJSON *clash = cJSON_GetObjectItem(why, "clash");
    assert_json(clash, "members",
                "[{'constraint': 'options.constraints[1] (pin)'},"
                " {'constraint': 'options.constraints[2] (pin)'}]");
    assert_json(clash, "minimal", "true");
    cJSON *conflict = take(weft_wave_conflict(wave, NULL));
    ck_assert(cJSON_Compare(conflict, cJSON_GetObjectItem(why, "conflict"), true));
    size_t misfits = 0;
    for (const cJSON *side = cJSON_GetObjectItem(conflict, "neighbors")->child; side;
         side = side->next)
        misfits += cJSON_IsFalse(cJSON_GetObjectItem(side, "fits")) != 0;
    ck_assert_uint_gt(misfits, 0);
    cJSON_Delete(conflict);
    cJSON_Delete(why);
    weft_wave_free(wave);
}
END_TEST

START_TEST(a_check_finds_the_same_contradiction) {
    weft_generator *generator = generator_of(roads_model, CLASH);
    cJSON *report = take(weft_generator_check(generator, NULL));
    assert_json(report, "sound", "false");
    assert_json(report, "tiles", "4");
    assert_json(cJSON_GetObjectItem(report, "contradiction"), "outcome", "'impossible'");
    cJSON_Delete(report);
    weft_generator_free(generator);
}
END_TEST

START_TEST(giving_up_says_where_and_marks_it) {
    weft_wave *wave = wave_of(endless_model, NULL, "{'work_limit': 2000000}");
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_GAVE_UP);
    cJSON *why = take(weft_wave_explain(wave, NULL));
    assert_json(why, "limit", "'work'");
    const cJSON *place = cJSON_GetObjectItem(cJSON_GetObjectItem(why, "stuck"), "places")->child;
    const cJSON *marks = cJSON_GetObjectItem(why, "marks");
    ck_assert(cJSON_Compare(cJSON_GetObjectItem(place, "cell"), marks->child, true));
    ck_assert(strstr(cJSON_GetObjectItem(why, "details")->child->prev->valuestring, "half"));

    weft_output *memory = weft_output_to_memory(NULL, NULL);
    ck_assert(weft_wave_write(wave, memory, "stuck.json", json("{'trouble': true}"), NULL));
    cJSON *partial = cJSON_Parse(weft_output_bytes(memory, 0, NULL));
    ck_assert(cJSON_Compare(cJSON_GetObjectItem(partial, "trouble"), marks, true));
    cJSON_Delete(partial);
    cJSON_Delete(why);
    weft_output_free(memory);
    weft_wave_free(wave);
}
END_TEST

START_TEST(a_cancel_lasts_until_a_reset) {
    weft_wave *wave = wave_of(roads_model, NULL, NULL);
    weft_wave_cancel(wave);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_GAVE_UP);
    cJSON *stats = take(weft_wave_stats(wave, NULL, NULL));
    assert_json(stats, "limit", "'cancelled'");
    weft_wave_reset(wave, 1);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    cJSON_Delete(stats);
    weft_wave_free(wave);
}
END_TEST

START_TEST(a_limit_on_decisions_leaves_a_map_unfinished) {
    weft_wave *wave = wave_of(roads_model, NULL, "{'decision_limit': 3}");
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_UNFINISHED);
    ck_assert_uint_eq(weft_wave_count(wave, "decisions"), 3);
    weft_wave_free(wave);
}
END_TEST

static bool every_third_time(void *user) {
    return ++*(size_t *)user % 3 == 0;
}

START_TEST(an_interrupted_search_goes_on_where_it_was) {
    size_t asked = 0;
    weft_context *context = weft_context_new(NULL, NULL);
    weft_context_set_interrupt(context, every_third_time, &asked);
    weft_generator *generator =
        weft_generator_parse(context, json(endless_model), strlen(endless_model), NULL, NULL);
    weft_context_free(context);
    weft_wave *wave = weft_wave_new(generator, 1, NULL, NULL);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_RUNNING);
    uint64_t work = weft_wave_count(wave, "work");
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_RUNNING);
    ck_assert(asked == 6 && work > 0 && weft_wave_count(wave, "work") > work);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_impossible_map_names_the_tiles_and_the_constraints);
    tcase_add_test(tests, a_check_finds_the_same_contradiction);
    tcase_add_test(tests, giving_up_says_where_and_marks_it);
    tcase_add_test(tests, a_cancel_lasts_until_a_reset);
    tcase_add_test(tests, a_limit_on_decisions_leaves_a_map_unfinished);
    tcase_add_test(tests, an_interrupted_search_goes_on_where_it_was);
}
