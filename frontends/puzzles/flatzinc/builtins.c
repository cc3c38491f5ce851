// FlatZinc's integer and Boolean builtins.
#include "flatzinc.h"

enum { STRICTLY_LESS = WEFT_GE + 1, MOST_DOMAIN_ROWS = 1 << 14 };

static size_t arity(const statement *given) {
    return strlen(given->builtin->signature);
}

// Comparisons

static void add_term(flatzinc *model, comparison *made, int64_t coefficient, term added) {
    if (WEFT_PUSH(model->pool, made->coefficients, coefficient))
        (void)WEFT_PUSH(model->pool, made->terms, added);
}

static bool is_reified(const statement *given) {
    return strstr(given->builtin->name, "_reif") != NULL;
}

comparison weft_comparison_of(flatzinc *model, const statement *given) {
    const term *arguments = given->arguments;
    size_t count = arity(given) - is_reified(given);
    bool strict = given->builtin->detail == STRICTLY_LESS;
    comparison made = {.relation = strict ? WEFT_LE : (weft_relation)given->builtin->detail,
                       .constant = -strict};
    if (arguments->kind == TERM_ARRAY && arguments[0].count != arguments[1].count)
        weft_pool_fail(model->pool, WEFT_ERROR_INPUT, "line %u: the arrays differ in length",
                       given->line);
    else if (arguments->kind == TERM_ARRAY)
        for (uint32_t k = 0; k < arguments->count; k++)
            add_term(model, &made, arguments[0].items[k].number, arguments[1].items[k]);
    else
        for (size_t k = 0; k + 1 < count; k++)
            add_term(model, &made, 1, arguments[k]);
    if (arguments[count - 1].kind == TERM_NUMBER)
        made.constant += arguments[count - 1].number;
    else
        add_term(model, &made, -1, arguments[count - 1]);
    return made;
}

void weft_comparison_free(flatzinc *model, comparison *made) {
    weft_release(model->pool, made->coefficients.items);
    weft_release(model->pool, made->terms.items);
}

static linear_sum sum_of(flatzinc *model, const comparison *made) {
    const weft_var *vars = weft_term_vars(
        model, (term){TERM_ARRAY, (uint32_t)made->terms.count, .items = made->terms.items});
    return (linear_sum){made->coefficients.items, vars, vars ? made->terms.count : 0};
}

// An equation that works out an index is worth propagating value by value.
static void post_as_table(flatzinc *model, linear_sum sum, int64_t constant) {
    weft_range first = weft_logic_range(&model->encoder, sum.vars[0]),
               second = weft_logic_range(&model->encoder, sum.vars[1]);
    WEFT_ARRAY(int64_t) rows = {0};
    for (int64_t a = first.min; a <= first.max; a++)
        for (int64_t b = second.min; b <= second.max; b++) {
            int64_t rest = constant - sum.coefficients[0] * a - sum.coefficients[1] * b;
            for (size_t k = 0; k < 3 && rest % sum.coefficients[2] == 0; k++)
                (void)WEFT_PUSH(model->pool, rows,
                                (const int64_t[]){a, b, rest / sum.coefficients[2]}[k]);
        }
    weft_post_table(model->encoder.model, sum.vars, 3, rows.items, rows.count / 3);
    weft_release(model->pool, rows.items);
}

static uint64_t size_of(const flatzinc *model, weft_var var) {
    weft_range range = weft_logic_range(&model->encoder, var);
    return WEFT_MIN((uint64_t)(range.max - range.min) + 1, MOST_DOMAIN_ROWS + 1);
}

// Moves the largest variable last, and says whether the others make few enough rows.
static bool suits_table(const flatzinc *model, int64_t *coefficients, weft_var *vars) {
    for (size_t k = 0; k < 2; k++)
        if (size_of(model, vars[k]) > size_of(model, vars[2])) {
            int64_t coefficient = coefficients[k];
            weft_var var = vars[k];
            coefficients[k] = coefficients[2];
            vars[k] = vars[2];
            coefficients[2] = coefficient;
            vars[2] = var;
        }
    return coefficients[2] != 0 &&
           size_of(model, vars[0]) * size_of(model, vars[1]) <= MOST_DOMAIN_ROWS &&
           size_of(model, vars[2]) <= WEFT_NARROW_VALUES;
}

