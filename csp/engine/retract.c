// Retraction: some variables get their root domains back, and the others stay as they are.
#include "solver.h"

// Once the changes are no longer few, checking the whole solution is the cheaper.
static void note_edits(weft_solver *solver, const weft_var *vars, size_t count, weft_phase phase) {
    solver->editing &= phase == WEFT_PHASE_REPAIR && !solver->history.unsettled &&
                       solver->edited.count + count <= solver->store.model->var_count;
    for (size_t k = 0; solver->editing && k < count; k++)
        (void)WEFT_PUSH(solver->store.pool, solver->edited, vars[k]);
}

void weft_retract(weft_solver *solver, const weft_var *vars, size_t count, weft_phase phase) {
    weft_store *store = &solver->store;
    history *past = &solver->history;
    note_edits(solver, vars, count, phase);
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
    solver->strategy.brancher->widened(solver->strategy.brancher, store, vars, count);
    weft_queue_enter(&solver->queue, store, phase);
    if (past->unsettled)
        weft_queue_rebuild(&solver->queue, store, true);
    else
        weft_queue_retracted(&solver->queue, store, vars, count);
    past->unsettled = true;
    past->complete = false;
    solver->stats.retractions += phase == WEFT_PHASE_REPAIR;
}

void weft_refresh(weft_solver *solver) {
    if (!solver->history.unsettled)
        weft_history_rewind(solver, solver->history.settled);
    solver->history.unsettled = true;
    weft_retract(solver, NULL, 0, WEFT_PHASE_RESTORE);
}
