// The schedule for a model with an objective. A learning schedule finds the first solution, and
// from then on takes turns with rounds of large-neighbourhood search. The rounds only make
// decisions, so the search stays complete throughout, and either turn may end with the proof.
#include "objective_rounds.h"
#include "schedule.h"

enum {
    LEAST_TURN = 200000,
    TURNS_IN_ALL = 16, // a turn of rounds is this part of the work so far
    // Rounds get most of the work until it has doubled since they last found something.
    SHORTER_WHILE_IMPROVING = 4,
    LONGER_WHEN_STALLED = 8,
    NOGOODS_PER_KEPT = 16, // when backtracking goes on, which they slow down
};

// A turn of complete search that rounds have interrupted. Its schedule judges learning by these
// counts, and should not see what the rounds add to them.
typedef struct suspended_turn {
    strategy strategy;
    bool recording;
    uint64_t jumps, levels_undone, reuses;
    uint64_t since; // in work
} suspended_turn;

typedef struct optimizer {
    schedule hooks;
    schedule_base *complete;
    recovery recovery;
    objective_rounds rounds;
    suspended_turn suspended;
    bool has_solution, in_rounds;
    // In work: when this schedule's turn ends, and the other's, and when a round last succeeded.
    uint64_t ends, complete_ends, improved_at;
} optimizer;

static optimizer *optimizer_of(recovery *part) {
    return (optimizer *)((char *)part - offsetof(optimizer, recovery));
}

static uint64_t turn_of_rounds(const weft_store *store) {
    return WEFT_MAX(LEAST_TURN, store->work / TURNS_IN_ALL);
}

// Call whenever the other schedule has set the strategy.
static void limit_turn(optimizer *state, weft_solver *solver) {
    state->complete_ends = solver->strategy.ends;
    solver->strategy.ends = WEFT_MIN(state->complete_ends, state->ends);
}

static void start_rounds(optimizer *state, weft_solver *solver) {
    learner *learning = &state->complete->learner;
    state->suspended = (suspended_turn){.strategy = solver->strategy,
                                        .recording = solver->store.recording,
                                        .jumps = learning->jumps,
                                        .levels_undone = learning->levels_undone,
                                        .reuses = solver->nogoods.reuses,
                                        .since = solver->store.work};
    if (!weft_learner_start(learning, solver))
        return;
    state->in_rounds = true;
    state->ends = solver->store.work + turn_of_rounds(&solver->store);
    solver->strategy = state->complete->plain;
    solver->strategy.assumer = &state->rounds.assumed.base;
    solver->strategy.focus = &learning->activity.base;
    solver->strategy.recovery = &state->recovery;
}

static uint64_t turn_of_complete_search(const optimizer *state, const weft_store *store) {
    // A single round may have taken far more than the turn.
    uint64_t rounds_took =
        WEFT_MIN(store->work - state->suspended.since, 2 * turn_of_rounds(store));
    return store->work < 2 * state->improved_at ? rounds_took / SHORTER_WHILE_IMPROVING
                                                : rounds_took * LONGER_WHEN_STALLED;
}

static void resume_complete_search(optimizer *state, weft_solver *solver) {
    learner *learning = &state->complete->learner;
    const suspended_turn *turn = &state->suspended;
    weft_store *store = &solver->store;
    learning->jumps = turn->jumps;
    learning->levels_undone = turn->levels_undone;
    solver->nogoods.reuses = turn->reuses;
    store->recording = turn->recording;
    if (!turn->recording)
        weft_thin_nogoods(solver, solver->nogoods.learnt_count / NOGOODS_PER_KEPT);
    state->in_rounds = false;
    state->ends = store->work + turn_of_complete_search(state, store);
    solver->strategy = turn->strategy;
    solver->strategy.ends = state->complete_ends + WEFT_MIN(store->work - turn->since,
                                                            WEFT_UNLIMITED - state->complete_ends);
    limit_turn(state, solver);
}

// Inside the window too, the best solution's values are tried first.
static void begin_round(optimizer *state, weft_solver *solver) {
    memcpy(state->complete->learner.saved.values, state->rounds.assumed.best,
           solver->store.model->var_count * sizeof(int64_t));
    weft_objective_rounds_begin(&state->rounds, solver);
}

// The recovery is the learner's, but it restarts between rounds

static bool check_on_round(recovery *self, weft_solver *solver) {
    optimizer *state = optimizer_of(self);
    if (weft_objective_rounds_go_on(&state->rounds, solver))
        return false;
    weft_learner_restart(&state->complete->learner, solver);
    if (solver->store.work >= state->ends && state->rounds.stride == 0)
        resume_complete_search(state, solver);
    else
        begin_round(state, solver);
    return true;
}

static weft_outcome recover(recovery *self, weft_solver *solver, const runner *culprit) {
    return weft_learn(&optimizer_of(self)->complete->learner.base, solver, culprit);
}

static void before_undo(recovery *self, weft_solver *solver, size_t entry) {
    weft_learner_before_undo(&optimizer_of(self)->complete->learner.base, solver, entry);
}

// The hooks

static void reset(schedule *self, weft_solver *solver, bool new_seed) {
    optimizer *state = (optimizer *)self;
    state->complete->hooks.reset(&state->complete->hooks, solver, new_seed);
    state->improved_at = 0;
    weft_objective_rounds_reset(&state->rounds);
}

// The bound on the objective may be gone with the history, so rounds wait for the next solution.
static void history_lost(schedule *self, weft_solver *solver) {
    optimizer *state = (optimizer *)self;
    state->has_solution = state->in_rounds = state->rounds.open = false;
    state->ends = WEFT_UNLIMITED;
    state->complete->hooks.history_lost(&state->complete->hooks, solver);
    limit_turn(state, solver);
}

static bool end_turn(schedule *self, weft_solver *solver, bool at_fixpoint) {
    optimizer *state = (optimizer *)self;
    if (!at_fixpoint)
        return false;
    if (solver->store.work >= state->ends) {
        start_rounds(state, solver);
        return true;
    }
    bool changed = state->complete->hooks.end_turn(&state->complete->hooks, solver, true);
    limit_turn(state, solver);
    return changed;
}

// A solution of the complete search ends its turn, since the rounds have somewhere new to look.
static weft_outcome move_on(schedule *self, weft_solver *solver) {
    optimizer *state = (optimizer *)self;
    weft_objective_rounds_take_solution(&state->rounds, solver, !state->has_solution);
    weft_outcome outcome = weft_exclude_solution(&state->complete->learner, solver);
    state->has_solution = true;
    if (state->in_rounds)
        state->improved_at = solver->store.work;
    else
        solver->strategy.ends = state->ends = 0;
    return outcome;
}

schedule *weft_optimizing_schedule(weft_solver *solver, schedule_base *complete) {
    optimizer *made = WEFT_NEW(solver->store.pool, optimizer, 1);
    if (!made)
        return NULL;
    *made = (optimizer){.hooks = {reset, history_lost, end_turn, .move_on = move_on},
                        .complete = complete,
                        .recovery = {recover, check_on_round, before_undo}};
    complete->learner.activity.narrow_first = true;
    return weft_assumptions_init(&made->rounds.assumed, &solver->store) ? &made->hooks : NULL;
}
