// The say that constraints have in the search's choices: proposals and guesses.
#include "solver.h"

// It is through its watches that a confined constraint is found, and called back to duty.
static bool is_confined(const weft_solver *solver, const runner *asked) {
    return solver->store.model->constraints.items[asked - solver->queue.runners].confined &&
           asked->wake != WEFT_WAKE_NEVER && !asked->propagator->as_clause;
}

static bool enlist(weft_solver *solver, runner *added) {
    queue *work = &solver->queue;
    const weft_propagator *hooks = added->propagator;
    added->turn = (uint32_t)work->steerers.count;
    added->rests = is_confined(solver, added) && hooks->steer && !hooks->enter;
    added->biases_scope = is_confined(solver, added) && hooks->bias && added->def->vars;
    work->any_rests |= added->rests;
    work->scopes_biased |= added->biases_scope;
    if (hooks->steer || hooks->enter) {
        roster_add(&work->on_duty, added->turn);
        if (!WEFT_PUSH(solver->store.pool, work->steerers, added))
            return false;
    }
    return !hooks->bias || added->biases_scope ||
           WEFT_PUSH(solver->store.pool, work->biasers, added);
}

bool weft_steering_init(weft_solver *solver) {
    queue *work = &solver->queue;
    if (!roster_init(&work->on_duty, solver->store.pool, work->count))
        return false;
    for (weft_priority rank = WEFT_PRIORITY_FIRST; rank <= WEFT_PRIORITY_LAST; rank++)
        for (runner *each = work->runners; each < work->runners + work->count; each++) {
            // Only a propagator that sees every change has a state worth asking.
            bool up_to_date = each->mode == RUN_INCREMENTAL || !each->propagator->propagate;
            if (each->propagator->priority == rank && up_to_date && !enlist(solver, each))
                return false;
        }
    return true;
}

bool weft_steer(weft_solver *solver) {
    weft_store *store = &solver->store;
    roster *on_duty = &solver->queue.on_duty;
    store->proposal = (choice){.literal = {WEFT_NONE, WEFT_EQ, WEFT_NO_VALUE}};
    for (uint32_t k = roster_next(on_duty, 0); k != WEFT_NONE; k = roster_next(on_duty, k + 1)) {
        runner *steering = solver->queue.steerers.items[k];
        if (steering->phase != WEFT_PHASE_DECIDE)
            runner_enter(steering, store, WEFT_PHASE_DECIDE);
        if (!has_say(&solver->queue, steering) || !steering->propagator->steer)
            continue;
        weft_call call = plain_call(steering, store);
        call.failures = solver->failures;
        if (!steering->propagator->steer(&call)) {
            solver->queue.latest = steering;
            return false;
        }
        if (store->proposal.literal.var != WEFT_NONE || store->paused)
            break;
        if (steering->rests)
            roster_remove(on_duty, k);
    }
    return true;
}

bool weft_propose(weft_store *store, weft_var var, const uint64_t *mask) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(store, block, var);
    bool open = mask ? !block->wide && weft_bits_meet(domain, mask, block->words) &&
                           !weft_bits_within(domain, mask, block->words)
                     : !domain_is_decided(block, domain);
    if (open)
        store->proposal = (choice){.literal = {var, WEFT_EQ, WEFT_NO_VALUE}, .mask = mask};
    return open;
}

bool weft_propose_literal(weft_store *store, weft_literal literal) {
    bool is_bound = literal.relation == WEFT_LE || literal.relation == WEFT_GE;
    bool open = (is_bound || !block_of(store->model, literal.var)->wide) &&
                !literal_fails(store, literal) && !literal_fails(store, weft_negated(literal));
    if (open)
        store->proposal = (choice){.literal = literal};
    return open;
}

void weft_propose_window(weft_store *store, const weft_var *vars, size_t count) {
    store->proposed_window.count = 0;
    for (size_t k = 0; k < count; k++)
        (void)WEFT_PUSH(store->pool, store->proposed_window, vars[k]);
}

// What a constraint may know of the search

_Static_assert(offsetof(weft_solver, store) == 0, "a store's address is its solver's");

uint64_t weft_store_restarts(const weft_store *store) {
    return ((const weft_solver *)store)->stats.restarts;
}

const uint64_t *weft_root_bits(const weft_store *store, weft_var var) {
    return root_domain(&((const weft_solver *)store)->root, var);
}

bool weft_may_guess(const weft_store *store) {
    const weft_solver *solver = (const weft_solver *)store;
    return solver->root.state == ROOT_READY && solver->strategy.guesses;
}

bool weft_guess(weft_store *store) {
    bool allowed = weft_may_guess(store);
    ((weft_solver *)store)->history.complete &= !allowed;
    return allowed;
}

uint32_t weft_horizon(const weft_store *store) {
    const weft_solver *solver = (const weft_solver *)store;
    uint32_t horizon = solver->nearest_horizon * solver->strategy.horizon;
    return horizon == 0 || solver->attended || solver->root.state != ROOT_READY ? UINT32_MAX
                                                                                : horizon;
}
