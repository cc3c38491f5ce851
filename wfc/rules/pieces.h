// The pieces of large tiles, for the rest of the adapter.
//
// The palette lists a large tile piece by piece, and each piece in all the poses of the whole.
#ifndef WEFT_RULES_PIECES_H
#define WEFT_RULES_PIECES_H

#include <weft/large.h>

#include "../topology/offsets.h"
#include "compiled.h"

// What is known of one palette entry. Those of ordinary tiles are all zero.
typedef struct large_piece {
    weft_piece part;
    weft_point offset;   // from the first piece, as the whole lies
    uint32_t pose_count; // of the whole, and so the step from one piece to the next
    // By side: the entry that must lie beyond it, across a *joint*; or WEFT_NONE on the outline.
    uint32_t partners[MOST_SOCKETS];
    // By transform: the entry that looks like this one moved, or WEFT_NONE. Where the whole is
    // symmetric that is another piece.
    uint32_t images[MOST_TRANSFORMS];
} large_piece;

// NULL for an ordinary tile.
static inline const large_piece *large_piece_of(const weft_rules *rules, uint32_t pose) {
    return rules->pieces && rules->pieces[pose].part.count > 0 ? &rules->pieces[pose] : NULL;
}

// The entry that must lie beyond a side, or WEFT_NONE.
static inline uint32_t partner_of(const weft_rules *rules, uint32_t pose, uint32_t side) {
    const large_piece *piece = large_piece_of(rules, pose);
    return piece && side < weft_grid_socket_count(rules->grid) ? piece->partners[side] : WEFT_NONE;
}

// Another piece of the same whole, lying the same way.
static inline const large_piece *fellow_of(const large_piece *piece, uint32_t index) {
    return piece + ((ptrdiff_t)index - (ptrdiff_t)piece->part.index) * (ptrdiff_t)piece->pose_count;
}

// The entry that a transform makes of one, or WEFT_NONE.
static inline uint32_t moved_entry(const weft_rules *rules, uint32_t pose, uint32_t transform) {
    weft_pose own = rules->poses[pose].pose;
    if (large_piece_of(rules, pose))
        return rules->pieces[pose].images[transform];
    return rules->tiles[own.tile]
        .pose_of[transform_then(rules->grid, transform_of(rules->grid, own), transform)];
}

#endif
