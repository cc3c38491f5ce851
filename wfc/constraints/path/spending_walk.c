// Finds the walk of a path whose keys are spent. No order of opening doors fails, so it simply
// opens the one that is nearest to a goal, and fetches the nearest key when it has none.
#include "zones.h"

typedef struct player {
    map_flood *view;
    node_list *walk;
    node_list doors;               // that use up a key, nearest to a goal first
    uint64_t *opened, *taken;      // by cell: such doors, and the keys that have been picked up
    uint32_t keys[WEFT_MAX_LOCKS]; // in hand
} player;

static weft_cell cell_at(const player *state, way_node node) {
    return cell_of_node(&state->view->rule->way, node);
}

static void list_doors(player *state, const node_list *goals) {
    map_flood *view = state->view;
    view->shut = 0;
    weft_flood_from(view, goals->items, goals->count);
    for (size_t k = 0; k < view->reached.count; k++)
        if (weft_flood_doors(view, view->reached.items[k]) & view->rule->spent)
            (void)WEFT_PUSH(view->pool, state->doors, view->reached.items[k]);
}

static lock_set keys_left_at(const player *state, way_node node) {
    return weft_bits_has(state->taken, cell_at(state, node)) ? 0
                                                             : weft_flood_keys(state->view, node);
}

// Follows the latest flood, and picks up the keys on the way.
static bool go_to(player *state, way_node target) {
    size_t first = state->walk->count;
    if (!weft_flood_extend(state->view, state->walk, target))
        return false;
    for (size_t k = first; k < state->walk->count; k++) {
        way_node node = state->walk->items[k];
        for (lock_set left = keys_left_at(state, node); left; left &= left - 1)
            state->keys[__builtin_ctz(left)]++;
        weft_bits_add(state->taken, cell_at(state, node));
    }
    return true;
}

static void look_around(player *state, way_node from) {
    map_flood *view = state->view;
    view->shut = view->rule->spent;
    for (uint32_t lock = 0; lock < view->rule->lock_count; lock++)
        view->shut |= (lock_set)(state->keys[lock] == 0) << lock;
    weft_flood_from(view, &from, 1);
}

static bool is_ahead(const player *state, way_node door) {
    const map_flood *view = state->view;
    path_step steps[MOST_STEPS];
    if (weft_bits_has(state->opened, cell_at(state, door)))
        return false;
    for (size_t k = weft_steps_to(view->rule, door, steps); k-- > 0;)
        if (was_reached(view, steps[k].from) &&
            weft_step_certain(view->rule, view->domains, steps[k]))
            return true;
    return false;
}

// Opens a door, or else fetches a key that is of use. Returns false if it can do neither.
static bool make_progress(player *state, way_node here) {
    const map_flood *view = state->view;
    lock_set wanted = view->shut & ~view->rule->spent;
    for (size_t k = 0; k < state->doors.count; k++) {
        way_node door = state->doors.items[k];
        int lock = __builtin_ctz(weft_flood_doors(view, door));
        if (!is_ahead(state, door))
            continue;
        wanted |= (lock_set)1 << lock;
        if (state->keys[lock] == 0)
            continue;
        state->keys[lock]--;
        weft_bits_add(state->opened, cell_at(state, door));
        look_around(state, here);
        return go_to(state, door);
    }
    for (size_t k = 0; k < view->reached.count; k++)
        if (keys_left_at(state, view->reached.items[k]) & wanted)
            return go_to(state, view->reached.items[k]);
    return false;
}

static bool play(player *state, way_node start) {
    look_around(state, start);
    for (bool going = go_to(state, start); going;) {
        way_node here = state->walk->items[state->walk->count - 1];
        look_around(state, here);
        if (state->view->goal != WEFT_NONE)
            return go_to(state, state->view->goal);
        going = make_progress(state, here);
    }
    return false;
}

bool weft_spending_walk(map_flood *view, node_list *walk) {
    size_t words = weft_bits_words(view->rule->way.cell_count);
    uint64_t *marks = weft_resize(view->pool, NULL, 2 * words, sizeof *marks);
    if (!marks)
        return false;
    memset(marks, 0, 2 * words * sizeof *marks);
    player state = {view, walk, .opened = marks, .taken = marks + words};
    zoning zones = {0};
    bool found = !weft_zones_judge(&zones, view).reason;
    if (found) {
        list_doors(&state, &zones.goals);
        view->opened = state.opened;
        found = play(&state, zones.safe_start);
        view->opened = NULL;
    }
    weft_zones_free(&zones);
    weft_release(view->pool, state.doors.items);
    weft_release(view->pool, marks);
    return found;
}
