// Variables sorted into buckets by a small rank, so that moving one, and drawing one of the lowest
// at random, both take constant time.
#ifndef WEFT_ENGINE_BUCKETS_H
#define WEFT_ENGINE_BUCKETS_H

#include <weft/propagator.h>

enum { RANKS = 64 * 64, UNRANKED = RANKS };

typedef struct bucket {
    uint32_t start, count, capacity; // a stretch of the arena
} bucket;

// The arena has a fixed size, so that a solver that is reused allocates nothing.
typedef struct buckets {
    uint16_t *rank_of;  // by variable; UNRANKED if it is in no bucket
    uint32_t *place_of; // by variable: where it is in its bucket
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

// A random variable of the lowest rank, or WEFT_NONE.
weft_var weft_buckets_draw(buckets *all, weft_random *random);

WEFT_INLINE void buckets_append(buckets *all, weft_var var, uint32_t rank) {
    bucket *to = &all->by_rank[rank];
    all->place_of[var] = to->count;
    all->arena[to->start + to->count++] = var;
    weft_bits_add(all->occupied, rank);
    weft_bits_add(&all->occupied_words, rank / 64);
}

WEFT_INLINE void buckets_move(buckets *all, weft_var var, uint32_t rank) {
    uint32_t old = all->rank_of[var];
    if (old == rank)
        return;
    all->rank_of[var] = (uint16_t)rank;
    if (old != UNRANKED) {
        bucket *from = &all->by_rank[old];
        weft_var last = all->arena[from->start + --from->count];
        all->place_of[last] = all->place_of[var];
        all->arena[from->start + all->place_of[var]] = last;
        all->occupied[old / 64] ^= (uint64_t)(from->count == 0) << (old % 64);
    }
    if (rank == UNRANKED)
        return;
    if (all->by_rank[rank].count < all->by_rank[rank].capacity)
        buckets_append(all, var, rank);
    else
        weft_buckets_overflow(all, var);
}

#endif
