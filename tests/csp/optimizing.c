// Large steps and windows on an objective, against dynamic programming and brute force.
#include <weft/csp.h>

#include "instance.h"
#include "suite.h"

enum { CITIES = 15, TASKS = 8, FARTHEST = 99, HORIZON = 5000 };

typedef struct problem {
    weft_model *model;
    weft_var objective;
    int64_t sign; // 1 to minimise, -1 to maximise
    int64_t best;
} problem;

static void set_objective(problem *made, weft_var objective, int64_t sign) {
    made->objective = objective;
    made->sign = sign;
    (sign > 0 ? weft_model_minimize : weft_model_maximize)(made->model, objective);
}

// Held and Karp's method: the best path through each set of cities, to each of them.
static int64_t best_tour(int64_t lengths[CITIES][CITIES], int64_t sign) {
    static int64_t paths[1 << CITIES][CITIES];
    int64_t best = INT64_MAX;
    for (int set = 3; set < 1 << CITIES; set += 2)
        for (int last = 1; last < CITIES; last++) {
            if (!(set >> last & 1))
                continue;
            int before = set ^ 1 << last;
            int64_t least = before == 1 ? sign * lengths[0][last] : INT64_MAX;
            for (int city = 1; city < CITIES; city++)
                if (before >> city & 1)
                    least = WEFT_MIN(least, paths[before][city] + sign * lengths[city][last]);
            paths[set][last] = least;
            if (set == (1 << CITIES) - 1)
                best = WEFT_MIN(best, least + sign * lengths[last][0]);
        }
    return sign * best;
}

// The shortest or the longest tour.
static problem random_tour(uint64_t seed) {
    weft_random random = {seed};
    problem made = {.model = weft_model_new(NULL)};
    int64_t lengths[CITIES][CITIES], rows[CITIES][2], factors[CITIES + 1];
    weft_var next[CITIES], legs[CITIES + 1];
    for (int city = 0; city < CITIES; city++) {
        next[city] = weft_model_int(made.model, 0, CITIES - 1);
        legs[city] = weft_model_int(made.model, 0, FARTHEST);
        weft_model_auxiliary(made.model, legs[city]);
        for (int to = 0; to < CITIES; to++) {
            rows[to][0] = to;
            rows[to][1] = lengths[city][to] = random_between(&random, 1, FARTHEST);
        }
        weft_post_table(made.model, (weft_var[]){next[city], legs[city]}, 2, *rows, CITIES);
        factors[city] = 1;
    }
    weft_post_circuit(made.model, next, CITIES, 0);
    legs[CITIES] = weft_model_wide(made.model, 0, HORIZON);
    factors[CITIES] = -1;
    weft_post_linear(made.model, factors, legs, CITIES + 1, WEFT_EQ, 0);
    set_objective(&made, legs[CITIES], seed % 2 ? 1 : -1);
    made.best = best_tour(lengths, made.sign);
    return made;
}

typedef struct tasks {
    int64_t releases[TASKS], durations[TASKS], weights[TASKS + 1];
} tasks;

// Tries every order, each of which is a number whose digits pick among the tasks that are left.
static int64_t best_schedule(const tasks *given) {
    int64_t best = INT64_MAX;
    int orders = 1;
    for (int count = 2; count <= TASKS; count++)
        orders *= count;
    for (int order = 0; order < orders; order++) {
        int left[TASKS], digits = order;
        int64_t now = 0, cost = 0;
        for (int task = 0; task < TASKS; task++)
            left[task] = task;
        for (int count = TASKS; count > 0; digits /= count--) {
            int task = left[digits % count];
            left[digits % count] = left[count - 1];
            now = WEFT_MAX(now, given->releases[task]);
            cost += given->weights[task] * now;
            now += given->durations[task];
        }
        best = WEFT_MIN(best, cost);
    }
    return best;
}

static void post_before(weft_model *model, const tasks *given, weft_var first, weft_var second,
                        weft_literal condition) {
    weft_post_linear_if(model, condition, (int64_t[]){1, -1}, (weft_var[]){first, second}, 2,
                        WEFT_LE, -given->durations[first]);
}

