// Making and reading a world survives the failure of any allocation.
#include <weft/support.h>

#include "scarcity.h"
#include "sights.h"
#include "suite.h"

enum { SIDE = 2 };

static bool connected;

static bool read_corner(const weft_map *map, uint64_t *digest, weft_error *error) {
    weft_world_options options = {.block_size = 8, .max_period = 1};
    weft_world *world = weft_world_new(map, &options, NULL, error);
    weft_world_cache *cache = world ? weft_world_cache_new(world, 4000, error) : NULL;
    uint32_t poses[SIDE * SIDE];
    // A cache that has run out of memory must still be of use.
    bool read = cache && (weft_world_read(cache, (weft_rect){3, 3, SIDE, SIDE}, poses, error) ||
                          weft_world_read(cache, (weft_rect){3, 3, SIDE, SIDE}, poses, error));
    for (size_t cell = 0; read && cell < WEFT_LENGTH(poses); cell++)
        *digest = *digest * 1009 + poses[cell];
    weft_world_cache_free(cache);
    weft_world_free(world);
    return read;
}

static bool make_world(const weft_allocator *allocator, uint64_t *digest, weft_error *error) {
    weft_tileset *tileset = cave_tiles(allocator);
    if (!tileset)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "no tileset");
    weft_rules *rules = weft_rules_new(tileset, error);
    weft_topology *topology = rules ? weft_topology_square(1, 1, 0, allocator, error) : NULL;
    weft_map *map = topology ? weft_map_new(rules, topology, error) : NULL;
    if (map)
        weft_map_run(map, &(weft_run_def){.tiles = WEFT_NAMES("wall"), .max = 1});
    if (map && connected)
        weft_map_connected(map, &(weft_connected_def){.way.tiles = WEFT_NAMES("floor")});
    bool made = map && read_corner(map, digest, error);
    weft_map_free(map);
    weft_topology_free(topology);
    weft_rules_free(rules);
    weft_tileset_free(tileset);
    return made;
}

START_TEST(any_allocation_may_fail) {
    connected = _i;
    fail_each_allocation(make_world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
