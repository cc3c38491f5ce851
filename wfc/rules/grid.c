// The names and symmetries of each kind of cell, for the library's users.
#include <weft/support.h>

#include "transforms.h"

static const struct {
    const char *name, *sides[8];
} grids[] = {
    [WEFT_GRID_SQUARE] = {"square",
                          {"north", "east", "south", "west", "north-east", "south-east",
                           "south-west", "north-west"}},
    [WEFT_GRID_HEX_POINTY] = {"hex-pointy",
                              {"north-east", "east", "south-east", "south-west", "west",
                               "north-west"}},
    [WEFT_GRID_HEX_FLAT] = {"hex-flat",
                            {"north", "north-east", "south-east", "south", "south-west",
                             "north-west"}},
    [WEFT_GRID_CUBE] = {"cube", {"north", "east", "south", "west", "up", "down"}},
    [WEFT_GRID_GRAPH] = {"graph", {"every"}},
};

const char *weft_grid_name(weft_grid grid) {
    return (size_t)grid < WEFT_LENGTH(grids) ? grids[grid].name : NULL;
}

const char *weft_grid_side_name(weft_grid grid, uint32_t side) {
    return weft_grid_name(grid) && side < WEFT_LENGTH(grids->sides) ? grids[grid].sides[side]
                                                                    : NULL;
}

uint32_t weft_grid_opposite(weft_grid grid, uint32_t side) {
    return opposite_side(grid, side);
}

uint32_t weft_grid_posed_side(weft_grid grid, weft_pose pose, uint32_t side) {
    return transform_side(grid, transform_of(grid, pose), side);
}

weft_pose weft_grid_move_pose(weft_grid grid, weft_pose pose, weft_pose move) {
    return pose_moved_by(pose.tile,
                         transform_then(grid, transform_of(grid, pose), transform_of(grid, move)));
}
