// The plan of a path: a route over the steps that are still possible, which the search lays first.
//
// A plan is a tree of *legs*. The main ones lead in order from the start to the goal and meet at
// doors and forks; the others lead from a fork to a key. Mending a leg never moves its ends.
#ifndef WEFT_CONSTRAINTS_ROUTE_H
#define WEFT_CONSTRAINTS_ROUTE_H

#include "../path/gates.h"
#include "../path/heap.h"
#include "agenda.h"

typedef WEFT_ARRAY(path_step) step_list;

typedef struct leg {
    way_node from, to;
    step_list steps;
} leg;

// What the latest flood or seek knows of a node.
typedef struct visit {
    uint32_t round; // of that flood or seek, or else the rest is void
    uint32_t cost;
    way_node parent; // WEFT_NONE at a source
    uint8_t kind;    // of the step from the parent
    bool closed;
} visit;

// A door or a key of the plan.
typedef struct station {
    way_node node; // WEFT_NONE until it is placed
    uint32_t lock;
    value_split values;
    // For one on a branch. The gates divide the route into zones, and the branch leaves one of
    // these: the last, if there is room.
    uint32_t first_zone, zone;
} station;

typedef WEFT_ARRAY(station) station_list;

typedef struct clearance {
    way_node node;
    uint32_t distance;
} clearance;

enum {
    ROUGHEST = 4,
    // Tries at following what is laid. In all but the last few, each key must lie in a zone of its
    // own, and ever fewer steps off the route will do.
    FOLLOWING_TRIES = 16,
    LENIENT_TRIES = 3,
};

// What each job is asked, and how far it has got.

// Looks at a node, and returns whether the scan goes on.
typedef bool scanner(planner *plan, way_node node);

typedef struct scan_job {
    scanner *look;
    const way_node *list; // NULL if `at` and `end` are nodes themselves
    uint32_t at, end;
    const cell_run *runs; // that come after those
    size_t run_count;
} scan_job;

typedef struct flood_def {
    uint32_t depth;
    uint32_t shut;       // a bit for each lock whose doors stop it
    const path_end *end; // if given, it stops at the first node that may be this end
} flood_def;

typedef struct flood_job {
    flood_def def;
    size_t expanded;
} flood_job;

typedef struct seek_def {
    way_node target;     // WEFT_NONE to go as far as the budget allows
    const uint64_t *key; // in that case, what the last node must be able to hold
    uint32_t roughness;  // from 0, for a shortest way, to ROUGHEST
    uint32_t shut;
    uint64_t budget; // in nodes
    bool backwards;  // against the moves
    bool proves;     // it takes any step that is possible by itself, and so misses no way
    bool (*arrives)(planner *plan, way_node node);      // if given, it stops where this holds
    bool (*avoids)(const planner *plan, way_node node); // if given, it keeps off those nodes
} seek_def;

typedef struct seek_job {
    seek_def def;
    uint64_t expanded;
} seek_job;

// Keeps one of the nodes that it is offered: any of those of the highest rank.
typedef struct lottery {
    uint32_t rank, entries;
    path_end sought;
    uint32_t farthest; // of the goals that leave room to wander
} lottery;

typedef struct refute_job {
    uint32_t shut, missing; // a bit for each lock whose key, or whose door, has not been found
    uint32_t flooded_with;  // those that were shut in the latest flood
    way_node goal, nearest;
    uint32_t least; // the distance between those
} refute_job;

// The steps of one leg from `first` up to `end`.
typedef struct leg_part {
    uint32_t leg, first, end;
} leg_part;

typedef struct reroute_def {
    way_node via; // or WEFT_NONE
    uint32_t roughness, shut;
    uint64_t budget;
    uint32_t least; // steps in the new part
    bool may_lose;  // moves that a bound asks for
    bool has_opening;
    path_step opening; // the first step of the new part
} reroute_def;

typedef struct reroute_job {
    leg_part part;
    reroute_def def;
    size_t outward; // steps up to `via`
} reroute_job;

typedef struct lengthen_job {
    uint32_t aim, widest;
    uint32_t failed;      // detours in a row
    uint64_t narrowed_at; // the planner's `spent` when `widest` was last cut for its cost
} lengthen_job;

typedef struct take_job {
    uint32_t bound, leg; // that are being looked at
    uint32_t failed;     // tries, since the route last had more of the bound's moves than `most`
    uint32_t most, passes;
    bool changed; // in this pass over the bounds
} take_job;

typedef struct mend_job {
    uint32_t leg, step, reach;
} mend_job;

