// Wave Function Collapse as a textbook has it: the slow, obvious twin of the solver on maps.
#ifndef WEFT_TESTS_PLAIN_WAVE_H
#define WEFT_TESTS_PLAIN_WAVE_H

#include <weft/support.h>

#include "scene.h"

typedef struct plain_wave {
    const scene *of;
    weft_pool *pool;
    size_t cells, values, sides, words;
    uint64_t *fitting; // by value and side: the set of values that may lie beyond
    uint64_t *domains; // by cell
    bool *changed;     // by cell: its neighbours have yet to be revised
    double *entropies; // by cell
} plain_wave;

// Every value is possible everywhere. Free it by its pool.
plain_wave wave_new(const scene *of);

uint64_t *wave_domain(const plain_wave *wave, size_t cell);

// Keeps only these values in the cell.
void wave_narrow(plain_wave *wave, size_t cell, const uint64_t *values);

// Removes values without a partner until there are none. Returns false if a cell runs empty.
bool wave_propagate(plain_wave *wave);

// Starts afresh and decides every cell, the one of least entropy first. Returns false on a
// contradiction.
bool wave_collapse(plain_wave *wave, weft_random *random);

#endif
