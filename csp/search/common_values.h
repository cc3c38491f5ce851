// The value order that prefers the values which the search has been able to use most often. A value
// that opens a large or rigid structure is rare even among stalled attempts, while those of open
// ground recur everywhere, so this leads to an assignment with few such structures.
#ifndef WEFT_SEARCH_COMMON_VALUES_H
#define WEFT_SEARCH_COMMON_VALUES_H

#include "../engine/solver.h"

typedef struct common_values {
    value_chooser base;
    value_chooser *fallback; // for the variables of other blocks
    const var_block *block;  // the largest, or NULL if all are wide
    uint32_t *uses;          // by value of that block; allocated by the first count
} common_values;

common_values weft_common_values(const weft_model *model, value_chooser *fallback);

// Counts the values of the decided variables, in place of any earlier count.
void weft_count_values(common_values *state, weft_store *store);

#endif
