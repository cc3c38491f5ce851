// Learns from a sample: its patterns, or its pairs of neighbours.
#include <weft/bits.h>

#include "source.h"

enum {
    MAX_SAMPLE_CELLS = 4096 * 4096,
    MAX_PATTERN_CELLS = WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE,
};

static bool check_model(weft_tileset *tileset, const weft_sample_def *def) {
    weft_pool *pool = tileset->pool;
    if (!def || (def->pattern == 0) == (def->neighbors == 0))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "a sample needs either a pattern size or a number of neighbors");
    if (def->pattern > WEFT_MAX_PATTERN_SIZE)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT, "the pattern size can be at most %d, not %u",
                              WEFT_MAX_PATTERN_SIZE, def->pattern);
    if (def->neighbors != 0 && def->neighbors != 4 && def->neighbors != 8)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "neighbors must be 4 or 8, not %u",
                              def->neighbors);
    if (def->images > ALL_TRANSFORMS)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "a sample has only %d images", TRANSFORMS);
    if (tileset->sockets.keys.count > 0)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "a tileset with sockets cannot also learn from a sample");
    if (tileset->sample_count > 0 &&
        (def->pattern != tileset->pattern_size || def->neighbors != tileset->neighbors))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "all samples need the same pattern size or number of neighbors");
    return true;
}

static bool check_ground(weft_tileset *tileset, const weft_sample_def *def) {
    if (def->ground && def->images != 0 && !mask_has(def->images, 0) && !mask_has(def->images, 1))
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "a sample with ground must be learnt as drawn or mirrored");
    if (def->ground && def->pattern && tileset->grounded && def->wrap != tileset->ground_overhangs)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "of the samples with ground, either all must wrap or none");
    return true;
}

static bool check_cells(weft_tileset *tileset, const weft_sample_def *def) {
    weft_pool *pool = tileset->pool;
    uint64_t count = (uint64_t)def->width * def->height;
    if (!def->cells || count == 0)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "the sample is empty");
    if (count > MAX_SAMPLE_CELLS)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                              "the sample is %ux%u, but can have at most %d cells; crop it",
                              def->width, def->height, MAX_SAMPLE_CELLS);
    if (!def->wrap && WEFT_MIN(def->width, def->height) < def->pattern)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "the sample is %ux%u, too small for patterns of %ux%u; use a smaller "
                              "pattern size, or let the sample wrap",
                              def->width, def->height, def->pattern, def->pattern);
    for (uint32_t cell = 0; cell < count; cell++)
        if (def->cells[cell] >= tileset->tiles.count)
            return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                                  "the sample has tile number %u at [%u, %u], but the tileset has "
                                  "%zu tiles",
                                  def->cells[cell], cell % def->width, cell / def->width,
                                  tileset->tiles.count);
    return true;
}

// The base tile at a place, which wraps if it is past the sample's far edges.
static weft_tile tile_at(const weft_tileset *tileset, const weft_sample_def *sample, uint32_t x,
                         uint32_t y) {
    size_t row = y < sample->height ? y : y % sample->height;
    size_t column = x < sample->width ? x : x % sample->width;
    return tileset->tiles.items[sample->cells[row * sample->width + column]].base;
}

// Only the first two images keep the bottom of the sample at the bottom.
static void note_sighting(sightings *seen, uint32_t image, bool on_ground) {
    seen->count++;
    if (on_ground && image < 2)
        seen->at_bottom = true;
    else
        seen->above = true;
}

// Pairs

// An image is turned anticlockwise and then mirrored, where a transform does the reverse.
static uint32_t image_transform(uint32_t image) {
    return transform_then((4 - image / 2) % 4 * 2, image % 2);
}

static bool learn_cell(weft_tileset *tileset, const weft_sample_def *sample, uint32_t x, uint32_t y,
                       uint32_t image) {
    // Each pair is met once, from its upper or left cell.
    static const struct {
        uint32_t side;
        int dx, dy;
    } steps[] = {
        {WEFT_EAST, 1, 0}, {WEFT_SOUTH, 0, 1}, {WEFT_SOUTHEAST, 1, 1}, {WEFT_SOUTHWEST, -1, 1}};
    const compiled_tile *tiles = tileset->tiles.items;
    weft_tile tile = tile_at(tileset, sample, x, y);
    note_sighting(&tileset->traits.items[tile].seen, image,
                  sample->ground && y + 1 == sample->height);
    for (size_t k = 0; k < WEFT_LENGTH(steps) && steps[k].side < sample->neighbors; k++) {
        uint32_t to_x = x + (uint32_t)steps[k].dx;
        uint32_t to_y = y + (uint32_t)steps[k].dy;
        if (!sample->wrap && (to_x >= sample->width || to_y >= sample->height))
            continue;
        weft_tile other = tile_at(tileset, sample, to_x + sample->width, to_y);
        uint32_t side = transform_side(image_transform(image), steps[k].side);
        if (!weft_add_link(tileset, tiles[tile].first_pose, side, tiles[other].first_pose))
            return false;
    }
    return true;
}

static void learn_pairs(weft_tileset *tileset, const weft_sample_def *sample) {
    WEFT_EACH_BIT (image, &(uint64_t){sample->images}, 1)
        for (uint32_t y = 0; y < sample->height; y++)
            for (uint32_t x = 0; x < sample->width; x++)
                if (!learn_cell(tileset, sample, x, y, image))
                    return;
}

// Patterns

typedef struct window_images {
    uint32_t patterns[TRANSFORMS];
} window_images;

