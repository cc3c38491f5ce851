// Winds a search back through its deductions, and tries each explanation against all assignments.
#include "explanations.h"

#include <check.h>

#include "../../csp/search/learn/learner.h"

// Of a constraint with more assignments than this, as many are drawn at random.
enum { MOST_TRIED = 3000, MOST_CANDIDATES = 80 };

typedef struct candidates {
    weft_var var;
    int64_t values[MOST_CANDIDATES];
    size_t count;
} candidates;

typedef struct trial {
    instance *it;
    weft_solver *solver, *judge; // the second only checks assignments
    const runner *author;
    // What is explained: that this variable has left its domain for `after`. WEFT_NONE for a
    // conflict.
    weft_var var;
    uint64_t after[WEFT_NARROW_VALUES / 64];
    const uint64_t *before;
} trial;

static bool facts_allow(const weft_store *store, weft_var var, int64_t value) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *fact = fact_of(store, block, 2 * var);
    if (!block->wide)
        return !weft_bits_has(fact, (size_t)(value - block->min));
    return value >= block->min + (int64_t)fact[0] && value <= block->max - (int64_t)fact[1];
}

static bool facts_are_true(const weft_store *store) {
    for (weft_var var = 0; var < store->model->var_count; var++) {
        const var_block *block = block_of(store->model, var);
        if (block->wide ? !facts_allow(store, var, weft_min(store, var)) ||
                              !facts_allow(store, var, weft_max(store, var))
                        : weft_bits_meet(domain_of(store, block, var),
                                         fact_of(store, block, 2 * var), block->words))
            return false;
    }
    return true;
}

static void offer(const trial *held, candidates *list, int64_t value) {
    const weft_store *store = &held->solver->store;
    const var_block *block = block_of(store->model, list->var);
    if (value < block->min || value > block->max || !facts_allow(store, list->var, value) ||
        list->count == MOST_CANDIDATES)
        return;
    if (list->var == held->var && (domain_has(block, held->after, value) ||
                                   (!block->wide && !domain_has(block, held->before, value))))
        return;
    list->values[list->count++] = value;
}

// All the values of a small range. Of a large one, those that brute force uses and those at the
// edges of the facts.
static candidates candidates_of(const trial *held, weft_var var) {
    const weft_store *store = &held->solver->store;
    const var_block *block = block_of(store->model, var);
    candidates list = {.var = var};
    if (block->max - block->min < MOST_CANDIDATES / 2) {
        for (int64_t value = block->min; value <= block->max; value++)
            offer(held, &list, value);
        return list;
    }
    const uint64_t *fact = fact_of(store, block, 2 * var);
    offer(held, &list, block->min + (block->wide ? (int64_t)fact[0] : 0));
    offer(held, &list, block->max - (block->wide ? (int64_t)fact[1] : 0));
    for (const column *each = held->it->columns; each < held->it->columns + held->it->column_count;
         each++)
        for (size_t k = 0; each->var == var && k < WEFT_MIN(each->values.count, 8); k++)
            offer(held, &list, each->values.items[k]);
    return list;
}

static void set_value(weft_store *store, weft_var var, int64_t value) {
    const var_block *block = block_of(store->model, var);
    uint64_t *domain = domain_of(store, block, var);
    if (block->wide)
        domain[0] = domain[1] = (uint64_t)value;
    else
        weft_bits_range(domain, block->words, (size_t)(value - block->min),
                        (size_t)(value - block->min) + 1);
}

// Whether all the parts of the author's constraint that have no other variables accept the values.
static bool judge_accepts(const trial *held) {
    const queue *work = &held->judge->queue;
    const runner *own = &work->runners[held->author - held->solver->queue.runners];
    const runner *part =
        &work->runners[first_part(held->it->model, (weft_constraint)(own - work->runners))];
    do {
        weft_call call = plain_call(part, &held->judge->store);
        bool same_scope = part->def->count == own->def->count;
        for (size_t k = 0; same_scope && k < own->def->count; k++)
            same_scope = scope_var(part->def, k) == scope_var(own->def, k);
        if (same_scope && !part->propagator->check(&call))
            return false;
    } while (++part < work->runners + work->count && part->def->continues);
    return true;
}

static bool has_counterexample(const trial *held) {
    const weft_constraint_def *def = held->author->def;
    candidates lists[2 * MAX_SCOPE];
    size_t count = 0;
    uint64_t total = 1;
    for (weft_var var = 0; var < held->it->model->var_count; var++)
        for (size_t k = 0; k < def->count; k++)
            if (scope_var(def, k) == var) {
                lists[count] = candidates_of(held, var);
                total = WEFT_MIN(total * lists[count].count, UINT32_MAX);
                count++;
                break;
            }
    for (uint64_t tried = 0; tried < WEFT_MIN(total, MOST_TRIED); tried++) {
        uint64_t digits = total > MOST_TRIED ? weft_random_next(&held->it->random) : tried;
        for (const candidates *list = lists; list < lists + count; digits /= list++->count)
            set_value(&held->judge->store, list->var, list->values[digits % list->count]);
        if (judge_accepts(held))
            return true;
    }
    return false;
}

