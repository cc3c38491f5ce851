// The reactions to a conflict, other than learning.
#ifndef WEFT_SEARCH_RECOVERIES_H
#define WEFT_SEARCH_RECOVERIES_H

#include "sweep.h"

// backtrack.c

// Undoes the latest decision and rules it out.
recovery weft_backtracker(void);

// Backtracks, but undoes every decision at growing intervals.
typedef struct restarter {
    recovery base;
    uint64_t conflicts; // since the last restart
} restarter;

restarter weft_restarter(void);

// patch.c

// What patches have spent: the variables that they have retracted, and work.
typedef struct effort {
    uint64_t retracted, work;
} effort;

// Backtracks once, and then retracts a patch around the conflict. It is stuck when the patch would
// be most of the model.
typedef struct patcher {
    recovery base;
    neighborhood patch;
    sweep sweep;
    uint64_t refuted_at; // the count of decisions at the latest backtrack
    uint16_t *tried;     // by variable: a bit for each scale of patch that has covered it
    bool any_tried;
    bool sweeps; // its larger patches; the schedule sets this
    // It is also stuck once it has spent either part of its `patience` without getting further.
    effort patience, looked_at, advanced_at;
    uint64_t retracted;
    size_t most_decided;
    // While it persists: the backtracks since the latest patch, and the latest decision's variable.
    uint32_t backtracks;
    weft_var latest;
} patcher;

// Returns false if out of memory.
bool weft_patcher_init(patcher *made, weft_store *store);

// Forgets where patches have been tried.
void weft_patcher_reset(patcher *state, const weft_store *store, effort patience);

// Until the next reset, it backtracks several times before each patch.
void weft_patcher_persist(patcher *state);

#endif
