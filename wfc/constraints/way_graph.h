// Describes a way to the core as a graph, for the connected and regions constraints.
#ifndef WEFT_CONSTRAINTS_WAY_GRAPH_H
#define WEFT_CONSTRAINTS_WAY_GRAPH_H

#include <weft/graph.h>

#include "../map/way.h"

// `def` points into the rest, so this is not to be copied.
typedef struct way_graph {
    way walked;
    weft_graph_def def;
    const uint64_t *present[WEFT_MAX_LANES], *open[WEFT_MAX_LANES * WEFT_MAX_SIDES];
} way_graph;

// These two return false, and leave an error in the model, if what is asked makes no sense.

bool weft_way_graph(weft_map *map, weft_way def, way_graph *made);

// Completes the options, once their bounds on loops are set.
bool weft_way_graph_loops(weft_map *map, bool no_loops, weft_regions_options *options);

// Notes that the constraints after `first` are its parts.
void weft_map_note_parts(weft_map *map, weft_constraint first);

// The fields of a definition that has `no_loops` and bounds on loops.
#define LOOP_FIELDS(def)                                                                           \
    {.key = "loops", .type = WEFT_FIELD_FLAG, .offset = offsetof(def, no_loops), .negated = true}, \
        {.key = "min_loops", .type = WEFT_FIELD_INTEGER, .offset = offsetof(def, min_loops)}, {    \
        .key = "max_loops", .type = WEFT_FIELD_INTEGER, .offset = offsetof(def, max_loops),        \
        .companion = offsetof(def, has_max_loops)                                                  \
    }

#define BOUNDS_LOOPS(def) ((def)->min_loops > 0 || (def)->max_loops > 0 || (def)->has_max_loops)

#endif
