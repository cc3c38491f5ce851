// The say that constraints have in the search's choices: proposals, bias and guesses.
#include "search.h"

enum { ODDS_BITS = 30 }; // of the heaviest value, which leaves room for a factor

struct weft_odds {
    const uint64_t *domain;
    size_t words;
    uint64_t *weights; // by bit; only those of the domain are set
};

static bool make_room_for_odds(weft_solver *solver) {
    solver->odds = WEFT_NEW(solver->store.pool, uint64_t, solver->store.model->most_words * 64);
    return solver->odds != NULL;
}

bool weft_steering_init(weft_solver *solver) {
    queue *work = &solver->queue;
    weft_pool *pool = solver->store.pool;
    for (size_t line = 0; line < PRIORITIES; line++)
        for (runner *each = work->runners; each < work->runners + work->count; each++) {
            // Only a propagator that sees every change has a state worth asking.
            if (each->line != line ||
                (each->mode != RUN_INCREMENTAL && each->propagator->propagate))
                continue;
            if ((each->propagator->steer && !WEFT_PUSH(pool, work->steerers, each)) ||
                (each->propagator->bias && !WEFT_PUSH(pool, work->biasers, each)))
                return false;
        }
    bool drawn = solver->store.options.value_order == WEFT_VALUES_WEIGHTED;
    return work->biasers.count == 0 || !drawn || make_room_for_odds(solver);
}

bool weft_steer(weft_solver *solver) {
    weft_store *store = &solver->store;
    const runner_list *steerers = &solver->queue.steerers;
    store->proposal = (choice){.literal = {WEFT_NONE, WEFT_EQ, WEFT_NO_VALUE}};
    for (size_t k = 0; k < steerers->count && store->proposal.literal.var == WEFT_NONE; k++) {
        runner *steering = steerers->items[k];
        weft_call call = plain_call(steering, store);
        call.failures = solver->order.failures;
        if (steering->enabled && !steering->propagator->steer(&call)) {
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

// What a constraint may know of the search

_Static_assert(offsetof(weft_solver, store) == 0, "a store's address is its solver's");

uint64_t weft_store_restarts(const weft_store *store) {
    return ((const weft_solver *)store)->stats.restarts;
}

bool weft_may_guess(const weft_store *store) {
    const weft_solver *solver = (const weft_solver *)store;
    return solver->root.state == ROOT_READY && is_patching(solver);
}

bool weft_guess(weft_store *store) {
    bool allowed = weft_may_guess(store);
    ((weft_solver *)store)->history.complete &= !allowed;
    return allowed;
}

// Bias

uint64_t weft_odds_weight(const weft_odds *odds, const uint64_t *mask) {
    uint64_t total = 0;
    WEFT_EACH_BIT (bit, odds->domain, odds->words)
        total += !mask || weft_bits_has(mask, bit) ? odds->weights[bit] : 0;
    return total;
}

// Rounds up, so that a value that had a chance keeps one.
static void normalize(weft_odds *odds, uint64_t all_bits) {
    int excess = 64 - __builtin_clzll(all_bits) - ODDS_BITS;
    WEFT_EACH_BIT (bit, odds->domain, odds->words) {
        uint64_t weight = odds->weights[bit];
        odds->weights[bit] = excess <= 0 || !weight ? weight : ((weight - 1) >> excess) + 1;
    }
}

void weft_odds_scale(weft_odds *odds, const uint64_t *mask, uint32_t inside, uint32_t outside) {
    uint64_t all_bits = 0;
    WEFT_EACH_BIT (bit, odds->domain, odds->words)
        all_bits |= odds->weights[bit] * (weft_bits_has(mask, bit) ? inside : outside);
    if (all_bits == 0)
        return;
    WEFT_EACH_BIT (bit, odds->domain, odds->words)
        odds->weights[bit] *= weft_bits_has(mask, bit) ? inside : outside;
    normalize(odds, all_bits);
}

static void fill_odds(weft_odds *odds, const var_block *block) {
    uint64_t all_bits = 0;
    WEFT_EACH_BIT (bit, odds->domain, odds->words)
        all_bits |= odds->weights[bit] = block->weights ? block->weights[bit][WEIGHT] : 0;
    if (all_bits >> ODDS_BITS)
        normalize(odds, all_bits);
    else if (all_bits == 0)
        WEFT_EACH_BIT (bit, odds->domain, odds->words)
            odds->weights[bit] = 1;
}

weft_literal weft_choose_biased(weft_solver *solver, weft_var var) {
    weft_store *store = &solver->store;
    const var_block *block = block_of(store->model, var);
    if (block->wide)
        return weft_choose_value(store, var);
    weft_odds odds = {domain_of(store, block, var), block->words, solver->odds};
    fill_odds(&odds, block);
    for (size_t k = 0; k < solver->queue.biasers.count; k++) {
        const runner *biasing = solver->queue.biasers.items[k];
        weft_call call = plain_call(biasing, store);
        if (biasing->enabled)
            biasing->propagator->bias(&call, var, &odds);
    }
    uint64_t dart = weft_random_below(&store->random, weft_odds_weight(&odds, NULL));
    uint32_t bit = weft_bits_next(odds.domain, odds.words, 0);
    for (; dart >= odds.weights[bit]; bit = weft_bits_next(odds.domain, odds.words, bit + 1))
        dart -= odds.weights[bit];
    return (weft_literal){var, WEFT_EQ, block->min + bit};
}
