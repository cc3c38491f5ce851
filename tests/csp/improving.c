// A model with costs has its first solution improved, and is never without a valid one.
#include <weft/propagator.h>

#include "fixture.h"

enum { VARS = 7, VALUES = 4, CHAIN = 4000, SEEDS = 40 };

// A random table of costs or of what is allowed, for two variables.
typedef struct pair_table {
    weft_var vars[2];
    uint8_t entries[VALUES][VALUES];
} pair_table;

static pair_table costs[VARS], rules[VARS];

static int64_t cost_of(const int64_t *values, size_t count, void *table) {
    (void)count;
    return ((const pair_table *)table)->entries[values[0]][values[1]];
}

static bool allows(const int64_t *values, size_t count, void *table) {
    return cost_of(values, count, table) > 1;
}

static void draw_table(pair_table *table, weft_random *random) {
    table->vars[0] = (weft_var)weft_random_below(random, VARS);
    table->vars[1] = (table->vars[0] + 1 + (weft_var)weft_random_below(random, VARS - 1)) % VARS;
    for (size_t k = 0; k < (size_t)VALUES * VALUES; k++)
        table->entries[k / VALUES][k % VALUES] = (uint8_t)weft_random_below(random, 9);
}

// The sum is odd. Only its `check` knows, so rounds of improving must ask.
static bool sum_is_odd(const weft_call *call) {
    int64_t sum = 0;
    for (weft_var var = 0; var < VARS; var++)
        sum += weft_min(call->store, var);
    return sum % 2;
}

static void post_random_model(uint64_t seed) {
    static const weft_propagator odd = {.name = "odd", .check = sum_is_odd};
    weft_random random = {seed};
    weft_model_block(model, VARS - 1, 0, VALUES - 1);
    weft_model_wide(model, 0, VALUES - 1);
    for (size_t k = 0; k < VARS; k++) {
        draw_table(&costs[k], &random);
        draw_table(&rules[k], &random);
        weft_post_cost(model, costs[k].vars, 2, cost_of, &costs[k]);
        weft_post_predicate(model, rules[k].vars, 2, allows, &rules[k]);
    }
    weft_post(model, &(weft_constraint_def){&odd, .count = VARS, .wake = WEFT_WAKE_NEVER});
}

// The cost of an assignment, or -1 if it is no solution.
static int64_t judge(const int64_t *values) {
    int64_t total = 0, sum = 0;
    for (size_t k = 0; k < VARS; k++) {
        if (!allows((int64_t[]){values[rules[k].vars[0]], values[rules[k].vars[1]]}, 2, &rules[k]))
            return -1;
        total += costs[k].entries[values[costs[k].vars[0]]][values[costs[k].vars[1]]];
        sum += values[k];
    }
    return sum % 2 ? total : -1;
}

// Returns how many solutions there are.
static uint64_t brute_force(int64_t *least) {
    uint64_t solutions = 0;
    *least = INT64_MAX;
    for (uint32_t digits = 0; digits < 1U << 2 * VARS; digits++) {
        int64_t values[VARS];
        for (size_t k = 0; k < VARS; k++)
            values[k] = digits >> 2 * k & 3;
        int64_t cost = judge(values);
        solutions += cost >= 0;
        *least = cost >= 0 ? WEFT_MIN(*least, cost) : *least;
    }
    return solutions;
}

static int64_t judge_solver(const weft_solver *judged) {
    int64_t values[VARS];
    for (weft_var var = 0; var < VARS; var++)
        values[var] = weft_solver_value(judged, var);
    return judge(values);
}

static weft_options options_for(int seed) {
    return (weft_options){.seed = (uint64_t)seed,
                          .propagation = (weft_propagation)(seed % 4),
                          .var_order = (weft_var_order)(seed % 6),
                          .value_order = WEFT_VALUES_WEIGHTED,
                          .recovery = (weft_recovery)(1 + seed % 5),
                          .effort = 1};
}

START_TEST(a_small_model_reaches_its_optimum_and_still_has_every_solution) {
    post_random_model((uint64_t)_i);
    int64_t least = 0;
    uint64_t solutions = brute_force(&least);
    weft_options options = options_for(_i);
    solver = weft_solver_new(model, &options, NULL);
    weft_outcome outcome = weft_solver_solve(solver);
    ck_assert_int_eq(outcome, solutions > 0 ? WEFT_SOLVED : WEFT_IMPOSSIBLE);
    ck_assert(solutions == 0 || judge_solver(solver) == least);
    for (; outcome == WEFT_SOLVED; outcome = weft_solver_next(solver))
        if (judge_solver(solver) != weft_solver_cost(solver, WEFT_NONE))
            ck_abort_msg("a solution is wrong, or its cost");
    ck_assert_uint_eq(weft_solver_stats(solver).solutions, solutions);
}

