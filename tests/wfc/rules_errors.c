// Tilesets that are refused: bad input, input past a limit, and memory that runs out.
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "rules_support.h"

static const char *const plain[] = {"a", "a", "a", "a", NULL};
static const char *const uneven[] = {"a", "b", "c", "d", NULL};
static const weft_tile stripes[] = {0, 1, 0, 1};

static weft_error refusal(weft_tileset *tileset, weft_status status, const char *phrase) {
    weft_error error = {0};
    ck_assert_msg(!weft_rules_new(tileset, &error), "no error about \"%s\"", phrase);
    ck_assert_msg(strstr(error.message, phrase), "\"%s\" lacks \"%s\"", error.message, phrase);
    ck_assert_int_eq(error.status, status);
    weft_tileset_free(tileset);
    return error;
}

static weft_tileset *striped(weft_sample_def def) {
    weft_tileset *tileset = plain_tiles(NULL, 2);
    def.cells = def.cells ? def.cells : stripes;
    def.width = def.width ? def.width : 2;
    def.height = 2;
    weft_tileset_learn(tileset, &def);
    return tileset;
}

START_TEST(a_bad_tile_is_named_with_its_fault) {
    const struct {
        weft_tile_def def;
        const char *phrase;
    } cases[] = {
        {{.name = ""}, "needs a name"},
        {{.name = "t0"}, "two tiles named \"t0\""},
        {{.name = "x", .sockets = WEFT_NAMES("a", "a", "a")}, "\"x\" needs 4 sockets"},
        {{.name = "x", .sockets = WEFT_NAMES("a", " ", "a", "a")}, "east socket is empty"},
        {{.name = "x", .corners = WEFT_NAMES("a", "a", "a", "a", "a")}, "needs 4 corners"},
        {{.name = "x", .corners = WEFT_NAMES("a", "a", "a b", "a")}, "south-east corner"},
        {{.name = "x", .corners = WEFT_NAMES("a", "", "a", "a")}, "north-east corner"},
        {{.name = "x", .sockets = plain, .like = "t0"}, "only one of"},
        {{.name = "x", .like = "x"}, "like an earlier one"},
        {{.name = "x", .like = "t0", .rotate = true}, "has the poses of \"t0\""},
        {{.name = "x", .weight = -1}, "\"x\": the weight"},
        {{.name = "x", .weight = NAN}, "\"x\": the weight"},
        {{.name = "x", .weight = INFINITY}, "\"x\": the weight"},
        {{.name = "x", .tags = WEFT_NAMES("")}, "a tag is empty"},
        {{.name = "x", .art_symmetry = 256}, "art_symmetry"},
    };
    for (size_t k = 0; k < WEFT_LENGTH(cases); k++) {
        weft_tileset *tileset = plain_tiles(NULL, 1);
        ck_assert_uint_eq(weft_tileset_add(tileset, &cases[k].def), WEFT_NONE);
        // The first error sticks.
        ck_assert_uint_eq(weft_tileset_add(tileset, &(weft_tile_def){.name = "sound"}), WEFT_NONE);
        ck_assert_ptr_nonnull(weft_tileset_error(tileset));
        refusal(tileset, WEFT_ERROR_INPUT, cases[k].phrase);
    }
    refusal(weft_tileset_new(NULL), WEFT_ERROR_INPUT, "no tiles");
}
END_TEST

START_TEST(a_bad_sample_is_refused) {
    const struct {
        weft_sample_def def;
        const char *phrase;
    } cases[] = {
        {{.wrap = true}, "either a pattern size or"},
        {{.pattern = 2, .neighbors = 4}, "either a pattern size or"},
        {{.neighbors = 6}, "4 or 8, not 6"},
        {{.pattern = 3}, "2x2, too small for patterns of 3x3"},
        {{.pattern = 2, .images = 256}, "only 8 images"},
        {{.pattern = 2, .images = 4, .ground = true}, "as drawn or mirrored"},
        {{.pattern = 2, .cells = (weft_tile[]){0, 0, 2, 0}}, "tile number 2 at [0, 1]"},
    };
    for (size_t k = 0; k < WEFT_LENGTH(cases); k++)
        refusal(striped(cases[k].def), WEFT_ERROR_INPUT, cases[k].phrase);
    refusal(striped((weft_sample_def){.pattern = 9}), WEFT_ERROR_LIMIT, "at most 8, not 9");
    refusal(striped((weft_sample_def){.pattern = 2, .width = UINT32_MAX}), WEFT_ERROR_LIMIT,
            "crop");
}
END_TEST

