// Stamps: a drawing, such as a room or a set piece, that occurs in a map so many times.
#ifndef WEFT_STAMP_H
#define WEFT_STAMP_H

#include <weft/map.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_STAMP_CELLS 16384

typedef struct weft_drawing {
    // Numbered as a map's cells are, and on hexagons staggered as they are. Each is NULL for any
    // tile, or lists names and tags. Those match every pose, unless they end in one: "bend@0" is as
    // drawn, "bend@90" turned clockwise, and "bend@m90" mirrored first.
    const weft_names *cells;
    weft_point size; // its z may be left 0
} weft_drawing;

typedef struct weft_stamp_def {
    weft_drawing drawing;
    // Where the cells that are not NULL must lie. WEFT_AT gives the north-west corner instead, or
    // on hexagons the westmost of the northmost cells that are not NULL.
    weft_place place;
    uint32_t min, max;
    bool has_max; // needed only for a maximum of 0, which otherwise means none
    bool rotate, mirror;
    uint64_t reserved[4];
} weft_stamp_def;

// The drawing occurs that many times in the place. Occurrences may overlap, and those that come
// about by chance count too. Turned or mirrored drawings that are alike count once.
WEFT_API weft_constraint weft_map_stamp(weft_map *map, const weft_stamp_def *def);

WEFT_END_DECLS

#endif
