// A map that resembles its sample: the distance that is kept up to date is the one that a plain
// count of windows finds, and every kind of sample comes closer than it does on a plain map.
#include <stdlib.h>

#include <weft/catalog.h>
#include <weft/propagator.h>

#include "scarcity.h"
#include "scene.h"
#include "suite.h"

enum { SAMPLE_WIDTH = 16, SAMPLE_HEIGHT = 12, SAMPLE_LAYERS = 4 };
enum { MOST_CELLS = 1024, MOST_MOTIFS = 2048, MOST_SAMPLES = 2 };
enum { GRASS, WALL, FLOOR, WATER, TREE, FLOWERS };

static const char letters[] = ".#_~t";

static const char *const farm[SAMPLE_HEIGHT] = {
    "................", // with room to walk all round
    ".#####....t.....", //
    ".#___#.......t..", //
    ".#___#..~~~.....", //
    ".##_##.~~~~~....", //
    "........~~~~..t.", //
    "..t.............", //
    "......####......", //
    "......#__#..tt..", //
    ".~~...#_##..t...", //
    ".~~.............", //
    "................",
};

typedef enum extra { NOTHING, SECOND_SAMPLE, HOLES, PAINT, VARIANT, WEIGHT, WAYS } extra;

typedef struct example {
    weft_sample_def learnt;
    weft_grid grid;
    uint32_t wrap;
    extra extra;
} example;

static const example examples[] = {
    {.learnt = {.pattern = 2}},
    {.learnt = {.pattern = 1}},
    {.learnt = {.pattern = 3, .images = 0xff}},
    {.learnt = {.pattern = 4, .images = 0x0c, .wrap = true}},
    {.learnt = {.pattern = 3, .wrap = true}, .wrap = WRAP_BOTH},
    {.learnt = {.pattern = 2, .ground = true, .images = 3}},
    {.learnt = {.neighbors = 4}},
    {.learnt = {.neighbors = 8, .images = 0xff}},
    {.learnt = {.neighbors = 6}, .grid = WEFT_GRID_HEX_POINTY},
    {.learnt = {.neighbors = 6, .stagger_even = true}, .grid = WEFT_GRID_HEX_FLAT},
    {.learnt = {.neighbors = 6}, .grid = WEFT_GRID_CUBE},
    {.learnt = {.pattern = 2, .images = 0x55, .ground = true}, .grid = WEFT_GRID_CUBE},
    {.learnt = {.pattern = 2}, .extra = SECOND_SAMPLE},
    {.learnt = {.pattern = 2}, .extra = HOLES},
    {.learnt = {.pattern = 2}, .extra = PAINT},
    {.learnt = {.pattern = 2}, .extra = VARIANT},
    {.learnt = {.neighbors = 4}, .extra = VARIANT},
    {.learnt = {.pattern = 2}, .extra = WEIGHT},
    {.learnt = {.pattern = 2, .images = 0xff}, .extra = WAYS},
};

// Tiles in a box, of which a hole is WEFT_NONE.
typedef struct block {
    weft_tile tiles[MOST_CELLS];
    weft_point size;
    bool wrap;
} block;

static struct {
    example given;
    block samples[MOST_SAMPLES];
    size_t sample_count;
    scene made;
    weft_map *plain;
    weft_constraint posted;
    weft_solver *solver;
    weft_catalog motifs;
    double wanted[MOST_MOTIFS];
    double first;
    size_t rounds, faults;
} trial;

// The plain count

static int32_t cells_of(weft_point size) {
    return size.x * size.y * size.z;
}

static weft_point point_in(weft_point size, int32_t cell) {
    return (weft_point){cell % size.x, cell / size.x % size.y, cell / size.x / size.y};
}

static weft_tile tile_at(const block *from, weft_point at) {
    weft_point size = from->size;
    if (at.z >= size.z || (!from->wrap && (at.x >= size.x || at.y >= size.y)))
        return WEFT_NONE;
    return from->tiles[(at.z * size.y + at.y % size.y) * size.x + at.x % size.x];
}

static block moved(const block *from, bool turn) {
    weft_point old = from->size;
    block to = {.size = turn ? (weft_point){old.y, old.x, old.z} : old, .wrap = from->wrap};
    for (int32_t cell = 0; cell < cells_of(old); cell++) {
        weft_point at = point_in(to.size, cell);
        to.tiles[cell] = tile_at(from, turn ? (weft_point){old.x - 1 - at.y, at.x, at.z}
                                            : (weft_point){old.x - 1 - at.x, at.y, at.z});
    }
    return to;
}

