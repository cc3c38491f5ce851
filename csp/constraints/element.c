// Element: a variable is the one of an array that an index picks.
#include "equality.h"

typedef struct element_data {
    const weft_ref *array;
    int64_t first, last; // the indices
    weft_ref index, result;
} element_data;

enum { RULES_OUT_INDEX, BOUNDS_RESULT, RESULT_FOLLOWS, ITEM_FOLLOWS };

static equality pair_at(const element_data *data, int64_t index) {
    return (equality){data->result, data->array[index - data->first], 0};
}

static bool bound_result(const weft_call *call) {
    const element_data *data = call->data;
    int64_t low = WEFT_MAX_VALUE, high = -WEFT_MAX_VALUE, last = weft_ref_max(call, data->index);
    for (int64_t index = weft_ref_min(call, data->index); index <= last; index++) {
        if (!weft_ref_has(call, data->index, index))
            continue;
        equality pair = pair_at(data, index);
        if (!weft_equality_is_possible(call, pair) &&
            !weft_remove(call->store, data->index.var, index, RULES_OUT_INDEX))
            return false;
        if (weft_ref_has(call, data->index, index)) {
            int64_t min = weft_ref_min(call, pair.right), max = weft_ref_max(call, pair.right);
            low = WEFT_MIN(low, min);
            high = WEFT_MAX(high, max);
        }
        weft_spend(call->store, 1);
    }
    return weft_set_min(call->store, data->result.var, low, BOUNDS_RESULT) &&
           weft_set_max(call->store, data->result.var, high, BOUNDS_RESULT);
}

static bool propagate(const weft_call *call) {
    const element_data *data = call->data;
    if (!confine(call, data->index, data->first, data->last))
        return false;
    if (!weft_ref_is_decided(call, data->index))
        return bound_result(call);
    equality pair = pair_at(data, weft_ref_min(call, data->index));
    return weft_equality_follow(call, pair, RESULT_FOLLOWS) &&
           weft_equality_follow(call, reversed(pair), ITEM_FOLLOWS);
}

// Each item is either beyond the bound or not picked.
static void explain_bound(const weft_call *call, const weft_deduction *deduction) {
    const element_data *data = call->data;
    bool lower = deduction->relation == WEFT_GE;
    for (int64_t index = data->first; index <= data->last; index++)
        if (!weft_ref_has(call, data->index, index))
            weft_because_not(call->store, data->index.var, index);
        else if (lower)
            weft_because_at_least(call->store, pair_at(data, index).right.var, deduction->high + 1);
        else
            weft_because_at_most(call->store, pair_at(data, index).right.var, deduction->low - 1);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const element_data *data = call->data;
    if (deduction->cause == RULES_OUT_INDEX) {
        weft_equality_explain_impossible(call, pair_at(data, deduction->low));
    } else if (deduction->cause == BOUNDS_RESULT) {
        explain_bound(call, deduction);
    } else if (deduction->cause != CONFINED) {
        equality pair = pair_at(data, weft_ref_min(call, data->index));
        weft_because_domain(call->store, data->index.var);
        weft_equality_explain_follow(
            call, deduction->cause == RESULT_FOLLOWS ? pair : reversed(pair), deduction);
    }
    return true;
}

static const weft_propagator propagator = {
    .name = "element",
    .check = propagate,
    .propagate = propagate,
    .explain = explain,
};

weft_constraint weft_post_element(weft_model *model, const weft_var *array, size_t count,
                                  int64_t first, weft_var index, weft_var result) {
    const weft_ref *items = weft_refs_of(model, array, count);
    const weft_ref *ends = weft_refs_of(model, (weft_var[]){index, result}, 2);
    if (!weft_check_indices(model, first, count))
        return WEFT_NONE;
    element_data data = {items, first, first + (int64_t)count - 1, ends[0], ends[1]};
    posting post = {model, .def.propagator = &propagator};
    weft_posting_add(&post, items, count);
    weft_posting_add(&post, ends, 2);
    return weft_posting_finish(&post, &data, sizeof data);
}

weft_constraint weft_post_lookup(weft_model *model, const int64_t *array, size_t count,
                                 int64_t first, weft_var index, weft_var result) {
    if (!weft_check_indices(model, first, count))
        return WEFT_NONE;
    int64_t *rows = weft_alloc(weft_model_pool(model), count, 2 * sizeof *rows);
    for (size_t k = 0; rows && k < count; k++) {
        rows[2 * k] = first + (int64_t)k;
        rows[2 * k + 1] = array[k];
    }
    weft_constraint posted = weft_post_table(model, (weft_var[]){index, result}, 2, rows, count);
    weft_release(weft_model_pool(model), rows);
    weft_model_set_label(model, posted, "element");
    return posted;
}
