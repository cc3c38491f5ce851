// Floods a finished map.
#include "flood.h"

bool weft_flood_init(map_flood *view, const path_rule *rule, weft_pool *pool) {
    size_t count = rule->way.node_count;
    *view = (map_flood){.rule = rule, .pool = pool};
    view->came_from = weft_resize(pool, NULL, count, sizeof(way_node));
    if (view->came_from)
        memset(view->came_from, 0xff, count * sizeof(way_node));
    return view->came_from && WEFT_RESERVE(pool, view->reached, count);
}

static bool holds(const map_flood *view, weft_cell cell, const uint64_t *values) {
    size_t words = view->rule->way.words;
    return weft_bits_meet(view->domains + cell * words, values, words);
}

bool weft_flood_is_end(const map_flood *view, const path_end *end, weft_cell cell) {
    return weft_bits_has(end->has_cell, cell) && holds(view, cell, end->values.yes);
}

void weft_flood_ends(const map_flood *view, const path_end *end, node_list *found) {
    const way *walked = &view->rule->way;
    found->count = 0;
    EACH_CELL (cell, end->cells)
        for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
            if (weft_flood_is_end(view, end, cell) && holds(view, cell, walked->walkable[lane].yes))
                (void)WEFT_PUSH(view->pool, *found, node_at(walked, cell, lane));
}

lock_set weft_flood_keys(const map_flood *view, way_node node) {
    const path_rule *rule = view->rule;
    lock_set keys = 0;
    for (uint32_t lock = 0; lock < rule->lock_count; lock++)
        keys |= (lock_set)holds(view, cell_of_node(&rule->way, node), rule->locks[lock].key.yes)
                << lock;
    return keys;
}

lock_set weft_flood_doors(const map_flood *view, way_node node) {
    const path_rule *rule = view->rule;
    lock_set doors = 0;
    for (uint32_t lock = 0; lock < rule->lock_count; lock++)
        doors |= (lock_set)holds(view, cell_of_node(&rule->way, node), rule->locks[lock].door.yes)
                 << lock;
    return doors;
}

static bool is_shut(const map_flood *view, weft_cell cell) {
    for (lock_set left = view->shut; left; left &= left - 1)
        if (holds(view, cell, view->rule->locks[__builtin_ctz(left)].door.yes))
            return !view->opened || !weft_bits_has(view->opened, cell);
    return false;
}

static bool is_met(const map_flood *view, path_need need) {
    bool met = holds(view, need.cell, needed_values(need));
    if (need.negated)
        return met || (view->doors_bear && is_shut(view, need.cell) &&
                       holds(view, need.cell, view->rule->ground));
    return met && !is_shut(view, need.cell);
}

static bool can_move(const map_flood *view, path_step step) {
    path_need needs[MOST_NEEDS];
    for (size_t k = weft_step_needs(view->rule, step, needs); k-- > 0;)
        if (!is_met(view, needs[k]))
            return false;
    return true;
}

static void reach(map_flood *view, way_node node, way_node from) {
    view->came_from[node] = from;
    view->reached.items[view->reached.count++] = node;
    view->keys |= weft_flood_keys(view, node);
    if (view->goal == WEFT_NONE &&
        weft_flood_is_end(view, &view->rule->to, cell_of_node(&view->rule->way, node)))
        view->goal = node;
}

static void expand(map_flood *view, way_node node) {
    const path_rule *rule = view->rule;
    path_step steps[MOST_STEPS];
    size_t count = weft_steps_from(rule, node, steps);
    bool barred = false;
    for (const path_step *step = steps; step < steps + count; step++) {
        if (was_reached(view, step->to) ||
            !(rule->moves ? can_move(view, *step) : weft_step_possible(rule, view->domains, *step)))
            continue;
        if (is_shut(view, cell_of_node(&rule->way, step->to)))
            barred = true;
        else
            reach(view, step->to, node);
    }
    if (barred)
        (void)WEFT_PUSH(view->pool, view->barred, node);
}

static void expand_from(map_flood *view, size_t first) {
    for (size_t next = first; next < view->reached.count; next++)
        expand(view, view->reached.items[next]);
    view->work += view->reached.count - first;
}

static void offer_moves(map_flood *view, way_node node, uint32_t paid) {
    path_step steps[MOST_STEPS];
    size_t count = weft_steps_from(view->rule, node, steps);
    for (const path_step *step = steps; step < steps + count; step++) {
        if (was_reached(view, step->to) || !can_move(view, *step))
            continue;
        uint64_t cost =
            WEFT_MIN((uint64_t)paid + view->price(view->price_data, *step), WEFT_NONE - 1);
        if (cost < view->offers[step->to].cost) {
            view->offers[step->to] = (struct offer){(uint32_t)cost, node};
            heap_add(view->pool, &view->open, cost, step->to);
        }
    }
}

static void expand_by_price(map_flood *view) {
    for (size_t k = 0; k < view->reached.count; k++) {
        view->offers[view->reached.items[k]].cost = 0;
        offer_moves(view, view->reached.items[k], 0);
    }
    while (view->open.count > 0) {
        way_node node = heap_take(&view->open);
        if (was_reached(view, node))
            continue;
        reach(view, node, view->offers[node].from);
        offer_moves(view, node, view->offers[node].cost);
    }
    view->work += view->reached.count;
}

// Returns false if out of memory.
static bool clear_offers(map_flood *view) {
    size_t count = view->rule->way.node_count;
    if (!view->offers)
        view->offers = WEFT_NEW(view->pool, struct offer, count);
    if (view->offers)
        memset(view->offers, 0xff, count * sizeof *view->offers);
    return view->offers != NULL;
}

void weft_flood_from(map_flood *view, const way_node *sources, size_t count) {
    while (view->reached.count > 0)
        view->came_from[view->reached.items[--view->reached.count]] = WEFT_NONE;
    view->goal = WEFT_NONE;
    view->keys = 0;
    view->barred.count = 0;
    for (size_t k = 0; k < count; k++)
        if (!is_shut(view, cell_of_node(&view->rule->way, sources[k])))
            reach(view, sources[k], sources[k]);
    if (view->price && clear_offers(view))
        expand_by_price(view);
    else
        expand_from(view, 0);
}

// A node that is still barred goes back on the list at or before its old place.
void weft_flood_on(map_flood *view) {
    size_t first = view->reached.count, waiting = view->barred.count;
    view->barred.count = 0;
    for (size_t k = 0; k < waiting; k++)
        expand(view, view->barred.items[k]);
    expand_from(view, first);
}

uint32_t weft_flood_distance(const map_flood *view, way_node node) {
    uint32_t moves = 0;
    for (; view->came_from[node] != node; node = view->came_from[node])
        moves++;
    return moves;
}
