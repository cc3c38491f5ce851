// Propagates a weighted sum on bounds, and explains it.
#include "linear.h"

#include <stdlib.h>

// The bits of a cause.
enum { FROM_ABOVE = 1, REFUTES_CONDITION = 2 };

#define EACH_TERM(term, data)                                                               \
    for (const linear_term *(term) = (data)->terms; (term) < (data)->terms + (data)->count; \
         (term)++)

static truth condition_of(const weft_call *call) {
    const linear_data *data = call->data;
    return data->condition ? truth_of(call, data->condition) : HOLDS;
}

static bool check(const weft_call *call) {
    const linear_data *data = call->data;
    int64_t sum = 0;
    EACH_TERM (term, data)
        sum += term->coefficient * weft_ref_min(call, term->ref);
    if (condition_of(call) == FAILS)
        return true;
    if (data->relation == WEFT_LE)
        return sum <= data->constant;
    return (sum == data->constant) == (data->relation == WEFT_EQ);
}

static bool refute(const weft_call *call, truth condition, uint32_t cause) {
    const linear_data *data = call->data;
    if (condition == HOLDS)
        return weft_fail(call->store, cause);
    return weft_enforce(call->store, weft_negated(data->condition->literal),
                        cause | REFUTES_CONDITION);
}

// How far the sum may rise above its least, and fall below its most.
typedef struct leeway {
    int64_t up, down;
    int64_t widest; // of the terms
} leeway;

static leeway leeway_of(const weft_call *call) {
    const linear_data *data = call->data;
    leeway room = {data->constant, -data->constant, 0};
    EACH_TERM (term, data) {
        int64_t at_min = term->coefficient * weft_ref_min(call, term->ref);
        int64_t at_max = term->coefficient * weft_ref_max(call, term->ref);
        int64_t low = WEFT_MIN(at_min, at_max), high = WEFT_MAX(at_min, at_max);
        room.up -= low;
        room.down += high;
        room.widest = WEFT_MAX(room.widest, high - low);
    }
    weft_spend(call->store, data->count / 4);
    return room;
}

// No term may move from its extreme by more than the slack. That changes only the bounds that the
// slack does not depend on.
static bool limit_terms(const weft_call *call, int64_t slack, uint32_t side) {
    const linear_data *data = call->data;
    EACH_TERM (term, data) {
        int64_t min = weft_ref_min(call, term->ref), max = weft_ref_max(call, term->ref);
        if (llabs(term->coefficient) * (max - min) <= slack)
            continue;
        int64_t room = llabs(term->coefficient) == 1 ? slack : slack / llabs(term->coefficient);
        if ((term->coefficient > 0) == (side != FROM_ABOVE)
                ? !weft_set_max(call->store, term->ref.var, min + room, side)
                : !weft_set_min(call->store, term->ref.var, max - room, side))
            return false;
    }
    return true;
}

// Each side of an equation can give the other more to do. That is left to the queue, where budgets
// are kept.
static bool propagate_bounds(const weft_call *call) {
    bool equal = ((const linear_data *)call->data)->relation == WEFT_EQ;
    truth condition = condition_of(call);
    if (condition == FAILS)
        return true;
    leeway room = leeway_of(call);
    if (room.up >= 0 && condition == HOLDS && room.widest > room.up) {
        if (!limit_terms(call, room.up, 0))
            return false;
        if (equal)
            room = leeway_of(call);
    }
    if (room.up < 0 || (equal && room.down < 0))
        return refute(call, condition, room.up < 0 ? 0 : FROM_ABOVE);
    return !equal || condition != HOLDS || room.widest <= room.down ||
           limit_terms(call, room.down, FROM_ABOVE);
}

// The bound of a term that makes the sum least, or with FROM_ABOVE most.
typedef struct extreme {
    weft_literal bound;
    int64_t moved; // what it has added to the sum, or taken from it, since it was created
} extreme;

