// Truths, constants and comparisons, with those folded away that the ranges settle.
#include "logic.h"

#include <stdlib.h>

#define uthash_malloc(size) weft_alloc(encoder->pool, 1, size)
#define uthash_free(block, size) weft_release(encoder->pool, block)
#include <uthash.h>

// The variable for a literal or, if that has no variable, for its value.
typedef struct known_var {
    weft_literal key;
    weft_var var;
    UT_hash_handle hh;
} known_var;

void weft_logic_open(logic *encoder, weft_model *model) {
    *encoder = (logic){.model = model, .pool = weft_model_pool(model)};
    encoder->yes = (weft_literal){weft_logic_constant(encoder, 1), WEFT_GE, 1};
    encoder->no = weft_negated(encoder->yes);
}

void weft_logic_close(logic *encoder) {
    weft_logic_post_permutations(encoder);
    weft_logic_check_differences(encoder);
    known_var *each = encoder->known;
    HASH_CLEAR(hh, encoder->known);
    for (known_var *next = NULL; each; each = next) {
        next = each->hh.next;
        weft_release(encoder->pool, each);
    }
    weft_release(encoder->pool, encoder->spare.items);
}

static weft_var recall(const logic *encoder, weft_literal key) {
    const known_var *found = NULL;
    HASH_FIND(hh, encoder->known, &key, sizeof key, found);
    return found ? found->var : WEFT_NONE;
}

static weft_var remember(logic *encoder, weft_literal key, weft_var var) {
    known_var *added =
        weft_copy(encoder->pool, &(known_var){.key = key, .var = var}, 1, sizeof *added);
    if (added)
        HASH_ADD(hh, encoder->known, key, sizeof key, added);
    return var;
}

weft_var weft_logic_new_var(logic *encoder, weft_range range) {
    weft_var var = weft_model_int(encoder->model, range.min, range.max);
    weft_model_auxiliary(encoder->model, var);
    return var;
}

weft_var weft_logic_constant(logic *encoder, int64_t value) {
    weft_literal key = {WEFT_NONE, WEFT_EQ, value};
    weft_var var = recall(encoder, key);
    return var != WEFT_NONE
               ? var
               : remember(encoder, key, weft_logic_new_var(encoder, (weft_range){value, value}));
}

weft_literal weft_logic_new_truth(logic *encoder) {
    return (weft_literal){weft_logic_new_var(encoder, (weft_range){0, 1}), WEFT_GE, 1};
}

weft_range weft_logic_range(const logic *encoder, weft_var var) {
    if (var >= weft_model_var_count(encoder->model))
        return (weft_range){0, 0};
    return (weft_range){weft_model_min(encoder->model, var), weft_model_max(encoder->model, var)};
}

bool weft_logic_holds(const logic *encoder, weft_literal truth) {
    weft_range range = weft_logic_range(encoder, truth.var);
    if (truth.relation == WEFT_NE)
        return truth.value < range.min || truth.value > range.max;
    return (truth.relation == WEFT_LE || range.min >= truth.value) &&
           (truth.relation == WEFT_GE || range.max <= truth.value);
}

static bool is_wide(const logic *encoder, weft_var var) {
    return !weft_pool_error(encoder->pool) && weft_ref_of(encoder->model, var).words == 0;
}

weft_var weft_logic_var_of(logic *encoder, weft_literal truth) {
    if (weft_logic_holds(encoder, truth) || weft_logic_holds(encoder, weft_negated(truth)))
        return weft_logic_constant(encoder, weft_logic_holds(encoder, truth));
    weft_range range = weft_logic_range(encoder, truth.var);
    if (range.min == 0 && range.max == 1 && truth.relation != WEFT_LE &&
        truth.value == (truth.relation != WEFT_NE))
        return truth.var;
    weft_var var = recall(encoder, truth);
    if (var != WEFT_NONE)
        return var;
    // Later clues may use the variable too, so what it means belongs to none of them.
    uint32_t owner = weft_rulebook_own(encoder->book, WEFT_NONE);
    weft_literal made = weft_logic_new_truth(encoder);
    // A wide variable's value is two bounds, and only bounds can be enforced on it.
    if (truth.relation <= WEFT_NE && is_wide(encoder, truth.var))
        weft_logic_all(
            encoder,
            (weft_literal[]){{truth.var, WEFT_GE, truth.value}, {truth.var, WEFT_LE, truth.value}},
            2, truth.relation == WEFT_EQ ? made : weft_negated(made));
    else
        weft_logic_all(encoder, &truth, 1, made);
    weft_rulebook_own(encoder->book, owner);
    return remember(encoder, truth, made.var);
}

