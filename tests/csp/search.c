// Running a search: steps, limits, cancelling and the choice of values.
#include <weft/support.h>

#include "fixpoint.h"
#include "fixture.h"
#include "problems.h"

static void expect_stop(weft_stop stop) {
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_GAVE_UP);
    weft_stats stats = weft_solver_stats(solver);
    ck_assert_int_eq(stats.stop, stop);
    ck_assert_int_eq(weft_solver_step(solver, 1), WEFT_GAVE_UP);
    ck_assert_int_eq(weft_solver_next(solver), WEFT_GAVE_UP);
    ck_assert_uint_eq(weft_solver_stats(solver).work, stats.work);
}

static weft_stats stats_at_limit(weft_options options, weft_stop stop) {
    solver = weft_solver_new(pigeons(model, 20), &options, NULL);
    expect_stop(stop);
    return weft_solver_stats(solver);
}

START_TEST(work_is_limited) {
    weft_options options = strategy(_i);
    options.work_limit = 50000;
    uint64_t work = stats_at_limit(options, WEFT_STOP_WORK).work;
    ck_assert_uint_ge(work, 50000);
    ck_assert_uint_lt(work, 55000);
}

START_TEST(decisions_are_limited) {
    weft_options options = strategy(_i);
    options.decision_limit = 100;
    ck_assert_uint_eq(stats_at_limit(options, WEFT_STOP_DECISIONS).decisions, 100);
}

START_TEST(conflicts_are_limited) {
    weft_options options = strategy(_i);
    options.conflict_limit = 100;
    uint64_t conflicts = stats_at_limit(options, WEFT_STOP_CONFLICTS).conflicts;
    ck_assert_uint_ge(conflicts, 100);
    ck_assert_uint_le(conflicts, 101);
}

START_TEST(time_is_limited) {
    ck_assert_double_ge(stats_at_limit((weft_options){.time_limit = 0.01}, WEFT_STOP_TIME).seconds,
                        0.01);
}

START_TEST(a_default_limit_holds_until_it_is_lifted) {
    weft_model_defaults(pigeons(model, 6), &(weft_options){.work_limit = 100});
    solver = weft_solver_new(model, NULL, NULL);
    expect_stop(WEFT_STOP_WORK);
    ck_assert_uint_eq(count_model(model, &(weft_options){.work_limit = WEFT_UNLIMITED}), 0);
}

START_TEST(a_reset_clears_a_cancel) {
    solver = weft_solver_new(queens(model, 8), NULL, NULL);
    ck_assert_int_eq(weft_solver_step(solver, 1), WEFT_RUNNING);
    weft_solver_cancel(solver);
    expect_stop(WEFT_STOP_CANCELLED);
    weft_solver_reset(solver, 0);
    ck_assert_int_eq(weft_solver_stats(solver).stop, WEFT_STOP_NONE);
    ck_assert_uint_eq(count_solutions(solver), 92);
}

static bool cancel_at_zero(weft_store *store, void *countdown) {
    (void)store;
    if (--*(int *)countdown == 0)
        weft_solver_cancel(solver);
    return true;
}

START_TEST(a_cancel_is_seen_in_the_middle_of_a_step) {
    int countdown = 10;
    watch_fixpoints(pigeons(model, 20), cancel_at_zero, &countdown);
    solver = weft_solver_new(model, &(weft_options){.work_limit = 100000000}, NULL);
    expect_stop(WEFT_STOP_CANCELLED);
    ck_assert_uint_lt(weft_solver_stats(solver).work, 2000000);
}

START_TEST(a_step_keeps_near_its_budget) {
    solver = weft_solver_new(pigeons(model, 20), NULL, NULL);
    for (uint64_t budget = 1, before = 0; budget < 1000000; budget *= 3) {
        ck_assert_int_eq(weft_solver_step(solver, budget), WEFT_RUNNING);
        uint64_t after = weft_solver_stats(solver).work;
        ck_assert_uint_ge(after - before, budget);
        ck_assert_uint_lt(after - before, budget + 1000);
        before = after;
    }
}

START_TEST(a_budget_of_nothing_still_gets_there) {
    solver = weft_solver_new(queens(model, 6), NULL, NULL);
    for (int steps = 0; steps < 100000 && weft_solver_step(solver, 0) == WEFT_RUNNING; steps++) {
    }
    ck_assert_int_eq(weft_solver_step(solver, 0), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_eq(weft_solver_stats(solver).solutions, 1);
}

START_TEST(patching_soon_proves_one_piece_of_a_model_impossible) {
    weft_model_block(pigeons(model, 4), 20, 0, 1);
    weft_options options = {.recovery = WEFT_RECOVER_PATCH, .var_order = WEFT_VARS_IN_ORDER};
    solver = weft_solver_new(model, &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
    ck_assert_uint_lt(weft_solver_stats(solver).retractions, 1000);
}

START_TEST(orders_give_the_least_solution_first) {
    static const int64_t least[] = {0, 4, 7, 5, 2, 6, 1, 3};
    solver =
        weft_solver_new(queens(model, 8), &(weft_options){.var_order = WEFT_VARS_IN_ORDER}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    for (weft_var row = 0; row < 8; row++)
        ck_assert_int_eq(weft_solver_value(solver, row), least[row]);
}

START_TEST(only_the_ratios_of_weights_matter) {
    enum { DRAWS = 8000 };
    static const double scales[] = {1, 1e-300, 1e300}, shares[] = {0.125, 0, 0.375, 0.5};
    double weights[4], seen[4] = {0};
    for (size_t value = 0; value < 4; value++)
        weights[value] = shares[value] * scales[_i];
    weft_model_weights(model, weft_model_block(model, DRAWS, 0, 3), weights);
    weft_options options = {.var_order = WEFT_VARS_ENTROPY, .value_order = WEFT_VALUES_WEIGHTED};
    solver = weft_solver_new(model, &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    for (weft_var var = 0; var < DRAWS; var++)
        seen[weft_solver_value(solver, var)] += 1.0 / DRAWS;
    for (size_t value = 0; value < 4; value++)
        ck_assert_double_eq_tol(seen[value], shares[value], 0.02);
    ck_assert_double_eq(seen[1], 0);
}

START_TEST(a_model_with_an_error_gets_no_solver) {
    ck_assert_uint_eq(weft_model_int(model, 1, 0), WEFT_NONE);
    ck_assert_uint_eq(weft_model_int(model, 0, 1), WEFT_NONE);
    weft_error error = {0};
    ck_assert_ptr_null(weft_solver_new(model, NULL, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_INPUT);
    ck_assert_str_eq(error.message, weft_model_error(model)->message);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_loop_test(tests, work_is_limited, 0, STRATEGIES);
    tcase_add_loop_test(tests, decisions_are_limited, 0, STRATEGIES);
    tcase_add_loop_test(tests, conflicts_are_limited, 0, STRATEGIES);
    tcase_add_test(tests, time_is_limited);
    tcase_add_test(tests, a_default_limit_holds_until_it_is_lifted);
    tcase_add_test(tests, a_reset_clears_a_cancel);
    tcase_add_test(tests, a_cancel_is_seen_in_the_middle_of_a_step);
    tcase_add_test(tests, a_step_keeps_near_its_budget);
    tcase_add_test(tests, a_budget_of_nothing_still_gets_there);
    tcase_add_test(tests, patching_soon_proves_one_piece_of_a_model_impossible);
    tcase_add_test(tests, orders_give_the_least_solution_first);
    tcase_add_loop_test(tests, only_the_ratios_of_weights_matter, 0, 3);
    tcase_add_test(tests, a_model_with_an_error_gets_no_solver);
}