static void count_windows(const block *from, double tree_weight, double *counts) {
    int32_t side = WEFT_MAX((int32_t)trial.given.learnt.pattern, 1);
    weft_point shape = {side, side, trial.given.grid == WEFT_GRID_CUBE ? side : 1};
    for (int32_t cell = 0; cell < cells_of(from->size); cell++) {
        weft_tile window[16] = {0};
        bool whole = true;
        for (int32_t k = 0; k < cells_of(shape); k++) {
            weft_point at = point_in(from->size, cell), by = point_in(shape, k);
            window[k] = tile_at(from, (weft_point){at.x + by.x, at.y + by.y, at.z + by.z});
            whole &= window[k] != WEFT_NONE;
        }
        if (whole)
            counts[weft_catalog_add(&trial.motifs, window, sizeof window) % MOST_MOTIFS] +=
                window[0] == TREE ? tree_weight : 1;
    }
}

static void count_images(block turned) {
    for (uint32_t image = 0; image < 8; image++) {
        block seen = image % 2 ? moved(&turned, false) : turned;
        if (WEFT_MAX(trial.given.learnt.images, 1) >> image & 1)
            count_windows(&seen, trial.given.extra == WEIGHT ? 4 : 1, trial.wanted);
        if (image % 2)
            turned = moved(&turned, true);
    }
}

static double plain_distance(const weft_map *map, const weft_solver *solver) {
    block made = {.size = weft_topology_size(trial.made.topology), .wrap = trial.given.wrap != 0};
    weft_map_read(map, solver, made.tiles);
    for (int32_t cell = 0; cell < cells_of(made.size); cell++)
        made.tiles[cell] = made.tiles[cell] == FLOWERS ? GRASS : made.tiles[cell];
    double present[MOST_MOTIFS] = {0}, in_map = 0, in_sample = 0, distance = 0;
    count_windows(&made, 1, present);
    size_t count = WEFT_MIN(trial.motifs.keys.count, MOST_MOTIFS);
    for (size_t motif = 0; motif < count; motif++) {
        in_map += present[motif];
        in_sample += trial.wanted[motif];
    }
    for (size_t motif = 0; motif < count; motif++)
        distance += WEFT_MAX(present[motif] / in_map - trial.wanted[motif] / in_sample, 0);
    return distance;
}

// The examples

// Among cubes the walls and trees stand out of the ground, each to its own height.
static block draw_sample(bool flooded) {
    static const int32_t heights[] = {
        [GRASS] = 0, [WALL] = 3, [FLOOR] = 1, [WATER] = 1, [TREE] = 2};
    bool cubes = trial.given.grid == WEFT_GRID_CUBE;
    block drawn = {.size = {SAMPLE_WIDTH, SAMPLE_HEIGHT, cubes ? SAMPLE_LAYERS : 1},
                   .wrap = trial.given.learnt.wrap};
    for (int32_t cell = 0; cell < cells_of(drawn.size); cell++) {
        weft_point at = point_in(drawn.size, cell);
        weft_tile tile = (weft_tile)(strchr(letters, farm[at.y][at.x]) - letters);
        drawn.tiles[cell] = at.z >= heights[tile] ? GRASS : flooded ? WATER : tile;
    }
    return drawn;
}

static weft_rules *learn_rules(const weft_allocator *allocator, weft_error *error) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    if (!tileset) {
        weft_error_set(error, WEFT_ERROR_MEMORY, "no tileset");
        return NULL;
    }
    weft_tileset_set_grid(tileset, trial.given.grid);
    for (const char *letter = letters; *letter; letter++)
        weft_tileset_add(
            tileset,
            &(weft_tile_def){.name = (char[]){*letter, '\0'},
                             .weight = *letter == 't' && trial.given.extra == WEIGHT ? 4 : 1});
    if (trial.given.extra == VARIANT)
        weft_tileset_add(tileset, &(weft_tile_def){.name = "*", .like = ".", .weight = 0.2});
    for (size_t k = 0; k < trial.sample_count; k++) {
        weft_sample_def def = trial.given.learnt;
        def.cells = trial.samples[k].tiles;
        def.width = SAMPLE_WIDTH;
        def.height = SAMPLE_HEIGHT;
        def.depth = (uint32_t)trial.samples[k].size.z;
        weft_tileset_learn(tileset, &def);
    }
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    return rules;
}

