// Every struct with a `reserved` tail refuses one that is not zero, and says so. Each test first
// makes the same call with a zero tail, which must succeed.
#include <weft/csp.h>
#include <weft/graph.h>
#include <weft/load.h>
#include <weft/propagator.h>
#include <weft/puzzle.h>
#include <weft/wfc.h>
#include <weft/write.h>

#include "suite.h"

// What the calls are made on.
static weft_tileset *tileset;
static weft_design *design;
static weft_map *map;
static weft_model *model;
static weft_error error;

static const char *const land[] = {"land", NULL}, *const well[] = {"well", NULL};

static void set_up(void) {
    static const char text[] =
        "{\"size\": [2, 2], \"tiles\": [{\"name\": \"land\", \"sockets\": "
        "[\"a\", \"a\", \"a\", \"a\"]}, {\"name\": \"well\", \"like\": \"land\"}]}";
    design = weft_design_parse(text, sizeof text - 1, NULL, NULL, NULL);
    ck_assert_ptr_nonnull(design);
    map = weft_map_new(weft_design_rules(design), weft_design_topology(design), NULL);
    model = weft_map_model(map);
    tileset = weft_tileset_new(NULL);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "land"});
    error = (weft_error){0};
}

static void tear_down(void) {
    weft_tileset_free(tileset);
    weft_map_free(map);
    weft_design_free(design);
}

static const weft_error *first_error(void) {
    if (weft_model_error(model))
        return weft_model_error(model);
    return weft_tileset_error(tileset) ? weft_tileset_error(tileset) : &error;
}

