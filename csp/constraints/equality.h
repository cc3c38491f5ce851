// Reasoning about two variables that are, or may be, equal but for an offset.
#ifndef WEFT_CONSTRAINTS_EQUALITY_H
#define WEFT_CONSTRAINTS_EQUALITY_H

#include "window.h"

// `left` is `right` plus `offset`.
typedef struct equality {
    weft_ref left, right;
    int64_t offset;
} equality;

static inline equality reversed(equality pair) {
    return (equality){pair.right, pair.left, -pair.offset};
}

bool weft_equality_is_possible(const weft_call *call, equality pair);
void weft_equality_explain_impossible(const weft_call *call, equality pair);

// Keeps the values of `left` that `right` has.
bool weft_equality_follow(const weft_call *call, equality pair, uint32_t cause);
void weft_equality_explain_follow(const weft_call *call, equality pair,
                                  const weft_deduction *deduction);

#endif