static weft_map *new_map(void) {
    weft_map *map = weft_map_new(trial.made.rules, trial.made.topology, NULL);
    ck_assert_ptr_nonnull(map);
    weft_way way = {.tiles = WEFT_NAMES(".", "_")};
    if (trial.given.extra == PAINT)
        weft_map_pin(map, &(weft_place){.kind = WEFT_AREA, .at = {10, 8, 0}, .size = {4, 3, 0}},
                     WEFT_NAMES("~"));
    if (trial.given.extra == WAYS) {
        weft_map_connected(map, &(weft_connected_def){.way = way});
        weft_map_path(map, &(weft_path_def){.way = way,
                                            .from.place = {.kind = WEFT_AT, .at = {1, 1, 0}},
                                            .to.place = {.kind = WEFT_AT, .at = {-2, -2, 0}}});
    }
    return map;
}

static void choose_example(example given) {
    memset(&trial, 0, sizeof trial);
    trial.given = given;
    trial.sample_count = given.extra == SECOND_SAMPLE ? 2 : 1;
    for (size_t k = 0; k < trial.sample_count; k++)
        trial.samples[k] = draw_sample(k > 0);
}

static void set_up(example given) {
    choose_example(given);
    trial.motifs.pool = weft_pool_new(NULL);
    for (size_t k = 0; k < trial.sample_count; k++)
        count_images(trial.samples[k]);
    ck_assert_uint_lt(trial.motifs.keys.count, MOST_MOTIFS);
    weft_point size = given.grid == WEFT_GRID_CUBE ? (weft_point){16, 16, SAMPLE_LAYERS}
                                                   : (weft_point){28, 20, 1};
    bool holes[MOST_CELLS] = {0};
    for (int32_t cell = 0; given.extra == HOLES && cell < cells_of(size); cell++)
        holes[cell] = abs(cell % size.x - 13) < 4 && abs(cell / size.x - 9) < 3;
    trial.made.rules = learn_rules(NULL, NULL);
    trial.made.topology = weft_topology_new(
        &(weft_topology_def){.grid = given.grid, .size = size, .wrap = given.wrap, .holes = holes},
        NULL, NULL);
    trial.plain = new_map();
    trial.made.map = new_map();
    trial.made.model = weft_map_model(trial.made.map);
    trial.posted = weft_map_prefer(trial.made.map, WEFT_PREFER_RESEMBLE, &(weft_preference_def){0});
}

static void tear_down(void) {
    weft_solver_free(trial.solver);
    weft_map_free(trial.plain);
    scene_free(&trial.made);
    weft_pool_free(trial.motifs.pool);
}

static weft_solver *new_solver(const weft_map *map, uint64_t seed) {
    weft_error error = {0};
    weft_solver *solver =
        weft_solver_new(weft_map_model(map), &(weft_options){.seed = seed, .effort = 0.05}, &error);
    ck_assert_msg(solver, "%s", error.message);
    return solver;
}

static double measure_of(const weft_solver *solver) {
    double measure = 0, cost = 0;
    size_t last = weft_map_spec_count(trial.made.map) - 1;
    ck_assert(weft_map_measure(trial.made.map, solver, last, &measure, &cost));
    return measure;
}

// It is asked after the preference, in every round.
static int64_t spy_on_cost(const weft_call *call) {
    double distance = plain_distance(trial.made.map, trial.solver);
    double off = distance - *(const double *)weft_solver_state(trial.solver, trial.posted);
    trial.faults += off < -1e-4 || off > 1e-4;
    trial.first = trial.rounds++ == 0 ? distance : trial.first;
    return call != NULL;
}

static bool idle(const weft_call *call) {
    return call != NULL;
}

static const weft_propagator spy = {.name = "spy",
                                    .check = idle,
                                    .propagate = idle,
                                    .cost = spy_on_cost,
                                    .priority = WEFT_PRIORITY_LAST};

static double mean_plain_distance(void) {
    enum { SEEDS = 4 };
    double sum = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        weft_solver *solver = new_solver(trial.plain, seed);
        ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
        sum += plain_distance(trial.plain, solver);
        weft_solver_free(solver);
    }
    return sum / SEEDS;
}

START_TEST(every_kind_of_sample_is_counted_right_and_comes_closer) {
    set_up(examples[_i]);
    weft_post(trial.made.model,
              &(weft_constraint_def){.propagator = &spy,
                                     .count = weft_topology_cell_count(trial.made.topology)});
    trial.solver = new_solver(trial.made.map, 1);
    ck_assert_int_eq(weft_solver_solve(trial.solver), WEFT_SOLVED);
    ck_assert_uint_gt(trial.rounds, 10);
    ck_assert_uint_eq(trial.faults, 0);
    double distance = plain_distance(trial.made.map, trial.solver);
    ck_assert_double_eq_tol(measure_of(trial.solver), distance, 1e-4);
    ck_assert_double_lt(distance, trial.first);
    ck_assert_double_lt(distance, 0.7 * mean_plain_distance());
    uint32_t poses[MOST_CELLS];
    weft_map_read(trial.made.map, trial.solver, poses);
    ck_assert_int_eq(weft_map_verify(trial.plain, poses, NULL, NULL), WEFT_SOLVED);
    ck_assert_double_eq(weft_map_variety(trial.made.map, poses, NULL), 1);
    tear_down();
}

