// Finds the constraints that a change concerns, and puts them in line.
#include "queue.h"

static run_mode mode_at(weft_propagation level, const weft_propagator *propagator) {
    if (!propagator->propagate)
        return RUN_CHECK;
    if (level == WEFT_PROPAGATE_FULL || propagator->knows_levels)
        return RUN_INCREMENTAL;
    return level == WEFT_PROPAGATE_FORWARD ? RUN_FROM_SCRATCH : RUN_CHECK;
}

static weft_wake wake_in(run_mode mode, const weft_constraint_def *def) {
    if (def->wake == WEFT_WAKE_NEVER && (mode != RUN_CHECK || !def->propagator->propagate))
        return WEFT_WAKE_NEVER;
    if (mode != RUN_INCREMENTAL)
        return WEFT_WAKE_ON_DECIDED;
    return def->vars ? def->wake : WEFT_WAKE_ON_CHANGE;
}

static bool start_runner(queue *work, weft_store *store, runner *started,
                         const weft_constraint_def *def) {
    const weft_propagator *propagator = def->propagator;
    run_mode mode = mode_at(store->options.propagation, propagator);
    *started = (runner){
        .def = def,
        .propagator = propagator,
        .line = (uint8_t)WEFT_MAX(propagator->priority - WEFT_PRIORITY_EARLY, 0),
        .wake = (uint8_t)wake_in(mode, def),
        .mode = (uint8_t)mode,
        .enabled = true,
        .wants_changes = propagator->wants_changes && mode == RUN_INCREMENTAL,
    };
    if (propagator->create) {
        weft_call call = plain_call(started, store);
        started->state = propagator->create(&call);
        if (!started->state)
            return weft_pool_fail(store->pool, WEFT_ERROR_MEMORY, "out of memory");
    }
    bool is_range = !def->vars && started->wake != WEFT_WAKE_NEVER;
    bool undoes = propagator->undo && mode == RUN_INCREMENTAL;
    bool final = started->wake == WEFT_WAKE_NEVER && (!propagator->propagate || propagator->cost);
    return (!final || WEFT_PUSH(store->pool, work->final, started)) &&
           (!propagator->cost || WEFT_PUSH(store->pool, work->preferences, started)) &&
           (!is_range || WEFT_PUSH(store->pool, work->ranges, started)) &&
           (!propagator->rebuild || WEFT_PUSH(store->pool, work->stateful, started)) &&
           (!propagator->enter || WEFT_PUSH(store->pool, work->phased, started)) &&
           (!undoes || WEFT_PUSH(store->pool, work->undoers, started));
}

static size_t watched_count(const runner *watching) {
    return watching->def->vars && watching->wake != WEFT_WAKE_NEVER && !watching->adopted
               ? watching->def->count
               : 0;
}

void weft_queue_index(queue *work, const weft_store *store) {
    size_t var_count = store->model->var_count;
    uint32_t *starts = work->watch_starts;
    if (!starts)
        return;
    memset(starts, 0, (var_count + 1) * sizeof *starts);
    for (size_t k = 0; k < work->count; k++)
        for (size_t position = watched_count(&work->runners[k]); position-- > 0;)
            starts[work->runners[k].def->vars[position]]++;
    for (size_t var = 0; var < var_count; var++)
        starts[var + 1] += starts[var];
    // Each start is now its list's end, and moves back as the list is filled.
    for (size_t k = work->count; k-- > 0;)
        for (size_t position = watched_count(&work->runners[k]); position-- > 0;)
            work->watchers[--starts[work->runners[k].def->vars[position]]] = (watcher){
                (weft_constraint)k, position & (WEFT_MAX_VARS - 1), work->runners[k].wake & 0xfU};
}

static bool index_watchers(queue *work, weft_store *store) {
    uint64_t total = 0;
    for (size_t k = 0; k < work->count; k++)
        total += watched_count(&work->runners[k]);
    if (total == 0)
        return true;
    if (total > UINT32_MAX)
        return weft_pool_fail(store->pool, WEFT_ERROR_LIMIT, "the constraints are too large");
    work->watch_starts = WEFT_NEW(store->pool, uint32_t, (size_t)store->model->var_count + 1);
    work->watchers = WEFT_NEW(store->pool, watcher, (size_t)total);
    if (!work->watch_starts || !work->watchers)
        return false;
    weft_queue_index(work, store);
    return true;
}

bool weft_queue_init(queue *work, weft_store *store) {
    const weft_model *model = store->model;
    for (size_t line = 0; line < PRIORITIES; line++)
        work->lines[line].end = &work->lines[line].first;
    work->count = model->constraints.count;
    work->runners = WEFT_NEW(store->pool, runner, work->count);
    if (!work->runners)
        return false;
    for (size_t k = 0; k < work->count; k++)
        if (!start_runner(work, store, &work->runners[k], &model->constraints.items[k].def))
            return false;
    return index_watchers(work, store);
}

