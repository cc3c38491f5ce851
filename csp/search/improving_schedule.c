// The schedule for a model with preferences. Another one finds the first solution, and this one
// improves it by large-neighbourhood search: round after round it solves a random window again, and
// keeps the result unless it costs more. Results that cost the same let it drift out of a rut.
#include "bandit.h"
#include "schedule.h"
#include "window.h"

enum {
    // The work at an effort of 1. Beyond MOST_VARS each variable gets less, or a large map would
    // take minutes.
    LEAST_WORK = 2000000,
    WORK_PER_VAR = 1500,
    MOST_VARS = 1 << 14,
    WORK_PER_FURTHER_VAR = 100,
    // A unit of work takes longer on large sets of values, which therefore get fewer. Each word
    // beyond the quick ones adds an eighth, up to a size from which the constraints count it.
    QUICK_WORDS = 2,
    SLOWING_PARTS = 8,
    MOST_SLOWING_WORDS = 11,
    MEMORY_SHARE = 64,     // of the budget, over which the sizes of window are compared
    VARS_PER_CONFLICT = 8, // that a round may meet before it is given up
    LEAST_CONFLICTS = 4,
    FRESH_PERCENT = 40, // of the budget, for fresh starts
};

static const uint32_t radii[] = {1, 2, 3, 5, 8, 12};

typedef enum stage {
    FINDING,   // the other schedule is at work
    TRYING,    // a window is open
    RESTORING, // it is getting its old values back
    FINISHING, // no more rounds are made
} stage;

typedef struct improver {
    schedule hooks;
    schedule_base *first;
    recovery recovery;
    stage stage;
    window round;
    bandit sizes;
    uint32_t arm;
    uint64_t budget, spent; // in work
    uint64_t fresh_budget;  // the part of it that is left for fresh starts,
    uint64_t fresh_work;    // and what the next is expected to take
    bool fresh;             // this round is one
    uint64_t began;         // the work at the start of the round
    uint64_t conflicts_left;
    int64_t cost, gain; // of the solution, and by this round
} improver;

static improver *improver_of(recovery *part) {
    return (improver *)((char *)part - offsetof(improver, recovery));
}

static uint64_t budget_for(const weft_store *store) {
    uint64_t vars = store->model->var_count, most = WEFT_MIN(vars, MOST_VARS);
    uint64_t usual = LEAST_WORK + WORK_PER_VAR * most + WORK_PER_FURTHER_VAR * (vars - most);
    uint64_t words = WEFT_MAX(store->model->most_words, QUICK_WORDS);
    uint64_t slowing = WEFT_MIN(words - QUICK_WORDS, MOST_SLOWING_WORDS);
    usual = usual * SLOWING_PARTS / (SLOWING_PARTS + slowing);
    return (uint64_t)((double)usual * store->options.effort) + 1;
}

static bool wants_fresh_starts(const weft_solver *solver) {
    const runner_list *all = &solver->queue.preferences;
    for (size_t k = 0; k < all->count; k++)
        if (all->items[k]->enabled && all->items[k]->def->fresh_starts)
            return true;
    return false;
}

// No guess may stand in the way of values that are known to be a solution.
static void enter_stage(improver *state, weft_solver *solver, stage next) {
    state->stage = next;
    if (next == FINDING) {
        state->first->hooks.history_lost(&state->first->hooks, solver);
        return;
    }
    solver->strategy = state->first->plain;
    solver->strategy.recovery = &state->recovery;
    solver->strategy.improving = true;
    solver->strategy.guesses = next == TRYING;
}

// Every other round goes where a preference says, if it does.
static weft_var choose_centre(weft_solver *solver) {
    weft_store *store = &solver->store;
    const runner_list *all = &solver->queue.preferences;
    const runner *asked = all->items[weft_random_below(&store->random, all->count)];
    weft_var centre = WEFT_NONE;
    if (solver->stats.rounds % 2 && asked->enabled && asked->propagator->aim) {
        weft_call call = plain_call(asked, store);
        centre = asked->propagator->aim(&call);
    }
    return centre < store->model->var_count
               ? centre
               : (weft_var)weft_random_below(&store->random, store->model->var_count);
}

static void begin_round(improver *state, weft_solver *solver) {
    bool done = state->spent >= state->budget || state->cost == 0;
    solver->stats.improved = done ? 1 : (double)state->spent / (double)state->budget;
    if (done || solver->stats.stop != WEFT_STOP_NONE) {
        state->spent = WEFT_MAX(state->spent, state->budget);
        enter_stage(state, solver, FINISHING);
        return;
    }
    solver->stats.rounds++;
    state->began = solver->store.work;
    state->gain = 0;
    state->arm = weft_bandit_pick(&state->sizes);
    // Fresh starts come first, since none could match a solution that has been worked on.
    state->fresh = state->fresh_work < state->fresh_budget;
    if (state->fresh)
        weft_window_open_all(&state->round, solver);
    else
        weft_window_open(&state->round, solver, choose_centre(solver), radii[state->arm]);
    state->conflicts_left = LEAST_CONFLICTS + state->round.open.count / VARS_PER_CONFLICT;
    enter_stage(state, solver, TRYING);
}

