// Pictures, decoded again and compared with the art, colours and sockets of their tiles.
#include "../formats/write_support.h"

#include <png.h>

static weft_image paint(const weft_result *result, const weft_write_options *options) {
    written out = write_to_memory(result, WEFT_FORMAT_PNG, options);
    ck_assert_str_eq(out.error.message, "");
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&png, out.bytes, out.size));
    png.format = PNG_FORMAT_RGBA;
    weft_image image = {png.width, png.height, calloc(png.height, png.width * sizeof(weft_color))};
    ck_assert(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
    free(out.bytes);
    return image;
}

static weft_color at(weft_image image, uint32_t x, uint32_t y) {
    return image.pixels[(size_t)y * image.width + x];
}

static bool same(weft_color a, weft_color b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// Saves art.png, in which every pixel has another colour.
static weft_image save_art(uint32_t side, bool translucent) {
    weft_image art = {side, side, calloc(side, side * sizeof(weft_color))};
    for (uint32_t i = 0; i < side * side; i++)
        art.pixels[i] = (weft_color){(uint8_t)(i % side), (uint8_t)(i / side), (uint8_t)(i * 37),
                                     translucent ? (uint8_t)(1 + i % 200) : 255};
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGBA};
    ck_assert(png_image_write_to_file(&png, "art.png", 0, art.pixels, 0, NULL));
    return art;
}

// A side of 16 just fills a palette, and one of 17 needs true colour.
START_TEST(art_is_copied_exactly_at_any_scale) {
    uint32_t side = POSES(1, 16, 17)[_i % 3], scale = 1 + (uint32_t)_i / 6;
    weft_image art = save_art(side, _i % 2);
    weft_design *design = design_of(
        3, 2, JSON({"name" : "t", "sockets" : [ "a", "a", "a", "a" ], "image" : "art.png"}));
    weft_image map = paint(&(weft_result){.design = design, .poses = POSES(0, 0, 0, 0, 0, 0)},
                           &(weft_write_options){.scale = scale});
    ck_assert(map.width == 3 * side * scale && map.height == 2 * side * scale);
    size_t wrong = 0;
    for (uint32_t y = 0; y < map.height; y++)
        for (uint32_t x = 0; x < map.width; x++)
            wrong += !same(at(map, x, y), at(art, x / scale % side, y / scale % side));
    ck_assert_uint_eq(wrong, 0);
    free(map.pixels);
    free(art.pixels);
    weft_design_free(design);
}
END_TEST

static const char red_and_blue[] =
    "{\"name\": \"r\", \"sockets\": [\"a\", \"a\", \"a\", \"a\"], \"color\": \"#c80000\","
    " \"weight\": 3},"
    "{\"name\": \"b\", \"sockets\": [\"a\", \"a\", \"a\", \"a\"], \"color\": \"#0000c8\"}";

START_TEST(an_undecided_cell_is_clear_blended_or_black) {
    weft_design *design = design_of(2, 1, red_and_blue);
    weft_solver *solver = weft_solver_new(weft_map_model(weft_design_map(design)), NULL, NULL);
    ck_assert_ptr_nonnull(solver);
    weft_result result = {.design = design, .poses = POSES(1, WEFT_NONE)};
    result.solver = _i > 0 ? solver : NULL;
    weft_image map = paint(&result, &(weft_write_options){.black_background = _i == 2});
    const weft_color expected[] = {{0, 0, 0, 0}, {150, 0, 50, 255}, {0, 0, 0, 255}};
    ck_assert(same(at(map, 0, 0), (weft_color){0, 0, 200, 255}));
    ck_assert(same(at(map, map.width - 1, 0), expected[_i]));
    free(map.pixels);
    weft_solver_free(solver);
    weft_design_free(design);
}
END_TEST

START_TEST(a_sketch_shows_a_way_on_just_the_sides_that_have_one) {
    weft_design *design = design_of(1, 1,
                                    "{\"name\": \"bend\", \"rotate\": true, "
                                    "\"sockets\": [\"red\", \"red\", \"grass\", \"grass\"]}");
    uint32_t turns = (uint32_t)_i;
    weft_image map = paint(&(weft_result){.design = design, .poses = &turns}, NULL);
    ck_assert(map.width == 16 && map.height == 16);
    const weft_color middles[] = {at(map, 8, 0), at(map, 15, 8), at(map, 8, 15), at(map, 0, 8)};
    for (uint32_t side = 0; side < 4; side++)
        ck_assert((middles[side].red > middles[side].green) == ((side + 4 - turns) % 4 < 2));
    free(map.pixels);
    weft_design_free(design);
}
END_TEST

START_TEST(limits_are_known_before_solving) {
    weft_design *design = design_of(1000, 1, red_and_blue);
    weft_error error;
    ck_assert(weft_write_check(design, WEFT_FORMAT_PNG, &(weft_write_options){.scale = 62}, NULL));
    weft_write_options huge = {.scale = 63};
    ck_assert(!weft_write_check(design, WEFT_FORMAT_PNG, &huge, &error));
    ck_assert(error.status == WEFT_ERROR_LIMIT && strstr(error.message, "1008000x1008"));
    ck_assert(weft_write_check(design, WEFT_FORMAT_CSV, &huge, NULL));
    weft_design_free(design);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_scratch, remove_scratch);
    tcase_add_loop_test(tests, art_is_copied_exactly_at_any_scale, 0, 18);
    tcase_add_loop_test(tests, an_undecided_cell_is_clear_blended_or_black, 0, 3);
    tcase_add_loop_test(tests, a_sketch_shows_a_way_on_just_the_sides_that_have_one, 0, 4);
    tcase_add_test(tests, limits_are_known_before_solving);
}
