// Whatever a binding's user does wrong is an error, and no crash.
#include "api_support.h"

#define REFUSED(failed, words) ASSERT_FAILS(failed, WEFT_ERROR_INPUT, words)

START_TEST(a_null_generator_is_refused) {
    uint32_t cells[1] = {0};
    uint8_t pixels[4];
    REFUSED(!weft_generator_load(NULL, NULL, NULL, &error), "NULL");
    REFUSED(!weft_generator_parse(NULL, NULL, 5, NULL, &error), "empty");
    REFUSED(!weft_verify_files(NULL, "a.json", NULL, NULL, &error), "NULL");
    REFUSED(!weft_generator_describe(NULL, &error), "NULL");
    REFUSED(!weft_generator_pack(NULL, &error), "NULL");
    REFUSED(!weft_generator_check(NULL, &error), "NULL");
    REFUSED(!weft_generator_verify(NULL, cells, 1, &error), "NULL");
    REFUSED(!weft_generator_render_tiles(NULL, pixels, 4, &error), "NULL");
    REFUSED(!weft_generator_write_poses(NULL, NULL, NULL, &error), "NULL");
    REFUSED(!weft_generator_can_write(NULL, 0, 0, "a.png", NULL, &error), "NULL");
    REFUSED(!weft_wave_new(NULL, 0, NULL, &error), "NULL");
    REFUSED(!weft_endless_new(NULL, 0, NULL, NULL, &error), "NULL");
    ck_assert(!weft_generator_width(NULL) && !weft_generator_height(NULL) &&
              !weft_generator_depth(NULL) && !weft_generator_cell_count(NULL) &&
              !weft_generator_pose_count(NULL) && !weft_generator_path_count(NULL) &&
              !weft_generator_input(NULL, 0) && !weft_generator_design(NULL) &&
              !weft_generator_map(NULL) && !weft_limit(NULL) && !weft_limit("nothing"));
    weft_generator_free(NULL);
    weft_free(NULL);
    weft_context_set_reader(NULL, NULL, NULL);
    weft_context_set_interrupt(NULL, NULL, NULL);
    weft_context_set_progress(NULL, NULL, NULL);
    weft_context_set_threads(NULL, 2, NULL, NULL);
    weft_context_free(NULL);
}
END_TEST

START_TEST(a_null_wave_is_refused) {
    REFUSED(weft_wave_solve(NULL, &error) == WEFT_STATE_FAILED, "NULL");
    REFUSED(weft_wave_step(NULL, 1, &error) == WEFT_STATE_FAILED, "NULL");
    REFUSED(weft_wave_decide(NULL, &error) == WEFT_STATE_FAILED, "NULL");
    REFUSED(weft_wave_propagate(NULL, &error) == WEFT_STATE_FAILED, "NULL");
    REFUSED(!weft_wave_cells(NULL, NULL, 0, &error), "NULL");
    REFUSED(!weft_wave_candidates(NULL, 0, NULL, 0, &error), "NULL");
    REFUSED(!weft_wave_walk(NULL, 0, &error), "NULL");
    REFUSED(!weft_wave_pin(NULL, 0, "[]", &error), "NULL");
    REFUSED(!weft_wave_redo(NULL, "{}", &error), "NULL");
    REFUSED(!weft_wave_stats(NULL, NULL, &error), "NULL");
    REFUSED(!weft_wave_conflict(NULL, &error), "NULL");
    REFUSED(!weft_wave_explain(NULL, &error), "NULL");
    REFUSED(!weft_wave_render(NULL, NULL, NULL, 0, NULL, NULL, &error), "NULL");
    REFUSED(!weft_wave_write(NULL, NULL, NULL, NULL, &error), "NULL");
    ck_assert(weft_wave_progress(NULL) == 0 && !weft_wave_undo(NULL) &&
              !weft_wave_count(NULL, "work") && !weft_wave_solver(NULL));
    weft_wave_reset(NULL, 0);
    weft_wave_cancel(NULL);
    weft_wave_unpin(NULL, 0);
    weft_wave_free(NULL);
}
END_TEST

