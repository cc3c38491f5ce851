// Lists a variable's neighbourhood.
#include "neighborhood.h"

// A neighbourhood that could have gone this many steps further has had its piece of the model to
// itself for several scales.
enum { IDLE_STEPS = 32 };

enum { TRIES_PER_VAR = 4 };

bool weft_neighborhood_init(neighborhood *made, weft_store *store) {
    size_t var_count = store->model->var_count;
    *made = (neighborhood){.vars = weft_resize(store->pool, NULL, var_count, sizeof(weft_var)),
                           .listed = WEFT_NEW(store->pool, uint64_t, var_count / 64 + 1)};
    return made->vars && made->listed;
}

static void add_scope(neighborhood *found, const weft_constraint_def *def) {
    for (size_t position = 0; position < def->count; position++) {
        weft_var var = scope_var(def, position);
        if (!weft_bits_has(found->listed, var)) {
            weft_bits_add(found->listed, var);
            found->vars[found->count++] = var;
        }
    }
}

static void add_neighbors(neighborhood *found, const weft_solver *solver, weft_var var) {
    const queue *work = &solver->queue;
    for (size_t k = 0; k < work->ranges.count; k++) {
        const weft_constraint_def *def = work->ranges.items[k]->def;
        if (var - def->first < def->count && found->count < solver->store.model->var_count)
            add_scope(found, def);
    }
    if (work->watchers)
        for (uint32_t k = work->watch_starts[var]; k < work->watch_starts[var + 1]; k++)
            add_scope(found, work->runners[work->watchers[k].constraint].def);
}

// By default, variables are one step apart if they share a constraint.
static void list_by_constraints(neighborhood *found, const weft_solver *solver, weft_var centre,
                                uint32_t radius) {
    found->count = 0;
    add_scope(found, &(weft_constraint_def){.first = centre, .count = 1});
    for (size_t next = 0; radius > 0 && next < found->count; radius--)
        for (size_t end = found->count; next < end; next++)
            add_neighbors(found, solver, found->vars[next]);
    // A growing patch must become the whole model at last, or a proof would never get its turn.
    if (radius > IDLE_STEPS)
        add_scope(found, &(weft_constraint_def){.count = solver->store.model->var_count});
    for (size_t k = 0; k < found->count; k++)
        weft_bits_remove(found->listed, found->vars[k]);
}

void weft_neighborhood_list(neighborhood *found, weft_solver *solver, weft_var centre,
                            uint32_t radius) {
    const weft_model *model = solver->store.model;
    if (model->neighborhood)
        found->count = model->neighborhood(model->neighborhood_data, centre, radius, found->vars);
    else
        list_by_constraints(found, solver, centre, radius);
    solver->store.work += found->count;
}

// The scope of a random constraint on the variable, or else all variables.
static weft_constraint_def draw_scope(weft_solver *solver, weft_var var) {
    const queue *work = &solver->queue;
    uint32_t first = work->watchers ? work->watch_starts[var] : 0;
    size_t listed = work->watchers ? work->watch_starts[var + 1] - first : 0;
    uint64_t drawn = weft_random_below(&solver->store.random, listed + work->ranges.count + 1);
    if (drawn < listed)
        return *work->runners[work->watchers[first + drawn].constraint].def;
    const runner *range =
        drawn - listed < work->ranges.count ? work->ranges.items[drawn - listed] : NULL;
    if (range && var - range->def->first < range->def->count)
        return *range->def;
    return (weft_constraint_def){.count = solver->store.model->var_count};
}

void weft_neighborhood_sample(neighborhood *found, weft_solver *solver, weft_var centre,
                              size_t count) {
    weft_random *random = &solver->store.random;
    found->count = 0;
    add_scope(found, &(weft_constraint_def){.first = centre, .count = 1});
    for (size_t tries = 0; found->count < count && tries < TRIES_PER_VAR * count; tries++) {
        weft_constraint_def scope =
            draw_scope(solver, found->vars[weft_random_below(random, found->count)]);
        weft_var var = scope_var(&scope, (size_t)weft_random_below(random, scope.count));
        add_scope(found, &(weft_constraint_def){.first = var, .count = 1});
        solver->store.work++;
    }
    for (size_t k = 0; k < found->count; k++)
        weft_bits_remove(found->listed, found->vars[k]);
}
