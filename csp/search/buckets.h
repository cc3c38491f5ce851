// Variables sorted into buckets by a small rank, so that moving one, and drawing one of the lowest
// at random, both take constant time.
#ifndef WEFT_SEARCH_BUCKETS_H
#define WEFT_SEARCH_BUCKETS_H

#include <weft/propagator.h>

// A variable that is WITHHELD is in no bucket, and stays out until it is made UNRANKED.
enum { RANKS = 64 * 64, UNRANKED = RANKS, WITHHELD };

typedef struct bucket {
    uint32_t start, end, limit; // of a stretch of the arena, and of the members in it
} bucket;

// The arena has a fixed size, so that a solver that is reused allocates nothing.
typedef struct buckets {
    uint16_t *rank_of;  // by variable; UNRANKED or WITHHELD if it is in no bucket
    uint32_t *place_of; // by variable: where it is in the arena
    weft_var *arena;
    size_t var_count, arena_used, arena_size;
    bucket *by_rank;
    uint16_t *opened; // the ranks that have a stretch
    size_t opened_count;
    // Bits for the buckets that may have members, and for the words of those that are not zero.
    uint64_t occupied[RANKS / 64], occupied_words;
} buckets;

bool weft_buckets_init(buckets *all, weft_pool *pool, size_t var_count);

// Sorts every variable by `rank_of`, which the caller has filled.
void weft_buckets_sort(buckets *all);

// Adds a variable whose bucket is full.
void weft_buckets_overflow(buckets *all, weft_var var);

// The lowest rank that has a variable, or UNRANKED.
WEFT_INLINE uint32_t buckets_lowest(buckets *all) {
    for (; all->occupied_words; all->occupied_words &= all->occupied_words - 1) {
        uint32_t word = (uint32_t)__builtin_ctzll(all->occupied_words);
        if (all->occupied[word])
            return word * 64 + (uint32_t)__builtin_ctzll(all->occupied[word]);
    }
    return UNRANKED;
}

WEFT_INLINE weft_var buckets_draw(const buckets *all, uint32_t rank, weft_random *random) {
    const bucket *from = &all->by_rank[rank];
    return all->arena[from->start + weft_random_below(random, from->end - from->start)];
}

WEFT_INLINE void buckets_append(buckets *all, weft_var var, uint32_t rank) {
    uint32_t place = all->by_rank[rank].end++;
    all->place_of[var] = place;
    all->arena[place] = var;
    all->occupied[rank / 64] |= UINT64_C(1) << rank % 64;
    all->occupied_words |= UINT64_C(1) << rank / 64;
}

WEFT_INLINE void buckets_move(buckets *all, weft_var var, uint32_t rank) {
    uint32_t old = all->rank_of[var];
    if (old == rank || old == WITHHELD)
        return;
    all->rank_of[var] = (uint16_t)rank;
    if (old != UNRANKED) {
        uint32_t end = --all->by_rank[old].end, place = all->place_of[var];
        uint64_t emptied = end == all->by_rank[old].start;
        weft_var last = all->arena[end];
        all->place_of[last] = place;
        all->arena[place] = last;
        all->occupied[old / 64] ^= emptied << (old % 64);
    }
    if (rank == UNRANKED)
        return;
    if (all->by_rank[rank].end < all->by_rank[rank].limit)
        buckets_append(all, var, rank);
    else
        weft_buckets_overflow(all, var);
}

#endif
