// Large tiles: tiles that cover several cells.
//
// A large tile is cut into *pieces*, one for each cell, and each piece is a tile of the rules. The
// first has the name of the whole and stands for it. The others follow, with names such as
// "house+1+0" after their place in the footprint, and answer to the whole's name and tags too. A
// map holds all the pieces of a large tile or none, and one such whole on a map is an *object*.
//
// Where rules have layers, ask these questions of each layer's own rules.
#ifndef WEFT_LARGE_H
#define WEFT_LARGE_H

#include <weft/rules.h>
#include <weft/topology.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_FOOTPRINT_CELLS 1024

// The cells of a large tile as it is drawn, for a weft_tile_def.
typedef struct weft_footprint {
    weft_point size; // its z may be left 0. On hexagons the odd rows or columns are shifted
    // NULL, or by cell of that box, numbered as a map's are. The other cells must be connected.
    const bool *holes;
    // By side, in place of the tile's own socket, which would run all along it: a socket for each
    // cell that has this side on the outline, in the order of the cells. Or NULL.
    weft_names sockets[WEFT_DOWN + 1];
    // The socket between pieces, for a walk `via` it. If it is NULL, a socket runs straight through
    // the tile wherever the one that is opposite fits it.
    const char *inside;
    uint64_t reserved[4];
} weft_footprint;

// A palette entry as a part of its tile. An ordinary tile is its own single piece.
typedef struct weft_piece {
    weft_pose whole;       // the first piece's tile, and how the whole lies
    uint32_t index, count; // among the pieces
    weft_point at, size;   // its cell in the footprint as drawn, and the size of that
    uint32_t joints;       // a bit for each side, as it lies, beyond which there is another piece
} weft_piece;

// The count is 0 if there is no such entry.
WEFT_API weft_piece weft_rules_piece(const weft_rules *rules, uint32_t pose);

typedef struct weft_object {
    weft_pose pose;
    // The box around its cells, from the lowest north-west corner. It may run over an edge that
    // wraps. On hexagons it is only the cell of the first piece.
    weft_point at, size;
} weft_object;

// Whether a cell that shows this palette entry holds the first piece of an object, and if so which.
WEFT_API bool weft_object_of(const weft_rules *rules, const weft_topology *topology, weft_cell cell,
                             uint32_t pose, weft_object *object);

// The palette entry of one of an object's pieces, and its `cell`, which is WEFT_NONE off the map.
// The object's size is not read. Returns WEFT_NONE past the last piece, or if its tile is not large
// or cannot lie that way.
WEFT_API uint32_t weft_object_piece(const weft_rules *rules, const weft_topology *topology,
                                    const weft_object *object, uint32_t index, weft_cell *cell);

WEFT_END_DECLS

#endif
