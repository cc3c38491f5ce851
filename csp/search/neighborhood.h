// The variables that are near one: those that the model says, or else those that share constraints.
#ifndef WEFT_SEARCH_NEIGHBORHOOD_H
#define WEFT_SEARCH_NEIGHBORHOOD_H

#include "../engine/solver.h"

typedef struct neighborhood {
    weft_var *vars; // has room for all
    size_t count;
    uint64_t *listed; // a bitset by variable, empty between calls
} neighborhood;

// Returns false if out of memory.
bool weft_neighborhood_init(neighborhood *made, weft_store *store);

// Lists the variables within `radius` of `centre`.
void weft_neighborhood_list(neighborhood *found, weft_solver *solver, weft_var centre,
                            uint32_t radius);

// Lists about `count` variables, at random, that are linked to `centre` by constraints. It suits a
// model whose constraints are so large that any radius takes in everything.
void weft_neighborhood_sample(neighborhood *found, weft_solver *solver, weft_var centre,
                              size_t count);

#endif
