// The components of a graph whose variables are all decided, kept up to date as values change.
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
    graph_node *queue; // has room for all the nodes
    uint8_t *marks;    // by node; 0 between floods
} components;

bool weft_components_init(components *made, const graph_view *view);

// Takes in the changes that a call reports.
void weft_components_update(components *parts, const weft_call *call);

// How far the graph is from being connected: 0 if it is.
int64_t weft_components_cost(const components *parts);

// Lists a component's nodes at the head of the queue.
void weft_components_list(components *parts, const component *listed);

#endif
