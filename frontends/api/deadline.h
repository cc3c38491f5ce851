// A time limit for a call that is not a search, as an interrupt that also heeds the host's.
#ifndef WEFT_API_DEADLINE_H
#define WEFT_API_DEADLINE_H

#include "search.h"

// A search that has used up its time limit still gets this long to explain itself.
#define GRACE_SECONDS 0.1

typedef struct weft_deadline {
    const weft_handle *handle;
    double end; // by weft_clock, or 0 for never
    bool has_passed;
} weft_deadline;

// With 0 seconds there is no limit.
static inline weft_deadline weft_deadline_in(const weft_handle *handle, double seconds) {
    return (weft_deadline){handle, seconds > 0 ? weft_clock() + seconds : 0, false};
}

static inline weft_deadline weft_deadline_to_explain(const weft_stepper *search) {
    double limit = search->options.time_limit;
    double left = limit - weft_solver_stats(search->solver).seconds;
    return weft_deadline_in(&search->handle, limit > 0 ? WEFT_MAX(left, GRACE_SECONDS) : 0);
}

static inline bool weft_deadline_is_due(void *user) {
    weft_deadline *deadline = user;
    deadline->has_passed = deadline->end > 0 && weft_clock() >= deadline->end;
    return deadline->has_passed || weft_handle_interrupted(deadline->handle);
}

static inline weft_interrupt weft_deadline_interrupt(weft_deadline *deadline) {
    return (weft_interrupt){weft_deadline_is_due, deadline};
}

#endif
