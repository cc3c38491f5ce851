// Calls, and the functions that Python has too.
#include "../lines.h"
#include "compiler.h"

static value call_sum(const function_call *call) {
    value items = weft_flattened(call->job, call->at, *call->arguments);
    return weft_sum(call->job, call->at, items.items, NULL, items.count);
}

static value connect_items(const function_call *call, bool all) {
    compiler *job = call->job;
    iterator *over = weft_iterate(job, call->tree->first, all && call->required);
    cascade operands = weft_cascade_open(job, all);
    bool open = true;
    for (value item; open && weft_next_item(job, over, &item);) {
        value leaves =
            item.kind == VALUE_LIST ? weft_flattened(job, call->at, item) : list_value(&item, 1);
        for (uint32_t k = 0; open && k < leaves.count; k++)
            open = weft_cascade_add(job, &operands, weft_as_truth(job, call->at, leaves.items[k]));
    }
    return truth_value(weft_cascade_close(job, &operands, call->required));
}

static value call_all(const function_call *call) {
    return connect_items(call, true);
}

static value call_any(const function_call *call) {
    return connect_items(call, false);
}

static value call_len(const function_call *call) {
    return number_value(weft_as_list(call->job, call->at, *call->arguments).count);
}

static value call_int(const function_call *call) {
    if (call->arguments->kind != VALUE_TEXT)
        return weft_as_sum(call->job, call->at, *call->arguments);
    const char *text = call->arguments->text, *end = text + (*text == '-');
    uint32_t size = is_digit(*end) ? weft_take_number(&end) : UINT32_MAX;
    if (*end || size == UINT32_MAX)
        weft_raise(call->job, call->at, "\"%.40s\" is not a number", text);
    return number_value(*text == '-' ? -(int64_t)size : size);
}

static value call_abs(const function_call *call) {
    return weft_operate(call->job, call->at, WEFT_ABS, *call->arguments, number_value(0));
}

static value call_range(const function_call *call) {
    int64_t bounds[] = {0, 0, 1};
    for (size_t k = 0; k < call->count; k++)
        bounds[k + (call->count == 1)] = weft_as_known(call->job, call->at, call->arguments[k]);
    int64_t step = bounds[2], span = step > 0 ? bounds[1] - bounds[0] : bounds[0] - bounds[1];
    if (step == 0)
        weft_raise(call->job, call->at, "a step cannot be 0");
    uint64_t count =
        span > 0 && step != 0 ? (uint64_t)((span - 1) / (step > 0 ? step : -step)) + 1 : 0;
    value *items = weft_take_steps(call->job, call->at, count)
                       ? WEFT_NEW(call->job->in.pool, value, (size_t)count)
                       : NULL;
    for (uint32_t k = 0; items && k < count; k++)
        items[k] = number_value(bounds[0] + k * step);
    return list_value(items, (size_t)count);
}

static value call_iterator(const function_call *call) {
    return weft_collect(call->job, call->tree);
}

static value extremum(const function_call *call, bool greatest) {
    compiler *job = call->job;
    value items = weft_flattened(job, call->at,
                                 call->count == 1 ? *call->arguments
                                                  : list_value(call->arguments, call->count));
    if (items.count == 0)
        weft_raise(job, call->at, "the list is empty");
    weft_range hull = {0};
    for (uint32_t k = 0; k < items.count; k++) {
        weft_range range = weft_range_of(job, call->at, weft_as_sum(job, call->at, items.items[k]));
        hull.min = k == 0 || (range.min > hull.min) == greatest ? range.min : hull.min;
        hull.max = k == 0 || (range.max > hull.max) == greatest ? range.max : hull.max;
    }
    const weft_var *vars = hull.min < hull.max ? weft_as_vars(job, call->at, items) : NULL;
    if (!vars)
        return number_value(hull.min);
    weft_var result = weft_logic_new_var(&job->encoder, hull);
    (greatest ? weft_post_maximum : weft_post_minimum)(job->encoder.model, vars, items.count,
                                                       result);
    return weft_var_value(job, result);
}

