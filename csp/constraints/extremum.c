// The greatest or the least of some variables. The least is the greatest of their negations.
#include "posting.h"

typedef struct extremum_data {
    const weft_ref *items;
    size_t count;
    weft_ref result;
    int64_t sign;
} extremum_data;

// Other causes are the item that raised the result.
enum { CAPS_ITEM = INT32_MAX - 2, CAPS_RESULT, RAISES_ITEM };

static int64_t floor_of(const weft_call *call, weft_ref ref) {
    return ((const extremum_data *)call->data)->sign > 0 ? weft_ref_min(call, ref)
                                                         : -weft_ref_max(call, ref);
}

static int64_t ceiling_of(const weft_call *call, weft_ref ref) {
    return ((const extremum_data *)call->data)->sign > 0 ? weft_ref_max(call, ref)
                                                         : -weft_ref_min(call, ref);
}

static weft_literal at_least(const extremum_data *data, weft_ref ref, int64_t floor) {
    return (weft_literal){ref.var, data->sign > 0 ? WEFT_GE : WEFT_LE, data->sign * floor};
}

static weft_literal at_most(const extremum_data *data, weft_ref ref, int64_t ceiling) {
    return weft_negated(at_least(data, ref, ceiling + 1));
}

static bool bound_each_other(const weft_call *call, uint32_t index) {
    const extremum_data *data = call->data;
    weft_ref item = data->items[index];
    int64_t floor = floor_of(call, item), ceiling = ceiling_of(call, data->result);
    return (floor <= floor_of(call, data->result) ||
            weft_enforce(call->store, at_least(data, data->result, floor), index)) &&
           (ceiling >= ceiling_of(call, item) ||
            weft_enforce(call->store, at_most(data, item, ceiling), CAPS_ITEM));
}

static bool propagate(const weft_call *call) {
    const extremum_data *data = call->data;
    int64_t highest = -WEFT_MAX_VALUE - 1, second = highest;
    const weft_ref *leader = NULL;
    weft_spend(call->store, data->count / 2);
    for (uint32_t k = 0; k < data->count; k++) {
        if (!bound_each_other(call, k))
            return false;
        int64_t ceiling = ceiling_of(call, data->items[k]);
        second = WEFT_MAX(second, WEFT_MIN(ceiling, highest));
        leader = ceiling > highest ? &data->items[k] : leader;
        highest = WEFT_MAX(highest, ceiling);
    }
    if (!leader || !weft_enforce(call->store, at_most(data, data->result, highest), CAPS_RESULT))
        return false;
    int64_t floor = floor_of(call, data->result);
    return second >= floor ||
           weft_enforce(call->store, at_least(data, *leader, floor), RAISES_ITEM);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const extremum_data *data = call->data;
    int64_t lowest = data->sign > 0 ? deduction->low : -deduction->high;
    int64_t highest = data->sign > 0 ? deduction->high : -deduction->low;
    if (deduction->cause < CAPS_ITEM) {
        weft_because(call->store, at_least(data, data->items[deduction->cause], highest + 1));
    } else if (deduction->cause == CAPS_ITEM) {
        weft_because(call->store, at_most(data, data->result, lowest - 1));
    } else {
        bool raises = deduction->cause == RAISES_ITEM;
        int64_t beyond = raises ? floor_of(call, data->result) : lowest;
        for (const weft_ref *item = data->items; item < data->items + data->count; item++)
            if (!raises || item->var != deduction->var)
                weft_because(call->store, at_most(data, *item, beyond - 1));
        if (raises)
            weft_because(call->store, at_least(data, data->result, beyond));
    }
    return true;
}

static const weft_propagator propagators[] = {
    {"minimum", propagate, propagate, .explain = explain},
    {"maximum", propagate, propagate, .explain = explain},
};

static weft_constraint post_extremum(weft_model *model, const weft_var *vars, size_t count,
                                     weft_var result, int64_t sign) {
    const weft_ref *items = weft_refs_of(model, vars, count);
    if (!weft_model_has_vars(model, &result, 1))
        return WEFT_NONE;
    extremum_data data = {items, count, weft_ref_of(model, result), sign};
    posting post = {model,
                    .def = {.propagator = &propagators[sign > 0], .wake = WEFT_WAKE_ON_BOUNDS}};
    weft_posting_add(&post, items, count);
    weft_posting_add(&post, &data.result, 1);
    return weft_posting_finish(&post, &data, sizeof data);
}

weft_constraint weft_post_minimum(weft_model *model, const weft_var *vars, size_t count,
                                  weft_var result) {
    return post_extremum(model, vars, count, result, -1);
}

weft_constraint weft_post_maximum(weft_model *model, const weft_var *vars, size_t count,
                                  weft_var result) {
    return post_extremum(model, vars, count, result, 1);
}
