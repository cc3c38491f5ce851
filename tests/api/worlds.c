// Endless worlds: reading and writing their regions.
#include "api_support.h"

#define FAR (INT64_C(1) << 60)

static weft_endless *world_of(const weft_context *context) {
    weft_generator *generator =
        weft_generator_parse(context, json(roads_model), strlen(roads_model), NULL, NULL);
    weft_state state = WEFT_STATE_FAILED;
    weft_endless *world = weft_endless_new(generator, 7, json("{'block_size': 8}"), &state, NULL);
    weft_generator_free(generator);
    ck_assert(state == WEFT_STATE_SOLVED && weft_endless_block_size(world) == 8);
    return world;
}

START_TEST(regions_agree_through_a_handle_that_outlives_the_first) {
    weft_endless *world = world_of(NULL), *shared = weft_endless_share(world, NULL);
    uint32_t whole[CELLS], row[WIDTH];
    ck_assert(weft_endless_cells(world, FAR, -3, WIDTH, HEIGHT, whole, CELLS, NULL));
    weft_endless_free(world);
    weft_endless *third = weft_endless_share(shared, NULL);
    weft_endless_free(shared);
    ck_assert(weft_endless_cells(third, FAR, -1, WIDTH, 1, row, WIDTH, NULL));
    ck_assert_mem_eq(row, &whole[(size_t)2 * WIDTH], sizeof row);
    cJSON *tally = take(weft_endless_tally(third, 0, 0, 32, 32, NULL));
    ck_assert_int_ge(cJSON_GetObjectItem(tally, "blocks")->valueint, 16);
    cJSON_Delete(tally);
    weft_endless_free(third);
}
END_TEST

static void run_backwards(void *user, size_t count, weft_task_callback *task, void *shared) {
    *(size_t *)user = count;
    while (count > 0)
        task(shared, --count);
}

static void note_progress(void *user, double done) {
    *(double *)user = done;
}

START_TEST(a_region_is_the_same_however_its_work_is_cut) {
    size_t tasks = 0;
    double done = 0;
    weft_context *context = weft_context_new(NULL, NULL);
    weft_context_set_threads(context, 3, run_backwards, &tasks);
    weft_context_set_progress(context, note_progress, &done);
    weft_endless *plain = world_of(NULL), *cut = world_of(context);
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    ck_assert(weft_endless_write(plain, -50, 9, 120, 10, memory, "plain.csv", NULL, NULL));
    ck_assert(weft_endless_write(cut, -50, 9, 120, 10, memory, "cut.csv", NULL, NULL));
    ck_assert(tasks == 3 && done == 1);
    ck_assert(strcmp(weft_output_bytes(memory, 0, NULL), weft_output_bytes(memory, 1, NULL)) == 0);
    cJSON *one = take(weft_endless_stats(plain, NULL)),
          *other = take(weft_endless_stats(cut, NULL));
    ck_assert(cJSON_GetObjectItem(one, "blocks")->valueint > 0 && cJSON_Compare(one, other, true));
    ASSERT_FAILS(!weft_endless_write(cut, 0, 0, 8, 8, memory, "a.gif", NULL, &error),
                 WEFT_ERROR_INPUT, "a world takes many");
    ASSERT_FAILS(!weft_endless_write(cut, INT64_MAX, 0, 8, 8, memory, "a.csv", NULL, &error),
                 WEFT_ERROR_LIMIT, "of the origin");
    cJSON_Delete(one);
    cJSON_Delete(other);
    weft_output_free(memory);
    weft_endless_free(plain);
    weft_endless_free(cut);
    weft_context_free(context);
}
END_TEST

START_TEST(rules_that_fill_nothing_have_an_impossible_world) {
    weft_generator *loner =
        generator_of("{'tiles': [{'name': 'loner', 'sockets': ['a', 'b', 'c', 'd']}]}", NULL);
    weft_state state = WEFT_STATE_SOLVED;
    ck_assert(!weft_endless_new(loner, 1, NULL, &state, NULL) && state == WEFT_STATE_IMPOSSIBLE);
    weft_generator_free(loner);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, regions_agree_through_a_handle_that_outlives_the_first);
    tcase_add_test(tests, a_region_is_the_same_however_its_work_is_cut);
    tcase_add_test(tests, rules_that_fill_nothing_have_an_impossible_world);
}
