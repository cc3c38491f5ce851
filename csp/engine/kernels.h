// The engine's inner loops. They are compiled once for each instruction set, with equal results.
#ifndef WEFT_ENGINE_KERNELS_H
#define WEFT_ENGINE_KERNELS_H

#include "order.h"

typedef struct kernels {
    bool (*narrow_all)(weft_store *store, const weft_narrowing *list, size_t count);
    // Move some variables, or all, to the buckets that their domains call for.
    void (*rank)(var_order *order, const weft_store *store, const weft_var *vars, size_t count);
    void (*rank_all)(var_order *order, const weft_store *store);
    // Gives the variables of a provisional rank their true ones.
    void (*settle)(var_order *order, const weft_store *store, uint32_t provisional);
} kernels;

extern const kernels weft_kernels, weft_kernels_avx2;

#endif
