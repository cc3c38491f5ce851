// Whether a variable's value is in a set.
#include "logic.h"

// A narrow variable loses the values outside the set once and for all.
typedef struct within {
    weft_var var;
    const uint64_t *values;
} within;

static bool narrow(const weft_call *call) {
    const within *data = call->data;
    return weft_narrow(call->store, data->var, data->values, WEFT_NONE);
}

static const weft_propagator propagator = {"domain", narrow, narrow,
                                           .priority = WEFT_PRIORITY_EARLY, .knows_levels = true};

static void post_within(logic *encoder, weft_ref ref, const weft_range *ranges, size_t count) {
    uint64_t *values = WEFT_NEW(encoder->pool, uint64_t, ref.words);
    int64_t max = weft_model_max(encoder->model, ref.var);
    for (size_t k = 0; values && k < count; k++)
        for (int64_t value = WEFT_MAX(ranges[k].min, ref.base);
             value <= WEFT_MIN(ranges[k].max, max); value++)
            weft_bits_add(values, (size_t)(value - ref.base));
    weft_post(encoder->model,
              &(weft_constraint_def){
                  &propagator,
                  weft_copy(encoder->pool, &(within){ref.var, values}, 1, sizeof(within)), &ref.var,
                  1, .wake = WEFT_WAKE_NEVER});
}

// If the condition holds, the variable is not in the range.
static void post_outside(logic *encoder, weft_literal condition, weft_var var, weft_range range) {
    if (range.min == range.max)
        weft_logic_clause(encoder,
                          (weft_literal[]){weft_negated(condition), {var, WEFT_NE, range.min}}, 2);
    else
        weft_logic_clause(encoder,
                          (weft_literal[]){weft_negated(condition),
                                           {var, WEFT_LE, range.min - 1},
                                           {var, WEFT_GE, range.max + 1}},
                          3);
}

void weft_logic_member(logic *encoder, weft_var var, const weft_range *ranges, size_t count,
                       weft_literal result) {
    const weft_ref *ref = weft_refs_of(encoder->model, &var, 1);
    if (ref && ref->words > 0 && weft_logic_holds(encoder, result)) {
        post_within(encoder, *ref, ranges, count);
        return;
    }
    for (size_t k = 0; k <= count; k++) {
        weft_range gap = {k > 0 ? ranges[k - 1].max + 1 : -WEFT_MAX_VALUE,
                          k < count ? ranges[k].min - 1 : WEFT_MAX_VALUE};
        if (gap.min <= gap.max)
            post_outside(encoder, result, var, gap);
        if (k < count)
            post_outside(encoder, weft_negated(result), var, ranges[k]);
    }
}
