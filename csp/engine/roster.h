// A set of small numbers that is quick to walk in order, however few of them are in it.
#ifndef WEFT_ENGINE_ROSTER_H
#define WEFT_ENGINE_ROSTER_H

#include <weft/bits.h>
#include <weft/support.h>

typedef struct roster {
    uint64_t *members;
    uint64_t *occupied; // a bit for each word of those that is not zero
    size_t words;
} roster;

// Makes an empty one for the numbers below `count`. Returns false if out of memory.
static inline bool roster_init(roster *made, weft_pool *pool, size_t count) {
    made->words = count / 64 + 1;
    made->members = WEFT_NEW(pool, uint64_t, made->words);
    made->occupied = WEFT_NEW(pool, uint64_t, made->words / 64 + 1);
    return made->members && made->occupied;
}

static inline void roster_add(roster *all, uint32_t number) {
    weft_bits_add(all->members, number);
    weft_bits_add(all->occupied, number / 64);
}

static inline void roster_remove(roster *all, uint32_t number) {
    weft_bits_remove(all->members, number);
    if (all->members[number / 64] == 0)
        weft_bits_remove(all->occupied, number / 64);
}

// The least member from `first` on, which may be `count` itself, or WEFT_NONE if there is none.
static inline uint32_t roster_next(const roster *all, uint32_t first) {
    uint64_t rest = all->members[first / 64] >> first % 64;
    if (rest)
        return first + (uint32_t)__builtin_ctzll(rest);
    uint32_t word = weft_bits_next(all->occupied, all->words / 64 + 1, first / 64 + 1);
    return word < all->words ? word * 64 + (uint32_t)__builtin_ctzll(all->members[word])
                             : WEFT_NONE;
}

#endif
