// Follows the components from round to round, and has each round get rid of one.
#include "repair.h"

#include "round.h"

struct graph_repair {
    components parts;
    graph_round *round;
    WEFT_ARRAY(uint32_t) changing; // the sites that the last round changed
};

graph_repair *weft_graph_repair_new(const graph_view *view) {
    graph_repair *state = WEFT_NEW(weft_store_pool(view->store), graph_repair, 1);
    if (!state || !weft_components_init(&state->parts, view))
        return NULL;
    state->round = weft_round_new(&state->parts);
    return state->round ? state : NULL;
}

int64_t weft_graph_violation(graph_repair *state, const weft_call *call) {
    if (call->from_scratch)
        memset(state->round->tries, 0, state->parts.view->shape.node_count);
    weft_components_update(&state->parts, call);
    state->changing.count = 0;
    for (size_t k = 0; !call->from_scratch && k < call->changed_count; k++)
        (void)WEFT_PUSH(weft_store_pool(call->store), state->changing, call->changed[k]);
    return weft_components_cost(&state->parts);
}

// The components are those of the last round, even if it has been taken back since.
static void catch_up(graph_repair *state) {
    weft_call changes = {.changed = state->changing.items, .changed_count = state->changing.count};
    weft_components_update(&state->parts, &changes);
}

weft_var weft_graph_aim(graph_repair *state) {
    catch_up(state);
    return state->parts.count < 2 ? WEFT_NONE : weft_round_lose_stray(state->round);
}

void weft_graph_enter(graph_repair *state, weft_phase phase) {
    weft_round_enter(state->round, phase);
}

void weft_graph_steer(graph_repair *state) {
    weft_round_steer(state->round);
}
