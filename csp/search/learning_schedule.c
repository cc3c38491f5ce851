// The schedule for puzzles: when to learn.
//
// Learning makes a conflict several times dearer, and pays only where its nogoods let the search
// jump over decisions that backtracking would have tried again, or where they build on each other.
// So the search starts with plain backtracking, which settles most small problems, and from then on
// gives the longer turns to whichever suits the nogoods it finds.
#include "schedule.h"

enum {
    FIRST_TURN = 200000,
    LONGER = 16,               // the better suited turn, over the other
    USEFUL_JUMP_PERCENT = 108, // the mean number of decisions that a conflict takes back
    USEFUL_REUSES = 4,         // of earlier nogoods, in making a new one
};

typedef struct turns {
    schedule_base base;
    bool adaptive;   // or else it learns whenever it can
    uint64_t length; // of a short turn, in work
    bool extended;   // this turn of learning has been found to pay
} turns;

// Without records of causes, the search may refute decisions without a nogood.
static void start_backtracking(schedule *self, weft_solver *solver) {
    const turns *state = (turns *)self;
    solver->store.recording = false;
    solver->strategy = state->base.plain;
    solver->strategy.ends = state->adaptive ? solver->store.work + state->length : 0;
}

static void start_learning(turns *state, weft_solver *solver) {
    learner *learning = &state->base.learner;
    if (!weft_learner_start(learning, solver))
        return;
    solver->strategy.recovery = &learning->base;
    if (solver->store.options.var_order == WEFT_VARS_ACTIVITY)
        solver->strategy.focus = &learning->activity.base;
    solver->strategy.ends =
        state->adaptive ? solver->store.work + 2 * state->length : WEFT_UNLIMITED;
}

static void review_learning(turns *state, weft_solver *solver) {
    const learner *learning = &state->base.learner;
    uint64_t longer_ends = solver->store.work + LONGER * state->length;
    bool pays = learning->levels_undone * 100 >= learning->jumps * USEFUL_JUMP_PERCENT ||
                solver->nogoods.reuses >= learning->jumps * USEFUL_REUSES;
    state->extended = pays && !state->extended;
    if (!state->extended) {
        weft_restart_with_nogoods(solver);
        start_backtracking(&state->base.hooks, solver);
        state->length *= 2;
    }
    if (!pays)
        weft_thin_nogoods(solver, solver->nogoods.learnt_count / LONGER);
    if (!pays || state->extended)
        solver->strategy.ends = longer_ends;
}

static bool end_turn(schedule *self, weft_solver *solver, bool at_fixpoint) {
    if (at_fixpoint)
        (solver->store.recording ? review_learning : start_learning)((turns *)self, solver);
    return at_fixpoint;
}

static void reset(schedule *self, weft_solver *solver, bool new_seed) {
    (void)new_seed;
    turns *state = (turns *)self;
    weft_learner_reset(&state->base.learner, solver);
    state->length = FIRST_TURN;
    state->extended = false;
}

static weft_outcome move_on(schedule *self, weft_solver *solver) {
    learner *learning = &((turns *)self)->base.learner;
    if (!has_objective(solver->store.model))
        weft_learner_avoid_solution(learning, solver);
    if (!weft_may_backtrack_on(solver))
        return weft_exclude_solution(learning, solver);
    start_backtracking(self, solver);
    return weft_backtrack(solver);
}

schedule *weft_learning_schedule(weft_solver *solver, bool adaptive) {
    schedule hooks = {reset, start_backtracking, end_turn, .move_on = move_on};
    turns *made = WEFT_NEW(solver->store.pool, turns, 1);
    if (!made || !weft_schedule_init(&made->base, solver, hooks, 0))
        return NULL;
    made->adaptive = adaptive;
    return &made->base.hooks;
}
