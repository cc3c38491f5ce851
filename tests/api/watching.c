// Collapsing a wave by hand, and watching it: entropy, regions and the blend of candidates.
#include <math.h>
#include <string.h>

#include <weft/weft.h>

#include "scarcity.h"
#include "suite.h"

#define ANY "\"sockets\": [\"any\", \"any\", \"any\", \"any\"]"

enum { FLOOR, WALL };

// Anything may lie anywhere.
#define ROOM_TILES                                                                       \
    "\"tiles\": [{\"name\": \"floor\", \"weight\": 3, \"color\": \"#ff0000\", " ANY "}," \
    "{\"name\": \"wall\", \"color\": \"#0000ff\", " ANY "}]"

static const char rooms[] = "{" ROOM_TILES "}";

enum { FIELD, ACROSS, DOWN, BRIDGE };

static const char roads[] =
    "{\"tiles\": [{\"name\": \"field\", \"sockets\": [\"g\", \"g\", \"g\", \"g\"]},"
    "{\"name\": \"across\", \"sockets\": [\"g\", \"road\", \"g\", \"road\"]},"
    "{\"name\": \"down\", \"sockets\": [\"road\", \"g\", \"road\", \"g\"]},"
    "{\"name\": \"bridge\", \"sockets\": [\"road\", \"road\", \"road\", \"road\"],"
    "\"lanes\": [[\"north\", \"south\"], [\"east\", \"west\"]]}]}";

static weft_wave *try_wave(const weft_context *context, const char *model, const char *options,
                           weft_error *error) {
    weft_generator *generator = weft_generator_parse(context, model, strlen(model), options, error);
    weft_wave *wave = generator ? weft_wave_new(generator, 1, NULL, error) : NULL;
    weft_generator_free(generator);
    return wave;
}

static weft_wave *wave_of(const char *model, const char *options) {
    weft_error error = {0};
    weft_wave *wave = try_wave(NULL, model, options, &error);
    ck_assert_msg(wave, "%s", error.message);
    return wave;
}

// Leaves a cell undecided for WEFT_NONE.
static void lay(weft_wave *wave, const uint32_t *poses, uint32_t count) {
    for (uint32_t cell = 0; cell < count; cell++)
        ck_assert(poses[cell] == WEFT_NONE || weft_wave_collapse(wave, cell, poses[cell], NULL));
    weft_wave_propagate(wave, NULL);
}

START_TEST(a_collapse_spreads_and_can_be_undone) {
    weft_wave *wave = wave_of(roads, "{\"size\": [2, 1]}");
    weft_error error = {0};
    ck_assert(weft_wave_collapse(wave, 0, ACROSS, NULL));
    ck_assert(!weft_wave_collapse(wave, 1, FIELD, &error));
    ck_assert_int_eq(error.status, WEFT_ERROR_REFUSED);
    ck_assert(weft_wave_undo(wave));
    ck_assert(weft_wave_collapse(wave, 1, FIELD, NULL));
    uint32_t cells[2];
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    ck_assert(weft_wave_cells(wave, cells, 2, NULL));
    ck_assert_uint_eq(cells[1], FIELD);
    weft_wave_free(wave);
}

START_TEST(a_collapse_draws_by_weight_and_by_seed) {
    enum { CELLS = 1600 };
    weft_wave *wave = wave_of(rooms, "{\"size\": [40, 40]}");
    uint32_t maps[3][CELLS], floors = 0;
    for (uint64_t run = 0; run < 3; run++) {
        weft_wave_reset(wave, run / 2);
        for (uint32_t cell = 0; cell < CELLS; cell++)
            ck_assert(weft_wave_collapse(wave, cell, WEFT_NONE, NULL));
        ck_assert(weft_wave_cells(wave, maps[run], CELLS, NULL));
    }
    for (uint32_t cell = 0; cell < CELLS; cell++)
        floors += maps[0][cell] == FLOOR;
    ck_assert_msg(floors > 1130 && floors < 1270, "%u floors", floors);
    ck_assert_mem_eq(maps[0], maps[1], sizeof maps[0]);
    ck_assert_mem_ne(maps[0], maps[2], sizeof maps[0]);
    weft_wave_free(wave);
}

