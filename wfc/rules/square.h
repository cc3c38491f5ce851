// The sides and symmetries of a square cell.
//
// A transform is the number turns * 2 + mirrored: mirror left to right, then turn clockwise.
#ifndef WEFT_RULES_SQUARE_H
#define WEFT_RULES_SQUARE_H

#include <weft/tileset.h>

enum { SQUARE_SIDES = 4, TRANSFORMS = 8, ALL_TRANSFORMS = (1 << TRANSFORMS) - 1 };

static inline bool mask_has(uint32_t mask, uint32_t member) {
    return (mask >> member) & 1;
}

static inline uint32_t transform_of(weft_pose pose) {
    return pose.turns % 4U * 2 + pose.mirrored;
}

// What comes of `first` followed by `second`. A mirror reverses the turns made before it.
static inline uint32_t transform_then(uint32_t first, uint32_t second) {
    uint32_t turns = second / 2 + (second % 2 ? 4 - first / 2 : first / 2);
    return turns % 4 * 2 + (first + second) % 2;
}

// Where a transform takes a side or a diagonal.
static inline uint32_t transform_side(uint32_t transform, uint32_t side) {
    uint32_t first = side < SQUARE_SIDES ? WEFT_NORTH : WEFT_NORTHEAST;
    uint32_t place = side - first;
    if (transform % 2)
        place = (first == WEFT_NORTH ? 4 : 3) - place;
    return first + (place + transform / 2) % 4;
}

static inline uint32_t opposite_side(uint32_t side) {
    return side ^ 2;
}

#endif
