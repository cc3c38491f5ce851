// The regions constraint. It follows the components that are certain so far, and fails when one is
// too large, or shut in while too small. The numbers of components and loops can rise and fall
// until the last site is settled, so they are judged then, and left to a repair.
#include "regions.h"

enum {
    MOST_FLOOD = 256, // a component that is shut into more room than this is found at the end
    COST_OF_MISSING = 3 * WEFT_UNIT_VIOLATION,
};

static const char too_small[] = "this region is too small";
static const char too_large[] = "this region is too large";

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    regions *state = WEFT_NEW(pool, regions, 1);
    if (!state || !weft_graph_view(&state->view, call))
        return NULL;
    state->settled = WEFT_NEW(pool, bool, state->view.shape.site_count);
    state->unsettled_count = state->view.shape.site_count;
    state->leaves = weft_regions_leaves(&state->view);
    return weft_components_init(&state->parts, &state->view) ? state : NULL;
}

// Keeping up

static bool is_settled(const graph_view *view, uint32_t site) {
    uint32_t bits = view->shape.lane_bits;
    for (graph_node node = site << bits; node < (site + 1) << bits; node++) {
        if (!may_be_present(view, node))
            continue;
        if (!must_be_present(view, node))
            return false;
        for (uint32_t side = 0; view->shape.by_sides && side < view->shape.side_count; side++)
            if (may_be_open(view, node, side << bits) && !must_be_open(view, node, side << bits))
                return false;
    }
    return true;
}

static void catch_up(const weft_call *call) {
    regions *state = call->state;
    size_t count = call->from_scratch ? state->view.shape.site_count : call->changed_count;
    weft_components_update(&state->parts, call);
    for (size_t k = 0; k < count; k++) {
        uint32_t site = call->from_scratch ? (uint32_t)k : call->changed[k];
        state->unsettled_count += state->settled[site];
        state->settled[site] = is_settled(&state->view, site);
        state->unsettled_count -= state->settled[site];
    }
    weft_spend(call->store, count);
}

// Judging

// What is wrong with a graph that is settled, and the bound that would let it pass.
typedef struct fault {
    const char *reason;
    graph_node node;
    weft_bound bound;
    uint32_t count; // of the bounds that are broken
} fault;

static void note(fault *found, const char *reason, graph_node node, weft_bound bound) {
    if (found->count++ == 0)
        *found = (fault){reason, node, bound, 1};
}

static const component *extreme(const components *parts, bool largest) {
    const component *best = &parts->all[parts->numbers[0]];
    for (uint32_t k = 1; k < parts->count; k++) {
        const component *other = &parts->all[parts->numbers[k]];
        best = (largest ? other->size > best->size : other->size < best->size) ? other : best;
    }
    return best;
}

static fault find_fault(const components *parts) {
    const graph_bounds *bounds = &parts->view->shape.bounds;
    int64_t loops = weft_components_loops(parts);
    fault found = {0};
    if (parts->small_count > 0) {
        const component *least = extreme(parts, false);
        note(&found, too_small, least->some_node, (weft_bound){"min_cells", least->size});
    }
    if (parts->large_count > 0) {
        const component *most = extreme(parts, true);
        note(&found, too_large, most->some_node, (weft_bound){"max_cells", most->size});
    }
    if (parts->count < bounds->least_count)
        note(&found, "there are too few regions", WEFT_NONE, (weft_bound){"min", parts->count});
    if (parts->count > bounds->most_count)
        note(&found, "there are too many regions", extreme(parts, false)->some_node,
             (weft_bound){"max", parts->count});
    if (loops < bounds->least_loops)
        note(&found, "there are too few loops", WEFT_NONE, (weft_bound){"min_loops", loops});
    if (loops > bounds->most_loops)
        note(&found, "there are too many loops", WEFT_NONE, (weft_bound){"max_loops", loops});
    return found;
}

static bool judge(const regions *state) {
    fault found = find_fault(&state->parts);
    weft_var var =
        found.count > 0 && found.node != WEFT_NONE ? var_of(&state->view, found.node) : WEFT_NONE;
    return found.count == 0 || weft_conflict_for_repair(state->view.store, var, found.reason);
}

static bool check(const weft_call *call) {
    catch_up(call);
    return judge(call->state);
}

static weft_bound loosen(const weft_call *call) {
    fault found = find_fault(&((const regions *)call->state)->parts);
    return found.count == 1 ? found.bound : (weft_bound){0};
}

// Propagating

