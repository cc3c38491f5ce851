// A weighted sum compared with a constant, propagated on bounds.
//
// Posting makes sure that no sum of some of the terms can pass WEFT_MAX_VALUE, and brings the
// constant to within one of that, so that their difference fits in 64 bits too.
#include <stdlib.h>

#include <weft/constraints.h>

#include "forward.h"

typedef struct linear_term {
    int64_t coefficient;
    weft_var var;
} linear_term;

// Once simplified, no variable comes twice, no coefficient is 0 and the relation is not WEFT_GE.
typedef struct linear_data {
    linear_term *terms;
    size_t count;
    weft_relation relation;
    int64_t constant;
} linear_data;

static bool check(const weft_call *call) {
    const linear_data *data = call->data;
    int64_t sum = 0;
    for (size_t i = 0; i < data->count; i++)
        sum += data->terms[i].coefficient * weft_min(call->store, data->terms[i].var);
    if (data->relation == WEFT_LE)
        return sum <= data->constant;
    return (sum == data->constant) == (data->relation == WEFT_EQ);
}

// Enforces sign * sum <= sign * constant. With every term at its least there is some slack, and no
// term may rise by more. That moves only the bounds that the slack does not depend on.
static bool limit_terms(const weft_call *call, int64_t sign) {
    const linear_data *data = call->data;
    weft_store *store = call->store;
    weft_spend(store, data->count);
    int64_t slack = sign * data->constant;
    for (size_t i = 0; i < data->count; i++) {
        int64_t coefficient = sign * data->terms[i].coefficient;
        weft_var var = data->terms[i].var;
        slack -= coefficient * (coefficient > 0 ? weft_min(store, var) : weft_max(store, var));
    }
    if (slack < 0)
        return false;
    for (size_t i = 0; i < data->count; i++) {
        int64_t coefficient = sign * data->terms[i].coefficient;
        weft_var var = data->terms[i].var;
        int64_t min = weft_min(store, var), max = weft_max(store, var);
        if (llabs(coefficient) * (max - min) <= slack)
            continue;
        int64_t room = slack / llabs(coefficient);
        if (coefficient > 0 ? !weft_set_max(store, var, min + room, WEFT_NONE)
                            : !weft_set_min(store, var, max - room, WEFT_NONE))
            return false;
    }
    return true;
}

static bool propagate_at_most(const weft_call *call) {
    return limit_terms(call, 1);
}

// Each half can give the other more to do. That is left to the queue, where budgets are kept.
static bool propagate_equal(const weft_call *call) {
    return limit_terms(call, 1) && limit_terms(call, -1);
}

static bool propagate_unequal(const weft_call *call) {
    const linear_data *data = call->data;
    weft_store *store = call->store;
    weft_spend(store, data->count);
    const linear_term *open = NULL;
    int64_t rest = data->constant;
    for (size_t i = 0; i < data->count; i++) {
        const linear_term *term = &data->terms[i];
        if (weft_is_decided(store, term->var))
            rest -= term->coefficient * weft_min(store, term->var);
        else if (open)
            return true;
        else
            open = term;
    }
    if (!open)
        return rest != 0;
    int64_t value = rest / open->coefficient;
    if (rest % open->coefficient != 0 || llabs(value) > WEFT_MAX_VALUE)
        return true;
    return weft_remove(store, open->var, value, WEFT_NONE);
}

static const weft_propagator propagators[] = {
    [WEFT_EQ] = {"linear", check, propagate_equal, .idempotent = false},
    [WEFT_NE] = {"linear", check, propagate_unequal, .idempotent = true},
    [WEFT_LE] = {"linear", check, propagate_at_most, .idempotent = true},
};

// Whether the terms that can be positive, and those that can be negative, each add up to no more
// than WEFT_MAX_VALUE.
static bool sums_fit(const weft_model *model, const linear_data *data) {
    int64_t lowest = 0, highest = 0;
    for (size_t i = 0; i < data->count; i++) {
        linear_term term = data->terms[i];
        int64_t at_min = 0, at_max = 0;
        if (__builtin_mul_overflow(term.coefficient, weft_model_min(model, term.var), &at_min) ||
            __builtin_mul_overflow(term.coefficient, weft_model_max(model, term.var), &at_max))
            return false;
        int64_t low = WEFT_MIN(at_min, at_max), high = WEFT_MAX(at_min, at_max);
        if (low < -WEFT_MAX_VALUE - lowest || high > WEFT_MAX_VALUE - highest)
            return false;
        lowest += WEFT_MIN(low, 0);
        highest += WEFT_MAX(high, 0);
    }
    return true;
}

