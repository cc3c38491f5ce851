// Linear constraints.
#include "harness.h"
#include "suite.h"

typedef struct equation {
    int64_t coefficients[MAX_SCOPE], constant;
    weft_relation relation;
} equation;

static bool holds(const int64_t *values, size_t count, void *data) {
    const equation *stated = data;
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += stated->coefficients[i] * values[i];
    return relation_holds(sum, stated->relation, stated->constant);
}

static void post_equation(instance *it, scope vars, equation *stated) {
    stated->relation = (weft_relation)random_between(&it->random, WEFT_EQ, WEFT_GE);
    weft_constraint posted = weft_post_linear(it->model, stated->coefficients, vars.vars,
                                              vars.count, stated->relation, stated->constant);
    instance_expect(it, posted, vars, holds, stated);
}

static void post_small(instance *it) {
    scope vars = instance_scope(it, 0, 4);
    equation *stated = WEFT_NEW(it->pool, equation, 1);
    for (size_t i = 0; i < vars.count; i++)
        stated->coefficients[i] = random_between(&it->random, -3, 3);
    stated->constant = random_between(&it->random, -4, 4);
    post_equation(it, vars, stated);
}

START_TEST(agrees_with_brute_force) {
    harness_check(post_small);
}

// Sums that reach the limit in both directions, against constants at and beyond it.
static void post_extreme(instance *it) {
    static const int64_t constants[] = {INT64_MIN,          -WEFT_MAX_VALUE, -1,       0, 1,
                                        WEFT_MAX_VALUE - 1, WEFT_MAX_VALUE,  INT64_MAX};
    equation *stated = WEFT_NEW(it->pool, equation, 1);
    scope vars = {.count = 2};
    int64_t sign = random_one_in(&it->random, 2) ? 1 : -1;
    for (size_t i = 0; i < vars.count; i++, sign = -sign) {
        bool large_values = random_one_in(&it->random, 2);
        vars.vars[i] = instance_range(it, 0, large_values ? WEFT_MAX_VALUE : 1);
        stated->coefficients[i] = large_values ? sign : sign * WEFT_MAX_VALUE;
    }
    stated->constant = constants[weft_random_below(&it->random, WEFT_LENGTH(constants))];
    post_equation(it, vars, stated);
}

START_TEST(agrees_at_the_limits) {
    harness_check(post_extreme);
}

START_TEST(a_sum_that_could_overflow_is_an_error) {
    static const int64_t coefficients[][2] = {{1, 1},         {-1, -1},       {2, 0},
                                              {INT64_MAX, 0}, {INT64_MIN, 0}, {INT64_MAX, -1}};
    weft_model *model = weft_model_new(NULL);
    weft_var var = weft_model_int(model, 0, WEFT_MAX_VALUE);
    ck_assert_uint_eq(
        weft_post_linear(model, coefficients[_i], (weft_var[]){var, var}, 2, WEFT_EQ, 0),
        WEFT_NONE);
    ck_assert_int_eq(weft_model_error(model)->status, WEFT_ERROR_LIMIT);
    weft_model_free(model);
}

static weft_model *two_wide_variables(void) {
    weft_model *model = weft_model_new(NULL);
    weft_model_int(model, 0, INT64_C(1) << 50);
    weft_model_int(model, 0, INT64_C(1) << 50);
    return model;
}

static const weft_var both[] = {0, 1};

START_TEST(wide_variables_are_solved_by_halving) {
    weft_model *model = two_wide_variables();
    weft_post_linear(model, NULL, both, 2, WEFT_EQ, 1000000000000);
    weft_post_linear(model, (int64_t[]){1, -3}, both, 2, WEFT_EQ, 4);
    weft_solver *solver = weft_solver_new(model, &(weft_options){.work_limit = 100000}, NULL);
    ck_assert_int_eq(weft_solver_next(solver), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_value(solver, 0), 750000000001);
    ck_assert_int_eq(weft_solver_value(solver, 1), 249999999999);
    ck_assert_int_eq(weft_solver_next(solver), WEFT_EXHAUSTED);
    weft_solver_free(solver);
    weft_model_free(model);
}

static void expect_outcome(weft_model *model, weft_outcome outcome) {
    weft_solver *solver = weft_solver_new(model, &(weft_options){.work_limit = 10000}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), outcome);
    weft_solver_free(solver);
    weft_model_free(model);
}

START_TEST(parity_and_cancelling_terms_are_seen_at_once) {
    weft_model *model = two_wide_variables();
    weft_post_linear(model, (int64_t[]){2, -2}, both, 2, WEFT_EQ, 1);
    expect_outcome(model, WEFT_IMPOSSIBLE);
    model = two_wide_variables();
    weft_post_linear(model, (int64_t[]){1, -1}, (weft_var[]){0, 0}, 2, WEFT_GE, 1);
    expect_outcome(model, WEFT_IMPOSSIBLE);
}

START_TEST(bounds_that_creep_are_stopped_by_the_work_limit) {
    weft_model *model = two_wide_variables();
    weft_post_linear(model, (int64_t[]){1, -1}, both, 2, WEFT_GE, 1);
    weft_post_linear(model, (int64_t[]){1, -1}, both, 2, WEFT_LE, -1);
    expect_outcome(model, WEFT_GAVE_UP);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, agrees_with_brute_force);
    tcase_add_test(tests, agrees_at_the_limits);
    tcase_add_loop_test(tests, a_sum_that_could_overflow_is_an_error, 0, 6);
    tcase_add_test(tests, wide_variables_are_solved_by_halving);
    tcase_add_test(tests, parity_and_cancelling_terms_are_seen_at_once);
    tcase_add_test(tests, bounds_that_creep_are_stopped_by_the_work_limit);
}
