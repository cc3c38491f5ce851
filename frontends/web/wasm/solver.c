// A map's solver, in the terms that the wrapper offers: steps, cells and poses.
#include <stdlib.h>

#include <weft/propagator.h>

#include "../../formats/formats.h"
#include "module.h"

wasm_solver *wasm_solver_new(const wasm_design *design, uint64_t seed) {
    wasm_solver *made = wasm_allocate(sizeof *made + design->cell_count * sizeof *made->poses);
    if (!made)
        return NULL;
    made->owner = design;
    made->seed = seed;
    made->solver =
        weft_solver_new(weft_map_model(design->map), &(weft_options){.seed = seed}, wasm_error());
    if (made->solver)
        return made;
    free(made);
    return NULL;
}

void wasm_solver_free(wasm_solver *solver) {
    weft_solver_free(solver->solver);
    free(solver);
}

void wasm_reset(wasm_solver *solver, uint64_t seed) {
    solver->seed = seed;
    weft_solver_reset(solver->solver, seed);
}

weft_outcome wasm_work(wasm_solver *solver, uint32_t budget) {
    return weft_solver_step(solver->solver, budget);
}

weft_outcome wasm_propagate(wasm_solver *solver) {
    return weft_solver_propagate(solver->solver);
}

// A decision is a unit of work, so the least budget stops right after one.
weft_outcome wasm_step(wasm_solver *solver) {
    weft_solver *search = solver->solver;
    uint64_t before = weft_solver_stats(search).decisions;
    weft_outcome outcome = WEFT_RUNNING;
    while (outcome == WEFT_RUNNING && weft_solver_stats(search).decisions == before)
        outcome = weft_solver_step(search, 1);
    return outcome == WEFT_RUNNING ? weft_solver_propagate(search) : outcome;
}

bool wasm_undo(wasm_solver *solver) {
    return weft_solver_undo(solver->solver);
}

// Draws by weight one of the cell's values that show the pose, or returns WEFT_NONE. The search's
// own random numbers are left alone, and the same calls always draw the same.
static uint32_t draw_value(const wasm_solver *solver, weft_var var, uint32_t pose) {
    const weft_rules *rules = solver->owner->rules;
    weft_view domain = weft_view_of(weft_solver_store(solver->solver), var);
    weft_random random = {solver->seed};
    random.state = weft_random_next(&random) + ((uint64_t)var << 32) +
                   weft_solver_stats(solver->solver).decisions;
    uint32_t drawn = WEFT_NONE;
    double total = 0;
    WEFT_EACH_BIT (value, domain.bits, domain.words) {
        if (pose != WEFT_NONE && weft_rules_value_pose(rules, (uint32_t)value) != pose)
            continue;
        double weight = weft_rules_value_weight(rules, (uint32_t)value);
        double fraction = (double)(weft_random_next(&random) >> 11) * 0x1p-53;
        total += weight;
        if (drawn == WEFT_NONE || fraction * total < weight)
            drawn = (uint32_t)value;
    }
    return drawn;
}

bool wasm_collapse(wasm_solver *solver, weft_cell cell, uint32_t pose) {
    weft_var var = weft_map_var(solver->owner->map, cell);
    weft_solver_propagate(solver->solver);
    uint32_t value = draw_value(solver, var, pose);
    if (value == WEFT_NONE)
        return weft_error_set(wasm_error(), WEFT_ERROR_REFUSED,
                              "that tile is no longer a candidate of the cell");
    return weft_solver_decide(solver->solver, (weft_literal){var, WEFT_EQ, value}, wasm_error());
}

bool wasm_pin(wasm_solver *solver, weft_cell cell, const char *tiles) {
    weft_pool *scratch = weft_pool_new(NULL);
    weft_names names = scratch ? wasm_split_names(scratch, tiles) : NULL;
    bool pinned = weft_pool_ok(scratch, wasm_error()) &&
                  weft_map_pin_live(solver->owner->map, solver->solver, cell, names, wasm_error());
    weft_pool_free(scratch);
    return pinned;
}

void wasm_unpin(wasm_solver *solver, weft_cell cell) {
    weft_solver_unpin(solver->solver, weft_map_var(solver->owner->map, cell));
}

const uint32_t *wasm_cells(wasm_solver *solver) {
    weft_map_read(solver->owner->map, solver->solver, solver->poses);
    return solver->poses;
}

void wasm_candidates(const wasm_solver *solver, weft_cell cell, double *shares) {
    weft_map_candidates(solver->owner->map, solver->solver, cell, shares);
}

const double *wasm_stats(const wasm_solver *solver) {
    static double numbers[6];
    weft_stats stats = weft_solver_stats(solver->solver);
    weft_cell cell = stats.conflict_var - weft_map_var(solver->owner->map, 0);
    numbers[0] = (double)stats.decisions;
    numbers[1] = (double)stats.conflicts;
    numbers[2] = (double)stats.backtracks;
    numbers[3] = (double)stats.restarts;
    numbers[4] = (double)stats.retractions;
    numbers[5] = cell < solver->owner->cell_count ? (double)cell : -1;
    return numbers;
}

const char *wasm_conflict_label(const wasm_solver *solver) {
    weft_constraint culprit = weft_solver_stats(solver->solver).conflict_constraint;
    return culprit == WEFT_NONE ? NULL
                                : weft_model_label(weft_map_model(solver->owner->map), culprit);
}

const char *wasm_conflict_reason(const wasm_solver *solver) {
    return weft_solver_stats(solver->solver).conflict_reason;
}

char *wasm_map_json(wasm_solver *solver) {
    weft_result result = {
        .design = solver->owner->design, .poses = wasm_cells(solver), .seed = solver->seed};
    weft_pool *pool = weft_pool_new(NULL);
    const weft_memory_file *map =
        weft_pool_ok(pool, wasm_error())
            ? weft_write_memory(pool, &result, WEFT_FORMAT_JSON, NULL, wasm_error())
            : NULL;
    char *text = map ? strdup(weft_buffer_text(&map->content).bytes) : NULL;
    if (map && !text)
        wasm_out_of_memory();
    weft_pool_free(pool);
    return text;
}
