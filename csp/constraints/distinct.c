// All-different by value: what one variable takes, the others lose.
#include "distinct.h"

typedef struct distinct_data {
    const weft_ref *refs;
    uint32_t count;
    bool has_wide; // a bound may come to a value that was taken earlier
} distinct_data;

static bool remove_from_others(const weft_call *call, uint32_t taker) {
    const distinct_data *data = call->data;
    if (!weft_ref_is_decided(call, data->refs[taker]))
        return true;
    int64_t value = weft_ref_min(call, data->refs[taker]);
    weft_spend(call->store, data->count / 8);
    for (uint32_t k = 0; k < data->count; k++)
        if (k != taker && weft_ref_has(call, data->refs[k], value) &&
            !weft_remove(call->store, data->refs[k].var, value, taker))
            return false;
    return true;
}

static bool revise_all(const weft_call *call) {
    for (uint32_t k = 0; k < ((const distinct_data *)call->data)->count; k++)
        if (!remove_from_others(call, k))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    if (call->from_scratch || ((const distinct_data *)call->data)->has_wide)
        return revise_all(call);
    for (size_t k = 0; k < call->changed_count; k++)
        if (!remove_from_others(call, call->changed[k]))
            return false;
    return true;
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    weft_because_domain(call->store,
                        ((const distinct_data *)call->data)->refs[deduction->cause].var);
    return true;
}

static const weft_propagator propagator = {
    .name = "all different",
    .check = revise_all,
    .propagate = propagate,
    .explain = explain,
    .priority = WEFT_PRIORITY_EARLY,
    .wants_changes = true,
};

static weft_constraint post_by_value(weft_model *model, const weft_ref *refs, size_t count,
                                     bool continues) {
    if (!refs)
        return WEFT_NONE;
    weft_wake wake = weft_forward_wake(refs, count);
    posting post = {model,
                    .def = {.propagator = &propagator, .wake = wake, .continues = continues}};
    weft_posting_add(&post, refs, count);
    return weft_posting_finish(&post,
                               &(distinct_data){refs, (uint32_t)count, wake == WEFT_WAKE_ON_BOUNDS},
                               sizeof(distinct_data));
}

void weft_post_distinct_part(weft_model *model, const weft_ref *refs, size_t count) {
    post_by_value(model, refs, count, true);
}

weft_constraint weft_post_all_different(weft_model *model, const weft_var *vars, size_t count,
                                        weft_strength strength) {
    const weft_ref *refs = weft_refs_of(model, vars, count);
    weft_constraint posted = post_by_value(model, refs, count, false);
    if (posted != WEFT_NONE && strength == WEFT_BY_DOMAIN && count > 2)
        weft_post_matching_part(model, refs, count);
    return weft_model_error(model) ? WEFT_NONE : posted;
}
