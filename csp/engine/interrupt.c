// The clock, and what a caller may set to have a search stopped.
#include <time.h>

#include "solver.h"

double weft_clock(void) {
#ifdef _WIN32 // whose older C library lacks timespec_get, and whose clock() counts real time
    return (double)clock() / CLOCKS_PER_SEC;
#else
    struct timespec time = {0};
    (void)timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
#endif
}

void weft_solver_set_interrupt(weft_solver *solver, const weft_interrupt *interrupt) {
    solver->interrupt = interrupt ? *interrupt : (weft_interrupt){0};
}

bool weft_solver_is_cancelled(const weft_solver *solver) {
    return atomic_load(&solver->cancelled);
}

void weft_solver_count_pauses(weft_solver *solver, bool counted) {
    solver->counts_pauses = counted;
}
