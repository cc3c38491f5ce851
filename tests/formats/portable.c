// The portable table of formats. This program is linked with no library for pictures, XML or
// compression, and with nothing that reads the disk.
#include "memory_files.h"

START_TEST(a_decoded_picture_is_a_sample) {
    struct {
        uint32_t width, height;
        weft_color pixels[2];
    } picture = {2, 1, {{255, 0, 0, 255}, {0, 0, 255, 255}}};
    served_file files[] = {{"s.png", {(const char *)&picture, sizeof picture}}, {0}};
    weft_design *design = load_served(
        files, "s.png", &(weft_overrides){.size = {2, 2, 1}, .pattern = 2, .symmetry = "1"});
    weft_pool *pool = weft_pool_new(NULL);
    weft_result result = {.design = design, .poses = (const uint32_t[]){0, 1, 0, 1}};
    const weft_memory_file *map = weft_write_memory(pool, &result, WEFT_FORMAT_CSV, NULL, NULL);
    ck_assert_ptr_nonnull(map);
    ck_assert_str_eq(map->content.bytes.items, "#ff0000,#0000ff\n#ff0000,#0000ff\n");
    weft_pool_free(pool);
    weft_design_free(design);
}
END_TEST

START_TEST(other_formats_are_refused_with_advice) {
    served_file list[] = {{"m.json", TEXT("{\"tileset\": {\"file\": \"a.xml\"}}")}, {0}};
    weft_file_system files = {.read = serve, .user = list};
    weft_error error;
    for (weft_names path = WEFT_NAMES("m.json", "a.tmx"); *path; path++) {
        ck_assert_ptr_null(weft_design_load_from(&files, *path, NULL, NULL, &error));
        assert_holds(error.message, "only the weft command");
    }
    weft_format format;
    ck_assert(!weft_format_of_path("a.gif", &format, &error));
    assert_holds(error.message, ".json, .csv, .txt or .vox; only the weft command");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_decoded_picture_is_a_sample);
    tcase_add_test(tests, other_formats_are_refused_with_advice);
}
