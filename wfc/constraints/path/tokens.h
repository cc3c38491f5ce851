// The tiles that a repair may move about: a path's doors, keys, start and goal. Most are `like`
// some plain tile, and so can change places with that one without touching its neighbours.
#ifndef WEFT_PATH_TOKENS_H
#define WEFT_PATH_TOKENS_H

#include "cuts.h"

typedef struct token {
    value_split values;
    const uint64_t *hosts; // the values that it can replace where they lie
    const uint64_t *place; // by cell: where it counts, or NULL for anywhere
} token;

// The tokens of a path: the start, the goal, and then each lock's door and key.
enum { START, GOAL, FIRST_DOOR, MOST_TOKENS = FIRST_DOOR + 2 * WEFT_MAX_LOCKS };

static inline uint32_t door_token(uint32_t lock) {
    return FIRST_DOOR + 2 * lock;
}

static inline uint32_t key_token(uint32_t lock) {
    return door_token(lock) + 1;
}

static inline uint32_t lock_of_token(uint32_t index) {
    return (index - FIRST_DOOR) / 2;
}

typedef struct repair_rule {
    const path_rule *path;
    token tokens[MOST_TOKENS];
    uint32_t token_count;
    const uint64_t *any_token; // the values of those that are not just any walkable tile
} repair_rule;

// Running out of memory is an error of the model.
void weft_list_tokens(weft_map *map, repair_rule *rule);

// Whether the model and the pins let the token lie on a node's cell at all.
bool weft_token_allowed(const repair_rule *rule, const network *net, uint32_t index, way_node node);

// Whether it can go there as the map is, and would displace no other.
static inline bool token_fits(const repair_rule *rule, const network *net, uint32_t index,
                              way_node node) {
    return node_holds(net, node, rule->tokens[index].hosts) &&
           !node_holds(net, node, rule->any_token) && weft_token_allowed(rule, net, index, node);
}

#endif
