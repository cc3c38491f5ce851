// A binary heap of nodes, which gives the one with the least priority first.
#ifndef WEFT_PATH_HEAP_H
#define WEFT_PATH_HEAP_H

#include "../../map/way.h"

typedef WEFT_ARRAY(uint64_t) node_heap; // each node is below its priority

static inline void heap_add(weft_pool *pool, node_heap *open, uint64_t priority, way_node node) {
    uint64_t entry = WEFT_MIN(priority, UINT32_MAX) << 32 | node;
    if (!WEFT_PUSH(pool, *open, entry))
        return;
    uint64_t *heap = open->items;
    size_t at = open->count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static inline way_node heap_take(node_heap *open) {
    uint64_t *heap = open->items;
    size_t count = --open->count, at = 0;
    uint64_t least = heap[0], last = heap[count];
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (way_node)least;
}

#endif
