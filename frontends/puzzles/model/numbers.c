// Sums, products, comparisons and connectives, on values that may be unknown.
#include "compiler.h"

// Adds a product to `total`.
static void accumulate(compiler *job, const char *at, int64_t *total, int64_t a, int64_t b) {
    int64_t product = 0;
    if (__builtin_mul_overflow(a, b, &product) || __builtin_add_overflow(*total, product, total) ||
        *total < -WEFT_MAX_VALUE || *total > WEFT_MAX_VALUE) {
        weft_source_fail(&job->in, at, "this could reach 2^62, which is too large");
        *total = 0;
    }
}

value weft_sum(compiler *job, const char *at, const value *items, const int64_t *factors,
               size_t count) {
    size_t room = 0;
    for (size_t k = 0; k < count; k++)
        room += items[k].kind == VALUE_SUM ? items[k].count : 1;
    value total = number_value(0);
    if (room > 0 && weft_take_steps(job, at, room / 4)) {
        total.coefficients = WEFT_NEW(job->in.pool, int64_t, room);
        total.vars = WEFT_NEW(job->in.pool, weft_var, room);
    }
    for (size_t k = 0; k < count && !has_failed(job); k++) {
        value item = weft_as_sum(job, at, items[k]);
        int64_t factor = factors ? factors[k] : 1;
        accumulate(job, at, &total.constant, factor, item.constant);
        for (uint32_t term = 0; total.vars && term < item.count; term++) {
            total.vars[total.count] = item.vars[term];
            accumulate(job, at, &total.coefficients[total.count++], factor,
                       item.coefficients[term]);
        }
    }
    return has_failed(job) ? number_value(0) : total;
}

weft_range weft_range_of(compiler *job, const char *at, value sum) {
    weft_range total = {sum.constant, sum.constant};
    for (uint32_t k = 0; k < sum.count; k++) {
        weft_range range = weft_logic_range(&job->encoder, sum.vars[k]);
        accumulate(job, at, &total.min, sum.coefficients[k],
                   sum.coefficients[k] > 0 ? range.min : range.max);
        accumulate(job, at, &total.max, sum.coefficients[k],
                   sum.coefficients[k] > 0 ? range.max : range.min);
    }
    return has_failed(job) ? (weft_range){0, 0} : total;
}

static weft_var operand_var(compiler *job, const char *at, weft_operation operation, value right) {
    weft_var var = weft_as_var(job, at, right);
    if (operation == WEFT_TIMES || operation == WEFT_ABS || right.count == 0)
        return var;
    weft_range range = weft_logic_range(&job->encoder, var);
    if (operation == WEFT_POWER ? range.min >= 0 : range.min > 0 || range.max < 0)
        return var;
    var = weft_guarded(job, var, 1);
    if (operation == WEFT_POWER)
        weft_logic_clause(&job->encoder, &(weft_literal){var, WEFT_GE, 0}, 1);
    return var;
}

value weft_operate(compiler *job, const char *at, weft_operation operation, value left,
                   value right) {
    left = weft_as_sum(job, at, left);
    right = weft_as_sum(job, at, right);
    if (operation == WEFT_TIMES && (left.count == 0 || right.count == 0))
        return weft_sum(job, at, left.count ? &left : &right,
                        left.count ? &right.constant : &left.constant, 1);
    if (right.count == 0 &&
        (operation == WEFT_POWER ? right.constant < 0
                                 : operation != WEFT_ABS && right.constant == 0))
        weft_raise(job, at,
                   operation == WEFT_POWER ? "the exponent is negative" : "this divides by 0");
    if (has_failed(job))
        return number_value(0);
    bool known = left.count == 0 && right.count == 0;
    weft_var other = known ? WEFT_NONE : operand_var(job, at, operation, right);
    weft_range range = weft_operation_range(operation, weft_range_of(job, at, left),
                                            known ? weft_range_of(job, at, right)
                                                  : weft_logic_range(&job->encoder, other));
    if (range.min > range.max)
        range = (weft_range){0, 0};
    if (range.min < -WEFT_MAX_VALUE || range.max > WEFT_MAX_VALUE)
        weft_source_fail(&job->in, at, "this could reach 2^62, which is too large");
    if (known || has_failed(job))
        return number_value(has_failed(job) ? 0 : range.min);
    weft_var operand = weft_as_var(job, at, left);
    weft_var result = weft_logic_new_var(&job->encoder, range);
    weft_post_arithmetic(job->encoder.model, operation, operand, other, result);
    return weft_var_value(job, result);
}

static weft_literal new_result(compiler *job, bool required) {
    return required ? job->encoder.yes : weft_logic_new_truth(&job->encoder);
}