typedef struct lock_job {
    uint32_t index, tries;       // of the gate or the find
    uint32_t shut;               // the locks whose keys are still to be placed
    uint32_t leg, step, between; // where the route is nearest to a door, and how near
    way_node door;
    uint64_t budget; // for a key's branch
} lock_job;

struct planner {
    const path_rule *rule;
    weft_store *store;
    weft_pool *pool;
    const uint64_t *domains;
    const uint64_t *no_door; // the values that are no lock's door
    bool strict;             // the plan must not touch itself, or else it has a shortcut

    leg *legs; // the main ones first
    uint32_t main_count, leg_count;
    step_list *kept;      // their steps, as weft_route_keep found them
    lock_demand *demands; // by lock
    station_list gates;   // in the order of the route, once all are placed
    station_list finds;   // at the ends of the branches
    WEFT_ARRAY(clearance) clearances;
    uint32_t follows; // while it keeps to the steps that are laid already: the tries it has left
    WEFT_ARRAY(uint32_t) land; // then, by step of the route: the nodes that it has led to so far
    uint64_t *taken;           // the plan's nodes
    uint64_t salt;             // picks the landscape of costs

    visit *visits;
    uint32_t round;
    node_list reached;       // by the latest flood, nearest first
    node_heap heap;          // a seek's open nodes
    uint32_t *claims, claim; // by cell: what the moves just before a node need there
    step_list found;

    agenda todo;
    uint64_t spent;  // all the work so far
    bool succeeded;  // the latest job that can fail,
    way_node result; // and the node that the latest one came up with, or WEFT_NONE
    way_node start;
    scan_job scan;
    flood_job flood;
    seek_job seek;
    lottery lottery;
    refute_job refute;
    reroute_job reroute;
    lengthen_job lengthen;
    take_job takes;
    mend_job mend;
    lock_job locks;
};

// Has a stage run next, before those that were waiting.
static inline void then(planner *plan, stage *next) {
    plan->todo.stages[plan->todo.count++] = next;
}

static inline bool is_busy(const planner *plan) {
    return plan->todo.count > 0;
}

static inline bool has_time(const planner *plan) {
    return plan->todo.work < PIECE_WORK;
}

static inline void spend(planner *plan, uint64_t work) {
    plan->todo.work += work;
    plan->spent += work;
}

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

static inline bool may_step(const planner *plan, path_step step) {
    return (plan->follows ? weft_step_certain : weft_step_possible)(plan->rule, plan->domains,
                                                                    step);
}

static inline bool may_be_end(const planner *plan, way_node node, const path_end *end) {
    return weft_bits_has(end->has_cell, cell_of(plan, node)) &&
           may_hold(plan, node, end->values.yes);
}

static inline bool must_be_end(const planner *plan, way_node node, const path_end *end) {
    return may_be_end(plan, node, end) && !may_hold(plan, node, end->values.no);
}

// agenda.c

// Gives a planner what floods and seeks need. Running out of memory is an error of the store's
// pool.
void weft_route_init(planner *plan, const path_rule *rule, weft_store *store);

// Runs stages until the piece is spent. Returns whether none is left.
bool weft_route_work(planner *plan);

// Look at the nodes of some cells, of all cells, and of the latest flood.
void weft_route_scan_region(planner *plan, const region *cells, scanner *look, stage *next);
void weft_route_scan_map(planner *plan, scanner *look, stage *next);
void weft_route_scan_reached(planner *plan, scanner *look, stage *next);

// flood.c: breadth-first search.

void weft_route_clear_visits(planner *plan);

// Adds a source, or a node beyond `step.from`, to the flood.
void weft_route_reach(planner *plan, path_step step);

// Begins a flood at every node that may be a start.
void weft_route_reach_starts(planner *plan, stage *next);

// Floods on from all that has been reached. The result is the node that it stopped at.
void weft_route_flood(planner *plan, flood_def def, stage *next);

bool weft_route_is_shut(const planner *plan, way_node node, uint32_t locks);

// Adds the steps that led to a node to `found`, and returns their source.
way_node weft_route_trace(planner *plan, way_node node);

// seek.c: the cheapest way over a random landscape.

// Seeks from the nodes that have been reached. The result is where it ends.
void weft_route_seek(planner *plan, seek_def def, stage *next);

// A claim notes that some planned move needs a cell to be solid, or clear.
void weft_route_clear_claims(planner *plan);
void weft_route_claim(planner *plan, path_step step);

