// Counting: how many of some literals hold, and how often variables take values.
#include "posting.h"

typedef struct count_data {
    const fact *facts;
    size_t count;
    weft_ref total;
} count_data;

// Each cause is one of these, plus the truth of the literals that were counted.
enum { BOUNDS_TOTAL = 0, SETTLES_REST = 2 };

static weft_literal when(const fact *said, truth known) {
    return known == HOLDS ? said->literal : weft_negated(said->literal);
}

// As many literals have this truth as may, so the others have not.
static bool settle_rest(const weft_call *call, truth full) {
    const count_data *data = call->data;
    for (const fact *said = data->facts; said < data->facts + data->count; said++)
        if (truth_of(call, said) == OPEN &&
            !weft_enforce(call->store, weft_negated(when(said, full)), SETTLES_REST + full))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const count_data *data = call->data;
    int64_t tally[OPEN + 1] = {0};
    for (const fact *said = data->facts; said < data->facts + data->count; said++)
        tally[truth_of(call, said)]++;
    weft_spend(call->store, data->count / 4);
    int64_t least = tally[HOLDS], most = least + tally[OPEN];
    if (!weft_set_min(call->store, data->total.var, least, BOUNDS_TOTAL + HOLDS) ||
        !weft_set_max(call->store, data->total.var, most, BOUNDS_TOTAL + FAILS))
        return false;
    if (least < most && least == weft_ref_max(call, data->total))
        return settle_rest(call, HOLDS);
    return least == most || most > weft_ref_min(call, data->total) || settle_rest(call, FAILS);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const count_data *data = call->data;
    truth counted = (truth)(deduction->cause % 2);
    int64_t size = (int64_t)data->count;
    int64_t needed = counted == HOLDS ? deduction->high + 1 : size - deduction->low + 1;
    if (deduction->cause >= SETTLES_REST) {
        int64_t bound =
            counted == HOLDS ? weft_ref_max(call, data->total) : weft_ref_min(call, data->total);
        weft_because(call->store,
                     (weft_literal){data->total.var, counted == HOLDS ? WEFT_LE : WEFT_GE, bound});
        needed = counted == HOLDS ? bound : size - bound;
    }
    for (const fact *said = data->facts; needed > 0 && said < data->facts + size; said++)
        if (truth_of(call, said) == counted) {
            weft_because(call->store, when(said, counted));
            needed--;
        }
    return true;
}

static const weft_propagator propagator = {
    .name = "count",
    .check = propagate,
    .propagate = propagate,
    .explain = explain,
};

static weft_constraint post_count(weft_model *model, const weft_literal *literals, size_t count,
                                  weft_var total, bool continues) {
    count_data data = {.facts = weft_facts_of(model, literals, count), .count = count};
    if (!weft_model_has_vars(model, &total, 1))
        return WEFT_NONE;
    data.total = weft_ref_of(model, total);
    posting post = {
        model,
        .def = {.propagator = &propagator, .wake = WEFT_WAKE_ON_BOUNDS, .continues = continues}};
    for (const fact *said = data.facts; said < data.facts + count; said++) {
        if (weft_wake_for(model, said) == WEFT_WAKE_ON_CHANGE)
            post.def.wake = WEFT_WAKE_ON_CHANGE;
        weft_posting_add(&post, &said->ref, 1);
    }
    weft_posting_add(&post, &data.total, 1);
    return weft_posting_finish(&post, &data, sizeof data);
}

weft_constraint weft_post_count(weft_model *model, const weft_literal *literals, size_t count,
                                weft_var total) {
    return post_count(model, literals, count, total, false);
}

weft_constraint weft_post_cardinality(weft_model *model, const weft_var *vars, size_t count,
                                      const int64_t *values, const weft_var *totals,
                                      size_t value_count) {
    if (!weft_model_has_vars(model, vars, count))
        return WEFT_NONE;
    weft_literal *literals = WEFT_NEW(weft_model_pool(model), weft_literal, count);
    weft_constraint first = value_count > 0 ? (weft_constraint)weft_model_constraint_count(model)
                                            : weft_post_linear(model, NULL, NULL, 0, WEFT_EQ, 0);
    for (size_t index = 0; literals && index < value_count; index++) {
        for (size_t k = 0; k < count; k++)
            literals[k] = (weft_literal){vars[k], WEFT_EQ, values[index]};
        post_count(model, literals, count, totals[index], index > 0);
    }
    weft_release(weft_model_pool(model), literals);
    weft_model_set_label(model, first, "cardinality");
    return weft_model_error(model) ? WEFT_NONE : first;
}
