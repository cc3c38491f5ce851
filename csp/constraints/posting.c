// Checks and gathers what a constraint is given.
#include "posting.h"

fact *weft_facts_of(weft_model *model, const weft_literal *literals, size_t count) {
    fact *facts = weft_model_error(model) ? NULL : WEFT_NEW(weft_model_pool(model), fact, count);
    for (size_t k = 0; facts && k < count; k++) {
        weft_literal literal = literals[k];
        if ((unsigned)literal.relation > WEFT_GE)
            weft_pool_fail(weft_model_pool(model), WEFT_ERROR_INPUT,
                           "a literal has the unknown relation %u", (unsigned)literal.relation);
        if (!weft_model_has_vars(model, &literal.var, 1))
            return NULL;
        int64_t least = weft_model_min(model, literal.var) - (literal.relation != WEFT_GE);
        int64_t most = weft_model_max(model, literal.var) + (literal.relation != WEFT_LE);
        literal.value = WEFT_MAX(least, WEFT_MIN(literal.value, most));
        facts[k] = (fact){weft_ref_of(model, literal.var), literal};
    }
    return facts;
}

weft_wake weft_wake_for(weft_model *model, const fact *said) {
    if (weft_model_max(model, said->ref.var) - said->ref.base <= 1)
        return WEFT_WAKE_ON_DECIDED;
    return said->literal.relation >= WEFT_LE ? WEFT_WAKE_ON_BOUNDS : WEFT_WAKE_ON_CHANGE;
}

weft_wake weft_forward_wake(const weft_ref *refs, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (refs[k].words == 0)
            return WEFT_WAKE_ON_BOUNDS;
    return WEFT_WAKE_ON_DECIDED;
}

bool weft_check_indices(weft_model *model, int64_t first, size_t count) {
    return !weft_model_error(model) && ((count <= WEFT_MAX_VARS && first >= -WEFT_MAX_VALUE &&
                                         first <= WEFT_MAX_VALUE - (int64_t)count) ||
                                        weft_pool_fail(weft_model_pool(model), WEFT_ERROR_LIMIT,
                                                       "an array's indices are too large"));
}

void weft_posting_add(posting *post, const weft_ref *refs, size_t count) {
    for (size_t k = 0; !weft_model_error(post->model) && k < count; k++)
        (void)WEFT_PUSH(weft_model_pool(post->model), post->scope, refs[k].var);
}

weft_constraint weft_posting_finish(posting *post, const void *data, size_t size) {
    if (weft_model_error(post->model))
        return WEFT_NONE;
    weft_pool *pool = weft_model_pool(post->model);
    post->def.data = weft_copy(pool, data, 1, size);
    post->def.vars = post->scope.items;
    post->def.count = post->scope.count;
    weft_constraint posted = weft_post(post->model, &post->def);
    weft_release(pool, post->scope.items);
    return posted;
}
