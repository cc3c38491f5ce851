// The inside of a map, for the adapter's constraints.
#ifndef WEFT_MAP_DATA_H
#define WEFT_MAP_DATA_H

#include <weft/map.h>
#include <weft/propagator.h>
#include <weft/spec.h>

#include "../layers/layers.h"
#include "../topology/links.h"

// The map's own copy of a spec, and the constraints of the model that were posted for it.
typedef struct posted_spec {
    const weft_kind *kind;
    const void *def;
    const char *description;
    weft_constraint first, end;
} posted_spec;

// Where the window of a world lies that a map is solved for.
typedef struct world_site {
    int64_t x, y;
    uint64_t seed; // the world's
} world_site;

// What a count and an apart say of the whole map, for the constraints that plan where tiles go.
typedef struct count_note {
    const uint64_t *values;
    uint32_t min, max;
} count_note;

typedef struct apart_note {
    const uint64_t *values, *others;
    uint32_t min_distance;
} apart_note;

struct weft_map {
    const weft_rules *rules;
    const weft_topology *topology;
    weft_model *model;
    weft_pool *pool; // the model's
    weft_var first;  // the cells' variables are one block, from this one
    uint32_t cell_count;
    size_t words; // in a cell's domain
    // These cells hold values that the rules relate. In the overlapping model the rest are the
    // margin, where no pattern fits.
    cell_range anchors;
    weft_constraint first_added;                  // those before it come with every map
    WEFT_ARRAY(weft_constraint) parts;            // those that continue an earlier one
    WEFT_ARRAY(const struct paint_rule *) paints; // so that a clash can name their cells
    uint32_t symmetries;                          // a bit for each weft_symmetry that the map has
    WEFT_ARRAY(const struct path_rule *) paths;   // for their walks
    WEFT_ARRAY(const struct way *) networks;      // of each connected constraint, for a world
    WEFT_ARRAY(const uint64_t *) walkable;        // the values of each way, for stamps to keep open
    WEFT_ARRAY(count_note) counts;
    WEFT_ARRAY(apart_note) aparts;
    WEFT_ARRAY(posted_spec) specs;
    WEFT_ARRAY(const struct biomes_rule *) biomes;
    WEFT_ARRAY(weft_constraint) seeded; // those whose meaning depends on the seed
    const world_site *site;             // or NULL
    bool is_excerpt;                    // of a world, which goes on beyond the edges along x and y
    bool varies_weights;                // it has weights or biomes
};

// Some cells, as ascending runs of consecutive ones.
typedef struct cell_run {
    weft_cell first, end;
} cell_run;

typedef struct region {
    const cell_run *runs;
    size_t run_count, cell_count;
} region;

// Runs the statement that follows for each cell of a region. `break` leaves only the run.
#define EACH_CELL(cell, area)                                                               \
    for (const cell_run *run_ = (area).runs; run_ < (area).runs + (area).run_count; run_++) \
        for (weft_cell cell = run_->first; (cell) < run_->end; (cell)++)

// region.c. These return false, and leave an error in the model, if the place is not on the map.

bool weft_region_of(weft_map *map, const weft_place *place, region *found);

// The cells of `among` that pass a test. Here and below, a region has no holes and may be empty.
typedef bool cell_test(const weft_map *map, weft_cell cell, const void *data);
bool weft_region_where(weft_map *map, region among, cell_test *test, const void *data,
                       region *found);

// The anchors among the cells from `low` up to `high`.
bool weft_region_anchors(weft_map *map, weft_point low, weft_point high, region *found);

// A bit for each side that a place can name on this map.
static inline uint32_t all_map_sides(const weft_map *map) {
    return map->topology->grid == WEFT_GRID_CUBE ? 0x3f : 0xf;
}

// The cells from `low` up to `high`, which are on the map.
bool weft_region_box(weft_map *map, weft_point low, weft_point high, region *found);

// anchors.c

void weft_find_anchors(weft_map *map);

// The cell at `offset` in the pattern of an anchor, or WEFT_NONE.
weft_cell weft_pattern_cell(const weft_map *map, weft_point anchor, uint32_t offset);

static inline uint32_t pattern_cells(const weft_map *map) {
    return map->rules->patterns.size * map->rules->patterns.size * map->rules->patterns.depth;
}

static inline bool is_anchor(const weft_map *map, weft_cell cell) {
    return cell != WEFT_NONE && is_in_range(map->topology, map->anchors, cell);
}

// An empty set of values that the map owns, or NULL if out of memory.
static inline uint64_t *new_values(weft_map *map) {
    return WEFT_NEW(map->pool, uint64_t, map->words);
}

// Lays a map over a new block of a model, which may have other variables already. Returns NULL if
// the model has an error.
weft_map *weft_map_in(weft_model *model, const weft_rules *rules, const weft_topology *topology);

// The domains of the cells, end to end.
static inline const uint64_t *map_domains(const weft_map *map, const weft_store *store) {
    return weft_view_of(store, map->first).bits;
}

// For a propagator whose scope is a map's cells, so that a position in it is a cell.

static inline const uint64_t *cell_domains(const weft_call *call) {
    return weft_view_of(call->store, call->first).bits;
}

static inline uint32_t value_at(const weft_call *call, weft_cell cell) {
    return (uint32_t)weft_min(call->store, call->first + cell);
}

static inline bool narrow_cell(const weft_call *call, weft_cell cell, const uint64_t *values,
                               uint32_t cause) {
    return weft_narrow(call->store, call->first + cell, values, cause);
}

// The cell may be WEFT_NONE, and the reason NULL.
static inline bool conflict_at(const weft_call *call, weft_cell cell, const char *reason) {
    return weft_conflict_because(call->store, cell == WEFT_NONE ? cell : call->first + cell,
                                 reason);
}

// The words of a socket's text. Returns NULL, and leaves an error in the model, if there are none
// or no tile has one of them.
weft_names weft_map_socket_words(weft_map *map, const char *text);

// Posts a constraint whose scope is all the cells.
weft_constraint weft_map_post(weft_map *map, const weft_propagator *propagator, const void *data,
                              size_t data_size, weft_wake wake);

// The same, as a further part of the constraint that was posted last.
void weft_map_post_part(weft_map *map, const weft_propagator *propagator, const void *data,
                        size_t data_size, weft_wake wake);

// The `reach` of a kind that judges each cell by itself.
static inline weft_reach reach_own_cell(const void *def) {
    (void)def;
    return (weft_reach){0};
}

// Switches the preferences off, for a solver that only asks whether there is a map.
void weft_map_drop_preferences(const weft_map *map, weft_solver *solver);

// The constraints that every map has.
void weft_post_adjacency(weft_map *map);
void weft_post_margin(weft_map *map);
void weft_post_layer_adjacency(weft_map *map);
void weft_post_last_odds(weft_map *map);
void weft_post_whole(weft_map *map);
void weft_post_ground(weft_map *map);
void weft_post_holes(weft_map *map);

// Limits some cells, each to its own set of values.
typedef struct painted_cell {
    weft_cell cell;
    const uint64_t *values;
} painted_cell;

typedef struct paint_rule {
    WEFT_ARRAY(painted_cell) cells;
    weft_constraint constraint;
} paint_rule;

// Limits the cells of a region to some values.
weft_constraint weft_post_allowed(weft_map *map, region cells, const uint64_t *values,
                                  const char *label);

#endif
