// Objectives and auxiliary variables, against brute force on models large enough to learn from.
#include <weft/csp.h>

#include "instance.h"
#include "suite.h"

enum {
    VARS = 8,
    VALUES = 3,
    ASSIGNMENTS = 6561,
    SHOWN = 4,
    SHOWN_ASSIGNMENTS = 81,
    CLAUSES = 30,
    WIDTH = 3
};

typedef struct problem {
    weft_model *model;
    weft_literal clauses[CLAUSES][WIDTH];
    int64_t costs[VARS + 1];
} problem;

static problem random_problem(uint64_t seed) {
    weft_random random = {seed};
    problem made = {.model = weft_model_new(NULL)};
    weft_model_block(made.model, VARS, 0, VALUES - 1);
    for (size_t k = 0; k < CLAUSES; k++) {
        for (size_t at = 0; at < WIDTH; at++)
            made.clauses[k][at] =
                (weft_literal){(weft_var)weft_random_below(&random, VARS),
                               (weft_relation)random_between(&random, WEFT_EQ, WEFT_NE),
                               random_between(&random, 0, VALUES - 1)};
        weft_post_clause(made.model, made.clauses[k], WIDTH);
    }
    for (size_t var = 0; var < VARS; var++)
        made.costs[var] = random_between(&random, -500, 500);
    return made;
}

static bool allows(const problem *stated, int assignment, int64_t *cost) {
    int64_t values[VARS];
    *cost = 0;
    for (size_t var = 0; var < VARS; var++, assignment /= VALUES)
        *cost += stated->costs[var] * (values[var] = assignment % VALUES);
    for (size_t k = 0; k < CLAUSES; k++) {
        bool holds = false;
        for (const weft_literal *each = stated->clauses[k]; each < stated->clauses[k] + WIDTH;
             each++)
            holds |= relation_holds(values[each->var], each->relation, each->value);
        if (!holds)
            return false;
    }
    return true;
}

static weft_solver *solver_for(const problem *stated, int round) {
    return weft_solver_new(
        stated->model, &(weft_options){.recovery = (weft_recovery)(1 + round % WEFT_RECOVER_ADAPT)},
        NULL);
}

START_TEST(the_last_solution_is_the_best) {
    problem stated = random_problem((uint64_t)_i);
    int64_t best = INT64_MAX, found = INT64_MAX, cost = 0, sign = _i % 2 ? 1 : -1;
    for (int assignment = 0; assignment < ASSIGNMENTS; assignment++)
        if (allows(&stated, assignment, &cost))
            best = WEFT_MIN(best, sign * cost);
    weft_var total = weft_model_int(stated.model, -9000, 9000);
    stated.costs[VARS] = -1;
    weft_post_linear(stated.model, stated.costs, (weft_var[]){0, 1, 2, 3, 4, 5, 6, 7, total},
                     VARS + 1, WEFT_EQ, 0);
    (sign > 0 ? weft_model_minimize : weft_model_maximize)(stated.model, total);
    weft_solver *solver = solver_for(&stated, _i);
    while (weft_solver_next(solver) == WEFT_SOLVED) {
        ck_assert_int_lt(sign * weft_solver_value(solver, total), found);
        found = sign * weft_solver_value(solver, total);
    }
    ck_assert_int_eq(found, best);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

START_TEST(auxiliary_variables_tell_no_solutions_apart) {
    problem stated = random_problem((uint64_t)_i);
    bool expected[SHOWN_ASSIGNMENTS] = {false}, found[SHOWN_ASSIGNMENTS] = {false};
    for (int assignment = 0; assignment < ASSIGNMENTS; assignment++)
        expected[assignment % SHOWN_ASSIGNMENTS] |= allows(&stated, assignment, &(int64_t){0});
    for (weft_var var = SHOWN; var < VARS; var++)
        weft_model_auxiliary(stated.model, var);
    weft_solver *solver = solver_for(&stated, _i);
    while (weft_solver_next(solver) == WEFT_SOLVED) {
        int64_t shown = 0;
        for (weft_var var = SHOWN; var-- > 0;)
            shown = shown * VALUES + weft_solver_value(solver, var);
        ck_assert(!found[shown]);
        found[shown] = true;
    }
    ck_assert_mem_eq(found, expected, sizeof found);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

START_TEST(clues_that_leave_several_solutions_are_refused) {
    weft_model *model = weft_model_new(NULL);
    weft_model_block(model, 3, 1, 3);
    weft_post_all_different(model, (weft_var[]){0, 1, 2}, 3, WEFT_BY_VALUE);
    weft_solver *solver = weft_solver_new(model, NULL, NULL);
    weft_literal clues[] = {{0, WEFT_EQ, 2}, {1, WEFT_EQ, 3}, {2, WEFT_EQ, 1}};
    size_t count = 3;
    ck_assert(weft_solver_thin_clues(solver, clues, &count, 1, NULL));
    ck_assert_uint_eq(count--, 2);
    weft_error error;
    ck_assert(!weft_solver_thin_clues(solver, clues, &count, 1, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_REFUSED);
    weft_solver_free(solver);
    weft_model_free(model);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_last_solution_is_the_best, 0, 100);
    tcase_add_loop_test(tests, auxiliary_variables_tell_no_solutions_apart, 0, 100);
    tcase_add_test(tests, clues_that_leave_several_solutions_are_refused);
}