// Most windows repeat an earlier one, so the images of each are worked out only once.
typedef struct window_scan {
    weft_tileset *tileset;
    const weft_sample_def *sample;
    catalog windows;
    WEFT_ARRAY(window_images) images; // by window
    uint32_t newest;                  // the last pattern that was new to this sample
} window_scan;

static void draw_image(uint16_t *to, const uint16_t *window, uint32_t size, uint32_t image) {
    for (uint32_t y = 0; y < size; y++) {
        for (uint32_t x = 0; x < size; x++) {
            uint32_t from_x = image % 2 ? size - 1 - x : x;
            uint32_t from_y = y;
            for (uint32_t turn = 0; turn < image / 2; turn++) {
                uint32_t turned_x = size - 1 - from_y;
                from_y = from_x;
                from_x = turned_x;
            }
            to[y * size + x] = window[from_y * size + from_x];
        }
    }
}

static bool add_images(window_scan *scan, const uint16_t *window) {
    weft_tileset *tileset = scan->tileset;
    uint32_t size = scan->sample->pattern;
    window_images images = {{0}};
    WEFT_EACH_BIT (image, &(uint64_t){scan->sample->images}, 1) {
        uint16_t tiles[MAX_PATTERN_CELLS];
        draw_image(tiles, window, size, image);
        uint32_t pattern = weft_catalog_add(&tileset->patterns, tiles, sizeof *tiles * size * size);
        if (pattern == WEFT_NONE ||
            (pattern == tileset->pattern_traits.count &&
             !WEFT_PUSH(tileset->pool, tileset->pattern_traits, (pattern_traits){.ground = false})))
            return false;
        pattern_traits *traits = &tileset->pattern_traits.items[pattern];
        if (traits->last_sample != tileset->sample_count)
            scan->newest = pattern;
        traits->last_sample = tileset->sample_count;
        images.patterns[image] = pattern;
    }
    return WEFT_PUSH(scan->windows.pool, scan->images, images);
}

static bool learn_window(window_scan *scan, uint32_t left, uint32_t top) {
    const weft_sample_def *sample = scan->sample;
    uint32_t size = sample->pattern;
    uint16_t tiles[MAX_PATTERN_CELLS] = {0};
    for (uint32_t y = 0; y < size; y++)
        for (uint32_t x = 0; x < size; x++)
            tiles[y * size + x] = (uint16_t)tile_at(scan->tileset, sample, left + x, top + y);
    uint32_t window = weft_catalog_add(&scan->windows, tiles, sizeof *tiles * size * size);
    if (window == WEFT_NONE || (window >= scan->images.count && !add_images(scan, tiles)))
        return false;
    bool on_ground = sample->ground && !sample->wrap && top + size == sample->height;
    WEFT_EACH_BIT (image, &(uint64_t){sample->images}, 1) {
        uint32_t pattern = scan->images.items[window].patterns[image];
        note_sighting(&scan->tileset->pattern_traits.items[pattern].seen, image, on_ground);
    }
    return true;
}

// Says what the whole sample would come to if it went on as its first windows have.
static bool refuse_patterns(weft_tileset *tileset, size_t earlier, uint32_t read, uint32_t total) {
    size_t reached = tileset->patterns.keys.count;
    unsigned long long expected = earlier + (uint64_t)(reached - earlier) * total / read;
    unsigned long long megabytes = (expected * 48 * 48 / 8 + 999999) / 1000000;
    return weft_pool_fail(tileset->pool, WEFT_ERROR_LIMIT,
                          "too many patterns: %zu in the first %u of the sample's %u windows, and "
                          "the limit is %d. At that rate there are about %llu, and the cells of a "
                          "48x48 map alone would take about %llu MB. Use fewer colours or tiles, a "
                          "smaller sample, a smaller pattern size or less symmetry",
                          reached, read, total, WEFT_MAX_PATTERNS, expected, megabytes);
}

static bool scan_windows(window_scan *scan) {
    weft_tileset *tileset = scan->tileset;
    const weft_sample_def *sample = scan->sample;
    uint32_t margin = sample->wrap ? 0 : sample->pattern - 1;
    uint32_t columns = sample->width - margin;
    uint32_t total = columns * (sample->height - margin);
    size_t earlier = tileset->patterns.keys.count;
    for (uint32_t window = 0; window < total; window++) {
        if (!learn_window(scan, window % columns, window / columns))
            return weft_pool_fail(tileset->pool, WEFT_ERROR_MEMORY, "out of memory");
        if (tileset->patterns.keys.count > WEFT_MAX_PATTERNS)
            return refuse_patterns(tileset, earlier, window + 1, total);
    }
    return true;
}

static void learn_patterns(weft_tileset *tileset, const weft_sample_def *sample) {
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(tileset->pool));
    window_scan scan = {.tileset = tileset, .sample = sample, .windows = {.pool = scratch}};
    if (!scratch) {
        weft_pool_fail(tileset->pool, WEFT_ERROR_MEMORY, "out of memory");
    } else if (scan_windows(&scan) && sample->ground && sample->wrap) {
        tileset->pattern_traits.items[scan.newest].ground = true;
        tileset->ground_overhangs = true;
    }
    weft_pool_free(scratch);
}

void weft_tileset_learn(weft_tileset *tileset, const weft_sample_def *def) {
    if (!weft_tileset_usable(tileset) || !check_model(tileset, def) ||
        !check_ground(tileset, def) || !check_cells(tileset, def))
        return;
    weft_sample_def sample = *def;
    sample.images = def->images ? def->images : 1;
    tileset->sample_count++;
    tileset->pattern_size = def->pattern;
    tileset->neighbors = def->neighbors;
    tileset->grounded |= def->ground;
    if (def->pattern)
        learn_patterns(tileset, &sample);
    else
        learn_pairs(tileset, &sample);
}
