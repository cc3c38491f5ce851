// A path, compiled, and the propagators that share the work of one.
#ifndef WEFT_CONSTRAINTS_PATH_H
#define WEFT_CONSTRAINTS_PATH_H

#include "../../map/way.h"

// The nodes in `cells` whose value is one of `values`, where they are walkable.
typedef struct path_end {
    region cells;
    const uint64_t *has_cell; // the same as a bitset
    value_split values;
    bool every; // each of the nodes must be joined to the other end
} path_end;

typedef struct path_lock {
    value_split key, door;
    const struct path_rule *to_keys; // if the locks are in order: the path with them as its goal
} path_lock;

// A weft_take.
typedef struct move_bound {
    uint64_t moves;           // a bit for each
    const uint64_t *has_cell; // where they count
    uint32_t min, max;        // WEFT_NONE if there is no upper bound
} move_bound;

typedef uint32_t lock_set; // a bit for each lock

typedef struct path_rule {
    const weft_map *map;
    way way;
    const weft_move *moves; // NULL where one steps to neighbours
    uint32_t move_count;
    uint64_t stances; // a bit for one of the moves with each list of solid cells
    const move_bound *bounds;
    uint32_t bound_count;
    weft_point move_span;   // by axis: no two cells that one move depends on are further apart
    const uint64_t *ground; // the values that may carry a move, unless they can be entered
    value_split hollow;     // those that do not carry one, and those that do
    path_end from, to;
    uint32_t min_steps, max_steps; // WEFT_NONE if there is no upper bound
    const path_lock *locks;
    uint32_t lock_count;
    lock_set spent; // the locks whose keys are
    bool ordered;
    bool forbidden; // it is a no_path
    bool no_traps, deadly_falls;
} path_rule;

typedef WEFT_ARRAY(way_node) node_list;

// Steps. A step is a side and the lane that it leads to, or else a move.

typedef struct path_step {
    way_node from, to;
    uint32_t kind; // the side or the move
} path_step;

// A cell must hold one of `values->yes`.
typedef struct path_need {
    const value_split *values;
    weft_cell cell;
    bool negated; // one of `values->no` instead
} path_need;

enum { MOST_STEPS = WEFT_MAX_MOVES, MOST_NEEDS = WEFT_MAX_MOVE_CELLS + 2 };

// List the steps out of a node, or into it, that stay on the map, whatever the cells hold.
size_t weft_steps_from(const path_rule *rule, way_node from, path_step steps[MOST_STEPS]);
size_t weft_steps_to(const path_rule *rule, way_node to, path_step steps[MOST_STEPS]);

// Lists what a step asks of the cells, its two ends included.
size_t weft_step_needs(const path_rule *rule, path_step step, path_need needs[MOST_NEEDS]);

// Whether each of those needs can still be met, and whether all are met whatever is decided.
bool weft_step_possible(const path_rule *rule, const uint64_t *domains, path_step step);
bool weft_step_certain(const path_rule *rule, const uint64_t *domains, path_step step);

// Whether the solid cells of some move from the cell are certain to carry it.
bool weft_has_footing(const path_rule *rule, const uint64_t *domains, weft_cell cell);

// How much more of a bother a move is than walking as far.
uint32_t weft_move_effort(const weft_move *move);

// Moves know no lanes, so their nodes are cells.
static inline bool is_counted(const move_bound *bound, path_step step) {
    return bound->moves >> step.kind & 1 && weft_bits_has(bound->has_cell, step.from);
}

static inline const uint64_t *needed_values(path_need need) {
    return need.negated ? need.values->no : need.values->yes;
}

#define FAULT_JOINED "a walk through here joins the two ends"
#define FAULT_TOO_SHORT "a walk through here is too short"
#define FAULT_TRAP "one can get here, and then not to the goal"
#define FAULT_TOO_EASY "a walk through here takes too few of the moves that are asked for"
#define FAULT_LOST_GOAL "this goal cannot be reached"
#define FAULT_LOST_START "no goal can be reached from this start"
#define FAULT_ROUND_DOOR "a walk through here gets round a door"
#define FAULT_EARLY_KEY "a key can be reached this way without passing the lock before it"
#define FAULT_STUCK "a player who spends keys to get here can be left with no way on"
#define FAULT_MANY_DOORS "with this one, more than 64 doors use up keys"
#define FAULT_MANY_ORDERS "the doors can be opened in more than 65,536 ways, too many to try"

// The `check` of the parts that only help the search. The first part checks all of the path.
bool weft_path_checked_already(const weft_call *call);

// Posts the part that judges a finished map, which comes first.
weft_constraint weft_post_path_check(weft_map *map, const path_rule *rule);

// The parts of weft_map_path, after the one that checks it. `rule` is the map's.

// Sees to it that there is a walk.
void weft_post_route(weft_map *map, const path_rule *rule);

// Sees to it that every goal, or every start, is joined, if the path asks for that.
void weft_post_branches(weft_map *map, const path_rule *rule);

// Sees to it that no walk is too short, and that none gets round a door.
void weft_post_barriers(weft_map *map, const path_rule *rule);

// Sees to it that no more doors use up keys than were asked for.
void weft_post_chance_doors(weft_map *map, const path_rule *path);

// Repairs a finished map on which the path was relaxed.
void weft_post_repair(weft_map *map, const path_rule *path);

// Sees to it that the goal stays in reach.
void weft_post_no_traps(weft_map *map, const path_rule *rule);

// locks.c

// Compiles the locks of a rule that is otherwise complete.
bool weft_compile_locks(weft_map *map, const weft_path_def *def, path_rule *rule);

// rule.c. These take a weft_path_def.

weft_constraint weft_post_path(weft_map *map, const void *def);
weft_constraint weft_post_no_path(weft_map *map, const void *def);

#endif
