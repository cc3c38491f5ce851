// Keeps a count on course for its bounds while the map is filled, so that no part of the map has
// to make up for another.
#ifndef WEFT_LAYOUT_PACE_H
#define WEFT_LAYOUT_PACE_H

#include "../../map/map_data.h"
#include "plots.h"

// A *push* is the base-2 logarithm of a factor on the odds, in these units.
enum { PUSH_UNIT = 1 << 16, FULL_PUSH = 20 * PUSH_UNIT };

// affinity.c

enum { AFFINITY_BITS = 4 };

// How much each value makes for some tiles, in its own cell and in those around. Where tiles come
// in blobs, a cell's tile is mostly settled by its neighbours, so the push must act on those too.
typedef struct affinity {
    const uint64_t *planes[AFFINITY_BITS]; // the values whose level has each bit
    const uint64_t *nearest, *furthest; // with most of it among the tiles, and least among others
} affinity;

// Running out of memory is an error of the model.
affinity weft_affinity_of(weft_map *map, const uint64_t *values);

// Pushes the odds of some values, by at most 15 doublings either way.
void weft_push_values(weft_odds *odds, const uint64_t *values, int64_t push);

// Gives the values with most affinity the whole push, and the others their part of it.
void weft_affinity_push(const affinity *toward, weft_odds *odds, int64_t push);

// pace.c

typedef struct tally {
    int64_t counted, open; // the cells that must hold the tiles, and those that may or may not
} tally;

// Keeps a tally from falling behind a steady course to `aim`.
typedef struct pacer {
    int64_t aim;
    tally start;
    int64_t open;   // at the last look
    int64_t steady; // the push that has been found to hold the course
} pacer;

pacer weft_pacer_start(int64_t aim, tally now);

// The push that is needed now: 0 while the tally keeps up unaided.
int64_t weft_pacer_push(pacer *course, tally now);

// The push that brings the cells around one to the share of `wanted` in `cells`. `around` is a mean
// of plots of `plot_cells`.
int64_t weft_level_push(int64_t wanted, int64_t cells, plot around, uint32_t plot_cells);

// Spreads an allowance that is too small to be steered by its errors.
typedef struct ration {
    int64_t open;     // at the start
    uint64_t offered; // the sum of the chances that the tiles have had by their weights
} ration;

// Cuts the odds of `values` so that at most `left` more can be expected in the `open` cells.
void weft_ration_bias(ration *spread, weft_odds *odds, const uint64_t *values, int64_t left,
                      int64_t open);

static inline int64_t square_root(int64_t number) {
    int64_t root = 0;
    for (int bit = (63 - __builtin_clzll((uint64_t)number | 1)) / 2; bit >= 0; bit--) {
        int64_t tried = root | INT64_C(1) << bit;
        root = tried * tried <= number ? tried : root;
    }
    return root;
}

#endif
