// The schedule for maps. An *attempt* fills the map, mending conflicts with patches. If it stalls
// on a constraint that can be relaxed, it goes on without that, and then repairs the finished map
// by rounds that lower the violation. If the repair stalls, a new attempt begins, at times with
// more patience. If anything else does, fallbacks take turns with plain attempts. Only complete
// search can prove a map impossible, so that has turns between the attempts.
//
// Where it pays, the first attempts are *hasty*: they propagate only within a horizon.
// That is up to many times as quick, but may meet a conflict too late for a patch.
#include "fallbacks.h"
#include "relax.h"
#include "rounds.h"
#include "schedule.h"

enum {
    LEAST_PROOF_WORK = 10000,
    PROOF_SHARE = 3, // a proof gets this part of the work so far
    // Patience: for patches, in retracted variables beyond the model's number and in work, and for
    // the repair, in work without a gain.
    LEAST_PATIENCE = 2000,
    LEAST_PATCH_WORK = 500000,
    PATCH_WORK_PER_VAR = 40,
    LEAST_REPAIR_WORK = 200000,
    REPAIR_WORK_PER_VAR = 100,
    MOST_SETBACKS = 3,      // of a repair, with nothing more to relax
    ATTEMPTS_PER_PROOF = 4, // while constraints are relaxed
    HASTY_ATTEMPTS = 2,     // each of which doubles the horizon
    SMALL_MODEL = 100,      // variables
    MOST_REPRIEVES = 3,
    ROOM_PER_VAR = 8,
    LEAST_ROOM = 2048,
    MOST_ROOM = 1 << 14,
};

typedef struct patching {
    schedule_base base;
    patcher patcher;
    rounds repair;
    fallbacks fallbacks;
    brancher last_conflict;
    uint32_t attempts;   // that have failed
    uint32_t hasty;      // attempts that are left, this one included
    uint32_t reprieves;  // that this one has had
    uint32_t setbacks;   // in this one's repair
    uint64_t began;      // the work at the start of this search
    uint64_t fruitless;  // the work of the repair since it last gained
    uint64_t proof_ends; // in work
    uint64_t proof_due;  // likewise
    bool began_relaxed;  // this attempt keeps what the one before had relaxed
    bool retracing;      // a complete search is on its way to the solution that was rejected
} patching;

// A proof keeps to the latest conflict, so that a small contradiction in a large model is not
// proved again under every decision elsewhere. So does a flood, which then fills the hardest
// place while it still has room.
static void set_strategy(schedule *self, weft_solver *solver) {
    patching *state = (patching *)self;
    strategy *next = &solver->strategy;
    *next = state->base.plain;
    solver->store.recording = false;
    state->retracing &= solver->enumerating;
    if (solver->store.work < state->proof_ends) {
        next->focus = &state->last_conflict;
        next->ends = state->proof_ends;
    } else if (!solver->enumerating) {
        next->recovery = &state->patcher.base;
        next->focus = state->fallbacks.kind == ATTEMPT_FLOODED ? &state->last_conflict
                                                               : &state->patcher.sweep.base;
        next->horizon = state->hasty ? 1U << (HASTY_ATTEMPTS - state->hasty) : 0;
        next->guesses = next->forgets = true;
        weft_fallback_adapt(&state->fallbacks, solver);
    }
}

static uint64_t with_patience(const patching *state, uint64_t least) {
    return least * luby(state->attempts + 1);
}

static void reset_patches(patching *state, const weft_store *store) {
    uint64_t vars = store->model->var_count;
    effort patience = {with_patience(state, LEAST_PATIENCE + (state->hasty ? vars / 2 : vars)),
                       with_patience(state, LEAST_PATCH_WORK + PATCH_WORK_PER_VAR * vars)};
    weft_patcher_reset(&state->patcher, store, patience);
    // Sweeps leave streaks and do not suit all rules, so they are kept for every other reprieve.
    state->patcher.sweeps = state->reprieves % 2 == 1;
}

static void begin_attempt(patching *state, weft_solver *solver) {
    state->setbacks = state->reprieves = 0;
    reset_patches(state, &solver->store);
    weft_rounds_reset(&state->repair, LEAST_REPAIR_WORK);
    if (!state->began_relaxed)
        weft_enforce_all(solver);
    state->fruitless = 0;
}

