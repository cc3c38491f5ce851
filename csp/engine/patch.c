// Patches: finding a variable's neighbourhood, and retracting it.
#include "search.h"

// A patch that could have gone this many steps further has had its piece of the model to itself
// for several scales.
enum { IDLE_STEPS = 32 };

typedef struct flood {
    weft_var *near;
    uint64_t *listed;
    size_t count, all;
} flood;

static void add_scope(flood *found, const weft_constraint_def *def) {
    for (size_t position = 0; position < def->count; position++) {
        weft_var var = scope_var(def, position);
        if (!weft_bits_has(found->listed, var)) {
            weft_bits_add(found->listed, var);
            found->near[found->count++] = var;
        }
    }
}

static void add_neighbors(flood *found, const queue *work, weft_var var) {
    for (size_t k = 0; k < work->ranges.count; k++) {
        const weft_constraint_def *def = work->ranges.items[k]->def;
        if (var - def->first < def->count && found->count < found->all)
            add_scope(found, def);
    }
    if (work->watchers)
        for (uint32_t k = work->watch_starts[var]; k < work->watch_starts[var + 1]; k++)
            add_scope(found, work->runners[work->watchers[k].constraint].def);
}

// By default, variables are one step apart if they share a constraint.
static size_t list_by_constraints(weft_solver *solver, weft_var centre, uint32_t radius) {
    flood found = {solver->recovery.near, solver->recovery.listed, 0,
                   solver->store.model->var_count};
    add_scope(&found, &(weft_constraint_def){.first = centre, .count = 1});
    for (size_t next = 0; radius > 0 && next < found.count; radius--)
        for (size_t end = found.count; next < end; next++)
            add_neighbors(&found, &solver->queue, found.near[next]);
    // A growing patch must become the whole model at last, or a proof would never get its turn.
    if (radius > IDLE_STEPS)
        add_scope(&found, &(weft_constraint_def){.count = found.all});
    for (size_t k = 0; k < found.count; k++)
        weft_bits_remove(found.listed, found.near[k]);
    return found.count;
}

size_t weft_patch_list(weft_solver *solver, weft_var centre, uint32_t radius) {
    const weft_model *model = solver->store.model;
    size_t count = model->neighborhood ? model->neighborhood(model->neighborhood_data, centre,
                                                             radius, solver->recovery.near)
                                       : list_by_constraints(solver, centre, radius);
    solver->store.work += count;
    return count;
}

void weft_patch_retract(weft_solver *solver, const weft_var *vars, size_t count) {
    weft_store *store = &solver->store;
    history *past = &solver->history;
    if (past->unsettled) {
        // There is no fixpoint to tell the propagators of: they start from scratch below.
        weft_trail_undo(store, past->settled);
        weft_queue_clear(&solver->queue, store);
    } else {
        weft_history_rewind(solver, past->settled);
    }
    weft_history_forget(solver, 0);
    for (size_t k = 0; k < count; k++) {
        const var_block *block = block_of(store->model, vars[k]);
        weft_bits_copy(domain_of(store, block, vars[k]), root_domain(&solver->root, vars[k]),
                       block->words);
    }
    weft_order_widened(&solver->order, store, vars, count);
    if (past->unsettled)
        weft_queue_rebuild(&solver->queue, store, true);
    else
        weft_queue_retracted(&solver->queue, store, vars, count);
    past->unsettled = true;
    past->complete = false;
    solver->stats.retractions++;
}
