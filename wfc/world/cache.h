// The blocks that a cache keeps.
#ifndef WEFT_WORLD_CACHE_H
#define WEFT_WORLD_CACHE_H

#include "world_data.h"

// A block is known by its layer and its north-west corner.
typedef struct block_key {
    int64_t x, y;
    uint32_t layer;
} block_key;

typedef struct block {
    block_key key;
    bool retried, fell_back;
    uint64_t used_at;   // on the cache's own clock; 0 while the slot is empty
    cell_value *values; // allocated on first use
} block;

// A key has a few slots that it may be in, and takes the place of the one unused for longest.
struct weft_world_cache {
    const weft_world *world;
    weft_pool *pool;
    window_solver bench;
    block *slots;
    size_t slot_count;
    uint64_t clock, misses;
    cell_value *windows[LAYERS];
};

static inline weft_point block_extent(const weft_world *world) {
    int32_t side = (int32_t)world->options.block_size;
    return (weft_point){side, side, world->base.size.z};
}

// The block, or NULL. It is valid until the next one is added.
const block *weft_cache_find(weft_world_cache *cache, block_key key);

// A slot for the caller to fill, or NULL if out of memory.
block *weft_cache_add(weft_world_cache *cache, block_key key, weft_error *error);

#endif