static int by_variable(const void *a, const void *b) {
    weft_var first = ((const linear_term *)a)->var, second = ((const linear_term *)b)->var;
    return (first > second) - (first < second);
}

// Bounds reasoning is blind to a variable that comes twice, as in x - x = 1.
static void merge_terms(linear_data *data) {
    qsort(data->terms, data->count, sizeof *data->terms, by_variable);
    size_t kept = 0;
    for (size_t i = 0; i < data->count; i++) {
        linear_term term = data->terms[i];
        if (kept > 0 && data->terms[kept - 1].var == term.var)
            term.coefficient += data->terms[--kept].coefficient;
        if (term.coefficient != 0)
            data->terms[kept++] = term;
    }
    data->count = kept;
}

static int64_t common_divisor(const linear_data *data) {
    int64_t divisor = 0;
    for (size_t i = 0; i < data->count; i++)
        for (int64_t other = llabs(data->terms[i].coefficient); other != 0;) {
            int64_t remainder = divisor % other;
            divisor = other;
            other = remainder;
        }
    return divisor;
}

static void simplify(linear_data *data) {
    merge_terms(data);
    data->constant = WEFT_MAX(-WEFT_MAX_VALUE - 1, WEFT_MIN(data->constant, WEFT_MAX_VALUE + 1));
    if (data->relation == WEFT_GE) {
        data->relation = WEFT_LE;
        data->constant = -data->constant;
        for (size_t i = 0; i < data->count; i++)
            data->terms[i].coefficient = -data->terms[i].coefficient;
    }
    // On bounds alone, 2x - 2y = 1 would be refuted one value at a time. It says no more than
    // 0 = 1.
    int64_t divisor = common_divisor(data);
    if (data->relation != WEFT_LE && divisor > 1 && data->constant % divisor != 0)
        data->count = 0;
}

static weft_constraint post_simplified(weft_model *model, const linear_data *data) {
    weft_pool *pool = weft_model_pool(model);
    weft_var *scope = WEFT_NEW(pool, weft_var, data->count);
    if (!scope)
        return WEFT_NONE;
    for (size_t i = 0; i < data->count; i++)
        scope[i] = data->terms[i].var;
    weft_constraint_def def = {
        .propagator = &propagators[data->relation],
        .data = weft_copy(pool, data, 1, sizeof *data),
        .vars = scope,
        .count = data->count,
        .wake = data->relation == WEFT_NE ? forward_wake(model, scope, data->count)
                                          : WEFT_WAKE_ON_BOUNDS,
    };
    weft_constraint constraint = weft_post(model, &def);
    weft_release(pool, scope);
    return constraint;
}

weft_constraint weft_post_linear(weft_model *model, const int64_t *coefficients,
                                 const weft_var *vars, size_t count, weft_relation relation,
                                 int64_t constant) {
    if (!weft_model_has_vars(model, vars, count))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    if ((unsigned)relation > WEFT_GE) {
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "a linear constraint has the unknown relation %u",
                       (unsigned)relation);
        return WEFT_NONE;
    }
    linear_data data = {WEFT_NEW(pool, linear_term, count), 0, relation, constant};
    if (!data.terms)
        return WEFT_NONE;
    // A variable that can only be 0 adds nothing, and puts no limit on its coefficient.
    for (size_t i = 0; i < count; i++)
        if (weft_model_min(model, vars[i]) != 0 || weft_model_max(model, vars[i]) != 0)
            data.terms[data.count++] = (linear_term){coefficients ? coefficients[i] : 1, vars[i]};
    if (!sums_fit(model, &data)) {
        weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                       "the sum of a linear constraint could reach 2^62; give its variables "
                       "smaller ranges");
        return WEFT_NONE;
    }
    simplify(&data);
    return post_simplified(model, &data);
}
