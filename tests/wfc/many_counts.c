// Many small constraints cost in proportion to the cells that they cover.
#include <stdlib.h>

#include "replay.h"
#include "scene.h"
#include "suite.h"

enum { ROOM = 8 };

typedef enum demand { PACED, SOWN, CROWDED, DEMANDS } demand;

static const struct { uint32_t min, max; } bounds[DEMANDS] = {{28, 36}, {2, 3}, {10, 64}};

// Each room has a count of its floors, a pin and a ban.
static scene rooms(uint32_t side, demand kind) {
    weft_tileset *tileset = weft_tileset_new(NULL);
    weft_names any = WEFT_NAMES("any", "any", "any", "any"), floor = WEFT_NAMES("floor");
    weft_tileset_add(tileset, &(weft_tile_def){.name = "wall", .sockets = any});
    weft_tileset_add(tileset, &(weft_tile_def){.name = "floor", .sockets = any});
    scene made = scene_new(tileset, side, side, 0);
    if (kind == CROWDED)
        weft_map_apart(made.map, &(weft_apart_def){.tiles = floor, .min_distance = 3});
    for (int32_t y = 0; y < (int32_t)side; y += ROOM)
        for (int32_t x = 0; x < (int32_t)side; x += ROOM) {
            weft_place room = {.kind = WEFT_AREA, .at = {x, y, 0}, .size = {ROOM, ROOM, 1}};
            weft_map_count(made.map, &(weft_count_def){.tiles = floor,
                                                       .place = room,
                                                       .min = bounds[kind].min,
                                                       .max = bounds[kind].max});
            weft_map_pin(made.map, &(weft_place){.kind = WEFT_AT, .at = {x, y, 0}},
                         WEFT_NAMES("wall"));
            weft_map_ban(made.map, &(weft_place){.kind = WEFT_AT, .at = {x + 1, y, 0}}, floor);
        }
    return made;
}

static uint32_t floors_in(const char *corner, uint32_t side) {
    uint32_t floors = 0;
    for (size_t y = 0; y < ROOM; y++)
        for (size_t x = 0; x < ROOM; x++)
            floors += corner[y * side + x] == 'f';
    return floors;
}

static uint64_t work_to_solve(uint32_t side, demand kind) {
    scene made = rooms(side, kind);
    weft_solver *solver = weft_solver_new(made.model, &(weft_options){.seed = 1}, NULL);
    ck_assert_int_eq(weft_solver_solve(solver), WEFT_SOLVED);
    char *text = scene_text(&made, solver);
    for (size_t y = 0; y < side; y += ROOM)
        for (size_t x = 0; x < side; x += ROOM) {
            ck_assert_uint_ge(floors_in(text + y * side + x, side), bounds[kind].min);
            ck_assert_uint_le(floors_in(text + y * side + x, side), bounds[kind].max);
        }
    uint64_t work = weft_solver_stats(solver).work;
    free(text);
    weft_solver_free(solver);
    scene_free(&made);
    return work;
}

START_TEST(work_grows_as_the_cells_do) {
    ck_assert_uint_lt(work_to_solve(192, (demand)_i), 2 * 9 * work_to_solve(64, (demand)_i));
}

START_TEST(many_counts_replay) {
    scene made = rooms(32, (demand)_i);
    replayed_hash(made.model, (weft_options){.seed = 1});
    scene_free(&made);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, work_grows_as_the_cells_do, 0, DEMANDS);
    tcase_add_loop_test(tests, many_counts_replay, 0, DEMANDS);
}
