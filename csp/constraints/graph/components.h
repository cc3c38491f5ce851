// The components of the nodes and edges that are certain, kept up to date as domains change.
#ifndef WEFT_GRAPH_COMPONENTS_H
#define WEFT_GRAPH_COMPONENTS_H

#include "graph.h"

typedef struct member {
    uint32_t edges;     // its exits that are edges
    uint32_t component; // WEFT_NONE if it is absent
} member;

typedef struct component {
    uint32_t size;
    graph_node some_node;
    uint32_t place; // in `numbers`
} component;

typedef struct components {
    const graph_view *view;
    member *members;   // by node
    component *all;    // by number
    uint32_t *numbers; // the first `count` are in use
    uint32_t count, present_count;
    int64_t sum_of_costs;
    // The components whose sizes are out of the graph's bounds, and by how much.
    uint32_t small_count, large_count;
    int64_t sum_of_misfits;
    uint64_t edge_count, face_count;
    graph_node *queue; // has room for all the nodes
    uint8_t *marks;    // by node; 0 between floods
} components;

bool weft_components_init(components *made, const graph_view *view);

// Takes in the changes that a call reports.
void weft_components_update(components *parts, const weft_call *call);

// How far the graph is from being connected: 0 if it is.
int64_t weft_components_cost(const components *parts);

// The independent loops, leaving out those that only go round faces.
int64_t weft_components_loops(const components *parts);

// A step along an edge, which has a face or a gap on its right.
typedef struct dart {
    graph_node node;
    uint32_t exit;
} dart;

// The next step round the face on the right. Its exit is WEFT_NONE if that edge is missing.
dart weft_components_turn(const components *parts, dart step);

bool weft_components_has_face(const components *parts, dart step);

static inline bool is_member(const components *parts, graph_node node) {
    return parts->members[node].component != WEFT_NONE;
}

// Of a node that is a member.
static inline const component *component_of(const components *parts, graph_node node) {
    return &parts->all[parts->members[node].component];
}

static inline dart reversed(const graph_view *view, dart step) {
    return (dart){node_beyond(view, step.node, step.exit), exit_back(view, step.node, step.exit)};
}

// The exit of a node's edge on that side, or WEFT_NONE.
static inline uint32_t edge_on_side(const components *parts, graph_node node, uint32_t side) {
    uint32_t bits = parts->view->shape.lane_bits, lanes = (1U << (1U << bits)) - 1;
    uint32_t exits = parts->members[node].edges & lanes << (side << bits);
    return exits ? (uint32_t)__builtin_ctz(exits) : WEFT_NONE;
}

// Lists a component's nodes at the head of the queue.
void weft_components_list(components *parts, const component *listed);

#endif
