// One round of large-neighbourhood search: a window of a solution is retracted and solved again,
// and then kept or put back. A round costs in proportion to the window.
#ifndef WEFT_SEARCH_WINDOW_H
#define WEFT_SEARCH_WINDOW_H

#include "neighborhood.h"

typedef struct window {
    neighborhood open;
    WEFT_ARRAY(int64_t) held;   // the solution's values for those variables
    WEFT_ARRAY(weft_var) dirty; // those that may differ from when the cost was last worked out
    trail_mark opened;          // the first fixpoint after the retraction,
    bool settled;               // if there has been one
    bool retracting;            // history that is lost now is lost on purpose
} window;

// Retracts the variables within `radius` of `centre` or, if the model does not say what is near,
// about the square of that many.
void weft_window_open(window *round, weft_solver *solver, weft_var centre, uint32_t radius);

// Retracts every variable.
void weft_window_open_all(window *round, weft_solver *solver);

// Call at each fixpoint of the round.
static inline void window_settle(window *round, const weft_solver *solver) {
    if (!round->settled)
        round->opened = solver->history.settled;
    round->settled = true;
}

// These two are for when every variable is decided again.

int64_t weft_window_cost(window *round, weft_solver *solver);

// Whether that is a solution, and another one. Ask for the cost first.
bool weft_window_is_new_solution(const window *round, weft_solver *solver);

// Gives the window its old values, which are then propagated like any change.
void weft_window_restore(window *round, weft_solver *solver);

#endif
