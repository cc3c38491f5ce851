// Keeps out the doors that nobody has asked for, since each would only waste a key. They come by
// their weight, or as the one tile that may still fill a gap in a barrier.
#include "gates.h"

// Something else may insist on more doors, so an attempt has only so many objections.
enum { LEAST_OBJECTIONS = 16, CELLS_PER_OBJECTION = 32 };

typedef struct door_rule {
    const path_rule *path;
    uint32_t lock;
} door_rule;

typedef struct door_watch {
    node_list placed; // cells; those that have been taken back are dropped when the next comes
    uint32_t wanted, objections;
} door_watch;

static const uint64_t *doors_of(const weft_call *call) {
    const door_rule *rule = call->data;
    return rule->path->locks[rule->lock].door.yes;
}

static void *create(const weft_call *call) {
    const door_rule *rule = call->data;
    lock_demand demand = weft_lock_demand(rule->path, rule->lock);
    door_watch state = {.wanted = demand.gates + demand.spare_doors};
    return weft_copy(weft_store_pool(call->store), &state, 1, sizeof state);
}

static void enter(const weft_call *call, weft_phase phase) {
    const door_rule *rule = call->data;
    door_watch *state = call->state;
    if (phase != WEFT_PHASE_ROOT && phase != WEFT_PHASE_START)
        return;
    state->placed.count = 0;
    state->objections = LEAST_OBJECTIONS + rule->path->way.cell_count / CELLS_PER_OBJECTION;
}

static bool is_door(const weft_call *call, const uint64_t *domains, weft_cell cell) {
    size_t words = ((const door_rule *)call->data)->path->way.words;
    return weft_bits_within(domains + cell * words, doors_of(call), words);
}

static bool propagate(const weft_call *call) {
    door_watch *state = call->state;
    const uint64_t *domains = cell_domains(call);
    if (call->from_scratch || call->relaxed || !weft_may_guess(call->store))
        return true;
    for (size_t k = 0; k < call->changed_count && state->objections > 0; k++) {
        weft_cell cell = call->changed[k];
        if (!is_door(call, domains, cell))
            continue;
        node_list *placed = &state->placed;
        size_t kept = 0;
        for (size_t index = 0; index < placed->count; index++)
            if (placed->items[index] != cell && is_door(call, domains, placed->items[index]))
                placed->items[kept++] = placed->items[index];
        placed->count = kept;
        if (kept >= state->wanted && weft_guess(call->store)) {
            state->objections--;
            return conflict_at(call, cell, "a door here would only waste a key");
        }
        (void)WEFT_PUSH(weft_store_pool(call->store), *placed, cell);
    }
    return true;
}

static void ignore(const weft_call *call) {
    (void)call;
}

static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    if (var - call->first < ((const door_rule *)call->data)->path->way.cell_count)
        weft_odds_scale(odds, doors_of(call), 0, 1);
}

static const weft_propagator propagator = {
    .name = "path",
    .check = weft_path_checked_already,
    .propagate = propagate,
    .create = create,
    .retract = ignore,
    .enter = enter,
    .bias = bias,
    .priority = WEFT_PRIORITY_LAST,
    .wants_changes = true,
    .exact = true,
};

void weft_post_chance_doors(weft_map *map, const path_rule *path) {
    for (door_rule rule = {path, 0}; rule.lock < path->lock_count; rule.lock++)
        if (path->spent >> rule.lock & 1)
            weft_map_post_part(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}