uint32_t weft_regions_flood(regions *state, graph_node start, uint32_t first, uint32_t limit) {
    const graph_view *view = &state->view;
    graph_node *queue = state->parts.queue + first;
    uint32_t count = 0;
    state->parts.marks[queue[count++] = start] = 1;
    for (uint32_t done = 0; done < count && count < limit; done++)
        EACH_EXIT (exit, possible_edges(view, queue[done], linked_exits(view, queue[done]))) {
            graph_node next = node_beyond(view, queue[done], exit);
            if (!state->parts.marks[next])
                state->parts.marks[queue[count++] = next] = 1;
        }
    weft_spend(view->store, count / 2);
    return count;
}

void weft_regions_unmark(regions *state, uint32_t count) {
    for (uint32_t k = 0; k < count; k++)
        state->parts.marks[state->parts.queue[k]] = 0;
}

static bool has_room(regions *state, graph_node node) {
    uint32_t needed = WEFT_MIN(state->view.shape.bounds.least_size, MOST_FLOOD);
    if (!is_member(&state->parts, node) || component_of(&state->parts, node)->size >= needed)
        return true;
    uint32_t room = weft_regions_flood(state, node, 0, needed);
    weft_regions_unmark(state, room);
    return room >= needed || fail_at(&state->view, node, too_small);
}

static bool keep_sizes_at(regions *state, graph_node node) {
    const graph_view *view = &state->view;
    const components *parts = &state->parts;
    if (is_member(parts, node) && component_of(parts, node)->size > view->shape.bounds.most_size)
        return fail_at(view, node, too_large);
    if (parts->small_count == 0)
        return true;
    if (parts->members[node].edges == 0 || view->shape.by_sides)
        if (!has_room(state, node))
            return false;
    EACH_EXIT (exit, linked_exits(view, node))
        if (!may_be_open(view, node, exit) && !has_room(state, node_beyond(view, node, exit)))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    regions *state = call->state;
    catch_up(call);
    if (call->relaxed)
        return true;
    if (call->from_scratch && !weft_may_guess(call->store) && !weft_regions_survey(state))
        return false;
    EACH_CHANGED_NODE (node, &state->view, call)
        if (!keep_sizes_at(state, node))
            return false;
    return (state->unsettled_count > 0 && state->parts.large_count == 0) || judge(state);
}

// Repairing

static int64_t distance_outside(int64_t value, uint32_t least, uint32_t most) {
    return WEFT_MAX(WEFT_MAX(least - value, value - most), 0);
}

// A component that is too small does not count towards the minimum, so clearing it always pays.
// Each that is too many costs the mean of what they cost the connected constraint.
static int64_t violation(const weft_call *call) {
    regions *state = call->state;
    const components *parts = &state->parts;
    const graph_bounds *bounds = &state->view.shape.bounds;
    if (!state->repair && !(state->repair = weft_round_new(&state->parts)))
        return WEFT_MAX_COST;
    if (call->from_scratch)
        memset(state->repair->tries, 0, state->view.shape.node_count);
    int64_t missing =
        distance_outside(parts->count - parts->small_count, bounds->least_count, UINT32_MAX);
    int64_t excess = distance_outside(parts->count, 0, bounds->most_count);
    int64_t loops =
        distance_outside(weft_components_loops(parts), bounds->least_loops, bounds->most_loops);
    return parts->sum_of_misfits + missing * COST_OF_MISSING + loops * WEFT_UNIT_VIOLATION +
           (excess > 0 ? excess * parts->sum_of_costs / parts->count : 0);
}

static weft_var aim(const weft_call *call) {
    const regions *state = call->state;
    if (!state->repair)
        return WEFT_NONE;
    bool loops_first = draw(state->repair, 2);
    weft_var var = (loops_first ? weft_loops_aim : weft_regions_aim)(state->repair);
    return var != WEFT_NONE ? var
                            : (loops_first ? weft_regions_aim : weft_loops_aim)(state->repair);
}

static void enter(const weft_call *call, weft_phase phase) {
    regions *state = call->state;
    state->in_round = phase == WEFT_PHASE_DECIDE ? state->in_round : phase == WEFT_PHASE_IMPROVE;
    if (phase == WEFT_PHASE_START)
        state->leafless = UINT64_MAX;
    if (state->repair)
        weft_round_enter(state->repair, phase);
}

static bool steer(const weft_call *call) {
    const regions *state = call->state;
    if (state->repair)
        weft_round_steer(state->repair);
    return true;
}

const weft_propagator weft_regions_propagator = {
    .name = "regions",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = catch_up,
    .undo = catch_up,
    .retract = catch_up,
    .enter = enter,
    .steer = steer,
    .bias = weft_regions_bias,
    .biases_last = true,
    .violation = violation,
    .aim = aim,
    .loosen = loosen,
    .priority = WEFT_PRIORITY_LATE,
    .wants_changes = true,
    .exact = true,
};
