// Sockets, poses and pairs, against a twin in which each tile is a picture: its art in the middle,
// and the words of its sockets around that.
#include "rules_support.h"

enum { MAX_TILES = 30, MAX_POSES = MAX_TILES * 8, RIM = 4, CORNERS = 4 };

typedef struct twin_tile {
    char name[16];
    picture drawn;
    bool rotate, mirror, has_sockets;
    int like; // or -1
} twin_tile;

typedef bool relation[MAX_POSES][4][MAX_POSES];

typedef struct twin {
    weft_random random;
    weft_tileset *tileset;
    twin_tile tiles[MAX_TILES];
    weft_pose poses[MAX_POSES];
    picture looks[MAX_POSES];
    int tile_count, pose_count;
    relation allowed, forbidden;
} twin;

static picture moved(picture from, int transform) {
    return turned(transform % 2 ? mirrored(from) : from, transform / 2);
}

static uint32_t moved_side(int side, int transform) {
    int dx = transform % 2 ? -step_x[side] : step_x[side];
    return (side_of_step(dx, step_y[side]) + (uint32_t)transform / 2) % 4;
}

static bool granted(const twin_tile *tile, int transform) {
    return (tile->rotate || transform < 2) && (tile->mirror || transform % 2 == 0);
}

static int find_look(const twin *model, int tile, picture look) {
    for (int pose = 0; pose < model->pose_count; pose++)
        if (model->poses[pose].tile == (weft_tile)tile && same_picture(model->looks[pose], look))
            return pose;
    return -1;
}

// Writes the words on a side, clockwise, with `blanks` after each.
static void spell_socket(char *text, picture look, int side, const char *blanks) {
    picture north = turned(look, (4 - side) % 4);
    *text = '\0';
    for (int x = 1; x < RIM; x++)
        if (north.at[0][x])
            text += snprintf(text, 8, "%c%s", north.at[0][x], blanks);
}

// `words` is how many each socket has, or CORNERS.
static picture draw_rim(weft_random *random, int words, char corners[4][2]) {
    picture drawn = {.width = RIM + 1, .height = RIM + 1};
    for (int side = 0; side < 4; side++)
        corners[side][0] = (char)('a' + roll(random, 2));
    for (int side = 0; side < 4; side++) {
        for (int x = 1; x < RIM; x++)
            if (x == 2 ? words % 2 == 1 : words > 1)
                drawn.at[0][x] = (uint8_t)('a' + roll(random, 2));
        if (words == CORNERS) {
            drawn.at[0][1] = (uint8_t)corners[side][0];
            drawn.at[0][3] = (uint8_t)corners[(side + 1) % 4][0];
        }
        drawn = turned(drawn, 3);
    }
    return drawn;
}

// Draws art on the tile, and returns its symmetry.
static uint32_t draw_art(weft_random *random, picture *drawn) {
    picture art = {.width = RIM + 1, .height = RIM + 1};
    for (int dots = roll(random, 4); dots > 0; dots--) {
        int x = 1 + roll(random, 3), y = 1 + roll(random, 3);
        drawn->at[y][x] = art.at[y][x] = 1;
    }
    uint32_t symmetry = 0;
    for (int transform = 0; transform < 8; transform++)
        if (same_picture(moved(art, transform), art))
            symmetry |= WEFT_TRANSFORM(transform / 2, transform % 2);
    return symmetry;
}

static void add_own_tile(twin *model, twin_tile *tile, int words) {
    char corners[4][2] = {{0}}, sockets[4][32];
    tile->drawn = draw_rim(&model->random, words, corners);
    tile->rotate = roll(&model->random, 3) > 0;
    tile->mirror = roll(&model->random, 2) > 0;
    tile->has_sockets = words > 0;
    for (int side = 0; side < 4; side++)
        spell_socket(sockets[side], tile->drawn, side, side % 2 ? " " : " \t");
    weft_names socket_list = WEFT_NAMES(sockets[0], sockets[1], sockets[2], sockets[3]);
    weft_names corner_list = WEFT_NAMES(corners[0], corners[1], corners[2], corners[3]);
    weft_tile_def def = {
        .name = tile->name,
        .sockets = words % CORNERS ? socket_list : NULL,
        .corners = words == CORNERS ? corner_list : NULL,
        .rotate = tile->rotate,
        .mirror = tile->mirror,
        .art_symmetry = draw_art(&model->random, &tile->drawn),
    };
    weft_tileset_add(model->tileset, &def);
}

