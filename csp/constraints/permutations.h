// Groups that each take every value once, as their propagator sees them.
#ifndef WEFT_CONSTRAINTS_PERMUTATIONS_H
#define WEFT_CONSTRAINTS_PERMUTATIONS_H

#include "window.h"

// Lists end to end: list k is items[starts[k]] up to items[starts[k + 1]].
typedef struct lists {
    uint32_t *starts, *items;
} lists;

// Two groups that share several variables, and the positions of those that each has alone.
typedef struct overlap {
    const uint32_t *outside[2];
    uint32_t count; // in each
} overlap;

typedef struct permutations {
    weft_ref first;
    uint32_t size, group_count;
    uint64_t all_values;
    const uint32_t *members; // by group: positions from `first`
    lists groups_of;         // by position
    WEFT_ARRAY(overlap) overlaps;
} permutations;

extern const weft_propagator weft_permutations_propagator;

static inline const uint32_t *members_of(const permutations *data, uint32_t group) {
    return data->members + (size_t)group * data->size;
}

static inline bool is_single(uint64_t values) {
    return (values & (values - 1)) == 0;
}

#endif
