// What the suites on rules share: small pictures that are moved the obvious way, and an audit of
// compiled rules.
#ifndef WEFT_TESTS_RULES_SUPPORT_H
#define WEFT_TESTS_RULES_SUPPORT_H

#include <stdio.h>

#include <weft/bits.h>

#include "../../wfc/rules/compiled.h"
#include "suite.h"

// Reports only failures. A passing ck_assert writes to a file, which is too slow for inner loops.
#define EXPECT(condition) ((condition) ? (void)0 : ck_abort_msg("%s is false", #condition))

enum { PICTURE_SIDE = 8 };

typedef struct picture {
    int width, height;
    uint8_t at[PICTURE_SIDE][PICTURE_SIDE]; // by row, then column
} picture;

static const int step_x[] = {0, 1, 0, -1, 1, 1, -1, -1};
static const int step_y[] = {-1, 0, 1, 0, -1, 1, 1, -1};

static inline int roll(weft_random *random, int bound) {
    return (int)weft_random_below(random, (uint64_t)bound);
}

static inline bool same_picture(picture a, picture b) {
    return a.width == b.width && memcmp(a.at, b.at, sizeof a.at) == 0;
}

static inline picture mirrored(picture from) {
    picture to = from;
    for (int y = 0; y < from.height; y++)
        for (int x = 0; x < from.width; x++)
            to.at[y][from.width - 1 - x] = from.at[y][x];
    return to;
}

// Clockwise.
static inline picture turned(picture from, int turns) {
    for (; turns > 0; turns--) {
        picture to = {.width = from.height, .height = from.width};
        for (int y = 0; y < from.height; y++)
            for (int x = 0; x < from.width; x++)
                to.at[x][from.height - 1 - y] = from.at[y][x];
        from = to;
    }
    return from;
}

static inline uint32_t side_of_step(int dx, int dy) {
    uint32_t side = 0;
    while (side < 7 && (step_x[side] != dx || step_y[side] != dy))
        side++;
    return side;
}

// Tiles named t0, t1 and so on, with nothing else to them.
static inline weft_tileset *plain_tiles(const weft_allocator *allocator, int count) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    for (int tile = 0; tile < count; tile++) {
        char name[16];
        snprintf(name, sizeof name, "t%d", tile);
        weft_tileset_add(tileset, &(weft_tile_def){.name = name});
    }
    return tileset;
}

// Checks what the adjacency constraint relies on, and says whether no two classes share a partner.
static inline bool audit_side(const weft_rules *rules, const side_rules *side) {
    static uint64_t taken[2 * WEFT_MAX_TILES / 64];
    memset(taken, 0, sizeof taken);
    bool matched = true;
    const value_lists *members = &side->members, *partners = &side->partners;
    EXPECT(members->starts[0] == 0 && members->starts[side->class_count] == rules->value_count);
    for (uint32_t group = 0; group < side->class_count; group++) {
        EXPECT(members->starts[group] < members->starts[group + 1]);
        for (uint32_t k = members->starts[group]; k < members->starts[group + 1]; k++) {
            EXPECT(side->class_of[members->items[k]] == group);
            EXPECT(k == members->starts[group] || members->items[k - 1] < members->items[k]);
        }
        for (uint32_t k = partners->starts[group]; k < partners->starts[group + 1]; k++) {
            EXPECT(partners->items[k] < rules->value_count);
            EXPECT(k == partners->starts[group] || partners->items[k - 1] < partners->items[k]);
            matched &= !weft_bits_has(taken, partners->items[k]);
            weft_bits_add(taken, partners->items[k]);
        }
    }
    return matched;
}

// Frees the tileset, so that a sanitizer sees any use of it by the rules.
static inline weft_rules *compile_and_audit(weft_tileset *tileset) {
    weft_error error = {0};
    weft_rules *rules = weft_rules_new(tileset, &error);
    weft_tileset_free(tileset);
    ck_assert_msg(rules != NULL, "%s", error.message);
    bool matched = true;
    for (uint32_t side = 0; side < rules->side_count; side++)
        matched &= audit_side(rules, &rules->sides[side]);
    EXPECT(rules->matched == matched);
    return rules;
}

#endif
