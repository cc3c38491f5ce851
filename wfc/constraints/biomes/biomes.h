// A field of heights over a map, and the bands of tiles that follow it.
#ifndef WEFT_BIOMES_BIOMES_H
#define WEFT_BIOMES_BIOMES_H

#include <weft/biomes.h>

#include "../../map/map_data.h"

// Heights run from 0 to TOP. They are whole numbers, so that they are the same on every machine.
enum { TOP = UINT16_MAX };

static inline uint16_t height_of(double share) {
    return (uint16_t)(share * TOP + 0.5);
}

// noise.c

// Where a cell lies along one axis.
typedef struct noise_axis {
    int64_t at;
    bool staggered; // by half a cell, as every other line of hexagons is
    int32_t period; // the length of a map that wraps, or 0
} noise_axis;

uint32_t weft_noise_at(const weft_noise *noise, uint64_t seed, noise_axis x, noise_axis y);

// heights.c

typedef struct height_field {
    const weft_map *map;
    const uint16_t *grid; // or NULL
    weft_point size;
    weft_noise noise;
    uint32_t noise_share; // out of TOP
    uint32_t number;      // among the map's fields, which gives each a noise of its own
} height_field;

// Returns false, and leaves an error in the model, if the definition makes no sense.
bool weft_heights_compile(weft_map *map, const weft_biomes_def *def, height_field *field);

uint32_t weft_height_at(const height_field *field, const weft_store *store, weft_cell cell);

static inline bool follows_seed(const height_field *field) {
    return field->noise.scale > 0 && !field->noise.has_seed;
}

// misfits.c

// A value's *misfit* in a band is how many bands away it belongs, in these units.
enum { BAND_MISFIT = 256 };

// By band, then by value. Running out of memory is an error of the model.
const uint16_t *weft_band_misfits(weft_map *map, const weft_band *bands, size_t band_count);

// biomes.c

typedef struct biomes_rule {
    height_field heights;
    uint16_t tops[WEFT_MAX_BANDS];
    uint32_t band_count;
    const uint16_t *misfits;
    const uint64_t *touching; // by band: the set of values that are not far off it
    uint32_t steepness; // the halvings of its weight that a whole band's misfit costs, times 256
} biomes_rule;

#endif
