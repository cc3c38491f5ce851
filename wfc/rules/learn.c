// Checks a sample, and hands it to the model that is to learn from it.
#include "learn.h"

enum { MAX_SAMPLE_CELLS = 4096 * 4096 };

static bool check_model(weft_tileset *tileset, const weft_sample_def *def) {
    weft_pool *pool = tileset->pool;
    if ((def->pattern == 0) == (def->neighbors == 0))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "a sample needs either a pattern size or a number of neighbors");
    if (def->pattern > WEFT_MAX_PATTERN_SIZE)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT, "the pattern size can be at most %d, not %u",
                              WEFT_MAX_PATTERN_SIZE, def->pattern);
    if (tileset->grid == WEFT_GRID_SQUARE && def->neighbors != 0 && def->neighbors != 4 &&
        def->neighbors != 8)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "neighbors must be 4 or 8, not %u",
                              def->neighbors);
    if (def->images > ALL_IMAGES)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "a sample has only %d images", SAMPLE_IMAGES);
    if (tileset->sockets.keys.count > 0)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "a tileset with sockets cannot also learn from a sample");
    if (tileset->samples.count > 0 &&
        (def->pattern != tileset->pattern_size || def->neighbors != tileset->neighbors))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "all samples need the same pattern size or number of neighbors");
    return true;
}

static bool check_grid(weft_tileset *tileset, const weft_sample_def *def) {
    weft_grid grid = tileset->grid;
    const char *fault = NULL;
    if (grid == WEFT_GRID_GRAPH)
        fault = "a graph has no sample; allow its pairs one by one";
    else if (grid != WEFT_GRID_CUBE && def->depth > 1)
        fault = "only a sample of cubes has a depth";
    else if (weft_grid_is_hex(grid) && def->pattern)
        fault = "hexagons have no NxN patterns; learn their 6 neighbors";
    else if (weft_grid_is_hex(grid) && def->images > 1)
        fault = "a sample of hexagons is learnt as drawn, with no symmetry";
    else if (grid != WEFT_GRID_SQUARE && def->neighbors != 0 && def->neighbors != 6)
        fault = "hexagons and cubes have 6 neighbors";
    else if (grid == WEFT_GRID_CUBE && WEFT_MAX(def->depth, 1) < def->pattern)
        fault = "the sample has fewer layers than a pattern; use a smaller pattern size";
    return !fault || weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT, "%s", fault);
}

static bool check_ground(weft_tileset *tileset, const weft_sample_def *def) {
    if (tileset->grid == WEFT_GRID_CUBE)
        return true;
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
    if (count <= MAX_SAMPLE_CELLS)
        count *= WEFT_MAX(def->depth, 1);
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
    uint64_t gaps = 0;
    for (uint32_t cell = 0; cell < count; cell++)
        if (def->cells[cell] == WEFT_NONE)
            gaps++;
        else if (def->cells[cell] >= tileset->tiles.count)
            return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                                  "the sample has tile number %u at [%u, %u], but the tileset has "
                                  "%zu tiles",
                                  def->cells[cell], cell % def->width, cell / def->width,
                                  tileset->tiles.count);
    return gaps < count || weft_pool_fail(pool, WEFT_ERROR_INPUT, "the sample is empty");
}

static bool keep_sample(weft_tileset *tileset, const weft_sample_def *sample) {
    kept_sample kept = {.width = (int32_t)sample->width,
                        .height = (int32_t)sample->height,
                        .depth = (int32_t)sample->depth,
                        .images = sample->images,
                        .wrap = sample->wrap,
                        .stagger_even = sample->stagger_even};
    uint16_t *tiles = WEFT_NEW(tileset->pool, uint16_t, sample_cells(&kept));
    for (size_t cell = 0; tiles && cell < sample_cells(&kept); cell++)
        tiles[cell] = base_tile(tileset, sample->cells[cell]);
    kept.tiles = tiles;
    return tiles && WEFT_PUSH(tileset->pool, tileset->samples, kept);
}

void weft_tileset_learn(weft_tileset *tileset, const weft_sample_def *def) {
    def = def ? def : &(weft_sample_def){0};
    if (!weft_tileset_usable(tileset) || !check_model(tileset, def) || !check_grid(tileset, def) ||
        !check_ground(tileset, def) || !check_cells(tileset, def) ||
        !WEFT_POOL_CHECK_RESERVED(tileset->pool, weft_sample_def, def))
        return;
    weft_sample_def sample = *def;
    sample.images = def->images ? def->images : 1;
    sample.depth = WEFT_MAX(def->depth, 1);
    if (!keep_sample(tileset, &sample))
        return;
    tileset->pattern_size = def->pattern;
    tileset->neighbors = def->neighbors;
    tileset->grounded |= def->ground;
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(tileset->pool));
    if (scratch)
        (def->pattern ? weft_learn_patterns : weft_learn_neighbors)(tileset, &sample, scratch);
    weft_error error;
    if (!weft_pool_ok(scratch, &error))
        weft_pool_fail(tileset->pool, error.status, "%s", error.message);
    weft_pool_free(scratch);
}
