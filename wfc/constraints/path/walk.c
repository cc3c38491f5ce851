// Finds a walk that can be played.
//
// A walk is a series of legs, each but the last ending at a new key. Where moves cannot be taken
// back, the nearest key may strand the player, so the ends of each leg are tried in turn. Keys
// never do harm, so once an end has been tried, no other that can be reached from it need be. With
// plain steps that rules out all the others.
#include "zones.h"

typedef struct leg {
    node_list ends; // those that have been ruled out are WEFT_NONE
    size_t tried;
    lock_set held; // before its end
} leg;

static way_node end_of(const leg *taken) {
    return taken->ends.items[taken->tried - 1];
}

static bool try_next_end(leg *taken) {
    while (taken->tried < taken->ends.count)
        if (taken->ends.items[taken->tried++] != WEFT_NONE)
            return true;
    return false;
}

// Returns the keys that are held there.
static lock_set flood_from_end(map_flood *view, const leg *taken) {
    way_node end = end_of(taken);
    lock_set held = taken->held | weft_flood_keys(view, end);
    view->shut = all_locks(view->rule) & ~held;
    weft_flood_from(view, &end, 1);
    return held;
}

static void plan_next_leg(const map_flood *view, leg *taken, lock_set held) {
    for (size_t k = taken->tried; k < taken->ends.count; k++)
        if (taken->ends.items[k] != WEFT_NONE && was_reached(view, taken->ends.items[k]))
            taken->ends.items[k] = WEFT_NONE;
    leg *next = taken + 1;
    next->held = held;
    next->tried = next->ends.count = 0;
    for (size_t k = 0; k < view->reached.count; k++)
        if (weft_flood_keys(view, view->reached.items[k]) & ~held)
            (void)WEFT_PUSH(view->pool, next->ends, view->reached.items[k]);
}

// The first leg only picks a start. Returns how many legs lead to where the goal is in reach, or 0.
static size_t choose_legs(map_flood *view, leg *legs) {
    // A start that is a door cannot be stood on.
    view->shut = all_locks(view->rule);
    weft_flood_ends(view, &view->rule->from, &legs->ends);
    weft_flood_from(view, legs->ends.items, legs->ends.count);
    for (size_t k = 0; k < legs->ends.count; k++)
        if (!was_reached(view, legs->ends.items[k]))
            legs->ends.items[k] = WEFT_NONE;
    for (size_t count = 1; count > 0;) {
        if (!try_next_end(&legs[count - 1])) {
            count--;
            continue;
        }
        lock_set held = flood_from_end(view, &legs[count - 1]);
        if (view->goal != WEFT_NONE)
            return count;
        plan_next_leg(view, &legs[count++ - 1], held);
    }
    return 0;
}

bool weft_flood_extend(const map_flood *view, node_list *walk, way_node node) {
    size_t first = walk->count - (walk->count > 0);
    size_t count = first + weft_flood_distance(view, node) + 1;
    if (!WEFT_RESERVE(view->pool, *walk, count))
        return false;
    for (walk->count = count; count > first; node = view->came_from[node])
        walk->items[--count] = node;
    return true;
}

static bool walk_with_keys(map_flood *view, leg *legs, node_list *walk) {
    size_t count = choose_legs(view, legs);
    for (size_t k = 0; k < count; k++) {
        flood_from_end(view, &legs[k]);
        if (!weft_flood_extend(view, walk, k + 1 < count ? end_of(&legs[k + 1]) : view->goal))
            return false;
    }
    return count > 0;
}

static bool shortest_walk(map_flood *view, node_list *starts, node_list *walk) {
    view->shut = 0;
    weft_flood_ends(view, &view->rule->from, starts);
    weft_flood_from(view, starts->items, starts->count);
    return view->goal != WEFT_NONE && weft_flood_extend(view, walk, view->goal);
}

bool weft_flood_walk(map_flood *view, node_list *walk) {
    leg legs[WEFT_MAX_LOCKS + 2] = {0};
    walk->count = 0;
    view->doors_bear = false;
    if (view->rule->spent)
        return weft_spending_walk(view, walk);
    bool found = view->rule->lock_count > 0 ? walk_with_keys(view, legs, walk)
                                            : shortest_walk(view, &legs->ends, walk);
    for (size_t k = 0; k < WEFT_LENGTH(legs); k++)
        weft_release(view->pool, legs[k].ends.items);
    return found;
}

