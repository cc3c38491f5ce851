// Making an endless world, and reading parts of it.
#include "endless.h"

#include "search.h"

static bool make_world(weft_endless *world, const char *options, weft_outcome *outcome,
                       weft_error *error) {
    weft_json json;
    weft_world_options chosen = {.seed = world->seed};
    weft_options_open(&json, &world->handle, options,
                      WEFT_NAMES("block_size", "max_period", "cache_bytes"));
    // The world itself says which sizes it takes, as a limit.
    chosen.block_size = (uint32_t)weft_option_count(&json, "block_size", INT32_MAX);
    chosen.max_period = (uint32_t)weft_option_count(&json, "max_period", WEFT_MAX_PERIOD);
    world->cache_bytes = (size_t)weft_option_count(&json, "cache_bytes", PTRDIFF_MAX);
    weft_interrupt interrupt = weft_handle_interrupt(&world->handle);
    if (weft_options_close(&json, error))
        world->world =
            weft_world_new_until(world->generator->map, &chosen, &interrupt, outcome, error);
    return world->world;
}

weft_endless *weft_endless_new(const weft_generator *generator, uint64_t seed, const char *options,
                               weft_state *state, weft_error *error) {
    weft_outcome outcome = WEFT_FAILED;
    weft_endless *world = weft_given(generator, "generator", error)
                              ? weft_handle_new(&generator->handle.context, sizeof *world, error)
                              : NULL;
    if (world) {
        world->generator = weft_handle_retain(generator);
        world->seed = seed;
    }
    if (world && !make_world(world, options, &outcome, error)) {
        weft_endless_free(world);
        world = NULL;
    }
    if (state)
        *state = weft_state_of(outcome);
    return world;
}

weft_endless *weft_endless_share(const weft_endless *world, weft_error *error) {
    if (!weft_given(world, "world", error))
        return NULL;
    weft_endless *shared = weft_handle_new(&world->handle.context, sizeof *shared, error);
    if (!shared)
        return NULL;
    shared->original = weft_handle_retain(world->original ? world->original : world);
    shared->generator = world->generator;
    shared->world = world->world;
    shared->seed = world->seed;
    shared->cache_bytes = world->cache_bytes;
    return shared;
}

void weft_endless_free(weft_endless *world) {
    if (!world)
        return;
    weft_bands_free(world->bands);
    weft_world_cache_free(world->cache);
    weft_endless *original = world->original ? world->original : world;
    if (original != world)
        weft_pool_free(world->handle.pool);
    if (!weft_handle_release(original))
        return;
    weft_world_free(original->world);
    weft_generator_free(original->generator);
    weft_pool_free(original->handle.pool);
}

uint32_t weft_endless_block_size(const weft_endless *world) {
    return world ? weft_world_block_size(world->world) : 0;
}

static bool has_cache(weft_endless *world, weft_error *error) {
    if (!weft_given(world, "world", error))
        return false;
    if (!world->cache)
        world->cache = weft_world_cache_new(world->world, world->cache_bytes, error);
    weft_interrupt interrupt = weft_handle_interrupt(&world->handle);
    if (world->cache)
        weft_world_cache_set_interrupt(world->cache, &interrupt);
    return world->cache;
}

bool weft_endless_cells(weft_endless *world, int64_t x, int64_t y, uint32_t width, uint32_t height,
                        uint32_t *cells, size_t count, weft_error *error) {
    if (!has_cache(world, error))
        return false;
    // An area beyond the limit is refused in reading, and must not overflow before that.
    uint64_t area = (uint64_t)width * height;
    uint64_t needed = area > WEFT_MAX_CELLS ? 0 : area * weft_generator_depth(world->generator);
    return weft_has_room(cells, count, needed, error) &&
           weft_world_read(world->cache, (weft_rect){x, y, width, height}, cells, error);
}

static void add_tally(weft_reply *reply, weft_world_tally tally) {
    weft_reply_count(reply, "blocks", tally.blocks);
    weft_reply_count(reply, "retries", tally.retries);
    weft_reply_count(reply, "fallbacks", tally.fallbacks);
}

char *weft_endless_tally(weft_endless *world, int64_t x, int64_t y, uint32_t width, uint32_t height,
                         weft_error *error) {
    weft_world_tally tally = {0};
    weft_reply reply;
    if (!has_cache(world, error) ||
        !weft_world_count_blocks(world->cache, (weft_rect){x, y, width, height}, &tally, error) ||
        !weft_reply_open(&reply, &world->handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    add_tally(&reply, tally);
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}

char *weft_endless_stats(const weft_endless *world, weft_error *error) {
    weft_reply reply;
    if (!weft_given(world, "world", error) || !weft_reply_open(&reply, &world->handle, error))
        return NULL;
    weft_reply_begin(&reply, NULL, '{');
    weft_reply_point(&reply, "period", weft_world_period(world->world), false);
    weft_reply_count(&reply, "block_size", weft_world_block_size(world->world));
    add_tally(&reply, weft_bands_tally(world->bands));
    weft_reply_end(&reply, '}');
    return weft_reply_close(&reply, error);
}
