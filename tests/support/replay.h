// Checks that a search is the same however it is run.
#ifndef WEFT_TESTS_REPLAY_H
#define WEFT_TESTS_REPLAY_H

#include <weft/csp.h>

// Searches for two solutions, and returns a hash of the outcomes, the domains and the statistics.
// Fails the test unless the hash is the same on the scalar and vector paths, for step budgets of 1,
// 7 and unlimited, and after a reset of a solver that has been used.
uint64_t replayed_hash(const weft_model *model, weft_options options);

#endif