// Tasks on one machine, with the least weighted sum of their starts.
static problem random_schedule(uint64_t seed) {
    weft_random random = {seed};
    problem made = {.model = weft_model_new(NULL)};
    tasks given = {.weights[TASKS] = -1};
    weft_var terms[TASKS + 1];
    for (int task = 0; task < TASKS; task++) {
        given.releases[task] = random_between(&random, 0, 100);
        given.durations[task] = random_between(&random, 10, 90);
        given.weights[task] = random_between(&random, 1, 9);
        terms[task] = weft_model_wide(made.model, given.releases[task], HORIZON);
    }
    for (weft_var task = 0; task < TASKS; task++)
        for (weft_var other = 0; other < task; other++) {
            weft_var earlier = weft_model_int(made.model, 0, 1);
            weft_model_auxiliary(made.model, earlier);
            post_before(made.model, &given, task, other, (weft_literal){earlier, WEFT_EQ, 1});
            post_before(made.model, &given, other, task, (weft_literal){earlier, WEFT_EQ, 0});
        }
    terms[TASKS] = weft_model_wide(made.model, 0, 1000000);
    weft_post_linear(made.model, given.weights, terms, TASKS + 1, WEFT_EQ, 0);
    set_objective(&made, terms[TASKS], 1);
    made.best = best_schedule(&given);
    return made;
}

static problem random_problem(int round) {
    return round % 4 < 2 ? random_tour((uint64_t)round) : random_schedule((uint64_t)round);
}

// Each solution must be better, and the last the best. Returns a hash of their objectives and work.
static uint64_t optimize(weft_solver *solver, const problem *stated, uint64_t slice) {
    uint64_t hash = 0;
    int64_t found = INT64_MAX;
    for (weft_outcome outcome = WEFT_RUNNING; outcome != WEFT_EXHAUSTED;) {
        outcome = weft_solver_step(solver, slice);
        if (outcome == WEFT_RUNNING || outcome == WEFT_EXHAUSTED)
            continue;
        ck_assert_int_eq(outcome, WEFT_SOLVED);
        int64_t value = stated->sign * weft_solver_value(solver, stated->objective);
        ck_assert_int_lt(value, found);
        found = value;
        hash = (hash * 31 + (uint64_t)value) * 31 + weft_solver_stats(solver).work;
        weft_solver_reject(solver);
    }
    ck_assert_int_eq(found, stated->sign * stated->best);
    return hash * 31 + weft_solver_stats(solver).work;
}

