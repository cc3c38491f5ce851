// The value order that leads each variable towards the value that it had last, or away from it.
#include "learner.h"

static weft_literal choose(value_chooser *self, weft_solver *solver, weft_var var) {
    const saved_values *saved = (saved_values *)self;
    const weft_store *store = &solver->store;
    if (!saved->kept || !weft_has(store, var, saved->values[var]))
        return saved->fallback->choose(saved->fallback, solver, var);
    weft_literal towards = literal_towards(store, var, saved->values[var]);
    return saved->avoided ? weft_negated(towards) : towards;
}

saved_values weft_saved_values(value_chooser *fallback) {
    return (saved_values){.base.choose = choose, .fallback = fallback};
}

void weft_save_solution(saved_values *saved, const weft_store *store) {
    for (weft_var var = 0; var < store->model->var_count; var++)
        saved->values[var] = weft_min(store, var);
}