static void post_comparison(flatzinc *model, const statement *given) {
    comparison made = weft_comparison_of(model, given);
    linear_sum sum = sum_of(model, &made);
    weft_literal result = is_reified(given)
                              ? weft_term_truth(model, given->arguments[arity(given) - 1])
                              : model->encoder.yes;
    weft_logic_compare(&model->encoder, sum, made.relation, made.constant, result);
    // The linear constraint has made sure that no sum overflows.
    if (given->wants_domain && !is_reified(given) && made.relation == WEFT_EQ && sum.count == 3 &&
        !weft_model_error(model->encoder.model) &&
        suits_table(model, made.coefficients.items, (weft_var *)sum.vars))
        post_as_table(model, sum, made.constant);
    weft_release(model->pool, (void *)sum.vars);
    weft_comparison_free(model, &made);
}

// Booleans

static weft_literal truth_at(flatzinc *model, const statement *given, size_t index) {
    return index < arity(given) ? weft_term_truth(model, given->arguments[index])
                                : model->encoder.yes;
}

static void post_pair(flatzinc *model, const statement *given) {
    weft_literal one = truth_at(model, given, 0), other = truth_at(model, given, 1),
                 result = truth_at(model, given, 2);
    int detail = given->builtin->detail;
    if (detail == WEFT_EQ || detail == WEFT_NE)
        weft_logic_differ(&model->encoder, one, other,
                          detail == WEFT_NE ? result : weft_negated(result));
    else
        (detail == WEFT_LE ? weft_logic_any : weft_logic_all)(
            &model->encoder, (weft_literal[]){weft_negated(one), other}, 2, result);
}

static void post_connective(flatzinc *model, const statement *given) {
    term operands = given->arguments->kind == TERM_ARRAY
                        ? *given->arguments
                        : (term){TERM_ARRAY, 2, .items = given->arguments};
    weft_literal *truths = weft_term_truths(model, operands);
    if (truths)
        (given->builtin->detail ? weft_logic_all : weft_logic_any)(
            &model->encoder, truths, operands.count, truth_at(model, given, arity(given) - 1));
    weft_release(model->pool, truths);
}

static void post_clause(flatzinc *model, const statement *given) {
    term positive = given->arguments[0], negative = given->arguments[1];
    size_t count = (size_t)positive.count + negative.count;
    weft_literal *truths = WEFT_NEW(model->pool, weft_literal, count);
    for (size_t k = 0; truths && k < count; k++)
        truths[k] = k < positive.count
                        ? weft_term_truth(model, positive.items[k])
                        : weft_negated(weft_term_truth(model, negative.items[k - positive.count]));
    if (truths)
        weft_logic_any(&model->encoder, truths, count, truth_at(model, given, 2));
    weft_release(model->pool, truths);
}

static void post_parity(flatzinc *model, const statement *given) {
    weft_literal odd = model->encoder.no;
    for (uint32_t k = 0; k < given->arguments->count; k++) {
        weft_literal next = weft_logic_new_truth(&model->encoder);
        weft_logic_differ(&model->encoder, odd, weft_term_truth(model, given->arguments->items[k]),
                          next);
        odd = next;
    }
    weft_logic_clause(&model->encoder, &odd, 1);
}

// Others

static void post_member(flatzinc *model, const statement *given) {
    const term *set = &given->arguments[1];
    weft_var var = weft_term_var(model, given->arguments[0]);
    weft_logic_member(&model->encoder, var, set->ranges, set->count, truth_at(model, given, 2));
}

static void post_arithmetic(flatzinc *model, const statement *given) {
    weft_var *vars = weft_term_vars(
        model, (term){TERM_ARRAY, (uint32_t)arity(given), .items = given->arguments});
    if (vars)
        weft_post_arithmetic(model->encoder.model, (weft_operation)given->builtin->detail, vars[0],
                             vars[1], vars[arity(given) - 1]);
}

static void post_extremum(flatzinc *model, const statement *given) {
    term items = given->arguments->kind == TERM_ARRAY
                     ? *given->arguments
                     : (term){TERM_ARRAY, 2, .items = given->arguments};
    const weft_var *vars = weft_term_vars(model, items);
    if (vars)
        (given->builtin->detail ? weft_post_maximum : weft_post_minimum)(
            model->encoder.model, vars, items.count,
            weft_term_var(model, given->arguments[arity(given) - 1]));
}

