// Solving once with a set of pins, for those who ask a solver many short questions.
#ifndef WEFT_MAP_TRIAL_H
#define WEFT_MAP_TRIAL_H

#include <weft/clues.h>
#include <weft/support.h>

// Starts anew with just these pins. Returns WEFT_RUNNING only if the solver is interrupted.
static inline weft_outcome weft_solve_with_pins(weft_solver *solver, const weft_literal *pins,
                                                size_t count, uint64_t seed) {
    weft_outcome outcome = weft_solver_start_with_clues(solver, pins, count, seed, NULL);
    return outcome == WEFT_RUNNING ? weft_solver_solve(solver) : outcome;
}

static inline weft_outcome weft_fail_interrupted(weft_error *error) {
    weft_error_set(error, WEFT_ERROR_LIMIT, "interrupted");
    return WEFT_FAILED;
}

#endif
