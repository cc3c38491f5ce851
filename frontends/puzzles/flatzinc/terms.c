// Makes variables and literals for the terms of a FlatZinc model.
#include "flatzinc.h"

weft_range weft_term_range(const flatzinc *model, term given) {
    return given.kind == TERM_VAR ? model->variables.items[given.number].range
                                  : (weft_range){given.number, given.number};
}

// A set of bits pays where single values matter, or where it is no more than a word.
static weft_var new_var(flatzinc *model, const variable *wanted) {
    weft_range range = wanted->range;
    bool narrow = wanted->by_values || wanted->holes.kind == TERM_SET || range.max - range.min < 64;
    weft_var var =
        (narrow ? weft_model_int : weft_model_wide)(model->encoder.model, range.min, range.max);
    if (!wanted->is_shown)
        weft_model_auxiliary(model->encoder.model, var);
    if (wanted->holes.kind == TERM_SET)
        weft_logic_member(&model->encoder, var, wanted->holes.ranges, wanted->holes.count,
                          model->encoder.yes);
    return var;
}

weft_var weft_term_var(flatzinc *model, term given) {
    if (given.kind != TERM_VAR)
        return weft_logic_constant(&model->encoder, given.number);
    variable *wanted = &model->variables.items[given.number];
    if (wanted->var == WEFT_NONE)
        wanted->var = wanted->truth.var == WEFT_NONE
                          ? new_var(model, wanted)
                          : weft_logic_var_of(&model->encoder, wanted->truth);
    return wanted->var;
}

weft_literal weft_term_truth(flatzinc *model, term given) {
    if (given.kind == TERM_VAR && model->variables.items[given.number].truth.var != WEFT_NONE)
        return model->variables.items[given.number].truth;
    return (weft_literal){weft_term_var(model, given), WEFT_GE, 1};
}

weft_var *weft_term_vars(flatzinc *model, term array) {
    weft_var *vars = WEFT_NEW(model->pool, weft_var, array.count);
    for (uint32_t k = 0; vars && k < array.count; k++)
        vars[k] = weft_term_var(model, array.items[k]);
    return vars;
}

weft_literal *weft_term_truths(flatzinc *model, term array) {
    weft_literal *truths = WEFT_NEW(model->pool, weft_literal, array.count);
    for (uint32_t k = 0; truths && k < array.count; k++)
        truths[k] = weft_term_truth(model, array.items[k]);
    return truths;
}

int64_t *weft_term_numbers(flatzinc *model, term array) {
    int64_t *numbers = WEFT_NEW(model->pool, int64_t, array.count);
    for (uint32_t k = 0; numbers && k < array.count; k++)
        numbers[k] = array.items[k].number;
    return numbers;
}
