// The steps between the nodes of a path, and what each asks of the cells.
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

// Moves know no lanes, so their nodes are cells.
static size_t list_moves(const path_rule *rule, weft_cell cell, bool backwards, path_step *steps) {
    weft_point at = weft_topology_point(rule->map->topology, cell);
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

size_t weft_step_needs(const path_rule *rule, path_step step, path_need needs[MOST_NEEDS]) {
    const way *walked = &rule->way;
    if (!rule->moves) {
        needs[0] = need_side(walked, step.from, step.kind);
        needs[1] = need_side(walked, step.to, walked->opposite[step.kind]);
        return 2;
    }
    const weft_move *move = &rule->moves[step.kind];
    weft_point at = weft_topology_point(rule->map->topology, step.from);
    size_t count = 0;
    needs[count++] = (path_need){&walked->any_lane, step.from, false};
    for (size_t k = 0; k < move->solid_count; k++)
        needs[count++] =
            (path_need){&walked->any_lane, cell_beside(rule, at, move->solid[k]), true};
    for (size_t k = 0; k < move->clear_count; k++)
        needs[count++] =
            (path_need){&walked->any_lane, cell_beside(rule, at, move->clear[k]), false};
    needs[count++] = (path_need){&walked->any_lane, step.to, false};
    return count;
}

static bool needs_hold(const path_rule *rule, const uint64_t *domains, path_step step,
                       bool surely) {
    path_need needs[MOST_NEEDS];
    size_t words = rule->way.words;
    for (size_t k = 0, count = weft_step_needs(rule, step, needs); k < count; k++) {
        const uint64_t *domain = domains + needs[k].cell * words, *values = needed_values(needs[k]);
        if (!(surely ? weft_bits_within(domain, values, words)
                     : weft_bits_meet(domain, values, words)))
            return false;
    }
    return true;
}

bool weft_step_possible(const path_rule *rule, const uint64_t *domains, path_step step) {
    return needs_hold(rule, domains, step, false);
}

bool weft_step_certain(const path_rule *rule, const uint64_t *domains, path_step step) {
    return needs_hold(rule, domains, step, true);
}