START_TEST(null_worlds_outputs_and_job_lists_are_refused) {
    REFUSED(!weft_endless_share(NULL, &error), "NULL");
    REFUSED(!weft_endless_cells(NULL, 0, 0, 1, 1, NULL, 0, &error), "NULL");
    REFUSED(!weft_endless_tally(NULL, 0, 0, 1, 1, &error), "NULL");
    REFUSED(!weft_endless_write(NULL, 0, 0, 1, 1, NULL, NULL, NULL, &error), "NULL");
    REFUSED(!weft_endless_stats(NULL, &error), "NULL");
    REFUSED(!weft_output_to_callback(NULL, NULL, NULL, &error), "NULL");
    REFUSED(!weft_output_append(NULL, "a", "b", 1, &error), "NULL");
    REFUSED(!weft_output_flush(NULL, &error), "NULL");
    REFUSED(!weft_output_commit(NULL, &error), "NULL");
    REFUSED(!weft_output_format(NULL, NULL, NULL, &error), "format");
    REFUSED(!weft_job_list_load(NULL, NULL, &error), "NULL");
    REFUSED(!weft_job_list_describe(NULL, 0, &error), "NULL");
    REFUSED(!weft_job_list_generator(NULL, 0, NULL, &error), "NULL");
    ck_assert(!weft_endless_block_size(NULL) && !weft_output_count(NULL) &&
              !weft_output_name(NULL, 0) && !weft_output_bytes(NULL, 0, NULL) &&
              !weft_job_list_count(NULL));
    weft_endless_free(NULL);
    weft_output_clear(NULL);
    weft_output_free(NULL);
    weft_job_list_free(NULL);
}
END_TEST

START_TEST(null_puzzles_are_refused) {
    REFUSED(!weft_puzzle_file_load(NULL, NULL, NULL, &error), "NULL");
    REFUSED(!weft_puzzle_file_parse(NULL, NULL, 1, NULL, &error), "NULL");
    REFUSED(!weft_puzzle_file_describe(NULL, 0, &error), "NULL");
    REFUSED(!weft_puzzle_file_can_write(NULL, "json", &error), "NULL");
    REFUSED(!weft_puzzle_file_write(NULL, 0, NULL, NULL, NULL, &error), "NULL");
    REFUSED(!weft_puzzle_search_new(NULL, NULL, &error), "NULL");
    REFUSED(!weft_puzzle_search_start(NULL, 0, 0, &error), "NULL");
    REFUSED(weft_puzzle_search_next(NULL, &error) == WEFT_STATE_FAILED, "NULL");
    REFUSED(!weft_puzzle_search_write(NULL, NULL, NULL, NULL, &error), "NULL");
    REFUSED(!weft_puzzle_search_objective(NULL, NULL, &error), "NULL");
    REFUSED(!weft_puzzle_search_stats(NULL, &error), "NULL");
    REFUSED(!weft_puzzle_search_explain(NULL, &error), "NULL");
    ck_assert(!weft_puzzle_file_count(NULL) && !weft_puzzle_search_count(NULL, "work") &&
              !weft_puzzle_search_solver(NULL));
    weft_puzzle_search_cancel(NULL);
    weft_puzzle_search_free(NULL);
    weft_puzzle_file_free(NULL);
}
END_TEST

