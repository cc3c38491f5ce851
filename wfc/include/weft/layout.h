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
    bool has_max, has_max_share;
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

enum { WEFT_AXIS_X = 1, WEFT_AXIS_Y = 2 };

typedef struct weft_run_def {
    weft_names tiles;
    uint32_t max;
    uint32_t axes; // 0 means all
    uint64_t reserved[4];
} weft_run_def;

// No straight run of the tiles is longer than `max`. One that goes right round a wrapped map has
// no end, and is too long.
WEFT_API weft_constraint weft_map_run(weft_map *map, const weft_run_def *def);

WEFT_END_DECLS

#endif
