// Filling a patch in order.
#include "sweep.h"

// A variable's place in the order, or the variable at a place.
static uint32_t in_order(const sweep *state, const weft_store *store, uint32_t index) {
    return state->order == SWEEP_BACKWARDS ? store->model->var_count - 1 - index : index;
}

// The chosen variable goes on waiting, since its decision may be taken back.
static weft_var choose(brancher *self, weft_solver *solver) {
    sweep *state = (sweep *)self;
    for (; is_sweeping(state); weft_bits_remove(state->waiting, state->next++)) {
        state->next = weft_bits_next(state->waiting, state->end / 64 + 1, state->next);
        weft_var var = in_order(state, &solver->store, state->next);
        if (!weft_is_decided(&solver->store, var))
            return var;
    }
    return WEFT_NONE;
}

bool weft_sweep_init(sweep *made, weft_store *store) {
    *made = (sweep){.base.choose = choose,
                    .waiting = WEFT_NEW(store->pool, uint64_t, store->model->var_count / 64 + 1)};
    return made->waiting != NULL;
}

void weft_sweep_add(sweep *state, const weft_store *store, const neighborhood *patch) {
    for (size_t k = 0; state->order != SWEEP_NEVER && k < patch->count; k++) {
        weft_var var = patch->vars[k];
        if (!weft_is_decided(store, var) || is_deferred(store->model, var))
            continue;
        uint32_t place = in_order(state, store, var);
        bool is_first = !is_sweeping(state);
        state->next = is_first ? place : WEFT_MIN(state->next, place);
        state->end = is_first ? place + 1 : WEFT_MAX(state->end, place + 1);
        weft_bits_add(state->waiting, place);
    }
}

void weft_sweep_reset(sweep *state, sweep_order order) {
    while (is_sweeping(state))
        weft_bits_remove(state->waiting, state->next++);
    state->order = order;
}
