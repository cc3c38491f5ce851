// What a caller may do to a search between steps: decide, undo, pin, switch and retract.
#include <inttypes.h>

#include "root_copy.h"

static bool is_wide(const weft_solver *solver, weft_var var) {
    return block_of(solver->store.model, var)->wide;
}

bool weft_check_literal(const weft_solver *solver, weft_literal literal, weft_error *error) {
    if (literal.var >= solver->store.model->var_count)
        return weft_error_set(error, WEFT_ERROR_INPUT, "there is no variable %" PRIu32,
                              literal.var);
    if (literal.relation > WEFT_GE)
        return weft_error_set(error, WEFT_ERROR_INPUT, "there is no such relation");
    if (literal.value < -WEFT_MAX_VALUE || literal.value > WEFT_MAX_VALUE)
        return weft_error_set(error, WEFT_ERROR_LIMIT,
                              "values must lie within plus and minus %" PRId64, WEFT_MAX_VALUE);
    if (literal.relation == WEFT_NE && is_wide(solver, literal.var))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "variable %" PRIu32 " is wide: only its bounds can be set",
                              literal.var);
    return true;
}

static bool has_ended(weft_outcome outcome) {
    return outcome == WEFT_IMPOSSIBLE || outcome == WEFT_EXHAUSTED || outcome == WEFT_FAILED;
}

static void resume(weft_solver *solver) {
    solver->outcome = weft_pool_error(solver->store.pool) ? WEFT_FAILED : WEFT_RUNNING;
    solver->stats.stop = WEFT_STOP_NONE;
    solver->attended = true;
}

// What was ruled out only because it had been found is from now on a guess.
static void stop_enumerating(weft_solver *solver) {
    if (!solver->enumerating)
        return;
    solver->history.complete = solver->enumerating = false;
    weft_history_drop_nogoods(solver);
}

static bool refuse(const weft_solver *solver, weft_error *error, const char *why) {
    return weft_pool_ok(solver->store.pool, error) &&
           weft_error_set(error, WEFT_ERROR_REFUSED, "%s", why);
}

// A wide variable's value is decided as two bounds, since only those can be refuted.
static bool decide_bounds(weft_solver *solver, weft_literal literal, weft_error *error) {
    weft_history_decide(solver, (weft_literal){literal.var, WEFT_GE, literal.value});
    resume(solver);
    weft_literal upper = {literal.var, WEFT_LE, literal.value};
    if (!has_ended(reach_fixpoint(solver)) && weft_has(&solver->store, upper.var, upper.value))
        weft_history_decide(solver, upper);
    return weft_pool_ok(solver->store.pool, error);
}

bool weft_solver_decide(weft_solver *solver, weft_literal literal, weft_error *error) {
    if (!weft_check_literal(solver, literal, error))
        return false;
    weft_renew_unused_root(solver);
    if (has_ended(reach_fixpoint(solver)) || literal_fails(&solver->store, literal))
        return refuse(solver, error, "the decision contradicts what already holds");
    if (solver->outcome == WEFT_SOLVED)
        return true;
    solver->stats.decisions++;
    if (literal.relation == WEFT_EQ && is_wide(solver, literal.var))
        return decide_bounds(solver, literal, error);
    weft_history_decide(solver, literal);
    resume(solver);
    return weft_pool_ok(solver->store.pool, error);
}

bool weft_solver_undo(weft_solver *solver) {
    // Only a paused propagator must finish first: a conflict to come would refute the decision.
    while (solver->store.paused && !solver->conflicted && solver->root.state == ROOT_READY) {
        solver->store.pause_at = WEFT_UNLIMITED;
        solver->conflicted = weft_queue_run(&solver->queue, &solver->store) == PROGRESS_CONFLICT;
    }
    if (has_ended(solver->outcome) || solver->root.state != ROOT_READY ||
        solver->history.levels.count == 0)
        return false;
    weft_history_undo(solver, solver->history.levels.count - 1);
    solver->conflicted = false;
    forget_conflict(&solver->store);
    solver->replay.count = solver->replayed = 0;
    stop_enumerating(solver);
    resume(solver);
    return true;
}

void weft_solver_retract(weft_solver *solver, const weft_var *vars, size_t count) {
    weft_outcome outcome = reach_fixpoint(solver);
    if (outcome == WEFT_IMPOSSIBLE || outcome == WEFT_FAILED)
        return;
    for (size_t k = 0; k < count; k++)
        if (vars[k] >= solver->store.model->var_count)
            return;
    stop_enumerating(solver);
    if (outcome == WEFT_EXHAUSTED)
        weft_root_return(solver);
    else
        weft_retract(solver, vars, count, WEFT_PHASE_REPAIR);
    resume(solver);
}

// Pins and switches

void weft_remember_value(weft_solver *solver, weft_var var) {
    weft_pool *pool = solver->store.pool;
    int64_t value = weft_min(&solver->store, var);
    bool wide = is_wide(solver, var);
    if (wide)
        (void)WEFT_PUSH(pool, solver->replay, (weft_literal){var, WEFT_GE, value});
    (void)WEFT_PUSH(pool, solver->replay, (weft_literal){var, wide ? WEFT_LE : WEFT_EQ, value});
}

