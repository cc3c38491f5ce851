// Plans and steers a round. To get rid of a stray component, it asks for a link across the gap
// between it and another. Where that keeps failing the window grows, and at last the stray is
// cleared away. Linking comes first because clearing alone would leave little of the network.
#include "round.h"

#include <stdlib.h>

enum {
    FIRST_MARGIN = 2, // the most steps from a link to the rim of its window, at the first try
    TRIES_PER_MARGIN = 2,
    MOST_MARGIN = 6,
    TRIES_TO_CLEAR = 2,
    TRIES_TO_CLEAR_ALL = 512, // more, in proportion to a stray's share of the nodes
    NODES_PER_PLACE = 8,
    MOST_PLACES = 12,
    SELDOM = 4, // one round in this many
};

graph_round *weft_round_new(components *parts) {
    const graph *shape = &parts->view->shape;
    weft_pool *pool = weft_store_pool(parts->view->store);
    graph_round made = {.parts = parts,
                        .tries = WEFT_NEW(pool, uint8_t, shape->node_count),
                        .exit_back = WEFT_NEW(pool, uint8_t, shape->node_count),
                        .in_window = WEFT_NEW(pool, bool, shape->site_count)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &made, 1, sizeof made);
}

static weft_pool *pool_of(const graph_round *state) {
    return weft_store_pool(state->parts->view->store);
}

// The gap

static bool is_foreign(const components *parts, graph_node node, uint32_t own) {
    return parts->members[node].component != WEFT_NONE && parts->members[node].component != own;
}

// Spreads through whatever could be opened, and returns the first node of another component, or
// WEFT_NONE. It takes the nodes a little out of turn, so that links are not all straight.
static graph_node find_other_shore(graph_round *state, graph_node start) {
    components *parts = state->parts;
    const graph_view *view = parts->view;
    graph_node *queue = parts->queue, found = WEFT_NONE;
    uint32_t count = 0, own = parts->members[start].component;
    parts->marks[queue[count++] = start] = 1;
    for (uint32_t done = 0; done < count && found == WEFT_NONE; done++) {
        uint32_t drawn = done + draw(state, (count - done + 1) / 2);
        graph_node node = queue[drawn];
        queue[drawn] = queue[done];
        queue[done] = node;
        uint32_t shores = 0;
        EACH_EXIT (exit, linked_exits(view, node)) {
            graph_node next = node_beyond(view, node, exit);
            uint32_t back = exit_back(view, node, exit);
            if (parts->marks[next] || !may_ever_join(view, (dart){node, exit}))
                continue;
            parts->marks[queue[count++] = next] = 1;
            state->exit_back[next] = (uint8_t)back;
            if (is_foreign(parts, next, own) && draw(state, ++shores) == 0)
                found = next;
        }
    }
    for (uint32_t k = 0; k < count; k++)
        parts->marks[queue[k]] = 0;
    weft_spend(view->store, count);
    return found;
}

// The window

static void open_site(graph_round *state, uint32_t site) {
    if (!state->in_window[site] && WEFT_PUSH(pool_of(state), state->window, site))
        state->in_window[site] = true;
}

void weft_round_begin(graph_round *state) {
    state->wishes.count = state->window.count = 0;
}

void weft_round_include(graph_round *state, graph_node node) {
    open_site(state, site_of(state->parts->view, node));
}

void weft_round_wish(graph_round *state, graph_node node, const uint64_t *values) {
    const graph_view *view = state->parts->view;
    (void)WEFT_PUSH(pool_of(state), state->wishes, (wish){var_of(view, node), values, 0});
    open_site(state, site_of(view, node));
}

void weft_round_join(graph_round *state, dart step) {
    const graph_view *view = state->parts->view;
    dart back = reversed(view, step);
    weft_round_wish(state, step.node, opening(view, step.node, step.exit)->yes);
    weft_round_wish(state, back.node, opening(view, back.node, back.exit)->yes);
}

void weft_round_part(graph_round *state, dart step) {
    dart back = reversed(state->parts->view, step);
    weft_round_wish(state, back.node, opening(state->parts->view, back.node, back.exit)->no);
    weft_round_include(state, step.node);
}

bool weft_round_link(graph_round *state, graph_node start) {
    const components *parts = state->parts;
    graph_node node = find_other_shore(state, start);
    if (node == WEFT_NONE)
        return false;
    while (parts->members[node].component != parts->members[start].component) {
        weft_round_join(state, (dart){node, state->exit_back[node]});
        node = node_beyond(parts->view, node, state->exit_back[node]);
    }
    return true;
}

static bool shares_its_site(const components *parts, graph_node node) {
    graph_node first = node - lane_of(parts->view, node);
    for (uint32_t lane = 0; lane < 1U << parts->view->shape.lane_bits; lane++)
        if (is_foreign(parts, first + lane, parts->members[node].component))
            return true;
    return false;
}

// Where another component crosses the stray, that one may need its lane.
void weft_round_clear(graph_round *state, const component *stray) {
    const graph_node *nodes = state->parts->queue;
    weft_components_list(state->parts, stray);
    for (const graph_node *node = nodes; node < nodes + stray->size; node++)
        if (!shares_its_site(state->parts, *node))
            weft_round_wish(state, *node, presence(state->parts->view, *node)->no);
        else
            weft_round_include(state, *node);
}

