// Finds the constraint that a search is stuck on, and relaxes it.
#ifndef WEFT_SEARCH_RELAX_H
#define WEFT_SEARCH_RELAX_H

#include "../engine/solver.h"

// Relaxes the constraint that has met most conflicts, of those that can be and are not yet, and
// clears the counts. If none has had a fair share of them, and some are relaxed already, it takes
// one that steers. Returns whether it relaxed any.
bool weft_relax_culprit(weft_solver *solver);

// Has each constraint that is still violated count for more.
void weft_weigh_violations(weft_solver *solver);

// Enforces every constraint again. The propagators must then be rebuilt.
void weft_enforce_all(weft_solver *solver);

#endif
