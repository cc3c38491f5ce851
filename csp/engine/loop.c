// The search loop: propagate, then decide, recover or finish.
#include "solver.h"

enum {
    SLICE_WORK = 1 << 16, // between looks at the clock and at cancelling
    HISTORY_CHUNKS = 4,   // the history grows to this many times its size before it is cut back
};

static weft_outcome give_up(weft_solver *solver, weft_stop why) {
    solver->stats.stop = why;
    return WEFT_GAVE_UP;
}

static void count_failure(weft_solver *solver, weft_var var) {
    solver->failures[var] += solver->failures[var] < INT32_MAX;
}

// A constraint over a whole block would blame every variable alike, and so blames none.
static void count_failures(weft_solver *solver, const runner *culprit) {
    for (size_t k = 0; culprit && culprit->def->vars && k < culprit->def->count; k++)
        count_failure(solver, culprit->def->vars[k]);
    if (solver->store.conflict_var != WEFT_NONE)
        count_failure(solver, solver->store.conflict_var);
}

static weft_outcome recover(weft_solver *solver, const runner *culprit) {
    schedule *turns = solver->schedule;
    if (solver->failures)
        count_failures(solver, culprit);
    if (solver->store.work >= solver->strategy.ends)
        turns->end_turn(turns, solver, false);
    recovery *asked = solver->strategy.recovery;
    weft_outcome outcome = asked->recover(asked, solver, culprit);
    return outcome == WEFT_GAVE_UP ? turns->unstick(turns, solver) : outcome;
}

void weft_note_conflict(weft_stats *stats, const weft_solver *solver) {
    const weft_store *store = &solver->store;
    const runner *culprit = solver->queue.latest;
    stats->conflicts++;
    stats->conflict_var = store->conflict_var;
    stats->conflict_reason =
        store->conflict_reason || !culprit ? store->conflict_reason : culprit->propagator->reason;
    stats->conflict_constraint =
        culprit ? (weft_constraint)(culprit - solver->queue.runners) : WEFT_NONE;
}

static weft_outcome at_conflict(weft_solver *solver) {
    weft_store *store = &solver->store;
    const runner *culprit = solver->queue.latest;
    // A narrowing that runs out of memory looks like a conflict.
    if (weft_pool_error(store->pool))
        return WEFT_FAILED;
    solver->conflicted = false;
    weft_note_conflict(&solver->stats, solver);
    if (culprit)
        solver->queue.latest->conflicts++;
    weft_outcome outcome =
        solver->root.state == ROOT_READY ? recover(solver, culprit) : WEFT_IMPOSSIBLE;
    forget_conflict(store);
    return outcome;
}

// Checks a full assignment and works out its cost. Pins may have changed a solution only a little.
static bool assess(weft_solver *solver) {
    queue *work = &solver->queue;
    weft_store *store = &solver->store;
    const weft_var *edited = solver->edited.items;
    size_t count = solver->edited.count;
    bool local = solver->editing;
    solver->editing = false;
    if (!(local ? weft_queue_recheck(work, store, edited, count) : weft_queue_check(work, store)))
        return false;
    if (local)
        weft_queue_update_cost(work, store, edited, count);
    else
        weft_queue_cost(work, store);
    return true;
}

static weft_outcome at_full_assignment(weft_solver *solver) {
    schedule *turns = solver->schedule;
    weft_outcome outcome = turns->at_assignment ? turns->at_assignment(turns, solver) : WEFT_SOLVED;
    if (outcome != WEFT_SOLVED)
        return outcome;
    if (!assess(solver))
        return at_conflict(solver);
    solver->stats.solutions++;
    return WEFT_SOLVED;
}

static weft_var choose_var(weft_solver *solver) {
    brancher *focus = solver->strategy.focus, *usual = solver->strategy.brancher;
    weft_var var = focus ? focus->choose(focus, solver) : WEFT_NONE;
    return var != WEFT_NONE ? var : usual->choose(usual, solver);
}

static void trim_history(weft_solver *solver) {
    uint64_t kept = solver->store.options.history;
    if (solver->history.levels.count / HISTORY_CHUNKS >= kept && solver->strategy.forgets)
        weft_history_forget(solver, (size_t)kept);
}

// Lets the schedule change turns, or the recovery restart. Returns whether the fixpoint is left.
static bool change_course(weft_solver *solver) {
    recovery *asked = solver->strategy.recovery;
    if (solver->store.work >= solver->strategy.ends)
        return solver->schedule->end_turn(solver->schedule, solver, true);
    return asked->restart_if_due && asked->restart_if_due(asked, solver);
}

