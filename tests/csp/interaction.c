// What decisions, pins, switches and retraction promise beyond the set of solutions, which the
// harness checks.
#include <weft/propagator.h>

#include "fixture.h"
#include "problems.h"

static void start(int number) {
    weft_options options = strategy(number);
    options.value_order = WEFT_VALUES_WEIGHTED;
    solver = weft_solver_new(model, &options, NULL);
}

static bool pin(weft_var var, int64_t value, weft_error *error) {
    return weft_solver_pin(solver, &(weft_literal){var, WEFT_EQ, value}, 1, error);
}

static uint64_t values_left(weft_var var) {
    return weft_size(weft_solver_store(solver), var);
}

static uint64_t recount(void) {
    weft_solver_reset(solver, 1);
    return count_solutions(solver);
}

START_TEST(pins_outlast_a_reset_until_they_are_removed) {
    queens(model, 8);
    start(_i);
    ck_assert(pin(0, 3, NULL));
    ck_assert_uint_eq(recount(), 18);
    weft_solver_unpin(solver, 1);
    ck_assert_uint_eq(recount(), 18);
    weft_solver_unpin(solver, 0);
    ck_assert_uint_eq(count_solutions(solver), 92);
}

START_TEST(refused_pins_leave_nothing_behind) {
    queens(model, 8);
    start(_i);
    ck_assert(pin(0, 3, NULL));
    weft_error error = {0};
    ck_assert(
        !weft_solver_pin(solver, (weft_literal[]){{7, WEFT_EQ, 0}, {1, WEFT_EQ, 4}}, 2, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_REFUSED);
    ck_assert_uint_eq(count_solutions(solver), 18);
}

START_TEST(a_pin_moves_only_what_is_in_its_way) {
    enum { COUNT = 40 };
    weft_model_block(model, COUNT, 0, 9);
    for (weft_var var = 0; var < COUNT; var += 2)
        weft_post_linear(model, NULL, (weft_var[]){var, var + 1}, 2, WEFT_EQ, 9);
    start(STRATEGIES - 1 - _i);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    int64_t expected[COUNT];
    for (weft_var var = 0; var < COUNT; var++)
        expected[var] = weft_solver_value(solver, var);
    expected[20] = (expected[20] + 1) % 10;
    expected[21] = 9 - expected[20];
    ck_assert(pin(20, expected[20], NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    for (weft_var var = 0; var < COUNT; var++)
        ck_assert_int_eq(weft_solver_value(solver, var), expected[var]);
}

START_TEST(a_decision_can_be_refuted) {
    queens(model, 4);
    start(_i);
    ck_assert(weft_solver_decide(solver, (weft_literal){0, WEFT_EQ, 0}, NULL));
    ck_assert_uint_eq(count_solutions(solver), 2);
}

START_TEST(a_decision_stands_if_it_can) {
    queens(model, 8);
    start(3 * _i);
    ck_assert(weft_solver_decide(solver, (weft_literal){5, WEFT_EQ, 6}, NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_value(solver, 5), 6);
}

START_TEST(undo_takes_back_decisions_in_turn) {
    latin_square(model, 4);
    start(_i);
    ck_assert(!weft_solver_undo(solver));
    ck_assert(weft_solver_decide(solver, (weft_literal){0, WEFT_LE, 2}, NULL));
    ck_assert(weft_solver_decide(solver, (weft_literal){0, WEFT_NE, 1}, NULL));
    weft_error error = {0};
    ck_assert(!weft_solver_decide(solver, (weft_literal){0, WEFT_GE, 3}, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_REFUSED);
    ck_assert_uint_eq(values_left(0), 1);
    ck_assert(weft_solver_undo(solver));
    ck_assert_uint_eq(values_left(0), 2);
    ck_assert(weft_solver_undo(solver));
    ck_assert_uint_eq(values_left(0), 4);
    ck_assert(!weft_solver_undo(solver));
    ck_assert_uint_eq(count_solutions(solver), 576);
}

START_TEST(retraction_keeps_pins_and_other_variables) {
    weft_model_block(model, 4, 0, 99);
    start(_i);
    ck_assert(weft_solver_pin(solver, &(weft_literal){1, WEFT_GE, 90}, 1, NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    int64_t kept = weft_solver_value(solver, 3);
    weft_solver_retract(solver, (weft_var[]){0, 1, 0}, 3);
    ck_assert_uint_eq(values_left(0), 100);
    ck_assert_uint_eq(values_left(1), 10);
    ck_assert_uint_eq(weft_solver_decided(solver), 2);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_value(solver, 3), kept);
}

START_TEST(a_switch_belongs_to_one_solver) {
    pigeons(model, 3);
    start(_i);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
    weft_solver_enable(solver, 0, false);
    ck_assert_uint_eq(count_solutions(solver), 6);
    ck_assert_uint_eq(count_model(model, NULL), 0);
    ck_assert_uint_eq(recount(), 6);
    weft_solver_enable(solver, 0, true);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_IMPOSSIBLE);
}

START_TEST(bad_literals_are_errors) {
    weft_model_int(model, 0, 1000000);
    start(0);
    weft_error errors[3] = {{0}};
    ck_assert(!pin(1, 0, &errors[0]));
    ck_assert(!weft_solver_decide(solver, (weft_literal){1, WEFT_EQ, 0}, &errors[1]));
    ck_assert(!weft_solver_pin(solver, &(weft_literal){0, WEFT_NE, 5}, 1, &errors[2]));
    for (size_t i = 0; i < WEFT_LENGTH(errors); i++)
        ck_assert_int_eq(errors[i].status, WEFT_ERROR_INPUT);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_loop_test(tests, pins_outlast_a_reset_until_they_are_removed, 0, STRATEGIES);
    tcase_add_loop_test(tests, refused_pins_leave_nothing_behind, 0, STRATEGIES);
    tcase_add_loop_test(tests, a_pin_moves_only_what_is_in_its_way, 0, 3);
    tcase_add_loop_test(tests, a_decision_can_be_refuted, 0, STRATEGIES);
    tcase_add_loop_test(tests, a_decision_stands_if_it_can, 0, 3);
    tcase_add_loop_test(tests, undo_takes_back_decisions_in_turn, 0, STRATEGIES);
    tcase_add_loop_test(tests, retraction_keeps_pins_and_other_variables, 0, STRATEGIES);
    tcase_add_loop_test(tests, a_switch_belongs_to_one_solver, 0, STRATEGIES);
    tcase_add_test(tests, bad_literals_are_errors);
}
