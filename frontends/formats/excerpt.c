// A design that borrows everything from another but its topology.
#include <weft/excerpt.h>
#include <weft/ways.h>

#include "../model/design/builder.h"

struct weft_excerpt {
    weft_design design; // with a pool and a topology of its own
};

// Hexagons are staggered by their place in the world, and a region may start on an odd line.
static bool is_staggered_even(const weft_topology *whole, weft_rect region) {
    weft_grid grid = weft_topology_grid(whole);
    int64_t first = grid == WEFT_GRID_HEX_POINTY ? region.y : region.x;
    return weft_topology_stagger_even(whole) != (weft_grid_is_hex(grid) && first % 2 != 0);
}

static bool has_outline(const weft_design *design) {
    for (weft_cell cell = 0; cell < weft_topology_cell_count(design->topology); cell++)
        if (weft_topology_is_hole(design->topology, cell))
            return true;
    return weft_topology_grid(design->topology) == WEFT_GRID_GRAPH || design->fill ||
           weft_map_path_count(design->map) > 0;
}

static weft_topology *topology_of(const weft_design *design, weft_rect region, weft_error *error) {
    weft_topology_def def = {
        .grid = weft_topology_grid(design->topology),
        .size = {(int32_t)WEFT_MIN(region.width, INT32_MAX),
                 (int32_t)WEFT_MIN(region.height, INT32_MAX),
                 weft_topology_size(design->topology).z},
        .stagger_even = is_staggered_even(design->topology, region),
    };
    if (!has_outline(design))
        return weft_topology_new(&def, weft_pool_allocator(design->pool), error);
    weft_error_set(error, WEFT_ERROR_INPUT,
                   "a design with a graph, a mask, a painted map or a path has no world");
    return NULL;
}

weft_excerpt *weft_excerpt_new(const weft_design *design, weft_rect region, weft_error *error) {
    weft_topology *topology = topology_of(design, region, error);
    if (!topology)
        return NULL;
    weft_pool *pool = weft_pool_new(weft_pool_allocator(design->pool));
    weft_excerpt *excerpt = pool ? WEFT_NEW(pool, weft_excerpt, 1) : NULL;
    if (!excerpt) {
        weft_pool_ok(pool, error);
        weft_pool_free(pool);
        weft_topology_free(topology);
        return NULL;
    }
    excerpt->design = *design;
    excerpt->design.pool = pool;
    excerpt->design.topology = topology;
    return excerpt;
}

void weft_excerpt_free(weft_excerpt *excerpt) {
    if (!excerpt)
        return;
    weft_topology_free(excerpt->design.topology);
    weft_pool_free(excerpt->design.pool);
}

const weft_design *weft_excerpt_design(const weft_excerpt *excerpt) {
    return &excerpt->design;
}
