// Breadth-first floods over a finished map, for judging a path and finding its walk.
#ifndef WEFT_PATH_FLOOD_H
#define WEFT_PATH_FLOOD_H

#include "heap.h"
#include "path.h"

typedef uint32_t move_price(const void *data, path_step step);

typedef struct map_flood {
    const path_rule *rule;
    weft_pool *pool;
    const uint64_t *domains; // each has one value
    lock_set shut;           // the doors that cannot be entered
    const uint64_t *opened;  // by cell: those of them that have been opened one by one, or NULL
    bool doors_bear;         // those also count as solid
    uint64_t work;
    // If given, a flood over moves finds the cheapest walks, and "nearest" goes by what they cost.
    move_price *price;
    const void *price_data;

    // The latest flood.
    way_node *came_from; // WEFT_NONE if not reached; a source came from itself
    node_list reached;   // nearest first
    way_node goal;       // the nearest, or WEFT_NONE
    lock_set keys;       // those reached
    node_list barred;    // with plain steps: the nodes that are next to a shut door
    // With a price: by node, the least that it is known to cost, and from where.
    struct offer {
        uint32_t cost;
        way_node from;
    } * offers;
    node_heap open;
} map_flood;

// Returns false if out of memory.
bool weft_flood_init(map_flood *view, const path_rule *rule, weft_pool *pool);

// Lists the walkable nodes of an end.
void weft_flood_ends(const map_flood *view, const path_end *end, node_list *found);

void weft_flood_from(map_flood *view, const way_node *sources, size_t count);

// With plain steps, goes on through the doors that have been opened since. The walks that this
// finds need not be the shortest.
void weft_flood_on(map_flood *view);

// The moves of the latest flood's walk to a node that it reached.
uint32_t weft_flood_distance(const map_flood *view, way_node node);

// The locks whose key lies at a node, and whose door stands there.
lock_set weft_flood_keys(const map_flood *view, way_node node);
lock_set weft_flood_doors(const map_flood *view, way_node node);

// Adds the latest flood's way to a node. It begins where the walk has got to.
bool weft_flood_extend(const map_flood *view, node_list *walk, way_node node);

// Finds the nodes of a walk that can be played. Returns false if there is none or memory runs out.
bool weft_flood_walk(map_flood *view, node_list *walk);

// Whether a cell is one of this end's.
bool weft_flood_is_end(const map_flood *view, const path_end *end, weft_cell cell);

static inline lock_set all_locks(const path_rule *rule) {
    return (lock_set)((UINT64_C(1) << rule->lock_count) - 1);
}

static inline bool was_reached(const map_flood *view, way_node node) {
    return view->came_from[node] != WEFT_NONE;
}

#endif
