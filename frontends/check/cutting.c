// Finds where the tiles of a level's picture really start: cut there, the fewest of them differ.
#include <weft/catalog.h>

#include "checker.h"

// Pixels that are looked at along each side, for each place that is tried.
enum { MOST_PIXELS = 512, FEWEST_CELLS = 16 };

typedef struct picture {
    const weft_checker *checker;
    const weft_sample_def *sample;
    uint32_t tile[2], cells[2]; // across and down: the pixels of a tile, and the tiles that are cut
    const weft_image **arts;    // by tile
} picture;

static uint64_t hash_tile(const picture *level, uint32_t left, uint32_t top) {
    uint64_t hash = 0;
    for (uint32_t y = top; y < top + level->tile[1]; y++)
        for (uint32_t x = left; x < left + level->tile[0]; x++) {
            const weft_image *art =
                level->arts[level->sample->cells[y / level->tile[1] * level->sample->width +
                                                 x / level->tile[0]]];
            uint32_t pixel = 0;
            memcpy(&pixel, &art->pixels[y % level->tile[1] * art->width + x % level->tile[0]],
                   sizeof pixel);
            hash = (hash ^ hash >> 32 ^ pixel) * UINT64_C(0x9e3779b97f4a7c15);
        }
    return hash;
}

static size_t count_different(const picture *level, const uint32_t shift[2]) {
    weft_pool *pool = weft_pool_new(weft_pool_allocator(level->checker->pool));
    weft_catalog known = {.pool = pool};
    for (uint32_t cell = 0; pool && cell < level->cells[0] * level->cells[1]; cell++)
        weft_catalog_add(
            &known,
            &(uint64_t){hash_tile(level, cell % level->cells[0] * level->tile[0] + shift[0],
                                  cell / level->cells[0] * level->tile[1] + shift[1])},
            sizeof(uint64_t));
    if (!weft_pool_ok(pool, NULL))
        weft_pool_fail(level->checker->pool, WEFT_ERROR_MEMORY, "out of memory");
    weft_pool_free(pool);
    return known.keys.count;
}

// Each axis can be settled by itself, since a wrong shift along one hides no gain along the other.
// `least` is the count at `best` to begin with.
static size_t find_shift(const picture *level, uint32_t best[2], size_t least) {
    for (size_t axis = 0; axis < 2; axis++)
        for (uint32_t tried[2] = {best[0], 0}; ++tried[axis] < level->tile[axis] &&
                                               !weft_is_interrupted(level->checker->interrupt);) {
            size_t count = count_different(level, tried);
            if (count < least)
                memcpy(best, tried, sizeof tried);
            least = WEFT_MIN(least, count);
        }
    return least;
}

// A model may have given some tiles other art.
static bool find_arts(picture *level) {
    size_t count = weft_rules_tile_count(level->checker->rules);
    level->arts = WEFT_NEW(level->checker->pool, const weft_image *, count);
    for (size_t cell = 0;
         level->arts && cell < (size_t)level->sample->width * level->sample->height; cell++) {
        weft_tile tile = level->sample->cells[cell];
        const weft_image *art = level->arts[tile] = weft_look_of_tile(level->checker, tile)->image;
        if (!art || art->width != level->tile[0] || art->height != level->tile[1])
            return false;
    }
    return level->arts != NULL;
}

void weft_check_cutting(weft_checker *checker) {
    weft_sheet_options cut = checker->design->cutting;
    const weft_sample_def *sample = checker->design->samples.items;
    if (!checker->from_sample || cut.tile_width == 0 || checker->design->samples.count == 0)
        return;
    picture level = {checker,
                     sample,
                     {cut.tile_width, cut.tile_height},
                     {WEFT_MIN(sample->width - 1, MOST_PIXELS / cut.tile_width),
                      WEFT_MIN(sample->height - 1, MOST_PIXELS / cut.tile_height)},
                     NULL};
    size_t cells = (size_t)level.cells[0] * level.cells[1];
    if (cells < FEWEST_CELLS || !find_arts(&level))
        return;
    uint32_t shift[2] = {0};
    size_t now = count_different(&level, shift), least = find_shift(&level, shift, now);
    weft_finding finding = {WEFT_FINDING_OFF_GRID, true, WEFT_NONE,
                            "the picture is cut across its tiles, so few of them are alike", NULL};
    if (4 * least <= 3 * now) {
        finding.remedy = WEFT_SAY(checker, "cut it where they start, with --offset %u,%u",
                                  (cut.offset_x + shift[0]) % cut.tile_width,
                                  (cut.offset_y + shift[1]) % cut.tile_height);
    } else if (10 * now >= 9 * cells &&
               !weft_has_finding(checker, WEFT_FINDING_NEAR_TWINS, WEFT_NONE)) {
        finding.message =
            "hardly two of the picture's tiles are alike, so a map can only repeat it";
        finding.remedy =
            "check --tile-size; if the picture was scaled or saved as a JPEG, try --tolerance 32";
    }
    if (finding.remedy)
        weft_add_finding(checker, finding);
}