static value call_min(const function_call *call) {
    return extremum(call, false);
}

static value call_max(const function_call *call) {
    return extremum(call, true);
}

static value call_hosted(const function_call *call) {
    return weft_call_hosted(call->job, call->tree, list_value(call->arguments, call->count),
                            call->required);
}

static value call_defined(const function_call *call) {
    return weft_use_definition(call->job, call->tree,
                               weft_find_definition(call->job, call->tree->text),
                               list_value(call->arguments, call->count), call->required);
}

static const function defined = {"", 0, SIZE_MAX, call_defined, FUNCTION_PLAIN};
static const function hosted = {"", 0, SIZE_MAX, call_hosted, FUNCTION_PLAIN};

static const function functions[] = {
    {"sum", 1, 1, call_sum, FUNCTION_PLAIN},
    {"all", 1, 1, call_all, FUNCTION_LAZY},
    {"any", 1, 1, call_any, FUNCTION_LAZY},
    {"len", 1, 1, call_len, FUNCTION_PLAIN},
    {"int", 1, 1, call_int, FUNCTION_PLAIN},
    {"abs", 1, 1, call_abs, FUNCTION_PLAIN},
    {"range", 1, 3, call_range, FUNCTION_PLAIN},
    {"zip", 1, SIZE_MAX, call_iterator, FUNCTION_LAZY},
    {"enumerate", 1, 1, call_iterator, FUNCTION_LAZY},
    {"min", 1, SIZE_MAX, call_min, FUNCTION_PLAIN},
    {"max", 1, SIZE_MAX, call_max, FUNCTION_PLAIN},
    {0},
};

static const function *find_function(compiler *job, const node *call) {
    const function *tables[] = {functions, weft_global_functions, weft_graph_functions,
                                weft_region_functions};
    if (weft_find_definition(job, call->text))
        return &defined;
    if (weft_find_hosted(job, call->text) != WEFT_NONE)
        return &hosted;
    weft_suggestion suggestion = {.word = call->text};
    for (weft_names name = job->hosted.names; name && *name; name++)
        weft_suggest(&suggestion, *name);
    for (size_t k = 0; k < job->definitions.count; k++)
        weft_suggest(&suggestion, job->definitions.items[k].name);
    for (size_t k = 0; k < WEFT_LENGTH(tables); k++)
        for (const function *known = tables[k]; known->name; known++)
            if (strcmp(known->name, call->text) == 0)
                return known;
    for (size_t k = 0; k < WEFT_LENGTH(tables); k++)
        for (const function *known = tables[k]; known->name; known++)
            weft_suggest(&suggestion, known->name);
    weft_error error;
    weft_error_unknown(&error, "function", &suggestion);
    weft_source_fail(&job->in, call->at, "%s", error.message);
    return NULL;
}

static bool suits(compiler *job, const function *called, const node *call, bool required) {
    size_t count = 0;
    for (const node *each = call->first; each; each = each->next)
        count++;
    if (count < called->fewest || count > called->most)
        weft_source_fail(&job->in, call->at, "%s() needs %s %zu argument(s)", called->name,
                         count < called->fewest ? "at least" : "at most",
                         count < called->fewest ? called->fewest : called->most);
    if (called->kind == FUNCTION_REQUIRED && !required)
        weft_source_fail(&job->in, call->at,
                         "%s() can only be required: alone, or within all() and \"and\"",
                         called->name);
    return !has_failed(job);
}

value weft_call_function(compiler *job, const node *call, bool required) {
    const function *called = find_function(job, call);
    if (!called || !suits(job, called, call, required))
        return number_value(0);
    value_list arguments = {0};
    for (const node *each = call->first; each && called->kind != FUNCTION_LAZY; each = each->next) {
        value argument = weft_evaluate(job, each, false);
        (void)WEFT_PUSH(job->in.pool, arguments, argument);
    }
    function_call made = {job, call->at, arguments.items, arguments.count, required, call};
    return has_failed(job) ? number_value(0) : called->call(&made);
}
