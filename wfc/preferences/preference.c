// The table of the kinds of preference, and the hooks that they share.
#include "preference.h"

enum { MOST_PUSH = 12 * PUSH_UNIT };

#define EACH_KIND(ROW)             \
    ROW(weft_share_kind)           \
    ROW(weft_more_kind)            \
    ROW(weft_fewer_kind)           \
    ROW(weft_like_kind)            \
    ROW(weft_dislike_kind)         \
    ROW(weft_shorter_kind)         \
    ROW(weft_longer_kind)          \
    ROW(weft_fewer_bends_kind)     \
    ROW(weft_fewer_dead_ends_kind) \
    ROW(weft_fewer_loops_kind)     \
    ROW(weft_resemble_kind)

#define DECLARE(kind) extern const weft_kind kind;
#define POINT_AT(kind) &(kind),

EACH_KIND(DECLARE)

static const weft_kind *const kinds[] = {EACH_KIND(POINT_AT) NULL};

const weft_field weft_preferred_way_fields[] = {
    PREFERENCE_FIELD(tiles, WEFT_FIELD_TILES, .presence = WEFT_OPTIONAL),
    PREFERENCE_FIELD(via, WEFT_FIELD_TEXT, .presence = WEFT_OPTIONAL),
    STRENGTH_FIELD,
    {0},
};

const weft_kind *const *weft_preference_kinds(void) {
    return kinds;
}

weft_constraint weft_map_prefer(weft_map *map, weft_preference preference,
                                const weft_preference_def *def) {
    if ((size_t)preference < WEFT_LENGTH(kinds) - 1)
        return weft_map_add(map, &(weft_spec){.kind = kinds[preference], .def = def});
    weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "there is no such preference");
    return WEFT_NONE;
}

bool weft_map_measure(const weft_map *map, const weft_solver *solver, size_t index, double *measure,
                      double *cost) {
    if (index >= map->specs.count || !map->specs.items[index].kind->is_preference ||
        weft_solver_stats(solver).solutions == 0)
        return false;
    weft_constraint posted = map->specs.items[index].first;
    *measure = ((const preference_state *)weft_solver_state(solver, posted))->measure;
    *cost = (double)weft_solver_cost(solver, posted) / WEFT_UNIT_COST;
    return true;
}

double weft_preference_unit(weft_map *map, const weft_preference_def *def) {
    if (WEFT_POOL_CHECK_RESERVED(map->pool, weft_preference_def, def) &&
        !(def->strength >= 0 && def->strength <= WEFT_MAX_STRENGTH))
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "a strength must be above 0, and at most %d",
                       WEFT_MAX_STRENGTH);
    return (def->strength > 0 ? def->strength : 1) * WEFT_UNIT_COST;
}

bool weft_preference_allow(const weft_call *call) {
    (void)call;
    return true;
}

void weft_preference_ignore(const weft_call *call) {
    (void)call;
}

void weft_preference_enter(const weft_call *call, weft_phase phase) {
    preference_state *state = call->state;
    if (phase == WEFT_PHASE_IMPROVE)
        state->push = (int64_t)weft_random_below(weft_store_random(call->store), MOST_PUSH);
    else if (phase != WEFT_PHASE_DECIDE)
        state->push = 0;
}
