// The connected constraint. It keeps the graph of possible edges in one piece: a part that breaks
// off is ruled out, and it is a conflict if required nodes are on both sides of the break.
// While it is relaxed it does nothing, until repair.c joins the parts of the finished assignment.
#include "passages.h"

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    passages *state = WEFT_NEW(pool, passages, 1);
    if (!state || !weft_graph_view(&state->view, call))
        return NULL;
    state->nodes = WEFT_NEW(pool, node_state, state->view.shape.node_count);
    state->queue = WEFT_NEW(pool, graph_node, state->view.shape.node_count);
    return state->nodes && state->queue ? state : NULL;
}

static void rebuild(const weft_call *call) {
    passages *state = call->state;
    weft_passages_read(state);
    for (graph_node node = 0; node < state->view.shape.node_count; node++)
        state->nodes[node].heat = 0;
    state->calm = 0;
    state->guessed = false;
    state->whole = state->required_count > 0;
}

// Lists the possible nodes that a flood has missed, at the other end of the queue.
static flood missed_nodes(passages *state) {
    uint32_t count = state->view.shape.node_count;
    flood missed = {.first = state->queue + count - 1, .stride = -1, .mark = 2};
    for (graph_node node = 0; node < count; node++)
        if (state->nodes[node].possible && !state->nodes[node].mark)
            flood_add(state, &missed, node);
    return missed;
}

// A required node on the smaller side, which is the easier to mend.
static graph_node stray_node(const passages *state, const flood *reached, const flood *missed) {
    const flood *smaller = reached->count < missed->count ? reached : missed;
    uint32_t index = 0;
    while (!state->nodes[flood_node(smaller, index)].required)
        index++;
    return flood_node(smaller, index);
}

// Looks at the whole graph, which has a required node, and rules out all but that one's component.
static bool keep_one_component(passages *state) {
    flood reached = weft_passages_flood(state), missed = missed_nodes(state);
    flood_drain(state, &reached);
    flood_drain(state, &missed);
    if (missed.required > 0)
        return weft_cut_off(state, stray_node(state, &reached, &missed));
    graph_node start = flood_node(&reached, 0);
    // Among many parts of a like size, any will do.
    if (reached.count < missed.count / 16 && weft_guess_shut_in(state, start))
        return weft_cut_off(state, start);
    state->whole = true;
    return weft_passages_wall_up(state, &missed);
}

// With every variable decided, all possible nodes are required and nothing can be narrowed.
static bool check(const weft_call *call) {
    passages *state = call->state;
    weft_passages_read(state);
    return state->required_count == 0 || keep_one_component(state);
}

static void note_if_required(passages *state, graph_node node) {
    node_state *own = &state->nodes[node];
    if (own->possible && !own->required && must_be_present(&state->view, node)) {
        own->required = true;
        state->required_count++;
        state->calm = 0;
    }
}

static bool close_passages(passages *state, graph_node node) {
    const graph_view *view = &state->view;
    node_state *own = &state->nodes[node];
    if (!own->possible)
        return true;
    bool possible = own->required || may_be_present(view, node);
    if (possible && !view->shape.by_sides)
        return true;
    EACH_EXIT (exit, own->exits) {
        if (!(own->exits >> exit & 1) || (possible && may_be_open(view, node, exit)))
            continue;
        own->exits &= ~(1U << exit);
        state->nodes[node_beyond(view, node, exit)].exits &= ~(1U << exit_back(view, node, exit));
        if (state->whole && !weft_passage_closed(state, node, exit))
            return false;
    }
    own->possible &= possible;
    return true;
}

static bool propagate(const weft_call *call) {
    passages *state = call->state;
    if (call->relaxed)
        return true;
    if (call->from_scratch) {
        weft_passages_read(state); // other constraints have narrowed since `rebuild`
        state->whole = false;
    } else {
        flood stranded = {.first = state->queue, .stride = 1, .count = state->stranded_count};
        state->stranded_count = 0;
        state->calm++;
        if (stranded.count > 0 && !weft_passages_wall_up(state, &stranded))
            return false;
        EACH_CHANGED_NODE (node, &state->view, call)
            note_if_required(state, node);
        EACH_CHANGED_NODE (node, &state->view, call)
            if (!close_passages(state, node))
                return false;
    }
    return state->whole || state->required_count == 0 || keep_one_component(state);
}

static void undo(const weft_call *call) {
    passages *state = call->state;
    if (call->relaxed)
        return;
    EACH_CHANGED_NODE (node, &state->view, call)
        weft_passages_widen(state, node);
    state->whole = state->required_count > 0;
}

enum { REVIVED = 1 };

// Takes the mark off the revived nodes that can be reached from `start`, through revived ones.
static void rescue(passages *state, graph_node start) {
    uint32_t count = 0;
    state->nodes[state->queue[count++] = start].mark = 0;
    while (count > 0) {
        graph_node node = state->queue[--count];
        EACH_EXIT (exit, state->nodes[node].exits) {
            graph_node next = node_beyond(&state->view, node, exit);
            if (state->nodes[next].mark == REVIVED)
                state->nodes[state->queue[count++] = next].mark = 0;
        }
    }
}

static bool touches_survivor(const passages *state, graph_node node) {
    EACH_EXIT (exit, state->nodes[node].exits)
        if (state->nodes[node_beyond(&state->view, node, exit)].mark != REVIVED)
            return true;
    return false;
}

// The graph has only grown, so what was there is still in one piece. Of the nodes that have come
// back, those that cannot be reached from it are left for `propagate` to rule out again.
static void retract(const weft_call *call) {
    passages *state = call->state;
    if (call->relaxed)
        return;
    EACH_CHANGED_NODE (node, &state->view, call) {
        if (state->repairing && state->nodes[node].heat < UINT8_MAX)
            state->nodes[node].heat++;
        if (weft_passages_widen(state, node))
            state->nodes[node].mark = REVIVED;
    }
    state->whole = state->required_count > 0;
    EACH_CHANGED_NODE (node, &state->view, call)
        if (state->nodes[node].mark == REVIVED && (!state->whole || touches_survivor(state, node)))
            rescue(state, node);
    EACH_CHANGED_NODE (node, &state->view, call)
        if (state->nodes[node].mark == REVIVED)
            state->nodes[state->queue[state->stranded_count++] = node].mark = 0;
}

static void enter(const weft_call *call, weft_phase phase) {
    passages *state = call->state;
    state->decided = phase == WEFT_PHASE_DECIDE;
    state->repairing = phase == WEFT_PHASE_REPAIR;
    if (state->repair)
        weft_graph_enter(state->repair, phase);
}

static int64_t violation(const weft_call *call) {
    passages *state = call->state;
    if (!state->repair)
        state->repair = weft_graph_repair_new(&state->view);
    return state->repair ? weft_graph_violation(state->repair, call) : WEFT_MAX_COST;
}

static weft_var aim(const weft_call *call) {
    const passages *state = call->state;
    return state->repair ? weft_graph_aim(state->repair) : WEFT_NONE;
}

static bool steer(const weft_call *call) {
    const passages *state = call->state;
    if (state->repair)
        weft_graph_steer(state->repair);
    return true;
}

const weft_propagator weft_connected_propagator = {
    .name = "connected",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = undo,
    .retract = retract,
    .explain = weft_explain_cut,
    .enter = enter,
    .violation = violation,
    .aim = aim,
    .steer = steer,
    .priority = WEFT_PRIORITY_LATE,
    .wants_changes = true,
    .exact = true,
};