START_TEST(entropy_is_that_of_the_candidates) {
    weft_wave *wave = wave_of(roads, "{\"size\": [9, 7]}");
    for (int step = 0; step < 8; step++)
        weft_wave_decide(wave, NULL);
    float bits[63];
    size_t undecided = 0;
    ck_assert(weft_wave_entropy(wave, bits, 63, NULL));
    for (uint32_t cell = 0; cell < 63; cell++) {
        double shares[4], expected = 0;
        ck_assert(weft_wave_candidates(wave, cell, shares, 4, NULL));
        for (size_t pose = 0; pose < 4; pose++)
            expected -= shares[pose] > 0 ? shares[pose] * log2(shares[pose]) : 0;
        ck_assert_double_eq_tol(bits[cell], expected, 1e-5);
        undecided += expected > 0;
    }
    ck_assert(undecided > 0 && undecided < 63);
    weft_wave_free(wave);
}

START_TEST(regions_end_at_walls_and_undecided_cells) {
    weft_wave *wave = wave_of(rooms, "{\"size\": [6, 1]}");
    lay(wave, (uint32_t[]){FLOOR, FLOOR, WALL, FLOOR, WEFT_NONE, FLOOR}, 6);
    uint32_t regions[6];
    ck_assert(weft_wave_regions(wave, "{\"tiles\": \"floor\"}", regions, 6, NULL));
    ck_assert(regions[0] == regions[1] && regions[0] != regions[3] && regions[3] != regions[5]);
    for (uint32_t cell = 0; cell < 6; cell++)
        ck_assert_int_eq(regions[cell] == WEFT_NONE, cell == 2 || cell == 4);
    weft_wave_free(wave);
}

START_TEST(roads_that_cross_on_a_bridge_are_two_regions) {
    weft_wave *wave = wave_of(roads, "{\"size\": [3, 3]}");
    lay(wave, (uint32_t[]){FIELD, DOWN, FIELD, ACROSS, BRIDGE, ACROSS, FIELD, DOWN, FIELD}, 9);
    uint32_t regions[9];
    ck_assert(weft_wave_regions(wave, "{\"via\": \"road\"}", regions, 9, NULL));
    ck_assert_uint_eq(regions[0], WEFT_NONE);
    ck_assert(regions[1] == regions[4] && regions[1] == regions[7] && regions[3] == regions[5]);
    ck_assert_uint_ne(regions[1], regions[3]);
    ck_assert(weft_wave_regions(wave, "{\"via\": \"river\"}", regions, 9, NULL));
    ck_assert_uint_eq(regions[4], WEFT_NONE);
    weft_wave_free(wave);
}

START_TEST(a_blend_weighs_the_candidates) {
    weft_wave *wave = wave_of(rooms, "{\"size\": [2, 2]}");
    lay(wave, (uint32_t[]){FLOOR, WEFT_NONE, WEFT_NONE, WALL}, 4);
    const uint8_t colors[4][4] = {
        {255, 0, 0, 255}, {191, 0, 64, 255}, {191, 0, 64, 255}, {0, 0, 255, 255}};
    uint8_t pixels[2 * 2][2 * 3][4];
    ck_assert(weft_wave_blend(wave, 3, 2, &pixels[0][0][0], sizeof pixels, NULL));
    for (size_t y = 0; y < 4; y++)
        for (size_t x = 0; x < 6; x++)
            ck_assert_mem_eq(pixels[y][x], colors[y / 2 * 2 + x / 3], 4);
    weft_wave_free(wave);
}

