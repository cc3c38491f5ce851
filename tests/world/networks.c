// Connected worlds: whatever is walkable in the middle of a large region is all joined within it.
#include <stdlib.h>
#include <string.h>

#include <weft/support.h>

#include "sights.h"
#include "suite.h"

enum { SIDE = 176, MARGIN = 56, CELLS = SIDE * SIDE, LANES = 2, BLOCK = 16, SEEDS = 3 };
enum { ROADS, BRIDGES, CAVE, ROOMS, ROADS_WITHOUT_ENDS, CAVE_WITHOUT_ENDS, KINDS };

typedef struct network {
    scene made;
    const char *tile; // what is walkable, or NULL for roads
    uint32_t *poses;
    uint32_t leaders[CELLS * LANES]; // of a union-find, by cell and lane
    uint8_t edges[CELLS * LANES];
} network;

static network *network_new(int kind, bool connected) {
    network *net = calloc(1, sizeof *net);
    ck_assert_ptr_nonnull(net);
    weft_sample_def sample = {.pattern = 2, .wrap = true, .images = 0xff};
    weft_names rooms = WEFT_NAMES("#######", "#..#..#", "#.....#", "#..#..#", "##.####", ".......");
    bool cave = kind == CAVE || kind == CAVE_WITHOUT_ENDS;
    net->tile = cave ? "floor" : kind == ROOMS ? "." : NULL;
    net->made = scene_new(cave            ? cave_tiles(NULL)
                          : kind == ROOMS ? drawn_sample(NULL, rooms, sample)
                                          : road_tiles(NULL, kind == BRIDGES),
                          8, 8, 0);
    weft_names tiles = WEFT_NAMES(net->tile);
    weft_connected_def def = {.way = net->tile ? (weft_way){.tiles = tiles}
                                               : (weft_way){.via = "road"},
                              .no_dead_ends = kind >= ROADS_WITHOUT_ENDS};
    if (connected)
        weft_map_connected(net->made.map, &def);
    return net;
}

static void network_free(network *net) {
    scene_free(&net->made);
    free(net->poses);
    free(net);
}

// The node that is open on that side of a cell, or WEFT_NONE.
static uint32_t node_at(const network *net, uint32_t cell, uint32_t side) {
    const weft_rules *rules = net->made.rules;
    uint32_t pose = net->poses[cell];
    const char *word = net->tile ? weft_rules_tile_name(rules, weft_rules_pose(rules, pose).tile)
                                 : weft_rules_socket(rules, pose, side)[0];
    return strcmp(word, net->tile ? net->tile : "road") == 0
               ? cell * LANES + weft_rules_lane(rules, pose, side)
               : WEFT_NONE;
}

static uint32_t leader_of(network *net, uint32_t node) {
    while (net->leaders[node] != node)
        node = net->leaders[node] = net->leaders[net->leaders[node]];
    return node;
}

static void join(network *net, uint32_t node, uint32_t other) {
    if (node == WEFT_NONE || other == WEFT_NONE)
        return;
    net->edges[node]++;
    net->edges[other]++;
    net->leaders[leader_of(net, node)] = leader_of(net, other);
}

typedef struct findings {
    size_t pieces, dead_ends;
} findings;

static findings survey(network *net, const weft_world *world, int64_t origin) {
    net->poses = read_afresh(world, (weft_rect){origin, -origin, SIDE, SIDE});
    for (uint32_t node = 0; node < CELLS * LANES; node++)
        net->leaders[node] = node;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        if (cell % SIDE > 0)
            join(net, node_at(net, cell, WEFT_WEST), node_at(net, cell - 1, WEFT_EAST));
        if (cell >= SIDE)
            join(net, node_at(net, cell, WEFT_NORTH), node_at(net, cell - SIDE, WEFT_SOUTH));
    }
    findings found = {0};
    uint32_t latest = WEFT_NONE;
    for (uint32_t y = MARGIN; y < SIDE - MARGIN; y++)
        for (uint32_t k = 4 * MARGIN; k < 4 * (SIDE - MARGIN); k++) {
            uint32_t node = node_at(net, y * SIDE + k / 4, k % 4);
            if (node == WEFT_NONE)
                continue;
            found.pieces += leader_of(net, node) != latest;
            found.dead_ends += net->edges[node] < 2;
            latest = leader_of(net, node);
        }
    return found;
}

// The last seed has so little work that blocks are retried, and fall back.
START_TEST(everything_walkable_is_joined) {
    int kind = _i / SEEDS, seed = _i % SEEDS;
    network *net = network_new(kind, true);
    weft_world_options options = {
        .seed = (uint64_t)seed, .block_size = BLOCK, .block_work = seed == SEEDS - 1 ? 8000 : 0};
    weft_world *world = world_of(&net->made, options);
    findings found = survey(net, world, seed ? 1000000000 : -SIDE / 2);
    ck_assert_uint_eq(found.pieces, 1);
    ck_assert(kind < ROADS_WITHOUT_ENDS || found.dead_ends == 0);
    if (!options.block_work)
        ck_assert_uint_eq(tally_of(world, (weft_rect){0, 0, 64, 64}).fallbacks, 0);
    weft_world_free(world);
    network_free(net);
}

START_TEST(the_base_alone_is_joined) {
    network *net = network_new(_i, true);
    weft_world *world = world_of(&net->made, (weft_world_options){.block_work = 1});
    ck_assert_uint_eq(survey(net, world, 0).pieces, 1);
    weft_world_free(world);
    network_free(net);
}

START_TEST(without_the_constraint_there_are_islands_and_dead_ends) {
    network *net = network_new(_i, false);
    weft_world *world = world_of(&net->made, (weft_world_options){0});
    findings found = survey(net, world, 0);
    ck_assert_uint_gt(found.pieces, 1);
    ck_assert_uint_gt(found.dead_ends, 0);
    weft_world_free(world);
    network_free(net);
}

// On a wrapped map one straight road is connected. Unrolled, it is many that never meet.
START_TEST(parallel_roads_make_no_connected_world) {
    network *net = network_new(BRIDGES, true);
    weft_map_pin(net->made.map, NULL, WEFT_NAMES("field", "line", "turn", "bridge"));
    weft_outcome outcome = WEFT_RUNNING;
    weft_error error = {0};
    weft_world_options options = {.block_size = BLOCK, .max_period = 5};
    ck_assert_ptr_null(weft_world_new(net->made.map, &options, &outcome, &error));
    ck_assert_int_eq(outcome, WEFT_GAVE_UP);
    ck_assert_ptr_nonnull(strstr(error.message, "connected tiling"));
    network_free(net);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, everything_walkable_is_joined, 0, KINDS * SEEDS);
    tcase_add_loop_test(tests, the_base_alone_is_joined, 0, KINDS);
    tcase_add_loop_test(tests, without_the_constraint_there_are_islands_and_dead_ends, 0,
                        ROADS_WITHOUT_ENDS);
    tcase_add_test(tests, parallel_roads_make_no_connected_world);
}
