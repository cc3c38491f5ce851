// Bounds on regions and loops: against brute force, and however the search is run.
#include "replay.h"
#include "scarcity.h"
#include "suite.h"
#include "tiny_map.h"

enum { MOST_CELLS = 16, NODES = MOST_CELLS * WEFT_MAX_LANES, EDGES = 2 * MOST_CELLS };

typedef struct bounds {
    const tiny_map *tiny;
    uint64_t poses; // that are listed, or all
    weft_regions_def def;
} bounds;

// A finished map. Each cell has an edge to the east and one to the south.
typedef struct network {
    const bounds *rule;
    const int64_t *poses;
    int parents[NODES], sizes[NODES];
    uint32_t edges; // a bit for each that is there
    int circuits;   // independent ones
} network;

static bool is_open(const network *net, int cell, uint32_t side) {
    const char *via = net->rule->def.way.via;
    weft_names words = weft_rules_socket(net->rule->tiny->rules, (uint32_t)net->poses[cell], side);
    return (net->rule->poses >> net->poses[cell]) & 1 &&
           (!via || strcmp(words[0], via) == 0 || (words[1] && strcmp(words[1], via) == 0));
}

static int node_of(const network *net, int cell, uint32_t side) {
    return cell * WEFT_MAX_LANES +
           (int)weft_rules_lane(net->rule->tiny->rules, (uint32_t)net->poses[cell], side);
}

static int beyond(const network *net, int cell, uint32_t side) {
    static const int dx[] = {0, 1, 0, -1}, dy[] = {-1, 0, 1, 0};
    const tiny_map *tiny = net->rule->tiny;
    return tiny_map_cell(tiny, cell % tiny->width + dx[side], cell / tiny->width + dy[side]);
}

static uint32_t edge_bit(const network *net, int cell, uint32_t side) {
    int other = beyond(net, cell, side);
    int owner = side == WEFT_EAST || side == WEFT_SOUTH ? cell : other;
    return other < 0 ? 0 : 1U << (2 * owner + (int)side % 2);
}

static int root_of(const network *net, int node) {
    while (net->parents[node] != node)
        node = net->parents[node];
    return node;
}

static void add_nodes(network *net, int cell) {
    bool any = false;
    for (uint32_t side = 0; side < 4; side++)
        if (is_open(net, cell, side)) {
            net->sizes[node_of(net, cell, side)] = 1;
            any = true;
        }
    if (!any && net->rule->def.way.tiles && (net->rule->poses >> net->poses[cell]) & 1)
        net->sizes[(size_t)cell * WEFT_MAX_LANES] = 1;
}

static void add_edge(network *net, int cell, uint32_t side) {
    int other = beyond(net, cell, side);
    if (other < 0 || !is_open(net, cell, side) || !is_open(net, other, side ^ 2))
        return;
    int near = root_of(net, node_of(net, cell, side));
    int far = root_of(net, node_of(net, other, side ^ 2));
    net->edges |= edge_bit(net, cell, side);
    net->circuits += near == far;
    if (near == far)
        return;
    net->parents[near] = far;
    net->sizes[far] += net->sizes[near];
    net->sizes[near] = 0;
}

// The edges that are walked an odd number of times round a 2x2 block, or 0 if that cannot be done.
static uint32_t block_at(const network *net, int cell) {
    uint32_t walked = 0;
    for (uint32_t turn = 1; turn <= 4; turn++) {
        uint32_t side = turn % 4, bit = edge_bit(net, cell, side);
        cell = beyond(net, cell, side);
        if (!(net->edges & bit) ||
            node_of(net, cell, side ^ 2) != node_of(net, cell, (side + 1) % 4))
            return 0;
        walked ^= bit;
    }
    return walked;
}

// The circuits that are no sum of blocks, by Gaussian elimination.
static int loops_of(const network *net, int count) {
    uint32_t basis[EDGES] = {0};
    int loops = net->circuits;
    for (int cell = 0; cell < count; cell++) {
        uint32_t block = block_at(net, cell);
        while (block && basis[__builtin_ctz(block)])
            block ^= basis[__builtin_ctz(block)];
        if (block)
            basis[__builtin_ctz(block)] = block;
        loops -= block != 0;
    }
    return loops;
}

static bool is_within(int number, uint32_t min, uint32_t max, bool has_max) {
    return number >= (int)min && (number <= (int)max || (max == 0 && !has_max));
}

static bool regions_hold(const int64_t *poses, size_t count, void *data) {
    network net = {.rule = data, .poses = poses};
    const weft_regions_def *def = &net.rule->def;
    for (int node = 0; node < NODES; node++)
        net.parents[node] = node;
    for (int cell = 0; cell < (int)count; cell++)
        add_nodes(&net, cell);
    for (int edge = 0; edge < 2 * (int)count; edge++)
        add_edge(&net, edge / 2, edge % 2 ? WEFT_EAST : WEFT_SOUTH);
    int regions = 0;
    for (int node = 0; node < NODES; node++) {
        regions += net.sizes[node] > 0;
        if (net.sizes[node] > 0 &&
            !is_within(net.sizes[node], def->min_cells, def->max_cells, def->has_max_cells))
            return false;
    }
    return is_within(regions, def->min, def->max, def->has_max) &&
           is_within(loops_of(&net, (int)count), def->min_loops, def->max_loops,
                     def->has_max_loops) &&
           !(def->no_loops && net.circuits > 0);
}

static bool has_word(const weft_rules *rules, const char *word) {
    for (uint32_t at = 0; at < 4 * weft_rules_pose_count(rules); at++)
        for (weft_names each = weft_rules_socket(rules, at / 4, at % 4); each && *each; each++)
            if (strcmp(*each, word) == 0)
                return true;
    return false;
}

