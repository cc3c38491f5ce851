// Making a wave and searching with it.
#include "wave.h"

// The solver would take 0 for its default.
static double read_effort(weft_json *json) {
    const cJSON *item = weft_json_get(json->root, "effort");
    double effort = weft_json_number(json, item, 0, WEFT_MAX_EFFORT, 0);
    if (item && effort == 0)
        weft_json_fail(json, item, "expected a number above 0");
    return effort;
}

enum { STEPS_PER_LOOK = 1 << 10 }; // of the least budget, between looks at the interrupt

static bool start(weft_wave *wave, uint64_t seed, const char *options, weft_error *error) {
    weft_stepper *search = &wave->search;
    weft_json json;
    weft_options_open(&json, &search->handle, options, WEFT_NAMES(WEFT_SEARCH_KEYS, "effort"));
    search->options = weft_option_search(&json);
    search->options.effort = read_effort(&json);
    search->options.seed = seed;
    if (!weft_options_close(&json, error))
        return false;
    search->solver = weft_solver_new(weft_map_model(wave->generator->map), &search->options, error);
    weft_interrupt interrupt = weft_handle_interrupt(&search->handle);
    if (search->solver)
        weft_solver_set_interrupt(search->solver, &interrupt);
    return search->solver;
}

weft_wave *weft_wave_new(const weft_generator *generator, uint64_t seed, const char *options,
                         weft_error *error) {
    if (!weft_given(generator, "generator", error))
        return NULL;
    weft_wave *wave = weft_handle_new(&generator->handle.context, sizeof *wave, error);
    if (!wave)
        return NULL;
    wave->generator = weft_handle_retain(generator);
    if (start(wave, seed, options, error))
        return wave;
    weft_wave_free(wave);
    return NULL;
}

void weft_wave_free(weft_wave *wave) {
    if (!wave)
        return;
    weft_findings_clear(&wave->findings);
    weft_solver_free(wave->search.solver);
    weft_generator_free(wave->generator);
    weft_pool_free(wave->search.handle.pool);
}

void weft_wave_reset(weft_wave *wave, uint64_t seed) {
    if (!weft_wave_ok(wave, NULL))
        return;
    wave->search.options.seed = seed;
    weft_solver_reset(wave->search.solver, seed);
    weft_conflict_sample_clear(&wave->sample);
    weft_wave_changed(wave, NULL);
}

bool weft_wave_changed(weft_wave *wave, weft_error *error) {
    wave->search.state = WEFT_STATE_RUNNING;
    weft_findings_clear(&wave->findings);
    return weft_wave_ok(wave, error);
}

weft_fault weft_wave_fault(const weft_wave *wave) {
    weft_stats stats = weft_solver_stats(wave->search.solver);
    return (weft_fault){weft_map_cell(wave->generator->map, stats.conflict_var),
                        stats.conflict_constraint, stats.conflict_reason};
}

const char *weft_wave_label(const weft_wave *wave, weft_constraint constraint) {
    const weft_model *model = weft_map_model(wave->generator->map);
    return constraint == WEFT_NONE ? NULL : weft_model_label(model, constraint);
}

static void sample_conflict(weft_stepper *search) {
    weft_wave *wave = (weft_wave *)search;
    weft_conflict_sample_offer(&wave->sample, weft_solver_stats(search->solver).conflicts,
                               weft_wave_fault(wave));
}

static weft_state settle(weft_wave *wave, weft_outcome outcome, weft_error *error) {
    weft_stepper *search = &wave->search;
    if (weft_stepper_settle(search, outcome, error) == WEFT_STATE_GAVE_UP &&
        weft_solver_stats(search->solver).stop == WEFT_STOP_DECISIONS)
        search->state = WEFT_STATE_UNFINISHED;
    return search->state;
}

weft_state weft_wave_step(weft_wave *wave, uint64_t budget, weft_error *error) {
    if (!weft_wave_ok(wave, error))
        return WEFT_STATE_FAILED;
    return settle(wave, weft_stepper_run(&wave->search, budget, sample_conflict), error);
}

weft_state weft_wave_solve(weft_wave *wave, weft_error *error) {
    return weft_wave_step(wave, WEFT_UNLIMITED, error);
}

weft_state weft_wave_propagate(weft_wave *wave, weft_error *error) {
    if (!weft_wave_ok(wave, error))
        return WEFT_STATE_FAILED;
    return settle(wave, weft_solver_propagate(wave->search.solver), error);
}

// A decision is a unit of work, so the least budget stops right after one.
weft_state weft_wave_decide(weft_wave *wave, weft_error *error) {
    if (!weft_wave_ok(wave, error))
        return WEFT_STATE_FAILED;
    weft_solver *solver = wave->search.solver;
    uint64_t before = weft_solver_stats(solver).decisions;
    weft_outcome outcome = WEFT_RUNNING;
    for (uint64_t steps = 1;
         outcome == WEFT_RUNNING && weft_solver_stats(solver).decisions == before; steps++) {
        if (steps % STEPS_PER_LOOK == 0 && weft_handle_interrupted(&wave->search.handle))
            return settle(wave, outcome, error);
        outcome = weft_solver_step(solver, 1);
    }
    return settle(wave, outcome == WEFT_RUNNING ? weft_solver_propagate(solver) : outcome, error);
}

void weft_wave_cancel(weft_wave *wave) {
    if (wave)
        weft_solver_cancel(wave->search.solver);
}

weft_solver *weft_wave_solver(weft_wave *wave) {
    return wave ? wave->search.solver : NULL;
}
