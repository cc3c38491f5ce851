// Preferences: in every round of improving, what each has counted is what a plain count finds, and
// a map that is kept obeys every constraint.
#include <weft/propagator.h>

#include "scene.h"
#include "suite.h"

enum { WIDTH = 14, HEIGHT = 10, CELLS = WIDTH * HEIGHT, VARIANTS = 6 };
enum { PREFERENCES = WEFT_PREFER_FEWER_LOOPS + 1 };

// One of a few maps with some hard constraints, and what has been seen of its improving.
static struct {
    scene made;
    weft_map *plain; // the same without the preference
    weft_solver *solver;
    weft_preference preference;
    weft_preference_def def;
    weft_constraint posted;
    double first, latest; // measures
    size_t rounds, kept, faults;
} trial;

static weft_tileset *roads(void) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    const char *const *way = WEFT_NAMES("way");
    const weft_tile_def defs[] = {
        {"grass", WEFT_NAMES("g", "g", "g", "g"), .weight = 3},
        {"tree", .like = "grass"},
        {"line", WEFT_NAMES("r", "g", "r", "g"), .tags = way, .rotate = true},
        {"bend", WEFT_NAMES("r", "r", "g", "g"), .tags = way, .rotate = true},
        {"fork", WEFT_NAMES("r", "r", "r", "g"), .tags = way, .rotate = true},
        {"end", WEFT_NAMES("r", "g", "g", "g"), .tags = way, .rotate = true, .weight = 0.3},
        {"flyover", WEFT_NAMES("r", "r", "r", "r"), .tags = way, .lanes = {0, 1, 0, 1}},
    };
    for (size_t k = 0; k < WEFT_LENGTH(defs); k++)
        weft_tileset_add(tileset, &defs[k]);
    return tileset;
}

static weft_tileset *caves(void) {
    weft_names rows = WEFT_NAMES("..#.t.", ".##...", "......", "#t.#.#", "...#..", ".#..t.");
    weft_tileset *tileset =
        drawn_sample(NULL, rows, (weft_sample_def){.pattern = 2, .images = 0xff, .wrap = true});
    weft_tileset_add_tag(tileset, weft_tileset_find(tileset, "."), "way");
    weft_tileset_add_tag(tileset, weft_tileset_find(tileset, "t"), "tree");
    return tileset;
}

static void constrain(weft_map *map, int variant) {
    weft_way way = {WEFT_NAMES("way"), variant % 2 ? NULL : "r"};
    weft_map_path(map,
                  &(weft_path_def){way, .from.place = {WEFT_AT, .at = {1, 1, 0}},
                                   .to.place = {WEFT_AT, .at = {8, 6, 0}},
                                   .min_steps = variant < 2 ? 20 : 0, .no_traps = variant == 3});
    if (variant < 4)
        weft_map_connected(map, &(weft_connected_def){.way = way});
    weft_map_count(map, &(weft_count_def){.tiles = WEFT_NAMES("tree"), .min = 3});
    weft_map_apart(map, &(weft_apart_def){.tiles = WEFT_NAMES("tree"), .min_distance = 2});
    weft_map_run(map, &(weft_run_def){.tiles = WEFT_NAMES("way"), .max = 9});
    if (variant == 5)
        weft_map_no_path(map,
                         &(weft_path_def){way, .from.place = {WEFT_AT, .at = {1, 1, 0}},
                                          .to.place = {WEFT_AREA, {11, 0, 0}, .size = {1, 4, 0}}});
}

// The plain counts

static bool holds(const uint32_t *poses, weft_cell cell, weft_names tiles) {
    if (cell == WEFT_NONE)
        return false;
    weft_tile tile = weft_rules_pose(trial.made.rules, poses[cell]).tile;
    weft_names tags = weft_rules_tile_tags(trial.made.rules, tile);
    return strcmp(weft_rules_tile_name(trial.made.rules, tile), *tiles) == 0 ||
           (tags && *tags && strcmp(*tags, *tiles) == 0);
}

