// Constraints written as plain functions.
#include "harness.h"
#include "suite.h"

// An arbitrary relation: it hashes the values, and allows about two tuples in three.
static bool scattered(const int64_t *values, size_t count, void *salt) {
    weft_random hash = *(weft_random *)salt;
    for (size_t i = 0; i < count; i++)
        hash.state = weft_random_next(&hash) + (uint64_t)values[i];
    return !random_one_in(&hash, 3);
}

static void post_scattered(instance *it) {
    weft_random *salt = WEFT_NEW(it->pool, weft_random, 1);
    salt->state = weft_random_next(&it->random);
    scope vars = instance_scope(it, 0, 4);
    instance_expect(it, weft_post_predicate(it->model, vars.vars, vars.count, scattered, salt),
                    vars, scattered, salt);
}

START_TEST(agrees_with_brute_force) {
    harness_check(post_scattered);
}

static bool square_of(const int64_t *values, size_t count, void *user) {
    (void)count, (void)user;
    return values[0] * values[1] == values[2];
}

static weft_stats solve_root(int64_t max, weft_propagation level) {
    weft_model *model = weft_model_new(NULL);
    weft_var root = weft_model_int(model, 0, max), square = weft_model_int(model, 490000, 490000);
    weft_post_predicate(model, (weft_var[]){root, root, square}, 3, square_of, NULL);
    weft_solver *solver = weft_solver_new(model, &(weft_options){.propagation = level}, NULL);
    ck_assert_int_eq(weft_solver_next(solver), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_value(solver, root), 700);
    weft_stats stats = weft_solver_stats(solver);
    ck_assert_int_eq(weft_solver_next(solver), WEFT_EXHAUSTED);
    weft_solver_free(solver);
    weft_model_free(model);
    return stats;
}

START_TEST(a_repeated_last_variable_is_forward_checked) {
    ck_assert_uint_eq(solve_root(1000, WEFT_PROPAGATE_FULL).decisions, 0);
    ck_assert_uint_eq(solve_root(1000, WEFT_PROPAGATE_FORWARD).decisions, 0);
    ck_assert_uint_ge(solve_root(1000, WEFT_PROPAGATE_CHECK).conflicts, 700);
}

START_TEST(a_wide_last_variable_is_trimmed) {
    ck_assert_uint_lt(solve_root(20000, WEFT_PROPAGATE_FULL).conflicts,
                      solve_root(20000, WEFT_PROPAGATE_CHECK).conflicts / 10);
}

static bool above_a_million(const int64_t *values, size_t count, void *user) {
    (void)count, (void)user;
    return values[0] > 1000000;
}

START_TEST(a_vast_range_is_not_walked) {
    weft_model *model = weft_model_new(NULL);
    weft_var var = weft_model_int(model, -WEFT_MAX_VALUE, WEFT_MAX_VALUE);
    weft_post_predicate(model, &var, 1, above_a_million, NULL);
    weft_solver *solver = weft_solver_new(model, &(weft_options){.work_limit = 10000}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_GAVE_UP);
    ck_assert_uint_lt(weft_solver_stats(solver).work, 11000);
    weft_solver_free(solver);
    weft_model_free(model);
}

START_TEST(bad_arguments_are_errors) {
    weft_model *model = weft_model_new(NULL);
    weft_var var = weft_model_int(model, 0, 1) + (weft_var)_i;
    ck_assert_uint_eq(weft_post_predicate(model, &var, 1, _i ? above_a_million : NULL, NULL),
                      WEFT_NONE);
    ck_assert_int_eq(weft_model_error(model)->status, WEFT_ERROR_INPUT);
    weft_model_free(model);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, agrees_with_brute_force);
    tcase_add_test(tests, a_repeated_last_variable_is_forward_checked);
    tcase_add_test(tests, a_wide_last_variable_is_trimmed);
    tcase_add_test(tests, a_vast_range_is_not_walked);
    tcase_add_loop_test(tests, bad_arguments_are_errors, 0, 2);
}
