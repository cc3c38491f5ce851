// The reactions to a conflict: backtracking, restarting, patching and learning.
#include "search.h"

enum {
    RESTART_CONFLICTS = 100, // the unit of the Luby sequence
    FIRST_RADIUS = 4,
    SCALES = 16,
    LEAST_PROOF_WORK = 10000,
};

void weft_recovery_reset(weft_solver *solver) {
    recovery *state = &solver->recovery;
    state->conflicts = state->refuted_at = state->proof_ends = 0;
    if (state->any_tried)
        memset(state->tried, 0, solver->store.model->var_count * sizeof *state->tried);
    state->any_tried = false;
}

static weft_outcome start_over(weft_solver *solver) {
    solver->stats.restarts++;
    weft_root_return(solver);
    return WEFT_RUNNING;
}

weft_outcome weft_backtrack(weft_solver *solver) {
    if (solver->history.levels.count > 0) {
        solver->stats.backtracks++;
        weft_history_refute(solver);
        return WEFT_RUNNING;
    }
    if (!solver->history.complete)
        return start_over(solver);
    return solver->enumerating ? WEFT_EXHAUSTED : WEFT_IMPOSSIBLE;
}

uint64_t weft_luby(uint64_t index) {
    while (index & (index + 1))
        index -= (UINT64_C(1) << (63 - __builtin_clzll(index))) - 1;
    return (index + 1) / 2;
}

static weft_outcome backtrack_or_restart(weft_solver *solver) {
    recovery *state = &solver->recovery;
    if (++state->conflicts < RESTART_CONFLICTS * weft_luby(solver->stats.restarts + 1) ||
        solver->history.levels.count < 2)
        return weft_backtrack(solver);
    state->conflicts = 0;
    solver->stats.restarts++;
    weft_history_undo(solver, 0);
    return WEFT_RUNNING;
}

// Patches cannot prove anything, so once they take in most of the model, complete search gets as
// much work as has been done so far. The turns of both therefore double in length.
static weft_outcome try_to_prove(weft_solver *solver) {
    weft_recovery_reset(solver);
    solver->recovery.proof_ends = 2 * solver->store.work + LEAST_PROOF_WORK;
    return start_over(solver);
}

static uint32_t radius_at(uint32_t scale) {
    uint32_t radius = FIRST_RADIUS;
    while (scale-- > 0)
        radius += radius / 2;
    return radius;
}

// Each variable has a binary counter of the patches that have covered it, and a conflict gets the
// least scale that has not been tried there. So a stubborn conflict meets ever larger patches,
// while the ordinary ones that come up as a large patch is filled start small again.
static weft_outcome patch_around(weft_solver *solver, weft_var centre) {
    recovery *state = &solver->recovery;
    uint32_t scale = (uint32_t)__builtin_ctz(~(uint32_t)state->tried[centre]);
    size_t count = scale < SCALES ? weft_patch_list(solver, centre, radius_at(scale)) : SIZE_MAX;
    if (count >= (size_t)solver->store.model->var_count * 7 / 8)
        return try_to_prove(solver);
    for (size_t k = 0; k < count; k++)
        state->tried[state->near[k]] =
            (uint16_t)((state->tried[state->near[k]] >> scale | 1) << scale);
    state->any_tried = true;
    weft_patch_retract(solver, state->near, count);
    return WEFT_RUNNING;
}

static weft_var centre_of_conflict(weft_store *store, const runner *culprit) {
    if (store->conflict_var != WEFT_NONE)
        return store->conflict_var;
    if (culprit && culprit->def->count > 0)
        return scope_var(culprit->def,
                         (size_t)weft_random_below(&store->random, culprit->def->count));
    return (weft_var)weft_random_below(&store->random, store->model->var_count);
}

// If the latest decision was not to blame, the cause is most likely far back in time, where
// backtracking will not reach it, but near in space.
static weft_outcome backtrack_or_patch(weft_solver *solver, const runner *culprit) {
    const history *past = &solver->history;
    bool after_decision = solver->recovery.refuted_at != solver->stats.decisions;
    solver->recovery.refuted_at = solver->stats.decisions;
    if (past->levels.count > 0 ? after_decision : past->complete)
        return weft_backtrack(solver);
    return patch_around(solver, centre_of_conflict(&solver->store, culprit));
}

weft_outcome weft_recover(weft_solver *solver, const runner *culprit) {
    if (solver->store.recording)
        return weft_learn(solver, culprit);
    if (is_patching(solver))
        return backtrack_or_patch(solver, culprit);
    if (solver->store.options.recovery == WEFT_RECOVER_RESTART && !solver->enumerating)
        return backtrack_or_restart(solver);
    return weft_backtrack(solver);
}
