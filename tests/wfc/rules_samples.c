// Learning from samples, against a twin that cuts out, turns and compares whole pictures.
#include "rules_support.h"

enum { COLOURS = 4, MAX_SAMPLES = 2, MAX_SEEN = MAX_SAMPLES * PICTURE_SIDE * PICTURE_SIDE * 8 };

// A pattern or a tile.
typedef struct tally {
    picture look;
    int count, last_sample;
    bool at_bottom, above, ground;
} tally;

typedef struct twin {
    tally seen[MAX_SEEN];
    int seen_count;
    bool pairs[COLOURS][8][COLOURS];
} twin;

static picture image_of(picture from, int image) {
    picture upright = turned(from, (4 - image / 2) % 4);
    return image % 2 ? mirrored(upright) : upright;
}

static bool learns(const weft_sample_def *def, int image) {
    return def->images ? (def->images >> image) & 1 : image == 0;
}

// Fills in the rest of `def` at random, and has the tileset learn it.
static picture teach(weft_tileset *tileset, weft_random *random, weft_sample_def *def) {
    int least = def->wrap ? 1 : WEFT_MAX((int)def->pattern, 1);
    picture sample = {0};
    sample.width = least + roll(random, PICTURE_SIDE + 1 - least);
    sample.height = least + roll(random, PICTURE_SIDE + 1 - least);
    static weft_tile cells[PICTURE_SIDE * PICTURE_SIDE];
    int colours = 1 + roll(random, COLOURS);
    for (int cell = 0; cell < sample.width * sample.height; cell++)
        cells[cell] = sample.at[cell / sample.width][cell % sample.width] =
            (uint8_t)(roll(random, 2) ? 0 : roll(random, colours));
    def->cells = cells;
    def->width = (uint32_t)sample.width;
    def->height = (uint32_t)sample.height;
    def->images = roll(random, 2) ? (1U << roll(random, 9)) - 1 : (uint32_t)roll(random, 256);
    if (def->ground && !learns(def, 1))
        def->images |= 1;
    weft_tileset_learn(tileset, def);
    return sample;
}

static void sight(tally *seen, bool on_ground) {
    seen->count++;
    *(on_ground ? &seen->at_bottom : &seen->above) = true;
}

static tally *find_tally(twin *model, picture look) {
    int k = 0;
    while (k < model->seen_count && !same_picture(model->seen[k].look, look))
        k++;
    if (k == model->seen_count)
        model->seen[model->seen_count++].look = look;
    return &model->seen[k];
}

static picture window_at(picture sample, int left, int top, int size) {
    picture window = {.width = size, .height = size};
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            window.at[y][x] = sample.at[(top + y) % sample.height][(left + x) % sample.width];
    return window;
}

static void count_patterns(twin *model, picture sample, const weft_sample_def *def, int number) {
    int size = (int)def->pattern, margin = def->wrap ? 0 : size - 1;
    int columns = sample.width - margin, rows = sample.height - margin;
    tally *newest = model->seen;
    for (int k = 0; k < columns * rows * 8; k++) {
        int image = k % 8, left = k / 8 % columns, top = k / 8 / columns;
        if (!learns(def, image))
            continue;
        tally *seen = find_tally(model, image_of(window_at(sample, left, top, size), image));
        sight(seen, def->ground && !def->wrap && image < 2 && top == rows - 1);
        newest = seen->last_sample == number ? newest : seen;
        seen->last_sample = number;
    }
    newest->ground |= def->ground && def->wrap;
}

static bool overlap(const picture *a, uint32_t side, const picture *b) {
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            int bx = x - step_x[side], by = y - step_y[side];
            if (bx >= 0 && by >= 0 && bx < b->width && by < b->height &&
                a->at[y][x] != b->at[by][bx])
                return false;
        }
    }
    return true;
}

