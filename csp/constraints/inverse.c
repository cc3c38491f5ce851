// Inverse: two arrays of variables, each of which says where the other has its index.
#include "window.h"

typedef struct inverse_data {
    const weft_ref *refs; // one array, then the other
    uint32_t count;       // in each
    int64_t first[2];     // the index of each array's first variable
} inverse_data;

static bool follow(const weft_call *call, uint32_t position) {
    const inverse_data *data = call->data;
    bool second = position >= data->count;
    weft_ref own = data->refs[position];
    const weft_ref *others = data->refs + (second ? 0 : data->count);
    int64_t index = data->first[second] + position - (second ? data->count : 0);
    int64_t first = data->first[!second];
    weft_spend(call->store, data->count / 8);
    for (uint32_t k = 0; k < data->count; k++)
        if (!weft_ref_has(call, own, first + k) && weft_ref_has(call, others[k], index) &&
            !weft_remove(call->store, others[k].var, index, position * data->count + k))
            return false;
    uint32_t picked = (uint32_t)(weft_ref_min(call, own) - first);
    return !weft_ref_is_decided(call, own) ||
           weft_assign(call->store, others[picked].var, index, position * data->count + picked);
}

static bool follow_all(const weft_call *call) {
    const inverse_data *data = call->data;
    for (uint32_t position = 0; position < 2 * data->count; position++) {
        int64_t first = data->first[position < data->count];
        if (!confine(call, data->refs[position], first, first + data->count - 1))
            return false;
    }
    for (uint32_t position = 0; position < 2 * data->count; position++)
        if (!follow(call, position))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    if (call->from_scratch)
        return follow_all(call);
    for (size_t k = 0; k < call->changed_count; k++)
        if (!follow(call, call->changed[k]))
            return false;
    return true;
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const inverse_data *data = call->data;
    if (deduction->cause == CONFINED)
        return true;
    uint32_t position = deduction->cause / data->count;
    int64_t value = data->first[position < data->count] + deduction->cause % data->count;
    weft_because(call->store, (weft_literal){data->refs[position].var, deduction->relation, value});
    return true;
}

static const weft_propagator propagator = {
    .name = "inverse",
    .check = follow_all,
    .propagate = propagate,
    .explain = explain,
    .wants_changes = true,
};

weft_constraint weft_post_inverse(weft_model *model, const weft_var *vars, int64_t first,
                                  const weft_var *others, int64_t others_first, size_t count) {
    if (!weft_model_has_vars(model, vars, count) || !weft_model_has_vars(model, others, count) ||
        !weft_check_indices(model, first, count) || !weft_check_indices(model, others_first, count))
        return WEFT_NONE;
    if (count > INT16_MAX)
        weft_pool_fail(weft_model_pool(model), WEFT_ERROR_LIMIT,
                       "inverse takes at most %d variables a side", INT16_MAX);
    weft_ref *refs = WEFT_NEW(weft_model_pool(model), weft_ref, 2 * count);
    for (size_t k = 0; refs && k < 2 * count; k++)
        refs[k] = weft_ref_of(model, k < count ? vars[k] : others[k - count]);
    posting post = {model, .def.propagator = &propagator};
    weft_posting_add(&post, refs, 2 * count);
    return weft_posting_finish(&post, &(inverse_data){refs, (uint32_t)count, {first, others_first}},
                               sizeof(inverse_data));
}