static weft_cell beside(weft_cell cell, uint32_t side) {
    return weft_topology_neighbor(trial.made.topology, cell, side);
}

// The lane of a cell that is open on a side, as one of two nodes for each cell, or WEFT_NONE.
static uint32_t node_at(const uint32_t *poses, weft_cell cell, uint32_t side) {
    if (!holds(poses, cell, trial.def.tiles) ||
        (trial.def.via && **weft_rules_socket(trial.made.rules, poses[cell], side) != 'r'))
        return WEFT_NONE;
    return 2 * cell + weft_rules_lane(trial.made.rules, poses[cell], side);
}

static uint32_t root_of(const uint32_t *parents, uint32_t node) {
    while (parents[node])
        node = parents[node] - 1;
    return node;
}

static int count_in_network(const uint32_t *poses) {
    uint32_t parents[2 * CELLS] = {0}, sides[2 * CELLS] = {0};
    int loops = 0, bends = 0, ends = 0;
    for (uint32_t link = 0; link < 4 * CELLS; link++) {
        uint32_t here = node_at(poses, link / 4, link % 4);
        uint32_t there = node_at(poses, beside(link / 4, link % 4), (link % 4) ^ 2);
        if (here != WEFT_NONE)
            sides[here] |= 16 | (uint32_t)(there != WEFT_NONE) << link % 4;
        if (here == WEFT_NONE || there == WEFT_NONE || link % 4 >= 2)
            continue;
        if (root_of(parents, here) == root_of(parents, there))
            loops++;
        else
            parents[root_of(parents, here)] = root_of(parents, there) + 1;
    }
    for (uint32_t node = 0; node < 2 * CELLS; node++) {
        int ways_out = __builtin_popcount(sides[node] & 15);
        ends += sides[node] && ways_out < 2;
        bends += ways_out == 2 && (sides[node] & 5) != 5 && (sides[node] & 10) != 10;
    }
    return (int[]){bends, ends, loops}[trial.preference - WEFT_PREFER_FEWER_BENDS];
}

static int count_at(const uint32_t *poses, weft_cell cell) {
    if (!holds(poses, cell, trial.def.tiles))
        return 0;
    if (trial.preference <= WEFT_PREFER_FEWER)
        return cell / WIDTH >= 2;
    int others = 0;
    for (uint32_t side = 0; side < 4; side++)
        others += holds(poses, beside(cell, side), trial.def.others);
    return trial.preference == WEFT_PREFER_LIKE ? others == 0 : others;
}

static double plain_measure(const uint32_t *poses) {
    if (trial.preference >= WEFT_PREFER_FEWER_BENDS)
        return count_in_network(poses);
    double count = 0;
    if (trial.preference >= WEFT_PREFER_SHORTER) {
        weft_walk *walk = weft_map_walk(trial.plain, 0, poses, NULL);
        count = walk ? (double)walk->count - 1 : -1;
        weft_walk_free(walk);
        return count;
    }
    for (weft_cell cell = 0; cell < CELLS; cell++)
        count += count_at(poses, cell);
    return trial.preference == WEFT_PREFER_SHARE ? count / (CELLS - 2 * WIDTH) : count;
}

// A spy is asked after all else: for its cost in every round, and to check one that is to be kept

static int64_t spy_on_cost(const weft_call *call) {
    uint32_t poses[CELLS];
    weft_map_read(trial.made.map, trial.solver, poses);
    trial.latest = plain_measure(poses);
    trial.first = trial.rounds++ == 0 ? trial.latest : trial.first;
    const double *counted = weft_solver_state(trial.solver, trial.posted);
    trial.faults += trial.latest >= 0 && *counted != trial.latest;
    return call != NULL;
}

