// Tiles, a map and a world made in C alone, with no model file and only the two core libraries.
#include <stdio.h>
#include <stdlib.h>

#include <weft/wfc.h>

enum { SIDE = 32 };

static weft_rules *road_rules(weft_error *error) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    if (!tileset)
        return NULL;
    weft_names field = WEFT_NAMES("grass", "grass", "grass", "grass");
    weft_names bend = WEFT_NAMES("road", "road", "grass", "grass");
    weft_tileset_add(tileset, &(weft_tile_def){.name = "field", .sockets = field, .weight = 8});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "bend", .sockets = bend, .rotate = true});
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    return rules;
}

static void show(const weft_rules *rules, const uint32_t *poses) {
    for (size_t cell = 0; cell < SIDE * SIDE; cell++) {
        weft_pose pose = weft_rules_pose(rules, poses[cell]);
        printf("%c%s", pose.tile ? '0' + pose.turns : '.', (cell + 1) % SIDE ? "" : "\n");
    }
    putchar('\n');
}

static bool show_chunk(const weft_map *map, weft_error *error) {
    weft_world *world = weft_world_new(map, &(weft_world_options){.seed = 7}, NULL, error);
    weft_world_cache *cache = world ? weft_world_cache_new(world, 8 << 20, error) : NULL;

    uint32_t poses[SIDE * SIDE]; // palette indices, row by row
    weft_rect chunk = {.x = -64, .y = 1000000000, .width = SIDE, .height = SIDE};
    bool made = cache && weft_world_read(cache, chunk, poses, error);
    if (made)
        show(weft_map_rules(map), poses);

    weft_world_cache_free(cache);
    weft_world_free(world);
    return made;
}

static bool show_map(weft_map *map, weft_error *error) {
    weft_map_pin(map, &(weft_place){.kind = WEFT_AT, .at = {3, 4, 0}}, WEFT_NAMES("bend"));
    weft_map_edge(map, 1 << WEFT_NORTH | 1 << WEFT_SOUTH, "grass");

    weft_solver *solver = weft_solver_new(weft_map_model(map), &(weft_options){.seed = 7}, error);
    bool solved = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    if (solved) {
        uint32_t poses[SIDE * SIDE];
        weft_map_read(map, solver, poses);
        show(weft_map_rules(map), poses);
    }
    weft_solver_free(solver);
    return solved;
}

int main(void) {
    weft_error error = {.message = "no map was made"};
    weft_rules *rules = road_rules(&error);
    weft_topology *grid = weft_topology_square(SIDE, SIDE, WEFT_WRAP_X, NULL, &error);
    weft_map *map = rules && grid ? weft_map_new(rules, grid, &error) : NULL;
    // The world comes first, because a pin at one place has no meaning in it.
    bool done = map && show_chunk(map, &error) && show_map(map, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    weft_map_free(map);
    weft_topology_free(grid);
    weft_rules_free(rules);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