static void post_element(flatzinc *model, const statement *given) {
    term array = given->arguments[1];
    weft_var index = weft_term_var(model, given->arguments[0]),
             result = weft_term_var(model, given->arguments[2]);
    bool known = given->builtin->signature[1] == 'N';
    int64_t *numbers = known ? weft_term_numbers(model, array) : NULL;
    weft_var *vars = known ? NULL : weft_term_vars(model, array);
    if (numbers)
        weft_post_lookup(model->encoder.model, numbers, array.count, 1, index, result);
    if (vars)
        weft_post_element(model->encoder.model, vars, array.count, 1, index, result);
    weft_release(model->pool, numbers);
    weft_release(model->pool, vars);
}

// The commonest come first.
static const builtin builtins[] = {
    {"bool_clause", "BB", post_clause, 0, BOUNDS_NOTHING},
    {"int_eq_reif", "vvb", post_comparison, WEFT_EQ, BOUNDS_NOTHING},
    {"array_bool_or", "Bb", post_connective, false, BOUNDS_NOTHING},
    {"array_bool_and", "Bb", post_connective, true, BOUNDS_NOTHING},
    {"int_lin_eq", "NIn", post_comparison, WEFT_EQ, BOUNDS_LINEAR},
    {"int_lin_le", "NIn", post_comparison, WEFT_LE, BOUNDS_LINEAR},
    {"int_lin_ne", "NVn", post_comparison, WEFT_NE, BOUNDS_NOTHING},
    {"bool2int", "bi", post_comparison, WEFT_EQ, BOUNDS_LINEAR},
    {"int_ne_reif", "vvb", post_comparison, WEFT_NE, BOUNDS_NOTHING},
    {"int_le_reif", "iib", post_comparison, WEFT_LE, BOUNDS_NOTHING},
    {"int_lt_reif", "iib", post_comparison, STRICTLY_LESS, BOUNDS_NOTHING},
    {"int_lin_eq_reif", "NInb", post_comparison, WEFT_EQ, BOUNDS_NOTHING},
    {"int_lin_le_reif", "NInb", post_comparison, WEFT_LE, BOUNDS_NOTHING},
    {"int_lin_ne_reif", "NInb", post_comparison, WEFT_NE, BOUNDS_NOTHING},
    {"int_eq", "ii", post_comparison, WEFT_EQ, BOUNDS_LINEAR},
    {"int_ne", "vv", post_comparison, WEFT_NE, BOUNDS_NOTHING},
    {"int_le", "ii", post_comparison, WEFT_LE, BOUNDS_LINEAR},
    {"int_lt", "ii", post_comparison, STRICTLY_LESS, BOUNDS_LINEAR},
    {"int_plus", "iii", post_comparison, WEFT_EQ, BOUNDS_LINEAR},
    {"bool_lin_eq", "NBi", post_comparison, WEFT_EQ, BOUNDS_LINEAR},
    {"bool_lin_le", "NBn", post_comparison, WEFT_LE, BOUNDS_NOTHING},
    {"bool_eq", "bb", post_pair, WEFT_EQ, BOUNDS_NOTHING},
    {"bool_eq_reif", "bbb", post_pair, WEFT_EQ, BOUNDS_NOTHING},
    {"bool_not", "bb", post_pair, WEFT_NE, BOUNDS_NOTHING},
    {"bool_xor", "bb", post_pair, WEFT_NE, BOUNDS_NOTHING},
    {"bool_xor", "bbb", post_pair, WEFT_NE, BOUNDS_NOTHING},
    {"bool_le", "bb", post_pair, WEFT_LE, BOUNDS_NOTHING},
    {"bool_le_reif", "bbb", post_pair, WEFT_LE, BOUNDS_NOTHING},
    {"bool_lt", "bb", post_pair, STRICTLY_LESS, BOUNDS_NOTHING},
    {"bool_lt_reif", "bbb", post_pair, STRICTLY_LESS, BOUNDS_NOTHING},
    {"bool_and", "bbb", post_connective, true, BOUNDS_NOTHING},
    {"bool_or", "bbb", post_connective, false, BOUNDS_NOTHING},
    {"bool_clause_reif", "BBb", post_clause, 0, BOUNDS_NOTHING},
    {"array_bool_xor", "B", post_parity, 0, BOUNDS_NOTHING},
    {"set_in", "is", post_member, 0, BOUNDS_NOTHING},
    {"set_in_reif", "vsb", post_member, 0, BOUNDS_NOTHING},
    {"int_times", "iii", post_arithmetic, WEFT_TIMES, BOUNDS_OPERATION},
    {"int_div", "iii", post_arithmetic, WEFT_DIVIDE, BOUNDS_OPERATION},
    {"int_mod", "iii", post_arithmetic, WEFT_REMAINDER, BOUNDS_OPERATION},
    {"int_pow", "iii", post_arithmetic, WEFT_POWER, BOUNDS_OPERATION},
    {"int_pow_fixed", "ini", post_arithmetic, WEFT_POWER, BOUNDS_OPERATION},
    {"int_abs", "ii", post_arithmetic, WEFT_ABS, BOUNDS_OPERATION},
    {"int_min", "iii", post_extremum, false, BOUNDS_HULL},
    {"int_max", "iii", post_extremum, true, BOUNDS_HULL},
    {"weft_minimum", "Ii", post_extremum, false, BOUNDS_HULL},
    {"weft_maximum", "Ii", post_extremum, true, BOUNDS_HULL},
    {"array_int_element", "vNv", post_element, 0, BOUNDS_HULL},
    {"array_bool_element", "vNb", post_element, 0, BOUNDS_NOTHING},
    {"array_var_int_element", "vIi", post_element, 0, BOUNDS_HULL},
    {"array_var_bool_element", "vBb", post_element, 0, BOUNDS_NOTHING},
    {0},
};

