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

static weft_tile base_at(const verifier *held, weft_cell cell, uint32_t layer) {
    const weft_rules *rules = held->map->rules;
    weft_tile tile = piece_of(rules, held->poses[cell], layer)->pose.tile;
    return rules_of_layer(rules, layer)->tiles[tile].base;
}

// What hangs off the map matches anything.
static bool pattern_matches(const verifier *held, weft_point corner, uint32_t layer,
                            uint32_t value) {
    const pattern_rules *patterns = &rules_of_layer(held->map->rules, layer)->patterns;
    int32_t size = (int32_t)patterns->size, count = size * size * (int32_t)patterns->depth;
    size_t first = (size_t)value_on_layer(held->map->rules, value, layer) * (size_t)count;
    for (int32_t k = 0; k < count; k++) {
        weft_point at = {corner.x + k % size, corner.y + k / size % size,
                         corner.z + k / size / size};
        weft_cell cell = weft_topology_cell(held->map->topology, at);
        if (cell != WEFT_NONE && base_at(held, cell, layer) != patterns->tiles[first + (size_t)k])
            return false;
    }
    return true;
}

static bool could_hold(const verifier *held, weft_cell cell, uint32_t value) {
    const weft_rules *rules = held->map->rules;
    weft_point at = weft_topology_point(held->map->topology, cell);
    bool in_margin = !is_anchor(held->map, cell);
    if (in_margin ? !is_stand_in(rules, value) : value >= rules->patterns.count)
        return false;
    for (uint32_t layer = in_margin; layer < count_layers(rules); layer++)
        if (!pattern_matches(held, at, layer, value))
            return false;
    return true;
}

// Fills `values` with those that the cell could hold.
static void find_values(verifier *held, weft_cell cell) {
    const weft_rules *rules = held->map->rules;
    uint32_t pose = held->poses[cell];
    memset(held->values, 0, held->map->words * sizeof *held->values);
    if (rules->patterns.size == 0)
        weft_bits_add(held->values, pose);
    else
        for (uint32_t value = 0; value < rules->value_count; value++)
            if (rules->value_pose[value] == pose && could_hold(held, cell, value))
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

// The patterns of a higher layer hang over the edge, so the cells there have a choice of values.
static bool leaves_choices(const weft_rules *rules) {
    for (uint32_t layer = 1; layer < rules->layer_count; layer++)
        if (rules->layers[layer].rules->patterns.size > 1)
            return true;
    return false;
}

static weft_outcome ask_solver(const verifier *held, weft_fault *fault, weft_error *error) {
    weft_options options = {.propagation = leaves_choices(held->map->rules) ? WEFT_PROPAGATE_FULL
                                                                            : WEFT_PROPAGATE_CHECK,
                            .recovery = WEFT_RECOVER_BACKTRACK,
                            .work_limit = WEFT_UNLIMITED};
    weft_solver *solver = weft_solver_new(held->map->model, &options, error);
    if (!solver)
        return WEFT_FAILED;
    weft_map_drop_preferences(held->map, solver);
    // A finished map does not say which seed made it.
    for (size_t k = 0; k < held->map->seeded.count; k++)
        weft_solver_enable(solver, held->map->seeded.items[k], false);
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
