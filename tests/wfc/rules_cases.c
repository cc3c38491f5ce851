// Rules as people write them, with the answers worked out by hand.
#include "rules_support.h"

#define GRASS WEFT_NAMES("grass", "grass", "grass", "grass")
#define BEND WEFT_NAMES("road", "road", "grass", "grass")

static size_t poses_of(weft_tile_def def) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    def.name = "tile";
    weft_tileset_add(tileset, &def);
    weft_rules *rules = compile_and_audit(tileset);
    size_t count = weft_rules_pose_count(rules);
    weft_rules_free(rules);
    return count;
}

START_TEST(one_tile_has_eight_poses_and_another_never_turns) {
    weft_names odd = WEFT_NAMES("a", "b", "c", "d");
    ck_assert_uint_eq(poses_of((weft_tile_def){.sockets = odd, .rotate = true, .mirror = true}), 8);
    ck_assert_uint_eq(poses_of((weft_tile_def){.sockets = odd, .mirror = true}), 2);
    ck_assert_uint_eq(poses_of((weft_tile_def){.sockets = odd}), 1);
    ck_assert_uint_eq(poses_of((weft_tile_def){.sockets = BEND, .rotate = true, .mirror = true}),
                      4);
    ck_assert_uint_eq(poses_of((weft_tile_def){.sockets = GRASS, .rotate = true}), 1);
}
END_TEST

START_TEST(one_transform_stands_for_the_symmetry_that_follows_from_it) {
    const struct {
        uint32_t symmetry;
        size_t poses;
    } cases[] = {
        {0, 1},
        {WEFT_TRANSFORM(0, 0), 8},
        {WEFT_TRANSFORM(0, 1), 4},
        {WEFT_TRANSFORM(1, 0), 2},
        {WEFT_TRANSFORM(0, 1) | WEFT_TRANSFORM(2, 0), 2},
        {WEFT_TRANSFORM(0, 1) | WEFT_TRANSFORM(1, 1), 1},
    };
    for (size_t k = 0; k < WEFT_LENGTH(cases); k++) {
        weft_tile_def def = {.rotate = true, .mirror = true, .art_symmetry = cases[k].symmetry};
        ck_assert_uint_eq(poses_of(def), cases[k].poses);
    }
}
END_TEST

START_TEST(words_of_different_lengths_are_reversed_whole) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_names north = WEFT_NAMES("ab c", "x", "x", "x");
    weft_tileset_add(tileset, &(weft_tile_def){.name = "north", .sockets = north});
    const char *south[] = {"  c  ab", "c ba", "ab c", "cab", "c a b"};
    for (size_t k = 0; k < WEFT_LENGTH(south); k++)
        weft_tileset_add(tileset, &(weft_tile_def){.name = south[k],
                                                   .sockets = WEFT_NAMES("x", "x", south[k], "x")});
    weft_rules *rules = compile_and_audit(tileset);
    for (uint32_t other = 0; other <= WEFT_LENGTH(south); other++)
        ck_assert(weft_rules_fit(rules, 0, WEFT_NORTH, other) == (other == 1));
    weft_rules_free(rules);
}
END_TEST

START_TEST(sockets_fit_but_a_tile_must_not_touch_itself) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "field", .sockets = GRASS});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "well", .like = "field"});
    weft_pair_def pair = {
        .tiles = WEFT_NAMES("well"), .others = WEFT_NAMES("well"), .forbidden = true};
    weft_tileset_pair(tileset, &pair);
    pair.forbidden = false;
    weft_tileset_pair(tileset, &pair);
    weft_rules *rules = compile_and_audit(tileset);
    for (uint32_t side = 0; side < 4; side++)
        for (uint32_t pair_number = 0; pair_number < 4; pair_number++)
            ck_assert(weft_rules_fit(rules, pair_number / 2, side, pair_number % 2) ==
                      (pair_number < 3));
    weft_rules_free(rules);
}
END_TEST

