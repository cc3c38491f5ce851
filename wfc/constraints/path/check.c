// Judges a path on a finished map. It alone says what a path means: the other parts only help the
// search towards maps that it accepts.
#include "gates.h"
#include "zones.h"

typedef struct checker {
    map_flood view;
    node_list starts, party, list;
    uint64_t *set_out;  // by node: the starts that have been in a party
    uint64_t *in_range; // by node
    node_list witness;  // a walk, from its goal back, that was short enough on some map
    zoning zones;
} checker;

// What came of setting out from every start.
typedef struct finding {
    uint32_t steps;    // of the shortest walk, or WEFT_NONE
    way_node halfway;  // along that
    way_node furthest; // the last that was reached, or WEFT_NONE
} finding;

static size_t node_words(const path_rule *rule) {
    return weft_bits_words(rule->way.node_count);
}

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    checker *state = WEFT_NEW(pool, checker, 1);
    if (weft_least_spent_doors(call->data) > WEFT_MAX_SPENT_DOORS) {
        weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                       "the counts ask for too many doors that use up keys: the limit is %d",
                       WEFT_MAX_SPENT_DOORS);
        return NULL;
    }
    if (!state || !weft_flood_init(&state->view, call->data, pool))
        return NULL;
    state->set_out = WEFT_NEW(pool, uint64_t, node_words(call->data));
    state->in_range = WEFT_NEW(pool, uint64_t, node_words(call->data));
    return weft_pool_error(pool) ? NULL : state;
}

// Keys are not shared between starts, so only those that would find the same keys set out together:
// with plain steps, the ones that no door separates.
static void gather_party(checker *state, way_node start) {
    map_flood *view = &state->view;
    const path_rule *rule = view->rule;
    state->party.count = 0;
    if (rule->moves) {
        (void)WEFT_PUSH(view->pool, state->party, start);
        return;
    }
    view->shut = all_locks(rule);
    weft_flood_from(view, &start, 1);
    for (size_t k = 0; k < view->reached.count; k++) {
        way_node node = view->reached.items[k];
        weft_cell cell = cell_of_node(&rule->way, node);
        if (weft_bits_has(rule->from.has_cell, cell) &&
            weft_bits_meet(view->domains + cell * rule->way.words, rule->from.values.yes,
                           rule->way.words) &&
            WEFT_PUSH(view->pool, state->party, node))
            weft_bits_add(state->set_out, node);
    }
}

// A move may rest on a shut door, so with moves each key calls for a new flood.
static void flood_with_keys(map_flood *view, const node_list *party, lock_set walled) {
    bool shortest = true;
    view->shut = all_locks(view->rule);
    weft_flood_from(view, party->items, party->count);
    while (view->shut & view->keys & ~walled) {
        view->shut &= ~view->keys | walled;
        shortest = view->rule->moves != NULL;
        if (shortest)
            weft_flood_from(view, party->items, party->count);
        else
            weft_flood_on(view);
    }
    if (!shortest && view->goal != WEFT_NONE)
        weft_flood_from(view, party->items, party->count);
}

static void explore(checker *state, const node_list *party, lock_set walled, finding *found) {
    map_flood *view = &state->view;
    flood_with_keys(view, party, walled);
    for (size_t k = 0; k < view->reached.count; k++)
        weft_bits_add(state->in_range, found->furthest = view->reached.items[k]);
    uint32_t steps = view->goal == WEFT_NONE ? WEFT_NONE : weft_flood_distance(view, view->goal);
    if (steps >= found->steps)
        return;
    found->steps = steps;
    found->halfway = view->goal;
    for (uint32_t back = 0; back < steps / 2; back++)
        found->halfway = view->came_from[found->halfway];
}

// Fills `in_range` too. The doors in `walled` never open.
static finding explore_all(checker *state, lock_set walled) {
    const path_rule *rule = state->view.rule;
    finding found = {WEFT_NONE, WEFT_NONE, WEFT_NONE};
    memset(state->set_out, 0, node_words(rule) * sizeof(uint64_t));
    memset(state->in_range, 0, node_words(rule) * sizeof(uint64_t));
    state->view.doors_bear = true;
    if (rule->lock_count == 0)
        explore(state, &state->starts, 0, &found);
    for (size_t k = 0; rule->lock_count > 0 && k < state->starts.count; k++)
        if (!weft_bits_has(state->set_out, state->starts.items[k])) {
            gather_party(state, state->starts.items[k]);
            explore(state, &state->party, walled, &found);
        }
    return found;
}