static void next_round(improver *state, weft_solver *solver) {
    uint64_t work = solver->store.work - state->began + 1;
    state->spent += work;
    if (state->fresh)
        state->fresh_budget -= WEFT_MIN(work, state->fresh_budget);
    else
        weft_bandit_report(&state->sizes, state->arm, (double)state->gain, work);
    begin_round(state, solver);
}

static void restore(improver *state, weft_solver *solver) {
    weft_window_restore(&state->round, solver);
    enter_stage(state, solver, RESTORING);
}

static void judge_round(improver *state, weft_solver *solver) {
    int64_t cost = weft_window_cost(&state->round, solver);
    if (state->round.dirty.count > 0 &&
        !(cost <= state->cost && weft_window_is_new_solution(&state->round, solver))) {
        restore(state, solver);
        return;
    }
    state->round.dirty.count = 0;
    state->gain = state->cost - cost;
    state->cost = cost;
    solver->stats.improvements += state->gain > 0;
    next_round(state, solver);
}

static void start_improving(improver *state, weft_solver *solver) {
    state->cost = weft_queue_cost(&solver->queue, &solver->store);
    state->round.dirty.count = 0;
    state->fresh_work = solver->store.work - solver->root.work;
    state->fresh_budget =
        state->spent == 0 && wants_fresh_starts(solver) ? state->budget / 100 * FRESH_PERCENT : 0;
    begin_round(state, solver);
}

static weft_outcome at_assignment(schedule *self, weft_solver *solver) {
    improver *state = (improver *)self;
    schedule *first = &state->first->hooks;
    if (state->stage == FINISHING)
        return WEFT_SOLVED;
    if (state->stage == FINDING && first->at_assignment &&
        first->at_assignment(first, solver) != WEFT_SOLVED)
        return WEFT_RUNNING;
    if (state->stage == TRYING)
        judge_round(state, solver);
    else if (solver->enumerating || solver->stats.decisions == 0 || state->spent >= state->budget ||
             !weft_queue_check(&solver->queue, &solver->store))
        return first->at_assignment ? first->at_assignment(first, solver) : WEFT_SOLVED;
    else
        start_improving(state, solver);
    return WEFT_RUNNING;
}

// The recovery

static bool check_on_round(recovery *self, weft_solver *solver) {
    improver *state = improver_of(self);
    if (state->stage == RESTORING) {
        next_round(state, solver);
        return true;
    }
    if (state->stage != TRYING)
        return false;
    window_settle(&state->round, solver);
    if (solver->stats.stop != WEFT_STOP_NONE)
        restore(state, solver);
    return state->stage == RESTORING;
}

static bool may_backtrack(improver *state, const weft_solver *solver) {
    return state->conflicts_left-- > 0 &&
           (!state->fresh || solver->store.work - state->began < state->fresh_budget);
}

// A conflict at any other time means that a constraint has called itself exact in error. The
// solution is then lost, and the other schedule mends it.
static weft_outcome recover(recovery *self, weft_solver *solver, const runner *culprit) {
    improver *state = improver_of(self);
    if (state->stage != TRYING) {
        enter_stage(state, solver, FINDING);
        return solver->strategy.recovery->recover(solver->strategy.recovery, solver, culprit);
    }
    if (solver->history.levels.count > 0 && state->round.settled && may_backtrack(state, solver))
        return weft_backtrack(solver);
    // A model that needs more than backtracking would lose all of its fresh starts this way.
    state->fresh_budget /= 2;
    restore(state, solver);
    return WEFT_RUNNING;
}

// The rest is passed on to the other schedule

// A map that has been improved stays as it is when a pin changes a part of it.
static void reset(schedule *self, weft_solver *solver, bool new_seed) {
    improver *state = (improver *)self;
    state->first->hooks.reset(&state->first->hooks, solver, new_seed);
    if (!new_seed)
        return;
    state->spent = 0;
    state->sizes =
        (bandit){.count = WEFT_LENGTH(radii), .memory = (double)state->budget / MEMORY_SHARE};
}

static void history_lost(schedule *self, weft_solver *solver) {
    improver *state = (improver *)self;
    stage present = state->stage;
    enter_stage(state, solver, FINDING);
    if (state->round.retracting)
        enter_stage(state, solver, present);
}

static bool end_turn(schedule *self, weft_solver *solver, bool at_fixpoint) {
    schedule *first = &((improver *)self)->first->hooks;
    return first->end_turn(first, solver, at_fixpoint);
}

static weft_outcome unstick(schedule *self, weft_solver *solver) {
    schedule *first = &((improver *)self)->first->hooks;
    return first->unstick(first, solver);
}

static weft_outcome move_on(schedule *self, weft_solver *solver) {
    improver *state = (improver *)self;
    if (state->stage != FINDING)
        enter_stage(state, solver, FINDING);
    return state->first->hooks.move_on(&state->first->hooks, solver);
}

schedule *weft_improving_schedule(weft_solver *solver, schedule_base *first) {
    improver *made = WEFT_NEW(solver->store.pool, improver, 1);
    if (!made)
        return NULL;
    *made =
        (improver){.hooks = {reset, history_lost, end_turn, unstick, move_on, at_assignment},
                   .first = first,
                   .recovery = {recover, check_on_round},
                   .budget = solver->store.model->var_count > 0 ? budget_for(&solver->store) : 0};
    return weft_neighborhood_init(&made->round.open, &solver->store) ? &made->hooks : NULL;
}
