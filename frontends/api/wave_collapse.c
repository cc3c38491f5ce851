// A decision that the caller makes: one cell is given a pose, or a candidate drawn by weight.
#include <inttypes.h>

#include <weft/propagator.h>

#include "wave.h"

// Draws by weight one of the variable's values that show the pose, or returns WEFT_NONE. The
// search's own random numbers are left alone, and the same calls always draw the same.
static uint32_t draw_value(const weft_wave *wave, weft_var var, uint32_t pose) {
    const weft_rules *rules = wave->generator->rules;
    const weft_solver *solver = wave->search.solver;
    weft_view domain = weft_view_of(weft_solver_store(solver), var);
    weft_random random = {wave->search.options.seed};
    random.state =
        weft_random_next(&random) + ((uint64_t)var << 32) + weft_solver_stats(solver).decisions;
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

static bool check_choice(const weft_generator *generator, weft_cell cell, uint32_t pose,
                         weft_error *error) {
    if (!weft_has_index(cell, weft_generator_cell_count(generator), "cell", error))
        return false;
    if (weft_topology_is_hole(generator->topology, cell))
        return weft_error_set(error, WEFT_ERROR_INPUT, "cell %" PRIu32 " is a hole", cell);
    return pose == WEFT_NONE ||
           weft_has_index(pose, weft_generator_pose_count(generator), "pose", error);
}

bool weft_wave_collapse(weft_wave *wave, uint32_t cell, uint32_t pose, weft_error *error) {
    // Until earlier changes have been propagated, the cell may seem to have candidates that it
    // lacks.
    if (!weft_wave_ok(wave, error) || !check_choice(wave->generator, cell, pose, error) ||
        weft_wave_propagate(wave, error) == WEFT_STATE_FAILED)
        return false;
    weft_var var = weft_map_var(wave->generator->map, cell);
    uint32_t value = draw_value(wave, var, pose);
    if (value == WEFT_NONE)
        return weft_error_set(error, WEFT_ERROR_REFUSED,
                              "that tile is no longer a candidate of the cell");
    return weft_solver_decide(wave->search.solver, (weft_literal){var, WEFT_EQ, value}, error) &&
           weft_wave_changed(wave, error);
}
