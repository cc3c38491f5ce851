// Recovering by patches: the variables around a conflict are retracted, and decided again.
#include "recoveries.h"

enum { FIRST_RADIUS = 4, SCALES = 16, LOOKS = 8, FAIR_PART = 16, PERSISTENCE = 8 };

static uint32_t radius_at(uint32_t scale) {
    uint32_t radius = FIRST_RADIUS;
    while (scale-- > 0)
        radius += radius / 2;
    return radius;
}

static bool exceeds(effort now, effort then, effort most, uint64_t part) {
    return now.retracted - then.retracted > most.retracted / part ||
           now.work - then.work > most.work / part;
}

// Counting the decided variables takes a pass over all, so it is done only now and then. The search
// has got further if it has decided a fair part of what was left at its best. It may also
// stall between two patches, where steering proposes one decision after another that fails.
static bool has_stalled(patcher *state, const weft_solver *solver) {
    size_t all = solver->store.model->var_count;
    effort now = {state->retracted, solver->store.work};
    if (state->looked_at.work == WEFT_UNLIMITED ||
        (state->retracted == 0 && solver->history.complete))
        state->looked_at = state->advanced_at = now;
    if (!exceeds(now, state->looked_at, state->patience, LOOKS))
        return false;
    size_t decided = weft_solver_decided(solver);
    state->looked_at = now;
    if (decided > state->most_decided + (all - state->most_decided) / FAIR_PART) {
        state->most_decided = decided;
        state->advanced_at = now;
    }
    return exceeds(now, state->advanced_at, state->patience, 1);
}

// Each variable has a binary counter of the patches that have covered it, and a conflict gets the
// least scale that has not been tried there. So a stubborn conflict meets ever larger patches,
// while the ordinary ones that come up as a large patch is filled start small again.
static weft_outcome patch_around(patcher *state, weft_solver *solver, weft_var centre) {
    neighborhood *patch = &state->patch;
    uint32_t scale = (uint32_t)__builtin_ctz(~(uint32_t)state->tried[centre]);
    if (scale >= SCALES)
        return WEFT_GAVE_UP;
    weft_neighborhood_list(patch, solver, centre, radius_at(scale));
    if (patch->count >= (size_t)solver->store.model->var_count * 7 / 8)
        return WEFT_GAVE_UP;
    for (const weft_var *var = patch->vars; var < patch->vars + patch->count; var++)
        state->tried[*var] = (uint16_t)((state->tried[*var] >> scale | 1) << scale);
    state->any_tried = true;
    // Most conflicts yield to the first patch, which is filled like the rest of the map.
    if (state->sweeps && (scale > 0 || is_sweeping(&state->sweep)))
        weft_sweep_add(&state->sweep, &solver->store, patch);
    state->retracted += patch->count;
    weft_retract(solver, patch->vars, patch->count, WEFT_PHASE_REPAIR);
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
static weft_outcome backtrack_or_patch(recovery *self, weft_solver *solver, const runner *culprit) {
    patcher *state = (patcher *)self;
    const history *past = &solver->history;
    if (solver->store.wants_repair && (past->levels.count > 0 || !past->complete))
        return WEFT_GAVE_UP;
    bool after_decision = state->refuted_at != solver->stats.decisions;
    state->refuted_at = solver->stats.decisions;
    if (has_stalled(state, solver))
        return WEFT_GAVE_UP;
    if (past->levels.count > 0 ? after_decision : past->complete)
        return weft_backtrack(solver);
    return patch_around(state, solver, centre_of_conflict(&solver->store, culprit));
}

// In a small hole with rigid rules, a decision's consequences run far before they clash. So more
// decisions are taken back, and every other patch goes where the latest one was made.
static weft_outcome persist_or_patch(recovery *self, weft_solver *solver, const runner *culprit) {
    patcher *state = (patcher *)self;
    const history *past = &solver->history;
    if (has_stalled(state, solver))
        return WEFT_GAVE_UP;
    if (past->levels.count > 0)
        state->latest = past->levels.items[past->levels.count - 1].decision.literal.var;
    if (past->levels.count > 0 ? ++state->backtracks < PERSISTENCE : past->complete)
        return weft_backtrack(solver);
    state->backtracks = 0;
    bool at_decision = state->latest != WEFT_NONE && solver->stats.retractions % 2;
    return patch_around(state, solver,
                        at_decision ? state->latest : centre_of_conflict(&solver->store, culprit));
}

bool weft_patcher_init(patcher *made, weft_store *store) {
    *made = (patcher){.base.recover = backtrack_or_patch,
                      .tried = WEFT_NEW(store->pool, uint16_t, store->model->var_count)};
    return made->tried && weft_neighborhood_init(&made->patch, store) &&
           weft_sweep_init(&made->sweep, store);
}

void weft_patcher_reset(patcher *state, const weft_store *store, effort patience) {
    if (state->any_tried)
        memset(state->tried, 0, store->model->var_count * sizeof *state->tried);
    weft_sweep_stop(&state->sweep);
    state->base.recover = backtrack_or_patch;
    state->patience = patience;
    state->refuted_at = state->retracted = 0;
    // A new seed sets the work back only after this, so the first conflict starts the count.
    state->looked_at.work = WEFT_UNLIMITED;
    state->most_decided = 0;
    state->any_tried = false;
}

void weft_patcher_persist(patcher *state) {
    state->base.recover = persist_or_patch;
    state->backtracks = 0;
    state->latest = WEFT_NONE;
}
