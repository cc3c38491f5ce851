// A weighted sum compared with a constant, as its propagators see it.
//
// Posting makes sure that no sum of some of the terms can pass WEFT_MAX_VALUE, and brings the
// constant to within one of that, so that their difference fits in 64 bits too.
#ifndef WEFT_CONSTRAINTS_LINEAR_H
#define WEFT_CONSTRAINTS_LINEAR_H

#include "posting.h"

typedef struct linear_term {
    int64_t coefficient;
    weft_ref ref;
    int64_t top; // the greatest value that the variable was created with
} linear_term;

// No variable comes twice, no coefficient is 0 and the relation is not WEFT_GE.
typedef struct linear_data {
    linear_term *terms;
    size_t count;
    weft_relation relation;
    int64_t constant;
    const fact *condition; // or NULL
} linear_data;

// By relation.
extern const weft_propagator weft_linear_propagators[WEFT_GE];

#endif
