// Shares out the provinces of a strategy map, which form a graph and no grid: the realm is in one
// piece, and its two castles are not neighbours.
#include <stdio.h>

#include <weft/wfc.h>

enum { PROVINCES = 9 };

static const weft_link borders[] = {
    {0, 1, 0}, {0, 2, 0}, {1, 2, 0}, {1, 3, 0}, {2, 3, 0}, {2, 4, 0}, {3, 4, 0},
    {3, 5, 0}, {4, 6, 0}, {5, 6, 0}, {5, 7, 0}, {6, 8, 0}, {7, 8, 0},
};

static weft_rules *make_rules(weft_error *error) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_tileset_set_grid(tileset, WEFT_GRID_GRAPH);
    weft_tileset_add(tileset, &(weft_tile_def){.name = "castle", .tags = WEFT_NAMES("realm")});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "farms", .tags = WEFT_NAMES("realm")});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "wilds", .weight = 3});
    weft_tileset_pair(tileset, &(weft_pair_def){.tiles = WEFT_NAMES("farms", "wilds"),
                                                .others = WEFT_NAMES("realm", "wilds")});
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    return rules;
}

static bool share_out(weft_map *map, weft_error *error) {
    weft_map_connected(map, &(weft_connected_def){.way.tiles = WEFT_NAMES("realm")});
    weft_map_count(map, &(weft_count_def){.tiles = WEFT_NAMES("castle"), .min = 2, .max = 2});
    weft_solver *solver = weft_solver_new(weft_map_model(map), &(weft_options){.seed = 1}, error);
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    if (solved) {
        const weft_rules *rules = weft_map_rules(map);
        uint32_t poses[PROVINCES];
        weft_map_read(map, solver, poses);
        for (int province = 0; province < PROVINCES; province++)
            printf("%d: %s\n", province,
                   weft_rules_tile_name(rules, weft_rules_pose(rules, poses[province]).tile));
    }
    weft_solver_free(solver);
    return solved;
}

int main(void) {
    weft_error error = {.message = "there is no such map"};
    weft_rules *rules = make_rules(&error);
    weft_topology *graph = weft_topology_graph(WEFT_GRID_GRAPH, PROVINCES, borders,
                                               sizeof borders / sizeof *borders, NULL, &error);
    weft_map *map = rules && graph ? weft_map_new(rules, graph, &error) : NULL;
    bool solved = map && share_out(map, &error);
    if (!solved)
        fprintf(stderr, "%s\n", error.message);
    weft_map_free(map);
    weft_topology_free(graph);
    weft_rules_free(rules);
    return !solved;
}
