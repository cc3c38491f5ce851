// Makes a region of a world in bands of rows, each cut into a strip for every thread. A strip keeps
// its cache from band to band, so only the blocks along the cuts are solved twice.
#include <string.h>

#include "crew.h"
#include "interrupt.h"
#include "world.h"

enum {
    BAND_CELLS = 1 << 22,
    LEAST_STRIP_BLOCKS = 4, // across; a narrower strip would mostly repeat its neighbours' work
    SLICE_BLOCKS = 16,      // read between looks at signals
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

struct feed {
    struct console *console;
    weft_rect region, band;
    uint32_t block_size, depth, band_rows;
    bool side_by_side; // otherwise the strips lie one below the other
    struct strip *strips;
    size_t strip_count;
    uint32_t *poses; // of the band
};

static uint32_t cut_at(const struct feed *feed, uint32_t length, size_t index) {
    return (uint32_t)((uint64_t)length * index / feed->strip_count);
}

static weft_rect strip_of(const struct feed *feed, size_t index) {
    weft_rect part = feed->band;
    uint32_t *length = feed->side_by_side ? &part.width : &part.height;
    uint32_t start = cut_at(feed, *length, index);
    *length = cut_at(feed, *length, index + 1) - start;
    *(feed->side_by_side ? &part.x : &part.y) += start;
    return part;
}

// Blocks are counted by their corners, which may lie west and north of the region.
static void reach_back(const struct feed *feed, int64_t edge, int64_t *start, uint32_t *length) {
    if (*start != edge)
        return;
    *start = WEFT_MAX(edge - (feed->block_size - 1), -WEFT_MAX_COORDINATE);
    *length += (uint32_t)(edge - *start);
}

static bool make_slice(const struct feed *feed, struct strip *own, weft_rect slice) {
    const weft_rect *band = &feed->band;
    if (interrupted())
        return weft_error_set(&own->error, WEFT_ERROR_FILE, "interrupted");
    if (!weft_world_read(own->cache, slice, own->slice, &own->error))
        return false;
    for (size_t z = 0; z < feed->depth; z++)
        for (size_t y = 0; y < slice.height; y++) {
            size_t row = z * band->height + (size_t)(slice.y - band->y) + y;
            memcpy(feed->poses + row * band->width + (size_t)(slice.x - band->x),
                   own->slice + (z * slice.height + y) * slice.width,
                   slice.width * sizeof *own->slice);
        }
    reach_back(feed, feed->region.x, &slice.x, &slice.width);
    reach_back(feed, feed->region.y, &slice.y, &slice.height);
    return weft_world_count_blocks(own->cache, slice, &own->tally, &own->error);
}

static void show_progress(const struct feed *feed, double share_of_band) {
    double rows = (double)(feed->band.y - feed->region.y) + share_of_band * feed->band.height;
    if (console_wants_progress(feed->console))
        console_progress(feed->console, "world", rows / feed->region.height);
}

static void make_strip(void *user, size_t worker, size_t index) {
    const struct feed *feed = user;
    struct strip *own = &feed->strips[index];
    weft_rect part = strip_of(feed, index);
    uint32_t rows = feed->block_size, columns = SLICE_BLOCKS * feed->block_size;
    for (uint32_t y = 0; y < part.height && !own->failed; y += rows) {
        for (uint32_t x = 0; x < part.width && !own->failed; x += columns) {
            weft_rect slice = {part.x + x, part.y + y, WEFT_MIN(columns, part.width - x),
                               WEFT_MIN(rows, part.height - y)};
            own->failed = !make_slice(feed, own, slice);
        }
        if (worker == 0)
            show_progress(feed, (double)y / part.height);
    }
}

static bool went_well(void *user, size_t worker, size_t index) {
    (void)worker;
    return !((const struct feed *)user)->strips[index].failed;
}

static bool make_band(struct feed *feed, uint32_t first_row, weft_error *error) {
    feed->band = feed->region;
    feed->band.y += first_row;
    feed->band.height = WEFT_MIN(feed->band_rows, feed->region.height - first_row);
    // Each further output goes through the region again.
    for (size_t k = 0; first_row == 0 && k < feed->strip_count; k++)
        feed->strips[k].tally = (weft_world_tally){0};
    crew_run(&(struct crew_job){feed->strip_count, feed, make_strip, went_well}, feed->strip_count);
    console_clear(feed->console);
    for (size_t k = 0; k < feed->strip_count; k++)
        if (feed->strips[k].failed) {
            *error = feed->strips[k].error;
            feed->band.height = 0;
            return false;
        }
    return true;
}

const uint32_t *feed_row(void *user, uint32_t y, weft_error *error) {
    struct feed *feed = user;
    int64_t row = feed->region.y + y;
    bool at_hand = row >= feed->band.y && row < feed->band.y + feed->band.height;
    if (!at_hand && !make_band(feed, y - y % feed->band_rows, error))
        return NULL;
    return feed->poses + (size_t)(row - feed->band.y) * feed->region.width;
}

static bool open_strip(const struct feed *feed, struct strip *own, const weft_world *world,
                       weft_pool *pool, weft_error *error) {
    size_t block = feed->block_size;
    size_t width = feed->region.width / (feed->side_by_side ? feed->strip_count : 1) + 4 * block;
    size_t bytes = CACHED_BLOCK_ROWS * block * width * feed->depth * CACHED_CELL_BYTES;
    own->slice =
        weft_resize(pool, NULL, SLICE_BLOCKS * block * block * feed->depth, sizeof *own->slice);
    own->cache = weft_pool_ok(pool, error) ? weft_world_cache_new(world, bytes, error) : NULL;
    return own->cache;
}

static void plan_strips(struct feed *feed, bool streamed, uint32_t threads) {
    weft_rect region = feed->region;
    uint32_t rows = WEFT_MAX(BAND_CELLS / region.width, feed->block_size);
    feed->band_rows = streamed ? WEFT_MIN(rows, region.height) : region.height;
    feed->side_by_side = region.width >= feed->band_rows;
    uint32_t longer = WEFT_MAX(region.width, feed->band_rows);
    feed->strip_count =
        crew_size(threads, WEFT_MAX(longer / (LEAST_STRIP_BLOCKS * feed->block_size), 1));
}

struct feed *feed_open(struct run *run, const weft_world *world, weft_rect region, bool streamed,
                       weft_error *error) {
    struct feed planned = {.console = &run->console,
                           .region = region,
                           .block_size = weft_world_block_size(world),
                           .depth = (uint32_t)weft_world_period(world).z};
    plan_strips(&planned, streamed, run->settings.threads);
    planned.strips = WEFT_NEW(run->pool, struct strip, planned.strip_count);
    planned.poses = weft_resize(run->pool, NULL, (size_t)region.width * planned.band_rows,
                                planned.depth * sizeof *planned.poses);
    struct feed *feed = weft_copy(run->pool, &planned, 1, sizeof planned);
    if (!weft_pool_ok(run->pool, error))
        return NULL;
    for (size_t k = 0; k < feed->strip_count; k++)
        if (!open_strip(feed, &feed->strips[k], world, run->pool, error)) {
            feed_close(feed);
            return NULL;
        }
    return feed;
}

void feed_close(struct feed *feed) {
    for (size_t k = 0; feed && k < feed->strip_count; k++)
        weft_world_cache_free(feed->strips[k].cache);
}

bool feed_is_whole(const struct feed *feed) {
    return feed->band_rows == feed->region.height;
}

weft_world_tally feed_tally(const struct feed *feed) {
    weft_world_tally total = {0};
    for (size_t k = 0; k < feed->strip_count; k++) {
        total.blocks += feed->strips[k].tally.blocks;
        total.retries += feed->strips[k].tally.retries;
        total.fallbacks += feed->strips[k].tally.fallbacks;
    }
    return total;
}
