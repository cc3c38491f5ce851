// A constraint written as a plain function, and forward-checked.
#include "posting.h"

// A wide range cannot be walked, so one call tries this many values at each of its ends. The search
// halves what is left.
#define TRIM_LIMIT 64

typedef struct predicate_data {
    weft_predicate *allows;
    void *user;
    const weft_var *vars;
    size_t count;
} predicate_data;

// A solver's state is the array of values that the function is shown.
static void *create(const weft_call *call) {
    const predicate_data *data = call->data;
    return WEFT_NEW(weft_store_pool(call->store), int64_t, data->count);
}

static void read_values(const weft_call *call) {
    const predicate_data *data = call->data;
    int64_t *values = call->state;
    for (size_t i = 0; i < data->count; i++)
        values[i] = weft_min(call->store, data->vars[i]);
}

static bool check(const weft_call *call) {
    const predicate_data *data = call->data;
    read_values(call);
    return data->allows(call->state, data->count, data->user);
}

// Asks about the values that were read, with `value` wherever `var` stands in the scope.
static bool allows_value(const weft_call *call, weft_var var, int64_t value) {
    const predicate_data *data = call->data;
    int64_t *values = call->state;
    for (size_t i = 0; i < data->count; i++)
        if (data->vars[i] == var)
            values[i] = value;
    weft_spend(call->store, 1);
    return data->allows(values, data->count, data->user);
}

static bool filter_values(const weft_call *call, weft_var var) {
    weft_store *store = call->store;
    for (int64_t value = weft_min(store, var); value != WEFT_NO_VALUE;
         value = weft_next(store, var, value))
        if (!allows_value(call, var, value) && !weft_remove(store, var, value, WEFT_NONE))
            return false;
    return true;
}

static bool trim_bounds(const weft_call *call, weft_var var) {
    weft_store *store = call->store;
    int64_t min = weft_min(store, var), max = weft_max(store, var);
    for (int tried = 0; tried < TRIM_LIMIT && min < max && !allows_value(call, var, min); tried++)
        min++;
    for (int tried = 0; tried < TRIM_LIMIT && min < max && !allows_value(call, var, max); tried++)
        max--;
    if (min == max && !allows_value(call, var, min))
        return weft_conflict(store, var);
    return weft_set_min(store, var, min, WEFT_NONE) && weft_set_max(store, var, max, WEFT_NONE);
}

static bool propagate(const weft_call *call) {
    const predicate_data *data = call->data;
    weft_spend(call->store, data->count);
    weft_var open = WEFT_NONE;
    for (size_t i = 0; i < data->count; i++) {
        if (data->vars[i] == open || weft_is_decided(call->store, data->vars[i]))
            continue;
        if (open != WEFT_NONE)
            return true;
        open = data->vars[i];
    }
    if (open == WEFT_NONE)
        return check(call);
    read_values(call);
    return weft_view_of(call->store, open).bits ? filter_values(call, open)
                                                : trim_bounds(call, open);
}

static const weft_propagator propagator = {
    .name = "predicate",
    .check = check,
    .propagate = propagate,
    .create = create,
    .idempotent = true,
};

weft_constraint weft_post_predicate(weft_model *model, const weft_var *vars, size_t count,
                                    weft_predicate *predicate, void *user) {
    const weft_ref *refs = weft_refs_of(model, vars, count);
    if (!refs)
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    if (!predicate) {
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "a predicate constraint needs a function");
        return WEFT_NONE;
    }
    predicate_data data = {predicate, user, weft_copy(pool, vars, count, sizeof *vars), count};
    weft_constraint_def def = {
        .propagator = &propagator,
        .data = weft_copy(pool, &data, 1, sizeof data),
        .vars = data.vars,
        .count = count,
        .wake = weft_forward_wake(refs, count),
    };
    return weft_post(model, &def);
}