static bool explanation_holds(const trial *held, weft_error *fault) {
    weft_store *store = &held->solver->store;
    bool is_true = facts_are_true(store), suffices = is_true && !has_counterexample(held);
    weft_conflict_set_clear(store);
    return suffices ||
           weft_error_set(fault, WEFT_ERROR_INPUT, "the explanation of %s about variable %d %s",
                          held->author->propagator->name, (int)held->var,
                          is_true ? "is not enough" : "is false");
}

// Returns whether it ended in a conflict.
static bool dive(instance *it, weft_solver *solver, bool *decided) {
    weft_store *store = &solver->store;
    for (int tries = 0; tries < 30; tries++) {
        weft_var var = (weft_var)weft_random_below(&it->random, store->model->var_count);
        int64_t min = weft_min(store, var), max = weft_max(store, var);
        if (min == max)
            continue;
        weft_literal decision = {
            var,
            (weft_relation)random_between(
                &it->random, block_of(store->model, var)->wide ? WEFT_LE : WEFT_EQ, WEFT_GE),
            weft_next(store, var, random_between(&it->random, min - 1, max - 1))};
        if (literal_fails(store, decision) || literal_fails(store, weft_negated(decision)))
            continue;
        decided[store->trail.vars.count] = true;
        weft_history_decide(solver, decision);
        progress made = PROGRESS_PAUSED;
        while (made == PROGRESS_PAUSED && store->trail.vars.count < MOST_TRIED)
            made = weft_queue_run(&solver->queue, store);
        if (made != PROGRESS_FIXPOINT)
            return made == PROGRESS_CONFLICT;
    }
    return false;
}

static bool entry_holds(trial *held, trail_mark *wound, bool is_decision, weft_error *fault) {
    weft_store *store = &held->solver->store;
    const record *change = &store->trail.records.items[wound->vars - 1];
    held->var = store->trail.vars.items[wound->vars - 1];
    const var_block *block = block_of(store->model, held->var);
    held->before = domain_of(store, block, held->var);
    memcpy(held->after, held->before, block->words * sizeof *held->after);
    weft_trail_wind_back(store, wound);
    if (is_decision || !held->solver->queue.runners[change->author].propagator->explain)
        return true;
    held->author = &held->solver->queue.runners[change->author];
    if (block->wide) {
        weft_because(store, (weft_literal){held->var, change->upper ? WEFT_LE : WEFT_GE,
                                           (int64_t)held->after[change->upper]});
        held->after[!change->upper] = (uint64_t)(change->upper ? block->min : block->max);
    } else {
        weft_bits_minus(store->conflict->spare, held->before, held->after, block->words);
        weft_because_lost(store, held->var, store->conflict->spare);
    }
    weft_explain_entry(held->solver, wound->vars);
    return explanation_holds(held, fault);
}

static bool run_trial(trial *held, weft_error *fault) {
    weft_solver *solver = held->solver;
    weft_store *store = &solver->store;
    if (weft_solver_propagate(solver) != WEFT_RUNNING || store->model->var_count == 0)
        return true;
    ck_assert(weft_nogoods_open(&solver->nogoods, store));
    memset(store->trail.latest, 0xff, store->model->var_count * sizeof *store->trail.latest);
    store->recording = true;
    bool decided[2 * MOST_TRIED] = {false};
    if (dive(held->it, solver, decided) && solver->queue.latest->propagator->explain) {
        held->author = solver->queue.latest;
        weft_explain_conflict(solver, held->author);
        if (!explanation_holds(held, fault))
            return false;
    }
    // Bounds that creep make many deductions of one kind.
    for (trail_mark wound = trail_here(&store->trail); wound.vars > 0;)
        if (!entry_holds(held, &wound, decided[wound.vars - 1] || wound.vars > 200, fault))
            return false;
    return true;
}

bool explanations_hold(instance *it, weft_error *fault) {
    weft_options options = {.recovery = WEFT_RECOVER_LEARN};
    trial held = {it, weft_solver_new(it->model, &options, fault),
                  weft_solver_new(it->model, &options, fault), .var = WEFT_NONE};
    bool hold = held.solver && held.judge && run_trial(&held, fault);
    weft_solver_free(held.solver);
    weft_solver_free(held.judge);
    return hold;
}
