// Propagating only within a horizon, and sweeping the root of a large set.
#include <math.h>
#include <stdlib.h>

#include "plain_wave.h"
#include "suite.h"

enum { SIDE = 20, SEEDS = 30 };

static const uint32_t value_counts[] = {40, 100, 129, 300, 600};

// Enough colours that a decision is felt some way off, and few enough that there are maps.
static scene scene_for(int number, uint32_t side) {
    uint32_t count = value_counts[number];
    return scene_new(random_tiles(NULL, count,
                                  count < 128   ? 4
                                  : count < 256 ? 6
                                                : 9,
                                  count),
                     side, side, 0);
}

static scene sample_scene(uint32_t side) {
    weft_sample_def def = {.pattern = 4, .images = 0xff, .wrap = true};
    scene made = scene_new(drawn_sample(NULL, islands_sample, def), side, side, 0);
    ck_assert_uint_gt(weft_rules_value_count(made.rules), 128);
    return made;
}

static void assert_sound(const scene *made, const weft_solver *solver) {
    uint32_t poses[SIDE * SIDE];
    weft_map_read(made->map, solver, poses);
    ck_assert_int_eq(weft_map_verify(made->map, poses, NULL, NULL), WEFT_SOLVED);
}

static weft_solver *solved(const scene *made, weft_options options, uint64_t budget) {
    weft_solver *solver = weft_solver_new(made->model, &options, NULL);
    weft_outcome outcome = WEFT_RUNNING;
    while (outcome == WEFT_RUNNING)
        outcome = weft_solver_step(solver, budget);
    ck_assert_int_eq(outcome, WEFT_SOLVED);
    return solver;
}

START_TEST(maps_are_sound_and_the_same_however_they_are_made) {
    scene made = scene_for(_i, SIDE);
    weft_solver *whole = solved(&made, (weft_options){.seed = 5}, WEFT_UNLIMITED);
    weft_solver *sliced = solved(&made, (weft_options){.seed = 5, .scalar = true}, 7);
    assert_sound(&made, whole);
    for (weft_var var = 0; var < SIDE * SIDE; var++)
        ck_assert_int_eq(weft_solver_value(whole, var), weft_solver_value(sliced, var));
    weft_solver_free(whole);
    weft_solver_free(sliced);
    scene_free(&made);
}

// Whether plain propagation finds nothing to remove.
static bool is_fixpoint(const scene *made, const weft_store *store) {
    plain_wave wave = wave_new(made);
    for (weft_cell cell = 0; cell < wave.cells; cell++)
        wave_narrow(&wave, cell, weft_view_of(store, cell).bits);
    bool same = wave_propagate(&wave);
    for (weft_cell cell = 0; same && cell < wave.cells; cell++)
        same =
            weft_bits_equal(wave_domain(&wave, cell), weft_view_of(store, cell).bits, wave.words);
    weft_pool_free(wave.pool);
    return same;
}

START_TEST(a_swept_root_is_that_of_plain_propagation) {
    scene made = scene_for(_i, 12);
    weft_map_pin(made.map, &(weft_place){.kind = WEFT_AT, .at = {7, 4, 0}}, WEFT_NAMES("0", "1"));
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    ck_assert_int_eq(weft_solver_propagate(solver), WEFT_RUNNING);
    plain_wave wave = wave_new(&made);
    uint64_t *pinned = WEFT_NEW(wave.pool, uint64_t, wave.words);
    pinned[0] = 3;
    wave_narrow(&wave, 4 * 12 + 7, pinned);
    ck_assert(wave_propagate(&wave));
    for (weft_cell cell = 0; cell < wave.cells; cell++)
        ck_assert(weft_bits_equal(wave_domain(&wave, cell),
                                  weft_view_of(weft_solver_store(solver), cell).bits, wave.words));
    weft_pool_free(wave.pool);
    weft_solver_free(solver);
    scene_free(&made);
}

static bool stays_at_fixpoints(const scene *made, weft_propagation level, bool by_caller) {
    weft_solver *solver = weft_solver_new(made->model, &(weft_options){.propagation = level}, NULL);
    const weft_store *store = weft_solver_store(solver);
    bool always = weft_solver_propagate(solver) == WEFT_RUNNING;
    for (weft_var var = 0; always && var < 4; var++) {
        if (by_caller)
            weft_solver_decide(solver, (weft_literal){var, WEFT_EQ, weft_min(store, var)}, NULL);
        while (!by_caller && weft_solver_stats(solver).decisions <= var)
            weft_solver_step(solver, 1);
        always = weft_solver_propagate(solver) == WEFT_RUNNING && is_fixpoint(made, store);
    }
    weft_solver_free(solver);
    return always;
}

START_TEST(a_caller_can_have_the_whole_fixpoint) {
    // A decided cell leaves its neighbours some 43 values, which lack a colour here and there.
    scene made = scene_new(random_tiles(NULL, 600, 14, 1), 6, 6, 0);
    ck_assert(!stays_at_fixpoints(&made, WEFT_PROPAGATE_DEFAULT, false));
    ck_assert(stays_at_fixpoints(&made, WEFT_PROPAGATE_FULL, false));
    ck_assert(stays_at_fixpoints(&made, WEFT_PROPAGATE_DEFAULT, true));
    scene_free(&made);
}

typedef struct tally {
    double *counts; // by value
    uint64_t work;
} tally;

static tally tally_maps(const scene *made, weft_propagation level, uint64_t first_seed) {
    tally found = {.counts = calloc(weft_rules_value_count(made->rules), sizeof(double))};
    ck_assert_ptr_nonnull(found.counts);
    for (uint64_t seed = first_seed; seed < first_seed + SEEDS; seed++) {
        weft_solver *solver =
            solved(made, (weft_options){.seed = seed, .propagation = level}, WEFT_UNLIMITED);
        for (weft_var var = 0; var < SIDE * SIDE; var++)
            found.counts[weft_solver_value(solver, var)]++;
        found.work += weft_solver_stats(solver).work;
        weft_solver_free(solver);
    }
    return found;
}

static double distance(const scene *made, tally one, tally other) {
    double sum = 0;
    for (size_t value = 0; value < weft_rules_value_count(made->rules); value++)
        sum += fabs(one.counts[value] - other.counts[value]);
    return sum / (2 * SEEDS * SIDE * SIDE);
}

START_TEST(maps_are_as_varied_for_less_work) {
    scene made = sample_scene(SIDE);
    tally full = tally_maps(&made, WEFT_PROPAGATE_FULL, 0);
    tally again = tally_maps(&made, WEFT_PROPAGATE_FULL, SEEDS);
    tally hasty = tally_maps(&made, WEFT_PROPAGATE_DEFAULT, SEEDS);
    ck_assert_double_lt(distance(&made, full, hasty), 1.5 * distance(&made, full, again));
    ck_assert_uint_lt(hasty.work, full.work);
    free(full.counts);
    free(again.counts);
    free(hasty.counts);
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, maps_are_sound_and_the_same_however_they_are_made, 0,
                        WEFT_LENGTH(value_counts));
    tcase_add_loop_test(tests, a_swept_root_is_that_of_plain_propagation, 0,
                        WEFT_LENGTH(value_counts));
    tcase_add_test(tests, a_caller_can_have_the_whole_fixpoint);
    tcase_add_test(tests, maps_are_as_varied_for_less_work);
}
