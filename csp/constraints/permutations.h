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
    uint32_t groups[2];
} overlap;

typedef struct cell {
    weft_var var;
    uint32_t at;    // among a call's `domains`
    uint32_t shift; // of its own least value, from the groups'
    uint64_t range; // its domain at the start, or 0 if it is in no group
} cell;

typedef struct permutations {
    const cell *cells; // by position: the scope, and then a constant for each value
    bool is_plain;     // no member is a constant or shifted, and the scope's domains lie end to end
    int64_t min;
    uint32_t size, group_count, cell_count;
    uint64_t all_values;
    const uint32_t *members; // by group: positions
    lists groups_of;         // by position
    WEFT_ARRAY(overlap) overlaps;
    const struct board_layout *layout; // NULL if the groups do not fit on a board
} permutations;

extern const weft_propagator weft_permutations_propagator;

static inline const uint32_t *members_of(const permutations *data, uint32_t group) {
    return data->members + (size_t)group * data->size;
}

WEFT_INLINE uint64_t values_in(const weft_call *call, uint32_t position) {
    const permutations *data = call->data;
    if (data->is_plain)
        return call->domains[data->cells->at + position];
    return call->domains[data->cells[position].at] << data->cells[position].shift;
}

WEFT_INLINE bool narrow_cell(const weft_call *call, uint32_t position, uint64_t values,
                             uint32_t cause) {
    const cell *own = &((const permutations *)call->data)->cells[position];
    return weft_narrow(call->store, own->var, &(uint64_t){values >> own->shift}, cause);
}

static inline bool is_single(uint64_t values) {
    return (values & (values - 1)) == 0;
}

#endif
