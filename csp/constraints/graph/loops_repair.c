// Plans the rounds that cut a loop or close one.
#include "regions.h"

enum {
    NEAR = 1,    // marks: close to the start along edges,
    REACHED = 2, // and found by the search that follows
    START_TRIES = 64,
    LEAST_RANGE = 16,
    MOST_RANGE = 1024,
    STARTS_PER_RANGE = 3,
    MOST_SPARE = 3,
};

static void unmark(components *parts, uint32_t count) {
    for (uint32_t k = 0; k < count; k++)
        parts->marks[parts->queue[k]] = 0;
    weft_spend(parts->view->store, count);
}

static graph_node draw_member(const graph_round *state) {
    const components *parts = state->parts;
    for (uint32_t tries = 0; tries < START_TRIES; tries++) {
        graph_node node = draw(state, parts->view->shape.node_count);
        if (is_member(parts, node))
            return node;
    }
    const component *some = &parts->all[parts->numbers[draw(state, parts->count)]];
    weft_components_list(state->parts, some);
    return parts->queue[draw(state, some->size)];
}

// Closing

static uint32_t mark_near(components *parts, graph_node start, uint32_t range) {
    uint32_t count = 0;
    parts->marks[parts->queue[count++] = start] = NEAR;
    for (uint32_t done = 0; done < count && count < range; done++)
        EACH_EXIT (exit, parts->members[parts->queue[done]].edges) {
            graph_node next = node_beyond(parts->view, parts->queue[done], exit);
            if (!parts->marks[next])
                parts->marks[parts->queue[count++] = next] = NEAR;
        }
    return count;
}

// Whether an absent node would widen the part that is near the start, and not lead away from it.
static bool hugs(const components *parts, dart back) {
    EACH_EXIT (exit, parts->view->shape.by_sides ? 0 : linked_exits(parts->view, back.node))
        if (exit != back.exit && parts->marks[node_beyond(parts->view, back.node, exit)] == NEAR)
            return true;
    return false;
}

// Searches through absent nodes, from those that are nearest to the start, for a part of the same
// component that is a long walk away. Returns the node that it finds there, or WEFT_NONE.
static graph_node find_far_shore(graph_round *state, graph_node start, uint32_t range) {
    components *parts = state->parts;
    const graph_view *view = parts->view;
    uint32_t near = mark_near(parts, start, range), count = near, shores = near / 4 + 1;
    graph_node found = WEFT_NONE;
    for (uint32_t done = 0; done < count && count < near + range && found == WEFT_NONE;
         done = done + 1 == shores ? near : done + 1) {
        graph_node node = parts->queue[done];
        EACH_EXIT (exit, linked_exits(view, node) & ~parts->members[node].edges) {
            dart back = reversed(view, (dart){node, exit});
            bool own = parts->members[back.node].component == parts->members[start].component;
            if (parts->marks[back.node] || (is_member(parts, back.node) && !own) ||
                !may_ever_join(view, back) || (!own && hugs(parts, back)))
                continue;
            parts->marks[parts->queue[count++] = back.node] = REACHED;
            state->exit_back[back.node] = (uint8_t)back.exit;
            found = own ? back.node : found;
        }
    }
    unmark(parts, count);
    return found;
}

// A long way round makes the better loop, so that is looked for first, from several places.
static graph_node close_loop(graph_round *state) {
    const components *parts = state->parts;
    graph_node start = WEFT_NONE, shore = WEFT_NONE;
    for (uint32_t tries = 0, range = 1; range > 0 && shore == WEFT_NONE; tries++) {
        start = draw_member(state);
        range = WEFT_MIN(component_of(parts, start)->size / 2, MOST_RANGE) >>
                (state->tries[start] % 4 + tries / STARTS_PER_RANGE);
        shore = find_far_shore(state, start, range);
    }
    weft_round_include(state, shore == WEFT_NONE ? start : shore);
    for (graph_node node = shore;
         node != WEFT_NONE && (node == shore || !is_member(parts, node));) {
        weft_round_join(state, (dart){node, state->exit_back[node]});
        node = node_beyond(parts->view, node, state->exit_back[node]);
    }
    return start;
}

// The last round may close a few more than it must, or there would always be just the minimum.
static graph_node close_loops(graph_round *state, int64_t loops) {
    const graph_bounds *bounds = &state->parts->view->shape.bounds;
    uint32_t spare = WEFT_MIN(bounds->most_loops - bounds->least_loops, MOST_SPARE);
    for (uint32_t more = loops + 1 == bounds->least_loops ? draw(state, spare + 1) : 0; more > 0;
         more--)
        close_loop(state);
    return close_loop(state);
}

// Cutting
//
// A patch of the graph is grown from one node, by edges that lead to new nodes and by edges that
// complete a face. It never has a loop of its own, so an edge that is left over between two of its
// nodes lies on one. Those edges form lines from gap to gap, and each line cuts one loop.

