// The members of a clash cannot hold together, and without any one of them the rest can.
#include <string.h>

#include <weft/support.h>
#include <weft/wfc.h>

#include "suite.h"

enum { WIDTH = 3, CELLS = 6, TILES = 3, MAPS = 729, ROUNDS = 400 };

// Heights that differ by at most 1 between neighbours, some paint, and two constraints.
typedef struct puzzle {
    uint32_t painted[CELLS];
    uint32_t fewest_peaks;
    weft_constraint paint, count, ban;
} puzzle;

static weft_rules *make_rules(void) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    for (weft_names name = WEFT_NAMES("low", "mid", "peak"); *name; name++)
        weft_tileset_add(
            tileset, &(weft_tile_def){.name = *name, .sockets = WEFT_NAMES("a", "a", "a", "a")});
    weft_tileset_pair(tileset, &(weft_pair_def){.tiles = WEFT_NAMES("low"),
                                                .others = WEFT_NAMES("peak"),
                                                .forbidden = true});
    weft_rules *rules = weft_rules_new(tileset, NULL);
    weft_tileset_free(tileset);
    return rules;
}

static bool member_holds(const puzzle *p, weft_clash_member member, const uint32_t *heights) {
    uint32_t peaks = 0;
    for (size_t cell = 0; cell < CELLS; cell++)
        peaks += heights[cell] == 2;
    if (member.constraint == p->paint)
        return heights[member.cell] == p->painted[member.cell];
    return member.constraint == p->count ? peaks >= p->fewest_peaks : heights[0] != 1;
}

static bool can_hold(const puzzle *p, const weft_clash *clash, size_t left_out) {
    for (uint32_t number = 0; number < MAPS; number++) {
        uint32_t heights[CELLS];
        bool holds = true;
        for (uint32_t cell = 0, rest = number; cell < CELLS; cell++, rest /= TILES) {
            heights[cell] = rest % TILES;
            holds = holds && (cell % WIDTH == 0 || (heights[cell] ^ heights[cell - 1]) != 2) &&
                    (cell < WIDTH || (heights[cell] ^ heights[cell - WIDTH]) != 2);
        }
        for (size_t k = 0; holds && k < clash->count; k++)
            holds = k == left_out || member_holds(p, clash->members[k], heights);
        if (holds)
            return true;
    }
    return false;
}

static puzzle post_puzzle(weft_map *map, weft_random random) {
    puzzle p = {.fewest_peaks = (uint32_t)weft_random_below(&random, 5)};
    for (size_t cell = 0; cell < CELLS; cell++) {
        uint32_t height = (uint32_t)weft_random_below(&random, 2 * TILES);
        p.painted[cell] = height < TILES ? height : WEFT_NONE;
    }
    p.count =
        weft_map_count(map, &(weft_count_def){.tiles = WEFT_NAMES("peak"), .min = p.fewest_peaks});
    p.paint = weft_map_paint(
        map,
        &(weft_paint_def){.cells = p.painted, .sets = (uint64_t[]){1, 2, 4}, .set_count = TILES});
    p.ban = weft_map_ban(map, &(weft_place){.kind = WEFT_AT}, WEFT_NAMES("mid"));
    return p;
}

START_TEST(a_clash_is_impossible_and_minimal) {
    weft_rules *rules = make_rules();
    weft_topology *topology = weft_topology_square(WIDTH, CELLS / WIDTH, 0, NULL, NULL);
    uint32_t clashes = 0, cut_short = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        weft_map *map = weft_map_new(rules, topology, NULL);
        puzzle p = post_puzzle(map, (weft_random){round});
        weft_solver *solver = weft_solver_new(weft_map_model(map), NULL, NULL);
        weft_clash *clash = weft_map_clash(map, 0, NULL);
        ck_assert_int_eq(weft_solver_solve(solver), clash ? WEFT_IMPOSSIBLE : WEFT_SOLVED);
        if (clash) {
            weft_clash *hasty = weft_map_clash(map, 1, NULL);
            ck_assert(clash->minimal && !can_hold(&p, clash, SIZE_MAX) &&
                      !can_hold(&p, hasty, SIZE_MAX));
            for (size_t k = 0; k < clash->count; k++)
                ck_assert(can_hold(&p, clash, k));
            cut_short += !hasty->minimal;
            clashes++;
            weft_clash_free(hasty);
        }
        weft_clash_free(clash);
        weft_solver_free(solver);
        weft_map_free(map);
    }
    ck_assert_uint_gt(clashes, ROUNDS / 4);
    ck_assert_uint_eq(cut_short, clashes);
    weft_topology_free(topology);
    weft_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_clash_is_impossible_and_minimal);
}
