// A seed gives one map, however the search is run and on every machine.
#include <stdio.h>

#include <weft/support.h>

#include "problems.h"
#include "replay.h"
#include "scene.h"
#include "suite.h"

// A change to the search may change these, and the failure then prints their replacement. A
// difference between machines or compilers is a fault.
static const uint64_t fixed_hashes[] = {
    0xa3bba43bf8543e0e, 0x3689803da6fb7bab, 0x40a7657719454719,
    0xe24c8f04605d35b8, 0xf3b3c787ec8730a8, 0x4cf37bacdeeaebc2,
};

// Few enough sockets fit that these maps meet conflicts.
static scene example(size_t number) {
    static const struct {
        uint32_t tiles, colors;
    } sets[] = {{30, 4}, {100, 7}, {300, 12}, {1000, 22}};
    if (number < WEFT_LENGTH(sets))
        return scene_new(random_tiles(NULL, sets[number].tiles, sets[number].colors, 1), 12, 10, 0);
    if (number == WEFT_LENGTH(sets))
        return scene_new(drawn_sample(NULL, rooms_sample, (weft_sample_def){.neighbors = 8}), 24,
                         20, WRAP_BOTH);
    weft_sample_def def = {.pattern = 3, .images = 0xff};
    return scene_new(drawn_sample(NULL, rooms_sample, def), 24, 20, WEFT_WRAP_X);
}

START_TEST(fixed_seeds_give_fixed_maps) {
    char table[WEFT_LENGTH(fixed_hashes) * 21] = "";
    bool same = true;
    for (size_t number = 0, used = 0; number < WEFT_LENGTH(fixed_hashes); number++) {
        scene made = example(number);
        uint64_t hash = replayed_hash(made.model, (weft_options){.seed = 7, .work_limit = 200000});
        same &= hash == fixed_hashes[number];
        used += (size_t)snprintf(table + used, sizeof table - used, " 0x%016llx,",
                                 (unsigned long long)hash);
        scene_free(&made);
    }
    ck_assert_msg(same, "fixed_hashes is now:%s", table);
}

START_TEST(every_strategy_replays) {
    for (size_t number = 0; number < WEFT_LENGTH(fixed_hashes); number++) {
        scene made = example(number);
        weft_options options = strategy(_i);
        options.var_order = (weft_var_order)(WEFT_VARS_ENTROPY + (number + (size_t)_i) % 4);
        options.work_limit = 20000;
        uint64_t hash = replayed_hash(made.model, options);
        options.seed++;
        ck_assert_uint_ne(replayed_hash(made.model, options), hash);
        scene_free(&made);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, fixed_seeds_give_fixed_maps);
    tcase_add_loop_test(tests, every_strategy_replays, 0, STRATEGIES);
}
