// Finds what is wrong with a sample as it was saved, or with how it is learnt.
#include <stdlib.h>

#include "../model/design/art.h"
#include "checker.h"

// Colours that are meant to differ do so by more. A copy is much rarer than its original.
enum { NEAR_COLOR = 12, NEAR_ART = 16, RARER = 4, MOST_ORIGINALS = 512 };

static uint32_t common_divisor(uint32_t one, uint32_t other) {
    while (other > 0) {
        uint32_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

// The side of the largest blocks of one tile that the sample is made of, or 1 if it is plain.
static uint32_t block_side(const weft_sample_def *sample) {
    uint32_t side = common_divisor(sample->width, sample->height);
    bool is_plain = true;
    for (uint32_t cell = 1; side > 1 && cell < sample->width * sample->height; cell++) {
        uint32_t x = cell % sample->width, y = cell / sample->width;
        if (x > 0 && sample->cells[cell] != sample->cells[cell - 1])
            side = common_divisor(side, x);
        if (y > 0 && sample->cells[cell] != sample->cells[cell - sample->width])
            side = common_divisor(side, y);
        is_plain &= sample->cells[cell] == *sample->cells;
    }
    return is_plain ? 1 : side;
}

// Blocks that are smaller than a pattern may well be meant.
static void check_blocks(weft_checker *checker, const weft_sample_def *sample) {
    uint32_t side = block_side(sample),
             times = side * WEFT_MAX(checker->design->cutting.pixel_size, 1);
    if (side > 1)
        weft_add_finding(
            checker,
            (weft_finding){
                WEFT_FINDING_ENLARGED, side > WEFT_MAX(sample->pattern, 2), WEFT_NONE,
                WEFT_SAY(checker,
                         "the sample is made of blocks of %ux%u pixels, as if it had been "
                         "enlarged, so its patterns see little of it",
                         times, times),
                WEFT_SAY(checker, "read each block as one cell, with --pixel-size %u", times)});
}

typedef struct tally {
    weft_tile tile;
    uint64_t count;
    weft_image art;
} tally;

static int commonest_first(const void *left, const void *right) {
    const tally *one = left, *other = right;
    if (one->count != other->count)
        return one->count > other->count ? -1 : 1;
    return (one->tile > other->tile) - (one->tile < other->tile);
}

// A colour counts as a picture of one pixel. NULL if out of memory.
static tally *count_tiles(const weft_checker *checker, size_t count) {
    tally *tiles = WEFT_NEW(checker->pool, tally, count);
    for (weft_tile tile = 0; tiles && tile < count; tile++) {
        const weft_look *look = weft_look_of_tile(checker, tile);
        tiles[tile] = (tally){
            tile, 0, look->image ? *look->image : (weft_image){1, 1, (weft_color *)look->color}};
    }
    for (size_t index = 0; tiles && index < checker->design->samples.count; index++) {
        const weft_sample_def *sample = &checker->design->samples.items[index];
        for (size_t cell = 0; cell < (size_t)sample->width * sample->height; cell++)
            tiles[sample->cells[cell]].count++;
    }
    if (tiles)
        qsort(tiles, count, sizeof *tiles, commonest_first);
    return tiles;
}

// How far a tile is from the nearest of the originals that it may be a copy of, or 0 if from none.
static uint32_t distance_to_original(const tally *originals, size_t count, const tally *copy) {
    bool is_color = copy->art.width * copy->art.height == 1;
    uint32_t most = is_color ? NEAR_COLOR : NEAR_ART, found = 0;
    for (const tally *each = originals; each < originals + count; each++) {
        bool is_rare = each->count >= RARER * copy->count || (!is_color && copy->count == 1);
        if (!is_rare || each->art.width != copy->art.width || each->art.height != copy->art.height)
            continue;
        uint32_t distance = weft_image_distance(&each->art, &copy->art, most);
        if (distance > 0 && distance <= most)
            most = found = distance;
    }
    return found;
}

static void check_twins(weft_checker *checker) {
    size_t count = weft_rules_tile_count(checker->rules), originals = 0, copies = 0, seen = 0;
    tally *tiles = count_tiles(checker, count);
    uint32_t farthest = 0;
    for (; tiles && seen < count && tiles[seen].count > 0; seen++) {
        uint32_t distance =
            tiles[seen].art.pixels ? distance_to_original(tiles, originals, &tiles[seen]) : 0;
        copies += distance > 0;
        farthest = WEFT_MAX(farthest, distance);
        if (distance == 0 && originals < MOST_ORIGINALS && tiles[seen].art.pixels)
            tiles[originals++] = tiles[seen];
    }
    if (copies > 0 && 10 * copies >= seen)
        weft_add_finding(
            checker,
            (weft_finding){WEFT_FINDING_NEAR_TWINS, 2 * copies >= seen && copies > 2, WEFT_NONE,
                           WEFT_SAY(checker,
                                    "%zu of the sample's %zu %s are rare and almost the same as "
                                    "another, so a map copies whatever lies round them",
                                    copies, seen,
                                    checker->design->named_by_color ? "colours" : "tiles"),
                           WEFT_SAY(checker, "merge them, with --tolerance %u", farthest)});
}

// In hundredths: how much of one line of cells has no like in the other.
static uint32_t unlikeness(const weft_checker *checker, const weft_tile *one,
                           const weft_tile *other, uint32_t count, size_t stride) {
    uint32_t *spare = WEFT_NEW(checker->pool, uint32_t, weft_rules_tile_count(checker->rules)),
             unlike = 0;
    for (size_t k = 0; spare && k < count; k++)
        spare[one[k * stride]]++;
    for (size_t k = 0; spare && k < count; k++) {
        unlike += spare[other[k * stride]] == 0;
        spare[other[k * stride]] -= spare[other[k * stride]] > 0;
    }
    weft_release(checker->pool, spare);
    return (uint32_t)(100 * (uint64_t)unlike / WEFT_MAX(count, 1));
}

// Its top is sky and its bottom is ground, while left and right are much alike.
static bool is_side_view(const weft_checker *checker, const weft_sample_def *sample) {
    const weft_tile *top = sample->cells;
    uint32_t width = sample->width, height = sample->height;
    return height > 3 &&
           unlikeness(checker, top, top + (size_t)(height - 1) * width, width, 1) >= 80 &&
           unlikeness(checker, top, top + width - 1, height, width) <= 50;
}

void weft_check_sample(weft_checker *checker) {
    const weft_design *design = checker->design;
    bool is_cut = design->from_sample && design->cutting.tile_width > 0;
    if (checker->grid != WEFT_GRID_SQUARE || !(design->named_by_color || is_cut) ||
        design->samples.count == 0)
        return;
    const weft_sample_def *first = design->samples.items;
    if (!is_cut)
        check_blocks(checker, first);
    check_twins(checker);
    if (first->images > 3 && is_side_view(checker, first))
        weft_add_finding(checker,
                         (weft_finding){WEFT_FINDING_SIDE_VIEW, false, WEFT_NONE,
                                        "the sample looks like a side view, but it is also learnt "
                                        "turned, so its ground will run up walls",
                                        "learn it upright, with --symmetry mirror --ground"});
}
