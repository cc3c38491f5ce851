// Finds bounds for the variables that are declared without, so that few need clamping.
#include "flatzinc.h"

#define ENDLESS (WEFT_MAX_VALUE + 1)

enum { MOST_PASSES = 100, SAFE_OPTIMUM = 1 << 30 };

static bool is_endless(int64_t bound) {
    return bound <= -ENDLESS || bound >= ENDLESS;
}

// Sets only the bounds that are missing, so that each pass but the last sets some.
static bool offer(flatzinc *model, term subject, weft_range found) {
    if (subject.kind != TERM_VAR)
        return false;
    weft_range *range = &model->variables.items[subject.number].range, before = *range;
    if (is_endless(range->min) && !is_endless(found.min))
        range->min = WEFT_MIN(found.min, range->max);
    if (is_endless(range->max) && !is_endless(found.max))
        range->max = WEFT_MAX(found.max, range->min);
    return before.min != range->min || before.max != range->max;
}

static int64_t least_of(const flatzinc *model, int64_t coefficient, term given) {
    weft_range range = weft_term_range(model, given);
    return weft_operation_range(WEFT_TIMES, (weft_range){coefficient, coefficient}, range).min;
}

// From sign * sum <= sign * constant, if all terms but one have a least value.
static bool bound_terms(flatzinc *model, const comparison *made, int64_t sign) {
    int64_t slack = sign * made->constant;
    size_t endless = SIZE_MAX;
    for (size_t k = 0; k < made->terms.count; k++) {
        int64_t least = least_of(model, sign * made->coefficients.items[k], made->terms.items[k]);
        if (is_endless(least) ? endless != SIZE_MAX : is_endless(slack -= least))
            return false;
        endless = is_endless(least) ? k : endless;
    }
    bool found = false;
    for (size_t k = 0; k < made->terms.count; k++) {
        int64_t coefficient = sign * made->coefficients.items[k];
        if (coefficient == 0 || (endless != SIZE_MAX && endless != k))
            continue;
        int64_t most =
            slack + (endless == k ? 0 : least_of(model, coefficient, made->terms.items[k]));
        if (!is_endless(most))
            found |= offer(model, made->terms.items[k],
                           coefficient > 0 ? (weft_range){-ENDLESS, most / coefficient}
                                           : (weft_range){most / coefficient, ENDLESS});
    }
    return found;
}

static bool bound_linear(flatzinc *model, const statement *given) {
    comparison made = weft_comparison_of(model, given);
    bool found = bound_terms(model, &made, 1);
    found |= made.relation == WEFT_EQ && bound_terms(model, &made, -1);
    weft_comparison_free(model, &made);
    return found;
}

static weft_range hull_of(const flatzinc *model, const term *items, size_t count) {
    weft_range hull = {ENDLESS, -ENDLESS};
    for (size_t k = 0; k < count; k++) {
        weft_range range = weft_term_range(model, items[k]);
        hull = (weft_range){WEFT_MIN(hull.min, range.min), WEFT_MAX(hull.max, range.max)};
    }
    return hull;
}

static bool bound_statement(flatzinc *model, const statement *given) {
    const term *arguments = given->arguments,
               *last = &arguments[strlen(given->builtin->signature) - 1];
    if (strcmp(given->builtin->name, "set_in") == 0 && last->count > 0)
        return offer(model, *arguments,
                     (weft_range){last->ranges->min, last->ranges[last->count - 1].max});
    if (given->builtin->bounds == BOUNDS_LINEAR)
        return bound_linear(model, given);
    if (given->builtin->bounds == BOUNDS_HULL && last[-1].kind == TERM_ARRAY)
        return offer(model, *last, hull_of(model, last[-1].items, last[-1].count)) ||
               (last - 1 > arguments && offer(model, *arguments, (weft_range){1, last[-1].count}));
    if (given->builtin->bounds == BOUNDS_NOTHING)
        return false;
    weft_range operands = hull_of(model, arguments, (size_t)(last - arguments));
    if (given->builtin->bounds == BOUNDS_HULL)
        return offer(model, *last, operands);
    return !is_endless(operands.min) && !is_endless(operands.max) &&
           offer(model, *last,
                 weft_operation_range((weft_operation)given->builtin->detail,
                                      weft_term_range(model, *arguments),
                                      weft_term_range(model, last[-1])));
}

void weft_flatzinc_infer_bounds(flatzinc *model) {
    bool found = false;
    for (size_t k = 0; k < model->variables.count; k++)
        found |= is_endless(model->variables.items[k].range.max);
    for (int pass = 0; found && pass < MOST_PASSES; pass++) {
        found = false;
        for (size_t k = 0; k < model->statements.count; k++)
            found |= bound_statement(
                model, &model->statements.items[pass % 2 ? model->statements.count - 1 - k : k]);
    }
}

static bool is_within_clamp(const flatzinc *model) {
    for (size_t k = 0; k < model->variables.count; k++) {
        weft_range range = model->variables.items[k].range, own = model->variables.items[k].kept;
        if ((is_endless(own.min) && range.min < -CLAMP) ||
            (is_endless(own.max) && range.max > CLAMP))
            return false;
    }
    return true;
}

// Supposes that the objective is at least so good, and sees whether that bounds the rest.
int64_t weft_flatzinc_safe_optimum(flatzinc *model) {
    if (model->direction == 0)
        return 0;
    for (size_t k = 0; k < model->variables.count; k++)
        model->variables.items[k].kept = model->variables.items[k].range;
    offer(model, model->objective,
          model->direction < 0 ? (weft_range){-ENDLESS, SAFE_OPTIMUM}
                               : (weft_range){-SAFE_OPTIMUM, ENDLESS});
    weft_flatzinc_infer_bounds(model);
    bool is_safe = is_within_clamp(model);
    for (size_t k = 0; k < model->variables.count; k++)
        model->variables.items[k].range = model->variables.items[k].kept;
    return is_safe ? SAFE_OPTIMUM : 0;
}
