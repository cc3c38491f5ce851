// For setting puzzles: from a solution that is described in full to as few clues as still define
// it.
#ifndef WEFT_CLUES_H
#define WEFT_CLUES_H

#include <weft/solver.h>

WEFT_BEGIN_DECLS

// Drops clues, in an order drawn from the seed, for as long as the model keeps a single solution
// under those that are left. They move to the front of the array, and `count` is updated.
// A clue also stays if the solver reaches a limit in trying to do without it.
//
// The solver's pins are removed. Fails with WEFT_ERROR_REFUSED unless all the clues together are
// shown to leave exactly one solution. A clue about a wide variable must be a bound.
WEFT_API bool weft_solver_thin_clues(weft_solver *solver, weft_literal *clues, size_t *count,
                                     uint64_t seed, weft_error *error);

// Starts the search anew with these pins in place of any others. Unlike weft_solver_pin, it leaves
// a contradiction for the search to report. Returns WEFT_RUNNING, or WEFT_FAILED with an error. If
// that is about a clue that makes no sense, the solver is left as it was.
WEFT_API weft_outcome weft_solver_start_with_clues(weft_solver *solver, const weft_literal *clues,
                                                   size_t count, uint64_t seed, weft_error *error);

// Says whether these members, such as constraints or clues, can hold together: WEFT_SOLVED if they
// can, WEFT_IMPOSSIBLE if it is proved that they cannot, and anything else if it is not known.
typedef weft_outcome weft_clash_trial(void *user, const uint32_t *members, size_t count);

// Takes members that cannot hold together, and drops those without which the rest still cannot,
// trying the earlier ones first. Those that are left move to the front, in order, and `count` is
// updated. Returns whether each of them is shown to be needed.
WEFT_API bool weft_shrink_clash(uint32_t *members, size_t *count, weft_clash_trial *trial,
                                void *user);

WEFT_END_DECLS

#endif