START_TEST(slicing_changes_nothing_and_cancelling_leaves_a_solution) {
    post_random_model((uint64_t)_i);
    weft_options options = options_for(_i);
    options.effort = 0.002;
    solver = weft_solver_new(model, &options, NULL);
    weft_outcome whole = weft_solver_solve(solver);
    weft_stats expected = weft_solver_stats(solver);
    weft_solver_reset(solver, options.seed);
    while (weft_solver_step(solver, 1 + (uint64_t)_i) == WEFT_RUNNING)
        continue;
    ck_assert_uint_eq(weft_solver_stats(solver).work, expected.work);
    ck_assert_uint_eq(weft_solver_stats(solver).rounds, expected.rounds);
    for (uint64_t steps = 0; whole == WEFT_SOLVED && expected.rounds > 0 && steps < 200;
         steps += 7) {
        weft_solver_reset(solver, options.seed);
        while (weft_solver_stats(solver).rounds == 0)
            weft_solver_step(solver, 1);
        weft_solver_step(solver, steps);
        weft_solver_cancel(solver);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        ck_assert_int_ge(judge_solver(solver), 0);
    }
}

static int64_t value_itself(const int64_t *values, size_t count, void *user) {
    (void)count, (void)user;
    return *values + 1;
}

// Neighbours differ, and small values are preferred.
static weft_stats improve_chain(weft_var length, weft_options options) {
    free_both();
    new_model();
    weft_model_block(model, length, 0, VALUES - 1);
    for (weft_var var = 0; var < length; var++) {
        weft_post_cost(model, &var, 1, value_itself, NULL);
        if (var > 0)
            weft_post_all_different(model, (weft_var[]){var - 1, var}, 2, WEFT_BY_VALUE);
    }
    options.var_order = WEFT_VARS_FEWEST;
    options.value_order = WEFT_VALUES_WEIGHTED;
    solver = weft_solver_new(model, &options, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    return weft_solver_stats(solver);
}

START_TEST(a_round_costs_the_same_in_a_larger_model) {
    weft_stats small = improve_chain(CHAIN / 20, (weft_options){.effort = 0.2});
    weft_stats large = improve_chain(CHAIN, (weft_options){.effort = 0.2});
    ck_assert_uint_lt(large.work / large.rounds, 2 * small.work / small.rounds);
    // A random solution costs 2.5 for each variable, and the best 1.5.
    ck_assert_int_lt(weft_solver_cost(solver, WEFT_NONE), 2 * CHAIN);
    ck_assert_double_eq(large.improved, 1);
}

START_TEST(limits_bound_only_the_first_solution_and_a_pin_starts_no_more_rounds) {
    weft_stats stats = improve_chain(100, (weft_options){.decision_limit = 101, .effort = 0.01});
    ck_assert_uint_gt(stats.decisions, 1000);
    weft_literal pin = {0, WEFT_NE, weft_solver_value(solver, 0)};
    weft_solver_free(solver);
    solver = weft_solver_new(model, &(weft_options){.effort = 0.01}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    stats = weft_solver_stats(solver);
    ck_assert(weft_solver_pin(solver, &pin, 1, NULL));
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_uint_eq(weft_solver_stats(solver).rounds, stats.rounds);
}

// Whatever a caller does in the middle of a round, what comes out is a solution that obeys the
// pins.
START_TEST(a_round_survives_interaction) {
    post_random_model((uint64_t)_i);
    weft_options options = options_for(_i);
    options.effort = 0.01;
    solver = weft_solver_new(model, &options, NULL);
    weft_random random = {(uint64_t)_i};
    for (int move = 0; move < 100; move++) {
        weft_var var = (weft_var)weft_random_below(&random, VARS);
        weft_literal literal = {var, WEFT_LE, (int64_t)weft_random_below(&random, VALUES)};
        uint64_t kind = weft_random_below(&random, 4);
        weft_solver_step(solver, weft_random_below(&random, 300));
        if (kind == 0)
            weft_solver_decide(solver, literal, NULL);
        else if (kind == 1)
            weft_solver_undo(solver);
        else if (kind == 2)
            weft_solver_retract(solver, &var, 1);
        else if (weft_solver_pin(solver, &literal, 1, NULL))
            weft_solver_unpin(solver, var);
    }
    int64_t least = 0;
    bool solvable = brute_force(&least) > 0;
    ck_assert_int_eq(weft_solver_solve(solver), solvable ? WEFT_SOLVED : WEFT_IMPOSSIBLE);
    ck_assert(!solvable || judge_solver(solver) == weft_solver_cost(solver, WEFT_NONE));
}

START_TEST(an_effort_that_makes_no_sense_is_refused) {
    weft_error error = {0};
    ck_assert_ptr_null(weft_solver_new(model, &(weft_options){.effort = -1}, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "effort"));
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_loop_test(tests, a_small_model_reaches_its_optimum_and_still_has_every_solution, 0,
                        SEEDS);
    tcase_add_loop_test(tests, slicing_changes_nothing_and_cancelling_leaves_a_solution, 0, SEEDS);
    tcase_add_loop_test(tests, a_round_survives_interaction, 0, SEEDS);
    tcase_add_test(tests, a_round_costs_the_same_in_a_larger_model);
    tcase_add_test(tests, limits_bound_only_the_first_solution_and_a_pin_starts_no_more_rounds);
    tcase_add_test(tests, an_effort_that_makes_no_sense_is_refused);
}
