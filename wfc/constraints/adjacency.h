// Adjacency: every two neighbouring cells hold values that fit. One propagator serves the whole
// map, with its own queue of the cells whose neighbours must be revised.
#ifndef WEFT_CONSTRAINTS_ADJACENCY_H
#define WEFT_CONSTRAINTS_ADJACENCY_H

#include <weft/memo.h>

#include "../map/map_data.h"

// The *supports* of a domain are, side after side, the sets of values that may lie beyond it.
typedef struct adjacency {
    const weft_rules *rules;
    links links;
    uint32_t cell_count;
    size_t words, support_words;
    // For each four values of a domain, the supports of their 16 subsets. It grows with the square
    // of the number of values, so large sets have none and work from their classes.
    const uint64_t *nibble_table;
    const uint64_t *all_supports; // of a full domain, where there is no table
} adjacency;

typedef struct cell_queue {
    weft_cell *ring;
    uint32_t head, tail, last; // the first two only grow, and `last` masks them
    uint8_t *queued;           // by cell
} cell_queue;

typedef struct adjacency_state {
    const struct adjacency_kernels *kernels;
    cell_queue queue;
    weft_memo supports;
    uint16_t *values, *classes; // room for lists of them
    uint16_t *tally;            // by class; all 0 between uses
} adjacency_state;

// Compiled once for each instruction set, with equal results.
typedef struct adjacency_kernels {
    const uint64_t *(*supports)(const adjacency *rule, adjacency_state *state,
                                const uint64_t *domain);
    // Revises the neighbours of queued cells until the queue is empty, or pauses.
    bool (*revise)(const weft_call *call);
    bool (*check)(const weft_call *call);
} adjacency_kernels;

extern const adjacency_kernels weft_adjacency_kernels, weft_adjacency_kernels_avx2;

// supports.c
void WEFT_VARIANT(weft_find_supports)(const adjacency *rule, adjacency_state *state,
                                      const uint64_t *domain, uint64_t *supports);

// Whether a cell is queued already is as good as random, so there is no branch on it.
WEFT_INLINE void enqueue(cell_queue *queue, weft_cell cell) {
    queue->ring[queue->tail & queue->last] = cell;
    queue->tail += !queue->queued[cell];
    queue->queued[cell] = true;
}

WEFT_INLINE weft_cell dequeue(cell_queue *queue) {
    weft_cell cell = queue->ring[queue->head++ & queue->last];
    queue->queued[cell] = false;
    return cell;
}

#endif
