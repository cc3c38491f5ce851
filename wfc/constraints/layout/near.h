// The near constraint. A cell is *needy* if it holds one of the tiles and none of the others, and
// *served* if it is within reach of a cell that is sure to hold one of the others.
#ifndef WEFT_LAYOUT_NEAR_H
#define WEFT_LAYOUT_NEAR_H

#include "../../map/way.h"
#include "distances.h"

typedef struct near_rule {
    const weft_map *map;
    links links;
    value_split needy, others;
    uint32_t reach;
} near_rule;

typedef struct near_state {
    distances possible, certain; // from cells that may hold the others, and that must
    // The cells that are sure to be needy and are not served, and by cell its place there plus 1.
    weft_cell *unserved;
    uint32_t *places, unserved_count;

    // For steering.
    WEFT_ARRAY(weft_cell) pending; // cells that were unserved, and have not been seen to
    WEFT_ARRAY(weft_cell) around;
    bool *listed;      // by cell; all false between uses
    weft_cell client;  // the cell that the latest proposal was to serve, or WEFT_NONE
    uint32_t tries;    // at serving it
    uint32_t refusals; // clients in a row whose proposals were all refuted
    weft_cell swept;   // the cells from here on are still to be kept from being needy
} near_state;

static inline bool near_may_take(const weft_call *call, weft_cell cell, const uint64_t *values) {
    const weft_map *map = ((const near_rule *)call->data)->map;
    return !is_hole(map->topology, cell) &&
           weft_bits_meet(cell_domains(call) + cell * map->words, values, map->words);
}

// In an excerpt of a world, a cell near the edge may be served from beyond it.
static inline bool is_exempt(const near_rule *rule, weft_cell cell) {
    if (!rule->map->is_excerpt)
        return false;
    weft_point at = weft_topology_point(rule->map->topology, cell), end = rule->map->anchors.extent;
    return WEFT_MIN(WEFT_MIN(at.x, at.y), WEFT_MIN(end.x - 1 - at.x, end.y - 1 - at.y)) <
           (int32_t)rule->reach;
}

extern const char weft_too_far[];

// near_steering.c: the hooks of those names.
void weft_near_enter(const weft_call *call, weft_phase phase);
bool weft_near_steer(const weft_call *call);
void weft_near_bias(const weft_call *call, weft_var var, weft_odds *odds);
weft_var weft_near_aim(const weft_call *call);

#endif
