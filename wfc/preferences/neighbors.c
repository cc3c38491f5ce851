// Tiles that like to have some others beside them, or not to.
#include "local.h"

typedef struct neighbor_rule {
    local_rule base;
    value_split tiles, others;
} neighbor_rule;

// How many of a cell's neighbours may hold one of the values.
static uint32_t count_beside(const local_rule *rule, const uint64_t *domains, weft_cell cell,
                             const uint64_t *values) {
    uint32_t count = 0;
    for (uint32_t side = 0; side < rule->links->side_count; side++) {
        weft_cell other = link_at(rule->links, cell, side);
        count += other != WEFT_NONE && may_hold_any(rule, domains, other, values);
    }
    return count;
}

static bool is_surely_beside(const local_rule *rule, const uint64_t *domains, weft_cell cell,
                             value_split values) {
    uint32_t neighbors = (uint32_t)__builtin_popcount(links_of(rule->links, cell)->present);
    return count_beside(rule, domains, cell, values.no) < neighbors;
}

static uint32_t is_lonely(const local_rule *base, const uint64_t *domains, weft_cell cell) {
    const neighbor_rule *rule = (const neighbor_rule *)base;
    return may_hold_any(base, domains, cell, rule->tiles.yes) &&
           count_beside(base, domains, cell, rule->others.yes) == 0;
}

// Where each of two cells is disliked by the other, the side counts for the earlier one alone.
static uint32_t count_meetings(const local_rule *base, const uint64_t *domains, weft_cell cell) {
    const neighbor_rule *rule = (const neighbor_rule *)base;
    if (!may_hold_any(base, domains, cell, rule->tiles.yes))
        return 0;
    bool is_other = may_hold_any(base, domains, cell, rule->others.yes);
    uint32_t count = 0;
    for (uint32_t side = 0; side < base->links->side_count; side++) {
        weft_cell other = link_at(base->links, cell, side);
        count += other != WEFT_NONE && may_hold_any(base, domains, other, rule->others.yes) &&
                 !(other < cell && is_other && may_hold_any(base, domains, other, rule->tiles.yes));
    }
    return count;
}

// The tiles gain as much beside the others as they lose elsewhere, so that they move and do not
// merely vanish.
static void bias_together(const weft_call *call, weft_var var, weft_odds *odds) {
    const neighbor_rule *rule = call->data;
    weft_cell cell = weft_map_cell(rule->base.map, var);
    int64_t push = ((const preference_state *)call->state)->push / 4;
    if (cell == WEFT_NONE || push == 0)
        return;
    bool beside = is_surely_beside(&rule->base, cell_domains(call), cell, rule->others);
    weft_push_values(odds, rule->tiles.yes, beside ? push : -push);
}

static void bias_apart(const weft_call *call, weft_var var, weft_odds *odds) {
    const neighbor_rule *rule = call->data;
    weft_cell cell = weft_map_cell(rule->base.map, var);
    int64_t push = ((const preference_state *)call->state)->push;
    if (cell == WEFT_NONE || push == 0)
        return;
    if (is_surely_beside(&rule->base, cell_domains(call), cell, rule->others))
        weft_push_values(odds, rule->tiles.yes, -push);
    if (is_surely_beside(&rule->base, cell_domains(call), cell, rule->tiles))
        weft_push_values(odds, rule->others.yes, -push);
}

static const weft_propagator like = {"like", LOCAL_HOOKS, .cost = weft_local_cost,
                                     .bias = bias_together};
static const weft_propagator dislike = {"dislike", LOCAL_HOOKS, .cost = weft_local_cost,
                                        .bias = bias_apart};

static weft_constraint post(weft_map *map, const weft_preference_def *def, bool liked) {
    links *all = WEFT_NEW(map->pool, links, 1);
    neighbor_rule rule = {
        .base = {map, all, weft_preference_unit(map, def), liked ? is_lonely : count_meetings}};
    rule.tiles = weft_split_values(map, weft_map_values(map, def->tiles));
    rule.others =
        def->others ? weft_split_values(map, weft_map_values(map, def->others)) : rule.tiles;
    if (!all || !weft_links_of_all(all, map->pool, map->topology))
        return WEFT_NONE;
    return weft_map_post(map, liked ? &like : &dislike, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

static weft_constraint post_like(weft_map *map, const void *def) {
    return post(map, def, true);
}

static weft_constraint post_dislike(weft_map *map, const void *def) {
    return post(map, def, false);
}

static const weft_field fields[] = {
    PREFERENCE_FIELD(tiles, WEFT_FIELD_TILES, .presence = WEFT_REQUIRED),
    PREFERENCE_FIELD(others, WEFT_FIELD_TILES, .presence = WEFT_OPTIONAL),
    STRENGTH_FIELD,
    {0},
};

const weft_kind weft_like_kind = PREFERENCE_KIND("like", fields, post_like);
const weft_kind weft_dislike_kind = PREFERENCE_KIND("dislike", fields, post_dislike);