static weft_rules *village(void) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    const weft_tile_def tiles[] = {
        {.name = "open field", .sockets = GRASS, .weight = 8},
        {.name = "道", .sockets = BEND, .rotate = true, .tags = WEFT_NAMES("paved", "paved")},
        {.name = "plaza", .sockets = GRASS, .last_resort = true},
        {.name = "ruin", .like = "plaza"},
    };
    for (size_t k = 0; k < WEFT_LENGTH(tiles); k++)
        ck_assert_uint_eq(weft_tileset_add(tileset, &tiles[k]), k);
    weft_tileset_add_tag(tileset, weft_tileset_find(tileset, "plaza"), "paved");
    weft_tileset_set_weight(tileset, weft_tileset_find(tileset, "ruin"), 0.5);
    ck_assert_uint_eq(weft_tileset_find(tileset, "paved"), WEFT_NONE);
    return compile_and_audit(tileset);
}

START_TEST(a_weight_applies_to_each_pose) {
    weft_rules *rules = village();
    const double weights[] = {8, 1, 1, 1, 1, 0, 0.5};
    ck_assert_uint_eq(weft_rules_value_count(rules), WEFT_LENGTH(weights));
    for (uint32_t value = 0; value < WEFT_LENGTH(weights); value++)
        ck_assert_double_eq(weft_rules_value_weight(rules, value), weights[value]);
    weft_rules_free(rules);
}
END_TEST

START_TEST(a_name_or_tag_selects_every_pose) {
    weft_rules *rules = village();
    uint64_t values = UINT64_MAX;
    ck_assert(weft_rules_select(rules, WEFT_NAMES("道"), &values, NULL));
    ck_assert_uint_eq(values, 0x1e);
    ck_assert(weft_rules_select(rules, WEFT_NAMES("paved", "open field"), &values, NULL));
    ck_assert_uint_eq(values, 0x3f);
    ck_assert_str_eq(weft_rules_tile_name(rules, 1), "道");
    ck_assert_str_eq(weft_rules_tile_tags(rules, 1)[0], "paved");
    ck_assert_ptr_null(weft_rules_tile_tags(rules, 1)[1]);
    ck_assert_ptr_null(weft_rules_tile_tags(rules, 0)[0]);

    weft_error error;
    ck_assert(!weft_rules_select(rules, WEFT_NAMES("pavd"), &values, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "did you mean \"paved\""));
    ck_assert(!weft_rules_select(rules, WEFT_NAMES(NULL), &values, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "empty"));
    weft_rules_free(rules);
}
END_TEST

START_TEST(an_index_out_of_range_finds_nothing) {
    weft_rules *rules = village();
    ck_assert_uint_eq(weft_rules_tile_count(rules), 4);
    ck_assert_ptr_null(weft_rules_tile_name(rules, 4));
    ck_assert_ptr_null(weft_rules_socket(rules, 0, 4));
    ck_assert_uint_eq(weft_rules_lane(rules, WEFT_NONE, 0), 0);
    ck_assert_uint_eq(weft_rules_pose(rules, 7).tile, WEFT_NONE);
    ck_assert_uint_eq(weft_rules_find_pose(rules, (weft_pose){.tile = 4}), WEFT_NONE);
    ck_assert_uint_eq(weft_rules_value_pose(rules, 7), WEFT_NONE);
    ck_assert(!weft_rules_fit(rules, 7, 0, 0) && !weft_rules_fit(rules, 0, 4, 0) &&
              !weft_rules_fit(rules, 0, 0, 7));
    weft_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, one_tile_has_eight_poses_and_another_never_turns);
    tcase_add_test(tests, one_transform_stands_for_the_symmetry_that_follows_from_it);
    tcase_add_test(tests, words_of_different_lengths_are_reversed_whole);
    tcase_add_test(tests, sockets_fit_but_a_tile_must_not_touch_itself);
    tcase_add_test(tests, a_weight_applies_to_each_pose);
    tcase_add_test(tests, a_name_or_tag_selects_every_pose);
    tcase_add_test(tests, an_index_out_of_range_finds_nothing);
}
