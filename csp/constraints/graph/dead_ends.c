// No dead ends: a node that is present has edges on at least two sides.
#include "graph.h"

static const char dead_end[] = "it is a dead end";

static void *create(const weft_call *call) {
    graph_view *view = WEFT_NEW(weft_store_pool(call->store), graph_view, 1);
    return view && weft_graph_view(view, call) ? view : NULL;
}

static int count_sides(const graph_view *view, uint32_t exits) {
    uint32_t sides = 0;
    EACH_EXIT (exit, exits)
        sides |= 1U << site_of(view, exit);
    return __builtin_popcount(sides);
}

// A required node with just two sides left needs both.
static bool open_both(const graph_view *view, graph_node node, uint32_t exits) {
    bool lanes_known = __builtin_popcount(exits) == 2;
    EACH_EXIT (exit, exits) {
        graph_node far = node_beyond(view, node, exit);
        const uint64_t *far_open = opening(view, far, exit_back(view, node, exit))->yes;
        if (!keep_values(view, node, opening(view, node, exit)->yes) ||
            (lanes_known && !keep_values(view, far, far_open)))
            return false;
    }
    return true;
}

static bool revise(const graph_view *view, graph_node node) {
    if (!may_be_present(view, node))
        return true;
    uint32_t exits = possible_edges(view, node, linked_exits(view, node));
    int sides = count_sides(view, exits);
    if (sides > 2)
        return true;
    if (!must_be_present(view, node))
        return sides == 2 || keep_values(view, node, presence(view, node)->no);
    return (sides == 2 && open_both(view, node, exits)) || fail_at(view, node, dead_end);
}

// With every variable decided this narrows nothing, so it is the check too.
static bool revise_all(const weft_call *call) {
    const graph_view *view = call->state;
    weft_spend(call->store, view->shape.node_count);
    for (graph_node node = 0; node < view->shape.node_count; node++)
        if (!revise(view, node))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const graph_view *view = call->state;
    if (call->from_scratch)
        return revise_all(call);
    weft_spend(call->store, call->changed_count);
    EACH_CHANGED_NODE (node, view, call) {
        if (!revise(view, node))
            return false;
        EACH_EXIT (exit, linked_exits(view, node))
            if (!revise(view, node_beyond(view, node, exit)))
                return false;
    }
    return true;
}

// Having this hook spares a pass over the whole graph: `propagate` sees what was retracted.
static void retract(const weft_call *call) {
    (void)call;
}

const weft_propagator weft_no_dead_ends_propagator = {
    .name = "no dead ends",
    .check = revise_all,
    .propagate = propagate,
    .create = create,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
};
