// The steps that a finished map allows, as lists that are quick to flood and to keep up to date.
#ifndef WEFT_PATH_NETWORK_H
#define WEFT_PATH_NETWORK_H

#include "path.h"

typedef struct network {
    const path_rule *rule;
    weft_store *store;
    const uint64_t *domains;
    way_node *onward; // by node: up to `degree` nodes, and then WEFT_NONE
    uint32_t degree;
} network;

// Follows the cells that a call of `violation` says have changed. The lists are allocated by the
// first. Returns false if out of memory.
bool weft_network_update(network *net, const path_rule *rule, const weft_call *call);

static inline way_node *onward_of(const network *net, way_node node) {
    return net->onward + (size_t)node * (net->degree + 1);
}

static inline bool node_holds(const network *net, way_node node, const uint64_t *values) {
    const way *walked = &net->rule->way;
    return weft_bits_meet(net->domains + cell_of_node(walked, node) * walked->words, values,
                          walked->words);
}

#endif
