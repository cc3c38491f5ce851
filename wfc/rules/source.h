// The inside of a tileset: everything that rules are compiled from.
#ifndef WEFT_RULES_SOURCE_H
#define WEFT_RULES_SOURCE_H

#include <weft/catalog.h>

#include "pieces.h"

// A socket's number in the tileset's catalog, and that of the socket that fits it.
typedef struct socket_pair {
    uint32_t own, reversed;
} socket_pair;

typedef struct source_pose {
    weft_pose pose;
    socket_pair sockets[MOST_SOCKETS]; // WEFT_NONE without sockets
    uint8_t lanes[WEFT_MAX_SIDES];     // numbered in the order of the sides
} source_pose;

// Where in the samples a tile or a pattern was seen.
typedef struct sightings {
    uint64_t count;
    bool at_bottom, above;
} sightings;

// What a tileset knows of a tile besides that which rules keep.
typedef struct tile_traits {
    weft_tile like;      // the tile that it names as such, or WEFT_NONE
    uint32_t transforms; // those that `rotate` and `mirror` grant
    uint32_t fellows;    // how many of the next tiles are further pieces of this large one
    double weight;
    sightings seen;
} tile_traits;

typedef struct pattern_traits {
    sightings seen;
    uint32_t last_sample; // the latest sample that has it, counting from 1
    bool ground;          // of a wrapped sample, so it lies at the bottom only
} pattern_traits;

typedef WEFT_ARRAY(weft_tile) tile_list;

// A weft_pair_def with its names resolved.
typedef struct pair_rule {
    tile_list tiles, others;
    uint32_t sides, other_transforms;
    bool forbidden;
} pair_rule;

// Two palette entries that may be neighbours. It also stands for the same seen from `other`.
typedef struct pose_link {
    uint16_t pose, side, other;
} pose_link;

struct weft_tileset {
    weft_pool *pool;
    weft_grid grid;
    weft_catalog names;   // numbered as the tiles
    weft_catalog tags;    // that any tile has
    weft_catalog sockets; // as text, with one space between words
    WEFT_ARRAY(compiled_tile) tiles;
    WEFT_ARRAY(tile_traits) traits; // by tile
    WEFT_ARRAY(source_pose) poses;  // the palette
    WEFT_ARRAY(large_piece) pieces; // by palette entry, up to the last of a large tile
    WEFT_ARRAY(pair_rule) pairs;
    WEFT_ARRAY(pose_link) links; // pairs that were allowed one by one, or learnt; some repeat

    WEFT_ARRAY(kept_sample) samples;
    uint32_t pattern_size, neighbors;
    bool grounded, ground_overhangs;
    weft_catalog patterns; // base tiles as uint16_t
    WEFT_ARRAY(pattern_traits) pattern_traits;
};

// A diagonal has no socket, and in a graph every side has the first.
static inline socket_pair socket_at(const weft_tileset *tileset, size_t pose, uint32_t side) {
    if (tileset->grid == WEFT_GRID_GRAPH)
        side = 0;
    return side < weft_grid_socket_count(tileset->grid) ? tileset->poses.items[pose].sockets[side]
                                                        : (socket_pair){WEFT_NONE, WEFT_NONE};
}

// The piece that a tile is as it is drawn, or NULL for an ordinary one.
static inline const large_piece *piece_of_tile(const weft_tileset *tileset, weft_tile tile) {
    uint32_t pose = tileset->tiles.items[tile].first_pose;
    return pose < tileset->pieces.count && tileset->pieces.items[pose].part.count > 0
               ? &tileset->pieces.items[pose]
               : NULL;
}

// The palette entry that a transform makes of a tile, or WEFT_NONE.
static inline uint32_t entry_of(const weft_tileset *tileset, weft_tile tile, uint32_t transform) {
    const large_piece *piece = piece_of_tile(tileset, tile);
    return piece ? piece->images[transform] : tileset->tiles.items[tile].pose_of[transform];
}

// Functions that return false have left their error in the tileset's pool.

// Whether the tileset exists and has had no error.
bool weft_tileset_usable(const weft_tileset *tileset);
bool weft_tileset_check_tile(weft_tileset *tileset, weft_tile tile);

// Reads the sockets or corners of a tile as drawn.
bool weft_read_sockets(weft_tileset *tileset, const weft_tile_def *def, socket_pair *sockets);

// Makes the socket of a cube's top or bottom what a transform makes of it.
bool weft_move_level_socket(weft_tileset *tileset, uint32_t transform, socket_pair *socket);

// Adds a tile that has no poses yet, by its name and what it is like.
bool weft_push_tile(weft_tileset *tileset, const weft_tile_def *def);

// Adds the poses of the newest tile to the palette, or one of them.
bool weft_add_poses(weft_tileset *tileset, const weft_tile_def *def);
bool weft_push_pose(weft_tileset *tileset, source_pose pose);

// The transforms that a tile may take.
uint32_t weft_granted_transforms(weft_grid grid, const weft_tile_def *def);

// All that follow from some transforms that leave a tile's art as it is. None means all.
uint32_t weft_complete_symmetry(weft_grid grid, uint32_t given);

// Running out of memory is an error of the tileset.
source_pose weft_transformed(weft_tileset *tileset, const source_pose *drawn, uint32_t transform);

// Add the pieces of a tile that has a footprint, or of one that is like such a tile.
bool weft_add_large(weft_tileset *tileset, const weft_tile_def *def);
bool weft_add_like_large(weft_tileset *tileset, const weft_tile_def *def);

// Makes `chosen`, a set of WEFT_MAX_TILES bits, hold the tiles with those names or tags.
bool weft_choose_tiles(const compiled_tile *tiles, size_t count, weft_names names, uint64_t *chosen,
                       weft_error *error);

#endif
