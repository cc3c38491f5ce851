// Making, reading and changing maps.
#include <stdlib.h>

#include <weft/map.h>

#include "api_support.h"

#define WALK                                                                      \
    "{'constraints': [{'type': 'path', 'tiles': 'field', 'from': {'at': [0, 0]}," \
    " 'to': {'at': [7, 5]}}]}"

typedef struct map {
    uint32_t cells[CELLS];
} map;

static map read_map(const weft_wave *wave) {
    map read;
    ck_assert(weft_wave_cells(wave, read.cells, CELLS, NULL));
    return read;
}

static bool same(map one, map other) {
    return memcmp(&one, &other, sizeof one) == 0;
}

static bool is_sound(const weft_generator *generator, map judged) {
    cJSON *verdict = take(weft_generator_verify(generator, judged.cells, CELLS, NULL));
    bool sound = cJSON_IsTrue(cJSON_GetObjectItem(verdict, "sound"));
    cJSON_Delete(verdict);
    return sound;
}

START_TEST(a_seed_gives_the_experts_map_however_it_is_stepped) {
    weft_generator *generator = generator_of(roads_model, NULL);
    weft_map *below = weft_generator_map(generator);
    weft_solver *solver = weft_solver_new(weft_map_model(below), &(weft_options){.seed = 5}, NULL);
    map expected;
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    weft_map_read(below, solver, expected.cells);
    weft_solver_free(solver);

    weft_wave *wave = weft_wave_new(generator, 5, NULL, NULL);
    size_t steps = 0;
    while (weft_wave_step(wave, 7, NULL) == WEFT_STATE_RUNNING)
        steps++;
    ck_assert(steps > 1 && same(read_map(wave), expected) && weft_wave_progress(wave) == 1);
    weft_wave_reset(wave, 6);
    ck_assert(weft_wave_solve(wave, NULL) == WEFT_STATE_SOLVED && !same(read_map(wave), expected));
    weft_wave_reset(wave, 5);
    for (uint64_t made = 1; weft_wave_decide(wave, NULL) == WEFT_STATE_RUNNING; made++)
        ck_assert_uint_ge(weft_wave_count(wave, "decisions"), made);
    ck_assert(same(read_map(wave), expected));
    ck_assert_uint_eq(weft_solver_stats(weft_wave_solver(wave)).work,
                      weft_wave_count(wave, "work"));
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(a_generator_describes_itself_and_packs_to_its_equal) {
    weft_generator *generator = generator_of(roads_model, WALK);
    cJSON *about = take(weft_generator_describe(generator, NULL));
    assert_json(about, "size", "[8, 6]");
    assert_json(cJSON_GetArrayItem(cJSON_GetObjectItem(about, "palette"), 2), NULL,
                "{'name': 'straight', 'turns': 1, 'mirrored': false, 'tags': ['paved']}");
    ck_assert_uint_eq(weft_generator_pose_count(generator), 8);
    ck_assert_uint_eq(weft_generator_depth(generator), 1);
    char *packed = weft_generator_pack(generator, NULL);
    weft_generator *again = weft_generator_parse(NULL, packed, strlen(packed), NULL, NULL);
    weft_wave *wave = weft_wave_new(again, 3, NULL, NULL), *original = solved_roads(3, WALK);
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    ck_assert(weft_generator_path_count(again) == 1 && same(read_map(wave), read_map(original)));
    weft_wave_free(wave);
    weft_wave_free(original);
    weft_generator_free(again);
    weft_generator_free(generator);
    weft_free(packed);
    cJSON_Delete(about);
}
END_TEST

START_TEST(a_decision_can_be_undone) {
    weft_generator *generator = generator_of(roads_model, NULL);
    weft_wave *wave = weft_wave_new(generator, 1, NULL, NULL);
    ck_assert(weft_wave_propagate(wave, NULL) == WEFT_STATE_RUNNING && !weft_wave_undo(wave));
    map blank = read_map(wave);
    double shares[8];
    ck_assert(weft_wave_candidates(wave, 9, shares, 8, NULL));
    ck_assert_double_eq_tol(shares[0], 3.0 / 9, 1e-9);
    weft_wave_decide(wave, NULL);
    ck_assert(weft_wave_count(wave, "decisions") == 1 && !same(read_map(wave), blank));
    ck_assert(weft_wave_undo(wave) && same(read_map(wave), blank));
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(a_pin_holds_until_it_is_removed) {
    weft_wave *wave = solved_roads(1, NULL);
    ck_assert(weft_wave_pin(wave, 9, json("['lake']"), NULL));
    ASSERT_FAILS(!weft_wave_pin(wave, 10, json("'paved'"), &error), WEFT_ERROR_REFUSED, "");
    ASSERT_FAILS(!weft_wave_pin(wave, 10, json("'lkae'"), &error), WEFT_ERROR_INPUT, "\"lake\"");
    weft_wave_unpin(wave, CELLS);
    weft_wave_reset(wave, 2);
    ck_assert(weft_wave_solve(wave, NULL) == WEFT_STATE_SOLVED && read_map(wave).cells[0] == 7);
    weft_wave_unpin(wave, 9);
    ck_assert(weft_wave_pin(wave, 10, json("'field'"), NULL));
    ck_assert(weft_wave_solve(wave, NULL) == WEFT_STATE_SOLVED && read_map(wave).cells[10] == 0);
    weft_wave_free(wave);
}
END_TEST

START_TEST(redoing_changes_only_the_area) {
    weft_wave *wave = solved_roads(1, NULL);
    map before = read_map(wave);
    ck_assert(weft_wave_redo(wave, json("{'at': [0, 0], 'size': [5, 4]}"), NULL));
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    map after = read_map(wave);
    ck_assert(!same(before, after));
    for (size_t cell = 0; cell < CELLS; cell++)
        ck_assert((cell % WIDTH < 5 && cell / WIDTH < 4) ||
                  after.cells[cell] == before.cells[cell]);
    ASSERT_FAILS(!weft_wave_redo(wave, json("{'at': [4, 0], 'size': [5, 4]}"), &error),
                 WEFT_ERROR_INPUT, "inside the map");
    weft_wave_free(wave);
}
END_TEST

START_TEST(a_map_has_its_walk_and_is_verified) {
    weft_generator *generator = generator_of(roads_model, WALK);
    weft_wave *wave = solved_roads(2, WALK);
    cJSON *walk = take(weft_wave_walk(wave, 0, NULL));
    assert_json(walk->child, NULL, "[0, 0]");
    assert_json(walk->child->prev, NULL, "[7, 5]");
    map made = read_map(wave);
    ck_assert(is_sound(generator, made));
    made.cells[0] = 7;
    ck_assert(!is_sound(generator, made));
    cJSON_Delete(walk);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

START_TEST(statistics_have_the_shares_unless_declined) {
    weft_wave *wave =
        solved_roads(UINT64_MAX, "{'constraints': [{'type': 'pin', 'tiles': 'lake'}]}");
    cJSON *stats = take(weft_wave_stats(wave, NULL, NULL));
    cJSON *brief = take(weft_wave_stats(wave, json("{'shares': false}"), NULL));
    assert_json(stats, "shares", "{'lake': 1}");
    assert_json(stats, "seed", "'18446744073709551615'");
    assert_json(brief, "outcome", "'solved'");
    ck_assert(!cJSON_HasObjectItem(brief, "shares"));
    cJSON_Delete(stats);
    cJSON_Delete(brief);
    weft_wave_free(wave);
}
END_TEST

START_TEST(a_picture_is_made_of_the_tiles) {
    weft_generator *generator = generator_of(roads_model, NULL);
    weft_wave *wave = solved_roads(4, NULL);
    uint32_t width = 0, height = 0, doubled = 0;
    ck_assert(weft_wave_render(wave, NULL, NULL, 0, &width, &height, NULL));
    ck_assert(weft_wave_render(wave, json("{'scale': 2}"), NULL, 0, &doubled, NULL, NULL));
    ck_assert(width > 0 && doubled == 2 * width);
    size_t line = (size_t)width / WIDTH * 4, lines = height / HEIGHT, size = line * lines * CELLS;
    uint8_t *picture = malloc(size), *tiles = malloc(line * lines * 8);
    ck_assert(weft_generator_render_tiles(generator, tiles, line * lines * 8, NULL));
    ck_assert(!weft_wave_render(wave, NULL, picture, size - 1, NULL, NULL, NULL));
    ck_assert(weft_wave_render(wave, NULL, picture, size, NULL, NULL, NULL));
    map made = read_map(wave);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < WIDTH; x++)
            ck_assert_mem_eq(picture + (y * WIDTH + x) * line,
                             tiles + (made.cells[y / lines * WIDTH + x] * lines + y % lines) * line,
                             line);
    free(picture);
    free(tiles);
    weft_wave_free(wave);
    weft_generator_free(generator);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_seed_gives_the_experts_map_however_it_is_stepped);
    tcase_add_test(tests, a_generator_describes_itself_and_packs_to_its_equal);
    tcase_add_test(tests, a_decision_can_be_undone);
    tcase_add_test(tests, a_pin_holds_until_it_is_removed);
    tcase_add_test(tests, redoing_changes_only_the_area);
    tcase_add_test(tests, a_map_has_its_walk_and_is_verified);
    tcase_add_test(tests, statistics_have_the_shares_unless_declined);
    tcase_add_test(tests, a_picture_is_made_of_the_tiles);
}
