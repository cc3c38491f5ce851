// Hexagons, cubes, graphs and holes: the solver finds just the maps that brute force does.
#include <stdlib.h>
#include <string.h>

#include <weft/support.h>
#include <weft/wfc.h>

#include "suite.h"

enum { MOST_CELLS = 16, MOST_MAPS = 20000, ROUNDS = 300 };

typedef struct trial {
    weft_random random;
    weft_topology_def def;
    bool holes[MOST_CELLS];
    weft_cell beyond[MOST_CELLS][WEFT_MAX_SIDES]; // worked out here, and not by the library
    uint32_t cells, sides;
    weft_rules *rules;
    weft_topology *topology;
    bool connected, short_runs, edged;
    weft_tile sample[MOST_CELLS];
    weft_point sample_size;
} trial;

static uint32_t draw(trial *t, uint32_t bound) {
    return (uint32_t)weft_random_below(&t->random, bound);
}

static weft_point point_in(weft_point size, uint32_t cell) {
    return (weft_point){(int32_t)cell % size.x, (int32_t)cell / size.x % size.y,
                        (int32_t)cell / size.x / size.y};
}

// In half cells along staggered lines, so that every cell has the same steps.
static weft_point centre_of(const trial *t, uint32_t cell) {
    weft_point at = point_in(t->def.size, cell);
    if (t->def.grid == WEFT_GRID_HEX_POINTY)
        at.x = 2 * at.x + (at.y + t->def.stagger_even) % 2;
    if (t->def.grid == WEFT_GRID_HEX_FLAT)
        at.y = 2 * at.y + (at.x + t->def.stagger_even) % 2;
    return at;
}

static void link_grid(trial *t) {
    static const weft_point steps[][6] = {
        [WEFT_GRID_SQUARE] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
        [WEFT_GRID_HEX_POINTY] =
            {{1, -1, 0}, {2, 0, 0}, {1, 1, 0}, {-1, 1, 0}, {-2, 0, 0}, {-1, -1, 0}},
        [WEFT_GRID_HEX_FLAT] =
            {{0, -2, 0}, {1, -1, 0}, {1, 1, 0}, {0, 2, 0}, {-1, 1, 0}, {-1, -1, 0}},
        [WEFT_GRID_CUBE] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}},
    };
    memset(t->beyond, 0xff, sizeof t->beyond);
    for (uint32_t k = 0; k < t->cells * t->cells * t->sides; k++) {
        uint32_t cell = k % t->cells, other = k / t->cells % t->cells,
                 side = k / t->cells / t->cells;
        weft_point a = centre_of(t, cell), b = centre_of(t, other), step = steps[t->def.grid][side];
        if (!t->holes[cell] && !t->holes[other] && b.x - a.x == step.x && b.y - a.y == step.y &&
            b.z - a.z == step.z)
            t->beyond[cell][side] = other;
    }
}

static void make_grid(trial *t, weft_grid grid, weft_point size) {
    t->def = (weft_topology_def){
        .grid = grid, .size = size, .stagger_even = draw(t, 2), .holes = t->holes};
    t->cells = (uint32_t)(size.x * size.y * size.z);
    t->sides = weft_grid_socket_count(grid);
    for (uint32_t left = draw(t, 3); left > 0; left--)
        t->holes[1 + draw(t, t->cells - 1)] = true;
    t->topology = weft_topology_new(&t->def, NULL, NULL);
    ck_assert_ptr_nonnull(t->topology);
    link_grid(t);
}

static weft_rules *compile(weft_tileset *tileset) {
    weft_error error = {0};
    weft_rules *rules = weft_rules_new(tileset, &error);
    ck_assert_msg(rules, "%s", error.message);
    weft_tileset_free(tileset);
    return rules;
}

