// What JSON models mean.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../formats/read_support.h"

#define FREE_TILES                                              \
    "'tiles': [{'name': 'a', 'sockets': ['x', 'x', 'x', 'x']}," \
    "          {'name': 'b', 'like': 'a', 'weight': 0, 'tags': 'rare'}]"

START_TEST(tiles_mean_what_the_library_makes_of_them) {
    weft_design *design = load_model(
        "{'weft': 1, '$schema': 'model.json', 'description': 'A test', 'tiles': ["
        " {'name': 'field', 'sockets': ['g', 'g', 'g', 'g'], 'weight': 8},"
        " {'name': 'bend', 'sockets': ['r', 'g w', 'g', 'g'], 'rotate': true, 'mirror': true},"
        " {'name': 'shore', 'corners': ['g', 'w', 'w', 'g'], 'rotate': true, 'tags': ['wet']},"
        " {'name': 'hut', 'like': 'field', 'weight': 0}],"
        " 'allow': [{'tiles': 'field', 'others': 'wet', 'side': ['north', 'East'], 'turns': 1}],"
        " 'forbid': [{'tiles': 'hut', 'others': ['hut', 'bend']}]}");
    const weft_tile_def tiles[] = {
        {"field", .sockets = WEFT_NAMES("g", "g", "g", "g"), .weight = 8},
        {"bend", .sockets = WEFT_NAMES("r", "g w", "g", "g"), .rotate = true, .mirror = true},
        {"shore", .corners = WEFT_NAMES("g", "w", "w", "g"), .rotate = true},
        {"hut", .like = "field", .last_resort = true},
    };
    weft_tileset *tileset = weft_tileset_new(NULL);
    for (size_t i = 0; i < WEFT_LENGTH(tiles); i++)
        weft_tileset_add(tileset, &tiles[i]);
    weft_tileset_pair(tileset, &(weft_pair_def){WEFT_NAMES("field"), WEFT_NAMES("shore"),
                                                .sides = 1 << WEFT_NORTH | 1 << WEFT_EAST,
                                                .other_transforms = WEFT_TRANSFORM(1, 0)});
    weft_tileset_pair(
        tileset, &(weft_pair_def){WEFT_NAMES("hut"), WEFT_NAMES("hut", "bend"), .forbidden = true});
    weft_rules *rules = weft_rules_new(tileset, NULL);
    assert_same_rules(weft_design_rules(design), rules);
    weft_rules_free(rules);
    weft_tileset_free(tileset);
    weft_design_free(design);
}
END_TEST

static void assert_grid(weft_design *design, int32_t width, int32_t height, uint32_t wrap) {
    const weft_topology *topology = weft_map_topology(weft_design_map(design));
    ck_assert_int_eq(weft_topology_size(topology).x, width);
    ck_assert_int_eq(weft_topology_size(topology).y, height);
    ck_assert_uint_eq(weft_topology_wrap(topology), wrap);
    weft_design_free(design);
}

START_TEST(overrides_replace_size_and_wrap) {
    assert_grid(load_model("{" FREE_TILES "}"), 48, 48, 0);
    assert_grid(load_model("{'size': [5, 3], 'wrap': 'x', " FREE_TILES "}"), 5, 3, WEFT_WRAP_X);
    assert_grid(load_file("model.json", &(weft_overrides){.wrap = "none"}), 5, 3, 0);
    assert_grid(load_file("model.json", &(weft_overrides){.size = {2, 7, 1}, .wrap = "y"}), 2, 7,
                WEFT_WRAP_Y);
    assert_refused("model.json", &(weft_overrides){.size = {2, 2, 2}}, WEFT_ERROR_INPUT, "flat");
    assert_refused("model.json", &(weft_overrides){.pattern = 2}, WEFT_ERROR_INPUT, "a sample");
    assert_refused("model.json", &(weft_overrides){.subset = "s"}, WEFT_ERROR_INPUT, "a tileset");
}
END_TEST

