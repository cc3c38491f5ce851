// Solves a block's window anew, with its rim pinned.
//
// A rim can be hard to fill, as when a cliff comes in on one side and must find the one way out on
// the other. The block is then retried with its networks and a cross through its middle pinned too:
// the old values show the way across, and four small rooms are much easier than a large one.
#include "../map/trial.h"
#include "world_data.h"

// The interrupt is asked before the search too, since a solver asks only in a long one.
weft_outcome weft_bench_solve(const window_solver *bench, weft_solver *solver, weft_error *error) {
    weft_solver_set_interrupt(solver, &bench->interrupt);
    weft_outcome outcome =
        weft_is_interrupted(&bench->interrupt) ? WEFT_RUNNING : weft_solver_solve(solver);
    if (outcome == WEFT_FAILED && error)
        *error = *weft_solver_error(solver);
    return outcome == WEFT_RUNNING ? weft_fail_interrupted(error) : outcome;
}

void weft_window_close(window_solver *bench) {
    weft_solver_free(bench->solver);
    weft_map_free(bench->map);
    weft_pool_free(bench->pool);
    *bench = (window_solver){.world = bench->world,
                             .work = bench->work,
                             .retried = bench->retried,
                             .interrupt = bench->interrupt};
}

static void mark_rim_and_cross(const window_solver *bench) {
    const weft_world *world = bench->world;
    const weft_topology *window = world->window.topology;
    int32_t first = (int32_t)world->rim, end = (int32_t)world->options.block_size;
    for (weft_cell cell = 0; cell < window->cell_count; cell++) {
        weft_point at = weft_topology_point(window, cell);
        if (WEFT_MIN(at.x, at.y) < first || WEFT_MAX(at.x, at.y) >= end)
            bench->holds[cell] = HOLD_ALWAYS;
        else if (at.x == end / 2 || at.y == end / 2)
            bench->holds[cell] = HOLD_ON_RETRY;
    }
}

static bool open_solver(window_solver *bench, const cell_value *values, weft_error *error) {
    const weft_world *world = bench->world;
    size_t count = world->window.topology->cell_count;
    bench->pool = weft_pool_new(weft_pool_allocator(world->pool));
    if (!weft_pool_ok(bench->pool, error))
        return false;
    bench->pins = weft_resize(bench->pool, NULL, count, sizeof *bench->pins);
    bench->holds = WEFT_NEW(bench->pool, hold, count);
    if (!weft_pool_ok(bench->pool, error))
        return false;
    bench->map = weft_world_map(world, world->frame, error);
    if (!bench->map)
        return false;
    bench->map->site = &bench->site;
    mark_rim_and_cross(bench);
    for (size_t k = 0; k < world->networks.count; k++)
        weft_network_keep(world, &world->networks.items[k], values, bench->map, bench->holds);
    weft_options options = {.work_limit = work_per_try(world)};
    bench->solver = weft_solver_new(bench->map->model, &options, error);
    return bench->solver;
}

// The values that are there already fit the pins, so only memory or an interrupt can fail them.
static weft_outcome search(window_solver *bench, const cell_value *values, uint64_t seed,
                           hold least, weft_error *error) {
    const weft_world *world = bench->world;
    size_t count = 0;
    for (weft_cell cell = 0; cell < world->window.topology->cell_count; cell++)
        if (bench->holds[cell] >= least)
            bench->pins[count++] = (weft_literal){world->var_of[cell], WEFT_EQ, values[cell]};
    weft_solver_set_interrupt(bench->solver, &bench->interrupt);
    weft_solver_unpin(bench->solver, WEFT_NONE);
    weft_solver_reset(bench->solver, seed);
    if (!weft_solver_pin(bench->solver, bench->pins, count, error))
        return WEFT_FAILED;
    weft_outcome outcome = weft_bench_solve(bench, bench->solver, error);
    bench->work += weft_solver_stats(bench->solver).work;
    return outcome;
}

static void read_values(const window_solver *bench, cell_value *values) {
    const weft_world *world = bench->world;
    const uint64_t *domains = map_domains(bench->map, weft_solver_store(bench->solver));
    size_t words = bench->map->words;
    for (weft_cell cell = 0; cell < world->window.topology->cell_count; cell++)
        values[cell] = (cell_value)weft_bits_next(domains + world->var_of[cell] * words, words, 0);
}

weft_outcome weft_window_solve(window_solver *bench, const slab *window, uint64_t seed,
                               weft_error *error) {
    cell_value *values = window->values;
    bench->site = (world_site){window->x, window->y, bench->world->options.seed};
    weft_outcome outcome = bench->solver || open_solver(bench, values, error)
                               ? search(bench, values, seed, HOLD_ALWAYS, error)
                               : WEFT_FAILED;
    bench->retried = outcome == WEFT_GAVE_UP;
    if (bench->retried)
        outcome = search(bench, values, seed, HOLD_ON_RETRY, error);
    if (outcome == WEFT_SOLVED)
        read_values(bench, values);
    // A network's graph suits one window only.
    if (outcome == WEFT_FAILED || bench->world->networks.count > 0)
        weft_window_close(bench);
    return outcome;
}
