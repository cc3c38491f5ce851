// Each round takes a stray component, and asks for a *link* across the gap between it and another.
// Where that keeps failing the window grows, and at last the stray is cleared away. Linking comes
// first because clearing alone would leave little of the network.
#include "repair.h"

#include <stdlib.h>

#include "components.h"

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

// A decision that a round is to make: one of some values or, without those, the old value.
typedef struct wish {
    weft_var var;
    const uint64_t *values;
    int64_t old;
} wish;

struct graph_repair {
    components parts;
    uint8_t *tries;     // by node: the rounds that have set out from it
    uint8_t *exit_back; // by node: the way by which the search for a gap came to it

    WEFT_ARRAY(uint32_t) changing; // the sites that the last round changed
    WEFT_ARRAY(uint32_t) window;   // sites, and then their variables
    WEFT_ARRAY(wish) wishes;
    size_t proposed;
    bool aimed; // the round that is about to begin is this constraint's
};

graph_repair *weft_graph_repair_new(const graph_view *view) {
    weft_pool *pool = weft_store_pool(view->store);
    graph_repair *state = WEFT_NEW(pool, graph_repair, 1);
    if (!state)
        return NULL;
    state->tries = WEFT_NEW(pool, uint8_t, view->shape.node_count);
    state->exit_back = WEFT_NEW(pool, uint8_t, view->shape.node_count);
    return weft_components_init(&state->parts, view) ? state : NULL;
}

static weft_pool *pool_of(const graph_repair *state) {
    return weft_store_pool(state->parts.view->store);
}

static uint32_t draw(const graph_repair *state, uint64_t bound) {
    return (uint32_t)weft_random_below(weft_store_random(state->parts.view->store), bound);
}

int64_t weft_graph_violation(graph_repair *state, const weft_call *call) {
    if (call->from_scratch)
        memset(state->tries, 0, state->parts.view->shape.node_count);
    weft_components_update(&state->parts, call);
    state->changing.count = 0;
    for (size_t k = 0; !call->from_scratch && k < call->changed_count; k++)
        (void)WEFT_PUSH(pool_of(state), state->changing, call->changed[k]);
    return weft_components_cost(&state->parts);
}

// The gap

static bool may_ever_open(const graph_view *view, graph_node node, uint32_t exit) {
    return weft_bits_meet(weft_root_bits(view->store, var_of(view, node)),
                          opening(view, node, exit)->yes, view->shape.words);
}

static bool is_foreign(const components *parts, graph_node node, uint32_t own) {
    return parts->members[node].component != WEFT_NONE && parts->members[node].component != own;
}

