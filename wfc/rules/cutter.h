// A large tile while it is cut into pieces.
#ifndef WEFT_RULES_CUTTER_H
#define WEFT_RULES_CUTTER_H

#include "source.h"

typedef struct drawn_piece {
    weft_point at;
    weft_point offset;                // from the first piece
    uint32_t neighbors[MOST_SOCKETS]; // other pieces, or WEFT_NONE
    source_pose sides;                // its sockets
} drawn_piece;

typedef struct cutter {
    weft_tileset *tileset;
    const weft_tile_def *def;
    weft_topology box; // of the footprint
    WEFT_ARRAY(drawn_piece) pieces;
    weft_tile like; // or WEFT_NONE
    // Each transform is one of the whole's `poses` after a symmetry, which leaves it as it is.
    uint32_t poses[MOST_TRANSFORMS], pose_count;
    uint32_t pose_of[MOST_TRANSFORMS], symmetry_of[MOST_TRANSFORMS]; // by transform, or WEFT_NONE
    uint32_t *shuffles; // by symmetry, then piece: the piece whose place it takes
} cutter;

// footprints.c

// Lists the pieces, with their sockets. Returns false with an error in the tileset.
bool weft_read_footprint(cutter *job);

// The piece at an offset from the first, or WEFT_NONE.
uint32_t weft_find_piece(const cutter *job, weft_point offset);

#endif
