// Stacked rules: their palette, names and odds, large sets of stacks, and what is refused. The
// harness tries them under every constraint.
#include <stdlib.h>
#include <string.h>

#include <weft/bits.h>

#include "scarcity.h"
#include "scene.h"
#include "suite.h"

#define ALIKE(word) WEFT_NAMES(word, word, word, word)

static weft_rules *compile(weft_tileset *tileset, weft_error *error) {
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    return rules;
}

// Tiles that fit anything, with the weights 1, 2, 3 and so on.
static weft_rules *loose_tiles(weft_names names) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    for (size_t k = 0; names[k]; k++)
        weft_tileset_add(tileset, &(weft_tile_def){.name = names[k],
                                                   .sockets = ALIKE("x"),
                                                   .tags = k > 0 ? WEFT_NAMES("later") : NULL,
                                                   .weight = (double)k + 1});
    return compile(tileset, NULL);
}

static uint32_t count_selected(const weft_rules *rules, const char *word) {
    uint64_t values[1];
    ck_assert(weft_rules_select(rules, WEFT_NAMES(word), values, NULL));
    return weft_bits_count(values, 1);
}

static double weight_of(const weft_rules *rules, const char *name) {
    for (uint32_t value = 0; value < weft_rules_value_count(rules); value++)
        if (strcmp(weft_rules_tile_name(rules, weft_rules_pose(rules, value).tile), name) == 0)
            return weft_rules_value_weight(rules, value);
    return -1;
}

START_TEST(tiles_lie_on_the_highest_one_and_share_its_weight) {
    weft_rules *ground = loose_tiles(WEFT_NAMES("sea", "grass"));
    weft_rules *ways = loose_tiles(WEFT_NAMES("none", "road"));
    weft_rules *things = loose_tiles(WEFT_NAMES("air", "tree", "cart"));
    weft_layer_rule on_grass = {NULL, WEFT_NAMES("grass")};
    weft_layer_rule on[] = {{WEFT_NAMES("later"), WEFT_NAMES("grass", "ways")},
                            {WEFT_NAMES("tree"), WEFT_NAMES("grass")},
                            {WEFT_NAMES("cart"), WEFT_NAMES("road", "sea")}};
    weft_layer_rule hides = {WEFT_NAMES("tree"), WEFT_NAMES("grass")};
    weft_rules *two = weft_rules_stack(
        ground, &(weft_layer_def){"ways", ways, "none", &on_grass, .on_count = 1}, NULL);
    weft_rules *three = weft_rules_stack(
        two, &(weft_layer_def){"things", things, "air", on, 3, &hides, .hides_count = 1}, NULL);
    ck_assert_uint_eq(weft_rules_layer_count(three), 3);
    ck_assert_uint_eq(weft_rules_pose_count(three), 5);
    ck_assert_double_eq_tol(weight_of(three, "sea"), 1, 1e-9);
    ck_assert_double_eq_tol(weight_of(three, "grass"), 2.0 / 3 / 3, 1e-9);
    ck_assert_double_eq_tol(weight_of(three, "tree on grass"), 2.0 / 3 * 2 / 3, 1e-9);
    ck_assert_double_eq_tol(weight_of(three, "road on grass"), 4.0 / 3 / 4, 1e-9);
    ck_assert_double_eq_tol(weight_of(three, "cart on road on grass"), 4.0 / 3 * 3 / 4, 1e-9);
    ck_assert_uint_eq(count_selected(three, "grass"), 3);
    ck_assert_uint_eq(count_selected(three, "things"), 2);
    ck_assert_uint_eq(count_selected(three, "no ways"), 3);
    ck_assert_uint_eq(count_selected(three, "road on grass"), 2);
    ck_assert_ptr_eq(weft_rules_layer(three, 1), ways);
    ck_assert_ptr_eq(weft_rules_layer(ground, 0), ground);
    ck_assert_ptr_null(weft_rules_layer(three, 3));
    ck_assert_uint_eq(weft_rules_layer_pose(three, 5, 0), WEFT_NONE);
    for (weft_rules **rules = (weft_rules *[]){three, two, things, ways, ground, NULL}; *rules;
         rules++)
        weft_rules_free(*rules);
}

