// Constraints on how tiles are laid out: how many, how far apart, in what runs, how symmetric, and
// where they are likely. As everywhere, `tiles` are names or tags and cover all poses.
#ifndef WEFT_LAYOUT_H
#define WEFT_LAYOUT_H

#include <weft/map.h>

WEFT_BEGIN_DECLS

// All the bounds are inclusive. A share is the count divided by the number of cells in the place.
typedef struct weft_count_def {
    weft_place place;
    weft_names tiles;
    uint32_t min, max;
    double min_share, max_share;
    bool has_max, has_max_share; // needed only for a maximum of 0, which otherwise means none
    uint64_t reserved[4];
} weft_count_def;

// That many cells of the place hold one of the tiles. They are spread evenly over it, and the
// tiles' weights are overruled only as far as the bounds require.
WEFT_API weft_constraint weft_map_count(weft_map *map, const weft_count_def *def);

typedef struct weft_apart_def {
    weft_names tiles;
    weft_names others; // NULL means `tiles` again
    uint32_t min_distance;
    uint64_t reserved[4];
} weft_apart_def;

// A cell with one of `tiles` is at least that many steps from any other cell with one of `others`,
// whatever lies between them.
WEFT_API weft_constraint weft_map_apart(weft_map *map, const weft_apart_def *def);

#define WEFT_MAX_NEAR_DISTANCE 250

typedef struct weft_near_def {
    weft_names tiles, others;
    uint32_t max_distance;
    uint64_t reserved[4];
} weft_near_def;

// A cell with one of `tiles` is at most that many steps from some cell with one of `others`, which
// may be itself, whatever lies between them.
WEFT_API weft_constraint weft_map_near(weft_map *map, const weft_near_def *def);

enum { WEFT_AXIS_X = 1, WEFT_AXIS_Y = 2, WEFT_AXIS_Z = 4 };

typedef struct weft_run_def {
    weft_names tiles;
    uint32_t max;
    uint32_t axes; // 0 means all, which on hexagons are three
    uint32_t min;
    bool has_min, has_max; // needed only for a bound of 0. With neither bound, the maximum is 0
    uint64_t reserved[3];
} weft_run_def;

// No straight run of the tiles is shorter than `min` or longer than `max`. One that goes right
// round a wrapped map has no end: it is too long, and never too short.
WEFT_API weft_constraint weft_map_run(weft_map *map, const weft_run_def *def);

typedef enum weft_symmetry {
    WEFT_LEFT_RIGHT = 1,
    WEFT_TOP_BOTTOM = 2,
    WEFT_HALF_TURN = WEFT_LEFT_RIGHT | WEFT_TOP_BOTTOM,
} weft_symmetry;

// The map is its own image. Where a tile has no pose that is its image, it stands for itself if its
// sockets allow, and otherwise faces any tile that has the image's sockets. It is an error if the
// map's own outline, with its holes and its staggered hexagons, lacks the symmetry.
WEFT_API weft_constraint weft_map_symmetry(weft_map *map, weft_symmetry symmetry);

#define WEFT_MAX_FACTOR 65535

typedef struct weft_weights_def {
    weft_names tiles;
    // A grid of factors, row by row, which is stretched over the map. Its size's z may be left 0.
    const double *factors;
    weft_point size;
    uint64_t reserved[4];
} weft_weights_def;

// Multiplies the tiles' weights, cell by cell. It forbids nothing: with a factor of 0 they are
// chosen only where nothing else can be.
WEFT_API weft_constraint weft_map_weights(weft_map *map, const weft_weights_def *def);

WEFT_END_DECLS

#endif