static void make_tiles(trial *t) {
    static const char *const words[] = {"a", "a", "a", "b", "b", "a c", "c a"};
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_tileset_set_grid(tileset, t->def.grid);
    for (uint32_t tile = 0; tile < 3; tile++) {
        const char *sockets[7] = {0};
        for (uint32_t side = 0; side < t->sides; side++)
            sockets[side] =
                tile == 0 ? "a" : words[tile == 1 && side == 0 ? 3 : draw(t, side < 4 ? 7 : 5)];
        weft_tileset_add(tileset, &(weft_tile_def){.name = (char[]){(char)('p' + tile), 0},
                                                   .sockets = sockets,
                                                   .rotate = tile == 1 && t->cells < 6});
    }
    t->rules = compile(tileset);
}

static uint32_t back_of(const trial *t, uint32_t side) {
    if (t->def.grid == WEFT_GRID_CUBE && side >= WEFT_UP)
        return WEFT_UP + WEFT_DOWN - side;
    return weft_grid_is_hex(t->def.grid) ? (side + 3) % 6 : (side + 2) % 4;
}

static bool sockets_fit(weft_names own, weft_names other) {
    if (!own[1] || !other[1])
        return own[1] == other[1] && strcmp(own[0], other[0]) == 0;
    return strcmp(own[0], other[1]) == 0 && strcmp(own[1], other[0]) == 0;
}

static bool holds(const trial *t, const uint32_t *poses, weft_cell cell, weft_tile tile) {
    return cell != WEFT_NONE && !t->holes[cell] &&
           weft_rules_pose(t->rules, poses[cell]).tile == tile;
}

// Whether the cells that hold the first tile form one region.
static bool is_connected(const trial *t, const uint32_t *poses) {
    uint32_t all = 0;
    for (weft_cell cell = 0; cell < t->cells; cell++)
        all |= (uint32_t)holds(t, poses, cell, 0) << cell;
    uint32_t reached = all & -all;
    for (uint32_t round = 0; round < t->cells; round++)
        for (weft_cell cell = 0; cell < t->cells; cell++)
            for (uint32_t side = 0; side < t->sides; side++)
                if ((reached >> cell) & 1 && t->beyond[cell][side] != WEFT_NONE)
                    reached |= all & 1U << t->beyond[cell][side];
    return reached == all;
}

static bool side_obeys(const trial *t, const uint32_t *poses, weft_cell cell, uint32_t side) {
    weft_cell other = t->beyond[cell][side];
    weft_names socket = weft_rules_socket(t->rules, poses[cell], side);
    if (other == WEFT_NONE)
        return !t->edged || (strcmp(socket[0], "a") == 0 && !socket[1]);
    bool long_run = holds(t, poses, cell, 0) && holds(t, poses, other, 0) &&
                    holds(t, poses, t->beyond[other][side], 0);
    return !(t->short_runs && long_run) &&
           sockets_fit(socket, weft_rules_socket(t->rules, poses[other], back_of(t, side)));
}

static bool obeys_sockets(const trial *t, const uint32_t *poses) {
    for (uint32_t k = 0; k < t->cells * t->sides; k++)
        if (!t->holes[k / t->sides] && !side_obeys(t, poses, k / t->sides, k % t->sides))
            return false;
    return !t->connected || is_connected(t, poses);
}

typedef bool oracle(const trial *t, const uint32_t *poses);

static uint32_t count_by_force(const trial *t, oracle *obeys) {
    uint32_t poses[MOST_CELLS] = {0}, count = 0;
    for (uint32_t cell = 0; cell < t->cells;) {
        count += obeys(t, poses);
        for (cell = 0; cell < t->cells &&
                       (t->holes[cell] || ++poses[cell] == weft_rules_pose_count(t->rules));
             cell++)
            poses[cell] = 0;
    }
    return count;
}

