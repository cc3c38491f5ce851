// Making a solver, resetting it and reading it.
#include "solver.h"
#include "kernels.h"

enum { DEFAULT_HISTORY = 32, WIDE_HORIZON = 32, HORIZON_PER_WORD = 8 };

#define FALL_BACK(field, last_resort) \
    (options.field = options.field ? options.field : model->field ? model->field : (last_resort))

static weft_options with_defaults(weft_options options, const weft_options *model) {
    FALL_BACK(seed, 0);
    FALL_BACK(propagation, WEFT_PROPAGATE_FULL);
    FALL_BACK(var_order, WEFT_VARS_ACTIVITY);
    FALL_BACK(value_order, WEFT_VALUES_SAVED);
    FALL_BACK(recovery, WEFT_RECOVER_ADAPT);
    FALL_BACK(history, DEFAULT_HISTORY);
    FALL_BACK(work_limit, WEFT_UNLIMITED);
    FALL_BACK(decision_limit, WEFT_UNLIMITED);
    FALL_BACK(conflict_limit, WEFT_UNLIMITED);
    options.time_limit = options.time_limit != 0 ? options.time_limit : model->time_limit;
    options.effort = options.effort != 0 ? options.effort : model->effort != 0 ? model->effort : 1;
    options.scalar |= model->scalar;
    options.branch_and_bound |= model->branch_and_bound;
    return options;
}

static bool check_options(const weft_options *options, weft_pool *pool) {
    if (options->propagation > WEFT_PROPAGATE_FULL || options->var_order > WEFT_VARS_ACTIVITY ||
        options->value_order > WEFT_VALUES_SEEDED || options->recovery > WEFT_RECOVER_ADAPT)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "an option of the solver has no such value");
    if (!(options->time_limit >= 0))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "a time limit cannot be negative");
    if (!(options->effort > 0 && options->effort <= WEFT_MAX_EFFORT))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "the effort must be above 0, and at most %d",
                              WEFT_MAX_EFFORT);
    return WEFT_POOL_CHECK_RESERVED(pool, weft_options, options);
}

static const kernels *best_kernels(const weft_options *options) {
#ifdef WEFT_BUILD_AVX2
    if (!options->scalar && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt"))
        return &weft_kernels_avx2;
#endif
    (void)options;
    return &weft_kernels;
}

static bool allocate(weft_solver *solver) {
    weft_store *store = &solver->store;
    weft_pool *pool = store->pool;
    size_t var_count = store->model->var_count;
    store->words = weft_alloc_words(pool, store->model->word_count);
    store->trail.logged_in = WEFT_NEW(pool, uint32_t, var_count);
    solver->root.offset_of = weft_resize(pool, NULL, var_count, sizeof(uint32_t));
    if (weft_pool_error(pool))
        return false;
    weft_store_fill(store);
    if (weft_queue_init(&solver->queue, store) && weft_steering_init(solver))
        solver->schedule = weft_schedule_new(solver);
    return solver->schedule != NULL;
}

// With a nearer horizon, conflicts cost more than propagating would have. Narrow domains gain only
// a quarter or so. That is not worth it where constraints steer by the domains, nor where starting
// again is dear.
static uint32_t nearest_horizon(const weft_solver *solver) {
    const weft_model *model = solver->store.model;
    if (model->most_words > 2)
        return WIDE_HORIZON;
    uint32_t horizon = HORIZON_PER_WORD * (uint32_t)model->most_words;
    const var_block *block = model->blocks.items;
    bool pays = model->blocks.count == 1 && block->max - block->min >= 2 * horizon &&
                solver->queue.steerers.count == 0 && model->var_count < LEAST_DEAR_VARS;
    return pays ? horizon : 0;
}

weft_solver *weft_solver_new(const weft_model *model, const weft_options *options,
                             weft_error *error) {
    if (!weft_pool_ok(model ? model->pool : NULL, error) || !model)
        return NULL;
    weft_pool *pool = weft_pool_new(weft_pool_allocator(model->pool));
    weft_solver *solver = pool ? WEFT_NEW(pool, weft_solver, 1) : NULL;
    if (solver) {
        weft_store *store = &solver->store;
        *store = (weft_store){.model = model, .pool = pool, .trail.round = 1};
        store->options = with_defaults(options ? *options : (weft_options){0}, &model->defaults);
        store->kernels = best_kernels(&store->options);
        atomic_init(&solver->cancelled, false);
        if (check_options(&store->options, pool) && allocate(solver)) {
            bool level_named = (options && options->propagation) || model->defaults.propagation;
            solver->nearest_horizon = level_named ? 0 : nearest_horizon(solver);
            weft_solver_reset(solver, store->options.seed);
        }
    }
    if (weft_pool_ok(pool, error))
        return solver;
    weft_pool_free(pool);
    return NULL;
}

void weft_solver_free(weft_solver *solver) {
    if (solver)
        weft_pool_free(solver->store.pool);
}

void weft_search_reset(weft_solver *solver, bool new_seed) {
    if (solver->failures)
        memset(solver->failures, 0, solver->store.model->var_count * sizeof *solver->failures);
    solver->best_relaxed.broken.count = 0;
    solver->schedule->reset(solver->schedule, solver, new_seed);
    weft_history_drop_nogoods(solver);
}

void weft_solver_reset(weft_solver *solver, uint64_t seed) {
    weft_store *store = &solver->store;
    if (solver->outcome == WEFT_FAILED)
        return;
    atomic_store(&solver->cancelled, false);
    solver->outcome = WEFT_RUNNING;
    solver->stats = (weft_stats){.conflict_var = WEFT_NONE, .conflict_constraint = WEFT_NONE};
    solver->enumerating = solver->attended = false;
    solver->paused_at = 0;
    solver->replay.count = solver->replayed = 0;
    bool same_root =
        !solver->root.updated && (seed == store->options.seed || !store->model->seeded);
    store->options.seed = store->random.state = seed;
    forget_conflict(store);
    weft_search_reset(solver, true);
    if (solver->root.state == ROOT_READY && same_root) {
        store->work = solver->root.work;
        weft_root_return(solver);
    } else {
        store->work = 0;
        solver->root.state = ROOT_STALE;
    }
}

void weft_solver_cancel(weft_solver *solver) {
    atomic_store(&solver->cancelled, true);
}

int64_t weft_solver_value(const weft_solver *solver, weft_var var) {
    return weft_min(&solver->store, var);
}

const weft_store *weft_solver_store(const weft_solver *solver) {
    return &solver->store;
}

size_t weft_solver_decided(const weft_solver *solver) {
    size_t decided = 0;
    for (weft_var var = 0; var < solver->store.model->var_count; var++)
        decided += weft_is_decided(&solver->store, var);
    return decided;
}

weft_stats weft_solver_stats(const weft_solver *solver) {
    weft_stats stats = solver->stats;
    stats.work = solver->store.work;
    if (stats.conflict_constraint != WEFT_NONE)
        stats.conflict_constraint = first_part(solver->store.model, stats.conflict_constraint);
    return stats;
}

int64_t weft_solver_cost(const weft_solver *solver, weft_constraint constraint) {
    const queue *work = &solver->queue;
    if (solver->stats.solutions == 0)
        return 0;
    return constraint == WEFT_NONE    ? work->cost
           : constraint < work->count ? work->runners[constraint].cost
                                      : 0;
}

const void *weft_solver_state(const weft_solver *solver, weft_constraint constraint) {
    return solver->queue.runners[constraint].state;
}

const weft_error *weft_solver_error(const weft_solver *solver) {
    return weft_pool_error(solver->store.pool);
}