START_TEST(a_sample_does_not_mix_with_everything) {
    weft_sample_def def = {.pattern = 2};
    weft_tileset *tileset = striped(def);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "x", .sockets = plain});
    refusal(tileset, WEFT_ERROR_INPUT, "cannot have sockets");

    tileset = striped(def);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "x", .rotate = true, .art_symmetry = 1});
    refusal(tileset, WEFT_ERROR_INPUT, "\"x\" cannot rotate or mirror");

    tileset = striped(def);
    weft_tileset_allow(tileset, (weft_pose){0}, WEFT_EAST, (weft_pose){0});
    refusal(tileset, WEFT_ERROR_INPUT, "among patterns");

    tileset = striped(def);
    weft_tileset_learn(
        tileset, &(weft_sample_def){.cells = stripes, .width = 2, .height = 2, .neighbors = 4});
    refusal(tileset, WEFT_ERROR_INPUT, "the same pattern size");

    tileset = striped((weft_sample_def){.neighbors = 4});
    weft_tileset_set_weight(tileset, 0, DBL_MAX);
    refusal(tileset, WEFT_ERROR_LIMIT, "scale the weights down");
}
END_TEST

START_TEST(a_bad_pair_is_refused) {
    weft_names first = WEFT_NAMES("t0");
    const struct {
        weft_pair_def def;
        const char *phrase;
    } cases[] = {
        {{.tiles = first}, "list of tiles is empty"},
        {{.tiles = first, .others = WEFT_NAMES("moat")}, "unknown tile or tag \"moat\""},
        {{.tiles = first, .others = first, .sides = 1 << WEFT_NORTHEAST}, "diagonal"},
        {{.tiles = first, .others = first, .sides = 256}, "1 << side"},
    };
    for (size_t k = 0; k < WEFT_LENGTH(cases); k++) {
        weft_tileset *tileset = plain_tiles(NULL, 1);
        weft_tileset_pair(tileset, &cases[k].def);
        refusal(tileset, WEFT_ERROR_INPUT, cases[k].phrase);
    }
    const weft_pose others[] = {{.turns = 1}, {.tile = 1}, {0}};
    const char *phrases[] = {"cannot lie with 1 turns", "no tile number 1", "no side number 8"};
    for (size_t k = 0; k < WEFT_LENGTH(others); k++) {
        weft_tileset *tileset = weft_tileset_new(NULL);
        weft_tileset_add(tileset, &(weft_tile_def){.name = "x", .sockets = uneven});
        weft_tileset_allow(tileset, (weft_pose){0}, (uint32_t)k * 4, others[k]);
        refusal(tileset, WEFT_ERROR_INPUT, phrases[k]);
    }
}
END_TEST

START_TEST(the_limit_on_tiles_counts_poses) {
    weft_tileset *tileset = plain_tiles(NULL, WEFT_MAX_TILES - 4);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "x", .sockets = uneven, .rotate = true});
    weft_rules *rules = weft_rules_new(tileset, NULL);
    ck_assert_uint_eq(weft_rules_pose_count(rules), WEFT_MAX_TILES);
    weft_rules_free(rules);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "y"});
    refusal(tileset, WEFT_ERROR_LIMIT, "at most 16384 tiles");
}
END_TEST

static weft_tileset *photograph(weft_sample_def def, uint32_t side, int colours) {
    static weft_tile cells[512 * 512];
    weft_random random = {1};
    for (uint32_t cell = 0; cell < side * side; cell++)
        cells[cell] = (weft_tile)roll(&random, colours);
    def.cells = cells;
    def.width = def.height = side;
    def.wrap = true;
    weft_tileset *tileset = plain_tiles(NULL, colours);
    weft_tileset_learn(tileset, &def);
    return tileset;
}

