// Sowing lays out whole regions before the search fills in the rest, since tiles that are drawn one
// at a time would not form a few rooms or lakes by chance. It only proposes, and forbids nothing.
#ifndef WEFT_REGIONS_SOWING_H
#define WEFT_REGIONS_SOWING_H

#include "../../map/way.h"

enum { WHOLE = 1 << 16 }; // a share of 1

// All bounds are inclusive, and a maximum of UINT32_MAX is none.
typedef struct range {
    uint32_t least, most;
} range;

typedef struct sowing_rule {
    const weft_map *map;
    links links;
    value_split values;
    range count, size;
    uint32_t shape;
    bool thin; // the regions are networks or trees, which cannot fill an outline
    bool late; // this part has its turn after the paths. There is one of each, and one is idle
} sowing_rule;

typedef enum method {
    PLAIN, // nothing is sown, and a plain map is repaired
    ZONED, // the tiles are kept out of all but the outlines, and the weights decide within those
    SOLID, // the outlines are filled
} method;

// What the rest of the model asks of the regions. It is read when a solver is made, as constraints
// may come in any order.
typedef struct setting {
    range area;     // of all the regions together
    range width[3]; // of each, along x, y and z
    uint32_t share; // of the cells that the weights would give them
    bool boxes;
    bool after_paths; // a path must keep to the regions, so they are grown round its route
    bool for_gates;   // a path will put its doors on the corridors, so those come before it
    method likeliest; // to succeed
} setting;

// What is still to be sown in this attempt.
typedef struct quota {
    uint32_t count, area; // aims
    uint32_t sown_count, sown_area;
} quota;

typedef enum plan { UNPLANNED, INSIDE, BORDER, NEARBY } plan;

typedef WEFT_ARRAY(weft_cell) cell_list;

typedef struct sowing {
    const sowing_rule *rule;
    weft_store *store;
    const uint64_t *domains;
    setting asked;
    method method;    // of this attempt
    uint32_t density; // the share of an outline that its region is expected to fill
    bool repaired;    // an attempt has come as far as a repair
    quota left;
    uint8_t *plans;       // by cell
    uint8_t *patches;     // by cell: how many have covered it
    uint16_t *favor;      // by cell: its chance of the tiles. NULL unless that varies
    uint16_t least_favor; // of a cell in the present outline
    cell_list outline, frontier;
    bool firm;    // the plan is kept however often it is patched
    bool crowded; // regions may be sown NEARBY others

    cell_list agenda; // cells for which the plan is to be proposed
    size_t proposed;
    enum { IDLE, STARTING, ADOPTING, SOWING, FILLING } stage;
    weft_cell cursor;
    uint32_t failures;
    weft_phase phase; // the latest other than deciding
} sowing;

static inline bool has_boxes(const weft_topology *topology) {
    return !topology->graph && !weft_grid_is_hex(topology->grid);
}

static inline uint32_t draw(const sowing *state, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(state->store), bound);
}

static inline bool may_take(const sowing *state, weft_cell cell, const uint64_t *values) {
    const weft_map *map = state->rule->map;
    return weft_bits_meet(state->domains + cell * map->words, values, map->words);
}

static inline bool may_be_inside(const sowing *state, weft_cell cell) {
    return cell != WEFT_NONE && !is_hole(state->rule->map->topology, cell) &&
           may_take(state, cell, state->rule->values.yes);
}

static inline bool must_be_inside(const sowing *state, weft_cell cell) {
    return may_be_inside(state, cell) && !may_take(state, cell, state->rule->values.no);
}

static inline bool push_cell(const sowing *state, cell_list *list, weft_cell cell) {
    return WEFT_PUSH(weft_store_pool(state->store), *list, cell);
}

// Runs the statement that follows for each neighbour of a cell.
#define EACH_NEIGHBOR(next, state, cell)                                             \
    for (uint32_t side_ = 0, next; side_ < (state)->rule->links.side_count; side_++) \
        if (((next) = link_at(&(state)->rule->links, cell, side_)) != WEFT_NONE)

// sowing.c

void weft_post_sowing(weft_map *map, const weft_regions_def *def, const way *walked);

// corridors.c

// Posts a part that joins the regions, where a connected constraint covers them and more.
void weft_post_corridors(weft_map *map, const sowing_rule *rule);

// quota.c

// Running out of memory is an error of the pool.
setting weft_sowing_setting(const sowing_rule *rule, weft_pool *pool);

// Draws the number of regions and their area.
quota weft_sowing_quota(const sowing *state);

bool weft_sowing_wants_more(const sowing *state);
uint32_t weft_sowing_size(const sowing *state);

// outline.c. An outline lists the cells of the next region, which are planned as INSIDE.

// One of a few random cells that has most room round it, or WEFT_NONE.
weft_cell weft_sowing_seed(sowing *state, uint32_t size);

// Outlines about so many cells. Returns false, and plans nothing, if there is too little room.
bool weft_sowing_outline(sowing *state, weft_cell seed, uint32_t size);

#endif