static bool spy_on_check(const weft_call *call) {
    uint32_t poses[CELLS];
    weft_map_read(trial.made.map, trial.solver, poses);
    trial.kept += !call->from_scratch;
    trial.faults += weft_map_verify(trial.plain, poses, NULL, NULL) != WEFT_SOLVED;
    return true;
}

static bool idle(const weft_call *call) {
    return call != NULL;
}

static const weft_propagator spy = {"spy", spy_on_check, idle, .cost = spy_on_cost,
                                    .priority = WEFT_PRIORITY_LAST};

static void set_up(int variant, weft_preference preference) {
    memset(&trial, 0, sizeof trial);
    trial.made =
        scene_new(variant % 2 ? caves() : roads(), WIDTH, HEIGHT, variant / 2 == 1 ? WRAP_BOTH : 0);
    trial.plain = weft_map_new(trial.made.rules, trial.made.topology, NULL);
    constrain(trial.made.map, variant);
    constrain(trial.plain, variant);
    static const char *const tree[] = {"tree", NULL}, *const way[] = {"way", NULL};
    bool of_pairs = preference == WEFT_PREFER_LIKE || preference == WEFT_PREFER_DISLIKE;
    trial.preference = preference;
    trial.def =
        (weft_preference_def){.strength = 2.5,
                              .tiles = of_pairs ? tree : way,
                              .others = way,
                              .via = variant % 2 ? NULL : "r",
                              .place = {WEFT_AREA, {0, 2, 0}, .size = {WIDTH, HEIGHT - 2, 0}},
                              .target = 0.4};
    trial.posted = weft_map_prefer(trial.made.map, preference, &trial.def);
    weft_post(trial.made.model, &(weft_constraint_def){&spy, .count = CELLS});
    weft_error error = {0};
    trial.solver = weft_solver_new(
        trial.made.model, &(weft_options){.seed = (uint64_t)variant, .effort = 0.05}, &error);
    ck_assert_msg(trial.solver, "%s", error.message);
}

static void tear_down(void) {
    weft_solver_free(trial.solver);
    weft_map_free(trial.plain);
    scene_free(&trial.made);
}

static double shortfall(double measure) {
    if (trial.preference == WEFT_PREFER_SHARE)
        return measure > trial.def.target ? measure - trial.def.target : trial.def.target - measure;
    return trial.preference == WEFT_PREFER_MORE || trial.preference == WEFT_PREFER_LONGER ? -measure
                                                                                          : measure;
}

START_TEST(every_round_is_counted_right_and_keeps_the_constraints) {
    double gained = 0;
    size_t kept = 0;
    for (int variant = 0; variant < VARIANTS; variant++) {
        set_up(variant, (weft_preference)_i);
        ck_assert_int_eq(weft_solver_solve(trial.solver), WEFT_SOLVED);
        ck_assert_msg(trial.faults == 0, "%zu faults in variant %d", trial.faults, variant);
        kept += trial.kept;
        double measure = 0, cost = 0;
        size_t last = weft_map_spec_count(trial.made.map) - 1;
        ck_assert(!weft_map_measure(trial.made.map, trial.solver, 0, &measure, &cost));
        ck_assert(weft_map_measure(trial.made.map, trial.solver, last, &measure, &cost));
        ck_assert_double_eq(measure, trial.latest);
        ck_assert(_i != WEFT_PREFER_FEWER || cost == 2.5 * measure);
        ck_assert_double_le(shortfall(measure), shortfall(trial.first));
        gained += shortfall(trial.first) - shortfall(measure);
        tear_down();
    }
    // On maps this small the first walk is as short as it may be. The next test has a longer one.
    ck_assert(gained > 0 || _i == WEFT_PREFER_SHORTER);
    ck_assert_uint_gt(kept, 2 * VARIANTS);
}

