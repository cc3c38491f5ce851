// Sixty-four consecutive values of a variable as one word, whatever its range and its kind.
#ifndef WEFT_CONSTRAINTS_WINDOW_H
#define WEFT_CONSTRAINTS_WINDOW_H

#include "posting.h"

// Moves bits down by `shift`, or up if that is negative.
WEFT_INLINE uint64_t shifted(uint64_t bits, int64_t shift) {
    if (shift <= -64 || shift >= 64)
        return 0;
    return shift >= 0 ? bits >> shift : bits << -shift;
}

// The values from `low` to `high`, as a window whose bit 0 is `first`.
WEFT_INLINE uint64_t window_between(int64_t first, int64_t low, int64_t high) {
    if (high < first || low > first + 63)
        return 0;
    return (low <= first ? UINT64_MAX : UINT64_MAX << (low - first)) &
           (high >= first + 63 ? UINT64_MAX : UINT64_MAX >> (first + 63 - high));
}

// A window on a set that is laid out as a narrow variable's domain.
WEFT_INLINE uint64_t window_on(const uint64_t *set, weft_ref ref, int64_t first) {
    if (first <= ref.base - 64 || first >= ref.base + (int64_t)ref.words * 64)
        return 0;
    int64_t shift = first - ref.base, word = shift < 0 ? 0 : shift / 64;
    uint64_t bits = shifted(set[word], shift - word * 64);
    return word + 1 < ref.words ? bits | shifted(set[word + 1], shift - word * 64 - 64) : bits;
}

WEFT_INLINE uint64_t window_of(const weft_call *call, weft_ref ref, int64_t first) {
    const uint64_t *domain = call->domains + ref.at;
    return ref.words > 0 ? window_on(domain, ref, first)
                         : window_between(first, (int64_t)domain[0], (int64_t)domain[1]);
}

// The values that a deduction is about.
WEFT_INLINE uint64_t window_lost(const weft_deduction *deduction, weft_ref ref, int64_t first) {
    return deduction->lost ? window_on(deduction->lost, ref, first)
                           : window_between(first, deduction->low, deduction->high);
}

// Runs the statement that follows with `bit` as each bit of a word.
#define EACH_IN_WORD(bit, word)                                            \
    for (uint64_t rest_##bit = (word), bit;                                \
         rest_##bit && ((bit) = (uint64_t)__builtin_ctzll(rest_##bit), 1); \
         rest_##bit &= rest_##bit - 1)

// A wide variable loses only what its bounds reach, so it is worked on from both ends.
static inline bool remove_window(const weft_call *call, weft_ref ref, int64_t first, uint64_t lost,
                                 uint32_t cause) {
    if (lost == 0)
        return true;
    if (ref.words == 1)
        return weft_narrow(call->store, ref.var, &(uint64_t){~shifted(lost, ref.base - first)},
                           cause);
    EACH_IN_WORD (bit, lost)
        if (!weft_remove(call->store, ref.var, first + (int64_t)bit, cause))
            return false;
    while (ref.words == 0 &&
           lost & window_between(first, weft_ref_max(call, ref), weft_ref_max(call, ref)))
        if (!weft_remove(call->store, ref.var, weft_ref_max(call, ref), cause))
            return false;
    return true;
}

static inline void because_window_lost(const weft_call *call, weft_ref ref, int64_t first,
                                       uint64_t lost) {
    if (ref.words == 1 && lost != 0)
        weft_because_lost(call->store, ref.var, &(uint64_t){shifted(lost, ref.base - first)});
    else
        EACH_IN_WORD (bit, lost)
            weft_because_not(call->store, ref.var, first + (int64_t)bit);
}

// For confining a variable to a range at the root, which needs no reason.
#define CONFINED WEFT_NONE

static inline bool confine(const weft_call *call, weft_ref ref, int64_t low, int64_t high) {
    return weft_set_min(call->store, ref.var, low, CONFINED) &&
           weft_set_max(call->store, ref.var, high, CONFINED);
}

#endif