static void add_tile(twin *model, int words) {
    int number = model->tile_count++;
    int like = number > 0 && roll(&model->random, 4) == 0 ? roll(&model->random, number) : -1;
    twin_tile *tile = &model->tiles[number];
    if (like >= 0)
        *tile = model->tiles[like];
    tile->like = like;
    snprintf(tile->name, sizeof tile->name, "t%d", number);
    if (like >= 0)
        weft_tileset_add(model->tileset,
                         &(weft_tile_def){.name = tile->name, .like = model->tiles[like].name});
    else
        add_own_tile(model, tile, words);
    weft_tileset_add_tag(model->tileset, (weft_tile)number, number % 2 ? "odd" : "even");
    for (int rank = 0; rank < 8; rank++) {
        int transform = rank % 4 * 2 + rank / 4;
        picture look = moved(tile->drawn, transform);
        if (granted(tile, transform) && find_look(model, number, look) < 0) {
            model->looks[model->pose_count] = look;
            model->poses[model->pose_count++] =
                (weft_pose){(weft_tile)number, (uint8_t)(rank % 4), rank >= 4};
        }
    }
}

static twin *random_tiles(int seed) {
    static twin model;
    memset(&model, 0, sizeof model);
    model.random.state = (uint64_t)seed;
    model.tileset = weft_tileset_new(NULL);
    int words = seed % 5;
    for (int left = 1 + roll(&model.random, seed % 4 ? 6 : MAX_TILES); left > 0; left--)
        add_tile(&model, roll(&model.random, 8) ? words : roll(&model.random, 5));
    return &model;
}

static bool follows(const twin *model, int tile, int original) {
    while (tile >= 0 && tile != original)
        tile = model->tiles[tile].like;
    return tile >= 0;
}

// Notes a pair both ways round, for the two tiles and all that are like them.
static void relate(twin *model, relation pairs, const int tiles[2], const picture looks[2],
                   uint32_t side) {
    for (int a = 0; a < model->tile_count; a++) {
        int pose = follows(model, a, tiles[0]) ? find_look(model, a, looks[0]) : -1;
        for (int b = 0; pose >= 0 && b < model->tile_count; b++) {
            int other = follows(model, b, tiles[1]) ? find_look(model, b, looks[1]) : -1;
            if (other >= 0)
                pairs[pose][side][other] = pairs[other][(side + 2) % 4][pose] = true;
        }
    }
}

static void allow_at_random(twin *model) {
    int pose = roll(&model->random, model->pose_count);
    int other = roll(&model->random, model->pose_count);
    int side = roll(&model->random, 4);
    weft_tileset_allow(model->tileset, model->poses[pose], (uint32_t)side, model->poses[other]);
    int tiles[] = {(int)model->poses[pose].tile, (int)model->poses[other].tile};
    for (int transform = 0; transform < 8; transform++) {
        picture looks[] = {moved(model->looks[pose], transform),
                           moved(model->looks[other], transform)};
        relate(model, model->allowed, tiles, looks, moved_side(side, transform));
    }
}

static bool in_mask(uint32_t mask, int member) {
    return mask == 0 || ((mask >> member) & 1);
}

static void apply_pair(twin *model, const weft_pair_def *def, const int tiles[2]) {
    for (int transform = 0; transform < 8; transform++) {
        for (int drawn = 0; drawn < 8; drawn++) {
            if (!granted(&model->tiles[tiles[0]], transform) ||
                !in_mask(def->other_transforms, drawn))
                continue;
            picture looks[] = {moved(model->tiles[tiles[0]].drawn, transform),
                               moved(moved(model->tiles[tiles[1]].drawn, drawn), transform)};
            for (int side = 0; side < 4; side++)
                if (in_mask(def->sides, side))
                    relate(model, def->forbidden ? model->forbidden : model->allowed, tiles, looks,
                           moved_side(side, transform));
        }
    }
}

