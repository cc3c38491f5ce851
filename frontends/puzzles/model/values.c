// Turns values into the kind that an operation needs.
#include "compiler.h"

static const char *const kind_names[] = {"a number", "a word", "a word", "a truth", "a list"};

bool weft_take_steps(compiler *job, const char *at, uint64_t steps) {
    const weft_error *fault = weft_model_error(job->encoder.model);
    if (fault && fault->status == WEFT_ERROR_MEMORY)
        weft_pool_fail(job->in.pool, fault->status, "%s", fault->message);
    else if (fault)
        weft_source_fail(&job->in, at, "%s", fault->message);
    if (steps > MOST_STEPS || (job->steps += steps) > MOST_STEPS)
        weft_source_fail(&job->in, at, "the model takes more than the limit of %d steps to expand",
                         MOST_STEPS);
    return !has_failed(job);
}

value weft_var_value(compiler *job, weft_var var) {
    value made = {VALUE_SUM, 1,
                  .coefficients = weft_copy(job->in.pool, &(int64_t){1}, 1, sizeof(int64_t)),
                  .vars = weft_copy(job->in.pool, &var, 1, sizeof var)};
    return made.coefficients && made.vars ? made : number_value(0);
}

value weft_as_sum(compiler *job, const char *at, value given) {
    if (given.kind == VALUE_TRUTH) {
        bool holds = weft_logic_holds(&job->encoder, given.truth);
        return holds || weft_logic_holds(&job->encoder, weft_negated(given.truth))
                   ? number_value(holds)
                   : weft_var_value(job, weft_logic_var_of(&job->encoder, given.truth));
    }
    if (given.kind != VALUE_SUM)
        weft_source_fail(&job->in, at, "expected a number, but this is %s", kind_names[given.kind]);
    return given.kind == VALUE_SUM ? given : number_value(0);
}

value weft_as_word(compiler *job, const char *at, value given) {
    if (given.kind == VALUE_WORD)
        return given;
    if (given.kind != VALUE_TEXT) {
        weft_source_fail(&job->in, at, "expected a word, but this is %s", kind_names[given.kind]);
        return number_value(0);
    }
    for (size_t k = 0; k < job->words.count; k++)
        if (strcmp(job->words.items[k], given.text) == 0)
            return (value){VALUE_WORD, .constant = (int64_t)k};
    weft_suggestion suggestion = {.word = given.text};
    for (size_t k = 0; k < job->words.count; k++)
        weft_suggest(&suggestion, job->words.items[k]);
    weft_error error;
    weft_error_unknown(&error, "value", &suggestion);
    weft_source_fail(&job->in, at, "%s", error.message);
    return number_value(0);
}

static value characters_of(compiler *job, const char *at, const char *text) {
    value_list items = {0};
    for (size_t length = 0; (length = weft_utf8_length(text)) && weft_take_steps(job, at, 1);
         text += length) {
        char *one = WEFT_NEW(job->in.pool, char, length + 1);
        if (one)
            (void)WEFT_PUSH(job->in.pool, items,
                            (value){VALUE_TEXT, .text = memcpy(one, text, length)});
    }
    return list_value(items.items, has_failed(job) ? 0 : items.count);
}

value weft_as_list(compiler *job, const char *at, value given) {
    if (given.kind == VALUE_TEXT)
        return characters_of(job, at, given.text);
    if (given.kind != VALUE_LIST)
        weft_source_fail(&job->in, at, "expected a list, but this is %s", kind_names[given.kind]);
    return has_failed(job) ? list_value(NULL, 0) : given;
}

static value as_any_sum(compiler *job, const char *at, value given) {
    return given.kind == VALUE_WORD || given.kind == VALUE_TEXT ? weft_as_word(job, at, given)
                                                                : weft_as_sum(job, at, given);
}

int64_t weft_as_known(compiler *job, const char *at, value given) {
    value sum = as_any_sum(job, at, given);
    if (sum.count > 0)
        weft_source_fail(&job->in, at, "this must be known beforehand, but depends on a variable");
    return sum.constant;
}

weft_literal weft_as_truth(compiler *job, const char *at, value given) {
    if (given.kind == VALUE_TRUTH)
        return given.truth;
    if (given.kind != VALUE_SUM)
        weft_source_fail(&job->in, at, "expected a truth, but this is %s%s", kind_names[given.kind],
                         given.kind == VALUE_LIST ? "; put it in all() or any()" : "");
    return has_failed(job) ? job->encoder.yes
                           : weft_compare(job, at, given, "!=", number_value(0), false);
}

weft_var weft_as_var(compiler *job, const char *at, value given) {
    value sum = as_any_sum(job, at, given);
    if (sum.count == 0)
        return weft_logic_constant(&job->encoder, sum.constant);
    if (sum.count == 1 && sum.coefficients[0] == 1 && sum.constant == 0)
        return sum.vars[0];
    weft_var var = weft_logic_new_var(&job->encoder, weft_range_of(job, at, sum));
    weft_compare(job, at, sum, "==", weft_var_value(job, var), true);
    return var;
}

static void add_leaves(compiler *job, const char *at, value given, value_list *leaves) {
    if (given.kind != VALUE_LIST)
        (void)WEFT_PUSH(job->in.pool, *leaves, given);
    for (uint32_t k = 0; given.kind == VALUE_LIST && k < given.count && weft_take_steps(job, at, 1);
         k++)
        add_leaves(job, at, given.items[k], leaves);
}

value weft_flattened(compiler *job, const char *at, value given) {
    value list = weft_as_list(job, at, given);
    uint32_t flat = 0;
    while (flat < list.count && list.items[flat].kind != VALUE_LIST)
        flat++;
    if (flat == list.count)
        return weft_take_steps(job, at, flat / 8) ? list : list_value(NULL, 0);
    value_list leaves = {0};
    add_leaves(job, at, list, &leaves);
    return list_value(leaves.items, leaves.count);
}

weft_var *weft_as_vars(compiler *job, const char *at, value list) {
    weft_var *vars = WEFT_NEW(job->in.pool, weft_var, list.count);
    for (uint32_t k = 0; vars && k < list.count; k++)
        vars[k] = weft_as_var(job, at, list.items[k]);
    return has_failed(job) ? NULL : vars;
}