// Returns how many maps there are, and frees everything.
static uint32_t compare(trial *t, weft_map *map, oracle *obeys) {
    weft_error error = {0};
    weft_solver *solver = weft_solver_new(
        weft_map_model(map),
        &(weft_options){.seed = draw(t, 99), .recovery = WEFT_RECOVER_BACKTRACK}, &error);
    ck_assert_msg(solver, "%s", error.message);
    uint32_t count = 0, poses[MOST_CELLS];
    bool sound = true;
    for (weft_fault fault; count < MOST_MAPS && weft_solver_next(solver) == WEFT_SOLVED; count++) {
        weft_map_read(map, solver, poses);
        sound = sound && obeys(t, poses) &&
                (count > 0 || weft_map_verify(map, poses, &fault, NULL) == WEFT_SOLVED);
        for (weft_cell cell = 0; cell < t->cells; cell++)
            sound = sound && t->holes[cell] == (poses[cell] == WEFT_NONE);
    }
    ck_assert(sound);
    ck_assert_uint_eq(count, count_by_force(t, obeys));
    weft_solver_free(solver);
    weft_map_free(map);
    weft_topology_free(t->topology);
    weft_rules_free(t->rules);
    return count;
}

START_TEST(sockets_and_constraints_on_every_grid) {
    uint32_t with_several = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        trial t = {.random = {round}};
        bool cubes = _i == WEFT_GRID_CUBE;
        int32_t width = 1 + (int32_t)draw(&t, 3);
        make_grid(&t, (weft_grid)_i,
                  cubes
                      ? (weft_point){1 + width % 2, 2 - width / 3, 2 + width / 3}
                      : (weft_point){width + 1, width == 1 ? 4 - 2 * (int32_t)draw(&t, 2) : 2, 1});
        make_tiles(&t);
        weft_map *map = weft_map_new(t.rules, t.topology, NULL);
        t.connected = draw(&t, 2) &&
                      weft_map_connected(
                          map, &(weft_connected_def){.way.tiles = WEFT_NAMES("p")}) != WEFT_NONE;
        t.short_runs = draw(&t, 2) && weft_map_run(map, &(weft_run_def){.tiles = WEFT_NAMES("p"),
                                                                        .max = 2}) != WEFT_NONE;
        t.edged = draw(&t, 4) == 0 && weft_map_edge(map, 0, "a") != WEFT_NONE;
        with_several += compare(&t, map, obeys_sockets) > 1;
    }
    ck_assert_uint_gt(with_several, ROUNDS / 4);
}
END_TEST

static bool window_is_at(const trial *t, const uint32_t *poses, weft_point corner,
                         weft_point from) {
    for (int32_t k = 0; k < (t->def.grid == WEFT_GRID_CUBE ? 8 : 4); k++) {
        weft_point size = t->def.size, other = t->sample_size;
        int32_t own =
            ((corner.z + k / 4) * size.y + corner.y + k / 2 % 2) * size.x + corner.x + k % 2;
        if (poses[own] !=
            t->sample[((from.z + k / 4) * other.y + from.y + k / 2 % 2) * other.x + from.x + k % 2])
            return false;
    }
    return true;
}

static bool has_room(const trial *t, weft_point size, weft_point at) {
    return at.x + 1 < size.x && at.y + 1 < size.y &&
           (t->def.grid != WEFT_GRID_CUBE || at.z + 1 < size.z);
}

// The cells of the window with this corner, or 0 if it meets a hole or an edge.
static uint32_t window_cells(const trial *t, weft_cell corner) {
    uint32_t width = (uint32_t)t->def.size.x, cells = (3U | 3U << width) << corner;
    if (!has_room(t, t->def.size, point_in(t->def.size, corner)))
        return 0;
    cells |= t->def.grid == WEFT_GRID_CUBE ? cells << width * (uint32_t)t->def.size.y : 0;
    for (weft_cell cell = 0; cell < t->cells; cell++)
        cells = (cells >> cell) & 1 && t->holes[cell] ? 0 : cells;
    return cells;
}