weft_literal weft_any(compiler *job, const weft_literal *truths, size_t count, bool required) {
    weft_literal result = job->encoder.no;
    size_t open = 0;
    for (size_t k = 0; k < count; k++) {
        if (weft_logic_holds(&job->encoder, truths[k]))
            return job->encoder.yes;
        if (!weft_logic_holds(&job->encoder, weft_negated(truths[k])) && open++ == 0)
            result = truths[k];
    }
    if (open > 1 || required)
        weft_logic_any(&job->encoder, truths, count, result = new_result(job, required));
    return open > 0 ? result : job->encoder.no;
}

// It negates the truths in place.
weft_literal weft_all(compiler *job, weft_literal *truths, size_t count, bool required) {
    if (required) {
        weft_logic_all(&job->encoder, truths, count, job->encoder.yes);
        // What follows something that is known to fail is skipped, errors and all.
        for (size_t k = 0; k < count; k++)
            if (weft_logic_holds(&job->encoder, weft_negated(truths[k])))
                return job->encoder.no;
        return job->encoder.yes;
    }
    for (size_t k = 0; k < count; k++)
        truths[k] = weft_negated(truths[k]);
    return weft_negated(weft_any(job, truths, count, false));
}

// Compares each item with the one at its place in `others`, or with `others` itself.
static weft_literal *compare_items(compiler *job, const char *at, value list, value others,
                                   bool pairwise) {
    weft_literal *truths = WEFT_NEW(job->in.pool, weft_literal, list.count);
    for (uint32_t k = 0; truths && k < list.count && weft_take_steps(job, at, 1); k++)
        truths[k] =
            weft_compare(job, at, list.items[k], "==", pairwise ? others.items[k] : others, false);
    return has_failed(job) ? NULL : truths;
}

static weft_literal are_alike(compiler *job, const char *at, value left, value right) {
    if (left.kind == VALUE_TEXT)
        return strcmp(left.text, right.text) == 0 ? job->encoder.yes : job->encoder.no;
    left = weft_as_list(job, at, left);
    right = weft_as_list(job, at, right);
    weft_literal *truths =
        left.count == right.count ? compare_items(job, at, left, right, true) : NULL;
    return truths ? weft_all(job, truths, left.count, false) : job->encoder.no;
}

static weft_literal contains(compiler *job, const char *at, value list, value item) {
    list = weft_as_list(job, at, list);
    const weft_literal *truths = compare_items(job, at, list, item, false);
    return truths ? weft_any(job, truths, list.count, false) : job->encoder.no;
}

static weft_literal compare_sums(compiler *job, const char *at, const value *sides,
                                 const char *sign, bool required) {
    value gap = weft_sum(job, at, sides, (int64_t[]){1, -1}, 2);
    weft_relation relation = *sign == '='   ? WEFT_EQ
                             : *sign == '!' ? WEFT_NE
                             : *sign == '<' ? WEFT_LE
                                            : WEFT_GE;
    int64_t constant = -gap.constant + (sign[1] ? 0 : *sign == '<' ? -1 : 1);
    linear_sum sum = {gap.coefficients, gap.vars, gap.count};
    weft_literal truth;
    if (required || !weft_logic_as_literal(&job->encoder, sum, relation, constant, &truth))
        weft_logic_compare(&job->encoder, sum, relation, constant,
                           truth = new_result(job, required));
    return truth;
}

static bool is_wordy(value given) {
    return given.kind == VALUE_WORD || given.kind == VALUE_TEXT;
}

weft_literal weft_compare(compiler *job, const char *at, value left, const char *sign, value right,
                          bool required) {
    bool is_membership = *sign == 'i' || *sign == 'n', is_order = *sign == '<' || *sign == '>';
    value sides[] = {left, right};
    if (is_membership || (!is_order && (left.kind == VALUE_LIST ||
                                        (left.kind == VALUE_TEXT && right.kind == VALUE_TEXT)))) {
        weft_literal truth =
            is_membership ? contains(job, at, right, left) : are_alike(job, at, left, right);
        truth = *sign == 'n' || *sign == '!' ? weft_negated(truth) : truth;
        return weft_all(job, &truth, 1, required);
    }
    if (is_order && is_wordy(left) && !job->are_words_in_order)
        weft_source_fail(
            &job->in, at,
            "words have no order here, since two lists of values have them in different ones");
    for (size_t k = 0; k < 2 && (is_wordy(left) || is_wordy(right)); k++) {
        sides[k] = weft_as_word(job, at, sides[k]);
        sides[k].kind = VALUE_SUM;
    }
    return compare_sums(job, at, sides, sign, required);
}