static bounds *random_way(instance *it) {
    bounds *rule =
        weft_copy(it->pool, &(bounds){.tiny = it->map, .poses = UINT64_MAX}, 1, sizeof(bounds));
    if (has_word(it->map->rules, "x") && random_one_in(&it->random, 2))
        rule->def.way.via = "x";
    if (!rule->def.way.via || random_one_in(&it->random, 3)) {
        tile_choice tiles = tiny_map_choose(it);
        rule->def.way.tiles = tiles.names;
        rule->poses = tiles.poses;
    }
    it->stops_early = true;
    return rule;
}

static void draw_bounds(instance *it, int64_t most, uint32_t *min, uint32_t *max, bool *has_max) {
    *min = random_one_in(&it->random, 2) ? (uint32_t)random_between(&it->random, 0, most) : 0;
    if (random_one_in(&it->random, 2))
        return;
    *max = *min + (uint32_t)random_between(&it->random, 0, most);
    *has_max = *max == 0;
}

static void post_regions(instance *it) {
    bounds *rule = random_way(it);
    weft_regions_def *def = &rule->def;
    draw_bounds(it, 2, &def->min, &def->max, &def->has_max);
    draw_bounds(it, 4, &def->min_cells, &def->max_cells, &def->has_max_cells);
    if (random_one_in(&it->random, 4))
        draw_bounds(it, 1, &def->min_loops, &def->max_loops, &def->has_max_loops);
    else
        def->no_loops = random_one_in(&it->random, 4);
    instance_expect(it, weft_map_bound_regions(it->map->map, def), it->map->cells, regions_hold,
                    rule);
}

static void post_loops(instance *it) {
    bounds *rule = random_way(it);
    weft_connected_def def = {.way = rule->def.way};
    draw_bounds(it, 2, &def.min_loops, &def.max_loops, &def.has_max_loops);
    rule->def = (weft_regions_def){def.way, .max = 1, .min_loops = def.min_loops,
                                   .max_loops = def.max_loops, .has_max_loops = def.has_max_loops};
    instance_expect(it, weft_map_connected(it->map->map, &def), it->map->cells, regions_hold, rule);
}

START_TEST(regions_agree_with_brute_force) {
    harness_check_maps(post_regions);
}

START_TEST(loops_agree_with_brute_force) {
    harness_check_maps(post_loops);
}

// A dungeon that takes sowing, corridors, a repair of its loops, and torches

typedef struct dungeon {
    weft_rules *rules;
    weft_topology *topology;
    weft_map *map;
} dungeon;

static dungeon build(const weft_allocator *allocator, weft_error *error) {
    weft_names any = WEFT_NAMES("a", "a", "a", "a"), room = WEFT_NAMES("room");
    weft_tileset *tileset = weft_tileset_new(allocator);
    dungeon made = {.topology = weft_topology_square(28, 20, 0, NULL, error)};
    if (!tileset) {
        weft_error_set(error, WEFT_ERROR_MEMORY, "no tileset");
        return made;
    }
    weft_tileset_add(tileset, &(weft_tile_def){"wall", any, .weight = 2});
    weft_tileset_add(tileset, &(weft_tile_def){"room", any, .weight = 1});
    weft_tileset_add(tileset, &(weft_tile_def){"hall", any, .weight = 0.01});
    weft_tileset_add(tileset, &(weft_tile_def){"torch", any, .weight = 0.01});
    made.rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    made.map = made.rules ? weft_map_new(made.rules, made.topology, error) : NULL;
    if (!made.map)
        return made;
    weft_map_bound_regions(
        made.map,
        &(weft_regions_def){{room, NULL}, .min = 4, .max = 6, .min_cells = 9, .max_cells = 30});
    weft_map_run(made.map, &(weft_run_def){.tiles = room, .min = 3});
    weft_map_connected(made.map, &(weft_connected_def){.way.tiles = WEFT_NAMES("room", "hall"),
                                                       .min_loops = 2,
                                                       .max_loops = 3});
    weft_map_near(made.map, &(weft_near_def){room, WEFT_NAMES("torch"), .max_distance = 6});
    weft_map_weights(made.map, &(weft_weights_def){room, (double[]){1, 2}, .size = {2, 1, 1}});
    return made;
}

static void demolish(dungeon *made) {
    weft_map_free(made->map);
    weft_topology_free(made->topology);
    weft_rules_free(made->rules);
}

START_TEST(slicing_changes_no_dungeon) {
    dungeon made = build(NULL, NULL);
    replayed_hash(weft_map_model(made.map), (weft_options){.seed = 1, .work_limit = 1000000});
    demolish(&made);
}

static bool make_a_dungeon(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    dungeon made = build(allocator, error);
    weft_solver *solver = made.map ? weft_solver_new(weft_map_model(made.map), NULL, error) : NULL;
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    for (weft_cell cell = 0; solved && cell < weft_topology_cell_count(made.topology); cell++)
        *digest = *digest * 5 + (uint64_t)weft_solver_value(solver, weft_map_var(made.map, cell));
    if (solver && weft_solver_error(solver))
        *error = *weft_solver_error(solver);
    weft_solver_free(solver);
    demolish(&made);
    return solved;
}

START_TEST(any_allocation_may_fail) {
    fail_each_allocation(make_a_dungeon);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, regions_agree_with_brute_force);
    tcase_add_test(tests, loops_agree_with_brute_force);
    tcase_add_test(tests, slicing_changes_no_dungeon);
    tcase_add_test(tests, any_allocation_may_fail);
}