START_TEST(bad_indices_and_buffers_leave_the_handles_usable) {
    weft_generator *generator = generator_of(roads_model, NULL);
    weft_wave *wave = solved_roads(1, NULL);
    weft_endless *world = weft_endless_new(generator, 1, NULL, NULL, NULL);
    weft_output *disk = weft_output_to_disk(NULL, NULL);
    uint32_t cells[CELLS] = {99};
    double shares[8];
    REFUSED(!weft_generator_verify(generator, cells, CELLS - 1, &error), "47 cells");
    cJSON *verdict = take(weft_generator_verify(generator, cells, CELLS, NULL));
    assert_json(verdict, "sound", "false");
    cJSON_Delete(verdict);
    REFUSED(!weft_wave_cells(wave, cells, CELLS - 1, &error), "48 are needed");
    REFUSED(!weft_wave_cells(wave, NULL, CELLS, &error), "NULL");
    REFUSED(!weft_wave_candidates(wave, CELLS, shares, 8, &error), "no cell 48");
    REFUSED(!weft_wave_candidates(wave, 0, shares, 7, &error), "8 are needed");
    REFUSED(!weft_wave_walk(wave, 0, &error), "no path 0");
    REFUSED(!weft_wave_pin(wave, WEFT_NONE, json("'field'"), &error), "no cell");
    REFUSED(!weft_wave_pin(wave, 0, NULL, &error), "NULL");
    REFUSED(!weft_wave_pin(wave, 0, "[]", &error), "");
    REFUSED(!weft_wave_pin(wave, 0, "[1]", &error), "expected a string");
    REFUSED(!weft_wave_redo(wave, json("{'at': [0, 0, -2147483647], 'size': [1, 1]}"), &error),
            "inside the map");
    REFUSED(!weft_wave_write(wave, NULL, "a.csv", NULL, &error), "NULL");
    REFUSED(!weft_wave_write(wave, disk, NULL, json("{'format': 'csv'}"), &error), "NULL");
    REFUSED(!weft_endless_cells(world, 0, 0, 7, 7, cells, CELLS, &error), "49 are needed");
    ck_assert(!weft_endless_cells(world, 0, 0, UINT32_MAX, UINT32_MAX, cells, CELLS, NULL));
    ck_assert(!weft_endless_cells(world, INT64_MIN, 0, 1, 1, cells, CELLS, NULL));
    ck_assert(!weft_endless_write(world, 0, 0, 0, 0, disk, "a.csv", NULL, NULL));
    ck_assert(!weft_wave_count(wave, "nothing") && !weft_wave_count(wave, NULL));
    ck_assert(!weft_generator_input(generator, SIZE_MAX) && !weft_output_bytes(disk, 0, NULL));
    weft_generator_free(generator);
    ck_assert(weft_endless_cells(world, 0, 0, WIDTH, HEIGHT, cells, CELLS, NULL));
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    weft_output_free(disk);
    weft_endless_free(world);
    weft_wave_free(wave);
}
END_TEST

START_TEST(bad_options_are_named) {
    static const char *const cases[][2] = {
        {"{'sise': [4, 4]}", "options: unknown key \"sise\"; did you mean \"size\"?"},
        {"{'size': [4, 0]}", "options: size: "},
        {"{'size': 4}", "options: size: "},
        {"{'redo': [{'at': [0, 0]}]}", "options: redo[0]: "},
        {"{'constraints': [{'type': 'pni'}]}", "options.constraints[0]"},
        {"{'constraints': 3}", "options.constraints"},
        {"[]", "expected an object"},
        {"{", "options: "},
        {"", "options: "},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        REFUSED(!weft_generator_parse(NULL, json(roads_model), strlen(roads_model),
                                      json(cases[k][0]), &error),
                cases[k][1]);
    weft_generator *generator = generator_of(roads_model, NULL);
    REFUSED(!weft_wave_new(generator, 0, json("{'order': 'entrophy'}"), &error), "entropy");
    REFUSED(!weft_wave_new(generator, 0, json("{'time_limit': -1}"), &error), "time_limit");
    REFUSED(!weft_endless_new(generator, 0, json("{'seed': 1}"), NULL, &error), "unknown key");
    REFUSED(!weft_generator_can_write(generator, 0, 0, "a.png", json("{'scale': 257}"), &error),
            "scale");
    REFUSED(!weft_puzzle_file_invent(NULL, 0, json("{'format': 'json'}"), &error), "invented");
    weft_generator_free(generator);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_null_generator_is_refused);
    tcase_add_test(tests, a_null_wave_is_refused);
    tcase_add_test(tests, null_worlds_outputs_and_job_lists_are_refused);
    tcase_add_test(tests, null_puzzles_are_refused);
    tcase_add_test(tests, bad_indices_and_buffers_leave_the_handles_usable);
    tcase_add_test(tests, bad_options_are_named);
}
