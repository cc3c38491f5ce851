// What the tests of <weft/constraints.h> share. Their scopes have repeated variables, constants,
// holes, zeros and wide ranges, and may be empty.
#ifndef WEFT_TESTS_GIVEN_H
#define WEFT_TESTS_GIVEN_H

#include "harness.h"

enum { MOST_NUMBERS = 300 };

// What any of the constraints is given besides its variables.
typedef struct given {
    int64_t numbers[MOST_NUMBERS], first;
    size_t count;
    int kind;
    weft_literal literals[MAX_SCOPE];
    uint32_t next[MOST_NUMBERS];
    bool accepting[3];
} given;

int64_t small(instance *it);
given *new_given(instance *it, size_t count);

// Few values for each variable, so that they compete.
scope crowded_scope(instance *it, size_t most, int64_t first);

// The constraints of one kind.
typedef struct family {
    instance_builder *const *builders;
    size_t count;
} family;

extern const family counting, differing, listed, numeric;

#endif