// Posts the clause of the truths, or of their negations, and one more.
static void post_clause(logic *encoder, const weft_literal *truths, size_t count, bool negated,
                        weft_literal last) {
    encoder->spare.count = 0;
    for (size_t k = 0; k <= count; k++) {
        weft_literal truth = k == count ? last : negated ? weft_negated(truths[k]) : truths[k];
        if (weft_logic_holds(encoder, truth))
            return;
        if (!weft_logic_holds(encoder, weft_negated(truth)))
            (void)WEFT_PUSH(encoder->pool, encoder->spare, truth);
    }
    weft_post_clause(encoder->model, encoder->spare.items, encoder->spare.count);
}

void weft_logic_clause(logic *encoder, const weft_literal *truths, size_t count) {
    post_clause(encoder, truths, count, false, encoder->no);
}

void weft_logic_any(logic *encoder, const weft_literal *truths, size_t count, weft_literal result) {
    post_clause(encoder, truths, count, false, weft_negated(result));
    for (size_t k = 0; k < count; k++)
        post_clause(encoder, &truths[k], 1, true, result);
}

void weft_logic_all(logic *encoder, const weft_literal *truths, size_t count, weft_literal result) {
    post_clause(encoder, truths, count, true, result);
    for (size_t k = 0; k < count; k++)
        post_clause(encoder, &truths[k], 1, false, weft_negated(result));
}

void weft_logic_differ(logic *encoder, weft_literal one, weft_literal other, weft_literal result) {
    const weft_literal same[] = {one, other}, mixed[] = {one, weft_negated(other)};
    for (int negated = 0; negated < 2; negated++) {
        post_clause(encoder, same, 2, negated, weft_negated(result));
        post_clause(encoder, mixed, 2, negated, result);
    }
}

static weft_literal scaled_literal(const logic *encoder, int64_t coefficient, weft_literal plain) {
    int64_t quotient = plain.value / coefficient;
    bool exact = plain.value % coefficient == 0;
    if (plain.relation <= WEFT_NE)
        return exact                       ? (weft_literal){plain.var, plain.relation, quotient}
               : plain.relation == WEFT_EQ ? encoder->no
                                           : encoder->yes;
    int64_t floor = quotient - (!exact && (plain.value < 0) != (coefficient < 0));
    if ((plain.relation == WEFT_LE) == (coefficient > 0))
        return (weft_literal){plain.var, WEFT_LE, floor};
    return (weft_literal){plain.var, WEFT_GE, floor + !exact};
}

bool weft_logic_as_literal(logic *encoder, linear_sum sum, weft_relation relation, int64_t constant,
                           weft_literal *truth) {
    size_t open = SIZE_MAX;
    for (size_t k = 0; k < sum.count; k++) {
        weft_range range = weft_logic_range(encoder, sum.vars[k]);
        int64_t fixed = 0;
        if (range.min < range.max && sum.coefficients[k] != 0) {
            if (open != SIZE_MAX)
                return false;
            open = k;
        } else if (__builtin_mul_overflow(sum.coefficients[k], range.min, &fixed) ||
                   __builtin_sub_overflow(constant, fixed, &constant)) {
            return false;
        }
    }
    if (constant < -WEFT_MAX_VALUE || constant > WEFT_MAX_VALUE)
        return false;
    *truth = open == SIZE_MAX ? (weft_literal){weft_logic_constant(encoder, 0), relation, constant}
                              : scaled_literal(encoder, sum.coefficients[open],
                                               (weft_literal){sum.vars[open], relation, constant});
    if (truth->relation <= WEFT_NE && is_wide(encoder, truth->var))
        *truth = (weft_literal){
            weft_logic_var_of(encoder, (weft_literal){truth->var, WEFT_EQ, truth->value}),
            truth->relation, 1};
    return true;
}

void weft_logic_compare(logic *encoder, linear_sum sum, weft_relation relation, int64_t constant,
                        weft_literal result) {
    weft_literal truth;
    if (weft_logic_holds(encoder, result))
        weft_logic_note_difference(encoder, sum, relation, constant);
    if (weft_logic_as_literal(encoder, sum, relation, constant, &truth))
        weft_logic_all(encoder, &truth, 1, result);
    else if (weft_logic_holds(encoder, result))
        weft_post_linear(encoder->model, sum.coefficients, sum.vars, sum.count, relation, constant);
    else
        weft_post_linear_iff(encoder->model, result, sum.coefficients, sum.vars, sum.count,
                             relation, constant);
}

static int by_min(const void *a, const void *b) {
    return (((const weft_range *)a)->min > ((const weft_range *)b)->min) -
           (((const weft_range *)a)->min < ((const weft_range *)b)->min);
}

size_t weft_merge_ranges(weft_range *ranges, size_t count) {
    size_t kept = 0;
    if (count > 0)
        qsort(ranges, count, sizeof *ranges, by_min);
    for (size_t k = 0; k < count; k++)
        if (kept > 0 && ranges[k].min <= ranges[kept - 1].max + 1)
            ranges[kept - 1].max = ranges[k].max;
        else
            ranges[kept++] = ranges[k];
    return kept;
}
