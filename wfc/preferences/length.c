// A shorter or a longer walk. A short cut can open anywhere, so each round floods the map.
#include <inttypes.h>

#include "../constraints/path/flood.h"
#include "preference.h"

enum { WORK_PER_NODE = 4 };

typedef struct length_rule {
    const path_rule *path;
    double unit;
    bool longer;
} length_rule;

typedef struct length_state {
    preference_state base;
    map_flood view;
    node_list walk;
} length_state;

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    length_state *state = WEFT_NEW(pool, length_state, 1);
    const length_rule *rule = call->data;
    return state && weft_flood_init(&state->view, rule->path, pool) ? state : NULL;
}

// A walk passes each node at most once for each key, once for each door that uses one up, and once
// more for the goal.
static int64_t cost(const weft_call *call) {
    const length_rule *rule = call->data;
    length_state *state = call->state;
    state->view.domains = cell_domains(call);
    state->view.work = 0;
    bool found = weft_flood_walk(&state->view, &state->walk);
    weft_spend(call->store, WORK_PER_NODE * state->view.work);
    if (!found)
        return WEFT_MAX_COST;
    double steps = state->base.measure = (double)state->walk.count - 1;
    uint32_t legs = rule->path->lock_count + 1 + (rule->path->spent ? 2 * WEFT_MAX_SPENT_DOORS : 0);
    double most = (double)rule->path->way.node_count * legs;
    return (int64_t)((rule->longer ? most - steps : steps) * rule->unit);
}

static weft_var aim(const weft_call *call) {
    const node_list *walk = &((const length_state *)call->state)->walk;
    if (walk->count == 0)
        return WEFT_NONE;
    way_node node = walk->items[weft_random_below(weft_store_random(call->store), walk->count)];
    return call->first + cell_of_node(&((const length_rule *)call->data)->path->way, node);
}

static weft_constraint post(weft_map *map, const weft_preference_def *def, bool longer) {
    static const weft_propagator propagators[] = {
        {"shorter", PREFERENCE_HOOKS, .create = create, .cost = cost, .aim = aim},
        {"longer", PREFERENCE_HOOKS, .create = create, .cost = cost, .aim = aim},
    };
    length_rule rule = {.unit = weft_preference_unit(map, def), .longer = longer};
    if (def->path < map->paths.count)
        rule.path = map->paths.items[def->path];
    else if (map->paths.count == 0)
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT, "there is no walk without a path constraint");
    else
        weft_pool_fail(map->pool, WEFT_ERROR_INPUT,
                       "there is no path %" PRIu32 ": they count from 0, and the last is %zu",
                       def->path, map->paths.count - 1);
    return weft_map_post(map, &propagators[longer], &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

static weft_constraint post_shorter(weft_map *map, const void *def) {
    return post(map, def, false);
}

static weft_constraint post_longer(weft_map *map, const void *def) {
    return post(map, def, true);
}

static const weft_field fields[] = {
    PREFERENCE_FIELD(path, WEFT_FIELD_INTEGER, .presence = WEFT_OPTIONAL),
    STRENGTH_FIELD,
    {0},
};

const weft_kind weft_shorter_kind = PREFERENCE_KIND("shorter", fields, post_shorter);
const weft_kind weft_longer_kind = PREFERENCE_KIND("longer", fields, post_longer);
