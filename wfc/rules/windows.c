// Learns the patterns of the overlapping model from a sample's windows.
//
// Most windows repeat an earlier one, so the images of each distinct window are drawn only once.
// The rows under a line of windows are laid out column by column. Every window is then a stretch of
// that strip, and is looked up where it lies.
#include <weft/bits.h>

#include "learn.h"

enum {
    MAX_CELLS = WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE,
    EXAMPLE_MAP_SIDE = 48
};

typedef struct window_traits {
    sightings seen;
    uint16_t patterns[SAMPLE_IMAGES]; // by image
} window_traits;

typedef struct window_scan {
    weft_tileset *tileset;
    const weft_sample_def *sample;
    uint32_t columns, rows, layers; // of windows
    uint32_t depth;                 // of a window
    size_t cells;                   // in a window
    uint16_t *strip;
    uint16_t source[SAMPLE_IMAGES][MAX_CELLS]; // by image and cell of a pattern: the window's cell
    weft_catalog windows;
    WEFT_ARRAY(window_traits) traits; // by window
    size_t earlier;                   // how many patterns other samples gave
    uint32_t newest;                  // the last pattern that was new to this sample
} window_scan;

static void trace_image(uint16_t *source, uint32_t size, uint32_t depth, uint32_t image) {
    for (uint32_t y = 0; y < size; y++) {
        for (uint32_t x = 0; x < size; x++) {
            uint32_t from_x = image % 2 ? size - 1 - x : x;
            uint32_t from_y = y;
            for (uint32_t turn = 0; turn < image / 2; turn++) {
                uint32_t turned_x = size - 1 - from_y;
                from_y = from_x;
                from_x = turned_x;
            }
            for (uint32_t z = 0; z < depth; z++)
                source[(z * size + y) * size + x] =
                    (uint16_t)((from_x * size + from_y) * depth + z);
        }
    }
}

static uint32_t add_pattern(window_scan *scan, const uint16_t *tiles) {
    weft_tileset *tileset = scan->tileset;
    uint32_t pattern = weft_catalog_add(&tileset->patterns, tiles, scan->cells * sizeof *tiles);
    if (pattern == WEFT_NONE ||
        (pattern == tileset->pattern_traits.count &&
         !WEFT_PUSH(tileset->pool, tileset->pattern_traits, (pattern_traits){.ground = false})))
        return WEFT_NONE;
    pattern_traits *traits = &tileset->pattern_traits.items[pattern];
    if (traits->last_sample != tileset->samples.count)
        scan->newest = pattern;
    traits->last_sample = (uint32_t)tileset->samples.count;
    return pattern;
}

static bool add_images(window_scan *scan, const uint16_t *window) {
    window_traits traits = {.patterns = {0}};
    WEFT_EACH_BIT (image, &(uint64_t){scan->sample->images}, 1) {
        uint16_t tiles[MAX_CELLS];
        for (size_t cell = 0; cell < scan->cells; cell++)
            tiles[cell] = window[scan->source[image][cell]];
        uint32_t pattern = add_pattern(scan, tiles);
        if (pattern == WEFT_NONE)
            return false;
        traits.patterns[image] = (uint16_t)pattern;
    }
    return WEFT_PUSH(scan->windows.pool, scan->traits, traits);
}

// Says what the whole sample would come to if it went on as its first windows have.
static bool refuse_patterns(const window_scan *scan, uint32_t read) {
    size_t reached = scan->tileset->patterns.keys.count;
    uint32_t total = scan->columns * scan->rows * scan->layers;
    unsigned long long expected =
        scan->earlier + (uint64_t)(reached - scan->earlier) * total / read;
    unsigned long long bytes = expected * EXAMPLE_MAP_SIDE * EXAMPLE_MAP_SIDE / 8;
    return weft_pool_fail(scan->tileset->pool, WEFT_ERROR_LIMIT,
                          "too many patterns: %zu in the first %u of the sample's %u windows, and "
                          "the limit is %d. At that rate there are about %llu, and the cells of a "
                          "%dx%d map alone would take about %llu MB. Use fewer colours or tiles, a "
                          "smaller sample, a smaller pattern size or less symmetry",
                          reached, read, total, WEFT_MAX_PATTERNS, expected, EXAMPLE_MAP_SIDE,
                          EXAMPLE_MAP_SIDE, (bytes + 999999) / 1000000);
}

