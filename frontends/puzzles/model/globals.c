// The functions that stand for the core's global constraints. They flatten the lists they are
// given.
#include "compiler.h"

typedef struct var_list {
    const weft_var *items;
    size_t count;
} var_list;

typedef struct number_list {
    const int64_t *items;
    size_t count;
} number_list;

static value items_of(const function_call *call, size_t index) {
    return weft_flattened(call->job, call->at, list_value(&call->arguments[index], 1));
}

static var_list vars_in(const function_call *call, value items) {
    const weft_var *vars = weft_as_vars(call->job, call->at, items);
    return (var_list){vars, vars ? items.count : 0};
}

static var_list vars_of(const function_call *call, size_t index) {
    return vars_in(call, items_of(call, index));
}

static number_list numbers_of(const function_call *call, size_t index) {
    value items = items_of(call, index);
    int64_t *numbers = WEFT_NEW(call->job->in.pool, int64_t, items.count);
    for (uint32_t k = 0; numbers && k < items.count; k++)
        numbers[k] = weft_as_known(call->job, call->at, items.items[k]);
    return (number_list){numbers, numbers ? items.count : 0};
}

// The length of a list's rows, which must all have the same.
static uint32_t width_of(const function_call *call, size_t index) {
    value rows = weft_as_list(call->job, call->at, call->arguments[index]);
    for (uint32_t k = 0; k < rows.count; k++)
        if (weft_as_list(call->job, call->at, rows.items[k]).count != rows.items->count)
            weft_source_fail(&call->job->in, call->at, "the rows must be equally long");
    return rows.count > 0 && !has_failed(call->job) ? rows.items->count : 0;
}

// Whether all is well, and else an error says that the sizes should agree.
static bool agree(const function_call *call, size_t one, size_t other) {
    if (one != other)
        weft_source_fail(&call->job->in, call->at, "sizes must agree here, but are %zu and %zu",
                         one, other);
    return !has_failed(call->job);
}

grid_value weft_grid_argument(const function_call *call, size_t index) {
    grid_value grid = {items_of(call, index), width_of(call, index),
                       weft_as_list(call->job, call->at, call->arguments[index]).count};
    return agree(call, grid.cells.count, (size_t)grid.width * grid.height)
               ? grid
               : (grid_value){.width = 0};
}

static weft_model *model_of(const function_call *call) {
    return call->job->encoder.model;
}

static value done(const function_call *call) {
    return truth_value(call->job->encoder.yes);
}

static value call_all_different(const function_call *call) {
    compiler *job = call->job;
    value items = weft_flattened(job, call->at, list_value(call->arguments, call->count));
    if (call->required) {
        var_list vars = vars_in(call, items);
        weft_logic_all_different(&job->encoder, vars.items, vars.count, WEFT_BY_DOMAIN);
        return done(call);
    }
    WEFT_ARRAY(weft_literal) truths = {0};
    for (uint32_t a = 0; a < items.count && weft_take_steps(job, call->at, a); a++)
        for (uint32_t b = 0; b < a; b++) {
            weft_literal truth =
                weft_compare(job, call->at, items.items[a], "!=", items.items[b], false);
            (void)WEFT_PUSH(job->in.pool, truths, truth);
        }
    return truth_value(weft_all(job, truths.items, truths.count, false));
}

static value call_count(const function_call *call) {
    compiler *job = call->job;
    value items = items_of(call, 0);
    weft_literal *truths = WEFT_NEW(job->in.pool, weft_literal, items.count);
    int64_t least = 0, most = 0;
    for (uint32_t k = 0; truths && k < items.count; k++) {
        truths[k] = weft_compare(job, call->at, items.items[k], "==", call->arguments[1], false);
        least += weft_logic_holds(&job->encoder, truths[k]);
        most += !weft_logic_holds(&job->encoder, weft_negated(truths[k]));
    }
    if (least >= most)
        return number_value(least);
    weft_var total = weft_logic_new_var(&job->encoder, (weft_range){least, most});
    weft_post_count(model_of(call), truths, items.count, total);
    return weft_var_value(job, total);
}

