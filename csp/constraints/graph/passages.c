// Keeps the copy of the possible graph in step with domains that have widened, and walls up parts.
#include "passages.h"

static const char cut_off[] = "it is cut off from the rest";

bool weft_cut_off(const passages *state, graph_node node) {
    return weft_fail(state->view.store, node) || fail_at(&state->view, node, cut_off);
}

static void add_passages(passages *state, graph_node node, uint32_t exits) {
    const graph_view *view = &state->view;
    EACH_EXIT (exit, possible_edges(view, node, exits)) {
        state->nodes[node].exits |= 1U << exit;
        state->nodes[node_beyond(view, node, exit)].exits |= 1U << exit_back(view, node, exit);
    }
}

// Links a node with those that have been read before it, and with itself.
static void join_earlier(passages *state, graph_node node) {
    const graph_view *view = &state->view;
    EACH_EXIT (exit, linked_exits(view, node)) {
        graph_node far = node_beyond(view, node, exit);
        if (far > node || !state->nodes[far].possible)
            continue;
        uint32_t back = exit_back(view, node, exit);
        if (view->shape.by_sides &&
            !(may_be_open(view, node, exit) && may_be_open(view, far, back)))
            continue;
        state->nodes[node].exits |= 1U << exit;
        state->nodes[far].exits |= 1U << back;
    }
}

void weft_passages_read(passages *state) {
    const graph_view *view = &state->view;
    state->required_count = state->stranded_count = 0;
    for (graph_node node = 0; node < view->shape.node_count; node++) {
        node_state *own = &state->nodes[node];
        own->exits = 0;
        own->possible = may_be_present(view, node);
        own->required = own->possible && must_be_present(view, node);
        state->required_count += own->required;
        if (own->possible)
            join_earlier(state, node);
    }
}

bool weft_passages_widen(passages *state, graph_node node) {
    const graph_view *view = &state->view;
    node_state *own = &state->nodes[node];
    if (own->required && !must_be_present(view, node)) {
        own->required = false;
        state->required_count--;
    }
    bool revived = !own->possible && may_be_present(view, node);
    own->possible |= revived;
    if (own->possible)
        add_passages(state, node, linked_exits(view, node) & ~own->exits);
    return revived;
}

flood weft_passages_flood(passages *state) {
    flood water = {.first = state->queue, .stride = 1, .mark = 1};
    graph_node start = 0;
    while (!state->nodes[start].required)
        start++;
    flood_add(state, &water, start);
    while (!is_dry(&water))
        flood_step(state, &water);
    return water;
}

bool weft_passages_wall_up(passages *state, const flood *water) {
    for (uint32_t k = 0; k < water->count; k++) {
        graph_node node = flood_node(water, k);
        if (!keep_values(&state->view, node, presence(&state->view, node)->no))
            return fail_at(&state->view, node, cut_off);
    }
    // Only now are all of them on the trail, from which `undo` learns what to bring back.
    for (uint32_t k = 0; k < water->count; k++) {
        node_state *own = &state->nodes[flood_node(water, k)];
        own->exits = 0;
        own->possible = false;
    }
    return true;
}
