// The kinds of cell: their sides, and the ways in which a tile can lie on one.
#ifndef WEFT_GRID_H
#define WEFT_GRID_H

#include <weft/base.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_SIDES 16

typedef enum weft_grid {
    WEFT_GRID_SQUARE,
    WEFT_GRID_HEX_POINTY, // hexagons in rows. The sides run clockwise from north-east
    WEFT_GRID_HEX_FLAT,   // hexagons in columns. The sides run clockwise from north
    WEFT_GRID_CUBE,       // the sides of a square, then up and down. Tiles turn about the vertical
    WEFT_GRID_GRAPH,      // no directions: a tile is the same to every neighbour, and never turns
} weft_grid;

// The sides of a square cell. Only rules that were learnt in 8 directions have the last four.
enum {
    WEFT_NORTH,
    WEFT_EAST,
    WEFT_SOUTH,
    WEFT_WEST,
    WEFT_NORTHEAST,
    WEFT_SOUTHEAST,
    WEFT_SOUTHWEST,
    WEFT_NORTHWEST,
};

// The last two sides of a cube.
enum { WEFT_UP = 4, WEFT_DOWN };

typedef uint32_t weft_tile; // numbered from 0 in order of creation

// A tile as it lies on the map: mirrored left to right first, then turned clockwise by quarters, or
// by sixths on hexagons.
typedef struct weft_pose {
    weft_tile tile;
    uint8_t turns;
    bool mirrored;
} weft_pose;

// One way to move a tile, as a member of a set of them.
#define WEFT_TRANSFORM(turns, mirrored) (UINT32_C(1) << ((turns)*2 + (mirrored)))

static inline bool weft_grid_is_hex(weft_grid grid) {
    return grid == WEFT_GRID_HEX_POINTY || grid == WEFT_GRID_HEX_FLAT;
}

// How many turns bring a tile back to where it was.
static inline uint32_t weft_grid_turn_count(weft_grid grid) {
    return weft_grid_is_hex(grid) ? 6 : grid == WEFT_GRID_GRAPH ? 1 : 4;
}

// How many sockets a tile has.
static inline uint32_t weft_grid_socket_count(weft_grid grid) {
    return grid == WEFT_GRID_CUBE ? 6 : weft_grid_turn_count(grid);
}

// "square", "hex-pointy", "hex-flat", "cube" or "graph", or NULL if there is no such grid.
WEFT_API const char *weft_grid_name(weft_grid grid);

// Such as "north" or "south-east", or NULL if there is no such side.
WEFT_API const char *weft_grid_side_name(weft_grid grid, uint32_t side);

// The side by which the neighbour beyond `side` looks back.
WEFT_API uint32_t weft_grid_opposite(weft_grid grid, uint32_t side);

// Where a pose takes a side of its tile as drawn.
WEFT_API uint32_t weft_grid_posed_side(weft_grid grid, weft_pose pose, uint32_t side);

// What comes of moving `pose` as `move` moves a tile. The tile is that of `pose`.
WEFT_API weft_pose weft_grid_move_pose(weft_grid grid, weft_pose pose, weft_pose move);

WEFT_END_DECLS

#endif
