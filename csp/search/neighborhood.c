// Lists a variable's neighbourhood.
#include "neighborhood.h"

// A neighbourhood that could have gone this many steps further has had its piece of the model to
// itself for several scales.
enum { IDLE_STEPS = 32 };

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
