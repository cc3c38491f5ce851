// Filling a patch in order.
#include "sweep.h"

// The chosen variable goes on waiting, since its decision may be taken back.
static weft_var choose(brancher *self, weft_solver *solver) {
    sweep *state = (sweep *)self;
    for (; is_sweeping(state); weft_bits_remove(state->waiting, state->next++)) {
        state->next = weft_bits_next(state->waiting, state->end / 64 + 1, state->next);
        if (!weft_is_decided(&solver->store, state->next))
            return state->next;
    }
    return WEFT_NONE;
}

bool weft_sweep_init(sweep *made, weft_store *store) {
    *made = (sweep){.base.choose = choose,
                    .waiting = WEFT_NEW(store->pool, uint64_t, store->model->var_count / 64 + 1)};
    return made->waiting != NULL;
}

// Whether those that are waiting come from both ends of one block.
static bool spans_seam(const sweep *state, const weft_model *model) {
    const var_block *block = block_of(model, state->next);
    return block == block_of(model, state->end - 1) &&
           state->end - state->next > block->count / 8 * 7;
}

void weft_sweep_add(sweep *state, const weft_store *store, const neighborhood *patch) {
    for (const weft_var *var = patch->vars; var < patch->vars + patch->count; var++) {
        if (!weft_is_decided(store, *var) || is_deferred(store->model, *var))
            continue;
        bool is_first = !is_sweeping(state);
        state->next = is_first ? *var : WEFT_MIN(state->next, *var);
        state->end = is_first ? *var + 1 : WEFT_MAX(state->end, *var + 1);
        weft_bits_add(state->waiting, *var);
    }
    if (is_sweeping(state) && spans_seam(state, store->model))
        weft_sweep_stop(state);
}

void weft_sweep_stop(sweep *state) {
    for (; is_sweeping(state); weft_bits_remove(state->waiting, state->next++))
        state->next = weft_bits_next(state->waiting, state->end / 64 + 1, state->next);
}
