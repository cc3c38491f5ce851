// Products, quotients, remainders, powers and absolute values, propagated on bounds.
//
// Only the range of an operation is needed. An operand's bound moves past as many values as can
// give no result, and those are found by bisection.
#include "posting.h"

enum { LEFT, RIGHT, RESULT, PARTS };

typedef struct arithmetic_data {
    weft_operation operation;
    weft_ref parts[PARTS];
} arithmetic_data;

static void read_ranges(const weft_call *call, weft_range *ranges) {
    const arithmetic_data *data = call->data;
    for (size_t part = 0; part < PARTS; part++)
        ranges[part] = (weft_range){weft_ref_min(call, data->parts[part]),
                                    weft_ref_max(call, data->parts[part])};
}

// Whether the ranges allow a result, with one operand limited to those from `a` to `b`.
static bool allows(const arithmetic_data *data, const weft_range *ranges, size_t part, int64_t a,
                   int64_t b) {
    weft_range limited = {WEFT_MIN(a, b), WEFT_MAX(a, b)};
    bool same = data->parts[LEFT].var == data->parts[RIGHT].var;
    weft_range results =
        weft_operation_range(data->operation, part == LEFT || same ? limited : ranges[LEFT],
                             part == RIGHT || same ? limited : ranges[RIGHT]);
    return results.min <= ranges[RESULT].max && results.max >= ranges[RESULT].min;
}

static bool shave(const weft_call *call, uint32_t part, weft_relation relation) {
    const arithmetic_data *data = call->data;
    weft_range ranges[PARTS];
    read_ranges(call, ranges);
    int64_t onwards = relation == WEFT_GE ? 1 : -1;
    int64_t near = onwards > 0 ? ranges[part].min : ranges[part].max;
    if (allows(data, ranges, part, near, near))
        return true;
    // How many steps from the bound are known to be useless, and how many are not.
    int64_t useless = 0, unknown = ranges[part].max - ranges[part].min + 1;
    while (unknown - useless > 1) {
        int64_t steps = useless + (unknown - useless) / 2;
        *(allows(data, ranges, part, near, near + onwards * steps) ? &unknown : &useless) = steps;
        weft_spend(call->store, 1);
    }
    return weft_enforce(call->store,
                        (weft_literal){data->parts[part].var, relation, near + onwards * unknown},
                        part);
}

static bool propagate(const weft_call *call) {
    const arithmetic_data *data = call->data;
    weft_range ranges[PARTS];
    read_ranges(call, ranges);
    weft_range results = weft_operation_range(data->operation, ranges[LEFT], ranges[RIGHT]);
    return weft_set_min(call->store, data->parts[RESULT].var, results.min, RESULT) &&
           weft_set_max(call->store, data->parts[RESULT].var, results.max, RESULT) &&
           shave(call, LEFT, WEFT_GE) && shave(call, LEFT, WEFT_LE) &&
           shave(call, RIGHT, WEFT_GE) && shave(call, RIGHT, WEFT_LE);
}

static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const arithmetic_data *data = call->data;
    for (size_t part = 0; part < (deduction->cause == RESULT ? RESULT : PARTS); part++) {
        weft_ref ref = data->parts[part];
        if (part != deduction->cause || deduction->relation == WEFT_GE)
            weft_because_at_least(call->store, ref.var, weft_ref_min(call, ref));
        if (part != deduction->cause || deduction->relation == WEFT_LE)
            weft_because_at_most(call->store, ref.var, weft_ref_max(call, ref));
    }
    return true;
}

static const weft_propagator propagator = {
    .name = "arithmetic",
    .check = propagate,
    .propagate = propagate,
    .explain = explain,
};

weft_constraint weft_post_arithmetic(weft_model *model, weft_operation operation, weft_var left,
                                     weft_var right, weft_var result) {
    const weft_ref *parts = weft_refs_of(
        model, (weft_var[]){left, operation == WEFT_ABS ? left : right, result}, PARTS);
    if (parts && (unsigned)operation > WEFT_ABS)
        weft_pool_fail(weft_model_pool(model), WEFT_ERROR_INPUT, "there is no such operation");
    if (!parts)
        return WEFT_NONE;
    arithmetic_data data = {operation, {parts[LEFT], parts[RIGHT], parts[RESULT]}};
    posting post = {model, .def = {.propagator = &propagator, .wake = WEFT_WAKE_ON_BOUNDS}};
    weft_posting_add(&post, parts, PARTS);
    return weft_posting_finish(&post, &data, sizeof data);
}