START_TEST(rounds_improve_and_the_optimum_is_proved) {
    problem stated = random_problem(_i);
    weft_options options = {.seed = (uint64_t)_i,
                            .recovery = _i / 4 % 2 ? WEFT_RECOVER_LEARN : WEFT_RECOVER_ADAPT};
    weft_solver *solver = weft_solver_new(stated.model, &options, NULL);
    optimize(solver, &stated, WEFT_UNLIMITED);
    ck_assert_uint_gt(weft_solver_stats(solver).improvements, 0);
    ck_assert_uint_gt(weft_solver_stats(solver).rounds, weft_solver_stats(solver).improvements);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

// Small problems end in the first turn of rounds, so this looks for one that does not.
START_TEST(complete_search_takes_turns_with_rounds) {
    bool improved_between_rounds = false;
    for (int round = 0; round < 200 && !improved_between_rounds; round++) {
        problem stated = random_problem(round);
        weft_solver *solver = weft_solver_new(stated.model, NULL, NULL);
        uint64_t whole = optimize(solver, &stated, WEFT_UNLIMITED);
        weft_stats stats = weft_solver_stats(solver);
        improved_between_rounds = stats.solutions > 1 + stats.improvements;
        weft_solver_reset(solver, 0);
        ck_assert_uint_eq(optimize(solver, &stated, 1000), whole);
        weft_solver_free(solver);
        weft_model_free(stated.model);
    }
    ck_assert(improved_between_rounds);
}

START_TEST(slices_and_resets_change_nothing) {
    problem stated = random_problem(_i);
    weft_solver *solver = weft_solver_new(stated.model, &(weft_options){.seed = 5}, NULL);
    uint64_t whole = optimize(solver, &stated, WEFT_UNLIMITED);
    weft_solver_reset(solver, 5);
    ck_assert_uint_eq(optimize(solver, &stated, 1 + 50 * (uint64_t)_i), whole);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

START_TEST(a_search_that_is_broken_off_in_a_round_finds_the_optimum_again) {
    problem stated = random_problem(_i);
    weft_solver *solver = weft_solver_new(stated.model, NULL, NULL);
    while (weft_solver_stats(solver).improvements == 0)
        ck_assert_int_eq(weft_solver_next(solver), WEFT_SOLVED);
    if (_i / 4 == 0)
        ck_assert(weft_solver_undo(solver));
    else if (_i / 4 == 1)
        weft_solver_retract(solver, (weft_var[]){0, stated.objective}, 2);
    else
        ck_assert(weft_solver_pin(solver, &(weft_literal){stated.objective, WEFT_GE, 1}, 1, NULL));
    optimize(solver, &stated, WEFT_UNLIMITED);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

START_TEST(a_search_in_a_given_order_makes_no_rounds) {
    const weft_options options[] = {{.branch_and_bound = true},
                                    {.var_order = WEFT_VARS_IN_ORDER},
                                    {.value_order = WEFT_VALUES_IN_ORDER},
                                    {.recovery = WEFT_RECOVER_BACKTRACK}};
    problem stated = random_tour(1);
    weft_solver *solver = weft_solver_new(stated.model, &options[_i], NULL);
    optimize(solver, &stated, WEFT_UNLIMITED);
    ck_assert_uint_eq(weft_solver_stats(solver).rounds, 0);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

// The search tries the least values first, which here are the worst.
START_TEST(the_objective_takes_large_steps) {
    int64_t most = INT64_C(1) << (20 + 10 * (_i / 2)), sign = _i % 2 ? 1 : -1;
    problem stated = {.model = weft_model_new(NULL), .best = -sign * 4 * most};
    weft_var vars[] = {weft_model_wide(stated.model, 0, most),
                       weft_model_wide(stated.model, 0, most),
                       weft_model_wide(stated.model, -5 * most, 5 * most)};
    weft_post_linear(stated.model, (int64_t[]){2, 2}, vars, 2, WEFT_LE, 3 * most);
    weft_post_linear(stated.model, (int64_t[]){3, 2, sign}, vars, 3, WEFT_EQ, 0);
    set_objective(&stated, vars[2], sign);
    weft_solver *solver =
        weft_solver_new(stated.model, &(weft_options){.decision_limit = 100000}, NULL);
    optimize(solver, &stated, WEFT_UNLIMITED);
    ck_assert_uint_lt(weft_solver_stats(solver).solutions, 200);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

START_TEST(steps_stay_within_the_widest_range) {
    problem stated = {.model = weft_model_new(NULL), .best = WEFT_MAX_VALUE};
    set_objective(&stated, weft_model_wide(stated.model, -WEFT_MAX_VALUE, WEFT_MAX_VALUE), -1);
    weft_solver *solver = weft_solver_new(stated.model, NULL, NULL);
    optimize(solver, &stated, WEFT_UNLIMITED);
    weft_solver_free(solver);
    weft_model_free(stated.model);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, rounds_improve_and_the_optimum_is_proved, 0, 24);
    tcase_add_test(tests, complete_search_takes_turns_with_rounds);
    tcase_add_loop_test(tests, slices_and_resets_change_nothing, 0, 8);
    tcase_add_loop_test(tests, a_search_that_is_broken_off_in_a_round_finds_the_optimum_again, 0,
                        12);
    tcase_add_loop_test(tests, a_search_in_a_given_order_makes_no_rounds, 0, 4);
    tcase_add_loop_test(tests, the_objective_takes_large_steps, 0, 6);
    tcase_add_test(tests, steps_stay_within_the_widest_range);
}
