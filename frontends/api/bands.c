// Makes a region of a world in bands of rows, each cut into a strip for every thread. A strip keeps
// its cache from band to band, so only the blocks along the cuts are solved twice.
#include "endless.h"

enum {
    BAND_CELLS = 1 << 22,
    LEAST_STRIP_BLOCKS = 4, // across; a narrower strip would mostly repeat its neighbours' work
    SLICE_BLOCKS = 16,      // read between looks for an interrupt
    CACHED_BLOCK_ROWS = 16, // a few for each layer
    CACHED_CELL_BYTES = 2,
};

struct strip {
    weft_world_cache *cache;
    uint32_t *slice;
    weft_world_tally tally;
    weft_error error;
    bool failed;
};

struct weft_bands {
    weft_pool *pool;
    const weft_handle *owner;
    weft_rect region, band;
    uint32_t block_size, depth, band_rows;
    bool side_by_side; // otherwise the strips lie one below the other
    struct strip *strips;
    size_t strip_count;
    uint32_t *poses; // of the band
};

static uint32_t cut_at(const weft_bands *bands, uint32_t length, size_t index) {
    return (uint32_t)((uint64_t)length * index / bands->strip_count);
}

static weft_rect strip_of(const weft_bands *bands, size_t index) {
    weft_rect part = bands->band;
    uint32_t *length = bands->side_by_side ? &part.width : &part.height;
    uint32_t start = cut_at(bands, *length, index);
    *length = cut_at(bands, *length, index + 1) - start;
    *(bands->side_by_side ? &part.x : &part.y) += start;
    return part;
}

// Blocks are counted by their corners, which may lie west and north of the region.
static void reach_back(const weft_bands *bands, int64_t edge, int64_t *start, uint32_t *length) {
    if (*start != edge)
        return;
    *start = WEFT_MAX(edge - (bands->block_size - 1), -WEFT_MAX_COORDINATE);
    *length += (uint32_t)(edge - *start);
}

static bool make_slice(const weft_bands *bands, struct strip *own, weft_rect slice) {
    const weft_rect *band = &bands->band;
    if (weft_handle_interrupted(bands->owner))
        return weft_error_set(&own->error, WEFT_ERROR_FILE, "interrupted");
    if (!weft_world_read(own->cache, slice, own->slice, &own->error))
        return false;
    for (size_t z = 0; z < bands->depth; z++)
        for (size_t y = 0; y < slice.height; y++) {
            size_t row = z * band->height + (size_t)(slice.y - band->y) + y;
            memcpy(bands->poses + row * band->width + (size_t)(slice.x - band->x),
                   own->slice + (z * slice.height + y) * slice.width,
                   slice.width * sizeof *own->slice);
        }
    reach_back(bands, bands->region.x, &slice.x, &slice.width);
    reach_back(bands, bands->region.y, &slice.y, &slice.height);
    return weft_world_count_blocks(own->cache, slice, &own->tally, &own->error);
}

static void tell_progress(const weft_bands *bands, double done) {
    const weft_context *context = &bands->owner->context;
    if (context->progress)
        context->progress(context->progress_user, done);
}

static void show_progress(const weft_bands *bands, double share_of_band) {
    double rows = (double)(bands->band.y - bands->region.y) + share_of_band * bands->band.height;
    tell_progress(bands, rows / bands->region.height);
}

static void make_strip(void *user, size_t index) {
    const weft_bands *bands = user;
    struct strip *own = &bands->strips[index];
    weft_rect part = strip_of(bands, index);
    uint32_t rows = bands->block_size, columns = SLICE_BLOCKS * bands->block_size;
    for (uint32_t y = 0; y < part.height && !own->failed; y += rows) {
        for (uint32_t x = 0; x < part.width && !own->failed; x += columns) {
            weft_rect slice = {part.x + x, part.y + y, WEFT_MIN(columns, part.width - x),
                               WEFT_MIN(rows, part.height - y)};
            own->failed = !make_slice(bands, own, slice);
        }
        if (index == 0)
            show_progress(bands, (double)y / part.height);
    }
}

static void make_strips(weft_bands *bands) {
    const weft_context *context = &bands->owner->context;
    for (size_t k = 0; k < bands->strip_count; k++)
        bands->strips[k].failed = false;
    if (bands->strip_count == 1)
        make_strip(bands, 0);
    else
        context->parallel(context->parallel_user, bands->strip_count, make_strip, bands);
    tell_progress(bands, 1);
}

