// Keys that are spent and locks in order: what they mean, and that the doors guard something.
#include <stdlib.h>
#include <string.h>

#include <weft/support.h>

#include "replay.h"
#include "scarcity.h"
#include "scene.h"
#include "suite.h"

// A wall, floor, the start, the goal, a small key and its door, the boss key and its door.
static const char glyphs[] = "#.@>k+bB";
static const char *const open_tiles[] = {"open", NULL};
static const char *const names[][2] = {{"#"}, {"."}, {"@"}, {">"}, {"k"}, {"+"}, {"b"}, {"B"}};
enum { START = 2, GOAL, KEY, DOOR, BOSS_KEY, BOSS_DOOR, MOST_CELLS = 64 * 48 };

static const weft_lock locks[] = {{names[KEY], names[DOOR]}, {names[BOSS_KEY], names[BOSS_DOOR]}};
static const weft_lock_options small_keys[] = {{.spend = true}, {0}};
static const weft_path_options in_order = {.ordered = true};

static weft_tileset *dungeon_tiles(const weft_allocator *allocator) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    for (size_t k = 0; tileset && k < WEFT_LENGTH(names); k++)
        weft_tileset_add(tileset, &(weft_tile_def){.name = names[k][0],
                                                   .sockets = WEFT_NAMES("a", "a", "a", "a"),
                                                   .tags = k > 0 ? open_tiles : NULL,
                                                   .weight = k < START ? 1 + (double)k : 0.01});
    return tileset;
}

static weft_path_def quest(size_t lock_count, bool ordered) {
    return (weft_path_def){.way.tiles = open_tiles,
                           .from.tiles = names[START],
                           .to.tiles = names[GOAL],
                           .locks = locks,
                           .lock_count = lock_count,
                           .options = ordered ? &in_order : NULL,
                           .lock_options = small_keys};
}

// The slow twin works on text, and shuts a door by drawing it as a wall.

typedef struct drawing {
    size_t width;
    char cells[MOST_CELLS + 1];
} drawing;

static size_t count_of(const drawing *map, char glyph) {
    size_t count = 0;
    for (const char *at = map->cells; *at; at++)
        count += *at == glyph;
    return count;
}

// What can be seen from the start: the cells that lead there, and the `walls` beside those.
static drawing in_sight(const drawing *map, const char *walls) {
    size_t size = strlen(map->cells), width = map->width, count = 1;
    size_t queue[MOST_CELLS] = {(size_t)(strchr(map->cells, '@') - map->cells)};
    drawing seen = {width, ""};
    memset(seen.cells, ' ', size);
    seen.cells[queue[0]] = '@';
    for (size_t next = 0; next < count; next++) {
        size_t at = queue[next];
        size_t beside[] = {at - width, at + width, at % width ? at - 1 : size,
                           (at + 1) % width ? at + 1 : size};
        for (size_t k = 0; k < 4 && !strchr(walls, map->cells[at]); k++)
            if (beside[k] < size && seen.cells[beside[k]] == ' ')
                seen.cells[queue[count++] = beside[k]] = map->cells[beside[k]];
    }
    return seen;
}

