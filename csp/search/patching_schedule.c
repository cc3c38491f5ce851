// The schedule for maps. Patches cannot prove anything, so once they are stuck, complete search
// gets as much work as has been done so far. The turns of both therefore double in length.
#include "schedule.h"

enum { LEAST_PROOF_WORK = 10000, ROOM_PER_VAR = 8, LEAST_ROOM = 2048, MOST_ROOM = 1 << 14 };

typedef struct patching {
    schedule_base base;
    patcher patcher;
    brancher last_conflict;
    uint64_t proof_ends; // in work
    bool retracing;      // a complete search is on its way to the solution that was rejected
} patching;

// A proof keeps to the latest conflict, so that a small contradiction in a large model is not
// proved again under every decision elsewhere.
static void set_strategy(schedule *self, weft_solver *solver) {
    patching *state = (patching *)self;
    strategy *next = &solver->strategy;
    *next = state->base.plain;
    state->retracing &= solver->enumerating;
    if (solver->store.work < state->proof_ends) {
        next->focus = &state->last_conflict;
        next->ends = state->proof_ends;
    } else if (!solver->enumerating) {
        next->recovery = &state->patcher.base;
        next->guesses = next->forgets = true;
    }
}

static void reset(schedule *self, weft_solver *solver, bool new_seed) {
    (void)new_seed;
    patching *state = (patching *)self;
    weft_learner_reset(&state->base.learner, solver);
    weft_patcher_reset(&state->patcher, &solver->store);
    state->proof_ends = 0;
    state->retracing = false;
}

static bool end_turn(schedule *self, weft_solver *solver, bool at_fixpoint) {
    (void)at_fixpoint;
    set_strategy(self, solver);
    return false;
}

static weft_outcome try_to_prove(schedule *self, weft_solver *solver) {
    patching *state = (patching *)self;
    weft_patcher_reset(&state->patcher, &solver->store);
    state->proof_ends = 2 * solver->store.work + LEAST_PROOF_WORK;
    return weft_start_over(solver);
}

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
    return ((patching *)self)->retracing ? move_on(self, solver) : WEFT_SOLVED;
}

// A search that patches keeps a short history. With room for it from the start, a game that makes
// one small map after another does not allocate when a later seed goes a little further.
schedule *weft_patching_schedule(weft_solver *solver) {
    weft_store *store = &solver->store;
    size_t room = WEFT_MIN((size_t)store->model->var_count * ROOM_PER_VAR + LEAST_ROOM, MOST_ROOM);
    schedule hooks = {reset, set_strategy, end_turn, try_to_prove, move_on, at_assignment};
    patching *made = WEFT_NEW(store->pool, patching, 1);
    if (!made || !weft_schedule_init(&made->base, solver, hooks, room) ||
        !weft_patcher_init(&made->patcher, store) || !weft_history_reserve(solver, room))
        return NULL;
    made->last_conflict.choose = weft_choose_last_conflict;
    return &made->base.hooks;
}