static void pair_at_random(twin *model) {
    int tile = roll(&model->random, model->tile_count);
    weft_pair_def def = {.tiles = WEFT_NAMES(model->tiles[tile].name),
                         .others = WEFT_NAMES("even")};
    def.sides = (uint32_t)roll(&model->random, 16);
    def.other_transforms = roll(&model->random, 2) ? 0 : (uint32_t)roll(&model->random, 256);
    def.forbidden = roll(&model->random, 2) > 0;
    weft_tileset_pair(model->tileset, &def);
    for (int other = 0; other < model->tile_count; other += 2)
        apply_pair(model, &def, (int[]){tile, other});
}

static bool rims_meet(const twin *model, int pose, int side, int other) {
    picture south = turned(model->looks[pose], (4 - side) % 4);
    picture north = turned(model->looks[other], (4 - side) % 4);
    return model->tiles[model->poses[pose].tile].has_sockets &&
           memcmp(south.at[0], north.at[RIM], PICTURE_SIDE) == 0;
}

static void compare_fits(twin *model) {
    weft_rules *rules = compile_and_audit(model->tileset);
    ck_assert_uint_eq(weft_rules_value_count(rules), (size_t)model->pose_count);
    for (int pose = 0; pose < model->pose_count; pose++) {
        for (int side = 0; side < 4; side++) {
            for (int other = 0; other < model->pose_count; other++) {
                bool fits =
                    !model->forbidden[pose][side][other] &&
                    (model->allowed[pose][side][other] || rims_meet(model, pose, side, other));
                EXPECT(weft_rules_fit(rules, (uint32_t)pose, (uint32_t)side, (uint32_t)other) ==
                       fits);
            }
        }
    }
    weft_rules_free(rules);
}

static void compare_sockets(const weft_rules *rules, uint32_t pose, picture look) {
    for (uint32_t side = 0; side < 4; side++) {
        char expected[32];
        spell_socket(expected, look, (int)side, "");
        weft_names words = weft_rules_socket(rules, pose, side);
        size_t count = 0;
        for (; words && words[count]; count++)
            EXPECT(strcmp(words[count], (char[]){expected[count], '\0'}) == 0);
        EXPECT(count == strlen(expected));
    }
}

START_TEST(the_palette_is_the_distinct_pictures) {
    twin *model = random_tiles(_i);
    weft_rules *rules = compile_and_audit(model->tileset);
    ck_assert_uint_eq(weft_rules_pose_count(rules), (size_t)model->pose_count);
    for (uint32_t pose = 0; pose < (uint32_t)model->pose_count; pose++) {
        weft_pose got = weft_rules_pose(rules, pose), want = model->poses[pose];
        EXPECT(got.tile == want.tile && got.turns == want.turns && got.mirrored == want.mirrored);
        EXPECT(weft_rules_value_pose(rules, pose) == pose);
        compare_sockets(rules, pose, model->looks[pose]);
    }
    for (int tile = 0; tile < model->tile_count; tile++) {
        for (int transform = 0; transform < 8; transform++) {
            weft_pose pose = {(weft_tile)tile, (uint8_t)(transform / 2), transform % 2 == 1};
            EXPECT(weft_rules_find_pose(rules, pose) ==
                   (uint32_t)find_look(model, tile, moved(model->tiles[tile].drawn, transform)));
        }
    }
    weft_rules_free(rules);
}
END_TEST

START_TEST(sockets_fit_where_rims_meet) {
    compare_fits(random_tiles(_i));
}
END_TEST

START_TEST(pairs_add_to_sockets_and_take_away) {
    twin *model = random_tiles(_i);
    for (int left = roll(&model->random, 5); left > 0; left--)
        allow_at_random(model);
    for (int left = roll(&model->random, 4); left > 0; left--)
        pair_at_random(model);
    compare_fits(model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_palette_is_the_distinct_pictures, 0, 60);
    tcase_add_loop_test(tests, sockets_fit_where_rims_meet, 0, 60);
    tcase_add_loop_test(tests, pairs_add_to_sockets_and_take_away, 0, 200);
}
