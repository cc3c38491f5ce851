// What the parts of the search are told: a propagator each phase, and a brancher each block.
#include <weft/propagator.h>

#include "fixture.h"

enum { VARS = 6, MOST_PHASES = 32 };

// A letter for each phase that has been told.
static char told[MOST_PHASES];

static void enter(const weft_call *call, weft_phase phase) {
    (void)call;
    told[strlen(told) % (MOST_PHASES - 1)] = "RSPD"[phase];
}

static bool check(const weft_call *call) {
    return call != NULL;
}

static void expect(const char *phases) {
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    ck_assert_str_eq(told, phases);
    memset(told, 0, sizeof told);
}

START_TEST(each_phase_is_told_once) {
    static const weft_propagator listener = {.name = "listener", .check = check, .enter = enter};
    weft_model_block(model, VARS, 0, 3);
    weft_constraint posted =
        weft_post(model, &(weft_constraint_def){.propagator = &listener, .count = VARS});
    solver = weft_solver_new(model, &(weft_options){.recovery = (weft_recovery)_i}, NULL);
    expect("RSD");
    weft_solver_retract(solver, (weft_var[]){1, 2}, 2);
    expect("PD");
    weft_solver_reset(solver, 1);
    expect("SD");
    weft_solver_enable(solver, posted, false);
    expect("");
}

// The variable that the search decides next.
static weft_var next_decided(weft_var count) {
    const weft_store *store = weft_solver_store(solver);
    uint64_t before = 0;
    for (weft_var var = 0; var < count; var++)
        before |= (uint64_t)weft_is_decided(store, var) << var;
    for (uint64_t made = weft_solver_stats(solver).decisions;
         weft_solver_stats(solver).decisions == made;)
        weft_solver_step(solver, 1);
    weft_var var = 0;
    while ((before >> var & 1) || !weft_is_decided(store, var))
        var++;
    return var;
}

// Each block has a lower entropy than the one before, and is ranked in a way of its own: from a
// table, provisionally, or by a memo that two of them share for equal domains.
START_TEST(every_block_is_ranked_by_its_own_weights) {
    static const struct {
        int64_t values;
        double first; // the weight of the first value; the others have 1
    } blocks[] = {{200, 0}, {100, 2}, {40, 3}, {4, 1}, {4, 50}};
    for (size_t k = 0; k < WEFT_LENGTH(blocks); k++) {
        double weights[100] = {blocks[k].first};
        for (size_t value = 1; value < WEFT_LENGTH(weights); value++)
            weights[value] = 1;
        weft_var first = weft_model_block(model, VARS, 0, blocks[k].values - 1);
        if (blocks[k].first > 0)
            weft_model_weights(model, first, weights);
    }
    weft_options options = {.seed = (uint64_t)_i, .var_order = WEFT_VARS_ENTROPY};
    solver = weft_solver_new(model, &options, NULL);
    for (weft_var count = VARS * WEFT_LENGTH(blocks), left = count; left-- > 0;)
        ck_assert_uint_eq(next_decided(count) / VARS, left / VARS);
}

START_TEST(each_variable_is_found_in_its_block) {
    weft_random random = {(uint64_t)_i};
    weft_var firsts[41] = {0};
    for (size_t block = 0; block + 1 < WEFT_LENGTH(firsts); block++) {
        size_t count = 1 + weft_random_below(&random, 1 + weft_random_below(&random, 1500));
        weft_model_block(model, block % 5 ? count : 256, (int64_t)block, (int64_t)block + 1);
        firsts[block + 1] = (weft_var)weft_model_var_count(model);
    }
    for (size_t block = 0; block + 1 < WEFT_LENGTH(firsts); block++)
        for (weft_var var = firsts[block]; var < firsts[block + 1]; var++)
            if (weft_model_min(model, var) != (int64_t)block)
                ck_abort_msg("variable %u is not in block %zu", var, block);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, new_model, free_both);
    tcase_add_loop_test(tests, each_phase_is_told_once, WEFT_RECOVER_BACKTRACK,
                        WEFT_RECOVER_ADAPT + 1);
    tcase_add_loop_test(tests, every_block_is_ranked_by_its_own_weights, 0, 4);
    tcase_add_loop_test(tests, each_variable_is_found_in_its_block, 0, 4);
}