static value call_cardinality(const function_call *call) {
    var_list vars = vars_of(call, 0), totals = vars_of(call, 2);
    number_list values = numbers_of(call, 1);
    if (agree(call, values.count, totals.count) &&
        weft_take_steps(call->job, call->at, (uint64_t)vars.count * values.count))
        weft_post_cardinality(model_of(call), vars.items, vars.count, values.items, totals.items,
                              values.count);
    return done(call);
}

static value call_table(const function_call *call) {
    if (!call->required)
        return truth_value(
            weft_compare(call->job, call->at, items_of(call, 0), "in", call->arguments[1], false));
    var_list vars = vars_of(call, 0);
    number_list cells = numbers_of(call, 1);
    width_of(call, 1);
    size_t rows = weft_as_list(call->job, call->at, call->arguments[1]).count;
    if (agree(call, rows ? cells.count / rows : vars.count, vars.count))
        weft_post_table(model_of(call), vars.items, vars.count, cells.items, rows);
    return done(call);
}

static value call_regular(const function_call *call) {
    var_list vars = vars_of(call, 0);
    uint32_t symbols = width_of(call, 1),
             states = weft_as_list(call->job, call->at, call->arguments[1]).count;
    number_list targets = numbers_of(call, 1), ends = numbers_of(call, 3);
    int64_t start = weft_as_known(call->job, call->at, call->arguments[2]);
    uint32_t *next = WEFT_NEW(call->job->in.pool, uint32_t, targets.count);
    bool *accepting = WEFT_NEW(call->job->in.pool, bool, states),
         known = start >= 0 && start < states;
    if (!agree(call, targets.count, (size_t)states * symbols))
        return done(call);
    for (size_t k = 0; k < targets.count; k++) {
        known &= targets.items[k] >= -1 && targets.items[k] < states;
        next[k] = (uint32_t)targets.items[k];
    }
    for (size_t k = 0; k < ends.count && (known &= ends.items[k] >= 0 && ends.items[k] < states);
         k++)
        accepting[ends.items[k]] = true;
    if (known)
        weft_post_regular(model_of(call), vars.items, vars.count,
                          &(weft_automaton){states, symbols, 0, next, (uint32_t)start, accepting});
    else
        weft_source_fail(&call->job->in, call->at,
                         "a state must be the index of a row of transitions");
    return done(call);
}

static value call_inverse(const function_call *call) {
    var_list vars = vars_of(call, 0), others = vars_of(call, 1);
    if (agree(call, vars.count, others.count))
        weft_post_inverse(model_of(call), vars.items, 0, others.items, 0, vars.count);
    return done(call);
}

static value call_circuit(const function_call *call) {
    var_list next = vars_of(call, 0);
    weft_post_circuit(model_of(call), next.items, next.count, 0);
    return done(call);
}

static value call_cumulative(const function_call *call) {
    var_list starts = vars_of(call, 0), durations = vars_of(call, 1), demands = vars_of(call, 2);
    weft_task *tasks = WEFT_NEW(call->job->in.pool, weft_task, starts.count);
    if (!agree(call, starts.count, durations.count) || !agree(call, starts.count, demands.count))
        return done(call);
    for (size_t k = 0; k < starts.count; k++)
        tasks[k] = (weft_task){starts.items[k], durations.items[k], demands.items[k]};
    weft_post_cumulative(model_of(call), tasks, starts.count,
                         weft_as_var(call->job, call->at, call->arguments[3]));
    return done(call);
}

const function weft_global_functions[] = {
    {"all_different", 1, SIZE_MAX, call_all_different, FUNCTION_PLAIN},
    {"count", 2, 2, call_count, FUNCTION_PLAIN},
    {"table", 2, 2, call_table, FUNCTION_PLAIN},
    {"cardinality", 3, 3, call_cardinality, FUNCTION_REQUIRED},
    {"regular", 4, 4, call_regular, FUNCTION_REQUIRED},
    {"inverse", 2, 2, call_inverse, FUNCTION_REQUIRED},
    {"circuit", 1, 1, call_circuit, FUNCTION_REQUIRED},
    {"cumulative", 4, 4, call_cumulative, FUNCTION_REQUIRED},
    {0},
};
