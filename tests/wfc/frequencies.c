// Maps look like a textbook solver's: over many seeds, each value is about as common.
#include <math.h>

#include <weft/bits.h>

#include "plain_wave.h"
#include "suite.h"

enum { SIDE = 16, MAPS = 250, MAX_VALUES = 512 };

// As a share of all cells. Two runs of the textbook solver differ by less than half of it.
#define TOLERANCE 0.035

typedef struct tally {
    double shares[MAX_VALUES];
} tally;

static tally textbook_tally(const scene *made, uint64_t seed) {
    tally seen = {{0}};
    plain_wave wave = wave_new(made);
    weft_random random = {seed};
    for (int maps = 0; maps < MAPS; maps++) {
        while (!wave_collapse(&wave, &random)) {
        }
        for (size_t cell = 0; cell < wave.cells; cell++)
            seen.shares[weft_bits_next(wave_domain(&wave, cell), wave.words, 0)] +=
                1.0 / (MAPS * SIDE * SIDE);
    }
    weft_pool_free(wave.pool);
    return seen;
}

static tally solver_tally(const scene *made, const weft_options *options) {
    tally seen = {{0}};
    weft_solver *solver = weft_solver_new(made->model, options, NULL);
    for (uint64_t seed = 0; seed < MAPS; seed++) {
        weft_solver_reset(solver, seed);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        for (weft_cell cell = 0; cell < SIDE * SIDE; cell++)
            seen.shares[weft_solver_value(solver, weft_map_var(made->map, cell))] +=
                1.0 / (MAPS * SIDE * SIDE);
    }
    weft_solver_free(solver);
    return seen;
}

// The share of cells that would have to change to turn one tally into the other.
static double distance(tally a, tally b) {
    double sum = 0;
    for (size_t value = 0; value < MAX_VALUES; value++)
        sum += fabs(a.shares[value] - b.shares[value]);
    return sum / 2;
}

static scene example(int number) {
    static const struct {
        weft_names rows;
        weft_sample_def def;
    } samples[] = {
        {rooms_sample, {.pattern = 2, .images = 0xff, .wrap = true}},
        {islands_sample, {.pattern = 2, .images = 0xff, .wrap = true}},
        {islands_sample, {.pattern = 3, .images = 0xff, .wrap = true}},
        {islands_sample, {.neighbors = 4}},
    };
    weft_tileset *tileset = (size_t)number < WEFT_LENGTH(samples)
                                ? drawn_sample(NULL, samples[number].rows, samples[number].def)
                                : random_tiles(NULL, 70, 3, 1);
    scene made = scene_new(tileset, SIDE, SIDE, WRAP_BOTH);
    ck_assert_uint_le(weft_rules_value_count(made.rules), MAX_VALUES);
    return made;
}

START_TEST(frequencies_are_the_textbooks) {
    scene made = example(_i);
    ck_assert_double_lt(distance(textbook_tally(&made, 1), solver_tally(&made, NULL)), TOLERANCE);
    scene_free(&made);
}

START_TEST(the_tolerance_tells_another_cell_order_from_chance) {
    scene made = example(1);
    tally textbook = textbook_tally(&made, 1);
    ck_assert_double_lt(distance(textbook, textbook_tally(&made, 2)), TOLERANCE / 2);
    weft_options scanline = {.var_order = WEFT_VARS_IN_ORDER};
    ck_assert_double_gt(distance(textbook, solver_tally(&made, &scanline)), TOLERANCE);
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, frequencies_are_the_textbooks, 0, 5);
    tcase_add_test(tests, the_tolerance_tells_another_cell_order_from_chance);
}
