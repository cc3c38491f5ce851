// Plans the rounds that mend the number of components and their sizes.
#include "regions.h"

enum { SEED_TRIES = 32, MOST_SHAVED = 32, MOST_CARVED = 1024, LINE_LENGTH = 16, SELDOM = 4 };

static void unmark(components *parts, uint32_t count) {
    for (uint32_t k = 0; k < count; k++)
        parts->marks[parts->queue[k]] = 0;
    weft_spend(parts->view->store, count);
}

// Growing

// Whether a node could be added to the marked ones without joining them to anything else.
static bool is_free(const components *parts, graph_node node) {
    const graph_view *view = parts->view;
    if (parts->marks[node] || is_member(parts, node))
        return false;
    uint32_t touching = 0;
    EACH_EXIT (exit, view->shape.by_sides ? 0 : linked_exits(view, node)) {
        graph_node next = node_beyond(view, node, exit);
        if (is_member(parts, next) && !parts->marks[next])
            return false;
        touching += parts->marks[next];
    }
    return touching <= 1 || !view->shape.no_loops;
}

static uint32_t draw_free_exit(const graph_round *state, graph_node node) {
    const graph_view *view = state->parts->view;
    uint32_t chosen = WEFT_NONE, choices = 0;
    EACH_EXIT (exit, linked_exits(view, node))
        if (is_free(state->parts, node_beyond(view, node, exit)) &&
            may_ever_join(view, (dart){node, exit}) && draw(state, ++choices) == 0)
            chosen = exit;
    return chosen;
}

// Adds to the nodes at the head of the queue until there are `size`. Values that choose their
// sides may have no forks among them, so those grow as lines, and others as blobs.
static void grow(graph_round *state, uint32_t count, uint32_t size) {
    components *parts = state->parts;
    const graph *shape = &parts->view->shape;
    graph_node *queue = parts->queue;
    for (uint32_t k = 0; k < count; k++)
        parts->marks[queue[k]] = 1;
    for (uint32_t done = 0; done < count && count < size;) {
        uint32_t left = count - done;
        uint32_t index = shape->by_sides && draw(state, LINE_LENGTH) > 0
                             ? count - 1
                             : done + draw(state, (left + 1) / 2);
        dart step = {queue[index], draw_free_exit(state, queue[index])};
        if (step.exit == WEFT_NONE) {
            queue[index] = queue[done];
            queue[done++] = step.node;
            continue;
        }
        weft_round_join(state, step);
        parts->marks[queue[count++] = node_beyond(parts->view, step.node, step.exit)] = 1;
    }
    unmark(parts, count);
}

// A little over the minimum, since not every wish comes true.
static uint32_t ample_size(const graph_round *state) {
    const graph *shape = &state->parts->view->shape;
    uint64_t least = WEFT_MAX(shape->bounds.least_size, 1);
    return (uint32_t)WEFT_MIN(least + draw(state, least / 2 + 2), shape->bounds.most_size);
}

static graph_node sow(graph_round *state) {
    components *parts = state->parts;
    for (uint32_t tries = 0; tries < SEED_TRIES; tries++) {
        graph_node seed = draw(state, parts->view->shape.node_count);
        const uint64_t *present = presence(parts->view, seed)->yes;
        if (!is_free(parts, seed) || !may_ever_take(parts->view, seed, present))
            continue;
        weft_round_wish(state, seed, present);
        parts->queue[0] = seed;
        grow(state, 1, ample_size(state));
        return seed;
    }
    return WEFT_NONE;
}

// Cutting

// Lists and marks the `size` nodes of a component that are nearest to `start`, or all if fewer.
static uint32_t list_nearest(components *parts, graph_node start, uint32_t size) {
    uint32_t count = 0;
    parts->marks[parts->queue[count++] = start] = 1;
    for (uint32_t done = 0; done < count; done++)
        EACH_EXIT (exit, parts->members[parts->queue[done]].edges) {
            graph_node next = node_beyond(parts->view, parts->queue[done], exit);
            if (count < size && !parts->marks[next])
                parts->marks[parts->queue[count++] = next] = 1;
        }
    return count;
}

// Some node of a component, drawn so that a large one need not be listed.
static graph_node draw_node(const graph_round *state, const component *within) {
    components *parts = state->parts;
    for (uint32_t tries = 0; tries < SEED_TRIES; tries++) {
        graph_node node = draw(state, parts->view->shape.node_count);
        if (is_member(parts, node) && component_of(parts, node) == within)
            return node;
    }
    weft_components_list(parts, within);
    return parts->queue[draw(state, within->size)];
}

