// Arguments that make no sense are errors, and those that are left zero are defaults.
#include <weft/propagator.h>

#include "fixture.h"
#include "problems.h"

START_TEST(options_must_leave_their_reserved_words_zero) {
    weft_options options = {0};
    options.reserved[WEFT_LENGTH(options.reserved) - 1] = 1;
    weft_error error = {0};
    ck_assert_ptr_null(weft_solver_new(model, &options, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_INPUT);
}

static bool first_is_zero(const weft_call *call) {
    return weft_min(call->store, 0) == 0;
}

START_TEST(a_faulty_definition_is_not_posted) {
    static const weft_propagator sound = {.name = "zero", .check = first_is_zero};
    static const weft_propagator later = {.name = "zero", .check = first_is_zero, .reserved = {1}};
    static const weft_constraint_def defs[] = {
        {.propagator = &later, .count = 1},
        {.propagator = &sound, .count = 1, .reserved = {0, 1}},
        {.propagator = &sound, .count = 1, .wake = (weft_wake)(WEFT_WAKE_NEVER + 1)},
        {.propagator = &sound, .count = 2},
    };
    weft_model_int(model, 0, 1);
    ck_assert_uint_eq(weft_post(model, &defs[_i]), WEFT_NONE);
    ck_assert_int_eq(weft_model_error(model)->status, WEFT_ERROR_INPUT);
}

START_TEST(an_empty_allocator_is_the_c_library_s) {
    weft_model_free(model);
    model = weft_model_new(&(weft_allocator){0});
    ck_assert_uint_eq(count_model(queens(model, 6), NULL), 4);
}

START_TEST(a_bad_clue_leaves_the_solver_as_it_was) {
    solver = weft_solver_new(queens(model, 8), NULL, NULL);
    ck_assert(weft_solver_pin(solver, &(weft_literal){0, WEFT_EQ, 3}, 1, NULL));
    weft_literal clues[] = {{0, WEFT_EQ, 0}, {8, WEFT_EQ, 0}};
    weft_error error = {0};
    ck_assert_int_eq(weft_solver_start_with_clues(solver, clues, 2, 0, &error), WEFT_FAILED);
    ck_assert_int_eq(error.status, WEFT_ERROR_INPUT);
    ck_assert_uint_eq(count_solutions(solver), 18);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_test(tests, options_must_leave_their_reserved_words_zero);
    tcase_add_loop_test(tests, a_faulty_definition_is_not_posted, 0, 4);
    tcase_add_test(tests, an_empty_allocator_is_the_c_library_s);
    tcase_add_test(tests, a_bad_clue_leaves_the_solver_as_it_was);
}
