// The plan of a path: a route over the steps that are still possible, which the search lays first.
//
// A plan is a tree of *legs*. The main ones lead in order from the start to the goal and meet at
// doors and forks; the others lead from a fork to a key. Mending a leg never moves its ends.
#ifndef WEFT_CONSTRAINTS_ROUTE_H
#define WEFT_CONSTRAINTS_ROUTE_H

#include "../path/path.h"

typedef WEFT_ARRAY(path_step) step_list;

typedef struct leg {
    way_node from, to;
    step_list steps;
} leg;

// Something that the plan asks of a cell.
typedef struct requirement {
    weft_cell cell;
    uint32_t leg, step; // WEFT_NONE for a tile that is placed
    bool optional;
    const uint64_t *values;
} requirement;

// What the latest flood or seek knows of a node.
typedef struct visit {
    uint32_t round; // of that flood or seek, or else the rest is void
    uint32_t cost;
    way_node parent; // WEFT_NONE at a source
    uint8_t kind;    // of the step from the parent
    bool closed;
} visit;

enum { MOST_LEGS = 3 * WEFT_MAX_LOCKS + 1, ROUGHEST = 4 };

typedef struct planner {
    const path_rule *rule;
    weft_store *store;
    weft_pool *pool;
    const uint64_t *domains;
    const uint64_t *no_door; // the values that are no lock's door
    bool strict;             // the plan must not touch itself, or else it has a shortcut

    leg legs[MOST_LEGS]; // the main ones first
    uint32_t main_count, leg_count;
    step_list kept[MOST_LEGS]; // their steps, as weft_route_keep found them
    way_node doors[WEFT_MAX_LOCKS], keys[WEFT_MAX_LOCKS]; // WEFT_NONE until they are placed
    uint64_t *taken;                                      // the plan's nodes
    uint64_t salt;                                        // picks the landscape of costs

    visit *visits;
    uint32_t round;
    node_list reached;         // by the latest flood, nearest first
    WEFT_ARRAY(uint64_t) heap; // a seek's open nodes, each below its priority
    uint32_t *claims, claim;   // by cell: what the moves just before a node need there
    step_list found;
} planner;

static inline weft_cell cell_of(const planner *plan, way_node node) {
    return cell_of_node(&plan->rule->way, node);
}

static inline uint32_t draw(const planner *plan, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(plan->store), bound);
}

static inline bool was_visited(const planner *plan, way_node node) {
    return plan->visits[node].round == plan->round;
}

// The node that a leg has come to after some steps.
static inline way_node node_on(const leg *along, size_t steps) {
    return steps < along->steps.count ? along->steps.items[steps].from : along->to;
}

// Whether a node can be walked on while its cell holds one of the values.
static inline bool may_hold(const planner *plan, way_node node, const uint64_t *values) {
    const way *walked = &plan->rule->way;
    const uint64_t *domain = plan->domains + cell_of(plan, node) * walked->words;
    const uint64_t *walkable = walked->walkable[lane_of_node(walked, node)].yes;
    for (size_t word = 0; word < walked->words; word++)
        if (domain[word] & walkable[word] & values[word])
            return true;
    return false;
}

// Whether it can be walked on, and only so.
static inline bool must_hold(const planner *plan, way_node node, value_split values) {
    return may_hold(plan, node, values.yes) && !may_hold(plan, node, values.no);
}

static inline bool may_be_end(const planner *plan, way_node node, const path_end *end) {
    return weft_bits_has(end->has_cell, cell_of(plan, node)) &&
           may_hold(plan, node, end->values.yes);
}

static inline bool must_be_end(const planner *plan, way_node node, const path_end *end) {
    return may_be_end(plan, node, end) && !may_hold(plan, node, end->values.no);
}

// flood.c: breadth-first search.

void weft_route_clear_visits(planner *plan);

// Adds a source, or a node beyond `step.from`, to the flood.
void weft_route_reach(planner *plan, path_step step);

// Begins a flood at every node that may be a start.
void weft_route_reach_starts(planner *plan);

typedef struct flood_def {
    uint32_t depth;
    uint32_t shut;       // a bit for each lock whose doors stop it
    const path_end *end; // if given, it stops at the first node that may be this end
} flood_def;

// Floods on from all that has been reached. Returns the node it stopped at, or WEFT_NONE.
way_node weft_route_flood(planner *plan, flood_def def);

bool weft_route_is_shut(const planner *plan, way_node node, uint32_t locks);

// Adds the steps that led to a node to `found`, and returns their source.
way_node weft_route_trace(planner *plan, way_node node);

// seek.c: the cheapest way over a random landscape.

typedef struct seek_def {
    way_node target;     // WEFT_NONE to go as far as the budget allows
    const uint64_t *key; // in that case, what the last node must be able to hold
    uint32_t roughness;  // from 0, for a shortest way, to ROUGHEST
    uint32_t shut;
    uint64_t budget; // in nodes
} seek_def;

// Seeks from the nodes that have been reached. Returns where it ends, or WEFT_NONE.
way_node weft_route_seek(planner *plan, seek_def def);

// The steps between two nodes' cells, walls ignored.
uint32_t weft_route_distance(const planner *plan, way_node from, way_node to);

// feasibility.c: proofs.

// Returns a cell at fault if the path is plainly impossible, and otherwise WEFT_NONE.
weft_cell weft_route_refute(planner *plan);

// ends.c

// Chooses a start and a goal that can be reached from it.
bool weft_route_choose_ends(planner *plan, way_node *start, way_node *goal);

// A random node that may be this end, and one that must be if there is any; or WEFT_NONE.
way_node weft_route_pick(const planner *plan, const path_end *end);

// legs.c

// The steps of one leg from `first` up to `end`.
typedef struct leg_part {
    uint32_t leg, first, end;
} leg_part;

typedef struct reroute_def {
    way_node via; // or WEFT_NONE
    uint32_t roughness, shut;
    uint64_t budget;
    uint32_t least; // steps in the new part
} reroute_def;

void weft_route_drop(planner *plan);
uint32_t weft_route_length(const planner *plan);

// Adds a leg with the steps in `found`.
bool weft_route_add_leg(planner *plan, way_node from, way_node to);

// Makes two main legs of one, unless that is where it begins or ends.
bool weft_route_split(planner *plan, way_node node);

// Replaces a part, or leaves it and returns false. The route stays within max_steps.
bool weft_route_reroute(planner *plan, leg_part part, reroute_def def);

// Notes the steps of the legs, and goes back to those. Only rerouting may come between the two.
void weft_route_keep(planner *plan);
void weft_route_revert(planner *plan);

// The part of a leg that is within `reach` steps of one of its nodes.
leg_part weft_route_around(const planner *plan, uint32_t index, uint32_t at, uint32_t reach);

// plan.c

bool weft_route_plan(planner *plan);

// Plans any shortest walk, with no thought for min_steps and locks.
bool weft_route_plan_shortest(planner *plan);

// Leads a leg round a step that has become impossible.
bool weft_route_mend(planner *plan, uint32_t index, uint32_t step);

// Adds detours to the parts that are not laid yet, if the route is too short.
bool weft_route_lengthen(planner *plan);

// locks.c

// Leads the route through the doors that cannot be put on it.
bool weft_route_visit_doors(planner *plan);

// Puts the other doors on the route, and adds a branch to each key.
bool weft_route_place_locks(planner *plan);

#endif
