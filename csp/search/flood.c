// Finds a background by probing, floods the model with it, and erodes it.
#include "flood.h"

enum { SAMPLES = 2048, REACH_SQUARINGS = 3, PROBE_PLACES = 8 };
enum { FIRST_RADIUS = 4, MOST_RADIUS = 1024 };
enum { LEAST_QUOTA = 32, ROOMY_QUOTA = 2048, ROOMY_PART = 8, QUOTA_GROWTH = 8 };

static weft_var draw_var(const var_block *block, weft_store *store) {
    return block->first + (weft_var)weft_random_below(&store->random, block->count);
}

static bool survey(flood *state, weft_store *store) {
    const var_block *block = state->block;
    size_t bits = (size_t)block->words * 64;
    state->reach = state->reach ? state->reach : WEFT_NEW(store->pool, uint32_t, bits);
    if (!state->reach)
        return false;
    memset(state->reach, 0, bits * sizeof *state->reach);
    for (size_t k = 0; k < SAMPLES; k++) {
        const uint64_t *domain = domain_of(store, block, draw_var(block, store));
        WEFT_EACH_BIT (bit, domain, block->words)
            state->reach[bit]++;
    }
    store->work += SAMPLES;
    return true;
}

// A heavy value makes the background most like a plain solution. But wherever the root forbids it,
// something must be built around it, so that counts for much more.
static double merit(const flood *state, uint32_t bit) {
    const var_block *block = state->block;
    double share = (double)state->reach[bit] / SAMPLES;
    if (share < 0.5)
        return 0;
    for (int k = 0; k < REACH_SQUARINGS; k++)
        share *= share;
    return block->weights ? share * (double)(block->weights[bit][WEIGHT] + 1) : share;
}

static bool take_candidate(flood *state, weft_store *store) {
    double best = 0;
    for (uint32_t bit = 0; bit < state->block->words * 64; bit++) {
        double own = merit(state, bit);
        state->bit = own > best ? bit : state->bit;
        best = WEFT_MAX(best, own);
    }
    store->work += state->block->words;
    state->reach[state->bit] = 0;
    return best > 0;
}

static bool may_take(const flood *state, const weft_store *store, weft_var var) {
    const var_block *block = state->block;
    return var - block->first < block->count &&
           weft_bits_has(domain_of(store, block, var), state->bit);
}

// Gives the candidate to a variable and its neighbours, as one decision. Nearly all values fail
// this within a few revisions. Returns false if no place for it was found.
static bool probe(flood *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    neighborhood *near = state->near;
    int64_t value = state->block->min + state->bit;
    for (size_t tries = 0; tries < PROBE_PLACES; tries++) {
        weft_neighborhood_list(near, solver, draw_var(state->block, store), 1);
        size_t fitting = 0;
        while (fitting < near->count && may_take(state, store, near->vars[fitting]))
            fitting++;
        if (fitting < near->count || fitting == 0)
            continue;
        history_report(solver);
        weft_history_decide(solver, (weft_literal){near->vars[0], WEFT_EQ, value});
        for (size_t k = 1; k < near->count; k++)
            solver->conflicted |= !weft_assign(store, near->vars[k], value, WEFT_NONE);
        return true;
    }
    return false;
}

static void probe_next(flood *state, weft_solver *solver) {
    bool ready = state->block && (state->surveyed || survey(state, &solver->store));
    while (ready && take_candidate(state, &solver->store))
        if (probe(state, solver)) {
            state->surveyed = true;
            state->stage = FLOOD_PROBING;
            return;
        }
    state->surveyed = false;
    state->ended(state->owner, solver, false);
}

// A tight hole is quick to fill, but it may be too small for a structure that has to be there,
// though propagation cannot tell. So the floods after the first leave room.
static size_t first_quota(const flood *state, const var_block *block) {
    if (state->floods == 0)
        return LEAST_QUOTA;
    uint64_t roomy = ROOMY_QUOTA * luby(state->floods);
    return (size_t)WEFT_MIN(roomy, LEAST_QUOTA + block->count / ROOMY_PART);
}

// The domains are written directly, as a retraction's are, since nothing will undo them.
static void fill(flood *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    const var_block *block = state->block;
    weft_history_undo(solver, 0);
    weft_history_forget(solver, 0);
    for (weft_var var = block->first; var < block->first + block->count; var++)
        if (may_take(state, store, var)) {
            uint64_t *domain = domain_of(store, block, var);
            memset(domain, 0, block->words * sizeof *domain);
            weft_bits_add(domain, state->bit);
        }
    store->work += block->count;
    solver->strategy.brancher->rebuild(solver->strategy.brancher, store);
    weft_refresh(solver);
    state->stage = FLOOD_ERODING;
    state->quota = first_quota(state, block);
    state->floods++;
}

static bool at_fixpoint(recovery *self, weft_solver *solver) {
    flood *state = (flood *)self;
    if (state->stage == FLOOD_SEEKING)
        probe_next(state, solver);
    else if (state->stage != FLOOD_ERODING)
        fill(state, solver);
    else
        state->ended(state->owner, solver, true);
    return true;
}

static size_t count_background(const flood *state, const weft_store *store) {
    size_t count = 0;
    for (size_t k = 0; k < state->near->count; k++)
        count += may_take(state, store, state->near->vars[k]) &&
                 weft_is_decided(store, state->near->vars[k]);
    return count;
}

// Without a fixpoint to go back to, each erosion costs a pass over the model. So each must take
// away more of the background than the one before, however far that is from the conflict.
static weft_outcome erode(flood *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    neighborhood *near = state->near;
    uint32_t radius = FIRST_RADIUS;
    if (store->conflict_var == WEFT_NONE)
        return WEFT_GAVE_UP;
    do {
        weft_neighborhood_list(near, solver, store->conflict_var, radius);
        if (near->count > store->model->var_count / 2 || radius > MOST_RADIUS)
            return WEFT_GAVE_UP;
        radius += radius / 4;
    } while (count_background(state, store) < state->quota);
    state->quota += state->quota / QUOTA_GROWTH;
    weft_retract(solver, near->vars, near->count, WEFT_PHASE_REPAIR);
    return WEFT_RUNNING;
}

static weft_outcome recover(recovery *self, weft_solver *solver, const runner *culprit) {
    (void)culprit;
    flood *state = (flood *)self;
    if (state->stage == FLOOD_ERODING)
        return erode(state, solver);
    if (solver->history.levels.count == 0 || state->stage != FLOOD_PROBING)
        return WEFT_GAVE_UP;
    weft_history_undo(solver, 0);
    state->stage = FLOOD_SEEKING;
    return WEFT_RUNNING;
}

flood weft_flood(schedule *owner, flood_ended *ended, const var_block *block, neighborhood *near) {
    return (flood){.base = {.recover = recover, .restart_if_due = at_fixpoint},
                   .owner = owner,
                   .ended = ended,
                   .block = block,
                   .near = near};
}