static bool make_band(weft_bands *bands, uint32_t first_row, weft_error *error) {
    bands->band = bands->region;
    bands->band.y += first_row;
    bands->band.height = WEFT_MIN(bands->band_rows, bands->region.height - first_row);
    // Each further output goes through the region again.
    for (size_t k = 0; first_row == 0 && k < bands->strip_count; k++)
        bands->strips[k].tally = (weft_world_tally){0};
    make_strips(bands);
    for (size_t k = 0; k < bands->strip_count; k++)
        if (bands->strips[k].failed) {
            const weft_error *cause = &bands->strips[k].error;
            bands->band.height = 0;
            return weft_error_set(error, cause->status, "%s", cause->message);
        }
    return true;
}

const uint32_t *weft_bands_row(void *user, uint32_t y, weft_error *error) {
    weft_bands *bands = user;
    int64_t row = bands->region.y + y;
    bool at_hand = row >= bands->band.y && row < bands->band.y + bands->band.height;
    if (!at_hand && !make_band(bands, y - y % bands->band_rows, error))
        return NULL;
    return bands->poses + (size_t)(row - bands->band.y) * bands->region.width;
}

static bool open_strip(const weft_bands *bands, struct strip *own, const weft_world *world,
                       weft_pool *pool, weft_error *error) {
    size_t block = bands->block_size;
    size_t width = bands->region.width / (bands->side_by_side ? bands->strip_count : 1) + 4 * block;
    size_t bytes = CACHED_BLOCK_ROWS * block * width * bands->depth * CACHED_CELL_BYTES;
    own->slice =
        weft_resize(pool, NULL, SLICE_BLOCKS * block * block * bands->depth, sizeof *own->slice);
    own->cache = weft_pool_ok(pool, error) ? weft_world_cache_new(world, bytes, error) : NULL;
    weft_interrupt interrupt = weft_handle_interrupt(bands->owner);
    if (own->cache)
        weft_world_cache_set_interrupt(own->cache, &interrupt);
    return own->cache;
}

static void plan_strips(weft_bands *bands, bool streamed, uint32_t threads) {
    weft_rect region = bands->region;
    uint32_t rows = WEFT_MAX(BAND_CELLS / region.width, bands->block_size);
    bands->band_rows = streamed ? WEFT_MIN(rows, region.height) : region.height;
    bands->side_by_side = region.width >= bands->band_rows;
    uint32_t longer = WEFT_MAX(region.width, bands->band_rows);
    uint32_t most = longer / (LEAST_STRIP_BLOCKS * bands->block_size);
    bands->strip_count = WEFT_MAX(WEFT_MIN(threads, most), 1);
}

weft_bands *weft_bands_new(const weft_endless *world, weft_rect region, bool streamed,
                           weft_error *error) {
    weft_pool *pool = weft_handle_scratch(&world->handle, error);
    if (!pool)
        return NULL;
    weft_bands planned = {.pool = pool,
                          .owner = &world->handle,
                          .region = region,
                          .block_size = weft_world_block_size(world->world),
                          .depth = (uint32_t)weft_world_period(world->world).z};
    plan_strips(&planned, streamed, world->handle.context.threads);
    planned.strips = WEFT_NEW(pool, struct strip, planned.strip_count);
    planned.poses = weft_resize(pool, NULL, (size_t)region.width * planned.band_rows,
                                planned.depth * sizeof *planned.poses);
    weft_bands *bands = weft_copy(pool, &planned, 1, sizeof planned);
    bool ready = weft_pool_ok(pool, error);
    for (size_t k = 0; ready && k < planned.strip_count; k++)
        ready = open_strip(bands, &planned.strips[k], world->world, pool, error);
    if (ready)
        return bands;
    weft_bands_free(&planned);
    return NULL;
}

void weft_bands_free(weft_bands *bands) {
    if (!bands)
        return;
    for (size_t k = 0; bands->strips && k < bands->strip_count; k++)
        weft_world_cache_free(bands->strips[k].cache);
    weft_pool_free(bands->pool);
}

bool weft_bands_are_one(const weft_bands *bands) {
    return bands->band_rows == bands->region.height;
}

bool weft_bands_suit(const weft_bands *bands, weft_rect region, bool streamed) {
    return bands && bands->region.x == region.x && bands->region.y == region.y &&
           bands->region.width == region.width && bands->region.height == region.height &&
           (streamed || weft_bands_are_one(bands));
}

weft_world_tally weft_bands_tally(const weft_bands *bands) {
    weft_world_tally total = {0};
    for (size_t k = 0; bands && k < bands->strip_count; k++) {
        total.blocks += bands->strips[k].tally.blocks;
        total.retries += bands->strips[k].tally.retries;
        total.fallbacks += bands->strips[k].tally.fallbacks;
    }
    return total;
}
