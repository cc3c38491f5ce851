// Draws a value by odds that the constraints have biased.
#include "branchers.h"

enum { ODDS_BITS = 30 }; // of the heaviest value, which leaves room for a factor

struct weft_odds {
    const uint64_t *domain;
    size_t words;
    uint64_t *weights; // by bit; only those of the domain are set
};

typedef struct biased_chooser {
    value_chooser base;
    uint64_t *weights; // room for those of any variable
} biased_chooser;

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

void weft_odds_multiply(weft_odds *odds, const uint32_t *factors) {
    uint64_t all_bits = 0;
    WEFT_EACH_BIT (bit, odds->domain, odds->words)
        all_bits |= odds->weights[bit] * factors[bit];
    if (all_bits == 0)
        return;
    WEFT_EACH_BIT (bit, odds->domain, odds->words)
        odds->weights[bit] *= factors[bit];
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

static void ask_bias(weft_solver *solver, const runner *asked, weft_var var, weft_odds *odds) {
    weft_call call = plain_call(asked, &solver->store);
    recall_to_duty(&solver->queue, asked);
    if (has_say(&solver->queue, asked))
        asked->propagator->bias(&call, var, odds);
}

static void ask_confined(weft_solver *solver, weft_var var, weft_odds *odds) {
    const queue *work = &solver->queue;
    if (!work->scopes_biased || !work->watchers)
        return;
    const runner *previous = NULL; // a scope may list a variable twice
    for (uint32_t k = work->watch_starts[var]; k < work->watch_starts[var + 1]; k++) {
        const runner *watching = &work->runners[work->watchers[k].constraint];
        if (watching->biases_scope && watching != previous)
            ask_bias(solver, watching, var, odds);
        previous = watching;
    }
}

static void ask_unconfined(weft_solver *solver, weft_var var, weft_odds *odds, bool last) {
    const runner_list *all = &solver->queue.biasers;
    for (size_t k = 0; k < all->count; k++)
        if (all->items[k]->propagator->biases_last == last)
            ask_bias(solver, all->items[k], var, odds);
}

static void bias_odds(weft_solver *solver, weft_var var, weft_odds *odds) {
    ask_unconfined(solver, var, odds, false);
    ask_confined(solver, var, odds);
    ask_unconfined(solver, var, odds, true);
}

static weft_literal choose(value_chooser *self, weft_solver *solver, weft_var var) {
    weft_store *store = &solver->store;
    const var_block *block = block_of(store->model, var);
    if (block->wide)
        return weft_choose_value(store, var);
    weft_odds odds = {domain_of(store, block, var), block->words,
                      ((biased_chooser *)self)->weights};
    fill_odds(&odds, block);
    bias_odds(solver, var, &odds);
    uint64_t dart = weft_random_below(&store->random, weft_odds_weight(&odds, NULL));
    uint32_t bit = weft_bits_next(odds.domain, odds.words, 0);
    for (; dart >= odds.weights[bit]; bit = weft_bits_next(odds.domain, odds.words, bit + 1))
        dart -= odds.weights[bit];
    return (weft_literal){var, WEFT_EQ, block->min + bit};
}

uint32_t weft_prior_chance(weft_store *store, weft_var var, const uint64_t *mask) {
    weft_solver *solver = (weft_solver *)store;
    const runner_list *biasers = &solver->queue.biasers;
    const var_block *block = block_of(store->model, var);
    if (!store->prior_weights)
        store->prior_weights = WEFT_NEW(store->pool, uint64_t, store->model->most_words * 64);
    if (!store->prior_weights)
        return 0;
    weft_odds odds = {weft_root_bits(store, var), block->words, store->prior_weights};
    fill_odds(&odds, block);
    for (size_t k = 0; k < biasers->count; k++)
        if (!biasers->items[k]->propagator->create)
            ask_bias(solver, biasers->items[k], var, &odds);
    store->work += block->words;
    uint64_t total = weft_odds_weight(&odds, NULL);
    return (uint32_t)((weft_odds_weight(&odds, mask) << 16) / WEFT_MAX(total, 1));
}

value_chooser *weft_values_biased(weft_store *store) {
    biased_chooser made = {{choose},
                           WEFT_NEW(store->pool, uint64_t, store->model->most_words * 64)};
    return made.weights ? weft_copy(store->pool, &made, 1, sizeof made) : NULL;
}
