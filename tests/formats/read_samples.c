// Picture and text samples.
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "read_support.h"

#define PICTURE "rrgr rgbr rrtr"
#define TEXT "..é.\n.é# \n..♣.\n"

static const weft_tile picture_cells[] = {0, 0, 1, 0, 0, 1, 2, 0, 0, 0, 3, 0};
static const weft_tile text_cells[] = {0, 0, 1, 0, 0, 1, 2, 3, 0, 0, 4, 0};

// Frees the design.
static void assert_learnt(weft_design *design, bool picture, weft_sample_def def) {
    weft_names names = picture ? WEFT_NAMES("#ff0000", "#00ff00", "#0000ff", "#ff000080")
                               : WEFT_NAMES(".", "é", "#", " ", "♣");
    weft_tileset *tileset = weft_tileset_new(NULL);
    for (; *names; names++)
        weft_tileset_add(tileset, &(weft_tile_def){.name = *names});
    def.cells = picture ? picture_cells : text_cells;
    def.width = 4;
    def.height = 3;
    weft_tileset_learn(tileset, &def);
    weft_rules *rules = weft_rules_new(tileset, NULL);
    assert_same_rules(weft_design_rules(design), rules);
    weft_rules_free(rules);
    weft_tileset_free(tileset);
    weft_design_free(design);
}

START_TEST(a_picture_has_its_defaults) {
    save_picture("a.PNG", PICTURE);
    assert_learnt(load_file("a.PNG", NULL), true,
                  (weft_sample_def){.pattern = 3, .images = 0xff, .wrap = true});
}
END_TEST

static const char *const spellings[] = {
    TEXT,
    "..é.\n.é# \n..♣.",
    "\xef\xbb\xbf..é.\r\n.é# \r\n..♣.\r\n",
    "\n..é.\r.é# \r..♣.\n\n\n",
};

START_TEST(a_text_reads_the_same_however_it_was_saved) {
    save_text("a.txt", spellings[_i]);
    weft_design *design = load_file("a.txt", NULL);
    ck_assert_str_eq(weft_design_look(design, pose_of(design, "♣", 0, false))->glyph, "♣");
    assert_learnt(design, false, (weft_sample_def){.pattern = 2});
}
END_TEST

START_TEST(the_model_amends_the_defaults_and_overrides_amend_both) {
    save_picture("a.png", PICTURE);
    assert_learnt(load_model("{'sample': {'file': 'a.png', 'neighbors': 8, 'symmetry': 'rotate'}}"),
                  true, (weft_sample_def){.neighbors = 8, .images = 0x55, .wrap = true});
    weft_overrides overrides = {.pattern = 2, .symmetry = "mirror", .sample_wrap = WEFT_OFF};
    assert_learnt(load_file("model.json", &overrides), true,
                  (weft_sample_def){.pattern = 2, .images = 0x03});
    save_text("a.txt", TEXT);
    assert_learnt(load_model("{'sample': {'file': 'a.txt', 'symmetry': 3, 'wrap': true}}"), false,
                  (weft_sample_def){.pattern = 2, .images = 0x07, .wrap = true});
}
END_TEST

START_TEST(tiles_amend_a_sample) {
    save_picture("a.png", PICTURE);
    weft_design *design =
        load_model("{'sample': {'file': 'a.png', 'neighbors': 4, 'symmetry': 1}, 'tiles': ["
                   " {'name': '#00FF00', 'weight': 8, 'tags': ['lawn'], 'glyph': ','},"
                   " {'name': 'key', 'like': '#00f'}],"
                   " 'constraints': [{'type': 'ban', 'at': [0, 0], 'tiles': ['lawn', '#F00']}]}");
    const weft_rules *rules = weft_design_rules(design);
    uint32_t green = pose_of(design, "#00ff00", 0, false), red = pose_of(design, "#ff0000", 0, 0);
    ck_assert_double_eq(weft_rules_value_weight(rules, green) / weft_rules_value_weight(rules, red),
                        8.0 * 2 / 8);
    ck_assert_str_eq(weft_design_look(design, green)->glyph, ",");
    ck_assert_mem_eq(weft_design_look(design, green)->color, "\x00\xff\x00\xff", 4);
    ck_assert(weft_rules_fit(rules, green, WEFT_EAST, pose_of(design, "key", 0, false)));
    weft_design_free(design);
}
END_TEST

static const struct encoding {
    int type, depth, interlace;
    double gamma;
    png_byte row[16];
    const char *first, *second;
} encodings[] = {
    {PNG_COLOR_TYPE_GRAY, 1, 0, 0, {0x40}, "#000000", "#ffffff"},
    {PNG_COLOR_TYPE_GRAY, 16, 0, 0, {128, 128, 1, 1}, "#808080", "#010101"},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, 0, {9, 255, 9, 7}, "#090909", "#09090907"},
    {PNG_COLOR_TYPE_PALETTE, 4, 0, 0, {0x10}, "#040506", "#01020300"},
    {PNG_COLOR_TYPE_RGB, 8, 0, 1.0, {128, 64, 32, 1, 2, 3}, "#804020", "#010203"},
    {PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7, 0, {128, 64, 32, 1, 2, 3}, "#804020", "#010203"},
};