// Asserts that the solved map's tiles have these initials, row by row.
static void assert_map(const weft_design *design, const char *expected) {
    const weft_map *map = weft_design_map(design);
    const weft_rules *rules = weft_design_rules(design);
    weft_solver *solver = weft_solver_new(weft_map_model(map), NULL, NULL);
    ck_assert_int_eq(weft_solver_step(solver, WEFT_UNLIMITED), WEFT_SOLVED);
    uint32_t poses[16];
    char initials[17] = "";
    weft_map_read(map, solver, poses);
    for (size_t cell = 0; cell < strlen(expected); cell++)
        initials[cell] = weft_rules_tile_name(rules, weft_rules_pose(rules, poses[cell]).tile)[0];
    ck_assert_str_eq(initials, expected);
    weft_solver_free(solver);
}

// Since b weighs nothing, it lies only where a constraint puts it.
static const struct {
    const char *constraint, *map;
} placed[] = {
    {"'type': 'pin', 'tiles': 'b'", "bbbbbbbbbbbb"},
    {"'type': 'pin', 'at': [1, 0], 'tiles': 'rare'", "abaaaaaaaaaa"},
    {"'type': 'pin', 'at': [-1, -2], 'tiles': ['b']", "aaaaaaabaaaa"},
    {"'type': 'ban', 'area': [1, 1, 3, 2], 'tiles': 'a'", "aaaaabbbabbb"},
    {"'type': 'pin', 'side': 'all', 'tiles': 'b'", "bbbbbaabbbbb"},
    {"'type': 'pin', 'side': 'east', 'depth': 2, 'tiles': 'b'", "aabbaabbaabb"},
    {"'type': 'Ban', 'side': ['north', 'west'], 'tiles': 'a'", "bbbbbaaabaaa"},
};

START_TEST(places_cover_the_right_cells) {
    char model[512];
    snprintf(model, sizeof model, "{'size': [4, 3], " FREE_TILES ", 'constraints': [{%s}]}",
             placed[_i].constraint);
    weft_design *design = load_model(model);
    assert_map(design, placed[_i].map);
    weft_design_free(design);
}
END_TEST

START_TEST(constraints_are_labelled_by_their_place_in_the_list) {
    weft_design *design =
        load_model("{'size': [2, 2], 'tiles': [{'name': 'a', 'sockets': ['x', 'x', 'x', 'x']},"
                   " {'name': 'top', 'sockets': ['y', 'x', 'x', 'x']}], 'constraints': ["
                   " {'type': 'pin', 'at': [0, 1], 'tiles': 'a'},"
                   " {'type': 'edge', 'side': 'north', 'socket': 'y'}]}");
    assert_map(design, "ttaa");
    const weft_model *model = weft_map_model(weft_design_map(design));
    weft_constraint last = (weft_constraint)weft_model_constraint_count(model) - 1;
    ck_assert_str_eq(weft_model_label(model, last - 1), "constraints[0] (pin)");
    ck_assert_str_eq(weft_model_label(model, last), "constraints[1] (edge)");
    weft_design_free(design);
}
END_TEST

START_TEST(art_is_posed_and_tells_poses_apart) {
    save_picture("my levels/art/flèche.png", "rgb wkk");
    save_picture("my levels/art/bar.png", "rr gg");
    save_quoted("my levels/model.JSON",
                "{'tiles': [{'name': 'a', 'sockets': ['x', 'x', 'x', 'x'], 'rotate': true,"
                " 'mirror': true, 'image': 'art/flèche.png'}, {'name': 'b', 'rotate': true,"
                " 'mirror': true, 'sockets': ['x', 'x', 'x', 'x'], 'image': 'art\\\\bar.png'}]}");
    weft_design *design = load_file("my levels/model.JSON", NULL);
    ck_assert_uint_eq(weft_rules_pose_count(weft_design_rules(design)), 8 + 4);
    static const char *const expected[2][4] = {
        {"rgb wkk", "wr kg kb", "kkw bgr", "bk gk rw"},
        {"bgr kkw", "kb kg wr", "wkk rgb", "rw gk bk"},
    };
    for (int mirrored = 0; mirrored < 2; mirrored++)
        for (uint8_t turns = 0; turns < 4; turns++)
            assert_picture(weft_design_look(design, pose_of(design, "a", turns, mirrored))->image,
                           expected[mirrored][turns]);
    weft_names inputs = weft_design_inputs(design);
    ck_assert_str_eq(inputs[0], "my levels/model.JSON");
    ck_assert_str_eq(inputs[1], "my levels/art/flèche.png");
    ck_assert_str_eq(inputs[2], "my levels/art/bar.png");
    ck_assert_ptr_null(inputs[3]);
    weft_design_free(design);
}
END_TEST