static void compare_ground(const weft_rules *rules, uint32_t value, const tally *seen,
                           bool ground) {
    EXPECT((rules->ground.bottom != NULL) == ground);
    if (!rules->ground.bottom)
        return;
    EXPECT(weft_bits_has(rules->ground.bottom, value) == (seen->ground || seen->at_bottom));
    EXPECT(weft_bits_has(rules->ground.above, value) ==
           (!seen->ground && (seen->above || seen->count == 0)));
}

static void compare_pattern(const weft_rules *rules, const twin *model, uint32_t value) {
    const tally *seen = &model->seen[value];
    uint32_t size = rules->patterns.size;
    for (uint32_t cell = 0; cell < size * size; cell++)
        EXPECT(rules->patterns.tiles[value * size * size + cell] ==
               seen->look.at[cell / size][cell % size]);
    EXPECT(weft_rules_value_pose(rules, value) == seen->look.at[0][0]);
    EXPECT(weft_rules_value_weight(rules, value) ==
           seen->count * (seen->look.at[0][0] == 1 ? 3 : 1));
    for (uint32_t side = 0; side < 4; side++)
        for (uint32_t other = 0; other < rules->value_count; other++)
            EXPECT(weft_rules_fit(rules, value, side, other) ==
                   (other < rules->patterns.count &&
                    overlap(&seen->look, side, &model->seen[other].look)));
}

static void check_stand_ins(const weft_rules *rules) {
    for (uint32_t tile = 0; tile < COLOURS; tile++)
        EXPECT(weft_rules_value_pose(rules, rules->patterns.stand_in[tile]) == tile);
    for (uint32_t value = 0; value < rules->value_count; value++)
        EXPECT(rules->patterns.stand_in[weft_rules_value_pose(rules, value)] <= value);
    for (uint32_t value = rules->patterns.count; value < rules->value_count; value++)
        for (uint32_t other = 0; other < rules->value_count * 4; other++)
            EXPECT(!weft_rules_fit(rules, value, other % 4, other / 4));
}

START_TEST(patterns_are_the_windows_in_order_of_first_sight) {
    twin model = {0};
    weft_random random = {(uint64_t)_i};
    weft_tileset *tileset = plain_tiles(NULL, COLOURS);
    weft_tileset_set_weight(tileset, 1, 3);
    weft_sample_def def = {.wrap = _i % 2 == 1, .ground = _i % 3 == 0};
    def.pattern = 1 + (uint32_t)roll(&random, _i % 5 ? 3 : WEFT_MAX_PATTERN_SIZE);
    for (int number = 1 + roll(&random, MAX_SAMPLES); number > 0; number--) {
        picture sample = teach(tileset, &random, &def);
        count_patterns(&model, sample, &def, number);
    }
    weft_rules *rules = compile_and_audit(tileset);
    ck_assert_int_eq(rules->patterns.count, model.seen_count);
    ck_assert_int_eq(rules->patterns.size, def.pattern);
    ck_assert(rules->ground.overhangs == (def.ground && def.wrap));
    for (uint32_t value = 0; value < rules->patterns.count; value++) {
        compare_pattern(rules, &model, value);
        compare_ground(rules, value, &model.seen[value], def.ground);
    }
    check_stand_ins(rules);
    weft_rules_free(rules);
}
END_TEST

static void count_pairs(twin *model, picture image, const weft_sample_def *def, bool upright) {
    for (int cell = 0; cell < image.width * image.height; cell++) {
        int x = cell % image.width, y = cell / image.width;
        sight(&model->seen[image.at[y][x]], def->ground && upright && y == image.height - 1);
        for (uint32_t side = 0; side < def->neighbors; side++) {
            int to_x = (x + step_x[side] + image.width) % image.width;
            int to_y = (y + step_y[side] + image.height) % image.height;
            if (def->wrap || (to_x == x + step_x[side] && to_y == y + step_y[side]))
                model->pairs[image.at[y][x]][side][image.at[to_y][to_x]] = true;
        }
    }
}

