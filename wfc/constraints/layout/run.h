// What the two halves of the run constraint share: the maximum in run.c, the minimum in run_min.c.
#ifndef WEFT_LAYOUT_RUN_H
#define WEFT_LAYOUT_RUN_H

#include <weft/layout.h>

#include "../../map/way.h"

enum { AXES = 3 };

typedef struct axis {
    uint32_t ahead, behind; // sides
    bool open_ended;        // the map is an excerpt, and a run may go on beyond its edge
} axis;

typedef struct run_rule {
    const weft_topology *topology;
    links links;
    value_split values;
    axis axes[AXES];
    uint32_t axis_count, cell_count, min, max;
    size_t words;
} run_rule;

extern const weft_propagator weft_run_min_propagator;

// A definition with neither bound is from a release in which `max` was required, and means 0.
static inline bool run_has_max(const weft_run_def *def) {
    return def->has_max || def->max > 0 || !(def->has_min || def->min > 0);
}

#endif