static bool is_on_ground(const window_scan *scan, uint32_t top, uint32_t layer) {
    if (scan->tileset->grid == WEFT_GRID_CUBE)
        return layer == 0;
    return !scan->sample->wrap && top + 1 == scan->rows;
}

static bool has_gap(const uint16_t *tiles, size_t count) {
    bool found = false;
    for (size_t k = 0; k < count; k++)
        found |= tiles[k] == SAMPLE_GAP;
    return found;
}

static bool scan_row(window_scan *scan, uint32_t row) {
    const weft_sample_def *sample = scan->sample;
    size_t size = sample->pattern;
    uint32_t top = row % scan->rows, layer = row / scan->rows;
    for (uint32_t z = 0; z < scan->depth; z++)
        for (uint32_t y = 0; y < size; y++)
            for (uint32_t x = 0; x < scan->columns + size - 1; x++)
                scan->strip[(x * size + y) * scan->depth + z] =
                    sample_tile(scan->tileset, sample, x, top + y, layer + z);
    bool on_ground = sample->ground && is_on_ground(scan, top, layer);
    bool has_gaps = has_gap(scan->strip, (scan->columns + size - 1) * size * scan->depth);
    for (uint32_t left = 0; left < scan->columns; left++) {
        const uint16_t *tiles = scan->strip + left * size * scan->depth;
        if (has_gaps && has_gap(tiles, scan->cells))
            continue;
        uint32_t window = weft_catalog_add(&scan->windows, tiles, scan->cells * sizeof *tiles);
        if (window == WEFT_NONE || (window >= scan->traits.count && !add_images(scan, tiles)))
            return false;
        if (scan->tileset->patterns.keys.count > WEFT_MAX_PATTERNS)
            return refuse_patterns(scan, row * scan->columns + left + 1);
        note_sighting(&scan->traits.items[window].seen, on_ground);
    }
    return true;
}

static void tally_patterns(const window_scan *scan) {
    pattern_traits *patterns = scan->tileset->pattern_traits.items;
    for (size_t k = 0; k < scan->traits.count; k++) {
        const window_traits *window = &scan->traits.items[k];
        WEFT_EACH_BIT (image, &(uint64_t){scan->sample->images}, 1)
            add_sightings(&patterns[window->patterns[image]].seen, window->seen,
                          scan->tileset->grid, image);
    }
    if (scan->sample->ground && scan->sample->wrap && scan->tileset->grid != WEFT_GRID_CUBE) {
        patterns[scan->newest].ground = true;
        scan->tileset->ground_overhangs = true;
    }
}

bool weft_learn_patterns(weft_tileset *tileset, const weft_sample_def *sample, weft_pool *scratch) {
    size_t size = sample->pattern;
    uint32_t margin = sample->wrap ? 0 : sample->pattern - 1;
    uint32_t depth = tileset->grid == WEFT_GRID_CUBE ? sample->pattern : 1;
    window_scan scan = {
        .tileset = tileset,
        .sample = sample,
        .columns = sample->width - margin,
        .rows = sample->height - margin,
        .layers = sample->depth - depth + 1,
        .depth = depth,
        .cells = size * size * depth,
        .strip = WEFT_NEW(scratch, uint16_t, (sample->width + size) * size * depth),
        .windows = {.pool = scratch},
        .earlier = tileset->patterns.keys.count,
    };
    if (!scan.strip)
        return false;
    for (uint32_t image = 0; image < SAMPLE_IMAGES; image++)
        trace_image(scan.source[image], sample->pattern, depth, image);
    for (uint32_t row = 0; row < scan.rows * scan.layers; row++)
        if (!scan_row(&scan, row))
            return false;
    if (scan.traits.count == 0)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "every %zux%zu part of the sample has a gap; paint more of it, or "
                              "use a smaller pattern size",
                              size, size);
    tally_patterns(&scan);
    return true;
}