static weft_outcome decide(weft_solver *solver) {
    weft_store *store = &solver->store;
    if (change_course(solver))
        return weft_pool_error(store->pool) ? WEFT_FAILED : WEFT_RUNNING;
    history_report(solver);
    choice made = {.literal = {WEFT_NONE, WEFT_EQ, WEFT_NO_VALUE}};
    if (solver->strategy.assumer)
        made.literal = solver->strategy.assumer->choose(solver->strategy.assumer, solver);
    if (made.literal.var == WEFT_NONE && solver->queue.steerers.count > 0) {
        if (!weft_steer(solver))
            return at_conflict(solver);
        if (store->paused) {
            store->paused = false;
            return WEFT_RUNNING;
        }
        made = store->proposal;
    }
    weft_var var = made.literal.var != WEFT_NONE ? made.literal.var : choose_var(solver);
    if (var == WEFT_NONE)
        return weft_pool_error(store->pool) ? WEFT_FAILED : at_full_assignment(solver);
    if (solver->stats.decisions >= store->options.decision_limit && !solver->strategy.improving)
        return give_up(solver, WEFT_STOP_DECISIONS);
    solver->stats.decisions++;
    // A constraint that proposes a set of values plans by what follows from that.
    solver->attended = made.mask != NULL;
    store->work++;
    trim_history(solver);
    if (!made.mask && made.literal.value == WEFT_NO_VALUE)
        made.literal = solver->strategy.values->choose(solver->strategy.values, solver, var);
    weft_history_choose(solver, made);
    return WEFT_RUNNING;
}

// Decides again the next remembered value that is still open. Returns false if there is none.
static bool replay(weft_solver *solver) {
    const weft_store *store = &solver->store;
    while (solver->replayed < solver->replay.count) {
        weft_literal old = solver->replay.items[solver->replayed++];
        if (!literal_fails(store, old) && !literal_fails(store, weft_negated(old))) {
            trim_history(solver);
            history_report(solver);
            weft_history_decide(solver, old);
            return true;
        }
    }
    return false;
}

// Nothing undoes the root, so its trail is dropped as soon as the constraints have seen it.
static progress propagate_root(weft_solver *solver) {
    if (!solver->store.paused) {
        weft_queue_announce(&solver->queue, &solver->store);
        weft_trail_forget(&solver->store, solver->queue.announced);
        solver->queue.announced = (trail_mark){0};
    }
    progress made = weft_queue_run(&solver->queue, &solver->store);
    if (made != PROGRESS_FIXPOINT)
        return made;
    weft_root_finish(solver);
    return solver->root.state == ROOT_READY ? PROGRESS_PAUSED : PROGRESS_CONFLICT;
}

// Nogoods are cheap, so they have their say before each propagator.
static bool propagate_nogoods(weft_solver *solver) {
    nogoods *all = &solver->nogoods;
    if (all->attached == 0 || solver->store.paused)
        return true;
    weft_queue_announce(&solver->queue, &solver->store);
    return weft_nogoods_propagate(all, &solver->store);
}

// Whether nothing has to be looked at between one propagator and the next.
static bool may_run_on(const weft_solver *solver) {
    const weft_store *store = &solver->store;
    return !store->paused && store->work < WEFT_MIN(store->pause_at, store->options.work_limit) &&
           solver->nogoods.attached == 0;
}

// Takes one step towards a state in which only a new decision can change anything.
static progress propagate(weft_solver *solver) {
    if (solver->root.state == ROOT_STALE)
        weft_root_begin(solver);
    if (solver->conflicted)
        return PROGRESS_CONFLICT;
    if (solver->root.state == ROOT_PROPAGATING)
        return propagate_root(solver);
    if (!propagate_nogoods(solver))
        return PROGRESS_CONFLICT;
    progress made = weft_queue_run(&solver->queue, &solver->store);
    while (made == PROGRESS_PAUSED && may_run_on(solver))
        made = weft_queue_run(&solver->queue, &solver->store);
    if (made != PROGRESS_FIXPOINT)
        return made;
    solver->history.settled = trail_here(&solver->store.trail);
    solver->history.unsettled = false;
    return replay(solver) ? PROGRESS_PAUSED : PROGRESS_FIXPOINT;
}

// Limits are never applied inside a propagator's run, where steps may or may not have paused.
static weft_outcome advance(weft_solver *solver) {
    const weft_store *store = &solver->store;
    bool limited = !solver->strategy.improving;
    if (store->work > store->options.work_limit && !store->paused && limited)
        return give_up(solver, WEFT_STOP_WORK);
    if (solver->stats.conflicts > store->options.conflict_limit && limited)
        return give_up(solver, WEFT_STOP_CONFLICTS);
    progress made = propagate(solver);
    if (made == PROGRESS_PAUSED)
        return WEFT_RUNNING;
    return made == PROGRESS_CONFLICT ? at_conflict(solver) : decide(solver);
}

