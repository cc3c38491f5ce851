// Keeps the count of a local preference's faults.
#include "local.h"

enum { DARTS = 64 };

void *weft_local_create(const weft_call *call) {
    const local_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    local_state state = {.faults = WEFT_NEW(pool, uint8_t, rule->map->cell_count)};
    return state.faults ? weft_copy(pool, &state, 1, sizeof state) : NULL;
}

static void recount(const weft_call *call, const uint64_t *domains, weft_cell cell) {
    const local_rule *rule = call->data;
    local_state *state = call->state;
    if (cell == WEFT_NONE || is_hole(rule->map->topology, cell))
        return;
    state->total -= state->faults[cell];
    state->faults[cell] = (uint8_t)rule->faults_at(rule, domains, cell);
    state->total += state->faults[cell];
}

int64_t weft_local_count(const weft_call *call) {
    const local_rule *rule = call->data;
    const uint64_t *domains = cell_domains(call);
    size_t count = cells_to_cost(call, rule->map);
    uint32_t sides = rule->links && !call->from_scratch ? rule->links->side_count : 0;
    for (size_t k = 0; k < count; k++) {
        recount(call, domains, cell_to_cost(call, k));
        for (uint32_t side = 0; side < sides; side++)
            recount(call, domains, link_at(rule->links, cell_to_cost(call, k), side));
    }
    weft_spend(call->store, count * (1 + sides));
    return ((local_state *)call->state)->total;
}

int64_t weft_local_cost(const weft_call *call) {
    preference_state *state = call->state;
    state->measure = (double)weft_local_count(call);
    return (int64_t)(state->measure * ((const local_rule *)call->data)->unit);
}

weft_var weft_local_aim(const weft_call *call) {
    const local_rule *rule = call->data;
    const local_state *state = call->state;
    for (int dart = 0; dart < DARTS; dart++) {
        uint64_t cell = weft_random_below(weft_store_random(call->store), rule->map->cell_count);
        if (state->faults[cell] > 0)
            return call->first + (weft_cell)cell;
    }
    return WEFT_NONE;
}
