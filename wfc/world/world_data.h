// The inside of a world.
//
// A block owns `block_size` rows and columns, of which the first `rim` stay as the layer below left
// them. Its *window* also takes in the rims of the next blocks east and south, so it is fixed all
// round. No constraint reaches across a rim, and so the blocks of a layer are independent.
#ifndef WEFT_WORLD_WORLD_DATA_H
#define WEFT_WORLD_WORLD_DATA_H

#include <weft/world.h>

#include "../map/way.h"

// The rims of two layers cross here and there, and it takes a third to cover the crossings.
enum { LAYERS = 3 };

// One of the rules' values.
typedef uint16_t cell_value;

// Some cells, and their neighbours. It is freed with `weft_topology_free(topology)`.
typedef struct area {
    weft_topology *topology;
    links links;
} area;

// A box of values, and where its first cell lies in the world.
typedef struct slab {
    int64_t x, y;
    weft_point size;
    cell_value *values;
} slab;

// A connected constraint, which no window can judge by itself.
typedef struct world_network {
    weft_spec spec;
    const way *walked;
    bool no_dead_ends;
} world_network;

struct weft_world {
    weft_pool *pool;
    const weft_map *map;
    weft_world_options options;         // with the defaults filled in
    WEFT_ARRAY(weft_spec) local;        // the constraints that hold wherever they hold in windows
    WEFT_ARRAY(world_network) networks; // the connected ones
    uint32_t rim, least_period;
    area window;
    // What a window is solved on: larger by the margin, in the overlapping model.
    weft_topology *frame;
    weft_var *var_of; // by cell of the window: its variable in a map of the frame
    slab base;
};

static inline size_t cells_in(weft_point size) {
    return (size_t)size.x * (size_t)size.y * (size_t)size.z;
}

// Rounds down, where C rounds towards 0.
static inline int64_t floor_divide(int64_t number, int64_t divisor) {
    return number / divisor - (number % divisor < 0);
}

// A seed for one of the world's searches, which differ in `purpose` or in where they are.
static inline uint64_t search_seed(const weft_world *world, uint32_t purpose, int64_t x,
                                   int64_t y) {
    const uint64_t parts[] = {purpose, (uint64_t)x, (uint64_t)y};
    weft_random random = {world->options.seed};
    for (size_t k = 0; k < WEFT_LENGTH(parts); k++)
        random.state = weft_random_next(&random) ^ parts[k];
    return weft_random_next(&random);
}

// A block has two tries.
static inline uint64_t work_per_try(const weft_world *world) {
    return world->options.block_work / 2 + 1;
}

// plan.c

// Sorts the map's constraints, and settles the options and the rim. Fails if there is no world
// like that map.
bool weft_world_plan(weft_world *world, weft_error *error);

// world.c

// An area of the world's grid and depth. Free it even if this fails.
bool weft_area_open(area *made, const weft_world *world, int32_t width, int32_t height,
                    uint32_t wrap, weft_error *error);

// A map with the world's local constraints, or NULL. An error in adding them sticks to its model.
weft_map *weft_world_map(const weft_world *world, const weft_topology *topology, weft_error *error);

// base.c

weft_outcome weft_world_find_base(weft_world *world, const weft_interrupt *interrupt,
                                  weft_error *error);

// Fills a slab with a tiling that repeats for ever from the origin.
void weft_unroll(const slab *tiling, const slab *filled);

// window.c

// How firmly a cell of a window keeps its old value.
typedef enum hold { HOLD_NEVER, HOLD_ON_RETRY, HOLD_ALWAYS } hold;

// What solves windows, one after another. It starts zeroed but for its world.
typedef struct window_solver {
    const weft_world *world;
    weft_map *map;
    weft_solver *solver;
    weft_pool *pool;
    weft_literal *pins;
    hold *holds;   // by cell of the window
    uint64_t work; // on all windows so far
    bool retried;  // on the latest
    weft_interrupt interrupt;
    world_site site; // of the latest window
} window_solver;

// Solves under the bench's interrupt, which is a failure. Only WEFT_FAILED fills `error`.
weft_outcome weft_bench_solve(const window_solver *bench, weft_solver *solver, weft_error *error);

// Solves a window anew inside its rim. Unless the outcome is WEFT_SOLVED the values stay as they
// are, and only WEFT_FAILED fills `error`.
weft_outcome weft_window_solve(window_solver *bench, const slab *window, uint64_t seed,
                               weft_error *error);

// Frees what it holds. It can still be used.
void weft_window_close(window_solver *bench);

// pieces.c

// The connected parts of what is walkable in an area.
typedef struct pieces {
    uint32_t *piece_of; // by node; WEFT_NONE if it is not walkable
    uint32_t largest;   // WEFT_NONE if there is none
} pieces;

// Returns false if out of memory.
bool weft_find_pieces(pieces *found, weft_pool *pool, const way *walked, const area *cells,
                      const cell_value *values);

// networks.c. Running out of memory is an error of the map's model.

// Has a map of the frame keep every connection that the window's values make. It raises the `holds`
// of the cells that must stay as they are for that, and those that show how it can be done.
void weft_network_keep(const weft_world *world, const world_network *network,
                       const cell_value *values, weft_map *map, hold *holds);

// Steers a map that wraps both ways towards a tiling that is connected when it is unrolled.
void weft_network_seek(const weft_world *world, const world_network *network, weft_map *map);

// Whether a tiling is. Running out of memory is an error of the pool.
bool weft_network_is_endless(const weft_world *world, const world_network *network,
                             const slab *tiling, weft_pool *pool);

#endif
