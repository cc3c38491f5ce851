// Treats a solver as an editor would, with brute force following along.
#ifndef WEFT_TESTS_MOVES_H
#define WEFT_TESTS_MOVES_H

#include "audit.h"
#include "oracle.h"

// Makes random moves on a new solver and judges each. It must then enumerate exactly what is left,
// and after a reset behave as a new solver does. `records` may be NULL.
bool play_moves(oracle *truth, const weft_options *options, audit *records, weft_error *fault);

#endif
