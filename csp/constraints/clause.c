// A clause: at least one of some literals holds.
#include "posting.h"

typedef struct clause_data {
    const fact *facts;
    const weft_literal *literals;
    uint32_t count;
} clause_data;

static bool propagate(const weft_call *call) {
    const clause_data *data = call->data;
    uint32_t open = WEFT_NONE;
    for (uint32_t k = 0; k < data->count; k++) {
        truth known = truth_of(call, &data->facts[k]);
        if (known == HOLDS || (known == OPEN && open != WEFT_NONE))
            return true;
        if (known == OPEN)
            open = k;
    }
    return open == WEFT_NONE ? weft_fail(call->store, open)
                             : weft_enforce(call->store, data->literals[open], open);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const clause_data *data = call->data;
    for (uint32_t k = 0; k < data->count; k++)
        if (k != deduction->cause)
            weft_because(call->store, weft_negated(data->literals[k]));
    return true;
}

static const weft_literal *as_clause(const void *data, size_t *count) {
    *count = ((const clause_data *)data)->count;
    return ((const clause_data *)data)->literals;
}

static const weft_propagator propagator = {
    .name = "clause",
    .check = propagate,
    .propagate = propagate,
    .explain = explain,
    .as_clause = as_clause,
    .priority = WEFT_PRIORITY_EARLY,
    .idempotent = true,
};

weft_constraint weft_post_clause(weft_model *model, const weft_literal *literals, size_t count) {
    const fact *facts = weft_facts_of(model, literals, count);
    weft_literal *copies = facts ? WEFT_NEW(weft_model_pool(model), weft_literal, count) : NULL;
    posting post = {model, .def = {.propagator = &propagator, .wake = WEFT_WAKE_ON_DECIDED}};
    for (size_t k = 0; copies && k < count; k++) {
        weft_wake wake = weft_wake_for(model, &facts[k]);
        post.def.wake = WEFT_MIN(post.def.wake, wake);
        copies[k] = facts[k].literal;
        weft_posting_add(&post, &facts[k].ref, 1);
    }
    return weft_posting_finish(&post, &(clause_data){facts, copies, (uint32_t)count},
                               sizeof(clause_data));
}
