// weft-lite makes maps with no file system, and with pictures that its host has decoded.
#include "api_support.h"

START_TEST(a_decoded_picture_is_a_sample) {
    // Four bytes each: the width, the height, and then a board of two colours.
    static const uint32_t board[] = {2, 2, 0xff0000ff, 0xffffffff, 0xffffffff, 0xff0000ff};
    const hosted_file files[] = {{"board.png", board, sizeof board}, {0}};
    weft_context *context = weft_context_new(NULL, NULL);
    weft_context_set_reader(context, read_hosted, (void *)files);
    weft_generator *generator =
        weft_generator_load(context, "board.png", json("{'pattern': 2, 'size': [8, 6]}"), NULL);
    weft_wave *wave = weft_wave_new(generator, 1, NULL, NULL);
    uint32_t cells[CELLS];
    ck_assert_int_eq(weft_wave_solve(wave, NULL), WEFT_STATE_SOLVED);
    ck_assert(weft_wave_cells(wave, cells, CELLS, NULL));
    ck_assert(cells[0] != cells[1] && cells[0] == cells[WIDTH + 1]);
    weft_wave_free(wave);
    weft_generator_free(generator);
    weft_context_free(context);
}
END_TEST

START_TEST(what_it_lacks_is_an_error) {
    weft_wave *wave = solved_roads(1, NULL);
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    ck_assert(weft_wave_write(wave, memory, "map.json", NULL, NULL));
    ASSERT_FAILS(!weft_wave_write(wave, memory, "map.png", NULL, &error), WEFT_ERROR_INPUT, ".csv");
    ASSERT_FAILS(!weft_generator_load(NULL, EXAMPLES "/roads.json", NULL, &error), WEFT_ERROR_FILE,
                 "weft_context_set_reader");
    weft_output_free(memory);
    weft_wave_free(wave);
}
END_TEST

START_TEST(a_sheet_is_drawn_but_not_written) {
    weft_generator *roads = generator_of(roads_model, NULL);
    weft_wave *wave = weft_wave_new(roads, 1, NULL, NULL);
    weft_sheet *sheet = weft_sheet_new(roads, 1, NULL, NULL);
    weft_output *memory = weft_output_to_memory(NULL, NULL);
    weft_wave_solve(wave, NULL);
    ck_assert(weft_sheet_add(sheet, wave, NULL));
    ck_assert(weft_sheet_render(sheet, NULL, 0, NULL, NULL, NULL));
    ASSERT_FAILS(!weft_sheet_write(sheet, memory, "a.png", &error), WEFT_ERROR_INPUT, "PNG");
    weft_output_free(memory);
    weft_sheet_free(sheet);
    weft_wave_free(wave);
    weft_generator_free(roads);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sheet_is_drawn_but_not_written);
    tcase_add_test(tests, a_decoded_picture_is_a_sample);
    tcase_add_test(tests, what_it_lacks_is_an_error);
}
