// The layers of blocks: which lie where, and how a region is put together from them.
#include <inttypes.h>

#include "cache.h"

// The blocks of one layer that overlap a rectangle, row by row.
typedef struct block_walk {
    block_key next;
    int64_t first_x, end_x, end_y, step;
} block_walk;

// Each layer is shifted along the diagonal by a further third of a block, and the top one not at
// all. The shifts are even, so that staggered hexagons lie alike in every window.
static int64_t corner_before(const weft_world *world, uint32_t layer, int64_t coordinate) {
    int64_t size = world->options.block_size;
    int64_t shift = (size * (LAYERS - 1 - layer) + LAYERS) / (2 * (int64_t)LAYERS) * 2;
    return floor_divide(coordinate - shift, size) * size + shift;
}

static block_walk blocks_over(const weft_world *world, uint32_t layer, weft_rect rect) {
    block_key first = {corner_before(world, layer, rect.x), corner_before(world, layer, rect.y),
                       layer};
    int64_t end_y = rect.width && rect.height ? rect.y + rect.height : first.y;
    return (block_walk){first, first.x, rect.x + rect.width, end_y, world->options.block_size};
}

static bool next_block(block_walk *walk, block_key *key) {
    *key = walk->next;
    walk->next.x += walk->step;
    if (walk->next.x >= walk->end_x)
        walk->next = (block_key){walk->first_x, key->y + walk->step, key->layer};
    return key->y < walk->end_y;
}

// The cells that two boxes of one depth share, as runs along x.
typedef struct overlap {
    int64_t x, y;
    size_t length, rows, run_count;
} overlap;

static overlap overlap_of(const slab *from, const slab *to) {
    int64_t x = WEFT_MAX(from->x, to->x), y = WEFT_MAX(from->y, to->y);
    size_t length = (size_t)(WEFT_MIN(from->x + from->size.x, to->x + to->size.x) - x);
    size_t rows = (size_t)(WEFT_MIN(from->y + from->size.y, to->y + to->size.y) - y);
    return (overlap){x, y, length, rows, rows * (size_t)to->size.z};
}

// Where a run starts among the cells of either box.
static size_t run_start(const overlap *shared, const slab *box, size_t run) {
    size_t row = run / shared->rows * (size_t)box->size.y + run % shared->rows;
    return (row + (size_t)(shared->y - box->y)) * (size_t)box->size.x +
           (size_t)(shared->x - box->x);
}

static void copy_overlap(const slab *from, const slab *to) {
    overlap shared = overlap_of(from, to);
    for (size_t run = 0; run < shared.run_count; run++)
        memcpy(to->values + run_start(&shared, to, run),
               from->values + run_start(&shared, from, run), shared.length * sizeof *to->values);
}

static slab slab_of(const weft_world *world, const block *kept) {
    return (slab){kept->key.x, kept->key.y, block_extent(world), kept->values};
}

// A block that is being made: its window, and the blocks below that it has yet to copy.
typedef struct errand {
    block_key key;
    slab window;
    block_walk below;
} errand;

static errand start_errand(const weft_world_cache *cache, block_key key) {
    const weft_world *world = cache->world;
    weft_point size = world->window.topology->size;
    errand started = {.key = key, .window = {key.x, key.y, size, cache->windows[key.layer]}};
    if (key.layer == 0)
        weft_unroll(&world->base, &started.window);
    else
        started.below = blocks_over(world, key.layer - 1,
                                    (weft_rect){key.x, key.y, (uint32_t)size.x, (uint32_t)size.y});
    return started;
}

static const block *finish_errand(weft_world_cache *cache, const errand *done, weft_error *error) {
    block_key key = done->key;
    uint64_t seed = search_seed(cache->world, key.layer, key.x, key.y);
    weft_outcome outcome = weft_window_solve(&cache->bench, &done->window, seed, error);
    block *made = outcome == WEFT_FAILED ? NULL : weft_cache_add(cache, key, error);
    if (!made)
        return NULL;
    slab own = slab_of(cache->world, made);
    copy_overlap(&done->window, &own);
    made->retried = cache->bench.retried;
    made->fell_back = outcome != WEFT_SOLVED;
    return made;
}

// Finds a block or makes it, after whichever it lies on. Each is copied as soon as it is there, so
// the cache may drop any of them at any time. Returns NULL on failure.
static const block *fetch(weft_world_cache *cache, block_key key, weft_error *error) {
    errand errands[LAYERS];
    size_t count = 0;
    for (bool wanted = true;; wanted = next_block(&errands[count - 1].below, &key)) {
        const block *ready =
            wanted ? weft_cache_find(cache, key) : finish_errand(cache, &errands[--count], error);
        if (!ready && wanted) {
            errands[count++] = start_errand(cache, key);
            continue;
        }
        if (!ready || count == 0)
            return ready;
        slab below = slab_of(cache->world, ready);
        copy_overlap(&below, &errands[count - 1].window);
    }
}

static bool is_within_limits(int64_t start, uint32_t length) {
    return start >= -WEFT_MAX_COORDINATE && start <= WEFT_MAX_COORDINATE - length + 1;
}

static bool check_region(const weft_world *world, weft_rect rect, weft_error *error) {
    uint32_t most = WEFT_MAX_CELLS / (uint32_t)world->base.size.z;
    if (!is_within_limits(rect.x, rect.width) || !is_within_limits(rect.y, rect.height))
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "the region must lie within %" PRId64 " cells of the origin",
                              WEFT_MAX_COORDINATE);
    if ((uint64_t)WEFT_MAX(rect.width, 1) * WEFT_MAX(rect.height, 1) > most)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "a region of %" PRIu32 "x%" PRIu32 " is beyond the limit of %" PRIu32
                              " cells; take it in parts",
                              rect.width, rect.height, WEFT_MAX_CELLS);
    return true;
}

static void show_overlap(const weft_rules *rules, const slab *from, const slab *to,
                         uint32_t *poses) {
    overlap shared = overlap_of(from, to);
    for (size_t run = 0; run < shared.run_count; run++) {
        const cell_value *values = from->values + run_start(&shared, from, run);
        uint32_t *shown = poses + run_start(&shared, to, run);
        for (size_t k = 0; k < shared.length; k++)
            shown[k] = rules->value_pose[values[k]];
    }
}

bool weft_world_read(weft_world_cache *cache, weft_rect rect, uint32_t *poses, weft_error *error) {
    const weft_world *world = cache->world;
    if (!check_region(world, rect, error))
        return false;
    weft_point size = {(int32_t)rect.width, (int32_t)rect.height, world->base.size.z};
    block_walk walk = blocks_over(world, LAYERS - 1, rect);
    for (block_key key; next_block(&walk, &key);) {
        const block *top = fetch(cache, key, error);
        if (!top)
            return false;
        slab from = slab_of(world, top);
        show_overlap(world->map->rules, &from, &(slab){rect.x, rect.y, size, NULL}, poses);
    }
    return true;
}

bool weft_world_count_blocks(weft_world_cache *cache, weft_rect rect, weft_world_tally *tally,
                             weft_error *error) {
    if (!check_region(cache->world, rect, error) ||
        !WEFT_CHECK_RESERVED(error, weft_world_tally, tally))
        return false;
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        block_walk walk = blocks_over(cache->world, layer, rect);
        for (block_key key; next_block(&walk, &key);) {
            if (key.x < rect.x || key.y < rect.y)
                continue;
            const block *counted = fetch(cache, key, error);
            if (!counted)
                return false;
            tally->blocks++;
            tally->retries += counted->retried;
            tally->fallbacks += counted->fell_back;
        }
    }
    return true;
}
