// Has the nogoods do the work of the model's clauses, which they do without waking each in turn.
#include "solver.h"

// A wide variable's value is two facts, so its denial is none.
static bool fits_nogood(const weft_store *store, const weft_literal *literals, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (literals[k].relation == WEFT_EQ && block_of(store->model, literals[k].var)->wide)
            return false;
    return true;
}

static bool holds_already(const weft_store *store, const weft_literal *literals, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (literal_fails(store, weft_negated(literals[k])))
            return true;
    return false;
}

static bool adopt(weft_solver *solver, const runner *offered) {
    weft_store *store = &solver->store;
    size_t count = 0;
    if (!offered->propagator->as_clause || !offered->enabled || offered->mode != RUN_INCREMENTAL)
        return false;
    const weft_literal *literals = offered->propagator->as_clause(offered->def->data, &count);
    if (holds_already(store, literals, count))
        return true;
    if (!fits_nogood(store, literals, count))
        return false;
    for (size_t k = 0; k < count; k++)
        weft_because(store, weft_negated(literals[k]));
    weft_nogoods_add(&solver->nogoods, store, store->conflict->slots, store->conflict->count, 0);
    weft_conflict_set_clear(store);
    return true;
}

void weft_adopt_clauses(weft_solver *solver, bool adopting) {
    queue *work = &solver->queue;
    if (solver->nogoods.adopting == adopting)
        return;
    solver->nogoods.adopting = adopting;
    for (runner *each = work->runners; each < work->runners + work->count; each++)
        each->adopted = adopting && adopt(solver, each);
    weft_queue_index(work, &solver->store);
}
