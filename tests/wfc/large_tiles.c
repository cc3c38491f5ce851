// Tiles of several cells: against brute force, and as objects.
#include <stdlib.h>

#include "rules_support.h"
#include "scarcity.h"
#include "tiny_map.h"

enum { FLOOR, ROCK, HUT, SAMPLE_SIDE = 4, MOST_ASSIGNMENTS = 50000 };
typedef enum hut_kind { OWN_SOCKETS, LIKE_FLOOR, IN_PAIRS, IN_PATTERNS } hut_kind;

// The hut's cells within two by two, a bit for each, and whether its first has a door to the west.
static struct {
    hut_kind kind;
    uint32_t cells;
    bool has_door;
} hut;

static bool is_in_hut(int x, int y) {
    return x >= 0 && x < 2 && y >= 0 && y < 2 && (hut.cells >> (2 * y + x)) & 1;
}

static void add_hut(instance *it, weft_tileset *tileset) {
    static const uint32_t shapes[] = {3, 3, 5, 7, 13, 15};
    hut.cells = shapes[weft_random_below(&it->random, WEFT_LENGTH(shapes))];
    hut.has_door = hut.kind == OWN_SOCKETS && random_one_in(&it->random, 2);
    bool holes[4], is_small = __builtin_popcount(hut.cells) == 2;
    for (int cell = 0; cell < 4; cell++)
        holes[cell] = !is_in_hut(cell % 2, cell / 2);
    weft_footprint footprint = {.size = {2, 2, 0}, .holes = holes};
    const char *west[] = {"door", hut.cells == 3 ? NULL : "a", NULL};
    footprint.sockets[WEFT_WEST] = hut.has_door ? west : NULL;
    weft_names sockets = WEFT_NAMES("a", "a", "a", "a");
    weft_tileset_add(tileset, &(weft_tile_def){.name = "hut",
                                               .sockets = hut.kind == OWN_SOCKETS ? sockets : NULL,
                                               .like = hut.kind == OWN_SOCKETS ? NULL : "floor",
                                               .rotate = is_small && random_one_in(&it->random, 2),
                                               .mirror = random_one_in(&it->random, 3),
                                               .footprint = &footprint});
}

static void make_rules(instance *it) {
    tiny_map *tiny = it->map;
    weft_tileset *tileset = weft_tileset_new(NULL);
    hut.kind = (hut_kind)random_between(&it->random, OWN_SOCKETS, IN_PATTERNS);
    weft_names sockets = WEFT_NAMES("a", "a", "a", "a");
    weft_tileset_add(tileset, &(weft_tile_def){.name = "floor",
                                               .sockets = hut.kind < IN_PAIRS ? sockets : NULL});
    weft_tileset_add(
        tileset, &(weft_tile_def){.name = "rock", .sockets = hut.kind < IN_PAIRS ? sockets : NULL});
    add_hut(it, tileset);
    for (int cell = 0; cell < SAMPLE_SIDE * SAMPLE_SIDE; cell++)
        tiny->sample_cells[cell] = random_one_in(&it->random, 4) ? ROCK : FLOOR;
    if (hut.kind == IN_PAIRS)
        weft_tileset_pair(tileset, &(weft_pair_def){.tiles = WEFT_NAMES("floor"),
                                                    .others = WEFT_NAMES("floor", "rock")});
    if (hut.kind == IN_PATTERNS)
        weft_tileset_learn(tileset, &(weft_sample_def){.cells = tiny->sample_cells,
                                                       .width = SAMPLE_SIDE,
                                                       .height = SAMPLE_SIDE,
                                                       .pattern = 2});
    tiny->rules = compile_and_audit(tileset);
}

// What brute force makes of a row

static weft_piece piece_at(const tiny_map *tiny, const int64_t *row, int cell) {
    return weft_rules_piece(tiny->rules, (uint32_t)row[cell]);
}

static int beside(const tiny_map *tiny, int cell, uint32_t side) {
    return tiny_map_cell(tiny, cell % tiny->width + step_x[side],
                         cell / tiny->width + step_y[side]);
}

// The side, as drawn, that faces this way.
static uint32_t drawn_side(weft_piece piece, uint32_t side) {
    side = (side + 4 - piece.whole.turns) % 4;
    return piece.whole.mirrored && side % 2 ? side ^ 2 : side;
}

static bool is_joint(weft_piece piece, uint32_t side) {
    side = drawn_side(piece, side);
    return piece.whole.tile == HUT &&
           is_in_hut(piece.at.x + step_x[side], piece.at.y + step_y[side]);
}

