// Joins every goal to a start, or every start to a goal.
//
// A *stray* is a node that is certain to be one of those ends, and not yet to be joined. The search
// turns to each at once and lays a branch from it, while the cells in between are still undecided.
// A path that is relaxed goes on doing so.
#include "../path/reach.h"
#include "route.h"

enum { PROBES = 64 }; // for a place where a stray's region comes near to the joined one

typedef struct branches_def {
    const path_rule *rule;
    bool of_starts; // the strays are starts, and not goals
} branches_def;

typedef struct branches {
    planner plan; // first, so that a stage finds the rest
    const path_end *loose, *firm;
    reach joined;
    // What the firm end reaches without some lock's doors, or in too few steps. A branch that
    // touched that would only run into a barrier.
    reach *fences;
    uint32_t fence_count;
    node_list strays; // and some that no longer are
    // Firm ends such as the mouth of a river, which have a side that must lead somewhere. Those
    // that nothing leads to yet get the next branches.
    node_list outlets;
    uint64_t *listed, *listed_outlets;

    // The branch that is being sought or laid.
    way_node stray;
    way_node shut_out; // the latest stray that had no way to a free outlet
    bool may_add_end, seeks_outlet;
    node_list searched;
    WEFT_ARRAY(path_need) needs;
    size_t met;
} branches;

static void add_fence(branches *state, reach_def def) {
    def.rule = state->plan.rule;
    def.backwards = state->joined.def.backwards;
    weft_reach_init(&state->fences[state->fence_count++], def, state->plan.store);
}

static void *create(const weft_call *call) {
    const branches_def *def = call->data;
    const path_rule *rule = def->rule;
    weft_pool *pool = weft_store_pool(call->store);
    branches *state = WEFT_NEW(pool, branches, 1);
    if (!state)
        return NULL;
    weft_route_init(&state->plan, rule, call->store);
    state->loose = def->of_starts ? &rule->from : &rule->to;
    state->firm = def->of_starts ? &rule->to : &rule->from;
    state->listed = WEFT_NEW(pool, uint64_t, weft_bits_words(rule->way.node_count));
    state->listed_outlets = WEFT_NEW(pool, uint64_t, weft_bits_words(rule->way.node_count));
    state->fences = WEFT_NEW(pool, reach, rule->lock_count + 1);
    if (!weft_reach_init(&state->joined, (reach_def){.rule = rule, .backwards = def->of_starts},
                         call->store))
        return NULL;
    for (uint32_t k = 0; k < rule->lock_count; k++)
        add_fence(state, (reach_def){.passable = rule->locks[k].door.no});
    if (rule->min_steps > 0)
        add_fence(state, (reach_def){.horizon = rule->min_steps});
    return weft_pool_error(pool) ? NULL : state;
}

// Keeping track of the strays

static bool is_stray(const branches *state, way_node node) {
    const way *walked = &state->plan.rule->way;
    weft_cell cell = cell_of_node(walked, node);
    const uint64_t *domain = state->plan.domains + cell * walked->words;
    return weft_bits_within(domain, state->loose->values.yes, walked->words) &&
           weft_bits_has(state->loose->has_cell, cell) && !in_reach(&state->joined, node) &&
           weft_bits_within(domain, walked->walkable[lane_of_node(walked, node)].yes,
                            walked->words);
}

static bool is_any_tile(const path_rule *rule, const path_end *end) {
    return weft_bits_within(rule->way.any_lane.yes, end->values.yes, rule->way.words);
}

// A tile with one open side has a certain step as soon as it is turned, but none beyond that.
static bool leads_on(const planner *plan, path_step step) {
    path_step onward[MOST_STEPS];
    for (size_t k = weft_steps_from(plan->rule, step.to, onward); k-- > 0;)
        if (onward[k].to != step.from && weft_step_certain(plan->rule, plan->domains, onward[k]))
            return true;
    return false;
}

static bool is_free_outlet(const branches *state, way_node node) {
    const path_rule *rule = state->plan.rule;
    path_step steps[MOST_STEPS];
    if (!rule->way.by_sides || state->joined.labels[node] != 0 || is_any_tile(rule, state->firm))
        return false;
    for (size_t k = weft_steps_from(rule, node, steps); k-- > 0;)
        if (weft_step_certain(rule, state->plan.domains, steps[k]) &&
            leads_on(&state->plan, steps[k]))
            return false;
    return true;
}

static void note_node(branches *state, way_node node) {
    if (is_free_outlet(state, node) && !weft_bits_has(state->listed_outlets, node) &&
        WEFT_PUSH(state->plan.pool, state->outlets, node))
        weft_bits_add(state->listed_outlets, node);
    if (is_stray(state, node) && !weft_bits_has(state->listed, node) &&
        WEFT_PUSH(state->plan.pool, state->strays, node))
        weft_bits_add(state->listed, node);
}

static void note_cell(branches *state, weft_cell cell) {
    const way *walked = &state->plan.rule->way;
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        note_node(state, node_at(walked, cell, lane));
}

static void drop_latest(branches *state) {
    weft_bits_remove(state->listed, state->strays.items[--state->strays.count]);
}

