// Builds instances seed by seed, and tries each under every propagation level and recovery.
#include "harness.h"

#include <stdlib.h>

#include <check.h>

#include "explanations.h"
#include "moves.h"

enum { ROUNDS = 150, MAX_CONSTRAINTS = 3, DIVES = 6 };

// Far more than any instance needs, so that a search that never ends is a fault with a seed.
#define WORK_LIMIT 200000000

// A builder whose constraints always hold, or never, would pass without having been tested.
typedef struct coverage {
    uint64_t solvable, constrained;
} coverage;

static weft_options random_options(weft_random *random, int propagation, int recovery) {
    static const uint64_t histories[] = {0, 1, 3, WEFT_UNLIMITED};
    weft_options options = {.propagation = (weft_propagation)propagation,
                            .recovery = (weft_recovery)recovery,
                            .work_limit = WORK_LIMIT};
    options.seed = weft_random_next(random);
    options.var_order = (weft_var_order)random_between(random, 1, WEFT_VARS_ACTIVITY);
    options.value_order = (weft_value_order)random_between(random, 1, WEFT_VALUES_SEEDED);
    options.history = histories[weft_random_below(random, WEFT_LENGTH(histories))];
    options.scalar = random_one_in(random, 2);
    return options;
}

static bool enumerates_exactly(oracle *truth, const weft_options *options, weft_error *fault) {
    uint64_t budget = random_one_in(&truth->it->random, 4) ? 3 : WEFT_UNLIMITED;
    weft_solver *solver = weft_solver_new(truth->it->model, options, fault);
    bool ok = solver && oracle_enumerate(truth, solver, budget, fault);
    if (ok && (weft_solver_solve(solver) == WEFT_IMPOSSIBLE) != (oracle_count(truth) == 0))
        ok = weft_error_set(fault, WEFT_ERROR_INPUT, "exhausted, but without a solution");
    weft_solver_free(solver);
    return ok;
}

static bool try_options(oracle *truth, weft_options options, audit *records, weft_error *fault) {
    static const char format[] = "propagation %d, variables %d, values %d, recovery %d";
    instance_log(truth->it, format, options.propagation, options.var_order, options.value_order,
                 options.recovery);
    oracle_clear(truth);
    bool ok = enumerates_exactly(truth, &options, fault);
    oracle_clear(truth);
    if (ok && play_moves(truth, &options,
                         options.propagation == WEFT_PROPAGATE_FULL ? records : NULL, fault))
        return true;
    return weft_error_prefix(fault, format, options.propagation, options.var_order,
                             options.value_order, options.recovery);
}

static bool try_instance(instance *it, coverage *seen, weft_error *fault) {
    if (weft_model_error(it->model))
        return weft_error_set(fault, WEFT_ERROR_INPUT, "%s", weft_model_error(it->model)->message);
    oracle truth;
    if (!oracle_init(&truth, it))
        return true;
    size_t solutions = oracle_count(&truth);
    seen->solvable += solutions > 0;
    seen->constrained += solutions < truth.rows.count || it->expectation_count == 0;
    for (int dives = 0; dives < DIVES; dives++)
        if (!explanations_hold(it, fault))
            return false;
    // The audit's constraint spans all variables and so changes the search; half go without.
    audit *records = !it->stops_early && random_one_in(&it->random, 2) ? audit_new(it) : NULL;
    for (int level = WEFT_PROPAGATE_CHECK; level <= WEFT_PROPAGATE_FULL; level++)
        for (int recovery = WEFT_RECOVER_BACKTRACK; recovery <= WEFT_RECOVER_ADAPT; recovery++)
            if (!try_options(&truth, random_options(&it->random, level, recovery), records, fault))
                return false;
    return true;
}

static bool try_seed(instance_builder *prepare, instance_builder *build, uint64_t seed,
                     coverage *seen, weft_error *fault) {
    instance it = {
        .pool = weft_pool_new(NULL), .random = {seed}, .space = 1, .verbose = getenv("WEFT_SEED")};
    if (prepare)
        prepare(&it);
    else
        it.model = weft_model_new(NULL);
    for (int64_t left = random_between(&it.random, 1, MAX_CONSTRAINTS); build && left > 0; left--)
        build(&it);
    bool ok = try_instance(&it, seen, fault);
    if (it.hooks)
        it.hooks->release(&it);
    else
        weft_model_free(it.model);
    weft_pool_free(it.pool);
    return ok || weft_error_prefix(fault, "WEFT_SEED=%llu", (unsigned long long)seed);
}

bool harness_run(instance_builder *prepare, instance_builder *build, weft_error *fault) {
    const char *only = getenv("WEFT_SEED"), *asked = getenv("WEFT_ROUNDS");
    coverage seen = {0};
    if (only)
        return try_seed(prepare, build, strtoull(only, NULL, 10), &seen, fault);
    uint64_t rounds = asked ? strtoull(asked, NULL, 10) : ROUNDS;
    for (uint64_t seed = 0; seed < rounds; seed++)
        if (!try_seed(prepare, build, seed, &seen, fault))
            return false;
    return WEFT_MIN(seen.solvable, seen.constrained) >= rounds / 10 ||
           weft_error_set(fault, WEFT_ERROR_INPUT,
                          "of %llu instances only %llu have a solution, and %llu forbid anything",
                          (unsigned long long)rounds, (unsigned long long)seen.solvable,
                          (unsigned long long)seen.constrained);
}

void harness_check(instance_builder *build) {
    weft_error fault = {0};
    ck_assert_msg(harness_run(NULL, build, &fault), "%s", fault.message);
}
