// Checks and simplifies a weighted sum, and posts the propagator that suits it.
#include <stdlib.h>

#include "linear.h"

// Whether the terms that can be positive, and those that can be negative, each add up to no more
// than WEFT_MAX_VALUE.
static bool sums_fit(const linear_data *data) {
    int64_t lowest = 0, highest = 0;
    for (size_t i = 0; i < data->count; i++) {
        linear_term term = data->terms[i];
        int64_t at_min = 0, at_max = 0;
        if (__builtin_mul_overflow(term.coefficient, term.ref.base, &at_min) ||
            __builtin_mul_overflow(term.coefficient, term.top, &at_max))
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
    weft_var first = ((const linear_term *)a)->ref.var, second = ((const linear_term *)b)->ref.var;
    return (first > second) - (first < second);
}

// Bounds reasoning is blind to a variable that comes twice, as in x - x = 1.
static void merge_terms(linear_data *data) {
    qsort(data->terms, data->count, sizeof *data->terms, by_variable);
    size_t kept = 0;
    for (size_t i = 0; i < data->count; i++) {
        linear_term term = data->terms[i];
        if (kept > 0 && data->terms[kept - 1].ref.var == term.ref.var)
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

static bool is_offset(const linear_data *data) {
    return data->relation == WEFT_EQ && data->count == 2 &&
           llabs(data->terms[0].coefficient) == 1 &&
           data->terms[0].coefficient == -data->terms[1].coefficient &&
           data->terms[0].ref.words + data->terms[1].ref.words > 0 &&
           llabs(data->constant) < WEFT_MAX_VALUE / 2;
}

static weft_constraint post_simplified(weft_model *model, const linear_data *data, bool continues) {
    if (is_offset(data))
        return weft_post_offset(model, data->terms[0].ref, data->terms[1].ref,
                                data->constant * data->terms[0].coefficient, data->condition,
                                continues);
    posting post = {model, .def = {.propagator = &weft_linear_propagators[data->relation],
                                   .wake = data->relation == WEFT_NE ? WEFT_WAKE_ON_DECIDED
                                                                     : WEFT_WAKE_ON_BOUNDS,
                                   .continues = continues}};
    for (const linear_term *term = data->terms; term < data->terms + data->count; term++) {
        weft_posting_add(&post, &term->ref, 1);
        if (term->ref.words == 0)
            post.def.wake = WEFT_WAKE_ON_BOUNDS;
    }
    if (data->condition) {
        weft_wake wake = weft_wake_for(model, data->condition);
        post.def.wake = WEFT_MIN(post.def.wake, wake);
        weft_posting_add(&post, &data->condition->ref, 1);
    }
    return weft_posting_finish(&post, data, sizeof *data);
}

weft_constraint weft_post_linear_def(weft_model *model, linear_def def) {
    if (!weft_model_has_vars(model, def.vars, def.count))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(model);
    if ((unsigned)def.relation > WEFT_GE)
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "a linear constraint has the unknown relation %u",
                       (unsigned)def.relation);
    linear_data data = {WEFT_NEW(pool, linear_term, def.count), 0, def.relation, def.constant,
                        def.condition ? weft_facts_of(model, def.condition, 1) : NULL};
    if (weft_model_error(model))
        return WEFT_NONE;
    for (size_t i = 0; i < def.count; i++) {
        linear_term term = {def.coefficients ? def.coefficients[i] : 1,
                            weft_ref_of(model, def.vars[i]), weft_model_max(model, def.vars[i])};
        // A variable that can only be 0 adds nothing, and puts no limit on its coefficient.
        if (term.ref.base != 0 || term.top != 0)
            data.terms[data.count++] = term;
    }
    if (!sums_fit(&data)) {
        weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                       "the sum of a linear constraint could reach 2^62; give its variables "
                       "smaller ranges");
        return WEFT_NONE;
    }
    simplify(&data);
    return post_simplified(model, &data, def.continues);
}

weft_constraint weft_post_linear(weft_model *model, const int64_t *coefficients,
                                 const weft_var *vars, size_t count, weft_relation relation,
                                 int64_t constant) {
    return weft_post_linear_def(
        model, (linear_def){coefficients, vars, count, relation, constant, NULL, false});
}

weft_constraint weft_post_linear_if(weft_model *model, weft_literal condition,
                                    const int64_t *coefficients, const weft_var *vars, size_t count,
                                    weft_relation relation, int64_t constant) {
    return weft_post_linear_def(
        model, (linear_def){coefficients, vars, count, relation, constant, &condition, false});
}

weft_constraint weft_post_linear_iff(weft_model *model, weft_literal condition,
                                     const int64_t *coefficients, const weft_var *vars,
                                     size_t count, weft_relation relation, int64_t constant) {
    weft_constraint posted =
        weft_post_linear_if(model, condition, coefficients, vars, count, relation, constant);
    const fact *checked = weft_facts_of(model, &condition, 1);
    if (!checked)
        return WEFT_NONE;
    constant = WEFT_MAX(-WEFT_MAX_VALUE - 1, WEFT_MIN(constant, WEFT_MAX_VALUE + 1));
    weft_literal otherwise = weft_negated(checked->literal),
                 opposite = weft_negated((weft_literal){0, relation, constant});
    weft_post_linear_def(model, (linear_def){coefficients, vars, count, opposite.relation,
                                             opposite.value, &otherwise, true});
    return weft_model_error(model) ? WEFT_NONE : posted;
}
