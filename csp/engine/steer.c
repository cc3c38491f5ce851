// The say that constraints have in the search's choices: proposals and guesses.
#include "solver.h"

bool weft_steering_init(weft_solver *solver) {
    queue *work = &solver->queue;
    weft_pool *pool = solver->store.pool;
    for (size_t line = 0; line < PRIORITIES; line++)
        for (runner *each = work->runners; each < work->runners + work->count; each++) {
            // Only a propagator that sees every change has a state worth asking.
            if (each->line != line ||
                (each->mode != RUN_INCREMENTAL && each->propagator->propagate))
                continue;
            bool asked = each->propagator->steer || each->propagator->enter;
            if ((asked && !WEFT_PUSH(pool, work->steerers, each)) ||
                (each->propagator->bias && !WEFT_PUSH(pool, work->biasers, each)))
                return false;
        }
    return true;
}

bool weft_steer(weft_solver *solver) {
    weft_store *store = &solver->store;
    const runner_list *steerers = &solver->queue.steerers;
    store->proposal = (choice){.literal = {WEFT_NONE, WEFT_EQ, WEFT_NO_VALUE}};
    for (size_t k = 0; k < steerers->count && store->proposal.literal.var == WEFT_NONE; k++) {
        runner *steering = steerers->items[k];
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
