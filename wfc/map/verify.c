// Judges a finished map, by pinning every cell and asking the solver.
#include "map_data.h"
#include "trial.h"

typedef struct verifier {
    const weft_map *map;
    const uint32_t *poses;
    const weft_interrupt *interrupt;
    weft_pool *pool;
    WEFT_ARRAY(weft_literal) pins;
    uint64_t *values;
} verifier;

static weft_tile base_at(const verifier *held, weft_cell cell) {
    const weft_rules *rules = held->map->rules;
    return rules->tiles[rules->poses[held->poses[cell]].pose.tile].base;
}

// What hangs off the map matches anything.
static bool pattern_matches(const verifier *held, weft_point corner, uint32_t value) {
    uint32_t count = pattern_cells(held->map);
    const uint16_t *tiles = &held->map->rules->patterns.tiles[(size_t)value * count];
    for (uint32_t offset = 0; offset < count; offset++) {
        weft_cell cell = weft_pattern_cell(held->map, corner, offset);
        if (cell != WEFT_NONE && base_at(held, cell) != tiles[offset])
            return false;
    }
    return true;
}

// Fills `values` with those that the cell could hold.
static void find_values(verifier *held, weft_cell cell) {
    const weft_rules *rules = held->map->rules;
    uint32_t pose = held->poses[cell];
    weft_point at = weft_topology_point(held->map->topology, cell);
    memset(held->values, 0, held->map->words * sizeof *held->values);
    if (rules->patterns.size == 0)
        weft_bits_add(held->values, pose);
    else if (!is_anchor(held->map, cell))
        weft_bits_add(held->values, rules->patterns.stand_in[rules->poses[pose].pose.tile]);
    else
        for (uint32_t value = 0; value < rules->patterns.count; value++)
            if (rules->value_pose[value] == pose && pattern_matches(held, at, value))
                weft_bits_add(held->values, value);
}

static bool pin_cell(verifier *held, weft_cell cell) {
    find_values(held, cell);
    uint32_t first = weft_bits_next(held->values, held->map->words, 0);
    if (!weft_bits_several(held->values, held->map->words))
        return first != WEFT_NONE &&
               WEFT_PUSH(held->pool, held->pins,
                         (weft_literal){held->map->first + cell, WEFT_EQ, first});
    for (uint32_t value = 0; value < held->map->rules->value_count; value++)
        if (!weft_bits_has(held->values, value))
            (void)WEFT_PUSH(held->pool, held->pins,
                            (weft_literal){held->map->first + cell, WEFT_NE, value});
    return true;
}

static weft_fault pin_cells(verifier *held) {
    for (weft_cell cell = 0; cell < held->map->cell_count; cell++)
        if (held->poses[cell] >= held->map->rules->pose_count &&
            !is_hole(held->map->topology, cell))
            return (weft_fault){cell, WEFT_NONE, "it holds no tile"};
    for (weft_cell cell = 0; cell < held->map->cell_count; cell++)
        if (!is_hole(held->map->topology, cell) && !pin_cell(held, cell))
            return (weft_fault){cell, WEFT_NONE,
                                "the pattern with its top left here is not in the sample"};
    return (weft_fault){WEFT_NONE, WEFT_NONE, NULL};
}

static weft_outcome ask_solver(const verifier *held, weft_fault *fault, weft_error *error) {
    weft_options options = {.propagation = WEFT_PROPAGATE_CHECK,
                            .recovery = WEFT_RECOVER_BACKTRACK,
                            .work_limit = WEFT_UNLIMITED};
    weft_solver *solver = weft_solver_new(held->map->model, &options, error);
    if (!solver)
        return WEFT_FAILED;
    weft_map_drop_preferences(held->map, solver);
    weft_solver_set_interrupt(solver, held->interrupt);
    weft_outcome outcome = weft_solve_with_pins(solver, held->pins.items, held->pins.count, 0);
    if (outcome == WEFT_RUNNING)
        outcome = weft_fail_interrupted(error);
    weft_stats stats = weft_solver_stats(solver);
    if (outcome == WEFT_IMPOSSIBLE)
        *fault = (weft_fault){weft_map_cell(held->map, stats.conflict_var),
                              stats.conflict_constraint, stats.conflict_reason};
    if (weft_solver_error(solver)) {
        weft_error_set(error, weft_solver_error(solver)->status, "%s",
                       weft_solver_error(solver)->message);
        outcome = WEFT_FAILED;
    }
    weft_solver_free(solver);
    return outcome;
}

weft_outcome weft_map_verify(const weft_map *map, const uint32_t *poses, weft_fault *fault,
                             weft_error *error) {
    return weft_map_verify_until(map, poses, fault, NULL, error);
}

weft_outcome weft_map_verify_until(const weft_map *map, const uint32_t *poses, weft_fault *fault,
                                   const weft_interrupt *interrupt, weft_error *error) {
    verifier held = {.map = map,
                     .poses = poses,
                     .interrupt = interrupt,
                     .pool = weft_pool_new(weft_pool_allocator(map->pool))};
    held.values = held.pool ? WEFT_NEW(held.pool, uint64_t, map->words) : NULL;
    weft_outcome outcome = WEFT_FAILED;
    weft_fault found = {WEFT_NONE, WEFT_NONE, NULL};
    if (held.values)
        found = pin_cells(&held);
    if (weft_pool_ok(held.pool, error))
        outcome = found.reason ? WEFT_IMPOSSIBLE : ask_solver(&held, &found, error);
    if (fault)
        *fault = found;
    weft_pool_free(held.pool);
    return outcome;
}
