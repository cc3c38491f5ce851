// A program written against the first release. It must keep compiling and working as it is.
#include <stdio.h>

#include <weft/wfc.h>

enum { QUEENS = 8, SIDE = 12 };

static int count_queens(void) {
    weft_model *model = weft_model_new(NULL);
    weft_model_block(model, QUEENS, 1, QUEENS);
    for (weft_var row = 0; row < QUEENS; row++)
        for (weft_var earlier = 0; earlier < row; earlier++)
            for (int64_t slope = -1; slope <= 1; slope++)
                weft_post_linear(model, (int64_t[]){1, -1}, (weft_var[]){row, earlier}, 2, WEFT_NE,
                                 slope * (row - earlier));
    weft_solver *solver = weft_solver_new(model, NULL, NULL);
    int count = 0;
    while (solver && weft_solver_next(solver) == WEFT_SOLVED)
        count++;
    weft_solver_free(solver);
    weft_model_free(model);
    return count;
}

static bool make_roads(void) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_tileset_add(tileset,
                     &(weft_tile_def){.name = "field",
                                      .sockets = WEFT_NAMES("grass", "grass", "grass", "grass")});
    weft_tileset_add(tileset,
                     &(weft_tile_def){.name = "fork",
                                      .sockets = WEFT_NAMES("road", "road", "road", "grass"),
                                      .rotate = true});
    weft_rules *rules = weft_rules_new(tileset, NULL);
    weft_topology *grid = weft_topology_square(SIDE, SIDE, 0, NULL, NULL);
    weft_map *map = weft_map_new(rules, grid, NULL);
    weft_map_connected(map, &(weft_connected_def){.way.via = "road"});
    weft_solver *solver = weft_solver_new(weft_map_model(map), &(weft_options){.seed = 7}, NULL);
    bool sound = solver && weft_solver_solve(solver) == WEFT_SOLVED;
    uint32_t poses[SIDE * SIDE];
    if (sound) {
        weft_map_read(map, solver, poses);
        sound = weft_map_verify(map, poses, &(weft_fault){0}, NULL) == WEFT_SOLVED;
    }
    weft_solver_free(solver);
    weft_map_free(map);
    weft_topology_free(grid);
    weft_rules_free(rules);
    weft_tileset_free(tileset);
    return sound;
}

int main(void) {
    printf("%d ways\n%s\n", count_queens(), make_roads() ? "connected" : "faulty");
    return 0;
}