START_TEST(colours_and_glyphs_are_kept) {
    weft_design *design = load_model(
        "\xef\xbb\xbf{'colors': {'sea': '#1aF', 'land': '#01020304'},\r\n 'tiles': [{'name': 'a',"
        " 'corners': ['sea', 'land', 'ice', 'sea'], 'color': '#C0FFEE', 'glyph': '♣'}]}\r\n");
    ck_assert_mem_eq(weft_design_socket_color(design, "sea"), "\x11\xaa\xff\xff", 4);
    ck_assert_mem_eq(weft_design_socket_color(design, "land"), "\x01\x02\x03\x04", 4);
    ck_assert_ptr_null(weft_design_socket_color(design, "ice"));
    ck_assert_mem_eq(weft_design_look(design, 0)->color, "\xc0\xff\xee\xff", 4);
    ck_assert_str_eq(weft_design_look(design, 0)->glyph, "♣");
    ck_assert_ptr_null(weft_design_look(design, 0)->image);
    weft_design_free(design);
}
END_TEST

START_TEST(a_dash_is_standard_input) {
    save_quoted("model.json", "{'size': [3, 2], " FREE_TILES "}");
    ck_assert_ptr_nonnull(freopen("model.json", "rb", stdin));
    assert_grid(load_file("-", NULL), 3, 2, 0);
}
END_TEST

// Fails the one allocation whose number it starts with.
static void *resize_until(void *user, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    return (*(long *)user)-- == 0 ? NULL : realloc(block, size);
}

static const char *const hungry_models[] = {
    "{'size': [3, 3], 'colors': {'x': '#fff'}, 'tiles': [{'name': 'a', 'image': 'set/a.png',"
    " 'sockets': ['x', 'x', 'x', 'x'], 'rotate': true, 'glyph': 'a', 'color': '#123'}],"
    " 'forbid': [{'tiles': 'a', 'others': 'a', 'side': 'north'}],"
    " 'constraints': [{'type': 'edge', 'side': 'all', 'socket': 'x'}]}",
    "{'size': [3, 3], 'sample': {'file': 'set/a.png', 'pattern': 2},"
    " 'tiles': [{'name': '#F00', 'tags': ['hot']}], 'constraints': [{'type': 'ban', 'tiles': "
    "'#0F0'}]}",
    "{'size': [3, 3], 'sample': {'file': 'a.txt', 'neighbors': 8}}",
    "{'size': [3, 3], 'tileset': {'file': 'set.xml', 'subset': 's'}}",
};

START_TEST(running_out_of_memory_is_reported) {
    save_picture("set/a.png", "rg gg");
    save_text("a.txt", "ab\nba\n");
    save_text("set.xml", "<set><tiles><tile name='a' symmetry='L'/></tiles>"
                         "<neighbors><neighbor left='a' right='a 1'/></neighbors>"
                         "<subsets><subset name='s'><tile name='a'/></subset></subsets></set>");
    save_quoted("model.json", hungry_models[_i]);
    for (long failing = 0, left = -1; left < 0; failing++) {
        left = failing;
        weft_error error = {0};
        weft_design *design =
            weft_design_load("model.json", NULL, &(weft_allocator){resize_until, &left}, &error);
        ck_assert_msg(left < 0 ? !design && error.status == WEFT_ERROR_MEMORY : design != NULL,
                      "allocation %ld: %s", failing, error.message);
        weft_design_free(design);
    }
}
END_TEST

void add_tests(TCase *tests) {
    use_scratch_folder(tests);
    tcase_add_test(tests, tiles_mean_what_the_library_makes_of_them);
    tcase_add_test(tests, overrides_replace_size_and_wrap);
    tcase_add_loop_test(tests, places_cover_the_right_cells, 0, WEFT_LENGTH(placed));
    tcase_add_test(tests, constraints_are_labelled_by_their_place_in_the_list);
    tcase_add_test(tests, art_is_posed_and_tells_poses_apart);
    tcase_add_test(tests, colours_and_glyphs_are_kept);
    tcase_add_test(tests, a_dash_is_standard_input);
    tcase_add_loop_test(tests, running_out_of_memory_is_reported, 0, WEFT_LENGTH(hungry_models));
}
