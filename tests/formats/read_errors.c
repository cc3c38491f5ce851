// What is said about a faulty model, and about input beyond the limits.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "read_support.h"

#define SOCKETS "'sockets': ['road', 'road', 'road', 'road']"
#define TILE(more) "{'tiles': [{'name': 'field', " SOCKETS ", " more "}]}"
#define MODEL(more) "{'tiles': [{'name': 'field', " SOCKETS "}], " more "}"
#define CONSTRAINT(fields) MODEL("'constraints': [{" fields "}]")
#define SAMPLE(more) "{'sample': {'file': 'a.txt'" more "}}"

static const struct {
    const char *model, *message;
} faults[] = {
    {"", "it is empty"},
    {"{\n 'é': [1, 2,]\n}", "line 2, column 13: this is not valid JSON"},
    {"{} {}", "line 1, column 4: this is not valid JSON"},
    {"{'tiles': [", "ends too soon"},
    {"{\n'caf\xe9': 1}", "line 2, column 5: this is not UTF-8"},
    {"{'a': '\xed\xa0\x80'}", "not UTF-8"},
    {"{'a': '\xc0\xaf'}", "not UTF-8"},
    {"{'a\\u0000b': 1}", "column 4: a string cannot hold"},
    {"[]", "expected an object, but found a list"},
    {"{}", "needs \"tiles\", a \"tileset\" or a \"sample\""},
    {"{'weft': 2, 'novelty': 1}", "weft: this file needs a later weft"},
    {MODEL("'szie': [1, 1]"), "unknown key \"szie\"; did you mean \"size\"?"},
    {MODEL("'wrap': 'x', 'wrap': 'y'"), "\"wrap\" is given twice"},
    {MODEL("'wrap': 'around'"), "choices are none, x, y, xy"},
    {MODEL("'size': 4"), "size: expected [width, height], but found a number"},
    {MODEL("'size': [4]"), "size: expected [width, height], but found a list of 1"},
    {MODEL("'size': [4, 0]"), "size: the width and the height must be 1 or more"},
    {MODEL("'size': [4, 1.5]"), "size[1]: expected a whole number"},
    {MODEL("'size': [1e999, 1]"), "size[0]: expected a whole number"},
    {MODEL("'colors': {'raod': '#fff'}"), "colors: unknown socket word \"raod\"; did you mean"},
    {MODEL("'colors': {'road': 'red'}"), "colors.road: \"red\" is not a colour"},
    {MODEL("'colors': {'road': '#fff', 'road': '#000'}"), "colors: \"road\" is given twice"},
    {MODEL("'forbid': [{'tiles': 'field'}]"), "forbid[0]: \"others\" is missing"},
    {MODEL("'allow': [{'tiles': 'field', 'others': 'feild'}]"), "did you mean \"field\"?"},
    {"{'tiles': [7]}", "tiles[0]: expected an object, but found a number"},
    {"{'tiles': [{" SOCKETS "}]}", "tiles[0]: \"name\" is missing"},
    {"{'tiles': [{'name': 'a'}]}", "tiles[0]: nothing says where this tile fits"},
    {"{'tiles': [{'name': 'a', 'sockets': 'x'}]}", "tiles[0].sockets: expected a list of four"},
    {"{'tiles': [{'name': 'a', " SOCKETS "}, {'name': 'a', 'like': 'a'}]}", "tiles[1]: there are"},
    {TILE("'wieght': 2"), "tiles[0]: unknown key \"wieght\"; did you mean \"weight\"?"},
    {TILE("'weight': -1"), "tiles[0].weight: expected a number from 0"},
    {TILE("'rotate': 'yes'"), "tiles[0].rotate: expected true or false, but found a string"},
    {TILE("'tags': ['a', null]"), "tiles[0].tags[1]: expected a string, but found null"},
    {TILE("'like': 'field'"), "give \"sockets\" or \"like\", not both"},
    {TILE("'glyph': 'ab'"), "tiles[0].glyph: a glyph must be one printable character"},
    {TILE("'glyph': '\\u001b'"), "one printable character"},
    {TILE("'glyph': ''"), "one printable character"},
    {TILE("'image': 'a.txt'"), "tiles[0].image: a.txt: cannot read it as a PNG picture"},
    {CONSTRAINT(""), "constraints[0]: \"type\" is missing"},
    {CONSTRAINT("'type': 'pni'"), "constraints[0].type: unknown type \"pni\"; did you mean \"pin"},
    {CONSTRAINT("'type': 'pin', 'tiles': 'feild'"), "did you mean \"field\"?"},
    {CONSTRAINT("'type': 'pin', 'tiles': 'field', 'at': [48, 0]"), "constraints[0]: "},
    {CONSTRAINT("'type': 'pin', 'tiles': 'field', 'at': [0, 0], 'side': 'all'"), "not both"},
    {CONSTRAINT("'type': 'ban', 'tiles': 'field', 'depth': 2"), "depth needs a \"side\""},
    {CONSTRAINT("'type': 'ban', 'tiles': 'field', 'side': []"), "list of sides is empty"},
    {CONSTRAINT("'type': 'ban', 'tiles': 'field', 'area': [0, 0, 0, 1]"), "must be 1 or more"},
    {CONSTRAINT("'type': 'edge', 'side': 'nort', 'socket': 'road'"), "did you mean \"north\"?"},
    {CONSTRAINT("'type': 'edge', 'side': 'all', 'socket': 'raod'"), "did you mean \"road\"?"},
    {SAMPLE(", 'pattern': 2, 'neighbors': 4"), "sample: give \"pattern\" or \"neighbors\""},
    {SAMPLE(", 'neighbors': 5"), "sample.neighbors: expected 4 or 8"},
    {SAMPLE(", 'symmetry': 9"), "sample.symmetry: expected a whole number from 1 to 8"},
    {"{'sample': {'file': 'a.gif'}}", "sample: a.gif: a sample must be"},
    {"{'sample': {'file': 'a.txt'}, 'tileset': {'file': 'a.xml'}}", "not both"},
    {"{'sample': {'file': 'a.txt'}, 'tiles': [{'name': 'aa'}]}", "unknown tile \"aa\"; did you"},
    {"{'sample': {'file': 'a.txt'}, 'tiles': [{'name': 'a', 'rotate': true}]}", "exists already"},
};

