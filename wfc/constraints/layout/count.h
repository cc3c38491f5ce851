// What a count's deductions and its steering share.
#ifndef WEFT_LAYOUT_COUNT_H
#define WEFT_LAYOUT_COUNT_H

#include "census.h"
#include "pace.h"

typedef struct count_rule {
    const weft_map *map;
    census_rule cells;
    const uint64_t *covering; // every piece of the tiles, if some are large; otherwise NULL
    affinity toward;
    int64_t min, max;
    bool sown, rationed; // how the minimum is reached, and how the maximum is kept
} count_rule;

typedef struct count_state {
    census cells;
    bool pacing;
    pacer enough, enough_others;
    ration spread;
    bool levels;                // it holds each part of its place to the share, if a bound binds
    bool binds;                 // the weights alone have been seen to miss a bound
    uint32_t futile;            // decisions at which no push was enough, since the latest sowing
    weft_var behind;            // the latest of them
    const uint64_t *wanted;     // there
    WEFT_ARRAY(weft_var) begun; // cells that hold a large tile whose first cell may be unknown
} count_state;

static inline const census *census_of(const weft_call *call) {
    return &((const count_state *)call->state)->cells;
}

// count_steering.c

// Notes a cell, by its position, if the tile that it holds should be settled before more are sown.
void weft_count_note_begun(const weft_call *call, uint32_t position);

bool weft_count_steer(const weft_call *call);
void weft_count_bias(const weft_call *call, weft_var var, weft_odds *odds);

#endif
