// Building and searching survive the failure of any allocation.
#include <weft/support.h>

#include "problems.h"
#include "scarcity.h"
#include "suite.h"

static weft_options options;

static bool is_even(const int64_t *values, size_t count, void *user) {
    (void)count, (void)user;
    return values[0] % 2 == 0;
}

static void build(weft_model *model) {
    queens(model, 6);
    weft_model_weights(model, 0, (double[]){1, 2, 3, 4, 5, 6});
    weft_var wide = weft_model_int(model, 0, WEFT_NARROW_VALUES);
    weft_model_auxiliary(model, wide);
    weft_post_linear(model, (int64_t[]){1, -200}, (weft_var[]){wide, 0}, 2, WEFT_EQ, 0);
    weft_model_set_label(model, weft_post_predicate(model, &wide, 1, is_even, NULL), "even");
}

// A call that fails for want of memory must leave the solver failed, so only the end is looked at.
static bool interact(weft_solver *solver, uint64_t *digest, weft_error *error) {
    weft_solver_decide(solver, (weft_literal){0, WEFT_EQ, 0}, NULL);
    weft_solver_solve(solver);
    weft_solver_undo(solver);
    weft_solver_retract(solver, (weft_var[]){1, 2}, 2);
    weft_solver_solve(solver);
    if (!weft_solver_pin(solver, &(weft_literal){0, WEFT_GE, 3}, 1, error))
        return false;
    weft_solver_enable(solver, 0, false);
    weft_solver_next(solver);
    weft_solver_unpin(solver, WEFT_NONE);
    while (weft_solver_next(solver) == WEFT_SOLVED)
        *digest = *digest * 7 + (uint64_t)weft_solver_value(solver, 0);
    if (weft_solver_solve(solver) == WEFT_EXHAUSTED)
        return true;
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_FAILED);
    *error = *weft_solver_error(solver);
    return false;
}

static bool build_and_search(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_model *model = weft_model_new(allocator);
    if (!model)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "no model");
    build(model);
    weft_solver *solver = weft_solver_new(model, &options, error);
    bool ok = solver && interact(solver, digest, error);
    weft_solver_free(solver);
    weft_model_free(model);
    return ok;
}

START_TEST(any_allocation_may_fail) {
    options = strategy(_i);
    options.var_order = (weft_var_order)(WEFT_VARS_ENTROPY + _i % 4);
    options.value_order = WEFT_VALUES_WEIGHTED;
    fail_each_allocation(build_and_search);
}

static bool build_and_optimize(const weft_allocator *allocator, uint64_t *digest,
                               weft_error *error) {
    weft_model *model = weft_model_new(allocator);
    if (!model)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "no model");
    build(model);
    weft_model_maximize(model, (weft_var)weft_model_var_count(model) - 1);
    weft_solver *solver = weft_solver_new(model, NULL, error);
    while (solver && weft_solver_next(solver) == WEFT_SOLVED)
        *digest = *digest * 7 + (uint64_t)weft_solver_value(solver, 0);
    bool ok = solver && weft_solver_solve(solver) == WEFT_EXHAUSTED;
    if (ok)
        ck_assert_uint_gt(weft_solver_stats(solver).rounds, 0);
    else if (solver)
        *error = *weft_solver_error(solver);
    weft_solver_free(solver);
    weft_model_free(model);
    return ok;
}

START_TEST(any_allocation_may_fail_while_optimizing) {
    fail_each_allocation(build_and_optimize);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_allocation_may_fail_while_optimizing);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, STRATEGIES);
}