// The public face

typedef struct owned_walk {
    weft_walk walk;
    weft_pool *pool;
} owned_walk;

// Gives each cell one of the values that show its pose. They are all alike to a path.
static const uint64_t *domains_showing(const weft_map *map, const uint32_t *poses,
                                       weft_pool *pool) {
    const weft_rules *rules = map->rules;
    uint64_t *domains = WEFT_NEW(pool, uint64_t, map->cell_count * map->words);
    uint32_t *value_of = WEFT_NEW(pool, uint32_t, rules->pose_count);
    if (!domains || !value_of)
        return NULL;
    memset(value_of, 0xff, rules->pose_count * sizeof *value_of);
    for (uint32_t value = 0; value < rules->value_count; value++)
        value_of[rules->value_pose[value]] = value;
    for (weft_cell cell = 0; cell < map->cell_count; cell++) {
        uint32_t pose = is_hole(map->topology, cell) ? rules->value_pose[0] : poses[cell];
        if (pose >= rules->pose_count || value_of[pose] == WEFT_NONE) {
            weft_pool_fail(pool, WEFT_ERROR_INPUT, "a walk needs a finished map");
            return NULL;
        }
        weft_bits_add(domains + cell * map->words, value_of[pose]);
    }
    return domains;
}

enum { LIMITED_PRICE = 256 }; // of a move that the path has a maximum for

static uint32_t effort_of(const void *data, path_step step) {
    const path_rule *rule = data;
    uint32_t price = 1 + weft_move_effort(&rule->moves[step.kind]);
    for (const move_bound *bound = rule->bounds; bound < rule->bounds + rule->bound_count; bound++)
        price += bound->max != WEFT_NONE && is_counted(bound, step) ? LIMITED_PRICE : 0;
    return price;
}

// With moves it takes the least effort, unless that is more steps than the path allows.
static bool find_easy_walk(map_flood *view, node_list *walk) {
    view->price = view->rule->moves ? effort_of : NULL;
    view->price_data = view->rule;
    if (!weft_flood_walk(view, walk))
        return false;
    if (!view->price || walk->count - 1 <= view->rule->max_steps)
        return true;
    view->price = NULL;
    return weft_flood_walk(view, walk);
}

static bool find_cells(const path_rule *rule, const uint32_t *poses, weft_pool *scratch,
                       node_list *cells) {
    map_flood view;
    if (!weft_flood_init(&view, rule, scratch))
        return false;
    view.domains = domains_showing(rule->map, poses, scratch);
    if (!view.domains || !find_easy_walk(&view, cells))
        return weft_pool_fail(scratch, WEFT_ERROR_REFUSED, "the goal cannot be reached");
    for (size_t k = 0; k < cells->count; k++)
        cells->items[k] = cell_of_node(&rule->way, cells->items[k]);
    return true;
}

static weft_walk *keep_walk(const weft_allocator *allocator, node_list cells, weft_error *error) {
    weft_pool *pool = weft_pool_new(allocator);
    owned_walk *owned = pool ? WEFT_NEW(pool, owned_walk, 1) : NULL;
    if (owned)
        *owned = (owned_walk){
            {weft_copy(pool, cells.items, cells.count, sizeof *cells.items), cells.count}, pool};
    if (weft_pool_ok(pool, error))
        return &owned->walk;
    weft_pool_free(pool);
    return NULL;
}

weft_walk *weft_map_walk(const weft_map *map, size_t path, const uint32_t *poses,
                         weft_error *error) {
    if (path >= map->paths.count) {
        weft_error_set(error, WEFT_ERROR_INPUT, "the map has no path %zu", path);
        return NULL;
    }
    const weft_allocator *allocator = weft_pool_allocator(map->pool);
    weft_pool *scratch = weft_pool_new(allocator);
    node_list cells = {0};
    if (scratch)
        find_cells(map->paths.items[path], poses, scratch, &cells);
    weft_walk *walk = weft_pool_ok(scratch, error) ? keep_walk(allocator, cells, error) : NULL;
    weft_pool_free(scratch);
    return walk;
}

void weft_walk_free(weft_walk *walk) {
    if (walk)
        weft_pool_free(((owned_walk *)walk)->pool);
}