START_TEST(a_hole_is_clear_and_in_no_region) {
    weft_wave *wave = wave_of("{\"mask\": {\"cells\": [[1, 0, 1]]}, " ROOM_TILES "}", NULL);
    float bits[3];
    ck_assert(weft_wave_entropy(wave, bits, 3, NULL));
    ck_assert(bits[0] > 0 && bits[1] == 0 && bits[2] == bits[0]);
    ck_assert(!weft_wave_collapse(wave, 1, FLOOR, NULL));
    lay(wave, (uint32_t[]){FLOOR, WEFT_NONE, FLOOR}, 3);
    uint8_t pixels[12];
    ck_assert(weft_wave_blend(wave, 1, 1, pixels, sizeof pixels, NULL));
    ck_assert_mem_eq(pixels, ((uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255}), 12);
    uint32_t regions[3];
    ck_assert(weft_wave_regions(wave, "{\"tiles\": [\"floor\"]}", regions, 3, NULL));
    ck_assert(regions[1] == WEFT_NONE && regions[0] != regions[2]);
    weft_wave_free(wave);
}

static void expect_error(bool succeeded, const weft_error *error, const char *words) {
    ck_assert(!succeeded);
    ck_assert_msg(strstr(error->message, words), "%s", error->message);
}

START_TEST(bad_arguments_are_named_and_harm_nothing) {
    weft_wave *wave = wave_of(rooms, "{\"size\": [2, 2]}");
    weft_error e = {0};
    uint32_t regions[4];
    uint8_t pixels[16];
    float bits[4];
    expect_error(weft_wave_collapse(NULL, 0, 0, &e), &e, "wave");
    expect_error(weft_wave_collapse(wave, 4, 0, &e), &e, "no cell 4");
    expect_error(weft_wave_collapse(wave, 0, 2, &e), &e, "no pose 2");
    expect_error(weft_wave_entropy(wave, bits, 3, &e), &e, "room for 3");
    expect_error(weft_wave_regions(wave, "{\"via\": \"any\"}", regions, 2, &e), &e, "room for 2");
    expect_error(weft_wave_regions(wave, NULL, regions, 4, &e), &e, "say where one walks");
    expect_error(weft_wave_regions(wave, "{\"tils\": 1}", regions, 4, &e), &e, "\"tiles\"");
    expect_error(weft_wave_regions(wave, "{\"tiles\": \"flor\"}", regions, 4, &e), &e, "\"floor\"");
    expect_error(weft_wave_blend(wave, 1, 1, pixels, 15, &e), &e, "room for 15");
    expect_error(weft_wave_blend(wave, 0, 1, pixels, 16, &e), &e, "one pixel");
    expect_error(weft_wave_blend(wave, UINT32_MAX, UINT32_MAX, pixels, 16, &e), &e, "too large");
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    weft_wave_free(wave);
}

static bool watch(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_context *context = weft_context_new(allocator, error);
    weft_wave *wave = context ? try_wave(context, roads, "{\"size\": [2, 2]}", error) : NULL;
    uint32_t regions[4];
    uint8_t pixels[16];
    bool watched = wave && weft_wave_collapse(wave, 3, BRIDGE, error) &&
                   weft_wave_regions(wave, "{\"via\": \"road\"}", regions, 4, error) &&
                   weft_wave_blend(wave, 1, 1, pixels, sizeof pixels, error);
    if (watched)
        *digest = (uint64_t)regions[3] << 8 | pixels[12];
    weft_wave_free(wave);
    weft_context_free(context);
    return watched;
}

START_TEST(running_out_of_memory_is_survived) {
    fail_each_allocation(watch);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_collapse_spreads_and_can_be_undone);
    tcase_add_test(tests, a_collapse_draws_by_weight_and_by_seed);
    tcase_add_test(tests, entropy_is_that_of_the_candidates);
    tcase_add_test(tests, regions_end_at_walls_and_undecided_cells);
    tcase_add_test(tests, roads_that_cross_on_a_bridge_are_two_regions);
    tcase_add_test(tests, a_blend_weighs_the_candidates);
    tcase_add_test(tests, a_hole_is_clear_and_in_no_region);
    tcase_add_test(tests, bad_arguments_are_named_and_harm_nothing);
    tcase_add_test(tests, running_out_of_memory_is_survived);
}
