// Finds a near miss for a search that gave up, on a solver of its own.
#include <math.h>

#include <weft/near_miss.h>

#include "solver.h"

enum { BUDGET_SHARE = 4, LEAST_BUDGET = 1 << 20, TRIAL_SHARE = 4 };

typedef struct inquiry {
    weft_near_miss miss; // first, so that the caller's pointer leads back here
    const weft_solver *stuck;
    weft_solver *trial; // its pool holds all of this
    WEFT_ARRAY(weft_waived) waived;
} inquiry;

// Preferences would only make a trial longer.
static void copy_switches(const inquiry *job) {
    for (weft_constraint k = 0; k < job->stuck->queue.count; k++) {
        const runner *each = &job->stuck->queue.runners[k];
        if (!each->def->continues || each->propagator->cost)
            weft_solver_enable(job->trial, k, each->enabled && !each->propagator->cost);
    }
}

static void start_trial(inquiry *job) {
    job->waived.count = job->trial->root.pins.count = 0;
    job->trial->root.state = ROOT_STALE;
    copy_switches(job);
}

static void waive(inquiry *job, weft_constraint constraint) {
    if (!job->trial->queue.runners[constraint].enabled)
        return;
    weft_solver_enable(job->trial, constraint, false);
    (void)WEFT_PUSH(job->trial->store.pool, job->waived,
                    (weft_waived){.constraint = constraint, .var = WEFT_NONE});
}

static weft_outcome run_trial(const inquiry *job) {
    if (weft_is_interrupted(&job->trial->interrupt))
        return WEFT_RUNNING;
    weft_solver_reset(job->trial, job->stuck->store.options.seed);
    return weft_solver_solve(job->trial);
}

// The search never checked that assignment in full, so the trial does.
static weft_outcome confirm_best_relaxed(inquiry *job) {
    const best_relaxed *best = &job->stuck->best_relaxed;
    const weft_model *model = job->stuck->store.model;
    if (best->broken.count == 0)
        return WEFT_GAVE_UP;
    start_trial(job);
    for (size_t k = 0; k < best->broken.count; k++)
        waive(job, best->broken.items[k]);
    for (weft_var var = 0; var < model->var_count; var++) {
        const var_block *block = block_of(model, var);
        weft_literal pin = {var, WEFT_EQ, domain_min(block, best->words + offset_of(block, var))};
        (void)WEFT_PUSH(job->trial->store.pool, job->trial->root.pins, pin);
    }
    return run_trial(job);
}

static weft_outcome solve_without(inquiry *job, weft_constraint suspect) {
    const root *base = &job->stuck->root;
    start_trial(job);
    waive(job, suspect);
    for (size_t k = 0; k < base->pins.count; k++)
        (void)WEFT_PUSH(job->trial->store.pool, job->trial->root.pins, base->pins.items[k]);
    return job->waived.count > 0 ? run_trial(job) : WEFT_GAVE_UP;
}

// Constraints that can name a bound are tried first, each time from that of the latest conflict on.
static weft_outcome try_suspects(inquiry *job, weft_constraint first, uint64_t budget) {
    const queue *work = &job->stuck->queue;
    weft_constraint latest = weft_solver_stats(job->stuck).conflict_constraint;
    size_t count = work->count - WEFT_MIN(first, work->count);
    size_t start = latest != WEFT_NONE && latest >= first ? latest - first : 0;
    uint64_t spent = 0;
    for (size_t k = 0; count > 0 && k < 2 * count && spent < budget; k++) {
        weft_constraint suspect = first + (weft_constraint)((start + k) % count);
        const runner *tried = &work->runners[suspect];
        if (tried->def->continues || (tried->propagator->loosen != NULL) != (k < count))
            continue;
        weft_outcome outcome = solve_without(job, suspect);
        if (outcome != WEFT_GAVE_UP && outcome != WEFT_IMPOSSIBLE)
            return outcome;
        spent += job->trial->store.work + job->trial->store.model->var_count + work->count;
    }
    return WEFT_GAVE_UP;
}

// A bound is given only if no other part of the constraint fails.
static void describe(weft_solver *trial, weft_waived *waived) {
    const runner *part = &trial->queue.runners[waived->constraint];
    size_t failed = 0;
    do {
        weft_call call = plain_call(part, &trial->store);
        call.from_scratch = true;
        forget_conflict(&trial->store);
        if (part->propagator->rebuild)
            part->propagator->rebuild(&call);
        if (part->propagator->check(&call))
            continue;
        waived->var = trial->store.conflict_var;
        waived->reason = trial->store.conflict_reason;
        waived->bound = failed++ == 0 && part->propagator->loosen ? part->propagator->loosen(&call)
                                                                  : (weft_bound){0};
    } while (++part < trial->queue.runners + trial->queue.count && part->def->continues);
}

static void inquire(inquiry *job, weft_constraint first, uint64_t budget) {
    weft_outcome outcome = confirm_best_relaxed(job);
    job->trial->store.options.work_limit = budget / TRIAL_SHARE;
    if (outcome == WEFT_GAVE_UP || outcome == WEFT_IMPOSSIBLE)
        outcome = try_suspects(job, first, budget);
    if (outcome != WEFT_SOLVED)
        return;
    for (size_t k = 0; k < job->waived.count; k++)
        describe(job->trial, &job->waived.items[k]);
    job->miss = (weft_near_miss){job->waived.items, job->waived.count, job->trial};
}

weft_near_miss *weft_solver_near_miss(const weft_solver *solver, weft_constraint first,
                                      const weft_interrupt *interrupt, weft_error *error) {
    weft_options options = solver->store.options;
    options.work_limit = options.decision_limit = options.conflict_limit = WEFT_UNLIMITED;
    options.time_limit = INFINITY;
    weft_solver *trial = weft_solver_new(solver->store.model, &options, error);
    if (!trial)
        return NULL;
    weft_solver_set_interrupt(trial, interrupt);
    inquiry *job = WEFT_NEW(trial->store.pool, inquiry, 1);
    if (job) {
        *job = (inquiry){.stuck = solver, .trial = trial};
        inquire(job, first, WEFT_MAX(solver->store.work / BUDGET_SHARE, LEAST_BUDGET));
    }
    if (weft_pool_ok(trial->store.pool, error) && job)
        return &job->miss;
    weft_solver_free(trial);
    return NULL;
}

void weft_near_miss_free(weft_near_miss *miss) {
    if (miss)
        weft_solver_free(((inquiry *)miss)->trial);
}