// Auxiliary variables come last, as they do among the search's own decisions.
void weft_remember_values(weft_solver *solver) {
    const weft_model *model = solver->store.model;
    if (solver->replayed == solver->replay.count)
        solver->replay.count = solver->replayed = 0;
    for (int auxiliary = 0; auxiliary <= (model->auxiliary.count > 0); auxiliary++)
        for (weft_var var = 0; var < model->var_count; var++)
            if (is_auxiliary(model, var) == auxiliary && weft_is_decided(&solver->store, var))
                weft_remember_value(solver, var);
}

// Has the root worked out again, and then the present values replayed on it.
static void change_problem(weft_solver *solver) {
    if (solver->root.state == ROOT_READY && !has_ended(solver->outcome))
        weft_remember_values(solver);
    solver->root.state = ROOT_STALE;
    solver->store.paused = false;
    stop_enumerating(solver);
    weft_search_reset(solver, false);
    resume(solver);
}

static bool fails_at_root(const weft_solver *solver, weft_literal literal) {
    return solver->root.state == ROOT_READY &&
           weft_literal_fails(block_of(solver->store.model, literal.var),
                              root_domain(&solver->root, literal.var), literal);
}

static bool refuse_pin(const weft_solver *solver, weft_constraint culprit, weft_error *error) {
    if (culprit == WEFT_NONE)
        return refuse(solver, error, "the pin contradicts the model or another pin");
    return weft_pool_ok(solver->store.pool, error) &&
           weft_error_set(error, WEFT_ERROR_REFUSED, "with the pin, %s cannot hold",
                          weft_model_label(solver->store.model, culprit));
}

// The schedule forgets the old problem, but the domains and the root stay.
static void change_problem_locally(weft_solver *solver) {
    weft_search_reset(solver, false);
    resume(solver);
}

void weft_renew_unused_root(weft_solver *solver) {
    if (solver->root.updated && solver->root.state == ROOT_READY && solver->stats.decisions == 0 &&
        solver->outcome == WEFT_RUNNING)
        change_problem(solver);
}

// Both of these try the pins from `first` on, and remove them unless they reach a fixpoint.

static progress pin_anew(weft_solver *solver, size_t first) {
    change_problem(solver);
    bool finished = weft_finish_propagation(solver, END_IF_INTERRUPTED);
    if (solver->root.state == ROOT_READY)
        return PROGRESS_FIXPOINT;
    solver->root.pins.count = first;
    change_problem(solver);
    return finished ? PROGRESS_CONFLICT : PROGRESS_PAUSED;
}

static progress pin_locally(weft_solver *solver, size_t first) {
    progress made = weft_root_copy(solver) ? weft_root_copy_pin(solver, first) : PROGRESS_CONFLICT;
    if (made != PROGRESS_FIXPOINT) {
        solver->root.pins.count = first;
        return made;
    }
    if (!weft_fit_to_pins(solver))
        return pin_anew(solver, first);
    change_problem_locally(solver);
    weft_finish_propagation(solver, END_IF_INTERRUPTED);
    return made;
}

bool weft_solver_pin(weft_solver *solver, const weft_literal *literals, size_t count,
                     weft_error *error) {
    size_t first = solver->root.pins.count;
    for (size_t k = 0; k < count; k++)
        if (!weft_check_literal(solver, literals[k], error))
            return false;
    for (size_t k = 0; k < count; k++)
        if (fails_at_root(solver, literals[k]))
            return refuse_pin(solver, WEFT_NONE, error);
    for (size_t k = 0; k < count; k++)
        (void)WEFT_PUSH(solver->store.pool, solver->root.pins, literals[k]);
    progress made =
        weft_pins_can_be_local(solver) ? pin_locally(solver, first) : pin_anew(solver, first);
    weft_constraint culprit = solver->stats.conflict_constraint;
    if (made == PROGRESS_CONFLICT && solver->root.state == ROOT_STALE)
        weft_finish_propagation(solver, END_IF_INTERRUPTED);
    if (!weft_pool_ok(solver->store.pool, error)) {
        solver->outcome = WEFT_FAILED;
        return false;
    }
    if (made == PROGRESS_PAUSED)
        return weft_error_set(error, WEFT_ERROR_LIMIT, "interrupted");
    return made == PROGRESS_FIXPOINT || refuse_pin(solver, culprit, error);
}

void weft_solver_unpin(weft_solver *solver, weft_var var) {
    root *base = &solver->root;
    size_t count = base->pins.count, first = count, kept = 0;
    for (size_t k = 0; k < count; k++)
        if (var != WEFT_NONE && base->pins.items[k].var != var)
            base->pins.items[kept++] = base->pins.items[k];
        else
            first = WEFT_MIN(first, k);
    base->pins.count = kept;
    if (kept == count)
        return;
    if (weft_pins_can_be_local(solver) && weft_root_copy_unpin(solver, first) &&
        weft_fit_to_unpinning(solver))
        change_problem_locally(solver);
    else
        change_problem(solver);
}

void weft_solver_enable(weft_solver *solver, weft_constraint constraint, bool enabled) {
    runner *runners = solver->queue.runners;
    if (constraint >= solver->queue.count || runners[constraint].enabled == enabled)
        return;
    constraint = first_part(solver->store.model, constraint);
    do
        runners[constraint++].enabled = enabled;
    while (constraint < solver->queue.count && runners[constraint].def->continues);
    // Switching thousands in a row starts anew only once.
    if (solver->root.state != ROOT_STALE || solver->outcome != WEFT_RUNNING)
        change_problem(solver);
}
