// Keeps the goal in reach from wherever one can get.
//
// A node is *exposed* if one is certain to get there, but not yet to get on to the goal. The search
// turns to each such node at once, so that a pit is found while taking it back is still cheap.
#include "reach.h"

enum {
    NEAR_STEPS = 2,    // from safety; so close, the search picks the tiles as it likes
    MOST_VISITS = 2048 // in looking for a way out, where guessing is allowed
};

typedef struct exit_step {
    way_node node;
    uint32_t before; // its place in the list, or WEFT_NONE at the exposed node
    uint32_t kind;
} exit_step;

typedef struct traps {
    reach entered, safe;
    // For each bound with a minimum: its moves from the start, and then those to the goal.
    reach *counts;
    size_t count_total;
    node_list exposed; // and some that no longer are
    uint64_t *listed, *visited;
    WEFT_ARRAY(exit_step) ways_out; // nearest first
} traps;

static void *create(const weft_call *call) {
    const path_rule *rule = call->data;
    weft_pool *pool = weft_store_pool(call->store);
    traps *state = WEFT_NEW(pool, traps, 1);
    if (!state)
        return NULL;
    state->listed = WEFT_NEW(pool, uint64_t, weft_bits_words(rule->way.node_count));
    state->visited = WEFT_NEW(pool, uint64_t, weft_bits_words(rule->way.node_count));
    weft_reach_init(&state->entered, (reach_def){.rule = rule}, call->store);
    weft_reach_init(&state->safe, (reach_def){.rule = rule, .backwards = true}, call->store);
    state->counts = WEFT_NEW(pool, reach, 2 * (size_t)rule->bound_count);
    for (size_t k = 0; state->counts && k < 2 * (size_t)rule->bound_count; k++) {
        const move_bound *bound = &rule->bounds[k / 2];
        reach_def def = {rule, k % 2, .horizon = weft_counted_horizon(rule, bound),
                         .counted = bound};
        if (def.horizon > 0 && !rule->deadly_falls)
            weft_reach_init(&state->counts[state->count_total++], def, call->store);
    }
    return weft_pool_error(pool) ? NULL : state;
}

static bool is_exposed(const traps *state, way_node node) {
    const path_rule *rule = state->safe.def.rule;
    return in_reach(&state->entered, node) && !in_reach(&state->safe, node) &&
           (!rule->deadly_falls || weft_has_footing(rule, state->safe.domains, node));
}

static void note_if_exposed(traps *state, way_node node) {
    if (is_exposed(state, node) && !weft_bits_has(state->listed, node) &&
        WEFT_PUSH(state->safe.pool, state->exposed, node))
        weft_bits_add(state->listed, node);
}

static void note_entered(traps *state) {
    for (size_t k = 0; k < state->entered.gained.count; k++)
        note_if_exposed(state, state->entered.gained.items[k].node);
}

// Where falls are deadly, a node is not exposed until a cell under it is certain to carry.
static void note_carried(traps *state, weft_cell cell) {
    const path_rule *rule = state->safe.def.rule;
    weft_point at = weft_topology_point(rule->map->topology, cell);
    WEFT_EACH_BIT (kind, &rule->stances, 1)
        for (size_t k = 0; k < rule->moves[kind].solid_count; k++) {
            weft_point by = rule->moves[kind].solid[k];
            weft_cell carried = weft_topology_cell(
                rule->map->topology, (weft_point){at.x - by.x, at.y - by.y, at.z - by.z});
            if (carried != WEFT_NONE)
                note_if_exposed(state, carried);
        }
}

static void drop_latest(traps *state) {
    weft_bits_remove(state->listed, state->exposed.items[--state->exposed.count]);
}

static void rebuild(const weft_call *call) {
    traps *state = call->state;
    while (state->exposed.count > 0)
        drop_latest(state);
    weft_reach_clear(&state->entered);
    weft_reach_clear(&state->safe);
    weft_reach_fill(&state->entered);
    weft_reach_fill(&state->safe);
    for (size_t k = 0; k < state->count_total; k++) {
        weft_reach_clear(&state->counts[k]);
        weft_reach_fill(&state->counts[k]);
    }
    note_entered(state);
}

static bool propagate(const weft_call *call) {
    traps *state = call->state;
    if (call->from_scratch) {
        rebuild(call);
        return true;
    }
    weft_reach_narrow(&state->entered, call);
    weft_reach_narrow(&state->safe, call);
    for (size_t k = 0; k < state->count_total; k++)
        weft_reach_narrow(&state->counts[k], call);
    note_entered(state);
    for (size_t k = 0; state->safe.def.rule->deadly_falls && k < call->changed_count; k++)
        note_carried(state, call->changed[k]);
    return true;
}

static void widen(const weft_call *call) {
    traps *state = call->state;
    weft_reach_widen(&state->entered, call, SIZE_MAX);
    weft_reach_widen(&state->safe, call, SIZE_MAX);
    for (size_t k = 0; k < state->count_total; k++)
        weft_reach_widen(&state->counts[k], call, SIZE_MAX);
    for (size_t k = 0; k < state->safe.lost.count; k++)
        note_if_exposed(state, state->safe.lost.items[k]);
}