static void drop_outlet(branches *state) {
    weft_bits_remove(state->listed_outlets, state->outlets.items[--state->outlets.count]);
}

static void drop_branch(branches *state) {
    state->plan.todo.count = 0;
    state->needs.count = state->met = 0;
}

static void refill(reach *view) {
    weft_reach_clear(view);
    weft_reach_fill(view);
}

static void rebuild(const weft_call *call) {
    branches *state = call->state;
    state->plan.domains = cell_domains(call);
    drop_branch(state);
    state->shut_out = WEFT_NONE;
    while (state->strays.count > 0)
        drop_latest(state);
    while (state->outlets.count > 0)
        drop_outlet(state);
    refill(&state->joined);
    for (uint32_t k = 0; k < state->fence_count; k++)
        refill(&state->fences[k]);
    EACH_CELL (cell, state->loose->cells)
        note_cell(state, cell);
    EACH_CELL (cell, state->firm->cells)
        note_cell(state, cell);
}

// The fences of a relaxed path are left to decay. They are rebuilt when it is enforced again.
static uint32_t fences_in_use(const weft_call *call) {
    return call->relaxed ? 0 : ((const branches *)call->state)->fence_count;
}

static bool propagate(const weft_call *call) {
    branches *state = call->state;
    if (call->from_scratch) {
        rebuild(call);
        return true;
    }
    weft_reach_narrow(&state->joined, call);
    for (uint32_t k = 0; k < fences_in_use(call); k++)
        weft_reach_narrow(&state->fences[k], call);
    for (size_t k = 0; k < call->changed_count; k++)
        note_cell(state, call->changed[k]);
    return true;
}

static void undo(const weft_call *call) {
    branches *state = call->state;
    state->plan.todo.count = 0;
    state->met = 0;
    weft_reach_widen(&state->joined, call, SIZE_MAX);
    for (uint32_t k = 0; k < fences_in_use(call); k++)
        weft_reach_widen(&state->fences[k], call, SIZE_MAX);
    for (size_t k = 0; k < state->joined.lost.count; k++)
        note_node(state, state->joined.lost.items[k]);
}

// The branch may have been what called for the patch.
static void retract(const weft_call *call) {
    drop_branch(call->state);
    undo(call);
}

// Seeking a branch

// Whether the stray would be on the wrong side of a fence, if it were joined to this node.
static bool is_behind_fence(const branches *state, way_node node) {
    for (const reach *fence = state->fences; fence < state->fences + state->fence_count; fence++)
        if (in_reach(fence, node) &&
            (fence->def.horizon == 0 ||
             fence->labels[node] + weft_route_distance(&state->plan, node, state->stray) <
                 fence->def.horizon))
            return true;
    return false;
}

static bool avoids(const planner *plan, way_node node) {
    const branches *state = (const branches *)plan;
    if (is_behind_fence(state, node))
        return true;
    if (plan->rule->moves || plan->rule->way.by_sides || in_reach(&state->joined, node))
        return false;
    path_step steps[MOST_STEPS];
    for (size_t k = weft_steps_from(plan->rule, node, steps); k-- > 0;)
        if (is_behind_fence(state, steps[k].to))
            return true;
    return false;
}

// The way to a free outlet keeps off the other branches.
static bool avoids_branches(const planner *plan, way_node node) {
    const branches *state = (const branches *)plan;
    return in_reach(&state->joined, node) && state->joined.labels[node] > 1;
}

static bool arrives(planner *plan, way_node node) {
    branches *state = (branches *)plan;
    (void)WEFT_PUSH(plan->pool, state->searched, node);
    if (state->seeks_outlet)
        return is_free_outlet(state, node);
    return in_reach(&state->joined, node) ||
           (state->may_add_end && may_be_end(plan, node, state->firm));
}

static void add_need(branches *state, path_need need) {
    (void)WEFT_PUSH(state->plan.pool, state->needs, need);
}

// It is laid from the stray on, so a branch that has to be sought again goes on from its loose end.
static void list_needs(planner *plan) {
    branches *state = (branches *)plan;
    if (plan->result == WEFT_NONE)
        return;
    plan->found.count = 0;
    weft_route_trace(plan, plan->result);
    for (size_t at = 0; at < plan->found.count; at++) {
        path_step step = plan->found.items[at];
        path_need needs[MOST_NEEDS];
        if (plan->seek.def.backwards)
            step = (path_step){step.to, step.from, step.kind};
        for (size_t k = 0, count = weft_step_needs(plan->rule, step, needs); k < count; k++)
            add_need(state, needs[k]);
    }
    if (!in_reach(&state->joined, plan->result))
        add_need(state, (path_need){&state->firm->values, cell_of(plan, plan->result), false});
    spend(plan, state->needs.count);
}

