// Runs one search in every way that must not matter.
#include "replay.h"

#include <check.h>
#include <weft/propagator.h>

static void mix(weft_random *hash, uint64_t word) {
    hash->state = weft_random_next(hash) ^ word;
}

static void mix_solver(weft_random *hash, const weft_model *model, const weft_solver *solver) {
    weft_stats stats = weft_solver_stats(solver);
    const uint64_t counts[] = {stats.decisions,   stats.conflicts, stats.backtracks, stats.restarts,
                               stats.retractions, stats.solutions, stats.work,       stats.stop};
    for (size_t i = 0; i < WEFT_LENGTH(counts); i++)
        mix(hash, counts[i]);
    for (weft_var var = 0; var < weft_model_var_count(model); var++) {
        mix(hash, (uint64_t)weft_solver_value(solver, var));
        mix(hash, weft_size(weft_solver_store(solver), var));
    }
}

static uint64_t search(const weft_model *model, weft_solver *solver, uint64_t budget) {
    weft_random hash = {0};
    for (int solution = 0; solution < 2; solution++) {
        weft_outcome outcome = WEFT_RUNNING;
        while (outcome == WEFT_RUNNING)
            outcome = weft_solver_step(solver, budget);
        mix(&hash, outcome);
        mix_solver(&hash, model, solver);
        weft_solver_reject(solver);
    }
    return weft_random_next(&hash);
}

static uint64_t search_anew(const weft_model *model, weft_options options, uint64_t budget) {
    weft_error error = {0};
    weft_solver *solver = weft_solver_new(model, &options, &error);
    ck_assert_msg(solver, "%s", error.message);
    uint64_t hash = search(model, solver, budget);
    weft_solver_free(solver);
    return hash;
}

static uint64_t search_after_reset(const weft_model *model, weft_options options, uint64_t spent) {
    uint64_t seed = options.seed++;
    weft_solver *solver = weft_solver_new(model, &options, NULL);
    weft_solver_step(solver, spent);
    weft_solver_reset(solver, seed);
    uint64_t hash = search(model, solver, WEFT_UNLIMITED);
    weft_solver_free(solver);
    return hash;
}

uint64_t replayed_hash(const weft_model *model, weft_options options) {
    static const uint64_t budgets[] = {1, 7, WEFT_UNLIMITED};
    uint64_t hash = search_anew(model, options, WEFT_UNLIMITED);
    for (size_t i = 0; i < WEFT_LENGTH(budgets); i++) {
        long long budget = (long long)budgets[i];
        options.scalar = true;
        ck_assert_msg(search_anew(model, options, budgets[i]) == hash,
                      "the scalar search differs, with a budget of %lld", budget);
        options.scalar = false;
        ck_assert_msg(search_anew(model, options, budgets[i]) == hash,
                      "the search differs with a budget of %lld", budget);
        ck_assert_msg(search_after_reset(model, options, budgets[i]) == hash,
                      "the search differs after a step of %lld and a reset", budget);
    }
    return hash;
}
