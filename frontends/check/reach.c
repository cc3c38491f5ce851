// Finds the tiles that propagation alone keeps off a map, or out of its interior.
#include <weft/bits.h>
#include <weft/propagator.h>

#include "checker.h"

static bool fail_if_interrupted(void *user) {
    const weft_checker *checker = user;
    if (weft_is_interrupted(checker->interrupt))
        weft_pool_fail(checker->pool, WEFT_ERROR_LIMIT, "interrupted");
    return weft_pool_error(checker->pool) != NULL;
}

static void mark_tiles(const weft_checker *checker, const weft_map *map, weft_solver *solver,
                       bool *possible) {
    const weft_topology *topology = weft_map_topology(map);
    size_t words = weft_bits_words(weft_rules_value_count(checker->rules));
    uint64_t *values = WEFT_NEW(checker->pool, uint64_t, words);
    weft_interrupt interrupt = {fail_if_interrupted, (void *)checker};
    weft_solver_set_interrupt(solver, &interrupt);
    weft_outcome outcome = weft_solver_propagate(solver);
    if (outcome == WEFT_FAILED)
        weft_pool_fail(checker->pool, WEFT_ERROR_MEMORY, "out of memory");
    if (!values || outcome == WEFT_IMPOSSIBLE || outcome == WEFT_FAILED)
        return;
    for (weft_cell cell = 0; cell < weft_topology_cell_count(topology); cell++)
        if (!weft_topology_is_hole(topology, cell))
            weft_bits_or(values,
                         weft_view_of(weft_solver_store(solver), weft_map_var(map, cell)).bits,
                         words);
    WEFT_EACH_BIT (value, values, words)
        possible[weft_rules_pose(checker->rules, weft_rules_value_pose(checker->rules, value))
                     .tile] = true;
}

// By tile: whether the bare rules leave it anywhere on a topology. NULL on an error.
static const bool *possible_on(const weft_checker *checker, const weft_topology *topology) {
    weft_error error;
    bool *possible = WEFT_NEW(checker->pool, bool, weft_rules_tile_count(checker->rules));
    weft_map *map = weft_map_new(checker->rules, topology, &error);
    weft_solver *solver = map ? weft_solver_new(weft_map_model(map), NULL, &error) : NULL;
    if (!solver)
        weft_pool_fail(checker->pool, error.status, "%s", error.message);
    else if (possible)
        mark_tiles(checker, map, solver, possible);
    weft_solver_free(solver);
    weft_map_free(map);
    return weft_pool_error(checker->pool) ? NULL : possible;
}

// On a map that wraps, propagation leaves the same everywhere as on an endless one, unless the
// cells are so few that one is its own neighbour.
static const bool *possible_inside(const weft_checker *checker) {
    weft_error error;
    weft_topology_def def = {.grid = checker->grid,
                             .size = {4, 4, weft_topology_size(checker->design->topology).z},
                             .wrap = WEFT_WRAP_X | WEFT_WRAP_Y};
    weft_topology *endless = weft_topology_new(&def, weft_pool_allocator(checker->pool), &error);
    const bool *possible = endless ? possible_on(checker, endless) : NULL;
    if (!endless)
        weft_pool_fail(checker->pool, error.status, "%s", error.message);
    weft_topology_free(endless);
    return possible;
}

void weft_check_reach(weft_checker *checker) {
    const bool *anywhere = possible_on(checker, checker->design->topology);
    // Samples and models that shape their edges have tiles for them on purpose.
    const bool *inside = checker->from_sample || checker->design->edge_sockets.count
                             ? anywhere
                             : possible_inside(checker);
    char size[WEFT_POINT_NAME_SIZE];
    weft_name_size(weft_topology_size(checker->design->topology), size);
    for (weft_tile tile = 0; anywhere && inside && tile < weft_rules_tile_count(checker->rules);
         tile++) {
        const char *name = weft_rules_tile_name(checker->rules, tile);
        bool lone = weft_has_finding(checker, WEFT_FINDING_LONE_SOCKET, tile);
        const char *remedy = lone
                                 ? "give each of its sockets a partner"
                                 : "what fits beside it cannot be continued; mend the sockets that "
                                   "have no partner, or add a tile that leads back to the others";
        if (checker->from_sample)
            remedy = "paint it with more around it in the sample, or learn smaller patterns";
        if (!anywhere[tile])
            weft_add_finding(
                checker,
                (weft_finding){
                    WEFT_FINDING_UNUSABLE_TILE, true, tile,
                    WEFT_SAY(checker, "tile \"%s\" can never appear on a %s map", name, size),
                    remedy});
        else if (!inside[tile])
            weft_add_finding(
                checker,
                (weft_finding){
                    WEFT_FINDING_EDGE_TILE, false, tile,
                    WEFT_SAY(checker, "tile \"%s\" can appear only near the map's edge", name),
                    remedy});
    }
}