static inline bool is_claimed(const planner *plan, weft_cell cell, bool solid) {
    return plan->claims[cell] == plan->claim + solid;
}

// The steps between two nodes' cells, walls ignored.
uint32_t weft_route_distance(const planner *plan, way_node from, way_node to);

// feasibility.c: proofs.

// The result is a node at fault, if the path is plainly impossible.
void weft_route_refute(planner *plan, stage *next);

// ends.c

// Chooses `start`. The result is a goal that can be reached from it.
void weft_route_choose_ends(planner *plan, stage *next);

// The same on what is laid already, with the two ends far apart. It is for steps that can be taken
// back.
void weft_route_choose_laid_ends(planner *plan, stage *next);

// The result is a random node that may hold one of the values, and one that must if there is any.
// A tile that the plan has already made use of is passed over.
void weft_route_pick_anywhere(planner *plan, value_split values, stage *next);

// legs.c

void weft_route_drop(planner *plan);
uint32_t weft_route_length(const planner *plan);

// Adds a leg with the steps in `found`.
bool weft_route_add_leg(planner *plan, way_node from, way_node to);

// Makes two main legs of one, unless that is where it begins or ends.
bool weft_route_split(planner *plan, way_node node);

// Replaces a part, or fails and leaves it. The route stays within max_steps.
void weft_route_reroute(planner *plan, leg_part part, reroute_def def, stage *next);

// Replaces a part by the steps in `found`. Returns false if out of memory.
bool weft_route_replace(planner *plan, leg_part part);

// Puts `taken` right after rerouting was broken off.
void weft_route_retake(planner *plan);

// Notes the steps of the legs, and goes back to those. Only rerouting may come between the two.
void weft_route_keep(planner *plan);
void weft_route_revert(planner *plan);

// The part of a leg that is within `reach` steps of one of its nodes.
leg_part weft_route_around(const planner *plan, uint32_t index, uint32_t at, uint32_t reach);

// plan.c. Each of these may fail.

// Whether the plan is only a start and a goal, since a branch is sure to join them as is wanted.
static inline bool needs_only_ends(const path_rule *rule) {
    return (rule->from.every || rule->to.every) && rule->min_steps == 0 &&
           rule->max_steps == WEFT_NONE && rule->lock_count == 0 && rule->bound_count == 0;
}

void weft_route_plan(planner *plan, stage *next);

// Plans any shortest walk, with no thought for min_steps and locks.
void weft_route_plan_shortest(planner *plan, stage *next);

// Leads a leg round a step that has become impossible.
void weft_route_mend(planner *plan, uint32_t index, uint32_t step, stage *next);

// detours.c

// A stage: adds detours to the parts that are not laid yet, and fails if the route stays too short.
void weft_route_lengthen(planner *plan);

// The nodes that a seek may visit to replace that many steps.
static inline uint64_t budget_for(uint32_t steps) {
    return 64 + 4 * (uint64_t)steps * steps;
}

// takes.c

// A stage, unless the one before has failed: adds the moves that the bounds ask for to the parts
// that are not laid yet, and fails if some bound stays broken.
void weft_route_take_moves(planner *plan);

// Whether the player must be able to climb out of the gap under a jump.
static inline bool gaps_have_floors(const path_rule *rule) {
    return rule->no_traps && !rule->deadly_falls;
}

// How many of the steps from `first` up to `end` a bound counts.
uint32_t weft_route_count_taken(const move_bound *bound, const step_list *steps, size_t first,
                                size_t end);

// shortcuts.c

// Leads the route past each move of the bound `takes.bound` that one jump would skip.
void weft_route_take_shortcuts(planner *plan, stage *next);

// doors.c. Each of these may fail.

// Leads the route through the doors that cannot be put on it.
void weft_route_visit_doors(planner *plan, stage *next);

// Fills `land`, if the plan follows what is laid.
void weft_route_survey_land(planner *plan, stage *next);

// Spreads the doors that are left along the route: in a random order, unless the locks have one.
bool weft_route_place_doors(planner *plan);

// stations.c

// Whether the node's cell is that of an end, a door or a key.
bool weft_route_is_station(const planner *plan, way_node node);

// Notes how far the map wants a tile with these values to be from each of those.
void weft_route_clear_around_stations(planner *plan, const uint64_t *values);

// Whether a node is that far from them all.
bool weft_route_has_room(const planner *plan, way_node node);

// keys.c

// A stage: adds a branch to each key, or fails.
void weft_route_place_keys(planner *plan);

#endif