// Parts a piece from the rest. One that starts at an extremity needs the shortest cut.
static graph_node carve(graph_round *state, const component *whole) {
    components *parts = state->parts;
    const graph_bounds *bounds = &parts->view->shape.bounds;
    uint32_t least = WEFT_MAX(bounds->least_size, 1);
    uint32_t most = WEFT_MIN(WEFT_MIN(bounds->most_size, whole->size / 2), MOST_CARVED);
    uint32_t size = least + (most > least ? draw(state, most - least + 1) : 0);
    uint32_t count =
        list_nearest(parts, draw_node(state, whole), 1 + draw(state, (uint64_t)size * SELDOM));
    graph_node start = parts->queue[count - 1];
    unmark(parts, count);
    count = list_nearest(parts, start, size);
    for (uint32_t k = 0; k < count; k++)
        EACH_EXIT (exit, parts->members[parts->queue[k]].edges)
            if (!parts->marks[node_beyond(parts->view, parts->queue[k], exit)])
                weft_round_part(state, (dart){parts->queue[k], exit});
    unmark(parts, count);
    return start;
}

// The nodes that are furthest from some other can go without parting the rest.
static graph_node shave(graph_round *state, const component *large) {
    components *parts = state->parts;
    uint32_t excess = large->size - parts->view->shape.bounds.most_size;
    uint32_t count = list_nearest(parts, draw_node(state, large), large->size);
    for (uint32_t k = 1 + draw(state, WEFT_MIN(excess, MOST_SHAVED)); k > 0; k--)
        weft_round_wish(state, parts->queue[count - k],
                        presence(parts->view, parts->queue[count - k])->no);
    unmark(parts, count);
    return parts->queue[count - 1];
}

// Choosing

static graph_node mend_large(graph_round *state, const component *large) {
    const graph_bounds *bounds = &state->parts->view->shape.bounds;
    bool may_split =
        state->parts->count < bounds->most_count && large->size / 2 > bounds->least_size;
    bool far_over = large->size / 2 > bounds->most_size;
    return (may_split && (far_over || draw(state, 2))) || draw(state, SELDOM) == 0
               ? carve(state, large)
               : shave(state, large);
}

// It grows with the chance that leaves the number of nodes as it is on average.
static graph_node mend_small(graph_round *state, const component *small) {
    components *parts = state->parts;
    const graph_bounds *bounds = &parts->view->shape.bounds;
    weft_components_list(parts, small);
    graph_node start = parts->queue[draw(state, small->size)];
    bool needed = parts->count <= bounds->least_count;
    if (needed ? draw(state, SELDOM) > 0 : draw(state, bounds->least_size) < small->size)
        grow(state, small->size, ample_size(state));
    else if (needed || draw(state, 2) || !weft_round_link(state, start))
        weft_round_clear(state, small);
    return start;
}

static const component *draw_misfit(const graph_round *state) {
    const components *parts = state->parts;
    const graph_bounds *bounds = &parts->view->shape.bounds;
    for (uint32_t k = draw(state, parts->count), looked = 0;; k = (k + 1) % parts->count) {
        const component *each = &parts->all[parts->numbers[k]];
        if (each->size < bounds->least_size || each->size > bounds->most_size)
            return each;
        weft_spend(parts->view->store, ++looked % 16 == 0);
    }
}

static graph_node add_region(graph_round *state) {
    const components *parts = state->parts;
    graph_node node = draw(state, parts->view->shape.node_count);
    bool splits = is_member(parts, node) &&
                  component_of(parts, node)->size / 2 > parts->view->shape.bounds.least_size;
    return splits ? carve(state, component_of(parts, node)) : sow(state);
}

weft_var weft_regions_aim(graph_round *state) {
    const components *parts = state->parts;
    const graph_bounds *bounds = &parts->view->shape.bounds;
    bool too_many = parts->count > bounds->most_count, too_few = parts->count < bounds->least_count;
    graph_node start = WEFT_NONE;
    weft_round_begin(state);
    if (parts->small_count + parts->large_count > 0 && (!(too_many || too_few) || draw(state, 2))) {
        const component *misfit = draw_misfit(state);
        start = (misfit->size > bounds->most_size ? mend_large : mend_small)(state, misfit);
    } else if (too_many && parts->count > 1) {
        return weft_round_lose_stray(state);
    } else if (too_many) {
        start = parts->all[parts->numbers[0]].some_node;
        weft_round_clear(state, component_of(parts, start));
    } else if (too_few && parts->view->shape.node_count > 0) {
        start = add_region(state);
    }
    if (start == WEFT_NONE)
        return WEFT_NONE;
    return weft_round_propose(state, start, weft_round_try(state, start) + draw(state, SELDOM));
}
