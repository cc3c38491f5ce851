// What is certain to be in reach of one end of a path, whatever the undecided cells come to hold.
// It is kept up to date at a cost that depends on what changes, not on the size of the map.
#ifndef WEFT_CONSTRAINTS_REACH_H
#define WEFT_CONSTRAINTS_REACH_H

#include "path.h"

typedef struct reach reach;

typedef struct reach_def {
    const path_rule *rule;
    bool backwards;           // from the goals, against the steps
    const uint64_t *passable; // the values that a walk may pass, or NULL for all that are walkable
    uint32_t horizon;         // if not 0, labels are exact distances, and stay below it
    // If given, a move that it counts is `weft_counted_length` long. That needs a horizon.
    const move_bound *counted;
    // If given, labelling stops at a node that this has in reach too: with a horizon, only if the
    // two labels add up to less than that.
    const reach *opposed;
    // If given, the horizon is not in steps but in *tolls*: cells that may hold these values.
    const uint64_t *toll;
} reach_def;

typedef struct labelled {
    way_node node;
    uint32_t label;
} labelled;

struct reach {
    reach_def def;
    weft_store *store;
    weft_pool *pool;
    const uint64_t *domains;
    uint32_t *facts; // by node: all that is certain of it, as far as that matters here
    // By node; WEFT_NONE if out of reach. An end has 0, and every other node in reach has a certain
    // step from one with a lower label.
    uint32_t *labels;
    WEFT_ARRAY(weft_point) offsets; // from a cell to where the moves that depend on it arrive
    node_list touched;
    WEFT_ARRAY(labelled) seeds; // where labelling begins
    // The latest update. A node may be in both lists.
    WEFT_ARRAY(labelled) gained; // with the labels that they had before
    node_list lost;
    way_node meeting; // where it stopped, or WEFT_NONE
};

// More than the steps of any two shortest walks together.
static inline uint32_t weft_counted_length(const path_rule *rule) {
    return 2 * rule->way.node_count;
}

// The horizon for a bound's minimum. One that is too large for a label is cut down.
static inline uint32_t weft_counted_horizon(const path_rule *rule, const move_bound *bound) {
    uint32_t length = weft_counted_length(rule);
    return WEFT_MIN(bound->min, (WEFT_NONE - 1) / length) * length;
}

// Returns false if out of memory.
bool weft_reach_init(reach *view, reach_def def, weft_store *store);

// Puts every node out of reach.
void weft_reach_clear(reach *view);

// Labels a view that has been cleared.
void weft_reach_fill(reach *view);

// The call's changed cells have lost values.
void weft_reach_narrow(reach *view, const weft_call *call);

// They have got values back. Returns false if more than `most_lost` nodes would lose their labels.
// The labels are then *doubtful*: they may be too low, or on nodes that are out of reach.
bool weft_reach_widen(reach *view, const weft_call *call, size_t most_lost);

// Takes back the labels of the latest narrowing, whose changes are about to be undone. Widening
// would have to label everything beyond them again.
void weft_reach_take_back(reach *view);

static inline bool in_reach(const reach *view, way_node node) {
    return view->labels[node] != WEFT_NONE;
}

#endif
