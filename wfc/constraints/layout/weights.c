// Makes tiles more likely in some cells than in others.
#include <weft/layout.h>

#include "pace.h"

enum { WHOLE_BITS = 16, WHOLE = 1 << WHOLE_BITS }; // a factor of 1

typedef struct weights_rule {
    const weft_map *map;
    const uint64_t *values;
    affinity toward;
    const uint32_t *factors;
    weft_point size;
} weights_rule;

static size_t stretched(int32_t coordinate, int32_t map_length, int32_t grid_length) {
    return (size_t)((2 * (int64_t)coordinate + 1) * grid_length / (2 * (int64_t)map_length));
}

static uint32_t factor_at(const weights_rule *rule, weft_cell cell) {
    weft_point at = weft_topology_point(rule->map->topology, cell);
    weft_point whole = rule->map->topology->size, size = rule->size;
    size_t row =
        stretched(at.z, whole.z, size.z) * (size_t)size.y + stretched(at.y, whole.y, size.y);
    return rule->factors[row * (size_t)size.x + stretched(at.x, whole.x, size.x)];
}

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const weights_rule *rule = call->data;
    weft_cell cell = weft_map_cell(rule->map, var);
    if (cell == WEFT_NONE)
        return;
    uint32_t factor = factor_at(rule, cell);
    // A pattern's own tile is mostly settled by the time that it is chosen; those beyond it are
    // not.
    bool by_patterns = rule->map->rules->patterns.size > 1;
    if (by_patterns)
        weft_affinity_push(&rule->toward, odds,
                           (int64_t)weft_log2(WEFT_MAX(factor, 2)) -
                               (int64_t)WHOLE_BITS * PUSH_UNIT);
    if (!by_patterns || factor == 0)
        weft_odds_scale(odds, rule->values, factor, WHOLE);
}

static bool check(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator propagator = {.name = "weights", .check = check, .bias = bias};

static const uint32_t *fixed_factors(weft_pool *pool, const double *given, size_t count) {
    uint32_t *factors = WEFT_NEW(pool, uint32_t, count);
    for (size_t k = 0; factors && k < count; k++) {
        if (!(given[k] >= 0 && given[k] <= WEFT_MAX_FACTOR)) {
            weft_pool_fail(pool, WEFT_ERROR_INPUT, "a factor must be from 0 to %d",
                           WEFT_MAX_FACTOR);
            return NULL;
        }
        factors[k] = given[k] > 0 ? WEFT_MAX((uint32_t)(given[k] * WHOLE), 1) : 0;
    }
    return factors;
}

static weft_constraint post(weft_map *map, const void *given) {
    const weft_weights_def *def = given;
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_weights_def, def))
        return WEFT_NONE;
    weights_rule rule = {.map = map, .values = weft_map_values(map, def->tiles), .size = def->size};
    rule.size.z += rule.size.z == 0;
    double count = (double)rule.size.x * rule.size.y * rule.size.z;
    if (!def->factors || WEFT_MIN(WEFT_MIN(rule.size.x, rule.size.y), rule.size.z) < 1 ||
        count > WEFT_MAX_CELLS)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "weights need from 1 to %u factors",
                       WEFT_MAX_CELLS);
    if (weft_pool_error(map->pool) || !def->factors)
        return WEFT_NONE;
    rule.factors = fixed_factors(map->pool, def->factors, (size_t)count);
    rule.toward = weft_affinity_of(map, rule.values);
    map->varies_weights = true;
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_NEVER);
}

static const weft_field fields[] = {
    {.key = "tiles",
     .type = WEFT_FIELD_TILES,
     .offset = offsetof(weft_weights_def, tiles),
     .presence = WEFT_REQUIRED},
    {.type = WEFT_FIELD_FACTORS,
     .offset = offsetof(weft_weights_def, factors),
     .companion = offsetof(weft_weights_def, size)},
    {0},
};

const weft_kind weft_weights_kind = {
    .name = "weights",
    .fields = fields,
    .size = sizeof(weft_weights_def),
    .post = post,
};

weft_constraint weft_map_weights(weft_map *map, const weft_weights_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_weights_kind, .def = def});
}