static void expect_refusal(const weft_rules *below, weft_layer_def def, const char *phrase) {
    weft_error error = {0};
    ck_assert_ptr_null(weft_rules_stack(below, &def, &error));
    ck_assert_msg(strstr(error.message, phrase), "%s", error.message);
}

START_TEST(bad_layers_are_refused) {
    weft_rules *ground = loose_tiles(WEFT_NAMES("sea", "grass"));
    weft_rules *things = loose_tiles(WEFT_NAMES("air", "tree"));
    weft_rules *many = compile(random_tiles(NULL, 129, 2, 1), NULL);
    weft_layer_rule on_grass = {NULL, WEFT_NAMES("grass")}, misspelt = {NULL, WEFT_NAMES("gras")};
    weft_rules *two =
        weft_rules_stack(ground, &(weft_layer_def){"a", things, .empty = "air"}, NULL);
    expect_refusal(NULL, (weft_layer_def){"a", .rules = things}, "rules to lie on");
    expect_refusal(ground, (weft_layer_def){.rules = things}, "needs a name");
    expect_refusal(ground, (weft_layer_def){"a", things, .on_count = 1}, "NULL");
    expect_refusal(ground, (weft_layer_def){"a", things, .reserved = {1}}, "reserved");
    expect_refusal(ground, (weft_layer_def){"a", things, .empty = "aer"}, "did you mean \"air\"");
    expect_refusal(ground, (weft_layer_def){"a", things, "air", &misspelt, .on_count = 1},
                   "did you mean");
    expect_refusal(ground, (weft_layer_def){"a", things, NULL, &on_grass, .on_count = 1},
                   "lie on \"sea\"");
    expect_refusal(ground, (weft_layer_def){"b", .rules = two}, "layers of its own");
    expect_refusal(two, (weft_layer_def){"a", .rules = many}, "two layers named");
    expect_refusal(two, (weft_layer_def){"b", things, .empty = "air"}, "could mean two things");
    expect_refusal(many, (weft_layer_def){"a", .rules = many}, "16641 ways");
    for (weft_rules **rules = (weft_rules *[]){two, many, things, ground, NULL}; *rules; rules++)
        weft_rules_free(*rules);
}

// Each tile may not touch itself or the next, which no sockets could say.
static weft_tileset *shy_tiles(const weft_allocator *allocator, int count) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    for (int k = 0; tileset && k < count; k++) {
        const char name[] = {(char)('A' + k), '\0'}, before[] = {(char)('A' + k - (k > 0)), '\0'};
        weft_tileset_add(tileset, &(weft_tile_def){.name = name, .sockets = ALIKE("x")});
        weft_tileset_pair(tileset, &(weft_pair_def){.tiles = WEFT_NAMES(name),
                                                    .others = WEFT_NAMES(name, before),
                                                    .forbidden = true});
    }
    return tileset;
}

// Judges one layer of a map by that layer's own rules.
static bool layer_is_sound(const weft_map *map, const uint32_t *poses, size_t layer) {
    const weft_rules *rules = weft_map_rules(map);
    size_t count = weft_topology_cell_count(weft_map_topology(map));
    uint32_t *own = calloc(count, sizeof *own);
    ck_assert(own);
    for (size_t cell = 0; cell < count; cell++)
        own[cell] = weft_rules_layer_pose(rules, poses[cell], layer);
    weft_map *alone = weft_map_new(weft_rules_layer(rules, layer), weft_map_topology(map), NULL);
    bool sound = weft_map_verify(alone, own, NULL, NULL) == WEFT_SOLVED;
    weft_map_free(alone);
    free(own);
    return sound;
}

