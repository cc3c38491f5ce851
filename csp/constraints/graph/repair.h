// Repairs a finished assignment on which the connected constraint was relaxed.
#ifndef WEFT_GRAPH_REPAIR_H
#define WEFT_GRAPH_REPAIR_H

#include "graph.h"

typedef struct graph_repair graph_repair;

// Returns NULL if out of memory.
graph_repair *weft_graph_repair_new(const graph_view *view);

// The hooks of those names.
int64_t weft_graph_violation(graph_repair *state, const weft_call *call);
weft_var weft_graph_aim(graph_repair *state);
void weft_graph_steer(graph_repair *state);
void weft_graph_enter(graph_repair *state, weft_phase phase);

#endif
