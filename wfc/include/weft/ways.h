// Constraints on where one can walk: connected maps, paths and the walks that prove them.
#ifndef WEFT_WAYS_H
#define WEFT_WAYS_H

#include <weft/map.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_MOVES 64
#define WEFT_MAX_MOVE_CELLS 64 // clear and solid together, in one move
#define WEFT_MAX_TAKES 32
#define WEFT_MAX_LOCKS 32
// A map does not obey a path that spends keys if a player can come to more of its doors than this,
// or to more sets of them that are open, since each is tried.
#define WEFT_MAX_SPENT_DOORS 64
#define WEFT_MAX_DOOR_SETS 65536

// Where one walks: over `tiles`, through sides whose socket has the word `via` (the middle word, if
// it has three), or under both conditions. With `via` alone, a cell is walkable if it has such a
// side. The lanes of a tile are walked separately.
typedef struct weft_way {
    weft_names tiles;
    const char *via;
} weft_way;

// A move from a cell, to which all its points are relative. The target and the `clear` cells must
// be walkable; the `solid` ones must be on the map and not walkable.
typedef struct weft_move {
    weft_point step;
    const weft_point *clear, *solid;
    size_t clear_count, solid_count;
} weft_move;

typedef struct weft_connected_def {
    weft_way way;
    bool no_loops, no_dead_ends;
    uint8_t padding[6]; // ignored, as earlier releases did not ask for it to be zero
    // Bounds on the number of loops. The smallest circuit, of 2x2 squares or three hexagons, goes
    // round nothing and is not counted, although `no_loops` forbids it.
    uint32_t min_loops, max_loops;
    bool has_max_loops; // needed only for a maximum of 0, which otherwise means none
    uint64_t reserved[2];
} weft_connected_def;

// The walkable cells, if there are any, form one region.
WEFT_API weft_constraint weft_map_connected(weft_map *map, const weft_connected_def *def);

typedef enum weft_region_shape { WEFT_SHAPE_BLOB = 1, WEFT_SHAPE_BOX } weft_region_shape;

// All the bounds are inclusive. A flag is needed only for a maximum of 0, which otherwise means
// none.
typedef struct weft_regions_def {
    weft_way way;
    uint32_t min, max;             // on the number of regions
    uint32_t min_cells, max_cells; // on the size of each. A cell counts once for each lane
    uint32_t min_loops, max_loops; // of all together, as in a weft_connected_def
    bool has_max, has_max_cells, has_max_loops, no_loops;
    uint32_t shape; // a weft_region_shape for the search to aim at, or 0 to leave it to weft
    uint64_t reserved[4];
} weft_regions_def;

// Bounds the connected regions that the walkable cells form.
WEFT_API weft_constraint weft_map_bound_regions(weft_map *map, const weft_regions_def *def);

// The walkable cells of a place that hold one of `tiles`, or anything if that is NULL.
typedef struct weft_path_end {
    weft_place place;
    weft_names tiles;
} weft_path_end;

// The doors open for good once a cell with the key has been reached.
typedef struct weft_lock {
    weft_names key, door;
} weft_lock;

// Further settings of a lock.
typedef struct weft_lock_options {
    // Each door uses up a key, and no order of opening doors leaves the player stuck. It needs
    // steps that can be taken back.
    bool spend;
    uint64_t reserved[2];
} weft_lock_options;

// Stands for the moves of a side-scroller: walking, falling, and every jump of up to so many cells
// up and across. They have the tags "walk", "fall" and "jump". A jump also has "up-N" and
// "across-N" for each N that it attains, and "high" or "long" if it goes to the limit.
typedef struct weft_jump {
    uint32_t height, reach;
} weft_jump;

// Bounds how many of some moves a player must make on the way to the goal, with every door open: no
// walk has fewer than `min`, and some walk has no more than `max`.
typedef struct weft_take {
    weft_names moves; // their tags
    weft_place place; // only those that start here count
    uint32_t min, max;
    bool has_max; // needed only for a maximum of 0, which otherwise means none
    uint64_t reserved[2];
} weft_take;

// Further settings of a path. A no_path takes `ground` and `jump` alone.
typedef struct weft_path_options {
    bool every_from;   // some cell of `to` can be reached from each of `from`, with the doors open
    bool every_to;     // each cell of `to` can be reached
    weft_names ground; // if given, the `solid` cells of a move must hold one of these
    weft_jump jump;    // adds to the moves, unless it is zero
    bool has_jump;     // makes a zero jump an error
    const weft_take *takes;
    size_t take_count;
    bool deadly_falls; // with no_traps: only a cell where some move has its `solid` cells is a trap
    bool ordered;      // no key can be reached while the doors of the lock before its own are walls
    uint64_t reserved[4];
} weft_path_options;

typedef struct weft_path_def {
    weft_way way;
    // If there are any, they replace the steps to neighbours. They need a way over tiles alone.
    const weft_move *moves;
    size_t move_count;
    weft_path_end from, to;

    // The rest is not for weft_map_no_path.

    // Bounds on the moves of the shortest walk, with every door open.
    uint32_t min_steps, max_steps;
    bool has_max_steps; // needed only for a maximum of 0, which otherwise means none
    // `to` can be reached by fetching keys, and cannot if any one lock's doors are walls.
    const weft_lock *locks;
    size_t lock_count;
    bool no_traps; // `to` can be reached from wherever one can get

    // The unions give each pointer the same room on every machine.
    union {
        const weft_path_options *options; // or NULL
        uint64_t options_room;
    };
    union {
        const weft_names *move_tags; // a list, or NULL, for each of `moves`; or NULL
        uint64_t move_tags_room;
    };
    union {
        const weft_lock_options *lock_options; // one for each lock, or NULL
        uint64_t lock_options_room;
    };
    uint64_t reserved[1];
} weft_path_def;

// Some cell of `to` can be reached from some cell of `from`.
WEFT_API weft_constraint weft_map_path(weft_map *map, const weft_path_def *def);

// None can.
WEFT_API weft_constraint weft_map_no_path(weft_map *map, const weft_path_def *def);

// How many times weft_map_path has been called on the map.
WEFT_API size_t weft_map_path_count(const weft_map *map);

// The cells of a walk that can be played: it fetches each key before it passes that door, and walks
// where it need not jump.
typedef struct weft_walk {
    const weft_cell *cells;
    size_t count;
} weft_walk;

// Finds the walk of one of those paths on a finished map, given as palette indices. Free it with
// weft_walk_free. Returns NULL if there is none or memory runs out.
WEFT_API weft_walk *weft_map_walk(const weft_map *map, size_t path, const uint32_t *poses,
                                  weft_error *error);
WEFT_API void weft_walk_free(weft_walk *walk);

WEFT_END_DECLS

#endif
