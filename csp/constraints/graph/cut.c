// Explains connectivity by a cut: the closed edges round a part of the graph, and a node beyond
// them that must be present.
#include "passages.h"

enum { CUT_OFF = 1 }; // the mark of the part in question

// It reads the domains, since the copy of the graph is not wound back.
static flood flood_possible(passages *state, graph_node start) {
    const graph_view *view = &state->view;
    flood water = {.first = state->queue, .stride = 1, .mark = CUT_OFF};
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

static bool touches_flood(const passages *state, graph_node node) {
    EACH_EXIT (exit, linked_exits(&state->view, node))
        if (state->nodes[node_beyond(&state->view, node, exit)].mark == CUT_OFF)
            return true;
    return false;
}

static void because_closed(const graph_view *view, graph_node node, uint32_t exit) {
    if (may_be_open(view, node, exit)) {
        uint32_t back = exit_back(view, node, exit);
        node = node_beyond(view, node, exit);
        exit = back;
    }
    weft_because_lost(view->store, var_of(view, node), opening(view, node, exit)->yes);
}

// Walks from the far node towards the part that is cut off, through anything, and names only what
// stands in the way at the last step. Walls within that part have nothing to do with it.
static void because_walled_off(passages *state, graph_node far) {
    const graph_view *view = &state->view;
    flood rest = {
        .first = state->queue + view->shape.node_count - 1, .stride = -1, .mark = CUT_OFF + 1};
    flood_add(state, &rest, far);
    while (!is_dry(&rest)) {
        graph_node node = flood_node(&rest, rest.done++);
        if (!may_be_present(view, node) && touches_flood(state, node)) {
            weft_because_lost(view->store, var_of(view, node), presence(view, node)->yes);
            continue;
        }
        EACH_EXIT (exit, linked_exits(view, node)) {
            graph_node next = node_beyond(view, node, exit);
            if (state->nodes[next].mark == CUT_OFF)
                because_closed(view, node, exit);
            else if (!state->nodes[next].mark)
                flood_add(state, &rest, next);
        }
    }
    flood_drain(state, &rest);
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
        because_walled_off(state, beyond);
    }
    flood_drain(state, &water);
    return explained;
}
