// The state of the connected constraint: a copy of the graph of *passages*, the edges that are
// still possible. It lags behind the domains, so that passages can be closed one at a time.
//
// Once some node is required, the copy is a single component at every fixpoint.
#ifndef WEFT_GRAPH_PASSAGES_H
#define WEFT_GRAPH_PASSAGES_H

#include "repair.h"

typedef struct node_state {
    uint32_t exits; // those that are passages
    bool possible, required;
    uint8_t mark; // of the flood that has reached it; 0 between floods
    uint8_t heat; // how often guesses and patches have been tried here
} node_state;

typedef struct passages {
    graph_view view;
    node_state *nodes;
    graph_node *queue; // has room for all the nodes
    uint32_t required_count;
    uint64_t calm;           // propagations since a node last became required
    bool guessed;            // since the last rebuild
    uint32_t stranded_count; // nodes at the head of the queue that a patch has left cut off
    bool whole;              // the copy is known to be a single component
    bool decided;            // there has been a choice since the last patch, for a guess to refute
    bool repairing;          // what is being retracted has been in a conflict
    graph_repair *repair;    // NULL until the constraint has been relaxed
} passages;

// A breadth-first search. Two can share the queue, growing from its two ends.
typedef struct flood {
    graph_node *first;
    ptrdiff_t stride;
    uint32_t count, done; // nodes reached, and those whose exits have been followed
    uint32_t required;    // among those reached
    uint8_t mark;
} flood;

static inline graph_node flood_node(const flood *water, uint32_t index) {
    return water->first[(ptrdiff_t)index * water->stride];
}

static inline bool is_dry(const flood *water) {
    return water->done == water->count;
}

static inline void flood_add(passages *state, flood *water, graph_node node) {
    state->nodes[node].mark = water->mark;
    water->required += state->nodes[node].required;
    water->first[(ptrdiff_t)water->count++ * water->stride] = node;
}

// Follows the exits of one node. Returns whether one leads into another flood.
WEFT_INLINE bool flood_step(passages *state, flood *water) {
    graph_node node = flood_node(water, water->done++);
    signpost from = signpost_at(&state->view, node);
    EACH_EXIT (exit, state->nodes[node].exits) {
        graph_node next = follow(from, exit);
        uint8_t mark = state->nodes[next].mark;
        if (mark == 0)
            flood_add(state, water, next);
        else if (mark != water->mark)
            return true;
    }
    return false;
}

static inline void flood_drain(passages *state, const flood *water) {
    for (uint32_t k = 0; k < water->count; k++)
        state->nodes[flood_node(water, k)].mark = 0;
    weft_spend(state->view.store, water->count);
}

// passages.c

// Makes the copy anew from the domains.
void weft_passages_read(passages *state);

// Brings back what a node's domain allows again. Returns whether it had been ruled out.
bool weft_passages_widen(passages *state, graph_node node);

// Floods all that can be reached from a required node. The caller drains it.
flood weft_passages_flood(passages *state);

// Rules out the nodes of a flood, which has no passage to the rest.
bool weft_passages_wall_up(passages *state, const flood *water);

// split.c

// Deals with whatever the closing of a passage has cut off. Returns false on a conflict.
bool weft_passage_closed(passages *state, graph_node node, uint32_t exit);

// Whether to call it a conflict that the required nodes are shut into the lesser part of the graph.
bool weft_guess_shut_in(passages *state, graph_node node);

// Returns false, for a conflict in which the node is on one side of a split.
bool weft_cut_off(const passages *state, graph_node node);

// cut.c

bool weft_explain_cut(const weft_call *call, const weft_deduction *deduction);

#endif
