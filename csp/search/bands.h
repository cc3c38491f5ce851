// Left to itself, the lowest rank spreads over a large map in tendrils, which miss the cache at
// each decision and close off holes of every size. A hole that cannot be filled then needs a patch
// that reaches open ground, however far that is. So a search that patches takes each large block a
// band at a time, and open ground is never further away than the band's edge.
//
// Whatever the search likes least is put off until the end of a band, and gathers along its edge.
// So the edge is as ragged as a coast, and what gathers there looks like one.
#ifndef WEFT_SEARCH_BANDS_H
#define WEFT_SEARCH_BANDS_H

#include "../engine/store.h"

enum { BAND = 1 << 16 }; // variables, on average

typedef struct bands {
    uint32_t longest; // of the blocks, or 0 if none is taken in bands
    uint32_t row;     // its length, or 1 if the edge is straight
    uint32_t depth;   // the rows that the edge ranges over
    uint32_t opened;
    uint8_t *edge; // by column: how many of those rows are inside the latest band
} bands;

// Returns false if out of memory.
bool weft_bands_init(bands *made, weft_store *store, bool wanted);

// Draws the edge of the next band.
void weft_bands_advance(bands *all, weft_random *random);

static inline bool is_banded(const bands *all, const var_block *block) {
    return all->longest > 0 && block->count > BAND;
}

// Places in a block. All before a band's fringe are inside it, and all after it are outside.
static inline int64_t fringe_start(const bands *all, uint32_t band) {
    return ((int64_t)band * BAND / all->row - all->depth / 2) * all->row;
}

static inline int64_t fringe_end(const bands *all, uint32_t band) {
    return fringe_start(all, band) + (int64_t)all->depth * all->row;
}

static inline bool bands_remain(const bands *all) {
    return all->longest > 0 && fringe_start(all, all->opened) < all->longest;
}

#endif
