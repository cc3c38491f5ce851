// Solving, enumerating, optimising and inventing puzzles.
#include "api_support.h"

#define PAIR "var 1..3: x :: output_var; var 1..3: y :: output_var; constraint int_lt(x, y);"

static weft_puzzle_search *search_of(const char *text, const char *format, const char *options) {
    weft_error error = {0};
    weft_puzzle_file *file = weft_puzzle_file_parse(NULL, text, strlen(text), json(format), &error);
    ck_assert_msg(file, "%s", error.message);
    weft_puzzle_search *search = weft_puzzle_search_new(file, json(options), NULL);
    weft_puzzle_file_free(file);
    return search;
}

static size_t count_solutions(weft_puzzle_search *search) {
    size_t count = 0;
    weft_state state = WEFT_STATE_RUNNING;
    while (state == WEFT_STATE_RUNNING || state == WEFT_STATE_SOLVED) {
        state = weft_puzzle_search_step(search, 5, NULL);
        count += state == WEFT_STATE_SOLVED;
    }
    ck_assert_int_eq(state, WEFT_STATE_EXHAUSTED);
    ck_assert_uint_eq(weft_puzzle_search_count(search, "solutions"), count);
    return count;
}

START_TEST(solutions_are_counted_without_being_kept) {
    weft_puzzle_search *search =
        search_of(PAIR "solve satisfy;", "{'format': 'flatzinc'}", "{'count_only': true}");
    int64_t value = 0;
    ck_assert_uint_eq(count_solutions(search), 3);
    ASSERT_FAILS(!weft_puzzle_search_objective(search, &value, &error), WEFT_ERROR_INPUT,
                 "kept no");
    weft_puzzle_search_free(search);
}
END_TEST

START_TEST(the_last_solution_is_the_best) {
    weft_puzzle_search *search =
        search_of(PAIR "solve maximize x;", "{'format': 'flatzinc'}", NULL);
    int64_t best = 0;
    ck_assert_uint_gt(count_solutions(search), 0);
    ck_assert(weft_puzzle_search_objective(search, &best, NULL) && best == 2);
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    ck_assert(weft_puzzle_search_write(search, memory, NULL, "json", NULL));
    cJSON *answer = cJSON_Parse(weft_output_bytes(memory, 0, NULL));
    assert_json(answer, NULL, "{'x': 2, 'y': 3}");
    ck_assert(!weft_puzzle_search_write(search, memory, NULL, "png", NULL));
    cJSON_Delete(answer);
    weft_output_free(memory);
    weft_puzzle_search_free(search);
}
END_TEST

START_TEST(one_search_serves_each_puzzle_of_a_file) {
    weft_puzzle_search *search = search_of(
        ".................................................................................\n"
        "11...............................................................................\n",
        "{'format': 'sudoku'}", NULL);
    weft_puzzle_search_cancel(search);
    ck_assert_int_eq(weft_puzzle_search_next(search, NULL), WEFT_STATE_GAVE_UP);
    ck_assert(weft_puzzle_search_start(search, 1, 0, NULL));
    ck_assert_int_eq(weft_puzzle_search_next(search, NULL), WEFT_STATE_IMPOSSIBLE);
    cJSON *why = take(weft_puzzle_search_explain(search, NULL));
    assert_json(why, "message", "'there is no solution'");
    assert_json(why, "clash",
                "{'members': [{'constraint': 'row 1 has each value once'}, {'constraint': 'r1c1 is "
                "1'}, {'constraint': 'r1c2 is 1'}], 'minimal': true}");
    ASSERT_FAILS(!weft_puzzle_search_start(search, 2, 0, &error), WEFT_ERROR_INPUT, "no puzzle 2");
    ck_assert(weft_puzzle_search_start(search, 0, 9, NULL));
    ck_assert_int_eq(weft_puzzle_search_next(search, NULL), WEFT_STATE_SOLVED);
    cJSON *stats = take(weft_puzzle_search_stats(search, NULL));
    assert_json(stats, "seed", "'9'");
    cJSON_Delete(stats);
    cJSON_Delete(why);
    weft_puzzle_search_free(search);
}
END_TEST

START_TEST(an_invented_puzzle_reads_back_with_one_solution) {
    weft_puzzle_file *file =
        weft_puzzle_file_invent(NULL, 3, json("{'format': 'slitherlink', 'size': [4, 3]}"), NULL);
    cJSON *about = take(weft_puzzle_file_describe(file, 0, NULL));
    assert_json(about, "format", "'slitherlink'");
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    ck_assert(weft_puzzle_file_write(file, 0, memory, NULL, "plain", NULL));
    weft_puzzle_search *search =
        search_of(weft_output_bytes(memory, 0, NULL), "{'format': 'slitherlink'}", NULL);
    ck_assert_uint_eq(count_solutions(search), 1);
    weft_puzzle_search_free(search);
    weft_output_free(memory);
    cJSON_Delete(about);
    weft_puzzle_file_free(file);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, solutions_are_counted_without_being_kept);
    tcase_add_test(tests, the_last_solution_is_the_best);
    tcase_add_test(tests, one_search_serves_each_puzzle_of_a_file);
    tcase_add_test(tests, an_invented_puzzle_reads_back_with_one_solution);
}