static void reset(schedule *self, weft_solver *solver, bool new_seed) {
    patching *state = (patching *)self;
    weft_learner_reset(&state->base.learner, solver);
    state->proof_ends = state->proof_due = state->attempts = 0;
    state->began = new_seed ? 0 : solver->store.work;
    state->retracing = state->began_relaxed = false;
    state->hasty = solver->nearest_horizon > 0 ? HASTY_ATTEMPTS : 0;
    weft_fallbacks_reset(&state->fallbacks, state->began);
    begin_attempt(state, solver);
}

// The proofs double in length, so one of them is long enough, and come ever more rarely, so the
// attempts keep their share. Those get none where the model is too small for a patch.
static void plan_proof(patching *state, const weft_solver *solver) {
    uint64_t work = solver->store.work, spent = work - WEFT_MIN(state->began, work);
    bool patched =
        state->patcher.retracted > 0 || solver->queue.relaxed.count > 0 || solver->store.recording;
    if (patched && work < state->proof_due)
        return;
    state->proof_ends = work + (patched ? spent / PROOF_SHARE : spent) + LEAST_PROOF_WORK;
    state->proof_due = work + spent;
}

static weft_outcome start_over(patching *state, weft_solver *solver) {
    attempt_kind kind = state->fallbacks.kind;
    state->attempts += kind == ATTEMPT_PLAIN;
    state->began_relaxed = solver->queue.relaxed.count > 0 && kind != ATTEMPT_LEARNING &&
                           state->attempts % ATTEMPTS_PER_PROOF != 0;
    if (!state->began_relaxed && kind == ATTEMPT_PLAIN)
        plan_proof(state, solver);
    begin_attempt(state, solver);
    return weft_start_over(solver);
}

// That a hasty attempt has failed says little about the model, so it counts for nothing.
static weft_outcome start_more_carefully(patching *state, weft_solver *solver) {
    state->hasty--;
    state->began_relaxed = solver->queue.relaxed.count > 0;
    state->fallbacks.began = solver->store.work;
    begin_attempt(state, solver);
    return weft_start_over(solver);
}

static weft_outcome start_plainly(patching *state, weft_solver *solver) {
    if (state->hasty)
        return start_more_carefully(state, solver);
    state->fallbacks.kind = ATTEMPT_PLAIN;
    return start_over(state, solver);
}

// A model that is too small for a patch is best left to the proofs.
static weft_outcome fall_back(patching *state, weft_solver *solver) {
    if (state->hasty)
        return start_more_carefully(state, solver);
    if (state->patcher.retracted > 0 || state->fallbacks.kind != ATTEMPT_PLAIN)
        weft_fall_back(&state->fallbacks, solver);
    return start_over(state, solver);
}

static bool end_turn(schedule *self, weft_solver *solver, bool at_fixpoint) {
    patching *state = (patching *)self;
    if (state->fallbacks.kind != ATTEMPT_LEARNING) {
        set_strategy(self, solver);
        return false;
    }
    if (at_fixpoint && !weft_fallback_learn(&state->fallbacks, solver))
        fall_back(state, solver);
    return at_fixpoint;
}

static void flooded(schedule *self, weft_solver *solver, bool found) {
    patching *state = (patching *)self;
    weft_fallback_flooded(&state->fallbacks, &state->patcher, solver);
    set_strategy(self, solver);
    if (!found)
        fall_back(state, solver);
}

static void resampled(schedule *self, weft_solver *solver, uint64_t work) {
    (void)work;
    weft_fallback_resampled(&((patching *)self)->fallbacks, solver);
}

// Starting a large map again costs more than going on with one that is well under way, and
// the next attempt is as likely to meet a stubborn conflict somewhere.
static bool reprieve(patching *state, const weft_solver *solver) {
    size_t vars = solver->store.model->var_count;
    return vars >= LEAST_DEAR_VARS && state->fallbacks.kind == ATTEMPT_PLAIN && !state->hasty &&
           weft_solver_decided(solver) > vars / 16 && state->reprieves++ < MOST_REPRIEVES;
}

