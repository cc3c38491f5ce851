// Compiles the definition of a path, and posts its parts.
#include <inttypes.h>

#include "moves.h"

static const weft_path_options *options_of(const weft_path_def *def) {
    static const weft_path_options none;
    return def->options ? def->options : &none;
}

static bool compile_end(weft_map *map, const weft_path_end *def, path_rule *rule, path_end *end) {
    uint64_t *has_cell = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    uint64_t *values = new_values(map);
    const uint64_t *tiles = def->tiles ? weft_map_values(map, def->tiles) : rule->way.any_lane.yes;
    if (!weft_region_of(map, &def->place, &end->cells))
        return false;
    EACH_CELL (cell, end->cells)
        weft_bits_add(has_cell, cell);
    weft_bits_copy(values, tiles, map->words);
    weft_bits_and(values, rule->way.any_lane.yes, map->words);
    end->has_cell = has_cell;
    end->values = weft_split_values(map, values);
    return weft_pool_ok(map->pool, NULL);
}

static bool limits_steps(const weft_path_def *def) {
    return def->has_max_steps || def->max_steps > 0;
}

static bool makes_sense(weft_pool *pool, const weft_path_def *def, bool forbidden) {
    if (!def || (def->move_count > 0 && !def->moves) || (def->lock_count > 0 && !def->locks))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "the definition of a path is incomplete");
    if (forbidden && (def->min_steps || limits_steps(def) || def->lock_count || def->no_traps))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "step bounds, locks and traps are for a path, not a no_path");
    if (forbidden && (options_of(def)->every_from || options_of(def)->every_to ||
                      options_of(def)->take_count || options_of(def)->deadly_falls))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "every, takes and deadly_falls are for a path, not a no_path");
    if (limits_steps(def) && def->min_steps > def->max_steps)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "min_steps (%" PRIu32 ") is above max_steps (%" PRIu32 ")",
                              def->min_steps, def->max_steps);
    return WEFT_POOL_CHECK_RESERVED(pool, weft_path_def, def) &&
           WEFT_POOL_CHECK_RESERVED(pool, weft_path_options, options_of(def)) &&
           weft_pool_ok(pool, NULL);
}

static const path_rule *compile(weft_map *map, const weft_path_def *def, bool forbidden) {
    path_rule *rule = WEFT_NEW(map->pool, path_rule, 1);
    if (!makes_sense(map->pool, def, forbidden))
        return NULL;
    const weft_path_options *options = options_of(def);
    *rule = (path_rule){.map = map,
                        .from.every = options->every_from,
                        .to.every = options->every_to,
                        .min_steps = def->min_steps,
                        .max_steps = limits_steps(def) ? def->max_steps : WEFT_NONE,
                        .ordered = options->ordered,
                        .forbidden = forbidden,
                        .no_traps = def->no_traps};
    bool ok = weft_way_compile(map, def->way, &rule->way) &&
              weft_compile_moves(map, def, options, rule) &&
              compile_end(map, &def->from, rule, &rule->from) &&
              compile_end(map, &def->to, rule, &rule->to) && weft_compile_locks(map, def, rule);
    return ok ? rule : NULL;
}

weft_constraint weft_post_path(weft_map *map, const void *def) {
    const path_rule *rule = compile(map, def, false);
    if (!rule || !WEFT_PUSH(map->pool, map->paths, rule))
        return WEFT_NONE;
    weft_constraint posted = weft_post_path_check(map, rule);
    weft_post_route(map, rule);
    weft_post_barriers(map, rule);
    weft_post_chance_doors(map, rule);
    weft_post_repair(map, rule);
    weft_post_branches(map, rule);
    if (rule->no_traps)
        weft_post_no_traps(map, rule);
    return weft_pool_error(map->pool) ? WEFT_NONE : posted;
}

weft_constraint weft_post_no_path(weft_map *map, const void *def) {
    const path_rule *rule = compile(map, def, true);
    if (!rule)
        return WEFT_NONE;
    weft_constraint posted = weft_post_path_check(map, rule);
    weft_post_barriers(map, rule);
    weft_post_repair(map, rule);
    return weft_pool_error(map->pool) ? WEFT_NONE : posted;
}

size_t weft_map_path_count(const weft_map *map) {
    return map->paths.count;
}