// Runs the statements on `def`, first as it is and then with the last word of its tail set.
#define REFUSES(type, def, ...)                                   \
    for (uint64_t word = 0; word < 2; word++) {                   \
        tear_down();                                              \
        set_up();                                                 \
        (def).reserved[WEFT_LENGTH((def).reserved) - 1] = word;   \
        __VA_ARGS__;                                              \
        check_error(word ? "of a " #type " must be zero" : NULL); \
        (def).reserved[WEFT_LENGTH((def).reserved) - 1] = 0;      \
    }

static void check_error(const char *wanted) {
    const weft_error *found = first_error();
    ck_assert_msg(found->status == (wanted ? WEFT_ERROR_INPUT : WEFT_OK), "%s: %s",
                  wanted ? wanted : "no error", found->message);
    ck_assert(!wanted || strstr(found->message, wanted));
}

static bool always(const weft_call *call) {
    return call != NULL;
}

START_TEST(in_the_core) {
    weft_options options = {0};
    REFUSES(weft_options, options, weft_solver_free(weft_solver_new(model, &options, &error)));
    REFUSES(weft_options, options, weft_model_defaults(model, &options));
    weft_propagator propagator = {.name = "always", .check = always};
    weft_constraint_def def = {.propagator = &propagator, .count = 1};
    REFUSES(weft_propagator, propagator, weft_post(model, &def));
    REFUSES(weft_constraint_def, def, weft_post(model, &def));
}

START_TEST(in_graphs) {
    weft_graph_def graph = {
        .count = 1, .words = 1, .present = (const uint64_t *[]){&(uint64_t){1}}};
    weft_connected_grid_def grid = {.width = 2, .height = 2}, empty = {0};
    weft_connected_options options = {0};
    REFUSES(weft_graph_def, graph, weft_post_connected(model, &graph, NULL));
    REFUSES(weft_connected_options, options, weft_post_connected(model, &graph, &options));
    weft_regions_options bounds = {0};
    REFUSES(weft_regions_options, bounds, weft_post_regions(model, &graph, &bounds));
    REFUSES(weft_connected_grid_def, grid, weft_post_connected_grid(model, &grid, NULL));
    REFUSES(weft_connected_options, options, weft_post_connected_grid(model, &empty, &options));
}

START_TEST(in_rules_and_topologies) {
    weft_tile_def tile = {.name = "sea"};
    REFUSES(weft_tile_def, tile, weft_tileset_add(tileset, &tile));
    weft_footprint block = {.size = {2, 2, 1}};
    tile.footprint = &block;
    REFUSES(weft_footprint, block, weft_tileset_add(tileset, &tile));
    weft_pair_def pair = {.tiles = land, .others = land};
    REFUSES(weft_pair_def, pair, weft_tileset_pair(tileset, &pair));
    weft_sample_def sample = {.cells = (weft_tile[4]){0}, .width = 2, .height = 2, .neighbors = 4};
    REFUSES(weft_sample_def, sample, weft_tileset_learn(tileset, &sample));
    weft_topology_def shape = {.size = {2, 2, 1}};
    REFUSES(weft_topology_def, shape, weft_topology_free(weft_topology_new(&shape, NULL, &error)));
}

START_TEST(in_layouts) {
    weft_place place = {0};
    REFUSES(weft_place, place, weft_map_pin(map, &place, land));
    REFUSES(weft_place, place, weft_map_ban(map, &place, land));
    weft_paint_def paint = {.cells = (uint32_t[4]){0}, .sets = &(uint64_t){1}, .set_count = 1};
    REFUSES(weft_paint_def, paint, weft_map_paint(map, &paint));
    weft_count_def count = {.tiles = land};
    REFUSES(weft_count_def, count, weft_map_count(map, &count));
    REFUSES(weft_place, count.place, weft_map_count(map, &count));
    weft_preference_def liking = {.tiles = land};
    REFUSES(weft_preference_def, liking, weft_map_prefer(map, WEFT_PREFER_LIKE, &liking));
    weft_apart_def apart = {.tiles = land};
    REFUSES(weft_apart_def, apart, weft_map_apart(map, &apart));
    weft_run_def run = {.tiles = land, .max = 2};
    REFUSES(weft_run_def, run, weft_map_run(map, &run));
    weft_weights_def weights = {.tiles = land, .factors = &(double){1}, .size = {1, 1, 1}};
    REFUSES(weft_weights_def, weights, weft_map_weights(map, &weights));
    weft_near_def near = {.tiles = land, .others = well, .max_distance = 1};
    REFUSES(weft_near_def, near, weft_map_near(map, &near));
    weft_biomes_def biomes = {.noise.scale = 2};
    REFUSES(weft_biomes_def, biomes, weft_map_biomes(map, &biomes));
    weft_downhill_def river = {.way.tiles = land, .to = land};
    REFUSES(weft_downhill_def, river, weft_map_biomes(map, &biomes),
            weft_map_downhill(map, &river));
    weft_stamp_def stamp = {.drawing = {&(weft_names){land}, {1, 1, 1}}};
    REFUSES(weft_stamp_def, stamp, weft_map_stamp(map, &stamp));
}

START_TEST(in_ways) {
    weft_connected_def connected = {.way.tiles = land};
    REFUSES(weft_connected_def, connected, weft_map_connected(map, &connected));
    weft_regions_def regions = {.way.tiles = land};
    REFUSES(weft_regions_def, regions, weft_map_bound_regions(map, &regions));
    weft_path_def path = {.way.tiles = land};
    REFUSES(weft_path_def, path, weft_map_path(map, &path));
    REFUSES(weft_path_def, path, weft_map_no_path(map, &path));
    REFUSES(weft_place, path.to.place, weft_map_path(map, &path));
}

START_TEST(in_the_options_of_a_path) {
    weft_path_options options = {0};
    weft_lock_options spending = {0};
    weft_path_def path = {.way.tiles = WEFT_NAMES("land", "well"),
                          .locks = &(weft_lock){land, well},
                          .lock_count = 1};
    path.options = &options;
    path.lock_options = &spending;
    REFUSES(weft_path_options, options, weft_map_path(map, &path));
    REFUSES(weft_lock_options, spending, weft_map_path(map, &path));
    weft_take take = {.moves = WEFT_NAMES("jump"), .max = 1};
    options = (weft_path_options){.jump = {1, 1}, .takes = &take, .take_count = 1};
    path.lock_count = 0;
    REFUSES(weft_take, take, weft_map_path(map, &path));
}

START_TEST(in_layers) {
    weft_layer_def layer = {.name = "above"};
    REFUSES(weft_layer_def, layer, layer.rules = weft_design_rules(design),
            weft_rules_free(weft_rules_stack(layer.rules, &layer, &error)));
}

static void count_blocks(weft_world_tally *tally) {
    weft_world *world = weft_world_new(map, NULL, NULL, &error);
    weft_world_cache *cache = weft_world_cache_new(world, 0, &error);
    weft_world_count_blocks(cache, (weft_rect){.width = 1, .height = 1}, tally, &error);
    weft_world_cache_free(cache);
    weft_world_free(world);
}

START_TEST(in_worlds) {
    weft_world_options options = {0};
    REFUSES(weft_world_options, options,
            weft_world_free(weft_world_new(map, &options, NULL, &error)));
    weft_world_tally tally = {0};
    REFUSES(weft_world_tally, tally, count_blocks(&tally));
}

static void write_map(weft_result result, const weft_write_options *options) {
    FILE *stream = tmpfile();
    result.design = design;
    weft_write(stream, &result, WEFT_FORMAT_CSV, options, &error);
    fclose(stream);
}

START_TEST(in_files) {
    weft_overrides overrides = {0};
    REFUSES(weft_overrides, overrides,
            weft_design_free(weft_design_load(EXAMPLES "/roads.json", &overrides, NULL, &error)));
    weft_result result = {.poses = (uint32_t[4]){0}};
    weft_write_options options = {0};
    REFUSES(weft_result, result, write_map(result, NULL));
    REFUSES(weft_write_options, options, write_map(result, &options));
    weft_puzzle_options kind = {.format = WEFT_PUZZLE_SUDOKU};
    REFUSES(weft_puzzle_options, kind,
            weft_puzzles_free(weft_puzzles_invent(4, 4, 1, &kind, &error)));
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, in_the_core);
    tcase_add_test(tests, in_graphs);
    tcase_add_test(tests, in_rules_and_topologies);
    tcase_add_test(tests, in_layouts);
    tcase_add_test(tests, in_ways);
    tcase_add_test(tests, in_the_options_of_a_path);
    tcase_add_test(tests, in_layers);
    tcase_add_test(tests, in_worlds);
    tcase_add_test(tests, in_files);
}
