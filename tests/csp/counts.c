// Known numbers of solutions, at every propagation level and with every recovery.
#include <weft/support.h>

#include "problems.h"
#include "suite.h"

static void expect_count(weft_model *model, weft_options options, uint64_t count) {
    ck_assert_uint_eq(count_model(model, &options), count);
    weft_model_free(model);
}

START_TEST(queens_are_counted) {
    static const uint64_t counts[] = {1, 0, 0, 2, 10, 4, 40, 92};
    for (uint32_t size = 1; size <= WEFT_LENGTH(counts); size++)
        expect_count(queens(weft_model_new(NULL), size), strategy(_i), counts[size - 1]);
}

START_TEST(latin_squares_are_counted) {
    static const uint64_t counts[] = {1, 2, 12, 576};
    for (uint32_t size = 1; size <= WEFT_LENGTH(counts); size++)
        expect_count(latin_square(weft_model_new(NULL), size), strategy(_i), counts[size - 1]);
}

START_TEST(the_orders_change_no_count) {
    weft_options options = strategy(_i);
    for (int vars = WEFT_VARS_ENTROPY; vars <= WEFT_VARS_FAILURES; vars++)
        for (int values = WEFT_VALUES_WEIGHTED; values <= WEFT_VALUES_IN_ORDER; values++) {
            options.var_order = (weft_var_order)vars;
            options.value_order = (weft_value_order)values;
            expect_count(queens(weft_model_new(NULL), 7), options, 40);
        }
}

START_TEST(pigeons_are_proved_impossible) {
    expect_count(pigeons(weft_model_new(NULL), 6), strategy(_i), 0);
}

START_TEST(a_model_without_variables_has_one_solution) {
    expect_count(weft_model_new(NULL), strategy(_i), 1);
}

// Ways to pay 100 in coins of 5, 10, 25 and 50, and the rest in ones.
START_TEST(change_is_counted) {
    static const int64_t coins[] = {50, 25, 10, 5};
    weft_model *model = weft_model_new(NULL);
    weft_var vars[WEFT_LENGTH(coins)];
    for (size_t i = 0; i < WEFT_LENGTH(coins); i++)
        vars[i] = weft_model_int(model, 0, 100 / coins[i]);
    weft_post_linear(model, coins, vars, WEFT_LENGTH(coins), WEFT_LE, 100);
    expect_count(model, strategy(_i), 292);
}

START_TEST(each_value_of_a_wide_variable_comes_once) {
    weft_model *model = weft_model_new(NULL);
    weft_model_int(model, -WEFT_NARROW_VALUES, WEFT_NARROW_VALUES);
    weft_options options = strategy(_i);
    options.value_order = WEFT_VALUES_WEIGHTED;
    expect_count(model, options, 2 * WEFT_NARROW_VALUES + 1);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, queens_are_counted, 0, STRATEGIES);
    tcase_add_loop_test(tests, latin_squares_are_counted, 0, STRATEGIES);
    tcase_add_loop_test(tests, the_orders_change_no_count, 0, STRATEGIES);
    tcase_add_loop_test(tests, pigeons_are_proved_impossible, 0, STRATEGIES);
    tcase_add_loop_test(tests, a_model_without_variables_has_one_solution, 0, STRATEGIES);
    tcase_add_loop_test(tests, change_is_counted, 0, STRATEGIES);
    tcase_add_loop_test(tests, each_value_of_a_wide_variable_comes_once, 0, STRATEGIES);
}
