// Stopping a long call from outside, and the clock that time limits go by.
#ifndef WEFT_INTERRUPT_H
#define WEFT_INTERRUPT_H

#include <weft/solver.h>

WEFT_BEGIN_DECLS

// `wanted` is asked every few milliseconds of work, and returns true to have the call end early.
// Wherever one of these is taken it is copied, and NULL or a zeroed one never interrupts.
typedef struct weft_interrupt {
    bool (*wanted)(void *user);
    void *user;
} weft_interrupt;

static inline bool weft_is_interrupted(const weft_interrupt *interrupt) {
    return interrupt && interrupt->wanted && interrupt->wanted(interrupt->user);
}

// When interrupted, stepping, solving and propagating return WEFT_RUNNING and can go on later.
// Pinning and thinning clues fail with WEFT_ERROR_LIMIT, and no pin is set.
WEFT_API void weft_solver_set_interrupt(weft_solver *solver, const weft_interrupt *interrupt);

// Whether weft_solver_cancel has been called since the last reset.
WEFT_API bool weft_solver_is_cancelled(const weft_solver *solver);

// Has the time between steps count too, towards the time limit and in weft_stats.seconds.
WEFT_API void weft_solver_count_pauses(weft_solver *solver, bool counted);

// Seconds since some moment in the past.
WEFT_API double weft_clock(void);

WEFT_END_DECLS

#endif
