// Prints a hash of a map for sets of several sizes, which take different vector paths.
#include <inttypes.h>
#include <stdio.h>

#include <weft/support.h>
#include <weft/wfc.h>

enum { SIDE = 12, TEXT = 16 };

static weft_rules *random_rules(uint32_t count, uint32_t colors) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_random random = {count};
    for (uint32_t tile = 0; tile < count; tile++) {
        char words[5][TEXT];
        for (size_t k = 0; k < 5; k++)
            snprintf(words[k], TEXT, "%" PRIu32,
                     k < 4 ? (uint32_t)weft_random_below(&random, colors) : tile);
        weft_tileset_add(
            tileset, &(weft_tile_def){.name = words[4],
                                      .sockets = WEFT_NAMES(words[0], words[1], words[2], words[3]),
                                      .weight = 1 + tile % 7 / 3.0});
    }
    weft_rules *rules = weft_rules_new(tileset, NULL);
    weft_tileset_free(tileset);
    return rules;
}

static uint64_t hash_of(const weft_rules *rules) {
    weft_topology *grid = weft_topology_square(SIDE, SIDE, 0, NULL, NULL);
    weft_map *map = weft_map_new(rules, grid, NULL);
    weft_solver *solver = weft_solver_new(weft_map_model(map),
                                          &(weft_options){.seed = 7, .work_limit = 200000}, NULL);
    weft_random hash = {weft_solver_solve(solver)};
    for (weft_var cell = 0; cell < SIDE * SIDE; cell++)
        hash.state = weft_random_next(&hash) + (uint64_t)weft_solver_value(solver, cell);
    hash.state += weft_solver_stats(solver).work;
    weft_solver_free(solver);
    weft_map_free(map);
    weft_topology_free(grid);
    return hash.state;
}

int main(void) {
    static const uint32_t sets[][2] = {{30, 4}, {100, 7}, {200, 9}, {400, 13}, {1000, 22}};
    for (size_t k = 0; k < WEFT_LENGTH(sets); k++) {
        weft_rules *rules = random_rules(sets[k][0], sets[k][1]);
        printf("%016" PRIx64 "\n", hash_of(rules));
        weft_rules_free(rules);
    }
    return 0;
}
