// Compiles the moves of a path, what they stand on, and the bounds on how many are taken.
#include "moves.h"

#include <inttypes.h>
#include <stdlib.h>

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

static bool has_new_stance(const weft_move *moves, size_t index) {
    const weft_move *move = &moves[index];
    for (const weft_move *other = moves; move->solid_count > 0 && other < move; other++)
        if (other->solid_count == move->solid_count &&
            memcmp(other->solid, move->solid, move->solid_count * sizeof *move->solid) == 0)
            return false;
    return move->solid_count > 0;
}

static bool compile_moves(weft_pool *pool, const weft_path_def *def, const move_list *all,
                          path_rule *rule) {
    if (all->count == 0)
        return true;
    if (def->way.via)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "moves need a way over tiles alone; leave out via");
    if (rule->map->topology->graph || weft_grid_is_hex(rule->map->topology->grid))
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "moves need a grid of squares or cubes");
    weft_move *moves = WEFT_NEW(pool, weft_move, all->count);
    if (!moves)
        return false;
    for (size_t k = 0; k < all->count; k++) {
        moves[k] = all->items[k].move;
        if (!copy_move(pool, &moves[k], k))
            return false;
        rule->stances |= (uint64_t)has_new_stance(moves, k) << k;
        widen_span(&rule->move_span, &moves[k].step, 1);
        widen_span(&rule->move_span, moves[k].clear, moves[k].clear_count);
        widen_span(&rule->move_span, moves[k].solid, moves[k].solid_count);
    }
    rule->moves = moves;
    rule->move_count = (uint32_t)all->count;
    // A move goes by no side, so it knows no lanes.
    rule->way.lane_bits = 0;
    rule->way.node_count = rule->way.cell_count;
    rule->way.walkable[0] = rule->way.any_lane;
    rule->way.by_sides = false;
    return true;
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

// Bounds

static bool select_moves(weft_pool *pool, const move_list *all, const char *tag, uint64_t *moves) {
    weft_suggestion suggestion = {.word = tag};
    uint64_t tagged = 0;
    for (size_t k = 0; k < all->count; k++)
        for (weft_names each = all->items[k].tags; each && *each; each++) {
            tagged |= (uint64_t)(strcmp(*each, tag) == 0) << k;
            weft_suggest(&suggestion, *each);
        }
    *moves |= tagged;
    weft_error error;
    return tagged || weft_error_unknown(&error, "tag of a move", &suggestion) ||
           weft_pool_fail(pool, error.status, "%s", error.message);
}

static bool compile_bound(weft_map *map, const move_list *all, const weft_take *def, size_t index,
                          move_bound *bound) {
    weft_pool *pool = map->pool;
    uint64_t *has_cell = WEFT_NEW(pool, uint64_t, weft_bits_words(map->cell_count));
    *bound = (move_bound){0, has_cell, def->min, def->has_max || def->max ? def->max : WEFT_NONE};
    if (!def->moves || !*def->moves)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT, "takes[%zu] names no moves", index);
    if (bound->min > bound->max)
        return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                              "the min of takes[%zu] (%" PRIu32 ") is above its max (%" PRIu32 ")",
                              index, bound->min, bound->max);
    region cells;
    if (!WEFT_POOL_CHECK_RESERVED(pool, weft_take, def) ||
        !weft_region_of(map, &def->place, &cells))
        return false;
    EACH_CELL (cell, cells)
        weft_bits_add(has_cell, cell);
    for (weft_names tag = def->moves; *tag; tag++)
        if (!select_moves(pool, all, *tag, &bound->moves))
            return false;
    return true;
}

static bool compile_bounds(weft_map *map, const move_list *all, const weft_path_options *options,
                           path_rule *rule) {
    if (options->take_count > WEFT_MAX_TAKES)
        return weft_pool_fail(map->pool, WEFT_ERROR_LIMIT,
                              "%zu takes are too many: the limit is %d", options->take_count,
                              WEFT_MAX_TAKES);
    if (options->take_count > 0 && (!options->takes || !rule->moves))
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              options->takes ? "takes counts moves, and there are no moves"
                                             : "the definition of a path is incomplete");
    move_bound *bounds = WEFT_NEW(map->pool, move_bound, options->take_count);
    for (size_t k = 0; k < options->take_count; k++)
        if (!bounds || !compile_bound(map, all, &options->takes[k], k, &bounds[k]))
            return false;
    rule->bounds = bounds;
    rule->bound_count = (uint32_t)options->take_count;
    return true;
}

// The listed moves come first, so that messages give them their own indices.
static bool list_moves(weft_map *map, const weft_path_def *def, const weft_path_options *options,
                       move_list *all) {
    weft_jump jump = options->jump;
    for (size_t k = 0; k < def->move_count && def->move_count <= WEFT_MAX_MOVES; k++)
        (void)WEFT_PUSH(map->pool, *all,
                        (tagged_move){def->moves[k], def->move_tags ? def->move_tags[k] : NULL});
    bool jumps = jump.height > 0 || jump.reach > 0 || options->has_jump;
    if (jumps && (map->topology->graph || map->topology->grid != WEFT_GRID_SQUARE))
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a jump needs a grid of squares");
    if (jumps && !weft_add_jump_moves(map->pool, jump, all))
        return false;
    size_t count = WEFT_MAX(all->count, def->move_count);
    return count <= WEFT_MAX_MOVES ||
           weft_pool_fail(map->pool, WEFT_ERROR_LIMIT, "%zu moves are too many: the limit is %d",
                          count, WEFT_MAX_MOVES);
}

bool weft_compile_moves(weft_map *map, const weft_path_def *def, const weft_path_options *options,
                        path_rule *rule) {
    move_list all = {0};
    if (!list_moves(map, def, options, &all) || !compile_moves(map->pool, def, &all, rule))
        return false;
    if (options->deadly_falls && !(rule->moves && rule->no_traps))
        return weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                              "deadly_falls is for a path that has moves and no traps");
    rule->deadly_falls = options->deadly_falls;
    return compile_ground(map, options->ground, rule) && compile_bounds(map, &all, options, rule);
}
