// A confined constraint is asked about its own scope alone, and any other about everything.
#include <weft/csp.h>
#include <weft/propagator.h>

#include "suite.h"

enum { VARS = 600, SCOPE = 3, CONSTRAINTS = VARS / SCOPE };

typedef struct questions {
    uint64_t steered, biased, biased_outside;
} questions;

static void *create(const weft_call *call) {
    return WEFT_NEW(weft_store_pool(call->store), questions, 1);
}

static bool accept(const weft_call *call) {
    (void)call;
    return true;
}

// It wants its first variable to be 1.
static bool steer(const weft_call *call) {
    ((questions *)call->state)->steered++;
    weft_propose_literal(call->store, (weft_literal){call->first, WEFT_EQ, 1});
    return true;
}

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    (void)odds;
    questions *asked = call->state;
    asked->biased++;
    asked->biased_outside += var - call->first >= SCOPE;
}

static const weft_propagator listener = {.name = "listener",
                                         .check = accept,
                                         .propagate = accept,
                                         .create = create,
                                         .steer = steer,
                                         .bias = bias};

static weft_model *listeners(bool confined) {
    weft_model *model = weft_model_new(NULL);
    weft_model_block(model, VARS, 0, 9);
    for (weft_var first = 0; first < VARS; first += SCOPE) {
        weft_constraint posted = weft_post(
            model, &(weft_constraint_def){.propagator = &listener,
                                          .vars = (weft_var[]){first, first + 1, first + 2},
                                          .count = SCOPE,
                                          .first = first});
        if (confined)
            weft_model_confine(model, posted);
    }
    weft_model_defaults(model, &(weft_options){.var_order = WEFT_VARS_IN_ORDER,
                                               .value_order = WEFT_VALUES_WEIGHTED,
                                               .recovery = WEFT_RECOVER_BACKTRACK});
    return model;
}

static void assert_all_steered(const weft_solver *solver) {
    for (weft_var first = 0; first < VARS; first += SCOPE)
        ck_assert_int_eq(weft_solver_value(solver, first), 1);
}

START_TEST(only_a_confined_constraint_is_spared) {
    weft_model *model = listeners(_i);
    weft_solver *solver = weft_solver_new(model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    assert_all_steered(solver);
    for (weft_constraint each = 0; each < CONSTRAINTS; each++) {
        const questions *asked = weft_solver_state(solver, each);
        ck_assert_uint_eq(asked->biased - asked->biased_outside, SCOPE - 1);
        ck_assert_uint_eq(asked->biased_outside, _i ? 0 : (SCOPE - 1) * (CONSTRAINTS - 1));
        ck_assert(_i ? asked->steered <= SCOPE + 1 : asked->steered > VARS - CONSTRAINTS);
    }
    weft_solver_reset(solver, 2);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    assert_all_steered(solver);
    weft_solver_free(solver);
    weft_model_free(model);
}

// Backtracking takes back the latest variable, which is in the last constraint's scope.
START_TEST(widening_recalls_the_constraints_that_it_concerns) {
    weft_model *model = listeners(true);
    weft_solver *solver = weft_solver_new(model, NULL, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    const questions *first = weft_solver_state(solver, 0),
                    *last = weft_solver_state(solver, CONSTRAINTS - 1);
    questions first_before = *first, last_before = *last;
    ck_assert_int_eq(weft_solver_next(solver), WEFT_SOLVED);
    ck_assert_uint_eq(first->steered, first_before.steered);
    ck_assert_uint_gt(last->steered - last_before.steered, last->biased - last_before.biased);
    weft_solver_free(solver);
    weft_model_free(model);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_a_confined_constraint_is_spared, 0, 2);
    tcase_add_test(tests, widening_recalls_the_constraints_that_it_concerns);
}
