// Recovering by backtracking, with or without restarts.
#include "recoveries.h"

enum { RESTART_CONFLICTS = 100 }; // the unit of the Luby sequence

static weft_outcome backtrack(recovery *self, weft_solver *solver, const runner *culprit) {
    (void)self;
    (void)culprit;
    return weft_backtrack(solver);
}

recovery weft_backtracker(void) {
    return (recovery){.recover = backtrack};
}

static weft_outcome backtrack_or_restart(recovery *self, weft_solver *solver,
                                         const runner *culprit) {
    restarter *state = (restarter *)self;
    if (++state->conflicts < RESTART_CONFLICTS * luby(solver->stats.restarts + 1) ||
        solver->history.levels.count < 2)
        return backtrack(self, solver, culprit);
    state->conflicts = 0;
    solver->stats.restarts++;
    weft_history_undo(solver, 0);
    return WEFT_RUNNING;
}

restarter weft_restarter(void) {
    return (restarter){.base.recover = backtrack_or_restart};
}
