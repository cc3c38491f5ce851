// Making and freeing a world, and the maps that its parts are solved on.
#include "world_data.h"

static weft_topology *new_topology(const weft_world *world, int32_t width, int32_t height,
                                   uint32_t wrap, weft_error *error) {
    const weft_topology *like = world->map->topology;
    weft_topology_def def = {.grid = like->grid,
                             .size = {width, height, like->size.z},
                             .wrap = wrap,
                             .stagger_even = like->stagger_even};
    return weft_topology_new(&def, weft_pool_allocator(world->pool), error);
}

bool weft_area_open(area *made, const weft_world *world, int32_t width, int32_t height,
                    uint32_t wrap, weft_error *error) {
    made->topology = new_topology(world, width, height, wrap, error);
    return made->topology &&
           (weft_links_of_all(&made->links, made->topology->pool, made->topology) ||
            weft_pool_ok(made->topology->pool, error));
}

weft_map *weft_world_map(const weft_world *world, const weft_topology *topology,
                         weft_error *error) {
    weft_map *map = weft_map_new(world->map->rules, topology, error);
    if (map)
        map->is_excerpt = !topology->wrap;
    for (size_t k = 0; map && k < world->local.count; k++)
        weft_map_add(map, &world->local.items[k]);
    return map;
}

static bool make_window(weft_world *world, weft_error *error) {
    int32_t side = (int32_t)(world->options.block_size + world->rim);
    int32_t margin = WEFT_MAX((int32_t)world->map->rules->patterns.size - 1, 0);
    if (!weft_area_open(&world->window, world, side, side, 0, error))
        return false;
    world->frame = new_topology(world, side + margin, side + margin, 0, error);
    if (!world->frame)
        return false;
    const weft_topology *window = world->window.topology;
    world->var_of = WEFT_NEW(world->pool, weft_var, window->cell_count);
    for (weft_cell cell = 0; world->var_of && cell < window->cell_count; cell++)
        world->var_of[cell] = cell_number(world->frame, weft_topology_point(window, cell));
    return weft_pool_ok(world->pool, error);
}

static weft_world *open_world(const weft_map *map, const weft_world_options *options,
                              weft_error *error) {
    if (!map) {
        weft_error_set(error, WEFT_ERROR_INPUT, "a world needs a map");
        return NULL;
    }
    if (options && !WEFT_CHECK_RESERVED(error, weft_world_options, options))
        return NULL;
    weft_pool *pool = weft_pool_new(weft_pool_allocator(map->pool));
    weft_world *world = pool ? WEFT_NEW(pool, weft_world, 1) : NULL;
    if (!weft_pool_ok(pool, error) || !world) {
        weft_pool_free(pool);
        return NULL;
    }
    *world = (weft_world){
        .pool = pool, .map = map, .options = options ? *options : (weft_world_options){0}};
    return world;
}

weft_world *weft_world_new(const weft_map *map, const weft_world_options *options,
                           weft_outcome *outcome, weft_error *error) {
    return weft_world_new_until(map, options, NULL, outcome, error);
}

weft_world *weft_world_new_until(const weft_map *map, const weft_world_options *options,
                                 const weft_interrupt *interrupt, weft_outcome *outcome,
                                 weft_error *error) {
    weft_world *world = open_world(map, options, error);
    weft_outcome found = world && weft_world_plan(world, error) && make_window(world, error)
                             ? weft_world_find_base(world, interrupt, error)
                             : WEFT_FAILED;
    if (outcome)
        *outcome = found;
    if (found == WEFT_SOLVED)
        return world;
    weft_world_free(world);
    return NULL;
}

void weft_world_free(weft_world *world) {
    if (!world)
        return;
    weft_topology_free(world->window.topology);
    weft_topology_free(world->frame);
    weft_pool_free(world->pool);
}

uint32_t weft_world_block_size(const weft_world *world) {
    return world->options.block_size;
}

weft_point weft_world_period(const weft_world *world) {
    return world->base.size;
}
