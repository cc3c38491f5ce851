// Compiles the definition of a path, and posts its parts.
#include <inttypes.h>
#include <stdlib.h>

#include "path.h"

// No map is longer than this, and sums of coordinates stay far from overflowing.
enum { FARTHEST = WEFT_MAX_CELLS };

static bool are_near(const weft_point *points, size_t count) {
    for (const weft_point *at = points; at < points + count; at++)
        if (WEFT_MIN(WEFT_MIN(at->x, at->y), at->z) < -FARTHEST ||
            WEFT_MAX(WEFT_MAX(at->x, at->y), at->z) > FARTHEST)
            return false;
    return true;
}

static bool copy_move(weft_pool *pool, weft_move *move, size_t index) {
    if (move->clear_count > WEFT_MAX_MOVE_CELLS ||
        move->solid_count > WEFT_MAX_MOVE_CELLS - move->clear_count)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                              "moves[%zu] has more than %d clear and solid cells", index,
                              WEFT_MAX_MOVE_CELLS);
    if ((move->clear_count > 0 && !move->clear) || (move->solid_count > 0 && !move->solid))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "moves[%zu] counts cells that it lacks",
                              index);
    if (!move->step.x && !move->step.y && !move->step.z)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "the step of moves[%zu] goes nowhere", index);
    move->clear = weft_copy(pool, move->clear, move->clear_count, sizeof *move->clear);
    move->solid = weft_copy(pool, move->solid, move->solid_count, sizeof *move->solid);
    if (weft_pool_error(pool))
        return false;
    return (are_near(&move->step, 1) && are_near(move->clear, move->clear_count) &&
            are_near(move->solid, move->solid_count)) ||
           weft_pool_fail(pool, WEFT_ERROR_LIMIT, "moves[%zu] reaches further than %d cells", index,
                          FARTHEST);
}

static void widen_span(weft_point *span, const weft_point *offsets, size_t count) {
    for (const weft_point *by = offsets; by < offsets + count; by++)
        *span = (weft_point){WEFT_MAX(span->x, 2 * abs(by->x)), WEFT_MAX(span->y, 2 * abs(by->y)),
                             WEFT_MAX(span->z, 2 * abs(by->z))};
}

static bool compile_moves(weft_pool *pool, const weft_path_def *def, path_rule *rule) {
    if (def->move_count == 0)
        return true;
    if (def->move_count > WEFT_MAX_MOVES)
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT, "%zu moves are too many: the limit is %d",
                              def->move_count, WEFT_MAX_MOVES);
    if (def->way.via)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "moves need a way over tiles alone; leave out via");
    if (rule->map->topology->graph || weft_grid_is_hex(rule->map->topology->grid))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "moves need a grid of squares or cubes");
    weft_move *moves = weft_copy(pool, def->moves, def->move_count, sizeof *moves);
    for (size_t k = 0; k < def->move_count; k++) {
        if (!moves || !copy_move(pool, &moves[k], k))
            return false;
        widen_span(&rule->move_span, &moves[k].step, 1);
        widen_span(&rule->move_span, moves[k].clear, moves[k].clear_count);
        widen_span(&rule->move_span, moves[k].solid, moves[k].solid_count);
    }
    rule->moves = moves;
    rule->move_count = (uint32_t)def->move_count;
    // A move goes by no side, so it knows no lanes.
    rule->way.lane_bits = 0;
    rule->way.node_count = rule->way.cell_count;
    rule->way.walkable[0] = rule->way.any_lane;
    rule->way.by_sides = false;
    return true;
}

static const weft_path_options *options_of(const weft_path_def *def) {
    static const weft_path_options none;
    return def->options ? def->options : &none;
}

static bool compile_ground(weft_map *map, weft_names ground, path_rule *rule) {
    if (ground && !rule->moves)
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "ground is what moves stand on, and there are no moves");
    uint64_t *hollow = new_values(map);
    rule->ground = ground ? weft_map_values(map, ground) : weft_split_values(map, hollow).no;
    const uint64_t *others = weft_split_values(map, rule->ground).no;
    if (weft_pool_error(map->pool))
        return false;
    weft_bits_copy(hollow, others, map->words);
    weft_bits_or(hollow, rule->way.any_lane.yes, map->words);
    rule->hollow = weft_split_values(map, hollow);
    return weft_pool_ok(map->pool, NULL);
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

static bool compile_locks(weft_map *map, const weft_path_def *def, path_rule *rule) {
    if (def->lock_count > WEFT_MAX_LOCKS)
        return weft_pool_fail(map->pool, WEFT_ERROR_LIMIT,
                              "%zu locks are too many: the limit is %d", def->lock_count,
                              WEFT_MAX_LOCKS);
    path_lock *locks = WEFT_NEW(map->pool, path_lock, def->lock_count);
    for (size_t k = 0; locks && k < def->lock_count; k++) {
        if (!def->locks[k].key || !def->locks[k].door)
            return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "locks[%zu] needs a key and a door",
                                  k);
        locks[k].key = weft_split_values(map, weft_map_values(map, def->locks[k].key));
        locks[k].door = weft_split_values(map, weft_map_values(map, def->locks[k].door));
        if (!weft_pool_error(map->pool) &&
            weft_bits_meet(locks[k].key.yes, locks[k].door.yes, map->words))
            return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                                  "locks[%zu] has a tile that is both key and door", k);
    }
    rule->locks = locks;
    rule->lock_count = (uint32_t)def->lock_count;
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
    if (forbidden && (options_of(def)->every_from || options_of(def)->every_to))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "every is for a path, not a no_path");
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
                        .forbidden = forbidden,
                        .no_traps = def->no_traps};
    bool ok = weft_way_compile(map, def->way, &rule->way) && compile_moves(map->pool, def, rule) &&
              compile_ground(map, options->ground, rule) &&
              compile_end(map, &def->from, rule, &rule->from) &&
              compile_end(map, &def->to, rule, &rule->to) && compile_locks(map, def, rule);
    return ok ? rule : NULL;
}

weft_constraint weft_post_path(weft_map *map, const void *def) {
    const path_rule *rule = compile(map, def, false);
    if (!rule || !WEFT_PUSH(map->pool, map->paths, rule))
        return WEFT_NONE;
    weft_constraint posted = weft_post_path_check(map, rule);
    weft_post_route(map, rule);
    weft_post_barriers(map, rule);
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