static bool obeys_sample(const trial *t, const uint32_t *poses) {
    weft_point size = t->sample_size;
    for (weft_cell cell = 0; cell < t->cells; cell++) {
        bool seen = window_cells(t, cell) == 0;
        for (uint32_t from = 0; !seen && from < (uint32_t)(size.x * size.y * size.z); from++)
            seen = has_room(t, size, point_in(size, from)) &&
                   window_is_at(t, poses, point_in(t->def.size, cell), point_in(size, from));
        if (!seen)
            return false;
    }
    return true;
}

static bool windows_cover_all(const trial *t) {
    uint32_t covered = 0;
    for (weft_cell cell = 0; cell < t->cells; cell++)
        covered |= window_cells(t, cell) | (uint32_t)t->holes[cell] << cell;
    return covered == (1U << t->cells) - 1;
}

START_TEST(patterns_stop_at_holes_and_work_in_3d) {
    uint32_t with_holes = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        trial t = {.random = {round},
                   .sample_size = _i ? (weft_point){4, 2, 2} : (weft_point){4, 4, 1}};
        make_grid(&t, _i ? WEFT_GRID_CUBE : WEFT_GRID_SQUARE,
                  _i ? (weft_point){3, 2, 2} : (weft_point){4, 3, 1});
        if (!windows_cover_all(&t)) {
            weft_topology_free(t.topology);
            continue;
        }
        weft_tileset *tileset = weft_tileset_new(NULL);
        weft_tileset_set_grid(tileset, t.def.grid);
        weft_tileset_add(tileset, &(weft_tile_def){.name = "p"});
        weft_tileset_add(tileset, &(weft_tile_def){.name = "q"});
        for (size_t cell = 0; cell < MOST_CELLS; cell++)
            t.sample[cell] = draw(&t, 3) == 0;
        weft_tileset_learn(tileset, &(weft_sample_def){.cells = t.sample,
                                                       .width = 4,
                                                       .height = (uint32_t)t.sample_size.y,
                                                       .depth = (uint32_t)t.sample_size.z,
                                                       .pattern = 2});
        t.rules = compile(tileset);
        bool holed = memchr(t.holes, true, t.cells);
        with_holes +=
            compare(&t, weft_map_new(t.rules, t.topology, NULL), obeys_sample) > 0 && (holed || _i);
    }
    ck_assert_uint_gt(with_holes, 10);
}
END_TEST

static bool obeys_colouring(const trial *t, const uint32_t *poses) {
    for (uint32_t k = 0; k < t->cells * t->sides; k++) {
        weft_cell other = t->beyond[k / t->sides][k % t->sides];
        if (other != WEFT_NONE && poses[other] == poses[k / t->sides] && poses[other] != 0)
            return false;
    }
    return is_connected(t, poses);
}

START_TEST(any_graph_with_pairs_and_a_connected_region) {
    for (uint32_t round = 0; round < ROUNDS / 3; round++) {
        trial t = {.random = {round}, .cells = 7, .sides = 7};
        weft_link links[MOST_CELLS * 2];
        size_t count = 0;
        memset(t.beyond, 0xff, sizeof t.beyond);
        for (uint32_t k = 0; k < t.cells * t.cells; k++) {
            weft_cell a = k / t.cells, b = k % t.cells;
            if (a >= b || draw(&t, 3) > 0)
                continue;
            links[count++] = (weft_link){a, b, 0};
            t.beyond[a][b] = b;
            t.beyond[b][a] = a;
        }
        t.topology = weft_topology_graph(WEFT_GRID_GRAPH, t.cells, links, count, NULL, NULL);
        weft_tileset *tileset = weft_tileset_new(NULL);
        weft_tileset_set_grid(tileset, WEFT_GRID_GRAPH);
        for (weft_names name = WEFT_NAMES("p", "q", "r"); *name; name++) {
            weft_tileset_add(tileset,
                             &(weft_tile_def){.name = *name, .sockets = WEFT_NAMES("any")});
            if (**name != 'p')
                weft_tileset_pair(tileset, &(weft_pair_def){.tiles = WEFT_NAMES(*name),
                                                            .others = WEFT_NAMES(*name),
                                                            .forbidden = true});
        }
        t.rules = compile(tileset);
        weft_map *map = weft_map_new(t.rules, t.topology, NULL);
        weft_map_connected(map, &(weft_connected_def){.way.tiles = WEFT_NAMES("p")});
        compare(&t, map, obeys_colouring);
    }
}
END_TEST

