// The state of the brancher that ranks variables, and its inner loops.
#ifndef WEFT_SEARCH_RANKING_H
#define WEFT_SEARCH_RANKING_H

#include "bands.h"
#include "branchers.h"
#include "entropy.h"

enum { MEMO_BITS = 10, MOST_MEMO_VALUES = 32 };

typedef struct known_rank {
    uint64_t domain;
    uint32_t rank;
    weft_var block; // its first variable
} known_rank;

// How the variables of one block are ranked. With neither, each rank is worked out in full.
typedef struct block_ranking {
    bool remembered;   // the values are so few that domains recur, and the memo has their ranks
    uint16_t *by_size; // or else these ranks, which are provisional if the values have weights
} block_ranking;

typedef struct ranking {
    brancher base;
    const struct rank_kernels *kernels;
    weft_var_order kind;
    buckets buckets;
    block_ranking *blocks;
    known_rank *memo; // by a hash of the domain
    bands bands;
    WEFT_ARRAY(weft_var) widened; // their ranks are out of date
    cursors at;
} ranking;

// Compiled once for each instruction set, with equal results.
typedef struct rank_kernels {
    // Move some variables, or all, to the buckets that their domains call for.
    void (*rank)(ranking *order, const weft_store *store, const weft_var *vars, size_t count);
    void (*rank_all)(ranking *order, const weft_store *store);
    // Gives the variables of a provisional rank their true ones.
    void (*settle)(ranking *order, const weft_store *store, uint32_t provisional);
} rank_kernels;

extern const rank_kernels weft_rank_kernels, weft_rank_kernels_avx2;

#endif
