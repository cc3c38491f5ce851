// Chooses the windows that are solved again, and says when there have been enough.
#include "resample.h"

enum { LEAST_RADIUS = 3, FIRST_RADIUS = 12, MOST_RADIUS = 24, MOST_PASSES = 4 };
enum { LEAST_WORK = 500000, WORK_PER_VAR = 150 };

static size_t pending_words(const weft_store *store) {
    return weft_bits_words(store->model->var_count);
}

static bool begin_pass(resampler *state, const weft_store *store) {
    if (state->passes == MOST_PASSES)
        return false;
    state->passes++;
    for (weft_var var = 0; var < store->model->var_count; var++)
        weft_bits_add(state->pending, var);
    return true;
}

static weft_var draw_pending(const resampler *state, weft_store *store) {
    size_t from = (size_t)weft_random_below(&store->random, store->model->var_count);
    weft_var next = weft_bits_next(state->pending, pending_words(store), from);
    return next != WEFT_NONE ? next : weft_bits_next(state->pending, pending_words(store), 0);
}

static bool begin_round(resampler *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    weft_var centre = draw_pending(state, store);
    if (centre == WEFT_NONE && begin_pass(state, store))
        centre = draw_pending(state, store);
    bool spent = state->passes > 1 && store->work >= state->ends;
    if (centre == WEFT_NONE || spent || solver->stats.stop != WEFT_STOP_NONE)
        return false;
    weft_bits_remove(state->pending, centre);
    weft_rounds_begin_at(&state->rounds, solver, centre, state->radius);
    state->rounds.conflicts_left = state->radius;
    return true;
}

// Only a large window has room for large structures, but it fails more often. So the radius settles
// where about two windows in three succeed.
bool weft_resample_on(resampler *state, weft_solver *solver) {
    const neighborhood *open = &state->rounds.open.open;
    bool failed = state->rounds.restoring;
    for (size_t k = 0; k < open->count && (!failed || state->radius == LEAST_RADIUS); k++)
        weft_bits_remove(state->pending, open->vars[k]);
    uint32_t step = 1 + state->radius / 16;
    state->radius = failed ? WEFT_MAX(state->radius - 2 * step, LEAST_RADIUS)
                           : WEFT_MIN(state->radius + step, MOST_RADIUS);
    return begin_round(state, solver);
}

bool weft_resample(resampler *state, weft_solver *solver) {
    weft_store *store = &solver->store;
    if (!state->pending)
        state->pending = WEFT_NEW(store->pool, uint64_t, pending_words(store));
    if (!state->pending)
        return false;
    state->passes = 0;
    state->radius = FIRST_RADIUS;
    state->ends = store->work + LEAST_WORK + (uint64_t)WORK_PER_VAR * store->model->var_count;
    weft_rounds_start(&state->rounds, solver);
    return begin_pass(state, store) && begin_round(state, solver);
}

void weft_resampler_init(resampler *made, schedule *owner, round_ended *ended, strategy plain) {
    *made = (resampler){0};
    plain.improving = true;
    plain.horizon = 1;
    weft_rounds_init(&made->rounds, owner, ended, plain);
}
