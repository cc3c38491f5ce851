// A preference written as a plain function.
#include "posting.h"

enum { VALUES_PER_WORK = 16 }; // a function is taken to look at each value, and quickly

typedef struct cost_data {
    weft_cost *cost;
    void *user;
    const weft_var *vars; // or NULL
    size_t count;
} cost_data;

// A solver's state is the array of values that the function is shown.
static void *create(const weft_call *call) {
    const cost_data *data = call->data;
    return WEFT_NEW(weft_store_pool(call->store), int64_t, data->count);
}

static int64_t cost(const weft_call *call) {
    const cost_data *data = call->data;
    int64_t *values = call->state;
    size_t count = call->from_scratch ? data->count : call->changed_count;
    for (size_t k = 0; k < count; k++) {
        uint32_t at = call->from_scratch ? (uint32_t)k : call->changed[k];
        values[at] = weft_min(call->store, data->vars ? data->vars[at] : at);
    }
    weft_spend(call->store, 1 + data->count / VALUES_PER_WORK);
    return data->cost(values, data->count, data->user);
}

static bool allow(const weft_call *call) {
    (void)call;
    return true;
}

// It propagates, if idly, so that the queue knows which variables concern it.
static const weft_propagator propagator = {
    .name = "cost",
    .check = allow,
    .propagate = allow,
    .create = create,
    .cost = cost,
    .knows_levels = true,
    .exact = true,
};

weft_constraint weft_post_cost(weft_model *model, const weft_var *vars, size_t count,
                               weft_cost *function, void *user) {
    if (weft_model_error(model))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    if (!function) {
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "a cost needs a function");
        return WEFT_NONE;
    }
    cost_data data = {function, user, vars ? weft_copy(pool, vars, count, sizeof *vars) : NULL,
                      count};
    return weft_post(model, &(weft_constraint_def){.propagator = &propagator,
                                                   .data = weft_copy(pool, &data, 1, sizeof data),
                                                   .vars = data.vars,
                                                   .count = count,
                                                   .wake = WEFT_WAKE_ON_DECIDED});
}
