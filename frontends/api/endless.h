// An endless world, and the bands of rows in which a large region of it is made.
#ifndef WEFT_API_ENDLESS_H
#define WEFT_API_ENDLESS_H

#include <weft/world.h>

#include "generator.h"

// It bounds the memory that a row of blocks takes.
enum { WEFT_MAX_REGION_SIDE = 1 << 16 };

typedef struct weft_bands weft_bands;

struct weft_endless {
    weft_handle handle;
    weft_generator *generator; // the original's
    weft_endless *original;    // that owns the world, or NULL if this one does
    weft_world *world;
    uint64_t seed;
    size_t cache_bytes;
    weft_world_cache *cache; // once cells have been read
    weft_bands *bands;       // of the region last written, for its next format
};

// bands.c

// With `streamed`, a large region takes several bands; without, it is one. Returns NULL on failure.
weft_bands *weft_bands_new(const weft_endless *world, weft_rect region, bool streamed,
                           weft_error *error);
void weft_bands_free(weft_bands *bands);

// Whether they will do for that region. `bands` may be NULL.
bool weft_bands_suit(const weft_bands *bands, weft_rect region, bool streamed);

// A weft_row_reader. If there is only one band, the first row leads on to all the others.
const uint32_t *weft_bands_row(void *user, uint32_t y, weft_error *error);

bool weft_bands_are_one(const weft_bands *bands);

// The blocks that overlap the rows made so far. `bands` may be NULL.
weft_world_tally weft_bands_tally(const weft_bands *bands);

#endif
