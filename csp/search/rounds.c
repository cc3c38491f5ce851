// Chooses, judges and takes back the rounds of large-neighbourhood search.
#include "rounds.h"

// A round is given up after this many conflicts, and one more for each few variables.
enum { LEAST_CONFLICTS = 4, VARS_PER_CONFLICT = 8 };

static const uint32_t radii[] = {1, 2, 3, 5, 8, 12};

enum { MOST_ASKED = 32 }; // where a round should go

// Three rounds in four go where one of the constraints that cost something says, if it does.
static weft_var choose_centre(const rounds *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    const runner_list *all = costing(&solver->queue);
    size_t first = (size_t)weft_random_below(&store->random, all->count);
    weft_var centre = WEFT_NONE;
    size_t turns = state->count % 4 ? MOST_ASKED : 0;
    for (size_t k = 0; turns > 0 && centre == WEFT_NONE && k < all->count; k++) {
        const runner *asked = all->items[(first + k) % all->count];
        if (asked->cost == 0 || !asked->propagator->aim)
            continue;
        weft_call call = plain_call(asked, store);
        centre = asked->propagator->aim(&call);
        turns--;
    }
    return centre < store->model->var_count
               ? centre
               : (weft_var)weft_random_below(&store->random, store->model->var_count);
}

static bool prepare(rounds *state, weft_solver *solver) {
    state->began = solver->store.work;
    state->ends = WEFT_UNLIMITED;
    state->gain = 0;
    state->restoring = state->failed = state->over = false;
    state->proposed = true;
    return state->open.open.vars || weft_neighborhood_init(&state->open.open, &solver->store);
}

static void enter_window(rounds *state, weft_solver *solver) {
    state->conflicts_left = LEAST_CONFLICTS + state->open.open.count / VARS_PER_CONFLICT;
    solver->strategy = state->strategy;
}

void weft_rounds_begin(rounds *state, weft_solver *solver) {
    if (!prepare(state, solver))
        return;
    state->count++;
    weft_var centre = choose_centre(state, solver);
    state->arm = weft_bandit_pick(&state->sizes);
    state->proposed = solver->store.proposed_window.count > 0;
    weft_window_open(&state->open, solver, centre, radii[state->arm]);
    enter_window(state, solver);
}

void weft_rounds_begin_at(rounds *state, weft_solver *solver, weft_var centre, uint32_t radius) {
    if (!prepare(state, solver))
        return;
    weft_window_open(&state->open, solver, centre, radius);
    enter_window(state, solver);
}

void weft_rounds_begin_afresh(rounds *state, weft_solver *solver, uint64_t work) {
    if (!prepare(state, solver))
        return;
    state->ends = state->began + work;
    weft_window_open_all(&state->open, solver);
    enter_window(state, solver);
}

// No guess may stand in the way of values that are known to fit.
static void stop_guessing(const rounds *state, weft_solver *solver) {
    solver->strategy = state->strategy;
    solver->strategy.guesses = false;
}

void weft_rounds_finish(rounds *state, weft_solver *solver) {
    state->over = true;
    stop_guessing(state, solver);
}

static void end_round(rounds *state, weft_solver *solver) {
    uint64_t work = solver->store.work - state->began + 1;
    if (!state->proposed)
        weft_bandit_report(&state->sizes, state->arm, (double)state->gain, work);
    state->ended(state->owner, solver, work);
}

static void restore(rounds *state, weft_solver *solver) {
    weft_window_restore(&state->open, solver);
    state->restoring = true;
    stop_guessing(state, solver);
}

void weft_rounds_judge(rounds *state, weft_solver *solver) {
    int64_t cost = weft_window_cost(&state->open, solver);
    if (state->open.dirty.count > 0 &&
        !(cost <= state->cost && weft_window_is_new_solution(&state->open, solver))) {
        restore(state, solver);
        return;
    }
    state->open.dirty.count = 0;
    state->gain = state->cost - cost;
    state->cost = cost;
    weft_note_relaxed(solver);
    end_round(state, solver);
}

static bool at_fixpoint(recovery *self, weft_solver *solver) {
    rounds *state = (rounds *)self;
    if (state->over)
        return false;
    if (state->restoring) {
        end_round(state, solver);
        return true;
    }
    window_settle(&state->open, solver);
    if (solver->stats.stop != WEFT_STOP_NONE && solver->strategy.improving)
        restore(state, solver);
    return state->restoring;
}

static weft_outcome recover(recovery *self, weft_solver *solver, const runner *culprit) {
    (void)culprit;
    rounds *state = (rounds *)self;
    if (state->restoring || state->over)
        return WEFT_GAVE_UP;
    if (solver->history.levels.count > 0 && state->open.settled && state->conflicts_left-- > 0 &&
        solver->store.work < state->ends)
        return weft_backtrack(solver);
    state->failed = true;
    restore(state, solver);
    return WEFT_RUNNING;
}

void weft_rounds_init(rounds *made, schedule *owner, round_ended *ended, strategy plain) {
    *made = (rounds){.base = {.recover = recover, .restart_if_due = at_fixpoint},
                     .owner = owner,
                     .ended = ended,
                     .strategy = plain};
    made->strategy.recovery = &made->base;
    made->strategy.guesses = true;
}

void weft_rounds_reset(rounds *state, uint64_t memory) {
    state->count = 0;
    state->sizes = (bandit){.count = WEFT_LENGTH(radii), .memory = (double)memory};
}

void weft_rounds_start(rounds *state, weft_solver *solver) {
    state->cost = weft_queue_cost(&solver->queue, &solver->store);
    weft_note_relaxed(solver);
    state->open.dirty.count = 0;
}
