// Finds out whether the closing of a passage has split the graph, and deals with it if so.
//
// Floods start from both ends of the passage and take turns, so a split costs no more than twice
// its smaller side. What can be dear is a long way round. When the search takes guesses, the
// floods give up early and the passage is kept open, which costs the map nothing but a long loop.
#include "passages.h"

enum {
    PATIENCE = 48, // the nodes that a flood visits before it may give up, where there is no heat
    TREE_PATIENCE = 4 * PATIENCE,
    SHUT_IN_HEAT = 8, // from here on, the rules seem to want a small component
    MOST_HEAT = 24,
    MOST_CALM = 256,
};

// Most passages of a grid are one side of a square whose other three are open. On other graphs
// this finds less, but never a way that is not there.
static bool has_short_detour(const passages *state, graph_node node, uint32_t exit,
                             graph_node far) {
    const graph_view *view = &state->view;
    EACH_EXIT (aside, state->nodes[node].exits & state->nodes[far].exits) {
        graph_node corner = node_beyond(view, node, aside);
        if ((state->nodes[corner].exits >> exit & 1) &&
            node_beyond(view, corner, exit) == node_beyond(view, far, aside))
            return true;
    }
    return false;
}

static bool guess_at(passages *state, graph_node node) {
    if (!state->decided || !weft_guess(state->view.store))
        return false;
    if (state->nodes[node].heat < MOST_HEAT)
        state->nodes[node].heat++;
    state->guessed = true;
    return true;
}

bool weft_guess_shut_in(passages *state, graph_node node) {
    return state->nodes[node].heat < SHUT_IN_HEAT && guess_at(state, node);
}

// A graph without loops has to cut the long ones too, so there a guess is wrong more often. Where
// the values choose each edge, as in a maze, it does not pay at all.
static uint64_t patience_at(const passages *state, graph_node node) {
    const graph *shape = &state->view.shape;
    if ((shape->no_loops && shape->by_sides) || !state->decided ||
        !weft_may_guess(state->view.store))
        return UINT64_MAX;
    uint64_t least = shape->no_loops ? TREE_PATIENCE : PATIENCE;
    // A network that was laid without a guess, and has long ceased to grow, is likely to be
    // complete. A guess would only add a stub to it.
    uint64_t calm = state->guessed ? 0 : WEFT_MIN(state->calm, MOST_CALM);
    return (least + calm * calm / 8) << WEFT_MIN(2 * state->nodes[node].heat, MOST_HEAT);
}

// `dry` is a component, and `rest` has begun on the only other one.
static bool settle_split(passages *state, graph_node node, const flood *dry, flood *rest) {
    if (dry->required == 0)
        return weft_passages_wall_up(state, dry);
    if (dry->required < state->required_count)
        return weft_cut_off(state, node);
    while (!is_dry(rest) && rest->count <= dry->count)
        flood_step(state, rest);
    if (!is_dry(rest) && weft_guess_shut_in(state, node))
        return weft_cut_off(state, node);
    while (!is_dry(rest))
        flood_step(state, rest);
    return weft_passages_wall_up(state, rest);
}

static bool race(passages *state, graph_node node, flood *near, flood *far) {
    uint64_t patience = patience_at(state, node);
    for (;;) {
        if (flood_step(state, near))
            return true;
        if (is_dry(near))
            return settle_split(state, node, near, far);
        if (flood_step(state, far))
            return true;
        if (is_dry(far))
            return settle_split(state, node, far, near);
        if (near->done >= patience && near->required && far->required && guess_at(state, node))
            return weft_cut_off(state, node);
    }
}

bool weft_passage_closed(passages *state, graph_node node, uint32_t exit) {
    graph_node beyond = node_beyond(&state->view, node, exit);
    node_state *own = &state->nodes[node];
    if (beyond == node || has_short_detour(state, node, exit, beyond))
        return true;
    if (own->exits == 0 && !may_be_present(&state->view, node))
        return true;
    flood near = {.first = state->queue, .stride = 1, .mark = 1};
    flood far = {.first = state->queue + state->view.shape.node_count - 1, .stride = -1, .mark = 2};
    flood_add(state, &near, node);
    flood_add(state, &far, beyond);
    bool consistent = race(state, node, &near, &far);
    flood_drain(state, &near);
    flood_drain(state, &far);
    return consistent;
}