// A goal that is not in range, if each must be.
static way_node find_lost_goal(checker *state) {
    const path_end *to = &state->view.rule->to;
    if (!to->every)
        return WEFT_NONE;
    weft_flood_ends(&state->view, to, &state->list);
    for (size_t k = 0; k < state->list.count; k++)
        if (!weft_bits_has(state->in_range, state->list.items[k]))
            return state->list.items[k];
    return WEFT_NONE;
}

// Floods back from the goals, and crosses off what is in reach. Returns what is left, if anything.
static way_node find_trap(checker *state) {
    const map_flood *view = &state->view;
    node_list *safe = &state->list;
    weft_flood_ends(view, &view->rule->to, safe);
    for (size_t k = 0; k < safe->count; k++)
        weft_bits_remove(state->in_range, safe->items[k]);
    for (size_t next = 0; next < safe->count; next++) {
        path_step steps[MOST_STEPS];
        size_t count = weft_steps_to(view->rule, safe->items[next], steps);
        for (const path_step *step = steps; step < steps + count; step++)
            if (weft_bits_has(state->in_range, step->from) &&
                weft_step_certain(view->rule, view->domains, *step) &&
                WEFT_PUSH(view->pool, *safe, step->from))
                weft_bits_remove(state->in_range, step->from);
    }
    WEFT_EACH_BIT (node, state->in_range, node_words(view->rule))
        if (node < view->rule->way.node_count &&
            (!view->rule->deadly_falls || weft_has_footing(view->rule, view->domains, node)))
            return node;
    return WEFT_NONE;
}

// A start that leads to no goal, if each must.
static way_node find_lost_start(checker *state) {
    const path_rule *rule = state->view.rule;
    if (!rule->from.every)
        return WEFT_NONE;
    memset(state->in_range, 0xff, node_words(rule) * sizeof(uint64_t));
    find_trap(state);
    for (size_t k = 0; k < state->starts.count; k++)
        if (weft_bits_has(state->in_range, state->starts.items[k]))
            return state->starts.items[k];
    return WEFT_NONE;
}

static bool fault(const weft_call *call, way_node node, const char *reason) {
    const path_rule *rule = call->data;
    weft_cell cell =
        node != WEFT_NONE ? cell_of_node(&rule->way, node) : rule->from.cells.runs->first;
    return conflict_at(call, cell, reason);
}

static void note_witness(checker *state) {
    const map_flood *view = &state->view;
    state->witness.count = 0;
    for (way_node node = view->goal;
         WEFT_PUSH(view->pool, state->witness, node) && view->came_from[node] != node;)
        node = view->came_from[node];
}

static bool has_step(const map_flood *view, way_node from, way_node to) {
    path_step steps[MOST_STEPS];
    for (size_t k = weft_steps_from(view->rule, from, steps); k-- > 0;)
        if (steps[k].to == to && weft_step_certain(view->rule, view->domains, steps[k]))
            return true;
    return false;
}

// In a round of improving, the barriers, branches and search for traps have ruled out all that must
// not be, unless there are locks. That leaves a walk to be found, and the last one mostly still
// stands.
static bool holds_as_before(checker *state) {
    map_flood *view = &state->view;
    const path_rule *rule = view->rule;
    const node_list *walk = &state->witness;
    view->work = walk->count;
    if (rule->forbidden)
        return true;
    if (rule->lock_count > 0 || rule->bound_count > 0 || walk->count < 2 ||
        !weft_flood_is_end(view, &rule->to, cell_of_node(&rule->way, walk->items[0])) ||
        !weft_flood_is_end(view, &rule->from,
                           cell_of_node(&rule->way, walk->items[walk->count - 1])))
        return false;
    for (size_t k = 1; k < walk->count; k++)
        if (!has_step(view, walk->items[k], walk->items[k - 1]))
            return false;
    return true;
}

static uint32_t count_move(const void *bound, path_step step) {
    return is_counted(bound, step);
}

// A bound is on the walk that takes fewest of its moves.
static bool judge_bound(const weft_call *call, const move_bound *bound) {
    checker *state = call->state;
    map_flood *view = &state->view;
    view->shut = 0;
    view->price = count_move;
    view->price_data = bound;
    weft_flood_from(view, state->starts.items, state->starts.count);
    view->price = NULL;
    if (view->goal == WEFT_NONE || !view->offers)
        return fault(call, WEFT_NONE, "with the doors open, there is no way to the goal");
    uint32_t least = view->offers[view->goal].cost;
    if (least >= bound->min && least <= bound->max)
        return true;
    way_node node = view->goal;
    while (view->came_from[node] != node &&
           !(weft_bits_has(bound->has_cell, node) &&
             (least < bound->min || view->offers[node].cost < least)))
        node = view->came_from[node];
    return fault(
        call, node,
        least < bound->min
            ? FAULT_TOO_EASY
            : "every walk takes too many of the moves that are limited, such as one from here");
}

