// Few of a wave's domains differ, so most cells can copy what was worked out for an earlier twin.
#ifndef WEFT_API_TWINS_H
#define WEFT_API_TWINS_H

#include <weft/propagator.h>

#include "wave.h"

enum { WEFT_TWIN_BITS = 12 };

typedef struct weft_twins {
    weft_view domains;
    weft_cell latest[1 << WEFT_TWIN_BITS]; // by hash; WEFT_NONE at first
} weft_twins;

static inline void weft_twins_open(weft_twins *twins, const weft_wave *wave) {
    twins->domains =
        weft_view_of(weft_solver_store(wave->search.solver), weft_map_var(wave->generator->map, 0));
    memset(twins->latest, 0xff, sizeof twins->latest);
}

static inline const uint64_t *weft_twins_domain(const weft_twins *twins, weft_cell cell) {
    return twins->domains.bits + (size_t)cell * twins->domains.words;
}

// A cell with the same domain that was asked about earlier, or else the cell itself.
static inline weft_cell weft_twins_find(weft_twins *twins, weft_cell cell) {
    size_t words = twins->domains.words;
    const uint64_t *domain = weft_twins_domain(twins, cell);
    uint64_t hash = 0;
    for (size_t word = 0; word < words; word++)
        hash = (hash ^ (hash >> 32) ^ domain[word]) * UINT64_C(0x9e3779b97f4a7c15);
    weft_cell *twin = &twins->latest[hash >> (64 - WEFT_TWIN_BITS)];
    if (*twin == WEFT_NONE ||
        memcmp(domain, weft_twins_domain(twins, *twin), words * sizeof *domain) != 0)
        *twin = cell;
    return *twin;
}

#endif