static bool is_door(weft_piece piece, uint32_t side) {
    return hut.has_door && piece.whole.tile == HUT && piece.index == 0 &&
           drawn_side(piece, side) == WEFT_WEST;
}

static bool may_meet(weft_piece piece, uint32_t side, weft_piece other) {
    uint32_t drawn = drawn_side(piece, side);
    if (is_joint(piece, side))
        return other.whole.tile == HUT && other.whole.turns == piece.whole.turns &&
               other.whole.mirrored == piece.whole.mirrored &&
               other.at.x == piece.at.x + step_x[drawn] && other.at.y == piece.at.y + step_y[drawn];
    return !is_joint(other, side ^ 2) && is_door(piece, side) == is_door(other, side ^ 2) &&
           !(hut.kind == IN_PAIRS && piece.whole.tile == ROCK && other.whole.tile == ROCK);
}

static bool is_in_sample(const tiny_map *tiny, const int64_t *row, int corner) {
    for (int at = 0; at < SAMPLE_SIDE * (SAMPLE_SIDE - 1); at++) {
        bool same = at % SAMPLE_SIDE < SAMPLE_SIDE - 1;
        for (int k = 0; same && k < 4; k++) {
            int cell =
                tiny_map_cell(tiny, corner % tiny->width + k % 2, corner / tiny->width + k / 2);
            if (beside(tiny, corner, WEFT_EAST) < 0 || beside(tiny, corner, WEFT_SOUTH) < 0)
                return true;
            same = (row[cell] == ROCK) ==
                   (tiny->sample_cells[at + k / 2 * SAMPLE_SIDE + k % 2] == ROCK);
        }
        if (same)
            return true;
    }
    return false;
}

static bool fits(const instance *it, const int64_t *row, size_t last) {
    const tiny_map *tiny = it->map;
    weft_piece piece = piece_at(tiny, row, (int)last);
    for (uint32_t side = 0; side < 4; side++) {
        int other = beside(tiny, (int)last, side);
        if (other < 0 ? is_joint(piece, side)
                      : other <= (int)last && !may_meet(piece, side, piece_at(tiny, row, other)))
            return false;
    }
    for (int cell = 0; hut.kind == IN_PATTERNS && last + 1 == it->cell_count && cell <= (int)last;
         cell++)
        if (!is_in_sample(tiny, row, cell))
            return false;
    return true;
}

// The harness

static tile_choice choose(instance *it) {
    static const char *const names[] = {"floor", "rock", "hut"};
    int64_t tiles = random_between(&it->random, 1, 7);
    const char **chosen = WEFT_NEW(it->pool, const char *, 4), **end = chosen;
    tile_choice choice = {.names = chosen};
    for (int tile = FLOOR; tile <= HUT; tile++)
        if ((tiles >> tile) & 1)
            *end++ = names[tile];
    for (uint32_t pose = 0; pose < weft_rules_pose_count(it->map->rules); pose++)
        choice.poses |= (uint64_t)((tiles >> WEFT_MIN(pose, HUT)) & 1) << pose;
    return choice;
}

static bool pin(instance *it, weft_solver *solver, size_t cell, uint64_t *allowed,
                weft_error *error) {
    tile_choice tiles = choose(it);
    *allowed = tiles.poses;
    return weft_map_pin_live(it->map->map, solver, (weft_cell)cell, tiles.names, error);
}

static void prepare(instance *it) {
    static const cell_hooks hooks = {fits, tiny_map_read, pin, tiny_map_release};
    tiny_map *tiny = it->map = WEFT_NEW(it->pool, tiny_map, 1);
    make_rules(it);
    uint64_t assignments = 0;
    do {
        int least = hut.kind == IN_PATTERNS ? 2 : 1;
        tiny->width = (int)random_between(&it->random, least, 4);
        tiny->height = (int)random_between(&it->random, least, 3);
        assignments = 1;
        for (int cell = 0; cell < tiny->width * tiny->height; cell++)
            assignments *= weft_rules_pose_count(tiny->rules);
    } while (assignments > MOST_ASSIGNMENTS);
    tiny->wrap = random_one_in(&it->random, 2) ? 0 : (uint32_t)random_between(&it->random, 1, 3);
    tiny_map_lay(it);
    it->hooks = &hooks;
}

typedef struct layout {
    const tiny_map *tiny;
    uint64_t poses, others;
    int min, max;
} layout;

