// What to change when a search gives up: an assignment that lacks only a few constraints.
#ifndef WEFT_NEAR_MISS_H
#define WEFT_NEAR_MISS_H

#include <weft/interrupt.h>
#include <weft/propagator.h>

WEFT_BEGIN_DECLS

// A constraint that the assignment was found without.
typedef struct weft_waived {
    weft_constraint constraint;
    weft_var var;       // where it fails, or WEFT_NONE
    const char *reason; // or NULL
    weft_bound bound;   // with which it would hold, unless the key is NULL
} weft_waived;

typedef struct weft_near_miss {
    const weft_waived *waived;
    size_t count;              // 0 if nothing was found
    const weft_solver *solver; // holds the assignment, checked against every other constraint
} weft_near_miss;

// Takes the best assignment that the solver met while it had constraints relaxed. Failing that, it
// solves without each constraint from `first` on in turn, for about a quarter of the solver's work
// in all. An interrupt ends that. Returns NULL if out of memory. The model must outlive the result.
WEFT_API weft_near_miss *weft_solver_near_miss(const weft_solver *solver, weft_constraint first,
                                               const weft_interrupt *interrupt, weft_error *error);
WEFT_API void weft_near_miss_free(weft_near_miss *miss);

WEFT_END_DECLS

#endif