static bool sees(const drawing *map, const char *walls, char glyph) {
    drawing seen = in_sight(map, walls);
    return count_of(&seen, glyph) > 0;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a small map has doors
static bool always_wins(drawing *map, size_t spent) {
    drawing seen = in_sight(map, sees(map, "#+B", 'b') ? "#+" : "#+B");
    if (count_of(&seen, '>') > 0)
        return true;
    bool wins = count_of(&seen, 'k') > spent && count_of(&seen, '+') > 0;
    for (size_t at = 0; wins && seen.cells[at]; at++)
        if (seen.cells[at] == '+') {
            map->cells[at] = '.';
            wins = always_wins(map, spent + 1);
            map->cells[at] = '+';
        }
    return wins;
}

static bool obeys(drawing *map, size_t lock_count, bool ordered) {
    bool round_small = sees(map, sees(map, "#+B", 'b') ? "#+" : "#+B", '>');
    bool round_boss = lock_count > 1 && sees(map, sees(map, "#+B", 'k') ? "#B" : "#+B", '>');
    return !round_small && !round_boss && !(ordered && sees(map, "#+", 'b')) && always_wins(map, 0);
}

static void to_poses(const drawing *map, uint32_t *poses) {
    for (size_t at = 0; map->cells[at]; at++)
        poses[at] = (uint32_t)(strchr(glyphs, map->cells[at]) - glyphs);
}

static void assert_playable(const scene *made, drawing map) {
    uint32_t poses[MOST_CELLS];
    to_poses(&map, poses);
    weft_walk *walk = weft_map_walk(made->map, 0, poses, NULL);
    ck_assert_msg(walk, "no walk in %s", map.cells);
    ck_assert(map.cells[walk->cells[0]] == '@' && map.cells[walk->cells[walk->count - 1]] == '>');
    int keys = 0, boss_keys = 0;
    bool sound = true;
    for (size_t k = 1; k < walk->count; k++) {
        char *cell = &map.cells[walk->cells[k]];
        size_t stride = (size_t)abs((int)walk->cells[k] - (int)walk->cells[k - 1]);
        keys += (*cell == 'k') - (*cell == '+');
        boss_keys += *cell == 'b';
        sound &= (stride == 1 || stride == map.width) && *cell != '#' && keys >= 0 &&
                 (*cell != 'B' || boss_keys > 0);
        *cell = '.';
    }
    ck_assert(sound);
    weft_walk_free(walk);
}

// A hall with side passages, some of which meet.
static drawing random_drawing(weft_random *random, size_t lock_count) {
    drawing map = {11, ".#.#.#.#.#..#.#.#.#.#.@.........>.#.#.#.#.#..#.#.#.#.#."};
    const char *pieces = lock_count > 1 ? "..kkkkkk++++bbBB" : "..kkkkk+++++";
    for (; *pieces; pieces++) {
        char *cell = &map.cells[weft_random_below(random, strlen(map.cells))];
        if (*cell == '.' || (*cell == '#' && *pieces == '.'))
            *cell = *pieces;
    }
    return map;
}

START_TEST(the_check_agrees_with_trying_every_order) {
    size_t lock_count = _i > 0 ? 2 : 1, verdicts[2] = {0};
    weft_path_def path = quest(lock_count, _i == 2);
    scene made = scene_new(dungeon_tiles(NULL), 11, 5, 0);
    weft_map_path(made.map, &path);
    weft_random random = {1};
    for (int round = 0; round < 5000; round++) {
        drawing map = random_drawing(&random, lock_count);
        uint32_t poses[MOST_CELLS];
        to_poses(&map, poses);
        bool wanted = obeys(&map, lock_count, _i == 2);
        weft_outcome found = weft_map_verify(made.map, poses, NULL, NULL);
        ck_assert_msg(found == (wanted ? WEFT_SOLVED : WEFT_IMPOSSIBLE), "%s", map.cells);
        verdicts[wanted]++;
        if (wanted)
            assert_playable(&made, map);
    }
    ck_assert_uint_gt(WEFT_MIN(verdicts[0], verdicts[1]), 20);
    scene_free(&made);
}

// A hall with a key behind each of its side doors, and one in the hall.
static const char *fault_of_hall(uint32_t doors) {
    drawing map = {2 * doors + 4, ""};
    memset(map.cells, '#', 3 * map.width);
    char *hall = map.cells + 2 * map.width;
    memset(hall, '.', map.width);
    for (size_t k = 0; k < doors; k++) {
        map.cells[2 * k] = 'k';
        map.cells[map.width + 2 * k] = '+';
    }
    hall[0] = '@';
    hall[1] = 'k';
    hall[map.width - 2] = '+';
    hall[map.width - 1] = '>';
    weft_path_def path = quest(1, false);
    scene made = scene_new(dungeon_tiles(NULL), (uint32_t)map.width, 3, 0);
    weft_map_path(made.map, &path);
    uint32_t poses[MOST_CELLS];
    to_poses(&map, poses);
    weft_fault fault = {0};
    weft_map_verify(made.map, poses, &fault, NULL);
    scene_free(&made);
    return fault.reason;
}

START_TEST(the_limits_are_named) {
    ck_assert_ptr_null(fault_of_hall(12));
    ck_assert_ptr_nonnull(strstr(fault_of_hall(20), "more than 65,536 ways"));
    ck_assert_ptr_nonnull(strstr(fault_of_hall(64), "more than 64 doors"));
}

// Generating

typedef struct design {
    uint32_t width, height, keys, doors, min_steps;
    bool ordered;
    bool scrambled; // the keys are counted area by area too, which no plan foresees
} design;

static const design designs[] = {
    {40, 28, 3, 3, 0, true, false},   {40, 28, 5, 3, 0, true, false},
    {40, 28, 2, 4, 0, true, false},   {40, 28, 4, 4, 120, false, false},
    {64, 48, 12, 12, 0, true, false}, {32, 24, 3, 3, 0, true, true},
};

static void count_exactly(weft_map *map, size_t tile, uint32_t count, weft_place place) {
    weft_map_count(map, &(weft_count_def){place, names[tile], .min = count, .max = count});
}

static void post_design(weft_map *map, design wanted) {
    const uint32_t counts[] = {[START] = 1, 1, wanted.keys, wanted.doors, 1, 1};
    int32_t strip = (int32_t)(wanted.width / wanted.doors);
    for (size_t tile = START; tile < WEFT_LENGTH(counts); tile++)
        count_exactly(map, tile, counts[tile], (weft_place){0});
    for (int32_t k = 0; wanted.scrambled && k < (int32_t)wanted.doors; k++)
        count_exactly(map, KEY, 1,
                      (weft_place){.kind = WEFT_AREA,
                                   .at = {k * strip, 0, 0},
                                   .size = {strip, (int32_t)wanted.height, 0}});
    weft_map_apart(map, &(weft_apart_def){.tiles = WEFT_NAMES("k", "+", "@"), .min_distance = 4});
    weft_map_connected(map, &(weft_connected_def){.way.tiles = open_tiles});
    weft_path_def path = quest(2, wanted.ordered);
    path.min_steps = wanted.min_steps;
    weft_map_path(map, &path);
}

static size_t count_gates(drawing *map) {
    size_t gates = 0;
    for (char *door = map->cells; (door = strchr(door, '+')); door++) {
        *door = '#';
        gates += !sees(map, "#", '>');
        *door = '+';
    }
    return gates;
}

START_TEST(every_door_that_has_a_key_stands_in_the_way) {
    design wanted = designs[_i];
    scene made = scene_new(dungeon_tiles(NULL), wanted.width, wanted.height, 0);
    post_design(made.map, wanted);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        weft_options options = {.seed = seed, .work_limit = 20000000};
        weft_solver *solver = weft_solver_new(made.model, &options, NULL);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        char *text = scene_text(&made, solver);
        drawing map = {wanted.width, ""};
        for (size_t at = 0, kept = 0; text[at]; at++)
            if (text[at] != '\n')
                map.cells[kept++] = text[at];
        ck_assert(obeys(&map, 2, wanted.ordered));
        ck_assert_uint_eq(count_gates(&map), WEFT_MIN(wanted.keys, wanted.doors));
        assert_playable(&made, map);
        free(text);
        weft_solver_free(solver);
    }
    scene_free(&made);
}