// Adds the positions of those variables that are in a range's scope to its inbox.
static size_t fill_inbox(weft_store *store, runner *range, const weft_var *vars, size_t count) {
    if (!WEFT_RESERVE(store->pool, range->inbox, range->inbox.count + count))
        return 0;
    uint32_t *positions = range->inbox.items + range->inbox.count;
    uint32_t first = range->def->first, size = (uint32_t)range->def->count;
    size_t added = 0;
    for (size_t k = 0; k < count; k++) {
        positions[added] = vars[k] - first;
        added += vars[k] - first < size;
    }
    range->inbox.count += added;
    return added;
}

static bool decides_any(const weft_store *store, const runner *range, const weft_var *vars,
                        size_t count) {
    for (size_t k = 0; k < count; k++)
        if (vars[k] - range->def->first < range->def->count && weft_is_decided(store, vars[k]))
            return true;
    return false;
}

WEFT_OUTLINE void wake_range(queue *work, weft_store *store, runner *range) {
    const weft_var *vars = store->trail.vars.items + work->announced.vars;
    size_t count = store->trail.vars.count - work->announced.vars;
    bool woken = range->wake == WEFT_WAKE_ON_DECIDED ? decides_any(store, range, vars, count)
                                                     : fill_inbox(store, range, vars, count) > 0;
    if (woken)
        queue_add(work, range);
}

// The strongest kind of wake that the change answers to.
static weft_wake kind_of_change(const var_block *block, const uint64_t *earlier,
                                const uint64_t *domain) {
    if (domain_is_decided(block, domain))
        return WEFT_WAKE_ON_DECIDED;
    bool same_bounds = domain_min(block, domain) == domain_min(block, earlier) &&
                       domain_max(block, domain) == domain_max(block, earlier);
    return same_bounds ? WEFT_WAKE_ON_CHANGE : WEFT_WAKE_ON_BOUNDS;
}

static void wake_watchers(queue *work, weft_store *store, weft_var var, weft_wake change,
                          const runner *spared) {
    for (uint32_t k = work->watch_starts[var]; k < work->watch_starts[var + 1]; k++) {
        runner *watching = &work->runners[work->watchers[k].constraint];
        if (work->watchers[k].wake > change || watching == spared || !watching->enabled)
            continue;
        if (watching->wants_changes)
            (void)WEFT_PUSH(store->pool, watching->inbox, work->watchers[k].position);
        queue_add(work, watching);
    }
}

WEFT_OUTLINE void wake_listed(queue *work, weft_store *store, const runner *spared) {
    const trail *log = &store->trail;
    const uint64_t *earlier = log->domains.items + work->announced.domains;
    for (size_t k = work->announced.vars; k < log->vars.count; k++) {
        weft_var var = log->vars.items[k];
        const var_block *block = block_of(store->model, var);
        if (work->watch_starts[var] < work->watch_starts[var + 1])
            wake_watchers(work, store, var,
                          kind_of_change(block, earlier, domain_of(store, block, var)), spared);
        earlier += block->words;
    }
}

void weft_queue_announce(queue *work, weft_store *store) {
    const trail *log = &store->trail;
    const runner *spared =
        work->latest && work->latest->propagator->idempotent ? work->latest : NULL;
    work->latest = NULL;
    if (log->vars.count == work->announced.vars)
        return;
    for (size_t k = 0; k < work->ranges.count; k++)
        if (work->ranges.items[k] != spared && work->ranges.items[k]->enabled)
            wake_range(work, store, work->ranges.items[k]);
    if (work->watchers)
        wake_listed(work, store, spared);
    work->announced = trail_here(log);
}

void weft_queue_deliver(queue *work, weft_store *store, const weft_var *vars, size_t count) {
    for (size_t k = 0; count > 0 && k < work->ranges.count; k++) {
        runner *range = work->ranges.items[k];
        if (range->enabled && fill_inbox(store, range, vars, count) > 0)
            queue_add(work, range);
    }
    for (size_t k = 0; work->watchers && k < count; k++)
        for (uint32_t w = work->watch_starts[vars[k]]; w < work->watch_starts[vars[k] + 1]; w++) {
            runner *watching = &work->runners[work->watchers[w].constraint];
            if (watching->enabled &&
                WEFT_PUSH(store->pool, watching->inbox, work->watchers[w].position))
                queue_add(work, watching);
        }
}

void weft_queue_deliver_final(queue *work, weft_store *store, const weft_var *vars, size_t count) {
    for (size_t k = 0; count > 0 && k < work->final.count; k++) {
        runner *told = work->final.items[k];
        if (!told->enabled || (!told->def->vars && fill_inbox(store, told, vars, count) == 0))
            continue;
        told->from_scratch = told->def->vars != NULL;
        queue_add(work, told);
    }
}
