// The shortest walk of a finished map, and how nearly each of its steps cuts the map in two.
//
// Every node in reach belongs to the *land* of the nearest node of the walk. A *bypass* is a step
// from the land of one into that of a later one, other than a step of the walk itself. A step that
// no bypass spans is the only way on, and so a place for a door.
#ifndef WEFT_PATH_CUTS_H
#define WEFT_PATH_CUTS_H

#include "network.h"

typedef struct bearing {
    uint32_t along; // the steps of the walk up to the node whose land this is
    uint32_t away;  // from there to this node; WEFT_NONE if it is out of reach
} bearing;

typedef struct cuts {
    network net;
    node_list ends[2];              // the starts and the goals
    node_list walk;                 // empty if there is none
    WEFT_ARRAY(int32_t) spans;      // by node of the walk: the bypasses that span the step to it
    WEFT_ARRAY(path_step) bypasses; // without their kinds
    bearing *bearings;
    way_node *came_from;
    node_list reached; // nearest to the walk first
} cuts;

// Works all of that out, for a call of `violation`. For a no_path the walk is left out, and the
// bypasses lead from the land of the starts into that of the goals. Returns false if out of memory.
bool weft_cuts_find(cuts *found, const path_rule *rule, const weft_call *call);

#endif
