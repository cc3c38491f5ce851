// Saved values: after a backjump or a restart the search goes back to what had worked so far.
#include "../search.h"

void weft_save_values(weft_solver *solver, size_t first) {
    const weft_store *store = &solver->store;
    for (size_t entry = first; entry < store->trail.vars.count; entry++) {
        weft_var var = store->trail.vars.items[entry];
        const var_block *block = block_of(store->model, var);
        const uint64_t *domain = domain_of(store, block, var);
        if (domain_is_decided(block, domain) && !solver->learning.shunning)
            solver->learning.saved[var] = domain_min(block, domain);
        weft_activity_offer(&solver->learning.activity, var);
    }
}

bool weft_choose_saved(const weft_solver *solver, weft_var var, weft_literal *decision) {
    const weft_store *store = &solver->store;
    int64_t value = solver->learning.saved[var];
    if (!weft_has(store, var, value))
        return false;
    weft_relation bound = value > weft_min(store, var) ? WEFT_GE : WEFT_LE;
    *decision = (weft_literal){var, block_of(store->model, var)->wide ? bound : WEFT_EQ, value};
    if (solver->learning.shunning)
        *decision = weft_negated(*decision);
    return true;
}

void weft_shun_solution(weft_solver *solver) {
    learning *state = &solver->learning;
    if (state->shunning || !may_learn(solver) || !weft_learning_open(solver))
        return;
    for (weft_var var = 0; var < solver->store.model->var_count; var++)
        state->saved[var] = weft_min(&solver->store, var);
    state->shunning = true;
}