static weft_outcome run_slice(weft_solver *solver, uint64_t work) {
    weft_store *store = &solver->store;
    store->pause_at = store->work + work;
    weft_outcome outcome = WEFT_RUNNING;
    do
        outcome = advance(solver);
    while (outcome == WEFT_RUNNING && store->work < store->pause_at);
    return weft_pool_error(store->pool) ? WEFT_FAILED : outcome;
}

static weft_outcome run_timed_slice(weft_solver *solver, uint64_t work) {
    double limit = solver->store.options.time_limit;
    if (atomic_load(&solver->cancelled))
        solver->stats.stop = WEFT_STOP_CANCELLED;
    else if (limit > 0 && solver->stats.seconds > limit)
        solver->stats.stop = WEFT_STOP_TIME;
    if (solver->stats.stop != WEFT_STOP_NONE && !solver->strategy.improving)
        return WEFT_GAVE_UP;
    double start =
        solver->counts_pauses && solver->paused_at > 0 ? solver->paused_at : weft_clock();
    weft_outcome outcome = run_slice(solver, work);
    solver->paused_at = weft_clock();
    double spent = solver->paused_at - start;
    solver->stats.seconds += WEFT_MAX(spent, 0); // the clock may be set back
    return outcome;
}

weft_outcome weft_solver_step(weft_solver *solver, uint64_t budget) {
    weft_renew_unused_root(solver);
    uint64_t start = solver->store.work, spent = 0;
    while (solver->outcome == WEFT_RUNNING && spent < WEFT_MAX(budget, 1)) {
        if (spent > 0 && weft_is_interrupted(&solver->interrupt))
            break;
        solver->outcome = run_timed_slice(solver, WEFT_MIN(budget - spent, SLICE_WORK));
        spent = solver->store.work - start;
    }
    return solver->outcome;
}

weft_outcome weft_solver_solve(weft_solver *solver) {
    return weft_solver_step(solver, WEFT_UNLIMITED);
}

void weft_solver_reject(weft_solver *solver) {
    if (solver->outcome != WEFT_SOLVED)
        return;
    solver->enumerating = true;
    solver->outcome = solver->schedule->move_on(solver->schedule, solver);
}

weft_outcome weft_solver_next(weft_solver *solver) {
    weft_solver_reject(solver);
    return weft_solver_solve(solver);
}

// Begins another slice if this one's work is spent, and returns whether it was.
static bool next_slice(weft_store *store) {
    if (store->work < store->pause_at)
        return false;
    store->pause_at = store->work + SLICE_WORK;
    return true;
}

progress weft_run_queue(weft_solver *solver) {
    solver->store.pause_at = solver->store.work + SLICE_WORK;
    progress made = PROGRESS_PAUSED;
    do
        made = weft_queue_run(&solver->queue, &solver->store);
    while (made == PROGRESS_PAUSED &&
           !(next_slice(&solver->store) && weft_is_interrupted(&solver->interrupt)));
    return made;
}

bool weft_finish_propagation(weft_solver *solver, early_end ends) {
    if (solver->outcome != WEFT_RUNNING && solver->outcome != WEFT_GAVE_UP)
        return true;
    solver->store.pause_at = solver->store.work + SLICE_WORK;
    weft_outcome outcome = WEFT_RUNNING;
    progress made = PROGRESS_PAUSED;
    while (outcome == WEFT_RUNNING && made != PROGRESS_FIXPOINT) {
        bool sliced = next_slice(&solver->store);
        if (sliced && ends >= END_IF_INTERRUPTED && weft_is_interrupted(&solver->interrupt))
            break;
        if (sliced && ends >= END_IF_CANCELLED && atomic_load(&solver->cancelled))
            outcome = give_up(solver, WEFT_STOP_CANCELLED);
        else if ((made = propagate(solver)) == PROGRESS_CONFLICT)
            outcome = at_conflict(solver);
    }
    if (weft_pool_error(solver->store.pool))
        outcome = WEFT_FAILED;
    if (outcome != WEFT_RUNNING)
        solver->outcome = outcome;
    return outcome != WEFT_RUNNING || made == PROGRESS_FIXPOINT;
}

// A search that has given up already is asked for its fixpoint in spite of that.
weft_outcome weft_solver_propagate(weft_solver *solver) {
    weft_finish_propagation(solver, solver->outcome == WEFT_RUNNING ? END_IF_CANCELLED
                                                                    : END_IF_INTERRUPTED);
    return solver->outcome;
}
