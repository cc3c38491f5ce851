// Biomes from a field of heights, and rivers that run down it.
#ifndef WEFT_BIOMES_H
#define WEFT_BIOMES_H

#include <weft/ways.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_BANDS 32
#define WEFT_MAX_NOISE_SCALE 65536
#define WEFT_MAX_NOISE_DETAIL 8

// Smooth random heights, which are spread evenly from 0 to 1.
typedef struct weft_noise {
    uint32_t scale;  // about how many cells lie between a peak and a valley; 0 for no noise
    uint32_t detail; // how many ever finer layers are added up; 0 means 3
    uint32_t seed;   // without `has_seed`, the noise follows the seed of the map
    bool has_seed;
    double share; // of the noise, where it is mixed with heights; 0 means a half
} weft_noise;

// The heights above those of the band before it.
typedef struct weft_band {
    weft_names tiles; // NULL leaves the weights alone there
    double up_to;     // bands without one, which is 0, share what is left evenly
} weft_band;

typedef struct weft_biomes_def {
    // NULL, or a grid of heights from 0 to 1, row by row, which is stretched smoothly over the map.
    const double *heights;
    weft_point size;
    weft_noise noise;
    const weft_band *bands; // lowest first
    size_t band_count;
    double strength; // 0 means 1, which follows the bands closely
    uint64_t reserved[4];
} weft_biomes_def;

// Favours, in each cell, the tiles of the band that its height is in. It forbids nothing.
WEFT_API weft_constraint weft_map_biomes(weft_map *map, const weft_biomes_def *def);

typedef struct weft_downhill_def {
    weft_way way;
    weft_names to;   // the tiles in which it may end
    double above;    // the least height at which it may begin; only with a `via`
    double below;    // the greatest height at which it may end; 0 means any
    uint32_t biomes; // whose heights these are, counting the map's earlier biomes from 0
    uint64_t reserved[4];
} weft_downhill_def;

// From every cell of the way, a walk that never climbs leads to one of `to`. On level ground it
// heads for the nearest drop. A way with a `via` also never splits, nor goes on beyond `to`.
//
// If the heights follow the map's seed, so does what this allows: "impossible" is then proved for
// that seed alone, and weft_map_verify, which knows no seed, passes over this constraint.
WEFT_API weft_constraint weft_map_downhill(weft_map *map, const weft_downhill_def *def);

WEFT_END_DECLS

#endif
