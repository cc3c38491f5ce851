// Sets of small numbers as arrays of 64-bit words: the form of narrow domains and of masks.
//
// The operations on whole sets use vector instructions in a file that is compiled for them, and
// unroll when `words` is a constant.
#ifndef WEFT_BITS_H
#define WEFT_BITS_H

#include <string.h>

#include <weft/base.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

// Under a sanitizer, each copy of a loop takes seconds to compile.
#if defined(WEFT_SANITIZED) || defined(__OPTIMIZE_SIZE__)
#define WEFT_INLINE static inline
#else
#define WEFT_INLINE static inline __attribute__((always_inline))
#endif
// For the rare path of a hot function, which then need not save registers for it.
#define WEFT_OUTLINE static __attribute__((noinline))

// Calls an inline function whose last parameter is `words`, with a constant for the common widths.
#define WEFT_UNROLLED(words, function, ...)    \
    ((words) == 1   ? function(__VA_ARGS__, 1) \
     : (words) == 2 ? function(__VA_ARGS__, 2) \
     : (words) == 4 ? function(__VA_ARGS__, 4) \
     : (words) == 8 ? function(__VA_ARGS__, 8) \
                    : function(__VA_ARGS__, words))

// For weft's own build: names what a file defines when it is compiled a second time, for AVX2.
#ifdef WEFT_VARIANT_AVX2
#define WEFT_VARIANT(name) name##_avx2
#else
#define WEFT_VARIANT(name) name
#endif

WEFT_BEGIN_DECLS

// The words in a set of `bits` members: 1, 2 or a multiple of 4, so that it fills whole vectors.
// Every `words` below must be such a number.
WEFT_INLINE size_t weft_bits_words(size_t bits) {
    return bits <= 64 ? 1 : bits <= 128 ? 2 : (bits + 255) / 256 * 4;
}

WEFT_INLINE bool weft_bits_has(const uint64_t *set, size_t bit) {
    return (set[bit / 64] >> (bit % 64)) & 1;
}

WEFT_INLINE void weft_bits_add(uint64_t *set, size_t bit) {
    set[bit / 64] |= UINT64_C(1) << (bit % 64);
}

WEFT_INLINE void weft_bits_remove(uint64_t *set, size_t bit) {
    set[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
}

// Makes the set hold exactly `first` to `end` - 1.
WEFT_INLINE void weft_bits_range(uint64_t *set, size_t words, size_t first, size_t end) {
    for (size_t word = 0, bit = 0; word < words; word++, bit += 64) {
        uint64_t from = first <= bit       ? UINT64_MAX
                        : first < bit + 64 ? UINT64_MAX << (first - bit)
                                           : 0;
        uint64_t past = end <= bit ? UINT64_MAX : end < bit + 64 ? UINT64_MAX << (end - bit) : 0;
        set[word] = from & ~past;
    }
}

// The least member that is `from` or more, or WEFT_NONE.
WEFT_INLINE uint32_t weft_bits_next(const uint64_t *set, size_t words, size_t from) {
    uint64_t wanted = UINT64_MAX << (from % 64);
    for (size_t word = from / 64; word < words; word++, wanted = UINT64_MAX)
        if (set[word] & wanted)
            return (uint32_t)word * 64 + (uint32_t)__builtin_ctzll(set[word] & wanted);
    return WEFT_NONE;
}

// The greatest member, or WEFT_NONE.
WEFT_INLINE uint32_t weft_bits_last(const uint64_t *set, size_t words) {
    for (size_t word = words; word-- > 0;)
        if (set[word])
            return (uint32_t)word * 64 + 63 - (uint32_t)__builtin_clzll(set[word]);
    return WEFT_NONE;
}

// Runs the statement that follows with `bit` as each member, least first.
#define WEFT_EACH_BIT(bit, set, words)                                     \
    for (uint32_t bit = weft_bits_next(set, words, 0); (bit) != WEFT_NONE; \
         (bit) = weft_bits_next(set, words, (size_t)(bit) + 1))

WEFT_INLINE uint32_t weft_bits_count(const uint64_t *set, size_t words) {
    uint32_t count = 0;
    for (size_t word = 0; word < words; word++)
        count += (uint32_t)__builtin_popcountll(set[word]);
    return count;
}

// Whether the set has more than one member.
WEFT_INLINE bool weft_bits_several(const uint64_t *set, size_t words) {
    uint64_t extra = 0;
    size_t used = 0;
    for (size_t word = 0; word < words; word++) {
        extra |= set[word] & (set[word] - 1);
        used += set[word] != 0;
    }
    return (extra != 0) | (used > 1);
}

// Four words side by side, at any address.
typedef uint64_t weft_quad __attribute__((vector_size(32), aligned(8), may_alias));

#define WEFT_QUAD(set, word) (*(const weft_quad *)((set) + (word)))

WEFT_INLINE bool weft_quad_any(const weft_quad *quad) {
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)*quad, (__m256i)*quad);
#else
    return ((*quad)[0] | (*quad)[1] | (*quad)[2] | (*quad)[3]) != 0;