const builtin *weft_find_builtin(const char *name, size_t argument_count) {
    const builtin *tables[] = {builtins, weft_global_builtins};
    for (size_t k = 0; k < WEFT_LENGTH(tables); k++)
        for (const builtin *known = tables[k]; known->name; known++)
            if (strcmp(known->name, name) == 0 && strlen(known->signature) == argument_count)
                return known;
    return NULL;
}

// Aliases

// A variable that is shown must be one of its own, so that it tells solutions apart.
static variable *unmade_truth(const flatzinc *model, term given) {
    variable *found = given.kind == TERM_VAR ? &model->variables.items[given.number] : NULL;
    return found && found->var == WEFT_NONE && found->truth.var == WEFT_NONE && !found->is_shown &&
                   found->range.min == 0 && found->range.max == 1 && found->holes.kind != TERM_SET
               ? found
               : NULL;
}

static bool as_literal(flatzinc *model, const statement *given, weft_literal *truth) {
    comparison made = weft_comparison_of(model, given);
    size_t open = 0;
    for (size_t k = 0; k < made.terms.count; k++)
        open += made.terms.items[k].kind == TERM_VAR;
    linear_sum sum = open <= 1 ? sum_of(model, &made) : (linear_sum){0};
    bool found = open <= 1 &&
                 weft_logic_as_literal(&model->encoder, sum, made.relation, made.constant, truth);
    weft_release(model->pool, (void *)sum.vars);
    weft_comparison_free(model, &made);
    return found;
}

static bool names_literal(flatzinc *model, const statement *given, int pass, weft_literal *truth) {
    const builtin *kind = given->builtin;
    if (pass == 0)
        return kind->post == post_comparison && is_reified(given) &&
               as_literal(model, given, truth);
    if (pass == 1 ? kind->post != post_pair || arity(given) != 2 || kind->detail > WEFT_NE
                  : strcmp(kind->name, "bool2int") != 0)
        return false;
    *truth = truth_at(model, given, 0);
    *truth = kind->detail == WEFT_NE ? weft_negated(*truth) : *truth;
    return true;
}

// Comparisons come before negations, and those before conversions, as each may rest on the last.
void weft_flatzinc_find_aliases(flatzinc *model) {
    for (int pass = 0; pass < 3; pass++)
        for (size_t k = 0; k < model->statements.count; k++) {
            statement *given = &model->statements.items[k];
            term last = given->arguments[arity(given) - 1];
            weft_literal truth;
            // Finding the literal may make the variable, if it stands on both sides.
            if (unmade_truth(model, last) && names_literal(model, given, pass, &truth) &&
                unmade_truth(model, last)) {
                unmade_truth(model, last)->truth = truth;
                given->posted = true;
            }
        }
}