START_TEST(pauses_change_no_result) {
    scene made = scene_new(dungeon_tiles(NULL), 24, 20, 0);
    post_design(made.map, (design){24, 20, 2, 3, 0, true, false});
    replayed_hash(made.model, (weft_options){.seed = 1, .work_limit = 5000000});
    scene_free(&made);
}

static bool make_level(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    enum { SIDE = 12 };
    weft_tileset *tileset = dungeon_tiles(allocator);
    if (!tileset)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "no tileset");
    scene made = {.rules = weft_rules_new(tileset, error),
                  .topology = weft_topology_square(SIDE, SIDE, 0, allocator, error)};
    weft_tileset_free(tileset);
    made.map = made.rules && made.topology ? weft_map_new(made.rules, made.topology, error) : NULL;
    if (made.map)
        post_design(made.map, (design){SIDE, SIDE, 2, 2, 0, true, false});
    weft_solver *solver = made.map ? weft_solver_new(weft_map_model(made.map), NULL, error) : NULL;
    weft_walk *walk = NULL;
    if (solver && weft_solver_solve(solver) == WEFT_SOLVED) {
        uint32_t poses[SIDE * SIDE];
        for (weft_cell cell = 0; cell < SIDE * SIDE; cell++)
            poses[cell] = (uint32_t)weft_solver_value(solver, weft_map_var(made.map, cell));
        walk = weft_map_walk(made.map, 0, poses, error);
    } else if (solver && weft_solver_error(solver)) {
        *error = *weft_solver_error(solver);
    }
    bool found = walk != NULL;
    *digest = found ? walk->count : 0;
    weft_walk_free(walk);
    weft_solver_free(solver);
    scene_free(&made);
    return found;
}

START_TEST(any_allocation_may_fail) {
    fail_each_allocation(make_level);
}

static void assert_refused(weft_path_def path, uint32_t doors, const char *words) {
    scene made = scene_new(dungeon_tiles(NULL), 20, 20, 0);
    weft_map_path(made.map, &path);
    count_exactly(made.map, DOOR, doors, (weft_place){0});
    weft_error error = {0};
    ck_assert_ptr_null(weft_solver_new(made.model, NULL, &error));
    ck_assert_msg(strstr(error.message, words), "%s", error.message);
    scene_free(&made);
}

START_TEST(what_has_no_meaning_is_refused) {
    assert_refused(quest(0, true), 1, "ordered is for the locks of a path");
    assert_refused(quest(1, false), 65, "too many doors that use up keys");
    weft_path_def path = quest(2, false);
    path.locks = (weft_lock[]){locks[0], {names[BOSS_KEY], names[DOOR]}};
    assert_refused(path, 1, "cannot share a door with locks[1]");
    path = quest(1, false);
    path.moves = (weft_move[]){{.step = {1, 0, 0}}, {.step = {-1, 0, 0}}, {.step = {0, 1, 0}}};
    path.move_count = 3;
    assert_refused(path, 1, "moves[2] has clear or solid cells, or no opposite");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_check_agrees_with_trying_every_order, 0, 3);
    tcase_add_test(tests, the_limits_are_named);
    tcase_add_loop_test(tests, every_door_that_has_a_key_stands_in_the_way, 0,
                        WEFT_LENGTH(designs));
    tcase_add_test(tests, pauses_change_no_result);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, what_has_no_meaning_is_refused);
}
