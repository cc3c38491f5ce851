// Each node has the number of its component. When an edge joins two components or its loss parts
// them, the smaller is numbered anew.
#include "components.h"

enum { COST_OF_DOUBLING = WEFT_UNIT_VIOLATION / 4, COST_OF_EXCESS = WEFT_UNIT_VIOLATION / 4 };

// A breadth-first search. Two can share the queue, growing from its two ends.
typedef struct sweep {
    graph_node *first;
    ptrdiff_t stride, count, done;
    uint8_t mark;
} sweep;

bool weft_components_init(components *made, const graph_view *view) {
    weft_pool *pool = weft_store_pool(view->store);
    size_t count = view->shape.node_count;
    *made = (components){.view = view};
    made->members = WEFT_NEW(pool, member, count);
    made->all = WEFT_NEW(pool, component, count);
    made->numbers = WEFT_NEW(pool, uint32_t, count);
    made->queue = WEFT_NEW(pool, graph_node, count);
    made->marks = WEFT_NEW(pool, uint8_t, count);
    return weft_pool_ok(pool, NULL);
}

// The cost grows with the logarithm of the size. So joining two components always pays, and so does
// trading a large stray for a small one, while wearing one down gains little.
static int64_t cost_of_size(uint32_t size) {
    if (size == 0)
        return 0;
    int doublings = 31 - __builtin_clz(size);
    return WEFT_UNIT_VIOLATION + (int64_t)COST_OF_DOUBLING * (doublings - 1) +
           (int64_t)((uint64_t)size * COST_OF_DOUBLING >> doublings);
}

int64_t weft_components_cost(const components *parts) {
    return parts->sum_of_costs - cost_of_size(parts->present_count);
}

// A component that is too small is mended as well by clearing it as by growing it.
static void count_misfit(components *parts, uint32_t size, int32_t sign) {
    const graph_bounds *bounds = &parts->view->shape.bounds;
    if (size > bounds->most_size) {
        parts->large_count += (uint32_t)sign;
        parts->sum_of_misfits +=
            sign * (WEFT_UNIT_VIOLATION + (int64_t)COST_OF_EXCESS * (size - bounds->most_size));
    } else if (size > 0 && size < bounds->least_size) {
        parts->small_count += (uint32_t)sign;
        parts->sum_of_misfits +=
            sign * (WEFT_UNIT_VIOLATION + (int64_t)WEFT_MIN(size, bounds->least_size - size));
    }
}

// Faces

dart weft_components_turn(const components *parts, dart step) {
    const graph *shape = &parts->view->shape;
    graph_node far = node_beyond(parts->view, step.node, step.exit);
    uint32_t side = site_of(parts->view, step.exit) + shape->side_count / shape->face_length;
    return (dart){far, edge_on_side(parts, far, side % shape->side_count)};
}

static bool is_same(dart one, dart other) {
    return one.node == other.node && one.exit == other.exit;
}

// Whether there is a face on the right, and `avoided` is not a step round it.
static bool has_face_without(const components *parts, dart step, dart avoided) {
    dart next = step;
    for (uint32_t k = 0; k < parts->view->shape.face_length; k++) {
        next = weft_components_turn(parts, next);
        if (next.exit == WEFT_NONE || is_same(next, avoided))
            return false;
    }
    return parts->view->shape.face_length > 0 && is_same(next, step);
}

bool weft_components_has_face(const components *parts, dart step) {
    return has_face_without(parts, step, (dart){WEFT_NONE, WEFT_NONE});
}

// On a wrapped grid that is one site wide, a face lies on both sides of the same edge.
static uint32_t faces_beside(const components *parts, dart step) {
    return (uint32_t)weft_components_has_face(parts, step) +
           has_face_without(parts, reversed(parts->view, step), step);
}

// This is Euler's formula. Faces that cover a whole torus are not independent.
int64_t weft_components_loops(const components *parts) {
    uint64_t rims = parts->face_count * parts->view->shape.face_length;
    bool closed = parts->face_count > 0 && rims == 2 * parts->edge_count;
    return (int64_t)(parts->edge_count + parts->count + closed - parts->present_count -
                     parts->face_count);
}

// Numbers

static uint32_t take_number(components *parts, graph_node node) {
    uint32_t number = parts->numbers[parts->count];
    parts->all[number] = (component){.some_node = node, .place = parts->count++};
    return number;
}

// A component that is left empty gives its number back.
static void resize(components *parts, uint32_t number, int64_t change) {
    component *resized = &parts->all[number];
    parts->sum_of_costs -= cost_of_size(resized->size);
    count_misfit(parts, resized->size, -1);
    resized->size = (uint32_t)(resized->size + change);
    count_misfit(parts, resized->size, 1);
    parts->sum_of_costs += cost_of_size(resized->size);
    if (resized->size > 0)
        return;
    uint32_t last = parts->numbers[--parts->count];
    parts->numbers[resized->place] = last;
    parts->all[last].place = resized->place;
    parts->numbers[parts->count] = number;
}

// Sweeps

static void sweep_add(components *parts, sweep *front, graph_node node) {
    parts->marks[node] = front->mark;
    front->first[front->count++ * front->stride] = node;
}

// Follows the edges of one node. Returns whether one leads into another sweep.
WEFT_INLINE bool sweep_step(components *parts, sweep *front) {
    graph_node node = front->first[front->done++ * front->stride];
    signpost from = signpost_at(parts->view, node);
    EACH_EXIT (exit, parts->members[node].edges) {
        graph_node next = follow(from, exit);
        if (parts->marks[next] == 0)
            sweep_add(parts, front, next);
        else if (parts->marks[next] != front->mark)
            return true;
    }
    return false;
}

