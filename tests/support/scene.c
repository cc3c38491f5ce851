// Builds scenes and their tilesets.
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <check.h>
#include <weft/support.h>

enum { MAX_SAMPLE_CELLS = 256 };

const char *const rooms_sample[] = {
    "..........", //
    ".####.....", //
    ".#oo#.###.", //
    ".#oo###o#.", //
    ".#oo#.###.", //
    ".####..#..", //
    "..#....#..", //
    "..######..", //
    "..........", //
    NULL,
};

const char *const islands_sample[] = {
    "~~~~~~~~~~", //
    "~~....~~~~", //
    "~..^^..~~~", //
    "~.^^^^..~~", //
    "~..^^^^.~~", //
    "~~..^^..~~", //
    "~~~....~~~", //
    "~~~~~~~~~~", //
    NULL,
};

scene scene_new(weft_tileset *tileset, uint32_t width, uint32_t height, uint32_t wrap) {
    weft_error error = {0};
    scene made = {.rules = weft_rules_new(tileset, &error),
                  .topology = weft_topology_square(width, height, wrap, NULL, &error)};
    weft_tileset_free(tileset);
    if (made.rules && made.topology)
        made.map = weft_map_new(made.rules, made.topology, &error);
    ck_assert_msg(made.map, "%s", error.message);
    made.model = weft_map_model(made.map);
    return made;
}

void scene_free(scene *made) {
    weft_map_free(made->map);
    weft_topology_free(made->topology);
    weft_rules_free(made->rules);
}

char *scene_text(const scene *made, const weft_solver *solver) {
    size_t count = weft_topology_cell_count(made->topology);
    uint32_t *poses = calloc(count, sizeof *poses);
    char *text = calloc(count + 1, 1);
    weft_map_read(made->map, solver, poses);
    memset(text, '?', count);
    for (size_t cell = 0; cell < count; cell++)
        if (poses[cell] != WEFT_NONE)
            text[cell] =
                *weft_rules_tile_name(made->rules, weft_rules_pose(made->rules, poses[cell]).tile);
    free(poses);
    return text;
}

static weft_tile tile_named(weft_tileset *tileset, char letter) {
    const char name[] = {letter, '\0'};
    weft_tile tile = weft_tileset_find(tileset, name);
    return tile != WEFT_NONE ? tile : weft_tileset_add(tileset, &(weft_tile_def){.name = name});
}

weft_tileset *drawn_sample(const weft_allocator *allocator, weft_names rows, weft_sample_def def) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    if (!tileset)
        return NULL;
    weft_tile cells[MAX_SAMPLE_CELLS];
    def.cells = cells;
    def.width = (uint32_t)strlen(rows[0]);
    for (def.height = 0; rows[def.height]; def.height++) {
        ck_assert_uint_le((uintmax_t)(def.height + 1) * def.width, MAX_SAMPLE_CELLS);
        for (uint32_t x = 0; x < def.width; x++)
            cells[def.height * def.width + x] = tile_named(tileset, rows[def.height][x]);
    }
    weft_tileset_learn(tileset, &def);
    return tileset;
}

weft_tileset *random_tiles(const weft_allocator *allocator, uint32_t count, uint32_t colors,
                           uint64_t seed) {
    weft_tileset *tileset = weft_tileset_new(allocator);
    weft_random random = {seed};
    for (uint32_t tile = 0; tileset && tile < count; tile++) {
        char name[12], words[4][12];
        snprintf(name, sizeof name, "%u", tile);
        for (size_t side = 0; side < 4; side++)
            snprintf(words[side], sizeof words[side], "c%u",
                     (uint32_t)weft_random_below(&random, colors));
        weft_tileset_add(tileset, &(weft_tile_def){
                                      .name = name,
                                      .sockets = WEFT_NAMES(words[0], words[1], words[2], words[3]),
                                      .weight = (double)weft_random_below(&random, 5),
                                  });
    }
    return tileset;
}