// A key of the lock that is in reach while the doors of the one before it are walls.
static way_node find_early_key(checker *state, uint32_t lock) {
    map_flood *view = &state->view;
    view->shut = (lock_set)1 << (lock - 1);
    weft_flood_from(view, state->starts.items, state->starts.count);
    for (size_t k = 0; view->keys >> lock & 1 && k < view->reached.count; k++)
        if (weft_flood_keys(view, view->reached.items[k]) >> lock & 1)
            return view->reached.items[k];
    return WEFT_NONE;
}

static bool judge_stages(const weft_call *call) {
    const path_rule *rule = call->data;
    checker *state = call->state;
    for (uint32_t lock = 1; rule->ordered && lock < rule->lock_count; lock++) {
        way_node early = find_early_key(state, lock);
        if (early != WEFT_NONE)
            return fault(call, early, FAULT_EARLY_KEY);
    }
    if (!rule->spent)
        return true;
    spending_fault found = weft_zones_judge(&state->zones, &state->view);
    return !found.reason || fault(call, found.node, found.reason);
}

static bool judge(const weft_call *call) {
    const path_rule *rule = call->data;
    checker *state = call->state;
    weft_flood_ends(&state->view, &rule->from, &state->starts);
    finding found = explore_all(state, 0);
    if (rule->forbidden)
        return found.steps == WEFT_NONE || fault(call, found.halfway, FAULT_JOINED);
    if (found.furthest == WEFT_NONE)
        return fault(call, WEFT_NONE, "there is no start to stand on");
    if (found.steps == WEFT_NONE)
        return fault(call, found.furthest, "one gets this far, but not to the goal");
    if (found.steps < rule->min_steps)
        return fault(call, found.halfway, FAULT_TOO_SHORT);
    if (found.steps > rule->max_steps)
        return fault(call, found.halfway, "the shortest walk, through here, is too long");
    if (rule->lock_count == 0)
        note_witness(state);
    way_node lost = find_lost_goal(state);
    if (lost != WEFT_NONE)
        return fault(call, lost, FAULT_LOST_GOAL);
    way_node trap = rule->no_traps ? find_trap(state) : WEFT_NONE;
    if (trap != WEFT_NONE)
        return fault(call, trap, FAULT_TRAP);
    lost = find_lost_start(state);
    if (lost != WEFT_NONE)
        return fault(call, lost, FAULT_LOST_START);
    for (uint32_t k = 0; k < rule->bound_count; k++)
        if (!judge_bound(call, &rule->bounds[k]))
            return false;
    for (uint32_t lock = 0; lock < rule->lock_count; lock++) {
        finding round = explore_all(state, (lock_set)1 << lock);
        if (round.steps != WEFT_NONE)
            return fault(call, round.halfway, FAULT_ROUND_DOOR);
    }
    if (!judge_stages(call))
        return false;
    return !rule->moves || rule->lock_count == 0 || weft_flood_walk(&state->view, &state->list) ||
           fault(call, found.halfway, "fetching the keys leaves no way on to the goal");
}

static bool check(const weft_call *call) {
    map_flood *view = &((checker *)call->state)->view;
    view->domains = cell_domains(call);
    view->work = 0;
    // Its `violation` measures how far a relaxed path is from holding.
    if (call->relaxed && !call->from_scratch)
        return true;
    bool holds = !call->from_scratch && holds_as_before(call->state);
    view->work += holds ? 0 : view->rule->from.cells.cell_count;
    holds = holds || judge(call);
    weft_spend(call->store, view->work);
    return holds;
}

// The length of the walk will do as a bound only if nothing else is wrong.
static weft_bound loosen(const weft_call *call) {
    const path_rule *rule = call->data;
    path_rule unbounded = *rule;
    unbounded.min_steps = 0;
    unbounded.max_steps = WEFT_NONE;
    weft_call retrial = *call;
    retrial.data = &unbounded;
    if (!judge(&retrial))
        return (weft_bound){0};
    uint32_t steps = explore_all(call->state, 0).steps;
    return (weft_bound){steps < rule->min_steps ? "min_steps" : "max_steps", steps};
}

bool weft_path_checked_already(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator path = {
    .name = "path", .check = check, .create = create, .loosen = loosen};
static const weft_propagator no_path = {.name = "no_path", .check = check, .create = create};

weft_constraint weft_post_path_check(weft_map *map, const path_rule *rule) {
    return weft_map_post(map, rule->forbidden ? &no_path : &path, rule, sizeof *rule,
                         WEFT_WAKE_NEVER);
}