// Spreads through whatever could be opened, and returns the first node of another component, or
// WEFT_NONE. It takes the nodes a little out of turn, so that links are not all straight.
static graph_node find_other_shore(graph_repair *state, graph_node start) {
    components *parts = &state->parts;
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
            if (parts->marks[next] || !may_ever_open(view, node, exit) ||
                !may_ever_open(view, next, back))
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

static void open_site(graph_repair *state, uint32_t site) {
    uint8_t *mark = &state->parts.marks[site];
    if (!*mark && WEFT_PUSH(pool_of(state), state->window, site))
        *mark = 1;
}

static void wish_for(graph_repair *state, graph_node node, const uint64_t *values) {
    const graph_view *view = state->parts.view;
    (void)WEFT_PUSH(pool_of(state), state->wishes, (wish){var_of(view, node), values, 0});
    open_site(state, site_of(view, node));
}

static void wish_for_link(graph_repair *state, graph_node shore, uint32_t own) {
    const graph_view *view = state->parts.view;
    for (graph_node node = shore; state->parts.members[node].component != own;) {
        uint32_t exit = state->exit_back[node];
        graph_node next = node_beyond(view, node, exit);
        wish_for(state, node, opening(view, node, exit)->yes);
        wish_for(state, next, opening(view, next, exit_back(view, node, exit))->yes);
        node = next;
    }
}

static bool shares_its_site(const components *parts, graph_node node) {
    graph_node first = node - lane_of(parts->view, node);
    for (uint32_t lane = 0; lane < 1U << parts->view->shape.lane_bits; lane++)
        if (is_foreign(parts, first + lane, parts->members[node].component))
            return true;
    return false;
}

// Where another component crosses the stray, that one may need its lane.
static void wish_to_clear(graph_repair *state, const component *stray) {
    const graph_node *nodes = state->parts.queue;
    weft_components_list(&state->parts, stray);
    for (const graph_node *node = nodes; node < nodes + stray->size; node++)
        if (!shares_its_site(&state->parts, *node))
            wish_for(state, *node, presence(state->parts.view, *node)->no);
        else
            open_site(state, site_of(state->parts.view, *node));
}

static void add_margin(graph_repair *state, uint32_t margin) {
    const graph *shape = &state->parts.view->shape;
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
static void turn_sites_into_vars(graph_repair *state) {
    const graph_view *view = state->parts.view;
    uint32_t *items = state->window.items;
    for (size_t k = 0; k < state->window.count; k++) {
        state->parts.marks[items[k]] = 0;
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
static void wish_for_old_values(graph_repair *state) {
    size_t first = state->wishes.count;
    for (size_t k = 0; k < state->window.count; k++) {
        weft_var var = state->window.items[k];
        wish kept = {var, NULL, weft_min(state->parts.view->store, var)};
        if (!WEFT_PUSH(pool_of(state), state->wishes, kept))
            return;
        wish *swapped = &state->wishes.items[first + draw(state, k + 1)];
        state->wishes.items[first + k] = *swapped;
        *swapped = kept;
    }
}

// The rounds

// The smaller of two, and so never the main one.
static const component *draw_stray(const graph_repair *state) {
    const components *parts = &state->parts;
    uint32_t first = draw(state, parts->count);
    uint32_t second = (first + 1 + draw(state, parts->count - 1)) % parts->count;
    const component *one = &parts->all[parts->numbers[first]];
    const component *other = &parts->all[parts->numbers[second]];
    return one->size <= other->size ? one : other;
}

// The components are those of the last round, even if it has been taken back since.
static void catch_up(graph_repair *state) {
    weft_call changes = {.changed = state->changing.items, .changed_count = state->changing.count};
    weft_components_update(&state->parts, &changes);
}

// The rounds that have been spent on the stray that is listed. A large one has more places to try.
static uint32_t tries_at(const graph_repair *state, const component *stray) {
    uint64_t sum = 0;
    for (uint32_t k = 0; k < stray->size; k++)
        sum += state->tries[state->parts.queue[k]];
    return (uint32_t)(sum / WEFT_MIN(1 + stray->size / NODES_PER_PLACE, MOST_PLACES));
}

// The more of the network it is, the larger the blank that it would leave.
static bool may_clear(const graph_repair *state, const component *stray, uint32_t tries) {
    uint64_t for_size = (uint64_t)TRIES_TO_CLEAR_ALL * stray->size / state->parts.present_count;
    return tries >= TRIES_TO_CLEAR + for_size;
}

// Returns the node that the round sets out from.
static graph_node plan_round(graph_repair *state, const component *stray) {
    components *parts = &state->parts;
    weft_components_list(parts, stray);
    graph_node start = parts->queue[draw(state, stray->size)];
    uint32_t tries = tries_at(state, stray);
    state->tries[start] = (uint8_t)WEFT_MIN(state->tries[start] + 1, UINT8_MAX);
    bool clears = may_clear(state, stray, tries) && draw(state, SELDOM) == 0;
    graph_node shore = clears ? WEFT_NONE : find_other_shore(state, start);
    if (shore == WEFT_NONE)
        wish_to_clear(state, stray);
    else
        wish_for_link(state, shore, parts->members[start].component);
    uint32_t widest = WEFT_MIN(FIRST_MARGIN + tries / TRIES_PER_MARGIN, MOST_MARGIN);
    add_margin(state, 1 + draw(state, widest));
    return start;
}

weft_var weft_graph_aim(graph_repair *state) {
    catch_up(state);
    if (state->parts.count < 2)
        return WEFT_NONE;
    state->wishes.count = state->window.count = 0;
    graph_node start = plan_round(state, draw_stray(state));
    turn_sites_into_vars(state);
    if (draw(state, SELDOM) > 0)
        wish_for_old_values(state);
    weft_propose_window(state->parts.view->store, state->window.items, state->window.count);
    state->aimed = true;
    return var_of(state->parts.view, start);
}

void weft_graph_enter(graph_repair *state, weft_phase phase) {
    if (phase == WEFT_PHASE_DECIDE)
        return;
    state->proposed = state->aimed ? 0 : state->wishes.count;
    state->aimed = false;
}

void weft_graph_steer(graph_repair *state) {
    weft_store *store = state->parts.view->store;
    while (state->proposed < state->wishes.count) {
        wish next = state->wishes.items[state->proposed++];
        if (next.values ? weft_propose(store, next.var, next.values)
                        : weft_propose_literal(store, (weft_literal){.var = next.var,
                                                                     .relation = WEFT_EQ,
                                                                     .value = next.old}))
            return;
    }
}
