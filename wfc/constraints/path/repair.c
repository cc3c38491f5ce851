// The part of a path that steers the rounds of its repair.
#include "repair.h"

enum {
    MOST_MOVED = 16, // cells that an end is taken from
    WIDEST_MARGIN = 3,
};

static int64_t violation(const weft_call *call) {
    const repair_rule *rule = call->data;
    repair *state = call->state;
    state->lenience += call->from_scratch;
    if (call->from_scratch)
        state->anchored = state->lenience > 0 && (state->anchored || state->waits);
    if (!weft_cuts_find(&state->found, rule->path, call))
        return WEFT_MAX_COST;
    state->latest = weft_repair_measure(rule, state, call->from_scratch);
    if (call->from_scratch || state->latest <= state->kept)
        weft_repair_advise(rule, state, weft_store_pool(call->store));
    return state->latest;
}

static void add_need(repair *state, path_need added) {
    (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->needs, added);
}

static void add_to_window(repair *state, weft_cell cell) {
    for (size_t k = 0; k < state->window.count; k++)
        if (state->window.items[k] == cell)
            return;
    (void)WEFT_PUSH(weft_store_pool(state->found.net.store), state->window, cell);
}

static void take_token(repair *state, const value_split *values, weft_cell cell) {
    add_to_window(state, cell);
    add_need(state, (path_need){&state->found.net.rule->way.any_lane, cell, false});
    add_need(state, (path_need){values, cell, true});
}

// Adds the cells that are up to so many steps from those of the window.
static void widen_window(repair *state, uint32_t steps) {
    const links *sides = &state->found.net.rule->way.links;
    for (size_t next = 0; steps > 0; steps--)
        for (size_t end = state->window.count; next < end; next++)
            for (uint32_t side = 0; side < sides->side_count; side++) {
                weft_cell other = link_at(sides, state->window.items[next], side);
                if (other != WEFT_NONE)
                    add_to_window(state, other);
            }
}

// The window is the token's new cell and those that it is taken from, with a margin if it needs
// another tile under it.
static weft_var aim_move(const weft_call *call, token_move move) {
    const repair_rule *rule = call->data;
    repair *state = call->state;
    const way *walked = &rule->path->way;
    const value_split *values = &rule->tokens[move.token].values;
    weft_cell to = cell_of_node(walked, move.to);
    state->window.count = 0;
    add_to_window(state, to);
    add_need(state, (path_need){values, to, false});
    if (move.from != WEFT_NONE && move.from != to)
        take_token(state, values, move.from);
    for (weft_cell cell = 0;
         move.token < FIRST_DOOR && cell < walked->cell_count && state->window.count <= MOST_MOVED;
         cell++)
        if (cell != to && node_holds(&state->found.net, node_at(walked, cell, 0), values->yes))
            take_token(state, values, cell);
    if (!node_holds(&state->found.net, move.to, rule->tokens[move.token].hosts))
        widen_window(state, 1 + draw(state, WIDEST_MARGIN));
    for (size_t k = 0; k < state->window.count; k++)
        state->window.items[k] += call->first;
    weft_spend(call->store, walked->cell_count / 8);
    weft_propose_window(call->store, state->window.items, state->window.count);
    return call->first + to;
}

// Asks for the opposite of one of the things that a step needs.
static void block(repair *state, path_step blocked) {
    const network *net = &state->found.net;
    path_step steps[MOST_STEPS];
    path_need needs[MOST_NEEDS];
    for (size_t k = weft_steps_from(net->rule, blocked.from, steps); k-- > 0;)
        if (steps[k].to == blocked.to && weft_step_certain(net->rule, net->domains, steps[k])) {
            path_need broken = needs[draw(state, weft_step_needs(net->rule, steps[k], needs))];
            broken.negated = !broken.negated;
            add_need(state, broken);
        }
}

static void enter(const weft_call *call, weft_phase phase) {
    repair *state = call->state;
    if (phase == WEFT_PHASE_START)
        state->lenience = WEFT_NONE;
    if (phase == WEFT_PHASE_RESTORE)
        state->latest = state->kept;
    if (phase == WEFT_PHASE_DECIDE)
        return;
    state->kept = state->latest;
    state->needs.count = state->aimed ? state->needs.count : 0;
    state->proposed = 0;
    state->aimed = false;
}

static weft_var aim(const weft_call *call) {
    const repair_rule *rule = call->data;
    repair *state = call->state;
    state->needs.count = 0;
    state->aimed = true;
    // A move is tried once for each map.
    if (state->moves.count > 0 && (state->to_block.count == 0 || draw(state, 2))) {
        token_move *drawn = &state->moves.items[draw(state, state->moves.count)], move = *drawn;
        *drawn = state->moves.items[--state->moves.count];
        return aim_move(call, move);
    }
    if (state->to_block.count == 0) {
        uint32_t at =
            state->is_staged ? state->gates.items[draw(state, state->gates.count)].at : WEFT_NONE;
        const node_list *walk = &state->found.walk;
        at = at < walk->count && draw(state, 2) ? at : draw(state, walk->count + 1);
        return at < walk->count ? call->first + cell_of_node(&rule->path->way, walk->items[at])
                                : WEFT_NONE;
    }
    path_step chosen = state->to_block.items[draw(state, state->to_block.count)];
    if (draw(state, 4) > 0)
        block(state, chosen);
    for (size_t k = 0; !chosen.kind && state->needs.count > 0 && k < state->to_block.count; k++)
        if (!state->to_block.items[k].kind && draw(state, 2))
            block(state, state->to_block.items[k]);
    return call->first + cell_of_node(&rule->path->way, chosen.to);
}

static bool steer(const weft_call *call) {
    repair *state = call->state;
    while (state->proposed < state->needs.count) {
        path_need next = state->needs.items[state->proposed++];
        if (weft_propose(call->store, call->first + next.cell, needed_values(next)))
            break;
    }
    return true;
}

static void *create(const weft_call *call) {
    return WEFT_NEW(weft_store_pool(call->store), repair, 1);
}

static const weft_propagator propagator = {
    .name = "path",
    .check = weft_path_checked_already,
    .create = create,
    .steer = steer,
    .enter = enter,
    .violation = violation,
    .aim = aim,
};

void weft_post_repair(weft_map *map, const path_rule *path) {
    repair_rule rule = {.path = path};
    weft_list_tokens(map, &rule);
    weft_map_post_part(map, &propagator, &rule, sizeof rule, WEFT_WAKE_NEVER);
}
