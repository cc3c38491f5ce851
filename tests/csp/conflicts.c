// What a conflict is said to be about, and that none outlives its cause.
#include <weft/propagator.h>

#include "fixture.h"

static bool always(const weft_call *call) {
    (void)call;
    return true;
}

static bool both_are_zero(const weft_call *call) {
    return weft_max(call->store, 0) == 0 && weft_max(call->store, 1) == 0;
}

// Once variable 0 is 0, it makes an impossible demand of variable 1 and blames another for it.
static bool blame_another(const weft_call *call) {
    return weft_max(call->store, 0) > 0 || weft_set_min(call->store, 1, 2, 0) ||
           weft_conflict(call->store, *(const weft_var *)call->data);
}

static bool first_is_one(const weft_call *call) {
    return weft_min(call->store, 0) == 1;
}

static bool explain_demand(const weft_call *call, const weft_deduction *deduction) {
    ck_assert_uint_eq(deduction->var, 1);
    weft_because_at_most(call->store, 0, 0);
    return true;
}

START_TEST(a_failed_narrowing_is_explained_whatever_is_blamed) {
    static const weft_propagator blaming = {.name = "blaming",
                                            .check = first_is_one,
                                            .propagate = blame_another,
                                            .explain = explain_demand};
    static const weft_var blamed[] = {0, WEFT_NONE};
    weft_model_block(model, 2, 0, 1);
    weft_post(model,
              &(weft_constraint_def){.propagator = &blaming, .data = &blamed[_i], .count = 2});
    solver = weft_solver_new(model, &(weft_options){.recovery = WEFT_RECOVER_LEARN}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_eq(weft_solver_stats(solver).nogoods, 1);
    ck_assert_uint_eq(weft_solver_stats(solver).conflict_var, blamed[_i]);
}

// Pauses before it objects to variable 0 being 1, so that undoing meets that conflict.
static bool object_slowly(const weft_call *call) {
    if (weft_min(call->store, 0) == 0)
        return true;
    return call->resumed ? weft_conflict_because(call->store, 0, "it is 1")
                         : weft_pause(call->store);
}

START_TEST(a_conflict_that_is_undone_is_not_taken_for_the_next) {
    static const weft_propagator slow = {
        .name = "slow", .check = always, .propagate = object_slowly};
    static const weft_propagator silent = {.name = "silent", .check = both_are_zero};
    weft_model_block(model, 2, 0, 1);
    weft_post(model, &(weft_constraint_def){.propagator = &slow, .count = 1});
    weft_constraint other =
        weft_post(model, &(weft_constraint_def){.propagator = &silent, .count = 2});
    solver = weft_solver_new(model, NULL, NULL);
    ck_assert(weft_solver_decide(solver, (weft_literal){0, WEFT_EQ, 1}, NULL));
    ck_assert_int_eq(weft_solver_step(solver, 1), WEFT_RUNNING);
    ck_assert(weft_solver_undo(solver));
    ck_assert(weft_solver_decide(solver, (weft_literal){0, WEFT_EQ, 0}, NULL));
    ck_assert(weft_solver_decide(solver, (weft_literal){1, WEFT_EQ, 1}, NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    weft_stats stats = weft_solver_stats(solver);
    ck_assert_uint_eq(stats.conflicts, 1);
    ck_assert_uint_eq(stats.conflict_constraint, other);
    ck_assert_uint_eq(stats.conflict_var, WEFT_NONE);
    ck_assert_ptr_null(stats.conflict_reason);
}

START_TEST(a_conflict_names_the_constraint_that_was_posted) {
    weft_model_block(model, 3, 0, 2);
    // Three variables with two values between them: only the second part of the constraint sees it.
    for (weft_var var = 0; var < 3; var++)
        weft_post_linear(model, NULL, &var, 1, WEFT_LE, 1);
    weft_constraint posted =
        weft_post_all_different(model, (weft_var[]){0, 1, 2}, 3, WEFT_BY_DOMAIN);
    solver = weft_solver_new(model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
    ck_assert_uint_eq(weft_solver_stats(solver).decisions, 0);
    ck_assert_uint_eq(weft_solver_stats(solver).conflict_constraint, posted);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_loop_test(tests, a_failed_narrowing_is_explained_whatever_is_blamed, 0, 2);
    tcase_add_test(tests, a_conflict_that_is_undone_is_not_taken_for_the_next);
    tcase_add_test(tests, a_conflict_names_the_constraint_that_was_posted);
}
