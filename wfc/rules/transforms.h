// The symmetries of a cell.
//
// A transform is the number turns * 2 + mirrored: mirror left to right, then turn clockwise.
#ifndef WEFT_RULES_TRANSFORMS_H
#define WEFT_RULES_TRANSFORMS_H

#include <weft/tileset.h>

enum { SQUARE_SIDES = 4, MOST_SOCKETS = 6, MOST_TRANSFORMS = 12 };
enum { SAMPLE_IMAGES = 8, ALL_IMAGES = (1 << SAMPLE_IMAGES) - 1 };

static inline bool mask_has(uint32_t mask, uint32_t member) {
    return (mask >> member) & 1;
}

static inline uint32_t transform_count(weft_grid grid) {
    return 2 * weft_grid_turn_count(grid);
}

static inline uint32_t all_transforms(weft_grid grid) {
    return (UINT32_C(1) << transform_count(grid)) - 1;
}

static inline uint32_t transform_of(weft_grid grid, weft_pose pose) {
    return pose.turns % weft_grid_turn_count(grid) * 2 + pose.mirrored;
}

static inline weft_pose pose_moved_by(weft_tile tile, uint32_t transform) {
    return (weft_pose){tile, (uint8_t)(transform / 2), transform % 2 != 0};
}

// What comes of `first` followed by `second`. A mirror reverses the turns made before it.
static inline uint32_t transform_then(weft_grid grid, uint32_t first, uint32_t second) {
    uint32_t whole = weft_grid_turn_count(grid);
    uint32_t turns = second / 2 + (second % 2 ? whole - first / 2 : first / 2);
    return turns % whole * 2 + (first + second) % 2;
}

// Whether a side is the top or the bottom of a cube, which no transform moves.
static inline bool is_level_face(weft_grid grid, uint32_t side) {
    return grid == WEFT_GRID_CUBE && side >= WEFT_UP;
}

// Where a transform takes a side or a diagonal.
static inline uint32_t transform_side(weft_grid grid, uint32_t transform, uint32_t side) {
    if (grid == WEFT_GRID_GRAPH || is_level_face(grid, side))
        return side;
    uint32_t whole = weft_grid_turn_count(grid), place = side % whole, first = side - place;
    bool starts_north = first == 0 && grid != WEFT_GRID_HEX_POINTY;
    if (transform % 2)
        place = whole - !starts_north - place;
    return first + (place + transform / 2) % whole;
}

// Where a transform takes a corner of a square, counting clockwise from north-west.
static inline uint32_t transform_corner(uint32_t transform, uint32_t corner) {
    return ((transform % 2 ? 5 - corner : corner) + transform / 2) % 4;
}

static inline uint32_t opposite_side(weft_grid grid, uint32_t side) {
    if (is_level_face(grid, side))
        return side ^ 1;
    return transform_side(grid, weft_grid_turn_count(grid) / 2 * 2, side);
}

#endif
