// Regions in memory, and tiles that make networks.
#include "sights.h"

#include <stdlib.h>

#include <check.h>

weft_world *world_of(const scene *made, weft_world_options options) {
    weft_error error = {0};
    weft_world *world = weft_world_new(made->map, &options, NULL, &error);
    ck_assert_msg(world, "%s", error.message);
    return world;
}

uint32_t *read_with(weft_world_cache *cache, const weft_world *world, weft_rect rect) {
    size_t count = (size_t)rect.width * rect.height * (size_t)weft_world_period(world).z;
    uint32_t *poses = calloc(count + 1, sizeof *poses);
    weft_error error = {0};
    ck_assert_msg(cache && poses && weft_world_read(cache, rect, poses, &error), "%s",
                  error.message);
    return poses;
}

uint32_t *read_afresh(const weft_world *world, weft_rect rect) {
    weft_world_cache *cache = weft_world_cache_new(world, 0, NULL);
    uint32_t *poses = read_with(cache, world, rect);
    weft_world_cache_free(cache);
    return poses;
}

weft_world_tally tally_of(const weft_world *world, weft_rect rect) {
    weft_world_cache *cache = weft_world_cache_new(world, 0, NULL);
    weft_world_tally tally = {0};
    ck_assert(cache && weft_world_count_blocks(cache, rect, &tally, NULL));
    weft_world_cache_free(cache);
    return tally;
}

weft_tileset *road_tiles(const weft_allocator *allocator, bool with_bridges) {
    const weft_tile_def tiles[] = {
        {.name = "field", .sockets = WEFT_NAMES("grass", "grass", "grass", "grass"), .weight = 4},
        {.name = "end", .sockets = WEFT_NAMES("road", "grass", "grass", "grass"), .rotate = true},
        {.name = "line", .sockets = WEFT_NAMES("road", "grass", "road", "grass"), .rotate = true},
        {.name = "turn", .sockets = WEFT_NAMES("road", "road", "grass", "grass"), .rotate = true},
        {.name = "split", .sockets = WEFT_NAMES("road", "road", "road", "grass"), .rotate = true},
        {.name = "bridge",
         .sockets = WEFT_NAMES("road", "road", "road", "road"),
         .weight = 4,
         .lanes = {0, 1, 0, 1}},
    };
    weft_tileset *tileset = weft_tileset_new(allocator);
    for (size_t k = 0; tileset && k < sizeof tiles / sizeof *tiles - !with_bridges; k++)
        weft_tileset_add(tileset, &tiles[k]);
    return tileset;
}

weft_tileset *cave_tiles(const weft_allocator *allocator) {
    weft_names any = WEFT_NAMES("any", "any", "any", "any");
    weft_tileset *tileset = weft_tileset_new(allocator);
    if (tileset) {
        weft_tileset_add(tileset, &(weft_tile_def){.name = "floor", .sockets = any});
        weft_tileset_add(tileset, &(weft_tile_def){.name = "wall", .sockets = any});
    }
    return tileset;
}
