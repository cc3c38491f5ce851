// What a setter asks of its solvers.
#include "setter.h"

// That is enough to prove most clues needless. One that takes more would make a puzzle too hard to
// enjoy.
enum { WORK_PER_CLUE = 300000, WORK_PER_VARIABLE = 100 };

weft_solver *weft_setter_solver(setter *job, const weft_model *model, const weft_options *options) {
    weft_error error;
    weft_solver *solver = weft_solver_new(model, options, &error);
    if (solver)
        weft_solver_set_interrupt(solver, &job->wanted->interrupt);
    else
        weft_pool_fail(job->pool, error.status, "%s", error.message);
    return solver;
}

bool weft_setter_check(setter *job, const weft_puzzle *rules) {
    uint64_t work = WORK_PER_CLUE + WORK_PER_VARIABLE * weft_model_var_count(rules->model);
    weft_solver *solver =
        weft_setter_solver(job, rules->model, &(weft_options){.work_limit = work});
    if (!solver)
        return false;
    job->work += job->checker ? weft_solver_stats(job->checker).work + work / 8 : 0;
    weft_solver_free(job->checker);
    job->checker = solver;
    job->rules = rules;
    return true;
}

void weft_add_slots(setter *job, weft_var first, uint32_t width, uint32_t height,
                    const declaration *array) {
    clue_symmetry symmetry = job->wanted->symmetry;
    bool flips_x = symmetry == HALF_TURN || symmetry == LEFT_RIGHT ||
                   (symmetry == TOP_BOTTOM && height == 1),
         flips_y = symmetry == HALF_TURN || symmetry == TOP_BOTTOM;
    uint32_t start = (uint32_t)job->slots.count;
    for (uint32_t k = 0; k < width * height; k++) {
        uint32_t x = flips_x ? width - 1 - k % width : k % width,
                 y = flips_y ? height - 1 - k / width : k / width;
        (void)WEFT_PUSH(job->pool, job->slots, (slot){first + k, start + y * width + x, array});
    }
}

void weft_add_pin(setter *job, weft_literal pin) {
    (void)WEFT_PUSH(job->pool, job->pins, pin);
}

void weft_pin_rules(setter *job) {
    job->pins.count = 0;
    for (size_t k = 0; k < job->rules->clue_count; k++)
        weft_add_pin(job, job->rules->clues[k]);
}

void weft_pin_clues(setter *job) {
    if (job->model && job->model->declared->is_loose)
        weft_drafter_update(job);
    weft_pin_rules(job);
    WEFT_EACH (each, job->slots)
        if (job->now.is_given[each->var])
            weft_add_pin(job, (weft_literal){each->var, WEFT_EQ, job->now.values[each->var]});
}

void weft_setter_start(setter *job, weft_solver *solver, uint64_t seed) {
    weft_error error;
    job->work += weft_solver_stats(solver).work + weft_model_var_count(job->rules->model);
    if (weft_solver_start_with_clues(solver, job->pins.items, job->pins.count, seed, &error) ==
        WEFT_FAILED)
        weft_pool_fail(job->pool, error.status, "%s", error.message);
}

// An interrupt is asked for between searches too, which may all be short.
weft_outcome weft_setter_next(setter *job, weft_solver *solver) {
    weft_outcome outcome = is_setting(job) && !weft_is_interrupted(&job->wanted->interrupt)
                               ? weft_solver_next(solver)
                               : WEFT_RUNNING;
    if (outcome == WEFT_FAILED)
        weft_pool_fail(job->pool, WEFT_ERROR_MEMORY, "out of memory");
    if (outcome == WEFT_RUNNING)
        weft_pool_fail(job->pool, WEFT_ERROR_LIMIT, "interrupted");
    return is_setting(job) ? outcome : WEFT_GAVE_UP;
}

static bool shows_present_answer(const setter *job) {
    for (size_t k = 0; k < job->answers.count; k++)
        if (weft_solver_value(job->checker, job->answers.items[k]) !=
            job->now.values[job->answers.items[k]])
            return false;
    return true;
}

weft_outcome weft_find_other(setter *job) {
    weft_pin_clues(job);
    weft_setter_start(job, job->checker, 0);
    weft_outcome outcome = weft_setter_next(job, job->checker);
    if (outcome == WEFT_SOLVED && shows_present_answer(job))
        outcome = weft_setter_next(job, job->checker);
    return outcome == WEFT_EXHAUSTED ? WEFT_IMPOSSIBLE : outcome;
}
