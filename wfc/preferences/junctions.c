// Fewer bends, and fewer dead ends: what each walkable cell's ways out make of it.
#include "local.h"

// Whether a node with these sides open, a bit for each, is at fault.
typedef bool shape_test(const way *walked, uint32_t sides);

typedef struct junction_rule {
    local_rule base;
    const way *walked;
    shape_test *is_faulty;
    const uint64_t *likely; // the values whose own open sides have that shape
} junction_rule;

static bool is_bend(const way *walked, uint32_t sides) {
    return __builtin_popcount(sides) == 2 && !(sides >> walked->opposite[__builtin_ctz(sides)] & 1);
}

static bool is_dead_end(const way *walked, uint32_t sides) {
    (void)walked;
    return __builtin_popcount(sides) < 2;
}

static uint32_t count_faults(const local_rule *base, const uint64_t *domains, weft_cell cell) {
    const junction_rule *rule = (const junction_rule *)base;
    const way *walked = rule->walked;
    if (!may_hold_any(base, domains, cell, walked->any_lane.yes))
        return 0;
    const link_row *row = links_of(&walked->links, cell);
    uint32_t sides[WEFT_MAX_LANES] = {0}, count = 0;
    for (uint32_t side = 0; side < walked->links.side_count; side++) {
        uint32_t lane =
            row->present >> side & 1 ? open_lane(walked, domains, cell, side) : WEFT_NONE;
        if (lane != WEFT_NONE &&
            open_lane(walked, domains, cell + row->offsets[side], row->backs[side]) != WEFT_NONE)
            sides[lane] |= 1U << side;
    }
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        count += may_hold_any(base, domains, cell, walked->walkable[lane].yes) &&
                 rule->is_faulty(walked, sides[lane]);
    return count;
}

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const junction_rule *rule = call->data;
    int64_t push = ((const preference_state *)call->state)->push;
    if (push > 0 && weft_map_cell(rule->base.map, var) != WEFT_NONE)
        weft_push_values(odds, rule->likely, -push);
}

static const uint64_t *likely_faults(weft_map *map, const way *walked, shape_test *is_faulty) {
    uint64_t *values = new_values(map);
    for (uint32_t lane = 0; values && lane < 1U << walked->lane_bits; lane++)
        WEFT_EACH_BIT (value, walked->walkable[lane].yes, map->words) {
            uint32_t sides = 0;
            for (uint32_t side = 0; side < walked->links.side_count; side++)
                sides |= (uint32_t)weft_bits_has(walked->open[lane][side].yes, value) << side;
            if (is_faulty(walked, sides))
                weft_bits_add(values, value);
        }
    return values;
}

static weft_constraint post(weft_map *map, const weft_preference_def *def,
                            const weft_propagator *propagator, shape_test *is_faulty) {
    double unit = weft_preference_unit(map, def);
    way *walked = WEFT_NEW(map->pool, way, 1);
    if (!walked || !weft_way_compile(map, (weft_way){def->tiles, def->via}, walked))
        return WEFT_NONE;
    junction_rule rule = {{map, &walked->links, unit, count_faults},
                          walked,
                          is_faulty,
                          likely_faults(map, walked, is_faulty)};
    return weft_map_post(map, propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

static weft_constraint post_bends(weft_map *map, const void *def) {
    static const weft_propagator bends = {"fewer_bends", LOCAL_HOOKS, .cost = weft_local_cost,
                                          .bias = bias};
    if (map->topology->grid == WEFT_GRID_GRAPH)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a graph with no directions has no bends");
    return post(map, def, &bends, is_bend);
}

static weft_constraint post_dead_ends(weft_map *map, const void *def) {
    static const weft_propagator ends = {"fewer_dead_ends", LOCAL_HOOKS, .cost = weft_local_cost,
                                         .bias = bias};
    return post(map, def, &ends, is_dead_end);
}

const weft_kind weft_fewer_bends_kind =
    PREFERENCE_KIND("fewer_bends", weft_preferred_way_fields, post_bends);
const weft_kind weft_fewer_dead_ends_kind =
    PREFERENCE_KIND("fewer_dead_ends", weft_preferred_way_fields, post_dead_ends);
