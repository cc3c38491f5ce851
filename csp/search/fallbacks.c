// Says which kind of attempt comes next, and what its strategy is.
#include "fallbacks.h"

// Until this much work is spent, another plain attempt is cheap and leaves no marks.
enum { PLAIN_WORK = 1000000 };

// Floods get this many times the work that was spent before them.
enum { FLOOD_SHARE = 4, MOST_BACKGROUNDS = 3 };

// The patience for the hole that a flood leaves.
enum { LEAST_HOLE_WORK = 20000, HOLE_WORK_PER_VAR = 40 };

void weft_fallbacks_init(fallbacks *made, schedule_base *owner, weft_store *store,
                         neighborhood *near, flood_ended *flooded, round_ended *resampled) {
    *made = (fallbacks){.learner = &owner->learner,
                        .common = weft_common_values(store->model, owner->plain.values)};
    made->flood = weft_flood(&owner->hooks, flooded, made->common.block, near);
    weft_resampler_init(&made->resampler, &owner->hooks, resampled, owner->plain);
}

void weft_fallbacks_reset(fallbacks *state, uint64_t work) {
    state->kind = ATTEMPT_PLAIN;
    state->flooding = state->flood.surveyed = false;
    state->began = work;
}

// A hole is either filled soon or hardly ever, so many short attempts are made with one background.
// One that even a tight flood has eroded away is no use, and the next gets a chance.
static bool floods_on(fallbacks *state, const weft_store *store) {
    flood *tide = &state->flood;
    if (store->work >= state->ends || tide->floods == 0)
        return false;
    if (state->flooding && tide->floods == 1) {
        flood_afresh(tide);
        return ++state->backgrounds < MOST_BACKGROUNDS;
    }
    tide->floods = state->flooding ? 0 : tide->floods;
    flood_again(tide);
    return true;
}

static void next_kind(fallbacks *state, weft_store *store, uint64_t spent) {
    if (state->kind == ATTEMPT_PLAIN)
        weft_count_values(&state->common, store);
    state->kind = (attempt_kind)((state->kind + 1) % ATTEMPT_KINDS);
    state->ends = store->work + (state->kind == ATTEMPT_FLOODED ? FLOOD_SHARE * spent : spent);
    state->backgrounds = 0;
    flood_afresh(&state->flood);
}

void weft_fall_back(fallbacks *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    uint64_t spent = store->work - WEFT_MIN(state->began, store->work);
    if (state->kind == ATTEMPT_FLOODED ? !floods_on(state, store) : spent >= PLAIN_WORK)
        next_kind(state, store, spent);
    state->flooding = state->kind == ATTEMPT_FLOODED;
}

void weft_fallback_flooded(fallbacks *state, patcher *patches, const weft_solver *solver) {
    uint64_t hole = solver->store.model->var_count - weft_solver_decided(solver);
    effort patience = {WEFT_UNLIMITED, LEAST_HOLE_WORK + HOLE_WORK_PER_VAR * hole};
    state->flooding = false;
    weft_patcher_reset(patches, &solver->store, patience);
    weft_patcher_persist(patches);
}

void weft_fallback_adapt(fallbacks *state, weft_solver *solver) {
    strategy *next = &solver->strategy;
    if (state->kind == ATTEMPT_COMMON)
        next->values = &state->common.base;
    if (state->flooding)
        next->recovery = &state->flood.base;
    // Learning can only begin at a fixpoint, so a turn that is over at once leads there.
    if (state->kind == ATTEMPT_LEARNING)
        next->ends = 0;
}

bool weft_fallback_learn(fallbacks *state, weft_solver *solver) {
    strategy *next = &solver->strategy;
    if (solver->store.work >= state->ends)
        return false;
    next->guesses = next->forgets = false;
    next->ends = state->ends;
    if (weft_learner_start(state->learner, solver)) {
        next->recovery = &state->learner->base;
        next->values = &state->learner->saved.base;
    }
    return true;
}

// The solution is there, so no limit may end the search before it is returned.
static void finish(fallbacks *state, weft_solver *solver) {
    schedule *owner = state->resampler.rounds.owner;
    state->kind = ATTEMPT_PLAIN;
    owner->history_lost(owner, solver);
    solver->strategy.improving = true;
}

bool weft_fallback_is_done(fallbacks *state, weft_solver *solver) {
    if (in_round(&state->resampler.rounds, solver)) {
        weft_rounds_judge(&state->resampler.rounds, solver);
        return false;
    }
    if (state->kind == ATTEMPT_PLAIN || !weft_queue_check(&solver->queue, &solver->store))
        return true;
    finish(state, solver);
    return !weft_resample(&state->resampler, solver);
}

void weft_fallback_resampled(fallbacks *state, weft_solver *solver) {
    if (!weft_resample_on(&state->resampler, solver))
        finish(state, solver);
}
