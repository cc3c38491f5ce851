// Reading domains without a call. A *ref* says where a variable's domain lies, which is the same in
// every solver of a model, so it can be part of a constraint's data.
#ifndef WEFT_REFS_H
#define WEFT_REFS_H

#include <weft/propagator.h>

WEFT_BEGIN_DECLS

typedef struct weft_ref {
    int64_t base; // the value of bit 0
    weft_var var;
    uint32_t at;    // among a call's `domains`
    uint32_t words; // 0 if the variable is wide: there are then two, which are its bounds
} weft_ref;

// The variable must exist.
WEFT_API weft_ref weft_ref_of(weft_model *model, weft_var var);

// Refs for several variables, which the model owns. Returns NULL if the model has an error, or has
// one now because a variable does not exist.
WEFT_API const weft_ref *weft_refs_of(weft_model *model, const weft_var *vars, size_t count);

WEFT_END_DECLS

// As the functions of <weft/propagator.h> whose names lack `ref_`.

WEFT_INLINE int64_t weft_ref_min(const weft_call *call, weft_ref ref) {
    const uint64_t *domain = call->domains + ref.at;
    if (ref.words == 1)
        return ref.base + __builtin_ctzll(*domain);
    return ref.words == 0 ? (int64_t)domain[0] : ref.base + weft_bits_next(domain, ref.words, 0);
}

WEFT_INLINE int64_t weft_ref_max(const weft_call *call, weft_ref ref) {
    const uint64_t *domain = call->domains + ref.at;
    if (ref.words == 1)
        return ref.base + 63 - __builtin_clzll(*domain);
    return ref.words == 0 ? (int64_t)domain[1] : ref.base + weft_bits_last(domain, ref.words);
}

WEFT_INLINE bool weft_ref_is_decided(const weft_call *call, weft_ref ref) {
    const uint64_t *domain = call->domains + ref.at;
    if (ref.words == 1)
        return (*domain & (*domain - 1)) == 0;
    return ref.words == 0 ? domain[0] == domain[1] : !weft_bits_several(domain, ref.words);
}

WEFT_INLINE bool weft_ref_has(const weft_call *call, weft_ref ref, int64_t value) {
    const uint64_t *domain = call->domains + ref.at;
    if (ref.words == 0)
        return value >= (int64_t)domain[0] && value <= (int64_t)domain[1];
    uint64_t bit = (uint64_t)value - (uint64_t)ref.base;
    return bit < (uint64_t)ref.words * 64 && weft_bits_has(domain, (size_t)bit);
}

#endif