// So many stacks that the upper layer is revised by itself, over sockets and over patterns.
START_TEST(many_stacks_obey_each_layer) {
    enum { SIDE = 12 };
    static const weft_recovery recoveries[] = {WEFT_RECOVER_PATCH, WEFT_RECOVER_LEARN};
    weft_rules *ground = compile(
        _i % 2 ? drawn_sample(NULL, islands_sample, (weft_sample_def){.pattern = 3, .images = 0xff})
               : random_tiles(NULL, 110, 3, 1),
        NULL);
    weft_rules *things = compile(shy_tiles(NULL, 8), NULL);
    weft_rules *rules =
        weft_rules_stack(ground, &(weft_layer_def){"things", .rules = things}, NULL);
    ck_assert_uint_gt(weft_rules_value_count(rules), 512);
    weft_topology *topology = weft_topology_square(SIDE, SIDE, 0, NULL, NULL);
    weft_map *map = weft_map_new(rules, topology, NULL);
    weft_map_ban(map, NULL, WEFT_NAMES("G", "H"));
    weft_solver *solver =
        weft_solver_new(weft_map_model(map), &(weft_options){.recovery = recoveries[_i / 2]}, NULL);
    uint32_t poses[SIDE * SIDE];
    // The later pins make it redo parts of a finished map.
    for (weft_cell cell = 0; cell < SIDE * SIDE; cell += 13) {
        ck_assert(weft_map_pin_live(map, solver, cell, WEFT_NAMES("C"), NULL));
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        weft_map_read(map, solver, poses);
        ck_assert(layer_is_sound(map, poses, 0) && layer_is_sound(map, poses, 1));
    }
    ck_assert_int_eq(weft_map_verify(map, poses, NULL, NULL), WEFT_SOLVED);
    // The same ground, with the neighbour's tile on it.
    for (uint32_t pose = 0, old = poses[1]; pose < weft_rules_pose_count(rules); pose++)
        if (weft_rules_layer_pose(rules, pose, 0) == weft_rules_layer_pose(rules, old, 0) &&
            weft_rules_layer_pose(rules, pose, 1) == weft_rules_layer_pose(rules, poses[0], 1))
            poses[1] = pose;
    ck_assert_int_eq(weft_map_verify(map, poses, NULL, NULL), WEFT_IMPOSSIBLE);
    weft_solver_free(solver);
    scene_free(&(scene){rules, topology, .map = map});
    weft_rules_free(things);
    weft_rules_free(ground);
}

static bool make_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_rules *ground =
        compile(drawn_sample(allocator, islands_sample, (weft_sample_def){.pattern = 2}), error);
    weft_rules *things = ground ? compile(shy_tiles(allocator, 4), error) : NULL;
    weft_layer_rule hides = {WEFT_NAMES("B"), WEFT_NAMES(".")},
                    on = {WEFT_NAMES("C"), hides.beneath};
    weft_layer_def def = {"things", things, "A", &on, 1, &hides, .hides_count = 1};
    scene made = {.rules = things ? weft_rules_stack(ground, &def, error) : NULL};
    made.topology = made.rules ? weft_topology_square(5, 5, 0, allocator, error) : NULL;
    made.map = made.topology ? weft_map_new(made.rules, made.topology, error) : NULL;
    if (made.map)
        weft_map_symmetry(made.map, WEFT_LEFT_RIGHT);
    weft_solver *solver = made.map ? weft_solver_new(weft_map_model(made.map), NULL, error) : NULL;
    bool ok = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    for (weft_cell cell = 0; ok && cell < 25; cell++)
        *digest =
            *digest * 1009 + (uint64_t)weft_solver_value(solver, weft_map_var(made.map, cell));
    if (solver && weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    weft_solver_free(solver);
    scene_free(&made);
    weft_rules_free(things);
    weft_rules_free(ground);
    return ok;
}

START_TEST(any_allocation_may_fail) {
    fail_each_allocation(make_map);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, tiles_lie_on_the_highest_one_and_share_its_weight);
    tcase_add_test(tests, bad_layers_are_refused);
    tcase_add_loop_test(tests, many_stacks_obey_each_layer, 0, 4);
    tcase_add_test(tests, any_allocation_may_fail);
}
