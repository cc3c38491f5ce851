// A map's solver in terms of cells and tiles: reading it, and pinning while it runs.
#include <inttypes.h>

#include <weft/clash.h>

#include "map_data.h"

static uint32_t pose_shown(const weft_map *map, const uint64_t *domain) {
    const uint16_t *value_pose = map->rules->value_pose;
    uint32_t pose = value_pose[weft_bits_next(domain, map->words, 0)];
    if (weft_bits_several(domain, map->words))
        WEFT_EACH_BIT (value, domain, map->words)
            if (value_pose[value] != pose)
                return WEFT_NONE;
    return pose;
}

void weft_map_read(const weft_map *map, const weft_solver *solver, uint32_t *poses) {
    const uint64_t *domains = map_domains(map, weft_solver_store(solver));
    for (size_t cell = 0; cell < map->cell_count; cell++)
        poses[cell] = pose_shown(map, domains + cell * map->words);
    for (size_t cell = 0; map->topology->holes && cell < map->cell_count; cell++)
        poses[cell] = map->topology->holes[cell] ? WEFT_NONE : poses[cell];
}

void weft_map_candidates(const weft_map *map, const weft_solver *solver, weft_cell cell,
                         double *shares) {
    const weft_rules *rules = map->rules;
    for (size_t pose = 0; pose < rules->pose_count; pose++)
        shares[pose] = 0;
    if (cell >= map->cell_count || is_hole(map->topology, cell))
        return;
    const uint64_t *domain = map_domains(map, weft_solver_store(solver)) + cell * map->words;
    double total = 0, even_share = 1.0 / weft_bits_count(domain, map->words);
    WEFT_EACH_BIT (value, domain, map->words)
        total += rules->weights[value];
    WEFT_EACH_BIT (value, domain, map->words)
        shares[rules->value_pose[value]] += total > 0 ? rules->weights[value] / total : even_share;
}

static bool pin_values(const weft_map *map, weft_solver *solver, weft_cell cell, weft_names tiles,
                       weft_pool *scratch, weft_error *error) {
    uint64_t *wanted = WEFT_NEW(scratch, uint64_t, map->words);
    weft_literal *bans = WEFT_NEW(scratch, weft_literal, map->rules->value_count);
    if (!weft_pool_ok(scratch, error) || !weft_rules_select(map->rules, tiles, wanted, error))
        return false;
    size_t count = 0;
    for (uint32_t value = 0; value < map->rules->value_count; value++)
        if (!weft_bits_has(wanted, value))
            bans[count++] = (weft_literal){map->first + cell, WEFT_NE, value};
    return weft_solver_pin(solver, bans, count, error);
}

bool weft_map_pin_live(const weft_map *map, weft_solver *solver, weft_cell cell, weft_names tiles,
                       weft_error *error) {
    if (cell >= map->cell_count || is_hole(map->topology, cell))
        return weft_error_set(error, WEFT_ERROR_INPUT, "there is no cell %" PRIu32, cell);
    weft_pool *scratch = weft_pool_new(weft_pool_allocator(map->pool));
    bool pinned =
        weft_pool_ok(scratch, error) && pin_values(map, solver, cell, tiles, scratch, error);
    weft_pool_free(scratch);
    return pinned;
}

weft_near_miss *weft_map_near_miss(const weft_map *map, const weft_solver *solver,
                                   const weft_interrupt *interrupt, weft_error *error) {
    return weft_solver_near_miss(solver, map->first_added, interrupt, error);
}
