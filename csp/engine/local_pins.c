// Fits a search to a root that pins have changed, by retracting only what is in the way.
#include "root_copy.h"

// The neighbourhood of a conflict grows with the square of the tries, to a radius of about 128.
enum { MOST_TRIES = 32, TRIES_SQUARED_PER_STEP = 8 };

// Each change to the root leaves an old domain behind, until the root is next worked out anew.
enum { SPARE_WORDS = 1 << 12 };

struct pin_repair {
    WEFT_ARRAY(weft_var) open; // the variables that are retracted
    uint64_t *is_open;         // the same as a bitset
    weft_var *near;
};

bool weft_pins_can_be_local(const weft_solver *solver) {
    const weft_model *model = solver->store.model;
    bool searching = solver->outcome == WEFT_RUNNING || solver->outcome == WEFT_SOLVED ||
                     solver->outcome == WEFT_GAVE_UP;
    return searching && !solver->enumerating && solver->root.state == ROOT_READY &&
           solver->store.options.recovery == WEFT_RECOVER_PATCH && model->neighborhood &&
           solver->root.domains.count < 2 * model->word_count + SPARE_WORDS;
}

// Brings the search to a fixpoint with nothing open. Returns false if it has no use for one.
static bool begin(weft_solver *solver) {
    weft_pool *pool = solver->store.pool;
    size_t var_count = solver->store.model->var_count;
    if (!solver->pin_repair) {
        pin_repair made = {.is_open = WEFT_NEW(pool, uint64_t, var_count / 64 + 1),
                           .near = weft_resize(pool, NULL, var_count, sizeof(weft_var))};
        solver->pin_repair = weft_copy(pool, &made, 1, sizeof made);
    }
    reach_fixpoint(solver);
    if (weft_pool_error(pool) || !weft_pins_can_be_local(solver) || solver->queue.relaxed.count > 0)
        return false;
    pin_repair *repair = solver->pin_repair;
    while (repair->open.count > 0)
        weft_bits_remove(repair->is_open, repair->open.items[--repair->open.count]);
    solver->replay.count = solver->replayed = 0;
    if (solver->outcome == WEFT_SOLVED) {
        solver->edited.count = 0;
        solver->editing = true;
    }
    return true;
}

static void open_var(weft_solver *solver, weft_var var) {
    pin_repair *repair = solver->pin_repair;
    if (weft_bits_has(repair->is_open, var) || !WEFT_PUSH(solver->store.pool, repair->open, var))
        return;
    weft_bits_add(repair->is_open, var);
    if (weft_is_decided(&solver->store, var))
        weft_remember_value(solver, var);
}

// Returns whether the fixpoint is reached.
static bool settle(weft_solver *solver) {
    if (weft_run_queue(solver) != PROGRESS_FIXPOINT)
        return false;
    solver->history.settled = trail_here(&solver->store.trail);
    solver->history.unsettled = false;
    return true;
}

// What was retracted before is retracted again, since its rim has narrowed it meanwhile.
static bool retract_open(weft_solver *solver) {
    const pin_repair *repair = solver->pin_repair;
    weft_retract(solver, repair->open.items, repair->open.count, WEFT_PHASE_REPAIR);
    return settle(solver);
}

static bool narrow_to_copy(weft_store *store, const weft_store *copy, weft_var var) {
    const var_block *block = block_of(store->model, var);
    const uint64_t *domain = domain_of(copy, block, var);
    if (!block->wide)
        return weft_narrow(store, var, domain, WEFT_NONE);
    return weft_set_min(store, var, domain_min(block, domain), WEFT_NONE) &&
           weft_set_max(store, var, domain_max(block, domain), WEFT_NONE);
}

static bool impose_copy(weft_solver *solver) {
    const root_copy *copy = solver->root.copy;
    trail_next_round(&solver->store);
    for (size_t k = 0; k < copy->changed.count; k++)
        if (!narrow_to_copy(&solver->store, &copy->inner.store, copy->changed.items[k]))
            return false;
    return settle(solver);
}

static void open_contradicted(weft_solver *solver) {
    const root_copy *copy = solver->root.copy;
    for (size_t k = 0; k < copy->changed.count; k++) {
        weft_var var = copy->changed.items[k];
        const var_block *block = block_of(solver->store.model, var);
        if (!block->wide &&
            !weft_bits_meet(domain_of(&solver->store, block, var),
                            domain_of(&copy->inner.store, block, var), block->words))
            open_var(solver, var);
    }
}

// Takes back the narrowing that failed. Returns false if that was no conflict with a place.
static bool open_around_conflict(weft_solver *solver, uint32_t radius) {
    const weft_model *model = solver->store.model;
    weft_var centre = solver->store.conflict_var, *near = solver->pin_repair->near;
    bool placed = centre != WEFT_NONE && !solver->store.paused;
    weft_history_rewind(solver, solver->history.settled);
    forget_conflict(&solver->store);
    size_t count = placed ? model->neighborhood(model->neighborhood_data, centre, radius, near) : 0;
    for (size_t k = 0; k < count; k++)
        open_var(solver, near[k]);
    solver->store.work += count;
    return placed;
}

// The old root stays until the new one fits. A retraction to it meets no conflict, after which
// every propagator would have to start from scratch.
bool weft_fit_to_pins(weft_solver *solver) {
    if (!begin(solver))
        return false;
    open_contradicted(solver);
    for (uint32_t tries = 0; tries < MOST_TRIES && retract_open(solver); tries++) {
        if (impose_copy(solver)) {
            weft_root_copy_commit(solver);
            return true;
        }
        if (!open_around_conflict(solver, 1 + tries * tries / TRIES_SQUARED_PER_STEP))
            break;
    }
    return false;
}

bool weft_fit_to_unpinning(weft_solver *solver) {
    const root_copy *copy = solver->root.copy;
    if (!begin(solver))
        return false;
    for (size_t k = 0; k < copy->changed.count; k++)
        open_var(solver, copy->changed.items[k]);
    weft_root_copy_commit(solver);
    return retract_open(solver);
}
