// Explains connectivity by a cut: the closed edges round a part of the graph, and a node beyond
// them that must be present.
#include "passages.h"

// It reads the domains, since the copy of the graph is not wound back.
static flood flood_possible(passages *state, graph_node start) {
    const graph_view *view = &state->view;
    flood water = {.first = state->queue, .stride = 1, .mark = 1};
    flood_add(state, &water, start);
    while (!is_dry(&water)) {
        graph_node node = flood_node(&water, water.done++);
        EACH_EXIT (exit, possible_edges(view, node, linked_exits(view, node)))
            if (!state->nodes[node_beyond(view, node, exit)].mark)
                flood_add(state, &water, node_beyond(view, node, exit));
    }
    return water;
}

// The search for one starts at `near`, since a node that is near in number is mostly near in space.
static graph_node find_required(const passages *state, graph_node near, bool flooded) {
    uint32_t count = state->view.shape.node_count;
    for (uint32_t k = 0; k < 2 * count; k++) {
        graph_node node = k % 2 ? near - k / 2 - 1 : near + k / 2;
        if (node < count && (state->nodes[node].mark != 0) == flooded &&
            must_be_present(&state->view, node))
            return node;
    }
    return WEFT_NONE;
}

static void because_present(const graph_view *view, graph_node node) {
    weft_because_lost(view->store, var_of(view, node), presence(view, node)->no);
}

static void because_closed_round(const passages *state, const flood *water) {
    const graph_view *view = &state->view;
    for (uint32_t k = 0; k < water->count; k++) {
        graph_node node = flood_node(water, k);
        EACH_EXIT (exit, linked_exits(view, node)) {
            graph_node far = node_beyond(view, node, exit);
            uint32_t back = exit_back(view, node, exit);
            if (state->nodes[far].mark)
                continue;
            if (may_be_open(view, far, back))
                weft_because_lost(view->store, var_of(view, node), opening(view, node, exit)->yes);
            else
                weft_because_lost(view->store, var_of(view, far), opening(view, far, back)->yes);
        }
    }
}

bool weft_explain_cut(const weft_call *call, const weft_deduction *deduction) {
    passages *state = call->state;
    flood water = flood_possible(state, deduction->cause);
    graph_node beyond = find_required(state, deduction->cause, false);
    graph_node within = deduction->var == WEFT_NONE ? find_required(state, deduction->cause, true)
                                                    : deduction->cause;
    bool explained = beyond != WEFT_NONE && within != WEFT_NONE;
    if (explained) {
        because_present(&state->view, beyond);
        if (deduction->var == WEFT_NONE)
            because_present(&state->view, within);
        because_closed_round(state, &water);
    }
    flood_drain(state, &water);
    return explained;
}
