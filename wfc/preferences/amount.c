// How much of a place holds some tiles: a share of it, as much as possible, or as little.
#include "local.h"

enum {
    STEADY_GAIN = PUSH_UNIT / 64, // for each cell by which a window has missed the share
    MOST_STEADY = 16 * PUSH_UNIT,
};

typedef struct amount_rule {
    local_rule base;
    region cells;
    const uint64_t *in_place; // by cell
    const uint64_t *counted;  // the values that are faults, or that make up the share
    affinity toward;          // those
    double wanted;            // of a share, in whole cells
} amount_rule;

static uint32_t is_counted(const local_rule *base, const uint64_t *domains, weft_cell cell) {
    const amount_rule *rule = (const amount_rule *)base;
    return weft_bits_has(rule->in_place, cell) && may_hold_any(base, domains, cell, rule->counted);
}

static void push_in_place(const weft_call *call, weft_var var, weft_odds *odds, int64_t push) {
    const amount_rule *rule = call->data;
    weft_cell cell = weft_map_cell(rule->base.map, var);
    if (cell != WEFT_NONE && weft_bits_has(rule->in_place, cell))
        weft_affinity_push(&rule->toward, odds, push);
}

// More and fewer

static void bias_against(const weft_call *call, weft_var var, weft_odds *odds) {
    push_in_place(call, var, odds, -((const preference_state *)call->state)->push);
}

// The faults are the cells without the tiles, and the measure is those with them.
static int64_t cost_of_more(const weft_call *call) {
    preference_state *state = call->state;
    int64_t cost = weft_local_cost(call);
    state->measure = (double)((const amount_rule *)call->data)->cells.cell_count - state->measure;
    return cost;
}

static const weft_propagator fewer = {"fewer", LOCAL_HOOKS, .cost = weft_local_cost,
                                      .bias = bias_against};
static const weft_propagator more = {"more", LOCAL_HOOKS, .cost = cost_of_more,
                                     .bias = bias_against};

// A share. A hard push would reach it with a few windows full of the tiles, so the push is instead
// steered to where each window gets the share, and the whole place comes to it evenly.

typedef struct share_state {
    local_state base;
    int64_t steady;
    WEFT_ARRAY(weft_cell) window;
} share_state;

static void *create_share(const weft_call *call) {
    const local_state *base = weft_local_create(call);
    return base ? weft_copy(weft_store_pool(call->store), &(share_state){.base = *base}, 1,
                            sizeof(share_state))
                : NULL;
}

static void rebuild_share(const weft_call *call) {
    share_state *state = call->state;
    state->steady = 0;
    state->window.count = 0;
}

static void note_window(const weft_call *call) {
    const amount_rule *rule = call->data;
    share_state *state = call->state;
    state->window.count = 0;
    for (size_t k = 0; k < call->changed_count; k++)
        if (weft_bits_has(rule->in_place, call->changed[k]))
            (void)WEFT_PUSH(weft_store_pool(call->store), state->window, call->changed[k]);
}

static void adjust_push(share_state *state, double target) {
    double missed = target * (double)state->window.count;
    for (; state->window.count > 0; state->window.count--)
        missed -= state->base.faults[state->window.items[state->window.count - 1]];
    int64_t step = (int64_t)(missed * STEADY_GAIN);
    state->steady += WEFT_MIN(WEFT_MAX(step, -PUSH_UNIT), PUSH_UNIT);
    state->steady = WEFT_MIN(WEFT_MAX(state->steady, -MOST_STEADY), MOST_STEADY);
}

static int64_t cost_of_share(const weft_call *call) {
    const amount_rule *rule = call->data;
    share_state *state = call->state;
    double count = (double)weft_local_count(call),
           cells = (double)WEFT_MAX(rule->cells.cell_count, 1);
    state->base.base.measure = count / cells;
    adjust_push(state, rule->wanted / cells);
    double off = count > rule->wanted ? count - rule->wanted : rule->wanted - count;
    return (int64_t)(off * rule->base.unit);
}

static void bias_to_share(const weft_call *call, weft_var var, weft_odds *odds) {
    push_in_place(call, var, odds, ((const share_state *)call->state)->steady);
}

static weft_var aim_at_place(const weft_call *call) {
    const region *place = &((const amount_rule *)call->data)->cells;
    weft_random *random = weft_store_random(call->store);
    if (place->run_count == 0)
        return WEFT_NONE;
    cell_run run = place->runs[weft_random_below(random, place->run_count)];
    return call->first + run.first + (weft_cell)weft_random_below(random, run.end - run.first);
}

static const weft_propagator share = {
    .name = "share",
    .check = weft_preference_allow,
    .propagate = weft_preference_allow,
    .create = create_share,
    .rebuild = rebuild_share,
    .retract = note_window,
    .cost = cost_of_share,
    .bias = bias_to_share,
    .aim = aim_at_place,
    .priority = WEFT_PRIORITY_LAST,
    .knows_levels = true,
    .exact = true,
};

// The kinds

static weft_constraint post(weft_map *map, const weft_preference_def *def,
                            const weft_propagator *propagator) {
    amount_rule rule = {.base = {map, NULL, weft_preference_unit(map, def), is_counted}};
    value_split values = weft_split_values(map, weft_map_values(map, def->tiles));
    uint64_t *in_place = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    if (!weft_region_of(map, &def->place, &rule.cells))
        return WEFT_NONE;
    EACH_CELL (cell, rule.cells)
        weft_bits_add(in_place, cell);
    rule.in_place = in_place;
    rule.counted = propagator == &more ? values.no : values.yes;
    rule.toward = weft_affinity_of(map, rule.counted);
    if (propagator == &share)
        rule.wanted = (double)(int64_t)(def->target * (double)rule.cells.cell_count + 0.5);
    return weft_map_post(map, propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

static weft_constraint post_share(weft_map *map, const void *given) {
    const weft_preference_def *def = given;
    if (!(def->target >= 0 && def->target <= 1))
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a share must be from 0 to 1");
    return post(map, def, &share);
}

static weft_constraint post_more(weft_map *map, const void *def) {
    return post(map, def, &more);
}

static weft_constraint post_fewer(weft_map *map, const void *def) {
    return post(map, def, &fewer);
}

// A share has all of these, and the others all but the first.
static const weft_field fields[] = {
    PREFERENCE_FIELD(target, WEFT_FIELD_SHARE, .presence = WEFT_REQUIRED),
    {.type = WEFT_FIELD_PLACE, .offset = offsetof(weft_preference_def, place)},
    PREFERENCE_FIELD(tiles, WEFT_FIELD_TILES, .presence = WEFT_REQUIRED),
    STRENGTH_FIELD,
    {0},
};

const weft_kind weft_share_kind = PREFERENCE_KIND("share", fields, post_share);
const weft_kind weft_more_kind = PREFERENCE_KIND("more", fields + 1, post_more);
const weft_kind weft_fewer_kind = PREFERENCE_KIND("fewer", fields + 1, post_fewer);