START_TEST(neighbors_are_the_pairs_of_each_image) {
    twin model = {0};
    weft_random random = {(uint64_t)_i};
    weft_tileset *tileset = plain_tiles(NULL, COLOURS);
    weft_sample_def def = {
        .neighbors = _i % 4 < 2 ? 4 : 8, .wrap = _i % 2 == 1, .ground = _i % 3 == 0};
    for (int left = 1 + roll(&random, MAX_SAMPLES); left > 0; left--) {
        picture sample = teach(tileset, &random, &def);
        for (int image = 0; image < 8; image++)
            if (learns(&def, image))
                count_pairs(&model, image_of(sample, image), &def, image < 2);
    }
    weft_rules *rules = compile_and_audit(tileset);
    ck_assert_uint_eq(weft_rules_side_count(rules), def.neighbors);
    for (uint32_t tile = 0; tile < COLOURS; tile++) {
        EXPECT(weft_rules_value_weight(rules, tile) == WEFT_MAX(model.seen[tile].count, 1));
        compare_ground(rules, tile, &model.seen[tile], def.ground);
        for (uint32_t side = 0; side < 8; side++)
            for (uint32_t other = 0; other < COLOURS; other++)
                EXPECT(weft_rules_fit(rules, tile, side, other) == model.pairs[tile][side][other]);
    }
    weft_rules_free(rules);
}
END_TEST

// A chequerboard of t0 and t1. The key is like t1, and takes its place in one cell.
static weft_tileset *chequerboard_with_key(weft_sample_def def) {
    static const weft_tile cells[] = {0, 1, 2, 0};
    weft_tileset *tileset = plain_tiles(NULL, 2);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "key", .like = "t1", .weight = 0.25});
    def.cells = cells;
    def.width = def.height = 2;
    def.wrap = true;
    weft_tileset_learn(tileset, &def);
    return tileset;
}

START_TEST(a_tile_like_another_fits_as_that_one_does) {
    weft_rules *rules = compile_and_audit(chequerboard_with_key(
        _i ? (weft_sample_def){.pattern = 2} : (weft_sample_def){.neighbors = 4}));
    ck_assert_uint_eq(weft_rules_value_count(rules), 3);
    ck_assert_uint_eq(weft_rules_value_pose(rules, 2), 2);
    ck_assert_double_eq(weft_rules_value_weight(rules, 1), 2);
    ck_assert_double_eq(weft_rules_value_weight(rules, 2), 0.5);
    for (uint32_t side = 0; side < 4; side++)
        for (uint32_t value = 0; value < 3; value++)
            for (uint32_t other = 0; other < 3; other++)
                EXPECT(weft_rules_fit(rules, value, side, other) == ((value == 0) != (other == 0)));
    weft_rules_free(rules);
}
END_TEST

START_TEST(a_learnt_diagonal_can_be_forbidden) {
    weft_tileset *tileset = chequerboard_with_key((weft_sample_def){.neighbors = 8});
    weft_tileset_pair(tileset, &(weft_pair_def){.tiles = WEFT_NAMES("key"),
                                                .others = WEFT_NAMES("key"),
                                                .sides = 1 << WEFT_NORTHEAST,
                                                .forbidden = true});
    weft_rules *rules = compile_and_audit(tileset);
    ck_assert(!weft_rules_fit(rules, 2, WEFT_NORTHEAST, 2));
    ck_assert(!weft_rules_fit(rules, 2, WEFT_SOUTHWEST, 2));
    ck_assert(weft_rules_fit(rules, 2, WEFT_SOUTHEAST, 2));
    ck_assert(weft_rules_fit(rules, 2, WEFT_NORTHEAST, 1));
    weft_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, patterns_are_the_windows_in_order_of_first_sight, 0, 150);
    tcase_add_loop_test(tests, neighbors_are_the_pairs_of_each_image, 0, 150);
    tcase_add_loop_test(tests, a_tile_like_another_fits_as_that_one_does, 0, 2);
    tcase_add_test(tests, a_learnt_diagonal_can_be_forbidden);
}
