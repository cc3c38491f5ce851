// The formats that spell out each cell, and the failures that all formats share.
#include "write_support.h"

#include <cJSON.h>

// The palette is the field, then the bend turned 0 to 3 times.
static const char roads[] =
    "{\"name\": \"field\", \"sockets\": [\"grass\", \"grass\", \"grass\", \"grass\"]},"
    "{\"name\": \"bend\", \"sockets\": [\"road\", \"road\", \"grass\", \"grass\"], "
    "\"rotate\": true}";

// Frees the design.
static void expect(weft_design *design, const uint32_t *poses, weft_format format,
                   const char *expected) {
    written out = write_to_memory(&(weft_result){.design = design, .poses = poses}, format, NULL);
    ck_assert_str_eq(out.bytes, expected);
    free(out.bytes);
    weft_design_free(design);
}

static weft_design *one_tile(int width, const char *sockets, const char *fields) {
    char tile[300];
    snprintf(tile, sizeof tile, "{\"sockets\": [%s], %s}", sockets, fields);
    return design_of(width, 1, tile);
}

static const char alike[] = JSON("a", "a", "a", "a"), unlike[] = JSON("a", "b", "c", "d");

START_TEST(ways_are_box_drawing_characters) {
    expect(design_of(3, 2, roads), POSES(2, 3, 0, 1, 4, WEFT_NONE), WEFT_FORMAT_TEXT, "┌┐ \n└┘?\n");
    expect(one_tile(2, JSON("road", "river", "road", "grass"),
                    JSON("name"
                         : "ford", "mirror"
                         : true)),
           POSES(0, 1), WEFT_FORMAT_TEXT, "┝┥\n");
}
END_TEST

START_TEST(two_terrains_are_quadrants) {
    const char *tip = "{\"name\": \"tip\", \"rotate\": true, "
                      "\"corners\": [\"grass\", \"water\", \"water\", \"water\"]}";
    expect(design_of(4, 1, tip), POSES(0, 1, 2, 3), WEFT_FORMAT_TEXT, "▘▝▗▖\n");
}
END_TEST

START_TEST(a_glyph_turns_with_its_tile_and_never_steers_the_terminal) {
    static const char *const cases[][2] = {
        {"╘", "╘╓╕╜\n"}, {"↖", "↖↗↘↙\n"}, {"^", "^>v<\n"}, {"é", "éééé\n"}, {"\\u202e", "����\n"},
    };
    for (size_t i = 0; i < WEFT_LENGTH(cases); i++) {
        char fields[100];
        snprintf(fields, sizeof fields, "\"name\": \"t\", \"rotate\": true, \"glyph\": \"%s\"",
                 cases[i][0]);
        expect(one_tile(4, unlike, fields), POSES(0, 1, 2, 3), WEFT_FORMAT_TEXT, cases[i][1]);
    }
}
END_TEST

START_TEST(names_carry_their_pose) {
    const char *fields = JSON("name" : "t", "rotate" : true, "mirror" : true);
    expect(one_tile(5, unlike, fields), POSES(0, 3, WEFT_NONE, 4, 5), WEFT_FORMAT_CSV,
           "t,t@270,,t@m0,t@m90\n");
    expect(design_of(2, 2, roads), POSES(0, 2, 1, WEFT_NONE), WEFT_FORMAT_CLASSIC,
           "field, bend@90, \nbend, ?, \n");
}
END_TEST

START_TEST(a_name_stays_text_in_a_spreadsheet) {
    static const char *const cases[][2] = {
        {"a,b", "\"a,b\"\n"}, {"a\\\"b", "\"a\"\"b\"\n"}, {"=1+1", "\"'=1+1\"\n"},
        {"-", "\"'-\"\n"},    {"@a", "\"'@a\"\n"},        {"'a", "\"''a\"\n"},
        {"поле", "поле\n"},
    };
    for (size_t i = 0; i < WEFT_LENGTH(cases); i++) {
        char fields[100];
        snprintf(fields, sizeof fields, "\"name\": \"%s\"", cases[i][0]);
        expect(one_tile(1, alike, fields), POSES(0), WEFT_FORMAT_CSV, cases[i][1]);
    }
}
END_TEST

