// No loops: the edges that are certain form a forest.
//
// Each node has the number of its tree. When an edge joins two trees or its loss parts them, the
// smaller is numbered anew, so a node is renumbered only when its tree at least doubles or halves.
#include "graph.h"

typedef struct forest {
    graph_view view;
    uint32_t *branches; // by node: the exits that are edges of the forest
    uint32_t *tree;     // by node
    uint32_t *spare;    // numbers that no tree has
    uint32_t spare_count;
    graph_node *queue;
    bool *listed;
} forest;

// The nodes of a tree, found breadth first. Two lists share the queue, from its two ends.
typedef struct tree_list {
    graph_node *first;
    ptrdiff_t stride, count, done;
} tree_list;

static const char in_loop[] = "it is part of a loop";

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    forest *state = WEFT_NEW(pool, forest, 1);
    if (!state || !weft_graph_view(&state->view, call))
        return NULL;
    size_t count = state->view.shape.node_count;
    state->branches = WEFT_NEW(pool, uint32_t, count);
    state->tree = WEFT_NEW(pool, uint32_t, count);
    state->spare = WEFT_NEW(pool, uint32_t, count);
    state->queue = WEFT_NEW(pool, graph_node, count);
    state->listed = WEFT_NEW(pool, bool, count);
    return weft_pool_ok(pool, NULL) ? state : NULL;
}

static void list_node(forest *state, tree_list *list, graph_node node) {
    if (!state->listed[node])
        list->first[list->count++ * list->stride] = node;
    state->listed[node] = true;
}

// Returns whether the list is complete.
static bool list_more(forest *state, tree_list *list) {
    graph_node node = list->first[list->done++ * list->stride];
    EACH_EXIT (exit, state->branches[node])
        list_node(state, list, node_beyond(&state->view, node, exit));
    return list->done == list->count;
}

// Lists the smaller of two nodes' trees, starting with that node.
static tree_list smaller_tree(forest *state, graph_node one, graph_node other) {
    tree_list lists[2] = {{.first = state->queue, .stride = 1},
                          {.first = state->queue + state->view.shape.node_count - 1, .stride = -1}};
    list_node(state, &lists[0], one);
    list_node(state, &lists[1], other);
    size_t turn = 0;
    while (!list_more(state, &lists[turn]))
        turn ^= 1;
    for (const tree_list *list = lists; list < lists + 2; list++)
        for (ptrdiff_t k = 0; k < list->count; k++)
            state->listed[list->first[k * list->stride]] = false;
    weft_spend(state->view.store, (uint64_t)lists[turn].count);
    return lists[turn];
}

static void renumber(forest *state, const tree_list *list, uint32_t tree) {
    for (ptrdiff_t k = 0; k < list->count; k++)
        state->tree[list->first[k * list->stride]] = tree;
}

static void toggle_branch(forest *state, graph_node node, uint32_t exit) {
    const graph_view *view = &state->view;
    state->branches[node] ^= 1U << exit;
    state->branches[node_beyond(view, node, exit)] ^= 1U << exit_back(view, node, exit);
}

// Returns the nodes that have moved to another tree: none if the edge would close a loop.
static tree_list join(forest *state, graph_node node, uint32_t exit) {
    graph_node far = node_beyond(&state->view, node, exit);
    if (state->tree[node] == state->tree[far])
        return (tree_list){0};
    tree_list moved = smaller_tree(state, node, far);
    state->spare[state->spare_count++] = state->tree[*moved.first];
    renumber(state, &moved, state->tree[*moved.first == node ? far : node]);
    toggle_branch(state, node, exit);
    return moved;
}

static void part(forest *state, graph_node node, uint32_t exit) {
    toggle_branch(state, node, exit);
    tree_list moved = smaller_tree(state, node, node_beyond(&state->view, node, exit));
    renumber(state, &moved, state->spare[--state->spare_count]);
}

static uint32_t other_exits(const forest *state, graph_node node) {
    return linked_exits(&state->view, node) & ~state->branches[node];
}

// Keeps a node from accepting the edges that its neighbours offer, where they would close a loop.
static bool refuse_loops(const forest *state, graph_node node) {
    const graph_view *view = &state->view;
    // A node that is sure to take all its edges has no say, and `grow` finds its loops.
    if (!may_be_present(view, node) || (!view->shape.by_sides && must_be_present(view, node)))
        return true;
    uint32_t trees[WEFT_GRAPH_MAX_SIDES + 1] = {state->tree[node]}, count = 1;
    EACH_EXIT (exit, other_exits(state, node)) {
        graph_node far = node_beyond(view, node, exit);
        if (!must_be_open(view, far, exit_back(view, node, exit)))
            continue;
        for (uint32_t k = 0; k < count; k++)
            if (trees[k] == state->tree[far] &&
                !keep_values(view, node, opening(view, node, exit)->no))
                return fail_at(view, node, in_loop);
        if (!view->shape.by_sides) // it takes all the edges or none
            trees[count++] = state->tree[far];
    }
    return true;
}

static bool refuse_loops_around(const forest *state, graph_node node) {
    EACH_EXIT (exit, other_exits(state, node))
        if (!refuse_loops(state, node_beyond(&state->view, node, exit)))
            return false;
    return refuse_loops(state, node);
}

static bool grow(forest *state, graph_node node) {
    EACH_EXIT (exit, certain_edges(&state->view, node, other_exits(state, node))) {
        tree_list moved = join(state, node, exit);
        if (moved.count == 0)
            return fail_at(&state->view, node, in_loop);
        for (ptrdiff_t k = 0; k < moved.count; k++)
            if (!refuse_loops_around(state, moved.first[k * moved.stride]))
                return false;
    }
    return refuse_loops_around(state, node);
}

// Makes the forest anew. Returns a node with an edge that had to be left out, or WEFT_NONE.
static graph_node plant(forest *state) {
    uint32_t count = state->view.shape.node_count;
    graph_node looped = WEFT_NONE;
    state->spare_count = 0;
    for (graph_node node = 0; node < count; node++) {
        state->branches[node] = 0;
        state->tree[node] = node;
    }
    for (graph_node node = 0; node < count; node++)
        EACH_EXIT (exit, certain_edges(&state->view, node, other_exits(state, node)))
            if (join(state, node, exit).count == 0)
                looped = WEFT_MIN(looped, node);
    return looped;
}

static void rebuild(const weft_call *call) {
    plant(call->state);
}

static bool check(const weft_call *call) {
    forest *state = call->state;
    graph_node looped = plant(state);
    return looped == WEFT_NONE || fail_at(&state->view, looped, in_loop);
}

static bool propagate(const weft_call *call) {
    forest *state = call->state;
    for (graph_node node = 0; call->from_scratch && node < state->view.shape.node_count; node++)
        if (!grow(state, node))
            return false;
    EACH_CHANGED_NODE (node, &state->view, call)
        if (!grow(state, node))
            return false;
    return true;
}

static void widen(const weft_call *call) {
    forest *state = call->state;
    EACH_CHANGED_NODE (node, &state->view, call) {
        uint32_t branches = state->branches[node];
        EACH_EXIT (exit, branches & ~certain_edges(&state->view, node, branches))
            part(state, node, exit);
    }
}

const weft_propagator weft_no_loops_propagator = {
    .name = "no loops",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .undo = widen,
    .retract = widen,
    .wants_changes = true,
    .exact = true,
};
