// A map to be solved: rules laid over a topology, as a model for the core's solver.
//
// Each cell is one variable, whose values are those of the rules. The model's defaults suit maps
// (entropy order, weighted values, patch recovery and a limit on work), so
// `weft_solver_new(weft_map_model(map), NULL, NULL)` is ready to go. Errors in adding constraints
// stick to that model, and the function then returns WEFT_NONE. What a constraint is given is
// copied.
#ifndef WEFT_MAP_H
#define WEFT_MAP_H

#include <weft/interrupt.h>
#include <weft/rules.h>
#include <weft/solver.h>
#include <weft/topology.h>

WEFT_BEGIN_DECLS

// The most cells times values: a map at this limit takes about 4 GB to solve.
#define WEFT_MAX_CELL_VALUES (UINT64_C(1) << 34)

typedef struct weft_map weft_map;

typedef enum weft_place_kind {
    WEFT_EVERYWHERE,
    WEFT_AT,   // the cell `at`
    WEFT_AREA, // `size` cells from `at`
    WEFT_SIDE, // a band along `sides`, `depth` cells deep
} weft_place_kind;

// Some cells of a map. A negative coordinate counts from the far side, so -1 is the last row or
// column. A place that leaves the map is an error. Holes are left out, and a band follows them.
typedef struct weft_place {
    weft_place_kind kind;
    weft_point at, size; // a size's z may be left 0
    uint32_t sides;      // a bit for each, named as for a square or a cube; 0 means all
    uint32_t depth;      // 0 means 1
    uint64_t reserved[2];
} weft_place;

// The rules and the topology must outlive the map, which uses the rules' allocator. Returns NULL
// if either is NULL, they do not suit each other, the map is beyond WEFT_MAX_CELL_VALUES or memory
// runs out.
WEFT_API weft_map *weft_map_new(const weft_rules *rules, const weft_topology *topology,
                                weft_error *error);

// Free the map's solvers first.
WEFT_API void weft_map_free(weft_map *map);

WEFT_API const weft_rules *weft_map_rules(const weft_map *map);
WEFT_API const weft_topology *weft_map_topology(const weft_map *map);

// For solving, and for constraints of your own

// The map owns its model. More variables and constraints may be added to it.
WEFT_API weft_model *weft_map_model(const weft_map *map);

// The variable of a cell, or WEFT_NONE if there is no such cell. The cells' variables are one
// block, in the order of the cells.
WEFT_API weft_var weft_map_var(const weft_map *map, weft_cell cell);

// The cell of a variable, or WEFT_NONE if the variable is not one of the map's own.
WEFT_API weft_cell weft_map_cell(const weft_map *map, weft_var var);

// The values that show one of the tiles, as a bitset that the map owns, or NULL on an error.
WEFT_API const uint64_t *weft_map_values(weft_map *map, weft_names tiles);

// Constraints. A NULL place is the whole map.

// Every cell there holds one of the tiles.
WEFT_API weft_constraint weft_map_pin(weft_map *map, const weft_place *place, weft_names tiles);

// No cell there does.
WEFT_API weft_constraint weft_map_ban(weft_map *map, const weft_place *place, weft_names tiles);

// Along `sides` (as in a place) the outward sockets are this one. A single word also stands for
// itself repeated.
WEFT_API weft_constraint weft_map_edge(weft_map *map, uint32_t sides, const char *socket);

// What a designer has painted: for each of some cells, the palette entries that it may show.
typedef struct weft_paint_def {
    // For each of the map's cells: one of the sets, or WEFT_NONE if it is free.
    const uint32_t *cells;
    const uint64_t *sets; // bitsets of weft_bits_words(pose count) words, end to end
    size_t set_count;
    uint64_t reserved[4];
} weft_paint_def;

// Every painted cell shows an entry of its set. Paint in a hole is ignored.
WEFT_API weft_constraint weft_map_paint(weft_map *map, const weft_paint_def *def);

// Reading a solver of the map's model, finished or not

// Fills `poses` with each cell's palette index, or WEFT_NONE in a hole and where it could still
// show several.
WEFT_API void weft_map_read(const weft_map *map, const weft_solver *solver, uint32_t *poses);

// Fills `shares`, one for each palette entry, with how likely the cell is to show it.
WEFT_API void weft_map_candidates(const weft_map *map, const weft_solver *solver, weft_cell cell,
                                  double *shares);

// weft_solver_pin, for a cell and tiles. Undo it with weft_solver_unpin on the cell's variable.
WEFT_API bool weft_map_pin_live(const weft_map *map, weft_solver *solver, weft_cell cell,
                                weft_names tiles, weft_error *error);

// Judging a finished map

typedef struct weft_fault {
    weft_cell cell;             // or WEFT_NONE
    weft_constraint constraint; // or WEFT_NONE
    const char *reason;         // or NULL; it lasts as long as the map
} weft_fault;

// Judges a map, given as palette indices. Returns WEFT_SOLVED if it obeys the rules and every
// constraint, WEFT_IMPOSSIBLE with the first `fault`, or WEFT_FAILED with an `error`. Both may be
// NULL.
WEFT_API weft_outcome weft_map_verify(const weft_map *map, const uint32_t *poses, weft_fault *fault,
                                      weft_error *error);

// The same, but it fails with WEFT_ERROR_LIMIT if it is interrupted.
WEFT_API weft_outcome weft_map_verify_until(const weft_map *map, const uint32_t *poses,
                                            weft_fault *fault, const weft_interrupt *interrupt,
                                            weft_error *error);

WEFT_END_DECLS

#endif
