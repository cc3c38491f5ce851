// Near: each cell that holds some tiles is within reach of a cell that holds some others.
#include "near.h"

#include <weft/layout.h>

const char weft_too_far[] = "this tile is too far from those that it must be near";

static void *create(const weft_call *call) {
    const near_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    uint32_t count = rule->map->cell_count;
    near_state state = {.unserved = WEFT_NEW(pool, weft_cell, count),
                        .places = WEFT_NEW(pool, uint32_t, count),
                        .listed = WEFT_NEW(pool, bool, count)};
    weft_distances_init(&state.possible, call->store, &rule->links, count,
                        (uint8_t)(rule->reach + 1));
    // Steering tells the far from the very far.
    weft_distances_init(&state.certain, call->store, &rule->links, count,
                        (uint8_t)WEFT_MIN(2 * rule->reach + 1, UINT8_MAX));
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static bool must_take(const weft_call *call, weft_cell cell, value_split values) {
    return near_may_take(call, cell, values.yes) && !near_may_take(call, cell, values.no);
}

static void note_if_unserved(const weft_call *call, weft_cell cell) {
    const near_rule *rule = call->data;
    near_state *state = call->state;
    bool unserved = state->certain.steps[cell] > rule->reach &&
                    must_take(call, cell, rule->needy) && !is_exempt(rule, cell);
    uint32_t place = state->places[cell];
    if (unserved && place == 0) {
        state->unserved[state->unserved_count++] = cell;
        state->places[cell] = state->unserved_count;
        if (state->pending.count < rule->map->cell_count)
            (void)WEFT_PUSH(weft_store_pool(call->store), state->pending, cell);
    } else if (!unserved && place > 0) {
        weft_cell last = state->unserved[place - 1] = state->unserved[--state->unserved_count];
        state->places[last] = place;
        state->places[cell] = 0;
    }
}

static void rebuild(const weft_call *call) {
    const near_rule *rule = call->data;
    near_state *state = call->state;
    uint32_t count = rule->map->cell_count;
    for (weft_cell cell = 0; cell < count; cell++) {
        bool may = near_may_take(call, cell, rule->others.yes);
        state->possible.steps[cell] = may ? 0 : state->possible.far;
        state->certain.steps[cell] = must_take(call, cell, rule->others) ? 0 : state->certain.far;
        state->places[cell] = 0;
    }
    weft_distances_spread(&state->possible, count);
    weft_distances_spread(&state->certain, count);
    state->pending.count = state->unserved_count = 0;
    for (weft_cell cell = 0; cell < count; cell++)
        note_if_unserved(call, cell);
}

static void update(const weft_call *call, weft_cell cell) {
    const near_rule *rule = call->data;
    near_state *state = call->state;
    weft_distances_set(&state->possible, cell, near_may_take(call, cell, rule->others.yes));
    weft_distances_set(&state->certain, cell, must_take(call, cell, rule->others));
    note_if_unserved(call, cell);
    for (size_t k = 0; k < state->certain.touched.count; k++)
        note_if_unserved(call, state->certain.touched.items[k]);
}

static void catch_up(const weft_call *call) {
    for (size_t k = 0; k < call->changed_count; k++)
        update(call, call->changed[k]);
}

static bool keep_within_reach(const weft_call *call, weft_cell cell) {
    const near_rule *rule = call->data;
    const near_state *state = call->state;
    if (state->possible.steps[cell] <= rule->reach || call->relaxed ||
        !near_may_take(call, cell, rule->needy.yes) || is_exempt(rule, cell))
        return true;
    return narrow_cell(call, cell, rule->needy.no, WEFT_NONE) ||
           conflict_at(call, cell, weft_too_far);
}

// With every cell decided this narrows nothing.
static bool revise_all(const weft_call *call) {
    rebuild(call);
    for (weft_cell cell = 0; cell < ((const near_rule *)call->data)->map->cell_count; cell++)
        if (!keep_within_reach(call, cell))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const distances *possible = &((const near_state *)call->state)->possible;
    if (call->from_scratch)
        return revise_all(call);
    for (size_t k = 0; k < call->changed_count; k++) {
        update(call, call->changed[k]);
        if (!keep_within_reach(call, call->changed[k]))
            return false;
        for (size_t each = 0; each < possible->touched.count; each++)
            if (!keep_within_reach(call, possible->touched.items[each]))
                return false;
    }
    return true;
}

static int64_t violation(const weft_call *call) {
    return (int64_t)WEFT_UNIT_VIOLATION * ((const near_state *)call->state)->unserved_count;
}

static const weft_propagator propagator = {
    .name = "near",
    .check = revise_all,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = catch_up,
    .retract = catch_up,
    .enter = weft_near_enter,
    .steer = weft_near_steer,
    .bias = weft_near_bias,
    .violation = violation,
    .aim = weft_near_aim,
    .priority = WEFT_PRIORITY_LATE,
    .wants_changes = true,
    .exact = true,
};

static weft_constraint post(weft_map *map, const void *given) {
    const weft_near_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_near_def, def))
        return WEFT_NONE;
    const uint64_t *tiles = weft_map_values(map, def->tiles);
    const uint64_t *others = weft_map_values(map, def->others);
    uint64_t *needy = new_values(map);
    near_rule rule = {.map = map, .reach = def->max_distance};
    if (!tiles || !others || !needy || !weft_links_of_all(&rule.links, map->pool, map->topology))
        return WEFT_NONE;
    if (def->max_distance > WEFT_MAX_NEAR_DISTANCE)
        weft_pool_fail(map->pool, WEFT_ERROR_LIMIT, "max_distance must be at most %d",
                       WEFT_MAX_NEAR_DISTANCE);
    weft_bits_minus(needy, tiles, others, map->words);
    if (weft_bits_count(needy, map->words) == 0 && weft_bits_count(tiles, map->words) > 0)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                       "the tiles are all among the others, and a cell is always near itself; to "
                       "keep tiles together, use regions with min_cells");
    rule.needy = weft_split_values(map, needy);
    rule.others = weft_split_values(map, others);
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

// A change can leave a cell unserved, whose other candidates lie as far away again.
static weft_reach reach(const void *given) {
    return (weft_reach){.cells = 2 * ((const weft_near_def *)given)->max_distance};
}

static const weft_field fields[] = {
    {.key = "tiles",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_near_def, tiles),
     .presence = WEFT_REQUIRED},
    {.key = "others",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_near_def, others),
     .presence = WEFT_REQUIRED},
    {.key = "max_distance",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_near_def, max_distance),
     .presence = WEFT_REQUIRED},
    {0},
};

const weft_kind weft_near_kind = {
    .name = "near",
    .fields = fields,
    .size = sizeof(weft_near_def),
    .post = post,
    .reach = reach,
};

weft_constraint weft_map_near(weft_map *map, const weft_near_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_near_kind, .def = def});
}
