// The state of the regions constraint, which bounds the number of a graph's components, their
// sizes and their loops.
#ifndef WEFT_GRAPH_REGIONS_H
#define WEFT_GRAPH_REGIONS_H

#include "round.h"

typedef struct regions {
    graph_view view;
    components parts;
    bool *settled; // by site: its domain leaves no doubt about its nodes or their sides
    uint32_t unsettled_count;
    const uint64_t *leaves;
    uint64_t leafless;   // a bit for each of the latest choices: whether it allowed no leaf
    bool in_round;       // a window of a finished assignment is being decided again
    graph_round *repair; // NULL until the constraint has been relaxed
} regions;

// Lists at the head of the queue the nodes that a possible one could be joined to, itself first,
// and marks them. It stops at `limit`, or a few more. `first` nodes of the queue are left alone.
uint32_t weft_regions_flood(regions *state, graph_node start, uint32_t first, uint32_t limit);
void weft_regions_unmark(regions *state, uint32_t count);

// regions_root.c: what follows from the whole graph of possible edges.
bool weft_regions_survey(regions *state);

// regions_bias.c

// The values that have at most one open side, or NULL if there are none or loops are allowed.
const uint64_t *weft_regions_leaves(const graph_view *view);

void weft_regions_bias(const weft_call *call, weft_var var, weft_odds *odds);

// regions_repair.c and loops_repair.c. Each plans a round, as an `aim` hook does.
weft_var weft_regions_aim(graph_round *state);
weft_var weft_loops_aim(graph_round *state);

#endif