#endif
}

// Whether the sets share a member.
WEFT_INLINE bool weft_bits_meet(const uint64_t *a, const uint64_t *b, size_t words) {
    if (words <= 2)
        return ((a[0] & b[0]) | (a[words - 1] & b[words - 1])) != 0;
    weft_quad shared = WEFT_QUAD(a, 0) & WEFT_QUAD(b, 0);
    for (size_t word = 4; word < words; word += 4)
        shared |= WEFT_QUAD(a, word) & WEFT_QUAD(b, word);
    return weft_quad_any(&shared);
}

// Whether every member of `a` is in `b`.
WEFT_INLINE bool weft_bits_within(const uint64_t *a, const uint64_t *b, size_t words) {
    if (words <= 2)
        return ((a[0] & ~b[0]) | (a[words - 1] & ~b[words - 1])) == 0;
    weft_quad outside = WEFT_QUAD(a, 0) & ~WEFT_QUAD(b, 0);
    for (size_t word = 4; word < words; word += 4)
        outside |= WEFT_QUAD(a, word) & ~WEFT_QUAD(b, word);
    return !weft_quad_any(&outside);
}

WEFT_INLINE bool weft_bits_equal(const uint64_t *a, const uint64_t *b, size_t words) {
    if (words <= 2)
        return ((a[0] ^ b[0]) | (a[words - 1] ^ b[words - 1])) == 0;
    weft_quad different = WEFT_QUAD(a, 0) ^ WEFT_QUAD(b, 0);
    for (size_t word = 4; word < words; word += 4)
        different |= WEFT_QUAD(a, word) ^ WEFT_QUAD(b, word);
    return !weft_quad_any(&different);
}

WEFT_INLINE void weft_bits_copy(uint64_t *to, const uint64_t *from, size_t words) {
    if (words <= 2) {
        to[0] = from[0];
        to[words - 1] = from[words - 1];
        return;
    }
    for (size_t word = 0; word < words; word += 4)
        *(weft_quad *)(to + word) = WEFT_QUAD(from, word);
}

// Keeps in `set` only what is also in `other`.
WEFT_INLINE void weft_bits_and(uint64_t *set, const uint64_t *other, size_t words) {
    if (words <= 2) {
        for (size_t word = 0; word < words; word++)
            set[word] &= other[word];
        return;
    }
    for (size_t word = 0; word < words; word += 4)
        *(weft_quad *)(set + word) &= WEFT_QUAD(other, word);
}

// Adds the members of `other` to `set`.
WEFT_INLINE void weft_bits_or(uint64_t *set, const uint64_t *other, size_t words) {
    if (words <= 2) {
        for (size_t word = 0; word < words; word++)
            set[word] |= other[word];
        return;
    }
    for (size_t word = 0; word < words; word += 4)
        *(weft_quad *)(set + word) |= WEFT_QUAD(other, word);
}

// Makes `to` the members of `a` that are not in `b`. It may be either of them.
WEFT_INLINE void weft_bits_minus(uint64_t *to, const uint64_t *a, const uint64_t *b, size_t words) {
    for (size_t word = 0; word < words; word++)
        to[word] = a[word] & ~b[word];
}

WEFT_END_DECLS

#endif
