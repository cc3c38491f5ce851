// One round of repairing a graph: a window of sites, and the decisions that the search is to make
// first in it. Every variable is decided while a round is planned.
#ifndef WEFT_GRAPH_ROUND_H
#define WEFT_GRAPH_ROUND_H

#include "components.h"

// A decision that a round is to make: one of some values or, without those, the old value.
typedef struct wish {
    weft_var var;
    const uint64_t *values;
    int64_t old;
} wish;

typedef struct graph_round {
    components *parts;
    uint8_t *tries;     // by node: the rounds that have set out from it
    uint8_t *exit_back; // by node: the way by which a search came to it
    uint32_t *taken;    // by node, for cutting loops; NULL until then
    bool *in_window;    // by site

    WEFT_ARRAY(uint32_t) window; // sites, and then their variables
    WEFT_ARRAY(wish) wishes;
    size_t proposed;
    bool aimed; // the round that is about to begin is this one
} graph_round;

// Returns NULL if out of memory.
graph_round *weft_round_new(components *parts);

static inline uint32_t draw(const graph_round *state, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(state->parts->view->store), bound);
}

static inline bool may_ever_take(const graph_view *view, graph_node node, const uint64_t *values) {
    return weft_bits_meet(weft_root_bits(view->store, var_of(view, node)), values,
                          view->shape.words);
}

// Whether a linked exit could be made an edge.
static inline bool may_ever_join(const graph_view *view, dart step) {
    dart back = reversed(view, step);
    return may_ever_take(view, step.node, opening(view, step.node, step.exit)->yes) &&
           may_ever_take(view, back.node, opening(view, back.node, back.exit)->yes);
}

// Planning. Begin, make wishes, and propose.

void weft_round_begin(graph_round *state);
void weft_round_include(graph_round *state, graph_node node);
void weft_round_wish(graph_round *state, graph_node node, const uint64_t *values);

// Wishes for an edge, or for its loss. Where sides cannot be shut, the far node has to go.
void weft_round_join(graph_round *state, dart step);
void weft_round_part(graph_round *state, dart step);

// Wishes for a *link* from a node's component to a nearby one. Returns false if none can be made.
bool weft_round_link(graph_round *state, graph_node start);

void weft_round_clear(graph_round *state, const component *stray);

// Notes a try at a node, and returns the number before it.
uint32_t weft_round_try(graph_round *state, graph_node node);

// Adds a margin, which widens with the tries, and hands the window to the search. Returns the
// variable of `start`.
weft_var weft_round_propose(graph_round *state, graph_node start, uint32_t tries);

// A whole round that links or clears one of several components.
weft_var weft_round_lose_stray(graph_round *state);

// The hooks of those names.
void weft_round_steer(graph_round *state);
void weft_round_enter(graph_round *state, weft_phase phase);

#endif
