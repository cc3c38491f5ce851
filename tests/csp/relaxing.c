// A constraint on which patches stall is relaxed, and the assignment then repaired.
#include <weft/propagator.h>

#include "fixture.h"
#include "replay.h"

enum { VALUES = 4 };

// The variables add up to this. It says nothing until all are decided, so patches cannot meet it.
static int64_t target;
static uint64_t relaxed_calls;

static int64_t violation(const weft_call *call) {
    int64_t sum = 0;
    for (weft_var var = 0; var < weft_model_var_count(model); var++)
        sum += weft_min(call->store, var);
    weft_spend(call->store, weft_model_var_count(model));
    relaxed_calls += call->relaxed;
    return sum > target ? sum - target : target - sum;
}

static bool check(const weft_call *call) {
    return violation(call) == 0;
}

static void post_sum(weft_var count, int64_t sum, bool may_relax) {
    static const weft_propagator plain = {.name = "sum", .check = check};
    static const weft_propagator measured = {"sum", check, .violation = violation};
    target = sum;
    relaxed_calls = 0;
    weft_model_block(model, count, 0, VALUES - 1);
    for (weft_var var = 2; var < count; var += 2)
        weft_post_all_different(model, (weft_var[]){var - 2, var}, 2, WEFT_BY_VALUE);
    weft_post(model, &(weft_constraint_def){may_relax ? &measured : &plain, .count = count,
                                            .wake = WEFT_WAKE_NEVER});
    weft_model_defaults(model, &(weft_options){.var_order = WEFT_VARS_FEWEST,
                                               .value_order = WEFT_VALUES_WEIGHTED,
                                               .recovery = WEFT_RECOVER_PATCH,
                                               .work_limit = 1000000});
}

START_TEST(only_a_constraint_with_a_violation_is_repaired) {
    post_sum(100, 240, _i);
    solver = weft_solver_new(model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), _i ? WEFT_SOLVED : WEFT_GAVE_UP);
    ck_assert_uint_eq(relaxed_calls > 0, (uint64_t)_i);
}

START_TEST(a_repair_is_the_same_however_it_is_sliced) {
    post_sum(100, 240, true);
    replayed_hash(model, (weft_options){.seed = (uint64_t)_i});
}

// Four variables add up to 11 at most, in two ways.
START_TEST(what_is_impossible_is_still_proved_and_every_solution_found) {
    post_sum(4, 11 + _i, true);
    solver = weft_solver_new(model, NULL, NULL);
    while (weft_solver_next(solver) == WEFT_SOLVED)
        continue;
    ck_assert_int_eq(weft_solver_solve(solver), _i ? WEFT_IMPOSSIBLE : WEFT_EXHAUSTED);
    ck_assert_uint_eq(weft_solver_stats(solver).solutions, _i ? 0 : 2);
}

static int64_t first_value(const int64_t *values, size_t count, void *user) {
    (void)count, (void)user;
    return *values;
}

START_TEST(a_repaired_solution_is_then_improved) {
    post_sum(100, 240, true);
    weft_post_cost(model, NULL, 1, first_value, NULL);
    solver = weft_solver_new(model, &(weft_options){.seed = (uint64_t)_i, .effort = 20}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_cost(solver, WEFT_NONE), weft_solver_value(solver, 0));
    ck_assert_int_le(weft_solver_value(solver, 0), 1);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_loop_test(tests, only_a_constraint_with_a_violation_is_repaired, 0, 2);
    tcase_add_loop_test(tests, a_repair_is_the_same_however_it_is_sliced, 0, 2);
    tcase_add_loop_test(tests, what_is_impossible_is_still_proved_and_every_solution_found, 0, 2);
    tcase_add_loop_test(tests, a_repaired_solution_is_then_improved, 0, 3);
}