// Where guessing is allowed, a tile that would be a further firm end is not placed for the purpose.
static void seek_branch(const weft_call *call, way_node stray) {
    const branches_def *def = call->data;
    branches *state = call->state;
    planner *plan = &state->plan;
    bool guesses = weft_may_guess(call->store);
    drop_branch(state);
    state->stray = stray;
    while (state->outlets.count > 0 &&
           !is_free_outlet(state, state->outlets.items[state->outlets.count - 1]))
        drop_outlet(state);
    state->seeks_outlet =
        guesses && state->outlets.count > 0 && state->fence_count == 0 && stray != state->shut_out;
    state->may_add_end = !guesses || is_any_tile(def->rule, state->firm);
    state->searched.count = 0;
    plan->salt = weft_random_next(weft_store_random(call->store));
    weft_route_clear_visits(plan);
    weft_route_reach(plan, (path_step){WEFT_NONE, stray, 0});
    seek_def sought = {.target = WEFT_NONE,
                       .roughness = ROUGHEST,
                       .budget = UINT64_MAX,
                       .backwards = def->rule->moves && !def->of_starts,
                       .proves = !guesses,
                       .arrives = arrives,
                       .avoids = guesses && fences_in_use(call) > 0 ? avoids : NULL};
    sought.avoids = state->seeks_outlet ? avoids_branches : sought.avoids;
    weft_route_seek(plan, sought, list_needs);
}

// A patch may move the stray, or else open its region where that is near to the joined one.
static weft_cell find_trouble(const branches *state) {
    const planner *plan = &state->plan;
    const weft_topology *topology = plan->rule->map->topology;
    for (uint32_t probe = draw(plan, 2) * PROBES; probe < PROBES; probe++) {
        weft_cell cell = cell_of(plan, state->searched.items[draw(plan, state->searched.count)]);
        weft_point at = weft_topology_point(topology, cell);
        uint32_t radius = 2 + probe / 8;
        at.x += (int32_t)draw(plan, 2 * radius + 1) - (int32_t)radius;
        at.y += (int32_t)draw(plan, 2 * radius + 1) - (int32_t)radius;
        weft_cell other = weft_topology_cell(topology, at);
        if (other != WEFT_NONE && in_reach(&state->joined, node_at(&plan->rule->way, other, 0)))
            return cell;
    }
    return cell_of(plan, state->stray);
}

// Steering

// Returns false if the branch is all laid, or cannot be.
static bool propose_next_need(const weft_call *call) {
    branches *state = call->state;
    size_t words = state->plan.rule->way.words;
    for (; state->met < state->needs.count; state->met++) {
        path_need need = state->needs.items[state->met];
        if (!weft_bits_within(state->plan.domains + need.cell * words, needed_values(need), words))
            return weft_propose(call->store, call->first + need.cell, needed_values(need));
    }
    return false;
}

// A move may rest on a shut door, which the seek does not know.
static bool report_lost(const weft_call *call) {
    const branches_def *def = call->data;
    const branches *state = call->state;
    const char *fault = def->of_starts ? FAULT_LOST_START : FAULT_LOST_GOAL;
    if (weft_guess(call->store))
        return conflict_at(call, find_trouble(state), fault);
    return (def->rule->moves && def->rule->lock_count > 0) ||
           conflict_at(call, cell_of(&state->plan, state->stray), fault);
}

static bool steer(const weft_call *call) {
    branches *state = call->state;
    planner *plan = &state->plan;
    if (!is_busy(plan)) {
        if (state->needs.count > 0 && is_stray(state, state->stray) && propose_next_need(call))
            return true;
        while (state->strays.count > 0 &&
               !is_stray(state, state->strays.items[state->strays.count - 1]))
            drop_latest(state);
        if (state->strays.count == 0)
            return true;
        seek_branch(call, state->strays.items[state->strays.count - 1]);
    }
    plan->todo.work = 0;
    weft_route_work(plan);
    weft_spend(call->store, plan->todo.work);
    if (is_busy(plan))
        return weft_pause(call->store);
    if (plan->result == WEFT_NONE && state->seeks_outlet) {
        state->shut_out = state->stray;
        return weft_pause(call->store);
    }
    if (plan->result == WEFT_NONE)
        return weft_pool_error(plan->pool) || report_lost(call);
    propose_next_need(call);
    return true;
}

#define BRANCH_HOOKS                                                                              \
    .name = "path", .check = weft_path_checked_already, .propagate = propagate, .create = create, \
    .rebuild = rebuild, .undo = undo, .retract = retract, .steer = steer, .wants_changes = true,  \
    .exact = true, .knows_levels = true

// Each stray is joined before the next is sown, so one in a hopeless place is simply taken back.
// With outlets it is better to wait until the counts have sown them all.
static const weft_propagator at_once = {BRANCH_HOOKS, .priority = WEFT_PRIORITY_LATE};
static const weft_propagator after_sowing = {BRANCH_HOOKS, .priority = WEFT_PRIORITY_LAST};

void weft_post_branches(weft_map *map, const path_rule *rule) {
    const weft_propagator *propagator = rule->way.by_sides ? &after_sowing : &at_once;
    branches_def of_goals = {rule, false}, of_starts = {rule, true};
    if (rule->to.every)
        weft_map_post_part(map, propagator, &of_goals, sizeof of_goals, WEFT_WAKE_ON_CHANGE);
    if (rule->from.every)
        weft_map_post_part(map, propagator, &of_starts, sizeof of_starts, WEFT_WAKE_ON_CHANGE);
}
