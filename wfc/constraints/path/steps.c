// The steps between the nodes of a path, and what each asks of the cells.
#include <stdlib.h>

#include "path.h"

static weft_cell cell_beside(const path_rule *rule, weft_point at, weft_point offset) {
    weft_point point = {at.x + offset.x, at.y + offset.y, at.z + offset.z};
    return weft_topology_cell(rule->map->topology, point);
}

static bool all_on_map(const path_rule *rule, weft_point at, const weft_point *offsets,
                       size_t count) {
    for (size_t k = 0; k < count; k++)
        if (cell_beside(rule, at, offsets[k]) == WEFT_NONE)
            return false;
    return true;
}

// What an offset adds to the number of a cell, unless it leads over an edge of the map.
static weft_cell shift_of(const weft_topology *topology, weft_point offset) {
    weft_cell rows = (weft_cell)offset.z * (weft_cell)topology->size.y + (weft_cell)offset.y;
    return rows * (weft_cell)topology->size.x + (weft_cell)offset.x;
}

// Whether every move from or to the point stays clear of edges and holes.
static bool is_inland(const path_rule *rule, weft_point at) {
    const weft_topology *topology = rule->map->topology;
    weft_point span = rule->move_span, size = topology->size;
    return !topology->holes && at.x >= span.x && at.y >= span.y && at.z >= span.z &&
           at.x + span.x < size.x && at.y + span.y < size.y && at.z + span.z < size.z;
}

static size_t list_inland_moves(const path_rule *rule, weft_cell cell, bool backwards,
                                path_step *steps) {
    for (uint32_t kind = 0; kind < rule->move_count; kind++) {
        weft_cell shift = shift_of(rule->map->topology, rule->moves[kind].step);
        steps[kind] = backwards ? (path_step){cell - shift, cell, kind}
                                : (path_step){cell, cell + shift, kind};
    }
    return rule->move_count;
}

// Moves know no lanes, so their nodes are cells.
static size_t list_moves(const path_rule *rule, weft_cell cell, bool backwards, path_step *steps) {
    weft_point at = weft_topology_point(rule->map->topology, cell);
    if (is_inland(rule, at))
        return list_inland_moves(rule, cell, backwards, steps);
    size_t count = 0;
    for (uint32_t kind = 0; kind < rule->move_count; kind++) {
        const weft_move *move = &rule->moves[kind];
        weft_point step = move->step;
        weft_point from =
            backwards ? (weft_point){at.x - step.x, at.y - step.y, at.z - step.z} : at;
        path_step found = {cell_beside(rule, from, (weft_point){0}), cell_beside(rule, from, step),
                           kind};
        if (found.from != WEFT_NONE && found.to != WEFT_NONE &&
            all_on_map(rule, from, move->clear, move->clear_count) &&
            all_on_map(rule, from, move->solid, move->solid_count))
            steps[count++] = found;
    }
    return count;
}

static size_t list_sides(const way *walked, way_node node, bool backwards, path_step *steps) {
    size_t count = 0;
    for (uint32_t side = 0; side < walked->links.side_count; side++) {
        weft_cell other = link_at(&walked->links, cell_of_node(walked, node), side);
        for (uint32_t lane = 0; other != WEFT_NONE && lane < 1U << walked->lane_bits; lane++) {
            way_node beyond = node_at(walked, other, lane);
            steps[count++] = backwards ? (path_step){beyond, node, walked->opposite[side]}
                                       : (path_step){node, beyond, side};
        }
    }
    return count;
}

size_t weft_steps_from(const path_rule *rule, way_node from, path_step steps[MOST_STEPS]) {
    return rule->moves ? list_moves(rule, from, false, steps)
                       : list_sides(&rule->way, from, false, steps);
}

size_t weft_steps_to(const path_rule *rule, way_node to, path_step steps[MOST_STEPS]) {
    return rule->moves ? list_moves(rule, to, true, steps)
                       : list_sides(&rule->way, to, true, steps);
}

static path_need need_side(const way *walked, way_node node, uint32_t side) {
    return (path_need){&walked->open[lane_of_node(walked, node)][side], cell_of_node(walked, node),
                       false};
}

// A cell that a move from `from` depends on, and which is therefore on the map.
static weft_cell cell_passed(const path_rule *rule, weft_cell from, weft_point offset) {
    const weft_topology *topology = rule->map->topology;
    return topology->wrap ? cell_beside(rule, weft_topology_point(topology, from), offset)
                          : from + shift_of(topology, offset);
}

size_t weft_step_needs(const path_rule *rule, path_step step, path_need needs[MOST_NEEDS]) {
    const way *walked = &rule->way;
    if (!rule->moves) {
        needs[0] = need_side(walked, step.from, step.kind);
        needs[1] = need_side(walked, step.to, walked->opposite[step.kind]);
        return 2;
    }
    const weft_move *move = &rule->moves[step.kind];
    size_t count = 0;
    needs[count++] = (path_need){&walked->any_lane, step.from, false};
    for (size_t k = 0; k < move->solid_count; k++)
        needs[count++] =
            (path_need){&rule->hollow, cell_passed(rule, step.from, move->solid[k]), true};
    for (size_t k = 0; k < move->clear_count; k++)
        needs[count++] =
            (path_need){&walked->any_lane, cell_passed(rule, step.from, move->clear[k]), false};
    needs[count++] = (path_need){&walked->any_lane, step.to, false};
    return count;
}

WEFT_INLINE bool is_met(const way *walked, const uint64_t *domains, path_need need, bool surely) {
    const uint64_t *domain = domains + need.cell * walked->words;
    return surely ? weft_bits_within(domain, needed_values(need), walked->words)
                  : weft_bits_meet(domain, needed_values(need), walked->words);
}

WEFT_INLINE bool needs_hold(const path_rule *rule, const uint64_t *domains, path_step step,
                            bool surely) {
    const way *walked = &rule->way;
    if (!rule->moves)
        return is_met(walked, domains, need_side(walked, step.to, walked->opposite[step.kind]),
                      surely) &&
               is_met(walked, domains, need_side(walked, step.from, step.kind), surely);
    path_need needs[MOST_NEEDS];
    for (size_t k = weft_step_needs(rule, step, needs); k-- > 0;)
        if (!is_met(walked, domains, needs[k], surely))
            return false;
    return true;
}

bool weft_step_possible(const path_rule *rule, const uint64_t *domains, path_step step) {
    return needs_hold(rule, domains, step, false);
}

bool weft_step_certain(const path_rule *rule, const uint64_t *domains, path_step step) {
    return needs_hold(rule, domains, step, true);
}

static bool carries(const path_rule *rule, const uint64_t *domains, weft_cell cell) {
    return cell != WEFT_NONE &&
           is_met(&rule->way, domains, (path_need){&rule->hollow, cell, true}, true);
}

bool weft_has_footing(const path_rule *rule, const uint64_t *domains, weft_cell cell) {
    weft_point at = weft_topology_point(rule->map->topology, cell);
    WEFT_EACH_BIT (kind, &rule->stances, 1) {
        const weft_move *move = &rule->moves[kind];
        size_t firm = 0;
        while (firm < move->solid_count &&
               carries(rule, domains, cell_beside(rule, at, move->solid[firm])))
            firm++;
        if (firm == move->solid_count)
            return true;
    }
    return false;
}

uint32_t weft_move_effort(const weft_move *move) {
    int length = abs(move->step.x) + abs(move->step.y) + abs(move->step.z);
    return 2 * (uint32_t)(length - 1) + (uint32_t)move->clear_count;
}