static void unmark(components *parts, const sweep *front) {
    for (ptrdiff_t k = 0; k < front->count; k++)
        parts->marks[front->first[k * front->stride]] = 0;
    weft_spend(parts->view->store, (uint64_t)front->count / 4 + 1);
}

static sweep sweep_all(components *parts, graph_node start) {
    sweep front = {.first = parts->queue, .stride = 1, .mark = 1};
    sweep_add(parts, &front, start);
    while (front.done < front.count)
        sweep_step(parts, &front);
    unmark(parts, &front);
    return front;
}

void weft_components_list(components *parts, const component *listed) {
    sweep_all(parts, listed->some_node);
}

static void renumber(components *parts, const sweep *moved, uint32_t number) {
    uint32_t old = parts->members[*moved->first].component;
    for (ptrdiff_t k = 0; k < moved->count; k++)
        parts->members[moved->first[k * moved->stride]].component = number;
    resize(parts, number, moved->count);
    resize(parts, old, -moved->count);
}

// Changes

static void toggle_edge(components *parts, graph_node node, uint32_t exit) {
    parts->members[node].edges ^= 1U << exit;
    parts->members[node_beyond(parts->view, node, exit)].edges ^=
        1U << exit_back(parts->view, node, exit);
}

static void add_edge(components *parts, graph_node node, uint32_t exit) {
    uint32_t near = parts->members[node].component;
    uint32_t far = parts->members[node_beyond(parts->view, node, exit)].component;
    if (near != far) {
        bool near_moves = parts->all[near].size < parts->all[far].size;
        sweep moved = sweep_all(parts, parts->all[near_moves ? near : far].some_node);
        renumber(parts, &moved, near_moves ? far : near);
    }
    toggle_edge(parts, node, exit);
    parts->edge_count++;
    if (parts->view->shape.face_length > 0)
        parts->face_count += faces_beside(parts, (dart){node, exit});
}

// Sweeps start from both ends and take turns, until they meet or one runs out.
static void remove_edge(components *parts, graph_node node, uint32_t exit) {
    graph_node ends[2] = {node, node_beyond(parts->view, node, exit)};
    parts->edge_count--;
    if (parts->view->shape.face_length > 0)
        parts->face_count -= faces_beside(parts, (dart){node, exit});
    toggle_edge(parts, node, exit);
    if (ends[0] == ends[1])
        return;
    sweep fronts[2] = {
        {.first = parts->queue, .stride = 1, .mark = 1},
        {.first = parts->queue + parts->view->shape.node_count - 1, .stride = -1, .mark = 2}};
    sweep_add(parts, &fronts[0], ends[0]);
    sweep_add(parts, &fronts[1], ends[1]);
    for (size_t turn = 0; !sweep_step(parts, &fronts[turn]); turn ^= 1)
        if (fronts[turn].done == fronts[turn].count) {
            parts->all[parts->members[node].component].some_node = ends[turn ^ 1];
            renumber(parts, &fronts[turn], take_number(parts, ends[turn]));
            break;
        }
    unmark(parts, &fronts[0]);
    unmark(parts, &fronts[1]);
}

static void add_node(components *parts, graph_node node) {
    member *own = &parts->members[node];
    if (own->component != WEFT_NONE || !must_be_present(parts->view, node))
        return;
    own->component = take_number(parts, node);
    resize(parts, own->component, 1);
    parts->present_count++;
}

// An edge to a node that has not been added yet is left to that node.
static void add_new(components *parts, graph_node node) {
    const graph_view *view = parts->view;
    const member *own = &parts->members[node];
    add_node(parts, node);
    if (own->component == WEFT_NONE)
        return;
    EACH_EXIT (exit, certain_edges(view, node, linked_exits(view, node) & ~own->edges))
        if (!(own->edges >> exit & 1) &&
            parts->members[node_beyond(view, node, exit)].component != WEFT_NONE)
            add_edge(parts, node, exit);
}

static void remove_old(components *parts, graph_node node) {
    member *own = &parts->members[node];
    EACH_EXIT (exit, own->edges & ~certain_edges(parts->view, node, own->edges))
        if (own->edges >> exit & 1)
            remove_edge(parts, node, exit);
    if (own->component == WEFT_NONE || must_be_present(parts->view, node))
        return;
    resize(parts, own->component, -1);
    own->component = WEFT_NONE;
    parts->present_count--;
}

static void read_all(components *parts) {
    uint32_t count = parts->view->shape.node_count;
    parts->count = parts->present_count = parts->small_count = parts->large_count = 0;
    parts->sum_of_costs = parts->sum_of_misfits = 0;
    parts->edge_count = parts->face_count = 0;
    for (graph_node node = 0; node < count; node++) {
        parts->members[node] = (member){.component = WEFT_NONE};
        parts->numbers[node] = node;
    }
    for (graph_node node = 0; node < count; node++)
        add_new(parts, node);
}

// The new edges come first, so that a way which has only moved aside is found again nearby.
void weft_components_update(components *parts, const weft_call *call) {
    if (call->from_scratch) {
        read_all(parts);
        return;
    }
    EACH_CHANGED_NODE (node, parts->view, call)
        add_new(parts, node);
    EACH_CHANGED_NODE (node, parts->view, call)
        remove_old(parts, node);
}
