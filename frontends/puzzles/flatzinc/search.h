// What the parts of a search annotation share.
#ifndef WEFT_FLATZINC_SEARCH_H
#define WEFT_FLATZINC_SEARCH_H

#include "flatzinc.h"

// Which value a decision is about. The last two are the ends of the domain's lower part.
typedef enum pivot { AT_MIN, AT_MAX, AT_MEDIAN, AT_MIDDLE, AT_RANDOM, AT_HALF, AT_INTERVAL } pivot;

// What is tried first: that value, the others, those up to it, those above, or either of the two.
typedef enum side { TAKE, LEAVE, UP_TO, ABOVE, EITHER } side;

typedef struct value_choice {
    const char *name;
    pivot pivot;
    side side;
} value_choice;

// A variable in a search annotation.
typedef struct choice_point {
    weft_ref ref;
    // The solver keeps only the bounds of a wide variable, so its holes are looked up here.
    const weft_range *ranges;
    uint32_t range_count;
    uint32_t degree; // how many constraints it is in
    uint32_t end;    // of its phase
    uint8_t pick;
    const value_choice *values;
} choice_point;

// An unknown name stands for indomain_min.
const value_choice *weft_find_value_choice(const char *name);

uint64_t weft_point_size(const weft_call *call, const choice_point *point);

// The value that has `skipped` others below it.
int64_t weft_point_value(const weft_call *call, const choice_point *point, uint64_t skipped);

// The decision that its annotation asks for. On a wide variable it may be an equation, which takes
// two bounds to make.
weft_literal weft_point_decision(const weft_call *call, const choice_point *point);

#endif