static bool count_holds(const int64_t *row, size_t count, void *data) {
    const layout *rule = data;
    int found = 0;
    for (int cell = 0; cell < (int)count; cell++)
        found += (rule->poses >> row[cell]) & 1 && piece_at(rule->tiny, row, cell).index == 0;
    return found >= rule->min && found <= rule->max;
}

// A bit for each cell that joints lead to.
static uint32_t cells_of_object(const tiny_map *tiny, const int64_t *row, int first) {
    uint32_t cells = 1U << first;
    for (int k = 0; k < 3 * 4 * tiny->width * tiny->height; k++) {
        int cell = k / 4 % (tiny->width * tiny->height);
        if ((cells >> cell) & 1 && is_joint(piece_at(tiny, row, cell), (uint32_t)k % 4))
            cells |= 1U << beside(tiny, cell, (uint32_t)k % 4);
    }
    return cells;
}

static int steps_between(const tiny_map *tiny, int a, int b) {
    int x = abs(a % tiny->width - b % tiny->width), y = abs(a / tiny->width - b / tiny->width);
    return (tiny->wrap & WEFT_WRAP_X ? WEFT_MIN(x, tiny->width - x) : x) +
           (tiny->wrap & WEFT_WRAP_Y ? WEFT_MIN(y, tiny->height - y) : y);
}

static bool apart_holds(const int64_t *row, size_t count, void *data) {
    const layout *rule = data;
    for (int a = 0; a < (int)count; a++)
        for (int b = 0; b < (int)count; b++)
            if ((rule->poses >> row[a]) & (rule->others >> row[b]) & 1 &&
                steps_between(rule->tiny, a, b) < rule->min &&
                !((cells_of_object(rule->tiny, row, a) >> b) & 1))
                return false;
    return true;
}

static void post_count_or_apart(instance *it) {
    tile_choice tiles = choose(it), others = random_one_in(&it->random, 2) ? tiles : choose(it);
    layout *rule = WEFT_NEW(it->pool, layout, 1);
    *rule = (layout){it->map, tiles.poses, others.poses, (int)random_between(&it->random, 0, 3), 0};
    rule->max = (int)random_between(&it->random, rule->min, 4);
    it->stops_early = true;
    weft_count_def count = {.tiles = tiles.names,
                            .min = (uint32_t)rule->min,
                            .max = (uint32_t)rule->max,
                            .has_max = true};
    weft_apart_def apart = {
        .tiles = tiles.names, .others = others.names, .min_distance = (uint32_t)rule->min};
    if (random_one_in(&it->random, 2))
        instance_expect(it, weft_map_count(it->map->map, &count), it->map->cells, count_holds,
                        rule);
    else
        instance_expect(it, weft_map_apart(it->map->map, &apart), it->map->cells, apart_holds,
                        rule);
}

START_TEST(they_agree_with_brute_force) {
    weft_error fault = {0};
    ck_assert_msg(harness_run(prepare, _i ? post_count_or_apart : NULL, &fault), "%s",
                  fault.message);
}

// Poses and objects

static weft_rules *rules_with(const weft_allocator *allocator, weft_grid grid, weft_tile_def large,
                              weft_error *error) {
    weft_names sides = WEFT_NAMES("a", "a", "a", "a", "a", "a");
    weft_tileset *tileset = weft_tileset_new(allocator);
    large.name = "large";
    large.sockets = sides + 6 - weft_grid_socket_count(grid);
    weft_tileset_set_grid(tileset, grid);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "floor", .sockets = large.sockets});
    weft_tileset_add(tileset, &large);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "twin", .like = "large"});
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    return rules;
}

START_TEST(poses_that_are_alike_count_once) {
    static const bool ell[] = {0, 1, 0, 1, 0, 0}, triangle[] = {0, 0, 0, 1};
    static const struct {
        weft_footprint footprint;
        weft_grid grid;
        uint32_t art_symmetry, cells, poses;
    } cases[] = {
        {{.size = {2, 2, 1}}, WEFT_GRID_SQUARE, 0, 4, 1},
        {{.size = {3, 2, 1}}, WEFT_GRID_SQUARE, 0, 6, 2},
        {{.size = {3, 2, 1}}, WEFT_GRID_SQUARE, WEFT_TRANSFORM(0, true), 6, 4},
        {{.size = {2, 3, 1}, .holes = ell}, WEFT_GRID_SQUARE, 0, 4, 8},
        {{.size = {2, 1, 1}}, WEFT_GRID_HEX_POINTY, 0, 2, 3},
        {{.size = {2, 2, 1}, .holes = triangle}, WEFT_GRID_HEX_POINTY, 0, 3, 2},
        {{.size = {2, 2, 1}, .holes = triangle}, WEFT_GRID_HEX_FLAT, 0, 3, 2},
        {{.size = {2, 1, 2}}, WEFT_GRID_CUBE, 0, 4, 2},
    };
    for (size_t k = 0; k < WEFT_LENGTH(cases); k++) {
        weft_tile_def def = {.rotate = true,
                             .mirror = true,
                             .art_symmetry = cases[k].art_symmetry,
                             .footprint = &cases[k].footprint};
        weft_rules *rules = rules_with(NULL, cases[k].grid, def, NULL);
        ck_assert_uint_eq(weft_rules_pose_count(rules), 1 + 2 * cases[k].cells * cases[k].poses);
        weft_rules_free(rules);
    }
}

