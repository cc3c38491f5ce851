// Adding constraints to a model, and naming them.
#include "model_data.h"

static bool can_post(weft_model *model, const weft_constraint_def *def) {
    if (weft_model_error(model))
        return false;
    const weft_propagator *propagator = def->propagator;
    if (!propagator || !propagator->name || !propagator->check)
        return weft_pool_fail(model->pool, WEFT_ERROR_INPUT,
                              "a constraint's propagator needs a name and a check");
    if (propagator->priority < WEFT_PRIORITY_FIRST || propagator->priority > WEFT_PRIORITY_LAST)
        return weft_pool_fail(model->pool, WEFT_ERROR_INPUT, "%s: there is no such priority",
                              propagator->name);
    if ((unsigned)def->wake > WEFT_WAKE_NEVER)
        return weft_pool_fail(model->pool, WEFT_ERROR_INPUT, "%s: there is no such way to wake",
                              propagator->name);
    if (!WEFT_POOL_CHECK_RESERVED(model->pool, weft_propagator, propagator) ||
        !WEFT_POOL_CHECK_RESERVED(model->pool, weft_constraint_def, def))
        return false;
    if (def->count > WEFT_MAX_VARS)
        return weft_pool_fail(model->pool, WEFT_ERROR_LIMIT, "%s: the scope is too large",
                              propagator->name);
    if (def->vars || def->count == 0)
        return weft_model_has_vars(model, def->vars, def->count);
    return weft_model_has_vars(model, (weft_var[]){def->first, scope_var(def, def->count - 1)}, 2);
}

weft_constraint weft_post(weft_model *model, const weft_constraint_def *def) {
    if (!can_post(model, def))
        return WEFT_NONE;
    posted_constraint posted = {.def = *def, .label = def->propagator->name};
    if (def->vars)
        posted.def.vars = weft_copy(model->pool, def->vars, def->count, sizeof *def->vars);
    if (weft_model_error(model) || !WEFT_PUSH(model->pool, model->constraints, posted))
        return WEFT_NONE;
    return (weft_constraint)model->constraints.count - 1;
}

void weft_model_confine(weft_model *model, weft_constraint constraint) {
    if (!weft_model_error(model) && constraint < model->constraints.count)
        model->constraints.items[constraint].confined = true;
}

size_t weft_model_constraint_count(const weft_model *model) {
    return model->constraints.count;
}

void weft_model_set_label(weft_model *model, weft_constraint constraint, const char *label) {
    if (weft_model_error(model) || constraint >= model->constraints.count)
        return;
    const char *copy = weft_copy_text(model->pool, label);
    if (copy)
        model->constraints.items[first_part(model, constraint)].label = copy;
}

weft_var weft_model_scope(const weft_model *model, weft_constraint constraint, size_t position) {
    const weft_constraint_def *def =
        constraint < model->constraints.count ? &model->constraints.items[constraint].def : NULL;
    return def && position < def->count ? scope_var(def, position) : WEFT_NONE;
}

const char *weft_model_label(const weft_model *model, weft_constraint constraint) {
    return constraint < model->constraints.count
               ? model->constraints.items[first_part(model, constraint)].label
               : "the search";
}
