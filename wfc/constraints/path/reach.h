// What is certain to be in reach of one end of a path, whatever the undecided cells come to hold.
// It is kept up to date at a cost that depends on what changes, not on the size of the map.
#ifndef WEFT_CONSTRAINTS_REACH_H
#define WEFT_CONSTRAINTS_REACH_H

#include "path.h"

typedef struct reach_def {
    const path_rule *rule;
    bool backwards;           // from the goals, against the steps
    const uint64_t *passable; // the values that a walk may pass, or NULL for all that are walkable
    uint32_t horizon;         // if not 0, labels are exact distances, and stay below it
} reach_def;

typedef struct reach {
    reach_def def;
    weft_store *store;
    weft_pool *pool;
    const uint64_t *domains;
    // By node; WEFT_NONE if out of reach. An end has 0, and every other node in reach has a certain
    // step from one with a lower label.
    uint32_t *labels;
    WEFT_ARRAY(weft_point) offsets; // from a cell to where the moves that depend on it arrive
    node_list touched;
    node_list gained, lost; // by the latest update; a node may be in both, and more than once
} reach;

// Returns false if out of memory.
bool weft_reach_init(reach *view, reach_def def, weft_store *store);

void weft_reach_rebuild(reach *view);

// The call's changed cells have lost values, or got them back.
void weft_reach_narrow(reach *view, const weft_call *call);
void weft_reach_widen(reach *view, const weft_call *call);

static inline bool in_reach(const reach *view, way_node node) {
    return view->labels[node] != WEFT_NONE;
}

#endif