// Where guessing is allowed, a goal that is not placed yet does not count: most never will be.
static bool may_be_safe(const traps *state, way_node node) {
    const path_rule *rule = state->safe.def.rule;
    weft_cell cell = cell_of_node(&rule->way, node);
    return in_reach(&state->safe, node) ||
           (!weft_may_guess(state->safe.store) && weft_bits_has(rule->to.has_cell, cell) &&
            weft_bits_meet(state->safe.domains + cell * rule->way.words, rule->to.values.yes,
                           rule->way.words));
}

// Whoever misses a jump that is asked for must get out of the pit on the near side.
static bool skips_a_move(const traps *state, way_node exposed, way_node node) {
    for (size_t k = 0; k < state->count_total; k += 2)
        if ((uint64_t)state->counts[k].labels[exposed] + state->counts[k + 1].labels[node] <
            state->counts[k].def.horizon)
            return true;
    return false;
}

static void visit(traps *state, exit_step next) {
    if (WEFT_PUSH(state->safe.pool, state->ways_out, next))
        weft_bits_add(state->visited, next.node);
}

// Floods the possible steps. Returns where in `ways_out` it came to safety, or WEFT_NONE.
static uint32_t find_way_out(traps *state, way_node exposed) {
    const reach *safe = &state->safe;
    size_t most_visits = weft_may_guess(safe->store) ? MOST_VISITS : SIZE_MAX;
    while (state->ways_out.count > 0)
        weft_bits_remove(state->visited, state->ways_out.items[--state->ways_out.count].node);
    visit(state, (exit_step){exposed, WEFT_NONE, 0});
    for (uint32_t next = 0; next < WEFT_MIN(state->ways_out.count, most_visits); next++) {
        if (may_be_safe(state, state->ways_out.items[next].node))
            return next;
        path_step steps[MOST_STEPS];
        size_t count = weft_steps_from(safe->def.rule, state->ways_out.items[next].node, steps);
        weft_spend(safe->store, count);
        for (const path_step *step = steps; step < steps + count; step++)
            if (!weft_bits_has(state->visited, step->to) &&
                weft_step_possible(safe->def.rule, safe->domains, *step) &&
                !(weft_may_guess(safe->store) && skips_a_move(state, exposed, step->to)))
                visit(state, (exit_step){step->to, next, step->kind});
    }
    return WEFT_NONE;
}

// Has the search decide a cell that the way out depends on: the one nearest to safety, so that the
// safe region grows towards the exposed node.
static void work_on_way_out(const traps *state, uint32_t last) {
    const reach *safe = &state->safe;
    const exit_step *ways_out = state->ways_out.items;
    uint32_t length = 0;
    for (uint32_t at = last; ways_out[at].before != WEFT_NONE; at = ways_out[at].before)
        length++;
    for (uint32_t at = last; ways_out[at].before != WEFT_NONE; at = ways_out[at].before) {
        path_need needs[MOST_NEEDS];
        path_step step = {ways_out[ways_out[at].before].node, ways_out[at].node, ways_out[at].kind};
        for (size_t k = weft_step_needs(safe->def.rule, step, needs); k-- > 0;) {
            const uint64_t *values = needed_values(needs[k]);
            size_t words = safe->def.rule->way.words;
            if (!weft_bits_within(safe->domains + needs[k].cell * words, values, words) &&
                weft_propose(safe->store, weft_map_var(safe->def.rule->map, needs[k].cell),
                             length > NEAR_STEPS ? values : NULL))
                return;
        }
    }
}

static bool steer(const weft_call *call) {
    const path_rule *rule = call->data;
    traps *state = call->state;
    while (state->exposed.count > 0 &&
           !is_exposed(state, state->exposed.items[state->exposed.count - 1]))
        drop_latest(state);
    if (state->exposed.count == 0)
        return true;
    way_node node = state->exposed.items[state->exposed.count - 1];
    uint32_t found = find_way_out(state, node);
    if (found != WEFT_NONE) {
        work_on_way_out(state, found);
        return true;
    }
    // With locks, the node may lie behind a door that never opens.
    return (!weft_guess(call->store) && rule->lock_count > 0) ||
           conflict_at(call, cell_of_node(&rule->way, node), FAULT_TRAP);
}

static const weft_propagator traps_propagator = {
    .name = "path",
    .check = weft_path_checked_already,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = widen,
    .retract = widen,
    .steer = steer,
    .priority = WEFT_PRIORITY_LATE,
    .wants_changes = true,
    .exact = true,
    .knows_levels = true,
};

void weft_post_no_traps(weft_map *map, const path_rule *rule) {
    weft_map_post_part(map, &traps_propagator, rule, sizeof *rule, WEFT_WAKE_ON_CHANGE);
}
