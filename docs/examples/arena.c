// A rule of your own on a tile map: an arena is fair if its water looks the same from both ends.
// The rule still holds after a part of the map has been retracted and made again.
#include <stdio.h>
#include <stdlib.h>

#include <weft/bits.h>
#include <weft/wfc.h>

enum { WIDTH = 32, HEIGHT = 10, CELLS = WIDTH * HEIGHT, REDONE = CELLS * 7 / 10 };

// Sand lies between water and grass.
static weft_rules *shore_rules(weft_error *error) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    if (!tileset)
        return NULL;
    weft_tileset_add(tileset, &(weft_tile_def){.name = "~", .weight = 1.5});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "."});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "#", .weight = 4});
    weft_names wet = WEFT_NAMES("~", "."), dry = WEFT_NAMES(".", "#");
    weft_tileset_pair(tileset, &(weft_pair_def){.tiles = wet, .others = wet});
    weft_tileset_pair(tileset, &(weft_pair_def){.tiles = dry, .others = dry});
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_tileset_free(tileset);
    return rules;
}

static bool both_or_neither(const int64_t *values, size_t count, void *water) {
    (void)count;
    return weft_bits_has(water, (size_t)values[0]) == weft_bits_has(water, (size_t)values[1]);
}

static void make_fair(weft_map *map) {
    const uint64_t *water = weft_map_values(map, WEFT_NAMES("~"));
    for (weft_cell cell = 0; cell < CELLS / 2; cell++) {
        weft_var pair[] = {weft_map_var(map, cell), weft_map_var(map, CELLS - 1 - cell)};
        weft_post_predicate(weft_map_model(map), pair, 2, both_or_neither, (void *)water);
    }
}

// Returns whether there is a map, and it is fair.
static bool solve_and_print(const weft_map *map, weft_solver *solver) {
    if (weft_solver_solve(solver) != WEFT_SOLVED)
        return false;
    const weft_rules *rules = weft_map_rules(map);
    uint32_t poses[CELLS];
    weft_map_read(map, solver, poses);
    char tiles[CELLS];
    for (weft_cell cell = 0; cell < CELLS; cell++)
        tiles[cell] = *weft_rules_tile_name(rules, weft_rules_pose(rules, poses[cell]).tile);
    bool fair = true;
    for (weft_cell cell = 0; cell < CELLS; cell++) {
        printf("%c%s", tiles[cell], (cell + 1) % WIDTH ? "" : "\n");
        fair &= (tiles[cell] == '~') == (tiles[CELLS - 1 - cell] == '~');
    }
    putchar('\n');
    return fair;
}

static bool make_and_redo(weft_map *map, weft_error *error) {
    make_fair(map);
    weft_solver *solver = weft_solver_new(weft_map_model(map), &(weft_options){.seed = 7}, error);
    bool fair = solver && solve_and_print(map, solver);
    if (fair) {
        weft_var top_rows[REDONE];
        for (weft_cell cell = 0; cell < REDONE; cell++)
            top_rows[cell] = weft_map_var(map, cell);
        weft_solver_retract(solver, top_rows, REDONE);
        fair = solve_and_print(map, solver);
    }
    weft_solver_free(solver);
    return fair;
}

int main(void) {
    weft_error error = {.message = "no fair map was made"};
    weft_rules *rules = shore_rules(&error);
    weft_topology *grid = weft_topology_square(WIDTH, HEIGHT, 0, NULL, &error);
    weft_map *map = rules && grid ? weft_map_new(rules, grid, &error) : NULL;
    bool done = map && make_and_redo(map, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    weft_map_free(map);
    weft_topology_free(grid);
    weft_rules_free(rules);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
