// The engine's inner loops. They are compiled once for each instruction set, with equal results.
#ifndef WEFT_ENGINE_KERNELS_H
#define WEFT_ENGINE_KERNELS_H

#include "store.h"

typedef struct kernels {
    bool (*narrow_all)(weft_store *store, const weft_narrowing *list, size_t count);
} kernels;

extern const kernels weft_kernels, weft_kernels_avx2;

#endif
