// Puts the parts of a search together as the solver's options ask. The simplest schedule is here
// too: it backtracks, perhaps with restarts, and never changes turns.
#include "schedule.h"

static brancher *new_brancher(weft_solver *solver, size_t room) {
    weft_var_order kind = solver->store.options.var_order;
    if (kind == WEFT_VARS_ENTROPY || kind == WEFT_VARS_FEWEST)
        return weft_brancher_by_rank(&solver->store, kind, room);
    return kind == WEFT_VARS_IN_ORDER ? weft_brancher_in_order(&solver->store)
                                      : weft_brancher_by_failures(solver);
}

bool weft_schedule_init(schedule_base *made, weft_solver *solver, schedule hooks, size_t room) {
    value_chooser *values = weft_values_new(solver);
    bool saves = solver->store.options.value_order >= WEFT_VALUES_SAVED;
    made->hooks = hooks;
    made->backtracker = weft_backtracker();
    made->learner = weft_learner(values);
    made->plain = (strategy){.brancher = new_brancher(solver, room),
                             .values = saves ? &made->learner.saved.base : values,
                             .recovery = &made->backtracker,
                             .ends = WEFT_UNLIMITED};
    return weft_pool_ok(solver->store.pool, NULL);
}

typedef struct steady {
    schedule_base base;
    restarter restarter;
} steady;

static void reset(schedule *self, weft_solver *solver, bool new_seed) {
    (void)new_seed;
    steady *state = (steady *)self;
    weft_learner_reset(&state->base.learner, solver);
    state->restarter = weft_restarter();
}

// A restart would find the same solutions again.
static void set_strategy(schedule *self, weft_solver *solver) {
    steady *state = (steady *)self;
    solver->strategy = state->base.plain;
    if (solver->store.options.recovery == WEFT_RECOVER_RESTART && !solver->enumerating)
        solver->strategy.recovery = &state->restarter.base;
}

static weft_outcome move_on(schedule *self, weft_solver *solver) {
    set_strategy(self, solver);
    return weft_leave_solution(&((steady *)self)->base.learner, solver);
}

static schedule *steady_schedule(weft_solver *solver) {
    steady *made = WEFT_NEW(solver->store.pool, steady, 1);
    schedule hooks = {.reset = reset, .history_lost = set_strategy, .move_on = move_on};
    return made && weft_schedule_init(&made->base, solver, hooks, 0) ? &made->base.hooks : NULL;
}

static schedule *schedule_for_recovery(weft_solver *solver) {
    switch (solver->store.options.recovery) {
    case WEFT_RECOVER_PATCH:
        return weft_patching_schedule(solver);
    case WEFT_RECOVER_LEARN:
        return weft_learning_schedule(solver, false);
    case WEFT_RECOVER_ADAPT:
        return weft_learning_schedule(solver, true);
    default:
        return steady_schedule(solver);
    }
}

// A caller who asks for a certain order of search gets the solutions in that order.
static bool optimizes(const weft_store *store) {
    const weft_options *options = &store->options;
    return has_objective(store->model) && !options->branch_and_bound &&
           (options->recovery == WEFT_RECOVER_LEARN || options->recovery == WEFT_RECOVER_ADAPT) &&
           options->var_order == WEFT_VARS_ACTIVITY && options->value_order >= WEFT_VALUES_SAVED;
}

schedule *weft_schedule_new(weft_solver *solver) {
    schedule *first = schedule_for_recovery(solver);
    if (first && optimizes(&solver->store))
        return weft_optimizing_schedule(solver, (schedule_base *)first);
    bool improves = solver->queue.preferences.count > 0 && !has_objective(solver->store.model);
    return first && improves ? weft_improving_schedule(solver, (schedule_base *)first) : first;
}