// Every cell that is not floor belongs to just one object, which knows what the cell shows.
static void check_objects(const weft_map *map, const uint32_t *poses) {
    const weft_rules *rules = weft_map_rules(map);
    const weft_topology *topology = weft_map_topology(map);
    int uncovered = 0, objects = 0;
    for (weft_cell cell = 0; cell < weft_topology_cell_count(topology); cell++) {
        weft_object object;
        weft_cell own = WEFT_NONE;
        uncovered += poses[cell] != 0 && poses[cell] != WEFT_NONE;
        if (!weft_object_of(rules, topology, cell, poses[cell], &object))
            continue;
        objects++;
        for (uint32_t k = 0, pose = 0;
             (pose = weft_object_piece(rules, topology, &object, k, &own)) != WEFT_NONE;
             k++, uncovered--)
            EXPECT(own != WEFT_NONE && poses[own] == pose);
    }
    EXPECT(uncovered == 0 && objects > 0);
}

static weft_topology_def shape;

static bool solve(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_footprint footprint = {.size = {2, 2, shape.size.z > 1 ? 2 : 1},
                                .holes = (const bool[8]){false, false, false, true}};
    weft_rules *rules = rules_with(allocator, shape.grid,
                                   (weft_tile_def){.rotate = true, .footprint = &footprint}, error);
    weft_topology *topology = rules ? weft_topology_new(&shape, allocator, error) : NULL;
    weft_map *map = topology ? weft_map_new(rules, topology, error) : NULL;
    if (map) {
        weft_map_apart(map, &(weft_apart_def){.tiles = WEFT_NAMES("twin"), .min_distance = 2});
        weft_map_stamp(
            map, &(weft_stamp_def){.drawing = {&(weft_names){WEFT_NAMES("large@0")}, {1, 1, 1}},
                                   .min = 1,
                                   .rotate = true});
    }
    weft_solver *solver = map ? weft_solver_new(weft_map_model(map), NULL, error) : NULL;
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    uint32_t poses[8 * 8 * 3] = {0};
    if (solved) {
        weft_map_read(map, solver, poses);
        check_objects(map, poses);
    } else if (solver && weft_solver_error(solver)) {
        *error = *weft_solver_error(solver);
    }
    for (size_t cell = 0; cell < WEFT_LENGTH(poses); cell++)
        *digest = *digest * 1009 + poses[cell];
    weft_solver_free(solver);
    weft_map_free(map);
    weft_topology_free(topology);
    weft_rules_free(rules);
    return solved;
}

START_TEST(objects_are_whole_on_every_grid) {
    bool holes[8 * 8 * 3] = {[10] = true, [27] = true, [28] = true, [45] = true};
    for (uint32_t k = 0; k < 8; k++) {
        shape = (weft_topology_def){.grid = (weft_grid)_i,
                                    .size = {8, 8, _i == WEFT_GRID_CUBE ? 3 : 1},
                                    .wrap = k % 2 ? WEFT_WRAP_X | WEFT_WRAP_Y : 0,
                                    .stagger_even = k & 2 && weft_grid_is_hex((weft_grid)_i),
                                    .holes = k & 4 ? holes : NULL};
        weft_error error = {0};
        ck_assert_msg(solve(NULL, &(uint64_t){0}, &error), "%s", error.message);
    }
}

START_TEST(any_allocation_may_fail) {
    shape = (weft_topology_def){.size = {5, 5, 1}};
    fail_each_allocation(solve);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, they_agree_with_brute_force, 0, 2);
    tcase_add_test(tests, poses_that_are_alike_count_once);
    tcase_add_loop_test(tests, objects_are_whole_on_every_grid, 0, WEFT_GRID_GRAPH);
    tcase_add_test(tests, any_allocation_may_fail);
}