START_TEST(slicing_and_resetting_change_nothing) {
    set_up(examples[WEFT_LENGTH(examples) - 1 - (size_t)_i]);
    trial.solver = new_solver(trial.made.map, 7);
    weft_solver *sliced = new_solver(trial.made.map, 8);
    ck_assert_int_eq(weft_solver_solve(trial.solver), WEFT_SOLVED);
    ck_assert_int_eq(weft_solver_step(sliced, 60000), WEFT_RUNNING);
    weft_solver_reset(sliced, 7);
    for (uint64_t budget = 1; weft_solver_step(sliced, budget) == WEFT_RUNNING;)
        budget = budget % 97 + 1;
    char *whole = scene_text(&trial.made, trial.solver), *parts = scene_text(&trial.made, sliced);
    ck_assert_str_eq(parts, whole);
    ck_assert_uint_eq(weft_solver_stats(sliced).work, weft_solver_stats(trial.solver).work);
    free(whole);
    free(parts);
    weft_solver_free(sliced);
    tear_down();
}

START_TEST(the_count_survives_a_pin_and_a_further_map) {
    set_up(examples[0]);
    trial.solver = new_solver(trial.made.map, 3);
    ck_assert_int_eq(weft_solver_step(trial.solver, 60000), WEFT_RUNNING);
    ck_assert(weft_map_pin_live(trial.made.map, trial.solver, 100, WEFT_NAMES("_"), NULL));
    for (int map = 0; map < 3; map++) {
        ck_assert_int_eq(weft_solver_next(trial.solver), WEFT_SOLVED);
        ck_assert_double_eq_tol(measure_of(trial.solver),
                                plain_distance(trial.made.map, trial.solver), 1e-4);
    }
    tear_down();
}

START_TEST(variety_is_the_share_of_the_samples_tiles) {
    set_up((example){.learnt = {.pattern = 2}, .extra = VARIANT});
    uint32_t poses[MOST_CELLS] = {[3] = FLOWERS, [4] = WEFT_NONE};
    size_t used = 0;
    ck_assert_double_eq(weft_map_variety(trial.plain, poses, &used), 0.2);
    ck_assert_uint_eq(used, 1);
    poses[9] = WATER;
    ck_assert_double_eq(weft_map_variety(trial.plain, poses, &used), 0.4);
    ck_assert_uint_eq(used, 2);
    tear_down();
}

START_TEST(tiles_without_a_sample_have_nothing_to_resemble) {
    scene made = scene_new(random_tiles(NULL, 8, 2, 1), 4, 4, 0);
    ck_assert_double_eq(weft_map_variety(made.map, (uint32_t[16]){0}, NULL), 1);
    ck_assert_uint_eq(weft_map_prefer(made.map, WEFT_PREFER_RESEMBLE, &(weft_preference_def){0}),
                      WEFT_NONE);
    ck_assert_ptr_nonnull(strstr(weft_model_error(made.model)->message, "resemble applies to a"));
    scene_free(&made);
}

static bool make_map(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    scene made = {.rules = learn_rules(allocator, error)};
    made.topology = made.rules ? weft_topology_square(8, 8, 0, allocator, error) : NULL;
    made.map = made.topology ? weft_map_new(made.rules, made.topology, error) : NULL;
    weft_solver *solver = NULL;
    if (made.map) {
        weft_map_prefer(made.map, WEFT_PREFER_RESEMBLE, &(weft_preference_def){0});
        solver = weft_solver_new(weft_map_model(made.map), &(weft_options){.effort = 0.01}, error);
    }
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    if (solved)
        *digest = (uint64_t)weft_solver_cost(solver, WEFT_NONE);
    else if (solver && weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    weft_solver_free(solver);
    scene_free(&made);
    return solved;
}

START_TEST(any_allocation_may_fail) {
    choose_example(examples[0]);
    fail_each_allocation(make_map);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_kind_of_sample_is_counted_right_and_comes_closer, 0,
                        WEFT_LENGTH(examples));
    tcase_add_loop_test(tests, slicing_and_resetting_change_nothing, 0, 3);
    tcase_add_test(tests, the_count_survives_a_pin_and_a_further_map);
    tcase_add_test(tests, variety_is_the_share_of_the_samples_tiles);
    tcase_add_test(tests, tiles_without_a_sample_have_nothing_to_resemble);
    tcase_add_test(tests, any_allocation_may_fail);
}
