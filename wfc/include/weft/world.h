// A world: a map without end along x and y, of which any part can be had on its own. What a cell
// shows depends on the rules, the constraints, the options and its coordinates, and on nothing
// else.
//
// A periodic tiling, the *base*, covers the plane. Over it lie staggered layers of square *blocks*,
// each solved anew inside the rim that the layer below left. A block that the solver gives up on
// *falls back* to what was there, so the world obeys the rules everywhere.
#ifndef WEFT_WORLD_H
#define WEFT_WORLD_H

#include <weft/map.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_COORDINATE (INT64_C(1) << 62) // either way from the origin
#define WEFT_MAX_BLOCK_SIZE 256
#define WEFT_MAX_PERIOD 64
#define WEFT_MAX_REACH 32 // the longest run, and one less than the greatest distance apart

typedef struct weft_world weft_world;
typedef struct weft_world_cache weft_world_cache;

// Each of these changes what the world shows.
typedef struct weft_world_options {
    uint64_t seed;
    // Cells along a side of a block: an even number, and at least 8 times the constraints' reach.
    // Larger blocks allow larger features. The default is the least that is 32 or more.
    uint32_t block_size;
    // The base repeats within this many cells along x and y. The default is 32, or twice the
    // greatest distance apart if that is more.
    uint32_t max_period;
    uint64_t block_work; // a block falls back beyond this much; the default is 1000 a cell
    uint64_t reserved[6];
} weft_world_options;

// Makes the endless version of a map, which must outlive it unchanged and lends its allocator. The
// map's width, height and wrapping are ignored; cubes keep their depth. A constraint that has no
// meaning without edges or an end is an error that names it.
//
// Returns NULL on failure, and `outcome` then tells WEFT_IMPOSSIBLE (the rules cannot even fill a
// block) and WEFT_GAVE_UP (no base turned up) from WEFT_FAILED. It and `options` may be NULL.
WEFT_API weft_world *weft_world_new(const weft_map *map, const weft_world_options *options,
                                    weft_outcome *outcome, weft_error *error);

// The same, but it fails with WEFT_ERROR_LIMIT if it is interrupted.
WEFT_API weft_world *weft_world_new_until(const weft_map *map, const weft_world_options *options,
                                          const weft_interrupt *interrupt, weft_outcome *outcome,
                                          weft_error *error);

// Free the world's caches first. NULL is fine.
WEFT_API void weft_world_free(weft_world *world);

WEFT_API uint32_t weft_world_block_size(const weft_world *world);

// The size of the tiling that the base repeats. Its z is the world's depth.
WEFT_API weft_point weft_world_period(const weft_world *world);

// A world is read-only, and any number of threads may share it, each with a cache of its own. A
// cache has a solver, and keeps as many recent blocks as fit in `bytes`, but at least one; 0 means
// 32 MB. Its size changes the speed alone. Returns NULL if out of memory.
WEFT_API weft_world_cache *weft_world_cache_new(const weft_world *world, size_t bytes,
                                                weft_error *error);
WEFT_API void weft_world_cache_free(weft_world_cache *cache);

// Has reading and counting fail with WEFT_ERROR_LIMIT when interrupted. The cache stays usable.
WEFT_API void weft_world_cache_set_interrupt(weft_world_cache *cache,
                                             const weft_interrupt *interrupt);

// How many blocks the cache has had to solve.
WEFT_API uint64_t weft_world_cache_misses(const weft_world_cache *cache);

// A part of a world, through its whole depth. It has at most WEFT_MAX_CELLS cells, all within
// WEFT_MAX_COORDINATE, and may be empty.
typedef struct weft_rect {
    int64_t x, y;
    uint32_t width, height;
} weft_rect;

// Fills `poses` with palette indices, row by row and lowest layer first. It fails if the region is
// beyond the limits, or if memory runs out, after which the cache can still be used.
WEFT_API bool weft_world_read(weft_world_cache *cache, weft_rect rect, uint32_t *poses,
                              weft_error *error);

typedef struct weft_world_tally {
    uint64_t blocks;
    uint64_t retries;   // those that were tried again, with more of the layer below kept
    uint64_t fallbacks; // those of them that failed again
    uint64_t reserved[4];
} weft_world_tally;

// Adds to `tally` the blocks, of all layers, whose north-west corner is in the region, so the
// tallies of regions that lie side by side add up. It is quick just after reading that region.
WEFT_API bool weft_world_count_blocks(weft_world_cache *cache, weft_rect rect,
                                      weft_world_tally *tally, weft_error *error);

WEFT_END_DECLS

#endif