typedef struct patch {
    components *parts;
    uint32_t *taken; // by node: the exits of the edges in the patch
    uint32_t count, done;
} patch;

static bool is_taken(const patch *grown, dart step) {
    return grown->taken[step.node] >> step.exit & 1;
}

static void take(const patch *grown, dart step) {
    dart back = reversed(grown->parts->view, step);
    grown->taken[step.node] |= 1U << step.exit;
    grown->taken[back.node] |= 1U << back.exit;
}

// The one edge that the face on the right lacks. Its exit is WEFT_NONE if there is no such edge.
static dart last_edge_of_face(const patch *grown, dart step) {
    dart last = {WEFT_NONE, WEFT_NONE};
    uint32_t lacking = 0, length = grown->parts->view->shape.face_length;
    for (uint32_t k = weft_components_has_face(grown->parts, step) ? length : 0; k > 0; k--) {
        step = weft_components_turn(grown->parts, step);
        lacking += !is_taken(grown, step);
        last = is_taken(grown, step) ? last : step;
    }
    return lacking == 1 ? last : (dart){WEFT_NONE, WEFT_NONE};
}

// Takes an edge to a new node, and then whatever that lets the faces on either side complete.
static void extend(patch *grown, dart step) {
    const graph_view *view = grown->parts->view;
    dart sides[2] = {step, reversed(view, step)};
    grown->parts->marks[grown->parts->queue[grown->count++] = sides[1].node] = NEAR;
    take(grown, step);
    for (size_t k = 0; k < 2; k++)
        for (dart next = last_edge_of_face(grown, sides[k]); next.exit != WEFT_NONE;
             next = last_edge_of_face(grown, reversed(view, next)))
            take(grown, next);
}

static void grow_patch(patch *grown, uint64_t range) {
    components *parts = grown->parts;
    for (; grown->done < grown->count && grown->count < range; grown->done++) {
        graph_node node = parts->queue[grown->done];
        EACH_EXIT (exit, parts->members[node].edges)
            if (!parts->marks[node_beyond(parts->view, node, exit)])
                extend(grown, (dart){node, exit});
    }
}

// One of the edges that are left over and have a gap on their right.
static dart draw_left_over(const graph_round *state, const patch *grown) {
    const components *parts = grown->parts;
    dart chosen = {WEFT_NONE, WEFT_NONE};
    for (uint32_t k = 0, choices = 0; k < grown->done; k++) {
        graph_node node = parts->queue[k];
        EACH_EXIT (exit, parts->members[node].edges & ~grown->taken[node])
            if (!weft_components_has_face(parts, (dart){node, exit}) && draw(state, ++choices) == 0)
                chosen = (dart){node, exit};
    }
    return chosen;
}

// Follows a line of those edges from face to face, and wishes each away.
static void cut_along(graph_round *state, const patch *grown, dart step) {
    const components *parts = grown->parts;
    while (parts->marks[step.node] &&
           parts->marks[node_beyond(parts->view, step.node, step.exit)] && !is_taken(grown, step)) {
        dart back = reversed(parts->view, step);
        weft_round_part(state, step);
        take(grown, step);
        if (!weft_components_has_face(parts, back))
            return;
        for (uint32_t k = 1; k < parts->view->shape.face_length && is_taken(grown, step); k++) {
            back = weft_components_turn(parts, back);
            step = back;
        }
    }
}

static graph_node cut_loop(graph_round *state) {
    components *parts = state->parts;
    weft_pool *pool = weft_store_pool(parts->view->store);
    if (!state->taken && !(state->taken = WEFT_NEW(pool, uint32_t, parts->view->shape.node_count)))
        return WEFT_NONE;
    patch grown = {parts, state->taken, 0, 0};
    dart cut = {WEFT_NONE, WEFT_NONE};
    graph_node start = draw_member(state);
    parts->marks[parts->queue[grown.count++] = start] = NEAR;
    uint64_t size = component_of(parts, start)->size;
    for (uint64_t range = (uint64_t)LEAST_RANGE << draw(state, 4);
         cut.exit == WEFT_NONE && grown.done < size; range *= 2) {
        grow_patch(&grown, range);
        cut = draw_left_over(state, &grown);
    }
    if (cut.exit != WEFT_NONE)
        cut_along(state, &grown, cut);
    for (uint32_t k = 0; k < grown.count; k++)
        grown.taken[parts->queue[k]] = 0;
    unmark(parts, grown.count);
    return cut.node;
}

weft_var weft_loops_aim(graph_round *state) {
    const graph_bounds *bounds = &state->parts->view->shape.bounds;
    int64_t loops = weft_components_loops(state->parts);
    if (state->parts->count == 0 || (loops >= bounds->least_loops && loops <= bounds->most_loops))
        return WEFT_NONE;
    weft_round_begin(state);
    graph_node start = loops < bounds->least_loops ? close_loops(state, loops) : cut_loop(state);
    if (start == WEFT_NONE)
        return WEFT_NONE;
    return weft_round_propose(state, start, weft_round_try(state, start));
}