START_TEST(faults_are_named_with_their_place) {
    save_text("a.txt", "abab\nbaba\n");
    save_quoted("model.json", faults[_i].model);
    assert_refused("model.json", NULL, WEFT_ERROR_INPUT, faults[_i].message);
}
END_TEST

START_TEST(unreadable_files_are_named) {
    assert_refused("none.json", NULL, WEFT_ERROR_FILE, "cannot open it");
    assert_refused("model.yaml", NULL, WEFT_ERROR_INPUT, "expected a model (.json)");
    save_text("folder.json/file", "");
    assert_refused("folder.json", NULL, WEFT_ERROR_FILE, "cannot");
    save_quoted("model.json", TILE("'image': 'none.png'"));
    assert_refused("model.json", NULL, WEFT_ERROR_FILE, "tiles[0].image: none.png: cannot open it");
}
END_TEST

START_TEST(the_file_size_limit_is_exact) {
    static const char model[] = "{\"tiles\": [{\"name\": \"a\"}], \"allow\": []}";
    char *text = malloc(WEFT_MAX_FILE_BYTES + 1);
    memset(text, ' ', WEFT_MAX_FILE_BYTES + 1);
    memcpy(text, model, sizeof model - 1);
    save_bytes("model.json", text, WEFT_MAX_FILE_BYTES);
    weft_design_free(load_file("model.json", NULL));
    save_bytes("model.json", text, WEFT_MAX_FILE_BYTES + 1);
    assert_refused("model.json", NULL, WEFT_ERROR_LIMIT, "16 MiB");
    free(text);
}
END_TEST

// The search for the faulty key passes through the deepest list.
static void save_nested(size_t depth) {
    char text[256] = "{'description':";
    size_t start = strlen(text);
    memset(text + start, '[', depth - 1);
    text[start + depth - 1] = '0';
    memset(text + start + depth, ']', depth - 1);
    snprintf(text + start + 2 * depth - 1, 32, ", 'weft': true}");
    save_quoted("model.json", text);
}

START_TEST(nesting_and_cells_are_limited) {
    save_nested(WEFT_MAX_NESTING);
    assert_refused("model.json", NULL, WEFT_ERROR_INPUT, "weft: expected a whole number");
    save_nested(WEFT_MAX_NESTING + 1);
    assert_refused("model.json", NULL, WEFT_ERROR_LIMIT, "nest only 64 deep");
    save_quoted("model.json", MODEL("'size': [2000000000, 2000000000]"));
    assert_refused("model.json", NULL, WEFT_ERROR_LIMIT, "cells");
}
END_TEST

void add_tests(TCase *tests) {
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, faults_are_named_with_their_place, 0, WEFT_LENGTH(faults));
    tcase_add_test(tests, unreadable_files_are_named);
    tcase_add_test(tests, the_file_size_limit_is_exact);
    tcase_add_test(tests, nesting_and_cells_are_limited);
}
