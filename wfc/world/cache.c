// Keeps recent blocks within a limit on memory.
#include "cache.h"

enum { USUAL_BYTES = 32 << 20, SLOTS_PER_KEY = 16, MOST_SLOTS = 1 << 22 };

static bool open_cache(weft_world_cache *cache, size_t bytes) {
    const weft_world *world = cache->world;
    size_t each = sizeof(block) + cells_in(block_extent(world)) * sizeof(cell_value);
    cache->slot_count = WEFT_MIN(WEFT_MAX(bytes / each, 1), MOST_SLOTS);
    cache->slots = WEFT_NEW(cache->pool, block, cache->slot_count);
    for (size_t layer = 0; layer < LAYERS; layer++)
        cache->windows[layer] =
            WEFT_NEW(cache->pool, cell_value, world->window.topology->cell_count);
    return !weft_pool_error(cache->pool);
}

weft_world_cache *weft_world_cache_new(const weft_world *world, size_t bytes, weft_error *error) {
    weft_pool *pool = weft_pool_new(weft_pool_allocator(world->pool));
    weft_world_cache *cache = pool ? WEFT_NEW(pool, weft_world_cache, 1) : NULL;
    if (cache) {
        *cache = (weft_world_cache){.world = world, .pool = pool, .bench.world = world};
        if (open_cache(cache, bytes ? bytes : USUAL_BYTES))
            return cache;
    }
    weft_pool_ok(pool, error);
    weft_pool_free(pool);
    return NULL;
}

void weft_world_cache_free(weft_world_cache *cache) {
    if (!cache)
        return;
    weft_window_close(&cache->bench);
    weft_pool_free(cache->pool);
}

uint64_t weft_world_cache_misses(const weft_world_cache *cache) {
    return cache->misses;
}

// The key's own slot if it has one, and otherwise the one that it would take.
static block *slot_for(const weft_world_cache *cache, block_key key, bool *own) {
    size_t index = (size_t)(search_seed(cache->world, key.layer, key.x, key.y) % cache->slot_count);
    block *oldest = &cache->slots[index];
    for (size_t k = 0; k < SLOTS_PER_KEY; k++) {
        block *slot = &cache->slots[(index + k) % cache->slot_count];
        *own = slot->used_at && slot->key.layer == key.layer && slot->key.x == key.x &&
               slot->key.y == key.y;
        if (*own)
            return slot;
        if (slot->used_at < oldest->used_at)
            oldest = slot;
    }
    return oldest;
}

const block *weft_cache_find(weft_world_cache *cache, block_key key) {
    bool own = false;
    block *slot = slot_for(cache, key, &own);
    if (!own)
        return NULL;
    slot->used_at = ++cache->clock;
    return slot;
}

block *weft_cache_add(weft_world_cache *cache, block_key key, weft_error *error) {
    bool own = false;
    block *slot = slot_for(cache, key, &own);
    if (!slot->values)
        slot->values = WEFT_NEW(cache->pool, cell_value, cells_in(block_extent(cache->world)));
    if (!slot->values) {
        weft_pool_ok(cache->pool, error);
        return NULL;
    }
    slot->key = key;
    slot->used_at = ++cache->clock;
    cache->misses++;
    return slot;
}

void weft_world_cache_set_interrupt(weft_world_cache *cache, const weft_interrupt *interrupt) {
    cache->bench.interrupt = interrupt ? *interrupt : (weft_interrupt){0};
}