// Saves two pixels, or the start of a larger picture.
static void save_encoded(const struct encoding *encoding, uint32_t width, uint32_t height) {
    FILE *file = fopen("a.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, encoding->depth, encoding->type, encoding->interlace, 0,
                 0);
    if (encoding->gamma > 0)
        png_set_gAMA(png, info, encoding->gamma);
    if (encoding->type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{1, 2, 3}, {4, 5, 6}}, 2);
        png_set_tRNS(png, info, (png_byte[]){0}, 1, NULL);
    }
    png_write_info(png, info);
    if (height == 1) {
        png_write_image(png, &(png_bytep){(png_bytep)encoding->row});
        png_write_end(png, info);
    } else {
        png_write_chunk(png, (png_const_bytep) "IDAT", encoding->row, sizeof encoding->row);
    }
    png_destroy_write_struct(&png, &info);
    ck_assert_int_eq(fclose(file), 0);
}

START_TEST(colours_arrive_as_they_were_painted) {
    save_encoded(&encodings[_i], 2, 1);
    weft_design *design = load_file("a.png", NULL);
    ck_assert_str_eq(weft_rules_tile_name(weft_design_rules(design), 0), encodings[_i].first);
    ck_assert_str_eq(weft_rules_tile_name(weft_design_rules(design), 1), encodings[_i].second);
    weft_design_free(design);
}
END_TEST

START_TEST(faulty_pictures_are_refused) {
    save_encoded(&encodings[0], 100000, 100000);
    assert_refused("a.png", NULL, WEFT_ERROR_LIMIT, "100000x100000 pixels");
    save_picture("a.png", PICTURE);
    char bytes[256];
    FILE *file = fopen("a.png", "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file), end_chunk = 12;
    fclose(file);
    for (size_t kept = 1; kept < size - end_chunk; kept++) {
        save_bytes("a.png", bytes, kept);
        assert_refused("a.png", NULL, WEFT_ERROR_INPUT, "cannot read it as a PNG picture");
    }
}
END_TEST

static const struct {
    const char *text, *message;
} faulty_texts[] = {
    {"\r\n\r\n", "it is empty"},
    {"abc\nab\nabc", "line 2, column 3: this row has 2 characters, but the longest has 3"},
    {"ab\n\nab", "line 2, column 1: this row has 0"},
    {"ab\né\t", "line 2, column 2: a tab"},
    {"\xff\xfe"
     "a",
     "line 1, column 1: this is not UTF-8"},
    {"ab\na\xe2\x99", "line 2, column 2: this is not UTF-8"},
};

START_TEST(faulty_texts_are_refused) {
    save_text("a.txt", faulty_texts[_i].text);
    assert_refused("a.txt", NULL, WEFT_ERROR_INPUT, faulty_texts[_i].message);
}
END_TEST

START_TEST(all_the_parts_to_redo_are_cleared) {
    save_text("a.txt", "aabba\n");
    save_text("old.txt", "aaaaa\n");
    weft_overrides overrides = {
        .pattern = 1,
        .fill = "old.txt",
        .redo_size = {1, 1, 0},
        .redo = (weft_area[]){{{2, 0, 0}, {1, 1, 0}}, {{-1, 0, 0}, {1, 1, 0}}},
        .redo_count = 2,
    };
    weft_design *design = load_file("a.txt", &overrides);
    for (weft_cell cell = 0; cell < 5; cell++) {
        uint32_t poses[5];
        for (weft_cell other = 0; other < 5; other++)
            poses[other] = pose_of(design, other == cell ? "b" : "a", 0, false);
        weft_fault fault;
        ck_assert_int_eq(weft_map_verify(weft_design_map(design), poses, &fault, NULL),
                         cell % 2 ? WEFT_IMPOSSIBLE : WEFT_SOLVED);
    }
    weft_design_free(design);
    overrides.redo = NULL;
    assert_refused("a.txt", &overrides, WEFT_ERROR_INPUT, "redo is NULL");
}
END_TEST

void add_tests(TCase *tests) {
    use_scratch_folder(tests);
    tcase_add_test(tests, a_picture_has_its_defaults);
    tcase_add_loop_test(tests, a_text_reads_the_same_however_it_was_saved, 0,
                        WEFT_LENGTH(spellings));
    tcase_add_test(tests, the_model_amends_the_defaults_and_overrides_amend_both);
    tcase_add_test(tests, tiles_amend_a_sample);
    tcase_add_test(tests, all_the_parts_to_redo_are_cleared);
    tcase_add_loop_test(tests, colours_arrive_as_they_were_painted, 0, WEFT_LENGTH(encodings));
    tcase_add_test(tests, faulty_pictures_are_refused);
    tcase_add_loop_test(tests, faulty_texts_are_refused, 0, WEFT_LENGTH(faulty_texts));
}
