// Adjacency at the value counts where domains gain a word or the kernel changes.
#include <stdio.h>

#include "fixpoint.h"
#include "instance.h"
#include "plain_wave.h"
#include "problems.h"
#include "suite.h"

static const uint32_t value_counts[] = {32,  33,  63,  64,  65,  127, 128, 129, 192,
                                        193, 256, 257, 300, 384, 385, 512, 513, 1000};

enum { CASES = 2 * WEFT_LENGTH(value_counts), COLORS = 6, WIDTH = 4, HEIGHT = 3 };

// Even cases have plain sockets. In odd ones, extra pairs make the classes of sockets overlap.
static scene scene_for(int number, uint32_t wrap) {
    uint32_t count = value_counts[number / 2];
    weft_tileset *tileset = random_tiles(NULL, count, count < 256 ? COLORS / 2 : COLORS, count);
    weft_random random = {count};
    for (weft_tile tile = 0; number % 2 && tile < count; tile++) {
        weft_pose other = {.tile = (weft_tile)weft_random_below(&random, count)};
        weft_tileset_allow(tileset, (weft_pose){.tile = tile}, tile % 4, other);
    }
    scene made = scene_new(tileset, WIDTH, HEIGHT, wrap);
    ck_assert_uint_eq(weft_rules_value_count(made.rules), count);
    return made;
}

// A descent narrows the solver and its twin alike at each fixpoint, and compares them at the next.
typedef struct descent {
    plain_wave wave;
    weft_random random;
    bool consistent;
} descent;

static const uint64_t *domain_in(const descent *walk, const weft_store *store, weft_cell cell) {
    return weft_view_of(store, weft_map_var(walk->wave.of->map, cell)).bits;
}

static bool narrow_both(descent *walk, weft_store *store, weft_cell cell) {
    static const uint64_t odds[] = {2, 2, 4, 30};
    plain_wave *wave = &walk->wave;
    uint64_t *kept = WEFT_NEW(wave->pool, uint64_t, wave->words);
    uint64_t chances = odds[weft_random_below(&walk->random, WEFT_LENGTH(odds))];
    bool keep_few = random_one_in(&walk->random, 2);
    WEFT_EACH_BIT (value, wave_domain(wave, cell), wave->words)
        if (random_one_in(&walk->random, chances) == keep_few)
            weft_bits_add(kept, value);
    const uint64_t *domain = wave_domain(wave, cell);
    weft_bits_add(kept, weft_bits_last(domain, wave->words));
    weft_bits_remove(kept, weft_bits_next(domain, wave->words, 0));
    wave_narrow(wave, cell, kept);
    walk->consistent = wave_propagate(wave);
    return weft_narrow(store, weft_map_var(wave->of->map, cell), kept, WEFT_NONE);
}

static bool compare_and_narrow(weft_store *store, void *user) {
    descent *walk = user;
    plain_wave *wave = &walk->wave;
    ck_assert_msg(walk->consistent, "the solver missed a contradiction");
    for (weft_cell cell = 0; cell < wave->cells; cell++)
        if (!weft_bits_equal(domain_in(walk, store, cell), wave_domain(wave, cell), wave->words))
            ck_abort_msg("cell %u differs from its twin", cell);
    size_t first = weft_random_below(&walk->random, wave->cells);
    for (size_t k = 0; k < wave->cells; k++) {
        weft_cell cell = (weft_cell)((first + k) % wave->cells);
        if (weft_bits_several(wave_domain(wave, cell), wave->words))
            return narrow_both(walk, store, cell);
    }
    return true;
}

START_TEST(fixpoints_are_those_of_plain_propagation) {
    for (uint32_t wrap = 0; wrap <= WRAP_BOTH; wrap += WRAP_BOTH) {
        scene made = scene_for(_i, wrap);
        descent walk = {.wave = wave_new(&made), .random = {wrap}};
        walk.consistent = wave_propagate(&walk.wave);
        ck_assert(walk.consistent);
        watch_fixpoints(made.model, compare_and_narrow, &walk);
        weft_solver *solver = weft_solver_new(made.model, &(weft_options){.scalar = wrap}, NULL);
        weft_outcome outcome = weft_solver_solve(solver);
        ck_assert_int_eq(outcome, walk.consistent ? WEFT_SOLVED : WEFT_IMPOSSIBLE);
        ck_assert_uint_eq(weft_solver_stats(solver).decisions, 0);
        weft_solver_free(solver);
        weft_pool_free(walk.wave.pool);
        scene_free(&made);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): one level for each of a few cells
static uint64_t count_by_hand(const plain_wave *wave, uint32_t *values, weft_cell cell) {
    if (cell == wave->cells)
        return 1;
    uint64_t count = 0;
    WEFT_EACH_BIT (value, wave_domain(wave, cell), wave->words) {
        bool fits = true;
        for (uint32_t side = 0; side < wave->sides; side++) {
            weft_cell other = weft_topology_neighbor(wave->of->topology, cell, side);
            fits &= other > cell || weft_rules_fit(wave->of->rules, value, side, values[other]);
        }
        values[cell] = value;
        count += fits ? count_by_hand(wave, values, cell + 1) : 0;
    }
    return count;
}

// Keeps a cell to its value in a solution, and some others from all over the range.
static void pin_to_few(plain_wave *wave, weft_cell cell, weft_random *random) {
    enum { FEW = 14 };
    char names[FEW][12];
    const char *list[FEW + 1] = {NULL};
    uint64_t *domain = wave_domain(wave, cell);
    uint32_t value = weft_bits_next(domain, wave->words, 0);
    for (size_t i = 0; i < (wave->values < 256 ? FEW / 2 : FEW); i++) {
        snprintf(names[i], sizeof names[i], "%u", value);
        list[i] = names[i];
        weft_bits_add(domain, value);
        value = (uint32_t)(i ? weft_random_below(random, wave->values) : wave->values - 1);
    }
    weft_point point = weft_topology_point(wave->of->topology, cell);
    weft_map_pin(wave->of->map, &(weft_place){.kind = WEFT_AT, .at = point}, list);
}

START_TEST(counts_are_those_of_brute_force) {
    scene made = scene_for(_i, 0);
    plain_wave wave = wave_new(&made);
    weft_random random = {1};
    while (!wave_collapse(&wave, &random)) {
    }
    for (weft_cell cell = 0; cell < wave.cells; cell++)
        pin_to_few(&wave, cell, &random);
    uint64_t count = count_by_hand(&wave, (uint32_t[WIDTH * HEIGHT]){0}, 0);
    ck_assert_uint_gt(count, 0);
    for (int number = 0; number < STRATEGIES; number++) {
        weft_options options = strategy(number);
        options.work_limit = WEFT_UNLIMITED;
        options.scalar = number % 2;
        if (options.propagation == WEFT_PROPAGATE_CHECK)
            continue; // it would try every value of every cell, many times over
        ck_assert_uint_eq(count_model(made.model, &options), count);
    }
    weft_pool_free(wave.pool);
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, fixpoints_are_those_of_plain_propagation, 0, CASES);
    tcase_add_loop_test(tests, counts_are_those_of_brute_force, 0, CASES);
}
