// Starts a learner, and has it restart and forget.
#include "learner.h"

enum { RESTART_CONFLICTS = 12, FIRST_MOST_LEARNT = 4000, MOST_LEARNT_STEP = 300 };

bool weft_learner_open(learner *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    size_t var_count = store->model->var_count;
    if (state->saved.kept)
        return true;
    if (!state->made_by) {
        state->made_by = WEFT_NEW(store->pool, uint32_t, 2 * var_count);
        state->saved.values = WEFT_NEW(store->pool, int64_t, var_count);
        weft_activity_init(&state->activity, store);
    }
    if (!weft_nogoods_open(&solver->nogoods, store))
        return false;
    memset(state->made_by, 0xff, 2 * var_count * sizeof *state->made_by);
    weft_activity_reset(&state->activity, store);
    for (weft_var var = 0; var < var_count; var++)
        state->saved.values[var] = WEFT_NO_VALUE;
    state->saved.kept = true;
    return true;
}

void weft_learner_reset(learner *state, weft_solver *solver) {
    state->saved.kept = state->saved.avoided = false;
    state->jumps = state->levels_undone = state->restart_at = solver->nogoods.reuses = 0;
    state->most_learnt = FIRST_MOST_LEARNT;
}

void weft_learner_avoid_solution(learner *state, weft_solver *solver) {
    if (state->saved.avoided || !weft_learner_open(state, solver))
        return;
    weft_save_solution(&state->saved, &solver->store);
    state->saved.avoided = true;
}

void weft_learner_before_undo(recovery *self, weft_solver *solver, size_t entry) {
    learner *state = (learner *)self;
    const weft_store *store = &solver->store;
    for (; entry < store->trail.vars.count; entry++) {
        weft_var var = store->trail.vars.items[entry];
        const var_block *block = block_of(store->model, var);
        const uint64_t *domain = domain_of(store, block, var);
        if (domain_is_decided(block, domain) && !state->saved.avoided)
            state->saved.values[var] = domain_min(block, domain);
        weft_activity_offer(&state->activity, var);
    }
}

// A refuted decision cannot hold together with the decisions above it.
static void keep_refutations(weft_solver *solver) {
    weft_store *store = &solver->store;
    const history *past = &solver->history;
    for (size_t k = 0; k < past->refuted.count; k++) {
        const refutation *refuted = &past->refuted.items[k];
        for (size_t depth = 0; depth < refuted->depth; depth++)
            weft_conflict_set_choice(store, past->levels.items[depth].decision);
        weft_conflict_set_choice(store, refuted->decision);
        weft_nogoods_add(&solver->nogoods, store, store->conflict->slots, store->conflict->count,
                         0);
        weft_conflict_set_clear(store);
    }
}

void weft_restart_with_nogoods(weft_solver *solver) {
    keep_refutations(solver);
    weft_history_undo(solver, 0);
    weft_adopt_clauses(solver, true);
    trail_next_round(&solver->store);
    solver->conflicted = !weft_nogoods_attach(&solver->nogoods, &solver->store);
}

void weft_thin_nogoods(weft_solver *solver, size_t kept) {
    solver->conflicted =
        solver->conflicted || !weft_nogoods_thin(&solver->nogoods, &solver->store, kept,
                                                 (uint32_t)solver->stats.conflicts);
}

void weft_learner_restart(learner *state, weft_solver *solver) {
    weft_restart_with_nogoods(solver);
    state->restart_at =
        solver->stats.conflicts + RESTART_CONFLICTS * luby(++solver->stats.restarts);
    if (solver->nogoods.learnt_count > state->most_learnt) {
        weft_thin_nogoods(solver, state->most_learnt / 2);
        state->most_learnt += MOST_LEARNT_STEP;
    }
}

static bool restart_if_due(recovery *self, weft_solver *solver) {
    learner *state = (learner *)self;
    bool due = solver->stats.conflicts >= state->restart_at ||
               solver->nogoods.learnt_count > 2 * state->most_learnt;
    if (due)
        weft_learner_restart(state, solver);
    return due;
}

bool weft_learner_start(learner *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    if (!weft_learner_open(state, solver))
        return false;
    weft_learner_restart(state, solver);
    for (weft_var var = 0; var < store->model->var_count; var++) {
        store->trail.latest[var] = WEFT_NONE;
        weft_activity_offer(&state->activity, var);
    }
    store->recording = true;
    return true;
}

learner weft_learner(value_chooser *fallback) {
    return (learner){.base = {weft_learn, restart_if_due, weft_learner_before_undo},
                     .saved = weft_saved_values(fallback)};
}