static extreme extreme_of(const weft_call *call, const linear_term *term, int64_t sign) {
    bool lower = sign * term->coefficient > 0;
    int64_t value = lower ? weft_ref_min(call, term->ref) : weft_ref_max(call, term->ref);
    return (extreme){{term->ref.var, lower ? WEFT_GE : WEFT_LE, value},
                     llabs(term->coefficient) *
                         (lower ? value - term->ref.base : term->top - value)};
}

// By how much more than it takes the bounds break the constraint, with the deduction's variable at
// the most harmless of its lost values.
static int64_t excess_of(const weft_call *call, const weft_deduction *deduction, weft_var subject,
                         int64_t sign) {
    const linear_data *data = call->data;
    int64_t sum = 0;
    EACH_TERM (term, data) {
        int64_t coefficient = sign * term->coefficient;
        int64_t harmless = coefficient > 0 ? deduction->low : deduction->high;
        sum += coefficient *
               (term->ref.var == subject ? harmless : extreme_of(call, term, sign).bound.value);
    }
    return sum - sign * data->constant - 1;
}

static void because_of_condition(const weft_call *call, const weft_deduction *deduction) {
    const linear_data *data = call->data;
    if (data->condition && !(deduction->cause & REFUTES_CONDITION))
        weft_because(call->store, data->condition->literal);
}

// The excess is spent on leaving out whole terms, and what is left on weakening the others.
static bool explain_bounds(const weft_call *call, const weft_deduction *deduction) {
    const linear_data *data = call->data;
    int64_t sign = deduction->cause & FROM_ABOVE ? -1 : 1;
    weft_var subject = deduction->cause & REFUTES_CONDITION ? WEFT_NONE : deduction->var;
    int64_t excess = excess_of(call, deduction, subject, sign), spare = excess;
    EACH_TERM (term, data) {
        int64_t moved =
            spare > 0 && term->ref.var != subject ? extreme_of(call, term, sign).moved : 0;
        spare -= moved <= spare ? moved : 0;
    }
    EACH_TERM (term, data) {
        extreme reason = extreme_of(call, term, sign);
        if (term->ref.var == subject || reason.moved <= excess) {
            excess -= term->ref.var == subject ? 0 : reason.moved;
            continue;
        }
        int64_t steps = spare > 0 ? spare / llabs(term->coefficient) : 0;
        spare -= steps * llabs(term->coefficient);
        reason.bound.value += reason.bound.relation == WEFT_GE ? -steps : steps;
        weft_because(call->store, reason.bound);
    }
    because_of_condition(call, deduction);
    return true;
}

static bool propagate_unequal(const weft_call *call) {
    const linear_data *data = call->data;
    const linear_term *open = NULL;
    int64_t rest = data->constant;
    EACH_TERM (term, data) {
        if (weft_ref_is_decided(call, term->ref))
            rest -= term->coefficient * weft_ref_min(call, term->ref);
        else if (open)
            return true;
        else
            open = term;
    }
    truth condition = condition_of(call);
    if (!open)
        return rest != 0 || condition == FAILS || refute(call, condition, 0);
    int64_t value = rest / open->coefficient;
    if (condition != HOLDS || rest % open->coefficient != 0 || llabs(value) > WEFT_MAX_VALUE)
        return true;
    return weft_remove(call->store, open->ref.var, value, 0);
}

static bool explain_unequal(const weft_call *call, const weft_deduction *deduction) {
    const linear_data *data = call->data;
    EACH_TERM (term, data)
        if (term->ref.var != deduction->var || deduction->cause & REFUTES_CONDITION)
            weft_because_domain(call->store, term->ref.var);
    because_of_condition(call, deduction);
    return true;
}

const weft_propagator weft_linear_propagators[WEFT_GE] = {
    [WEFT_EQ] = {"linear", check, propagate_bounds, .explain = explain_bounds},
    [WEFT_NE] = {"linear", check, propagate_unequal, .explain = explain_unequal,
                 .priority = WEFT_PRIORITY_EARLY, .idempotent = true},
    [WEFT_LE] = {"linear", check, propagate_bounds, .explain = explain_bounds},
};
