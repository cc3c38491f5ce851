// Stamps against brute force, and where they are laid.
#include <stdio.h>

#include "suite.h"
#include "tiny_map.h"

enum { MOST_SIDE = 3, MOST_CELLS = MOST_SIDE * MOST_SIDE, ANY = 0 };

// Each cell has a bit for each palette entry that it allows, or is ANY.
typedef struct sketch {
    int width, height;
    uint64_t at[MOST_SIDE][MOST_SIDE];
} sketch;

typedef struct stamp {
    const tiny_map *tiny;
    sketch images[8];
    int image_count, min, max;
    place_choice where;
} stamp;

static sketch moved(sketch from, bool mirror) {
    sketch to = {.width = mirror ? from.width : from.height,
                 .height = mirror ? from.height : from.width};
    for (int y = 0; y < from.height; y++)
        for (int x = 0; x < from.width; x++)
            *(mirror ? &to.at[y][from.width - 1 - x] : &to.at[x][from.height - 1 - y]) =
                from.at[y][x];
    return to;
}

// Shifts the drawn cells as far north-west as they go.
static sketch trimmed(sketch from) {
    int left = MOST_SIDE, top = MOST_SIDE;
    for (int cell = 0; cell < MOST_CELLS; cell++)
        if (from.at[cell / MOST_SIDE][cell % MOST_SIDE] != ANY) {
            left = WEFT_MIN(left, cell % MOST_SIDE);
            top = WEFT_MIN(top, cell / MOST_SIDE);
        }
    sketch to = {0};
    for (int y = top; y < MOST_SIDE; y++)
        for (int x = left; x < MOST_SIDE; x++)
            to.at[y - top][x - left] = from.at[y][x];
    return to;
}

static void add_image(stamp *rule, sketch image) {
    sketch own = trimmed(image);
    for (int k = 0; k < rule->image_count; k++) {
        sketch other = trimmed(rule->images[k]);
        if (memcmp(own.at, other.at, sizeof own.at) == 0)
            return;
    }
    rule->images[rule->image_count++] = image;
}

static bool occurs(const stamp *rule, const sketch *image, int corner, const int64_t *poses) {
    bool by_corner = rule->where.place.kind == WEFT_AT;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            int cell = tiny_map_cell(rule->tiny, corner % rule->tiny->width + x,
                                     corner / rule->tiny->width + y);
            if (image->at[y][x] != ANY &&
                (cell < 0 || !((image->at[y][x] >> poses[cell]) & 1) ||
                 !((rule->where.cells >> (by_corner ? corner : cell)) & 1)))
                return false;
        }
    return true;
}

static bool stamp_holds(const int64_t *poses, size_t count, void *data) {
    const stamp *rule = data;
    int found = 0;
    for (int k = 0; k < rule->image_count; k++)
        for (int corner = 0; corner < (int)count; corner++)
            found += occurs(rule, &rule->images[k], corner, poses);
    return found >= rule->min && found <= rule->max;
}

static sketch draw_sketch(instance *it, weft_names *cells) {
    sketch drawn = {.width = (int)random_between(&it->random, 1, MOST_SIDE),
                    .height = (int)random_between(&it->random, 1, 2)};
    int count = drawn.width * drawn.height, sure = (int)random_between(&it->random, 0, count - 1);
    for (int cell = 0; cell < count; cell++) {
        tile_choice tiles = {0};
        if (cell == sure || !random_one_in(&it->random, 3))
            tiles = tiny_map_choose(it);
        cells[cell] = tiles.names;
        drawn.at[cell / drawn.width][cell % drawn.width] = tiles.poses;
    }
    return drawn;
}

static void post_stamp(instance *it) {
    weft_names cells[MOST_CELLS];
    sketch drawn = draw_sketch(it, cells);
    stamp *rule = WEFT_NEW(it->pool, stamp, 1);
    *rule = (stamp){.tiny = it->map, .where.cells = UINT32_MAX};
    if (random_one_in(&it->random, 2))
        rule->where = tiny_map_place(it);
    rule->min = (int)random_between(&it->random, 0, 2);
    rule->max = (int)random_between(&it->random, rule->min, 5);
    weft_stamp_def def = {.drawing = {cells, {drawn.width, drawn.height, 0}},
                          .place = rule->where.place,
                          .min = (uint32_t)rule->min,
                          .max = (uint32_t)rule->max,
                          .has_max = true,
                          .rotate = random_one_in(&it->random, 2),
                          .mirror = random_one_in(&it->random, 2)};
    for (int mirrored = 0; mirrored <= def.mirror; mirrored++) {
        sketch image = mirrored ? moved(drawn, true) : drawn;
        for (int turns = 0; turns < (def.rotate ? 4 : 1); turns++, image = moved(image, false))
            add_image(rule, image);
    }
    it->stops_early = true;
    instance_expect(it, weft_map_stamp(it->map->map, &def), it->map->cells, stamp_holds, rule);
}

START_TEST(stamps_agree_with_brute_force) {
    harness_check_maps(post_stamp);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, stamps_agree_with_brute_force);
}