static double steps_across(double effort) {
    weft_tileset *tileset = roads();
    weft_tileset_set_weight(tileset, weft_tileset_find(tileset, "grass"), 60);
    scene made = scene_new(tileset, 48, 32, 0);
    weft_map_path(made.map, &(weft_path_def){{.via = "r"},
                                             .from.place = {WEFT_AT, .at = {0, 16, 0}},
                                             .to.place = {WEFT_AT, .at = {47, 16, 0}}});
    weft_map_prefer(made.map, WEFT_PREFER_SHORTER, &(weft_preference_def){0});
    weft_solver *solver = weft_solver_new(made.model, &(weft_options){.effort = effort}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    double steps = 0, cost = 0;
    ck_assert(weft_map_measure(made.map, solver, 1, &steps, &cost));
    weft_solver_free(solver);
    scene_free(&made);
    return steps;
}

START_TEST(a_road_that_wanders_is_straightened) {
    double first_detour = steps_across(1e-9) - 47, detour = steps_across(1) - 47;
    ck_assert_double_lt(detour, 0.75 * first_detour);
}

static double work_for_each_decision(uint32_t side) {
    scene made = scene_new(roads(), side, side, 0);
    weft_way way = {.via = "r"};
    weft_map_connected(made.map, &(weft_connected_def){.way = way});
    weft_map_path(made.map, &(weft_path_def){way, .from.place = {WEFT_SIDE, .sides = 1},
                                             .to.place = {WEFT_SIDE, .sides = 4}});
    weft_map_prefer(made.map, WEFT_PREFER_MORE,
                    &(weft_preference_def){.tiles = WEFT_NAMES("line")});
    weft_solver *solver = weft_solver_new(made.model, NULL, NULL);
    while (weft_solver_stats(solver).rounds == 0)
        ck_assert_int_eq(weft_solver_step(solver, 10000), WEFT_RUNNING);
    weft_stats before = weft_solver_stats(solver);
    weft_solver_step(solver, 1000000);
    weft_stats after = weft_solver_stats(solver);
    weft_solver_free(solver);
    scene_free(&made);
    return (double)(after.work - before.work) / (double)(after.decisions - before.decisions);
}

START_TEST(a_round_costs_about_the_same_on_a_larger_map) {
    ck_assert_double_lt(work_for_each_decision(256), 2 * work_for_each_decision(48));
}

START_TEST(a_preference_that_makes_no_sense_is_an_error) {
    const struct {
        weft_preference preference;
        weft_preference_def def;
        const char *message;
    } cases[] = {
        {WEFT_PREFER_MORE, {.tiles = WEFT_NAMES("tre")}, "did you mean"},
        {WEFT_PREFER_MORE, {.tiles = WEFT_NAMES("tree"), .strength = 1001}, "strength"},
        {WEFT_PREFER_SHARE, {.tiles = WEFT_NAMES("tree"), .target = 2}, "share"},
        {WEFT_PREFER_LIKE, {.others = WEFT_NAMES("tree")}, ""},
        {WEFT_PREFER_SHORTER, {.path = 0}, "path constraint"},
        {WEFT_PREFER_FEWER_LOOPS, {.strength = 1}, "where one walks"},
        {(weft_preference)99, {.strength = 1}, "no such preference"},
    };
    for (size_t k = 0; k < WEFT_LENGTH(cases); k++) {
        scene made = scene_new(roads(), WIDTH, HEIGHT, 0);
        ck_assert_uint_eq(weft_map_prefer(made.map, cases[k].preference, &cases[k].def), WEFT_NONE);
        ck_assert_ptr_nonnull(strstr(weft_model_error(made.model)->message, cases[k].message));
        scene_free(&made);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_round_is_counted_right_and_keeps_the_constraints, 0,
                        PREFERENCES);
    tcase_add_test(tests, a_road_that_wanders_is_straightened);
    tcase_add_test(tests, a_round_costs_about_the_same_on_a_larger_map);
    tcase_add_test(tests, a_preference_that_makes_no_sense_is_an_error);
}