static void expect_socket(const weft_rules *rules, weft_pose pose, uint32_t side,
                          weft_names words) {
    weft_names socket = weft_rules_socket(rules, weft_rules_find_pose(rules, pose), side);
    for (; *words; words++, socket++)
        ck_assert_str_eq(*socket, *words);
}

static weft_rules *one_tile(weft_grid grid, weft_names sockets) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_tileset_set_grid(tileset, grid);
    weft_tileset_add(
        tileset, &(weft_tile_def){.name = "t", .sockets = sockets, .rotate = true, .mirror = true});
    return compile(tileset);
}

START_TEST(sockets_turn_and_mirror_with_their_tile) {
    weft_names ring = WEFT_NAMES("a z", "b", "c", "d", "e", "f");
    weft_rules *pointy = one_tile(WEFT_GRID_HEX_POINTY, ring),
               *flat = one_tile(WEFT_GRID_HEX_FLAT, ring);
    weft_rules *cube = one_tile(WEFT_GRID_CUBE, WEFT_NAMES("a", "b", "c", "d", "nw ne se sw", "e"));
    ck_assert_uint_eq(weft_rules_pose_count(pointy), 12);
    expect_socket(pointy, (weft_pose){.turns = 2}, 2, WEFT_NAMES("a", "z"));
    expect_socket(pointy, (weft_pose){.mirrored = true}, 5, WEFT_NAMES("z", "a"));
    expect_socket(flat, (weft_pose){.mirrored = true}, 0, WEFT_NAMES("z", "a"));
    expect_socket(flat, (weft_pose){.turns = 1, .mirrored = true}, 0, WEFT_NAMES("b"));
    expect_socket(cube, (weft_pose){.turns = 1}, WEFT_UP, WEFT_NAMES("sw", "nw", "ne", "se"));
    expect_socket(cube, (weft_pose){.mirrored = true}, WEFT_UP, WEFT_NAMES("ne", "nw", "sw", "se"));
    weft_rules_free(pointy);
    weft_rules_free(flat);
    weft_rules_free(cube);
}
END_TEST

START_TEST(a_graph_says_what_has_no_meaning) {
    weft_rules *rules = one_tile(WEFT_GRID_GRAPH, WEFT_NAMES("a"));
    weft_topology *graph =
        weft_topology_graph(WEFT_GRID_GRAPH, 2, &(weft_link){0, 1, 0}, 1, NULL, NULL);
    weft_map *map = weft_map_new(rules, graph, NULL);
    if (_i == 0)
        weft_map_run(map, &(weft_run_def){.tiles = WEFT_NAMES("t"), .max = 1});
    else if (_i == 1)
        weft_map_symmetry(map, WEFT_LEFT_RIGHT);
    else
        weft_map_edge(map, 0, "a");
    ck_assert_ptr_nonnull(strstr(weft_model_error(weft_map_model(map))->message, "a graph"));
    weft_error error;
    ck_assert_ptr_null(
        weft_topology_graph(WEFT_GRID_GRAPH, 2, &(weft_link){0, 2, 0}, 1, NULL, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "leads to cell 2"));
    weft_map_free(map);
    weft_topology_free(graph);
    weft_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, sockets_and_constraints_on_every_grid, 0, WEFT_GRID_GRAPH);
    tcase_add_loop_test(tests, patterns_stop_at_holes_and_work_in_3d, 0, 2);
    tcase_add_test(tests, any_graph_with_pairs_and_a_connected_region);
    tcase_add_test(tests, sockets_turn_and_mirror_with_their_tile);
    tcase_add_loop_test(tests, a_graph_says_what_has_no_meaning, 0, 3);
}
