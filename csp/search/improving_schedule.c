// The schedule for a model with preferences. Another one finds the first solution, and this one
// improves it by rounds, until a budget of work is spent.
#include "rounds.h"
#include "schedule.h"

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
    MEMORY_SHARE = 64,  // of the budget, over which the sizes of window are compared
    FRESH_PERCENT = 40, // of the budget, for fresh starts
};

typedef struct improver {
    schedule hooks;
    schedule_base *first;
    rounds rounds;
    uint64_t budget, spent; // in work
    uint64_t fresh_budget;  // the part of it that is left for fresh starts,
    uint64_t fresh_work;    // and what the next is expected to take
    bool fresh;             // this round is one
} improver;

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

static void begin_round(improver *state, weft_solver *solver) {
    bool done = state->spent >= state->budget || state->rounds.cost == 0;
    solver->stats.improved = done ? 1 : (double)state->spent / (double)state->budget;
    if (done || solver->stats.stop != WEFT_STOP_NONE) {
        state->spent = WEFT_MAX(state->spent, state->budget);
        weft_rounds_finish(&state->rounds, solver);
        return;
    }
    solver->stats.rounds++;
    // Fresh starts come first, since none could match a solution that has been worked on.
    state->fresh = state->fresh_work < state->fresh_budget;
    if (state->fresh)
        weft_rounds_begin_afresh(&state->rounds, solver, state->fresh_budget);
    else
        weft_rounds_begin(&state->rounds, solver);
}

static void next_round(schedule *self, weft_solver *solver, uint64_t work) {
    improver *state = (improver *)self;
    solver->stats.improvements += state->rounds.gain > 0;
    state->spent += work;
    // A model that needs more than backtracking would lose all of its fresh starts that way.
    if (state->rounds.failed)
        state->fresh_budget /= 2;
    if (state->fresh)
        state->fresh_budget -= WEFT_MIN(work, state->fresh_budget);
    begin_round(state, solver);
}

static bool is_worth_improving(const improver *state, weft_solver *solver) {
    return !solver->enumerating && solver->stats.decisions > 0 && state->spent < state->budget &&
           weft_queue_check(&solver->queue, &solver->store);
}

static void start_improving(improver *state, weft_solver *solver) {
    weft_rounds_start(&state->rounds, solver);
    state->fresh_work = solver->store.work - solver->root.work;
    state->fresh_budget =
        state->spent == 0 && wants_fresh_starts(solver) ? state->budget / 100 * FRESH_PERCENT : 0;
    begin_round(state, solver);
}

static weft_outcome at_assignment(schedule *self, weft_solver *solver) {
    improver *state = (improver *)self;
    schedule *first = &state->first->hooks;
    if (in_round(&state->rounds, solver)) {
        if (state->rounds.over)
            return WEFT_SOLVED;
        weft_rounds_judge(&state->rounds, solver);
        return WEFT_RUNNING;
    }
    weft_outcome found = first->at_assignment ? first->at_assignment(first, solver) : WEFT_SOLVED;
    if (found != WEFT_SOLVED || !is_worth_improving(state, solver))
        return found;
    start_improving(state, solver);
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
    weft_rounds_reset(&state->rounds, state->budget / MEMORY_SHARE + 1);
}

static void history_lost(schedule *self, weft_solver *solver) {
    improver *state = (improver *)self;
    strategy present = solver->strategy;
    state->first->hooks.history_lost(&state->first->hooks, solver);
    if (state->rounds.open.retracting)
        solver->strategy = present;
}

static bool end_turn(schedule *self, weft_solver *solver, bool at_fixpoint) {
    schedule *first = &((improver *)self)->first->hooks;
    return first->end_turn(first, solver, at_fixpoint);
}

// Rounds that are stuck have lost the solution, and the other schedule must find one again.
static weft_outcome unstick(schedule *self, weft_solver *solver) {
    improver *state = (improver *)self;
    schedule *first = &state->first->hooks;
    return in_round(&state->rounds, solver) ? weft_start_over(solver)
                                            : first->unstick(first, solver);
}

static weft_outcome move_on(schedule *self, weft_solver *solver) {
    improver *state = (improver *)self;
    if (in_round(&state->rounds, solver))
        history_lost(self, solver);
    return state->first->hooks.move_on(&state->first->hooks, solver);
}

schedule *weft_improving_schedule(weft_solver *solver, schedule_base *first) {
    improver *made = WEFT_NEW(solver->store.pool, improver, 1);
    if (!made)
        return NULL;
    *made =
        (improver){.hooks = {reset, history_lost, end_turn, unstick, move_on, at_assignment},
                   .first = first,
                   .budget = solver->store.model->var_count > 0 ? budget_for(&solver->store) : 0};
    weft_rounds_init(&made->rounds, &made->hooks, next_round, first->plain);
    made->rounds.strategy.improving = true;
    return weft_neighborhood_init(&made->rounds.open.open, &solver->store) ? &made->hooks : NULL;
}