START_TEST(json_reads_back) {
    weft_design *design = one_tile(3, unlike, "\"name\": \"a \\\"b\\\" \\\\ é\", \"mirror\": true");
    weft_result result = {.design = design, .poses = POSES(1, WEFT_NONE, 0), .seed = UINT64_MAX};
    written out = write_to_memory(&result, WEFT_FORMAT_JSON, NULL);
    cJSON *read = cJSON_Parse(out.bytes);
    char *text = cJSON_PrintUnformatted(read);
    ck_assert_pstr_eq(text, "{\"weft\":1,\"version\":\"" WEFT_VERSION "\",\"size\":[3,1],"
                            "\"seed\":\"18446744073709551615\",\"palette\":["
                            "{\"name\":\"a \\\"b\\\" \\\\ é\"},"
                            "{\"name\":\"a \\\"b\\\" \\\\ é\",\"turns\":0,\"mirrored\":true}],"
                            "\"cells\":[[1,null,0]],\"walks\":[]}");
    cJSON_free(text);
    cJSON_Delete(read);
    free(out.bytes);
    weft_design_free(design);
}
END_TEST

START_TEST(formats_are_found_in_any_letter_case) {
    weft_format format;
    weft_error error;
    ck_assert(weft_format_named("Classic", &format, NULL) && format == WEFT_FORMAT_CLASSIC);
    ck_assert(weft_format_of_path("a.csv/b.PNG", &format, NULL) && format == WEFT_FORMAT_PNG);
    ck_assert(weft_format_of_path("b.txt", &format, NULL) && format == WEFT_FORMAT_TEXT);
    ck_assert(!weft_format_of_path("a.png/b", &format, NULL));
    ck_assert(!weft_format_named("jsn", &format, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "\"json\""));
}
END_TEST

START_TEST(a_pose_beyond_the_palette_is_refused_before_writing) {
    weft_design *design = design_of(2, 1, roads);
    written out = write_to_memory(&(weft_result){.design = design, .poses = POSES(4, 5)},
                                  (weft_format)_i, NULL);
    ck_assert(out.error.status == WEFT_ERROR_INPUT && out.size == 0);
    free(out.bytes);
    weft_design_free(design);
}
END_TEST

// Fails just one allocation, so that a writer which ignores it goes on to a wrong result.
static void *resize_or_fail(void *user, void *block, size_t size) {
    int *countdown = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return (*countdown)-- == 0 ? NULL : realloc(block, size);
}

START_TEST(any_allocation_may_fail) {
    weft_design *design = design_of(3, 1, roads);
    weft_result result = {.design = design, .poses = POSES(0, 2, WEFT_NONE)};
    written whole = write_to_memory(&result, (weft_format)_i, NULL);
    for (int allowed = 0, countdown = -1; countdown < 0; allowed++) {
        countdown = allowed;
        weft_write_options options = {.allocator = &(weft_allocator){resize_or_fail, &countdown}};
        written out = write_to_memory(&result, (weft_format)_i, &options);
        ck_assert_int_eq(out.error.status, countdown < 0 ? WEFT_ERROR_MEMORY : WEFT_OK);
        ck_assert(countdown < 0 ||
                  (out.size == whole.size && memcmp(out.bytes, whole.bytes, out.size) == 0));
        free(out.bytes);
    }
    free(whole.bytes);
    weft_design_free(design);
}
END_TEST

void add_tests(TCase *tests) {
    enum { FORMATS = WEFT_FORMAT_CLASSIC + 1 };
    tcase_add_checked_fixture(tests, enter_scratch, remove_scratch);
    tcase_add_test(tests, ways_are_box_drawing_characters);
    tcase_add_test(tests, two_terrains_are_quadrants);
    tcase_add_test(tests, a_glyph_turns_with_its_tile_and_never_steers_the_terminal);
    tcase_add_test(tests, names_carry_their_pose);
    tcase_add_test(tests, a_name_stays_text_in_a_spreadsheet);
    tcase_add_test(tests, json_reads_back);
    tcase_add_test(tests, formats_are_found_in_any_letter_case);
    tcase_add_loop_test(tests, a_pose_beyond_the_palette_is_refused_before_writing, 0, FORMATS);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, FORMATS);
}