static void add_margin(graph_round *state, uint32_t margin) {
    const graph *shape = &state->parts->view->shape;
    for (size_t done = 0; margin > 0; margin--)
        for (size_t end = state->window.count; done < end; done++) {
            uint32_t site = state->window.items[done];
            const weft_graph_link *links = links_at(shape, site);
            for (uint32_t side = 0; side < shape->side_count; side++)
                if (links[side].back != WEFT_NONE)
                    open_site(state, site + links[side].offset);
        }
}

static int compare_vars(const void *one, const void *other) {
    weft_var left = *(const weft_var *)one, right = *(const weft_var *)other;
    return (left > right) - (left < right);
}

// Two sites may share a variable, which must be listed once.
static void turn_sites_into_vars(graph_round *state) {
    const graph_view *view = state->parts->view;
    uint32_t *items = state->window.items;
    for (size_t k = 0; k < state->window.count; k++) {
        state->in_window[items[k]] = false;
        items[k] = var_of(view, items[k] << view->shape.lane_bits);
    }
    if (!view->shape.vars || state->window.count == 0)
        return;
    qsort(items, state->window.count, sizeof *items, compare_vars);
    size_t kept = 1;
    for (size_t k = 1; k < state->window.count; k++)
        if (items[k] != items[kept - 1])
            items[kept++] = items[k];
    state->window.count = kept;
}

// What is drawn afresh is likely to break other ways, so the window keeps what it can, in random
// order. But old values can also be what stands in the way.
static void wish_for_old_values(graph_round *state) {
    size_t first = state->wishes.count;
    for (size_t k = 0; k < state->window.count; k++) {
        weft_var var = state->window.items[k];
        wish kept = {var, NULL, weft_min(state->parts->view->store, var)};
        if (!WEFT_PUSH(pool_of(state), state->wishes, kept))
            return;
        wish *swapped = &state->wishes.items[first + draw(state, k + 1)];
        state->wishes.items[first + k] = *swapped;
        *swapped = kept;
    }
}

uint32_t weft_round_try(graph_round *state, graph_node node) {
    uint32_t before = state->tries[node];
    state->tries[node] = (uint8_t)WEFT_MIN(before + 1, UINT8_MAX);
    return before;
}

weft_var weft_round_propose(graph_round *state, graph_node start, uint32_t tries) {
    uint32_t widest = WEFT_MIN(FIRST_MARGIN + tries / TRIES_PER_MARGIN, MOST_MARGIN);
    add_margin(state, 1 + draw(state, widest));
    turn_sites_into_vars(state);
    if (draw(state, SELDOM) > 0)
        wish_for_old_values(state);
    weft_propose_window(state->parts->view->store, state->window.items, state->window.count);
    state->aimed = true;
    return var_of(state->parts->view, start);
}

// Strays

// The smaller of two, and so never the main one.
static const component *draw_stray(const graph_round *state) {
    const components *parts = state->parts;
    uint32_t first = draw(state, parts->count);
    uint32_t second = (first + 1 + draw(state, parts->count - 1)) % parts->count;
    const component *one = &parts->all[parts->numbers[first]];
    const component *other = &parts->all[parts->numbers[second]];
    return one->size <= other->size ? one : other;
}

// The rounds that have been spent on the stray that is listed. A large one has more places to try.
static uint32_t tries_at(const graph_round *state, const component *stray) {
    uint64_t sum = 0;
    for (uint32_t k = 0; k < stray->size; k++)
        sum += state->tries[state->parts->queue[k]];
    return (uint32_t)(sum / WEFT_MIN(1 + stray->size / NODES_PER_PLACE, MOST_PLACES));
}

// The more of the network it is, the larger the blank that it would leave.
static bool may_clear(const graph_round *state, const component *stray, uint32_t tries) {
    uint64_t for_size = (uint64_t)TRIES_TO_CLEAR_ALL * stray->size / state->parts->present_count;
    return tries >= TRIES_TO_CLEAR + for_size;
}

weft_var weft_round_lose_stray(graph_round *state) {
    const component *stray = draw_stray(state);
    weft_round_begin(state);
    weft_components_list(state->parts, stray);
    graph_node start = state->parts->queue[draw(state, stray->size)];
    uint32_t tries = tries_at(state, stray);
    weft_round_try(state, start);
    bool clears = may_clear(state, stray, tries) && draw(state, SELDOM) == 0;
    if (clears || !weft_round_link(state, start))
        weft_round_clear(state, stray);
    return weft_round_propose(state, start, tries);
}

// The search

void weft_round_enter(graph_round *state, weft_phase phase) {
    if (phase == WEFT_PHASE_DECIDE)
        return;
    state->proposed = state->aimed ? 0 : state->wishes.count;
    state->aimed = false;
}

void weft_round_steer(graph_round *state) {
    weft_store *store = state->parts->view->store;
    while (state->proposed < state->wishes.count) {
        wish next = state->wishes.items[state->proposed++];
        if (next.values ? weft_propose(store, next.var, next.values)
                        : weft_propose_literal(store, (weft_literal){.var = next.var,
                                                                     .relation = WEFT_EQ,
                                                                     .value = next.old}))
            return;
    }
}
