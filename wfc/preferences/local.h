// A preference that counts faults cell by cell, each from the cell and its neighbours alone.
#ifndef WEFT_PREFERENCES_LOCAL_H
#define WEFT_PREFERENCES_LOCAL_H

#include "preference.h"

typedef struct local_rule local_rule;

// A preference's own rule begins with this.
struct local_rule {
    const weft_map *map;
    const links *links; // or NULL, if a cell's faults do not depend on its neighbours
    double unit;
    // The faults of a cell that is no hole, on a finished map: at most 255.
    uint32_t (*faults_at)(const local_rule *rule, const uint64_t *domains, weft_cell cell);
};

typedef struct local_state {
    preference_state base;
    uint8_t *faults; // by cell
    int64_t total;
} local_state;

#define LOCAL_HOOKS PREFERENCE_HOOKS, .create = weft_local_create, .aim = weft_local_aim

void *weft_local_create(const weft_call *call);

// Brings the faults up to date, and returns their number.
int64_t weft_local_count(const weft_call *call);

// The `cost` of a preference that measures its faults.
int64_t weft_local_cost(const weft_call *call);

weft_var weft_local_aim(const weft_call *call);

static inline bool may_hold_any(const local_rule *rule, const uint64_t *domains, weft_cell cell,
                                const uint64_t *values) {
    return weft_bits_meet(domains + cell * rule->map->words, values, rule->map->words);
}

#endif