START_TEST(a_photograph_is_refused_before_it_is_all_read) {
    weft_error error = refusal(photograph((weft_sample_def){.pattern = 3, .images = 255}, 512, 256),
                               WEFT_ERROR_LIMIT, "16392 in the first 2049 of the sample's 262144");
    ck_assert_ptr_nonnull(strstr(error.message, "about 2097152,"));
    ck_assert_ptr_nonnull(strstr(error.message, "about 604 MB"));
    refusal(photograph((weft_sample_def){.neighbors = 8}, 512, 4096), WEFT_ERROR_LIMIT,
            "too many different pairs");
}
END_TEST

START_TEST(the_limit_on_patterns_counts_those_of_like_tiles) {
    weft_tileset *tileset = photograph((weft_sample_def){.pattern = 3}, 128, 256);
    weft_rules *rules = weft_rules_new(tileset, NULL);
    ck_assert_uint_eq(weft_rules_value_count(rules), WEFT_MAX_PATTERNS);
    weft_rules_free(rules);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "key", .like = "t0"});
    refusal(tileset, WEFT_ERROR_LIMIT, "\"key\" repeats those of \"t0\"");
}
END_TEST

typedef struct heap {
    long requests, failing, blocks;
} heap;

static void *resize_or_fail(void *user, void *block, size_t size) {
    heap *state = user;
    if (size == 0) {
        state->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (state->requests++ == state->failing)
        return NULL;
    state->blocks += block == NULL;
    return realloc(block, size);
}

// Kinds 0 and 1 have sockets, without and with pairs. 2 learns patterns, and 3 neighbours.
static weft_tileset *tileset_of_kind(const weft_allocator *allocator, int kind) {
    weft_tileset *tileset = plain_tiles(allocator, 4);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "key", .like = "t1", .tags = plain});
    if (kind < 2)
        weft_tileset_add(tileset, &(weft_tile_def){.name = "x", .corners = uneven, .rotate = true});
    if (kind == 1) {
        weft_tileset_pair(tileset, &(weft_pair_def){.tiles = plain, .others = WEFT_NAMES("x")});
        weft_tileset_allow(tileset, (weft_pose){0}, WEFT_EAST, (weft_pose){.tile = 2});
    }
    weft_tile cells[64];
    weft_random random = {2};
    for (size_t cell = 0; cell < WEFT_LENGTH(cells); cell++)
        cells[cell] = (weft_tile)roll(&random, 3);
    weft_sample_def def = {.cells = cells, .width = 8, .height = 8, .images = 255, .ground = true};
    *(kind == 2 ? &def.pattern : &def.neighbors) = 4;
    def.wrap = true;
    if (kind >= 2)
        weft_tileset_learn(tileset, &def);
    return tileset;
}

START_TEST(any_allocation_may_fail) {
    for (long failing = 0;; failing++) {
        heap state = {.failing = failing};
        weft_tileset *tileset = tileset_of_kind(&(weft_allocator){resize_or_fail, &state}, _i);
        weft_error error = {0};
        weft_rules *rules = weft_rules_new(tileset, &error);
        bool failed = state.requests > failing;
        ck_assert_msg((rules == NULL) == failed, "request %ld: %s", failing, error.message);
        EXPECT(error.status == (failed ? WEFT_ERROR_MEMORY : WEFT_OK));
        weft_rules_free(rules);
        weft_tileset_free(tileset);
        EXPECT(state.blocks == 0);
        if (!failed)
            break;
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_bad_tile_is_named_with_its_fault);
    tcase_add_test(tests, a_bad_sample_is_refused);
    tcase_add_test(tests, a_sample_does_not_mix_with_everything);
    tcase_add_test(tests, a_bad_pair_is_refused);
    tcase_add_test(tests, the_limit_on_tiles_counts_poses);
    tcase_add_test(tests, a_photograph_is_refused_before_it_is_all_read);
    tcase_add_test(tests, the_limit_on_patterns_counts_those_of_like_tiles);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 4);
}
