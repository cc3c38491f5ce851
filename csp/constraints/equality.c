// Two variables that are equal but for an offset, holes included.
#include "equality.h"

typedef struct overlap {
    int64_t low, high; // as values of `left`
} overlap;

static overlap overlap_of(const weft_call *call, equality pair) {
    int64_t low = weft_ref_min(call, pair.right) + pair.offset, min = weft_ref_min(call, pair.left);
    int64_t high = weft_ref_max(call, pair.right) + pair.offset,
            max = weft_ref_max(call, pair.left);
    return (overlap){WEFT_MAX(low, min), WEFT_MIN(high, max)};
}

bool weft_equality_is_possible(const weft_call *call, equality pair) {
    overlap both = overlap_of(call, pair);
    for (int64_t first = both.low; first <= both.high; first += 64)
        if (window_of(call, pair.left, first) & window_of(call, pair.right, first - pair.offset))
            return true;
    return false;
}

void weft_equality_explain_impossible(const weft_call *call, equality pair) {
    if (weft_ref_min(call, pair.left) > weft_ref_max(call, pair.right) + pair.offset ||
        (pair.left.words == 0 && pair.right.words > 0) ||
        (pair.right.words > 0 && weft_ref_is_decided(call, pair.right) && pair.left.words > 0))
        pair = reversed(pair);
    int64_t min = weft_ref_min(call, pair.left), max = weft_ref_max(call, pair.left);
    if (max < weft_ref_min(call, pair.right) + pair.offset && min < max) {
        weft_because_at_most(call->store, pair.left.var, max);
        weft_because_at_least(call->store, pair.right.var, max - pair.offset + 1);
        return;
    }
    weft_because_domain(call->store, pair.left.var);
    if (pair.right.words == 0) {
        weft_because_domain(call->store, pair.right.var);
        return;
    }
    for (int64_t first = min; first <= max; first += 64)
        because_window_lost(call, pair.right, first - pair.offset,
                            window_of(call, pair.left, first));
}

bool weft_equality_follow(const weft_call *call, equality pair, uint32_t cause) {
    overlap both = overlap_of(call, pair);
    if (!weft_set_min(call->store, pair.left.var, both.low, cause) ||
        !weft_set_max(call->store, pair.left.var, both.high, cause))
        return false;
    if (pair.left.words == 0 || pair.right.words == 0)
        return true;
    for (int64_t first = both.low; first <= both.high; first += 64)
        if (!remove_window(call, pair.left, first,
                           window_of(call, pair.left, first) &
                               ~window_of(call, pair.right, first - pair.offset),
                           cause))
            return false;
    return true;
}

void weft_equality_explain_follow(const weft_call *call, equality pair,
                                  const weft_deduction *deduction) {
    if (deduction->lost && pair.right.words > 0)
        for (int64_t first = deduction->low; first <= deduction->high; first += 64)
            because_window_lost(call, pair.right, first - pair.offset,
                                window_lost(deduction, pair.left, first));
    else if (deduction->relation == WEFT_GE)
        weft_because_at_least(call->store, pair.right.var, deduction->high + 1 - pair.offset);
    else
        weft_because_at_most(call->store, pair.right.var, deduction->low - 1 - pair.offset);
}

// The constraint

typedef struct offset_data {
    equality pair;
    const fact *condition; // or NULL
} offset_data;

enum { LEFT_FOLLOWS, RIGHT_FOLLOWS, IMPOSSIBLE };

static bool propagate(const weft_call *call) {
    const offset_data *data = call->data;
    truth condition = data->condition ? truth_of(call, data->condition) : HOLDS;
    if (condition == HOLDS)
        return weft_equality_follow(call, data->pair, LEFT_FOLLOWS) &&
               weft_equality_follow(call, reversed(data->pair), RIGHT_FOLLOWS);
    return condition == FAILS || weft_equality_is_possible(call, data->pair) ||
           weft_enforce(call->store, weft_negated(data->condition->literal), IMPOSSIBLE);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const offset_data *data = call->data;
    if (deduction->cause == IMPOSSIBLE) {
        weft_equality_explain_impossible(call, data->pair);
        return true;
    }
    if (data->condition)
        weft_because(call->store, data->condition->literal);
    weft_equality_explain_follow(
        call, deduction->cause == LEFT_FOLLOWS ? data->pair : reversed(data->pair), deduction);
    return true;
}

static const weft_propagator propagator = {
    .name = "linear",
    .check = propagate,
    .propagate = propagate,
    .explain = explain,
    .priority = WEFT_PRIORITY_EARLY,
};

weft_constraint weft_post_offset(weft_model *model, weft_ref left, weft_ref right, int64_t offset,
                                 const fact *condition, bool continues) {
    posting post = {model, .def = {.propagator = &propagator, .continues = continues}};
    weft_posting_add(&post, (weft_ref[]){left, right}, 2);
    if (condition)
        weft_posting_add(&post, &condition->ref, 1);
    return weft_posting_finish(&post, &(offset_data){{left, right, offset}, condition},
                               sizeof(offset_data));
}
