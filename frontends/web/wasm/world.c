// A world with its one cache.
#include "module.h"

struct wasm_world {
    weft_world *world;
    weft_world_cache *cache;
};

wasm_world *wasm_world_new(const wasm_design *design, uint64_t seed, uint32_t block_size,
                           weft_outcome *outcome) {
    *outcome = WEFT_FAILED;
    wasm_world *made = wasm_allocate(sizeof *made);
    if (!made)
        return NULL;
    weft_world_options options = {.seed = seed, .block_size = block_size};
    made->world = weft_world_new(design->map, &options, outcome, wasm_error());
    made->cache = made->world ? weft_world_cache_new(made->world, 0, wasm_error()) : NULL;
    if (made->cache)
        return made;
    wasm_world_free(made);
    return NULL;
}

void wasm_world_free(wasm_world *world) {
    weft_world_cache_free(world->cache);
    weft_world_free(world->world);
    wasm_release(world);
}

uint32_t wasm_world_block_size(const wasm_world *world) {
    return weft_world_block_size(world->world);
}

bool wasm_world_read(wasm_world *world, int64_t x, int64_t y, uint32_t width, uint32_t height,
                     uint32_t *poses) {
    return weft_world_read(world->cache, (weft_rect){x, y, width, height}, poses, wasm_error());
}

bool wasm_world_tally(wasm_world *world, int64_t x, int64_t y, uint32_t width, uint32_t height,
                      double *counts) {
    weft_world_tally tally = {0};
    if (!weft_world_count_blocks(world->cache, (weft_rect){x, y, width, height}, &tally,
                                 wasm_error()))
        return false;
    counts[0] = (double)tally.blocks;
    counts[1] = (double)tally.retries;
    counts[2] = (double)tally.fallbacks;
    return true;
}