// Nothing is relaxed until plain attempts and proofs have had the work that a repair would take,
// which is enough to settle a small model either way. In a larger one, a constraint may ask
// for its repair at once.
static weft_outcome unstick(schedule *self, weft_solver *solver) {
    patching *state = (patching *)self;
    bool at_once = solver->store.wants_repair && solver->store.model->var_count > SMALL_MODEL;
    if (in_round(&state->repair, solver) ||
        (solver->store.work < state->began + LEAST_REPAIR_WORK && !at_once))
        return start_plainly(state, solver);
    if (state->fallbacks.flooding || !(weft_relax_culprit(solver) || reprieve(state, solver)))
        return fall_back(state, solver);
    reset_patches(state, &solver->store);
    weft_refresh(solver);
    return WEFT_RUNNING;
}

// The repair

// A repair that gains nothing may be held back by another constraint, or by its weights.
static bool find_way_on(patching *state, weft_solver *solver) {
    state->fruitless = 0;
    weft_rounds_start(&state->repair, solver);
    if (!weft_relax_culprit(solver) && ++state->setbacks >= MOST_SETBACKS)
        return false;
    weft_weigh_violations(solver);
    return true;
}

static void repair_on(schedule *self, weft_solver *solver, uint64_t work) {
    patching *state = (patching *)self;
    rounds *repair = &state->repair;
    uint64_t least = (uint64_t)LEAST_REPAIR_WORK +
                     (uint64_t)REPAIR_WORK_PER_VAR * solver->store.model->var_count;
    state->fruitless = repair->gain > 0 ? 0 : state->fruitless + work;
    bool stagnant = state->fruitless > with_patience(state, least);
    if (repair->cost == 0) {
        weft_enforce_all(solver);
        weft_refresh(solver);
    } else if (repair->cost >= WEFT_MAX_COST || (stagnant && !find_way_on(state, solver))) {
        start_plainly(state, solver);
    } else if (stagnant) {
        weft_refresh(solver);
    } else {
        weft_rounds_begin(repair, solver);
    }
}

// Enumerating

// A complete search that had to find a first solution of its own would stall on a large map. So it
// is led straight to this one, and backtracks from there.
static weft_outcome move_on(schedule *self, weft_solver *solver) {
    patching *state = (patching *)self;
    set_strategy(self, solver);
    state->retracing = !solver->history.complete && !has_objective(solver->store.model);
    if (!state->retracing)
        return weft_leave_solution(&state->base.learner, solver);
    weft_remember_values(solver);
    weft_root_return(solver);
    return weft_pool_error(solver->store.pool) ? WEFT_FAILED : WEFT_RUNNING;
}

static weft_outcome at_assignment(schedule *self, weft_solver *solver) {
    patching *state = (patching *)self;
    if (state->retracing)
        return move_on(self, solver);
    if (solver->queue.relaxed.count == 0)
        return weft_fallback_is_done(&state->fallbacks, solver) ? WEFT_SOLVED : WEFT_RUNNING;
    if (in_round(&state->repair, solver)) {
        weft_rounds_judge(&state->repair, solver);
    } else {
        weft_rounds_start(&state->repair, solver);
        repair_on(self, solver, 0);
    }
    return WEFT_RUNNING;
}

// A search that patches keeps a short history. With room for it from the start, a game that makes
// one small map after another does not allocate when a later seed goes a little further.
schedule *weft_patching_schedule(weft_solver *solver) {
    weft_store *store = &solver->store;
    size_t room = WEFT_MIN((size_t)store->model->var_count * ROOM_PER_VAR + LEAST_ROOM, MOST_ROOM);
    schedule hooks = {reset, set_strategy, end_turn, unstick, move_on, at_assignment};
    patching *made = WEFT_NEW(store->pool, patching, 1);
    if (!made || !weft_schedule_init(&made->base, solver, hooks, room) ||
        !weft_patcher_init(&made->patcher, store) || !weft_history_reserve(solver, room))
        return NULL;
    weft_rounds_init(&made->repair, &made->base.hooks, repair_on, made->base.plain);
    weft_fallbacks_init(&made->fallbacks, &made->base, store, &made->patcher.patch, flooded,
                        resampled);
    made->last_conflict.choose = weft_choose_last_conflict;
    return &made->base.hooks;
}
