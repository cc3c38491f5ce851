// Connected maps and paths, against brute force.
#include <string.h>

#include "suite.h"
#include "tiny_map.h"

enum { NODES = 16 * WEFT_MAX_LANES, FAR = 1000 };

typedef uint64_t node_set;

typedef struct end {
    uint32_t cells;
    uint64_t poses;
} end;

typedef struct ways {
    const tiny_map *tiny;
    uint64_t poses;  // that are listed, or all
    uint64_t ground; // likewise
    weft_path_def path;
    weft_path_options options;
    weft_take take;
    uint32_t take_cells;
    weft_connected_def connected;
    end from, to;
    uint64_t keys[2], doors[2];
    weft_lock_options spending[2];
    bool forbidden;
} ways;

// A finished map as a graph.
typedef struct graph {
    node_set nodes, next[NODES];
    node_set uncounted[NODES]; // those of the next to which some move leads that `take` ignores
    int degree[NODES];
} graph;

static bool is_open(const ways *rule, int64_t pose, uint32_t side) {
    const char *via = rule->path.way.via;
    weft_names words = weft_rules_socket(rule->tiny->rules, (uint32_t)pose, side);
    return (rule->poses >> pose) & 1 &&
           (!via || strcmp(words[0], via) == 0 || (words[1] && strcmp(words[1], via) == 0));
}

static int node_of(const ways *rule, const int64_t *poses, int cell, uint32_t side) {
    uint32_t lane = weft_rules_lane(rule->tiny->rules, (uint32_t)poses[cell], side);
    return cell * WEFT_MAX_LANES + (rule->path.moves ? 0 : (int)lane);
}

static int beside(const ways *rule, int cell, weft_point by) {
    return tiny_map_cell(rule->tiny, cell % rule->tiny->width + by.x,
                         cell / rule->tiny->width + by.y);
}

static void add_sides(const ways *rule, const int64_t *poses, int cell, graph *made) {
    static const weft_point steps[] = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}};
    bool any = false;
    for (uint32_t side = 0; side < 4; side++) {
        int node = node_of(rule, poses, cell, side), other = beside(rule, cell, steps[side]);
        if (!is_open(rule, poses[cell], side))
            continue;
        any = true;
        made->nodes |= UINT64_C(1) << node;
        if (other >= 0 && is_open(rule, poses[other], side ^ 2) && !rule->path.moves) {
            made->next[node] |= UINT64_C(1) << node_of(rule, poses, other, side ^ 2);
            made->degree[node]++;
        }
    }
    if (!any && rule->path.way.tiles && (rule->poses >> poses[cell]) & 1)
        made->nodes |= UINT64_C(1) << cell * WEFT_MAX_LANES;
}

static bool is_floor(const ways *rule, const int64_t *poses, int cell, bool wanted) {
    return cell >= 0 && ((rule->poses >> poses[cell]) & 1) == wanted;
}

static bool is_ground(const ways *rule, const int64_t *poses, int cell) {
    return is_floor(rule, poses, cell, false) && (rule->ground >> poses[cell]) & 1;
}

static void add_move(const ways *rule, graph *made, int cell, size_t kind, int to) {
    size_t node = (size_t)cell * WEFT_MAX_LANES;
    made->next[node] |= UINT64_C(1) << to * WEFT_MAX_LANES;
    if (!rule->path.move_tags[kind] || !((rule->take_cells >> cell) & 1))
        made->uncounted[node] |= UINT64_C(1) << to * WEFT_MAX_LANES;
}

static graph graph_of(const ways *rule, const int64_t *poses, size_t count) {
    graph made = {0};
    for (int cell = 0; cell < (int)count; cell++) {
        add_sides(rule, poses, cell, &made);
        for (size_t k = 0; k < rule->path.move_count; k++) {
            const weft_move *move = &rule->path.moves[k];
            int to = beside(rule, cell, move->step);
            if (is_floor(rule, poses, to, true) &&
                (!move->clear_count ||
                 is_floor(rule, poses, beside(rule, cell, *move->clear), true)) &&
                (!move->solid_count || is_ground(rule, poses, beside(rule, cell, *move->solid))))
                add_move(rule, &made, cell, k, to);
        }
    }
    return made;
}

// Floods from `reached`, never into `shut`, and returns the steps to the nearest goal.
static int flood(const graph *made, node_set *reached, node_set shut, node_set goals) {
    int steps = FAR;
    for (int depth = 0, grown = true; grown; depth++) {
        node_set before = *reached;
        if (before & goals)
            steps = WEFT_MIN(steps, depth);
        for (int node = 0; node < NODES; node++)
            if ((before >> node) & 1)
                *reached |= made->next[node] & ~shut;
        grown = *reached != before;
    }
    return steps;
}

static bool connected_holds(const int64_t *poses, size_t count, void *data) {
    const ways *rule = data;
    graph made = graph_of(rule, poses, count);
    node_set reached = made.nodes & -made.nodes;
    flood(&made, &reached, 0, 0);
    int ends = 0;
    for (int node = 0; node < NODES; node++) {
        ends += made.degree[node];
        if (rule->connected.no_dead_ends && (made.nodes >> node) & 1 && made.degree[node] < 2)
            return false;
    }
    return reached == made.nodes &&
           (!rule->connected.no_loops || !reached || ends / 2 == __builtin_popcountll(reached) - 1);
}

static node_set nodes_at(const graph *made, const int64_t *poses, end where) {
    node_set found = 0;
    for (int node = 0; node < NODES; node++)
        if ((made->nodes >> node) & (where.cells >> node / WEFT_MAX_LANES) & 1 &&
            (where.poses >> poses[node / WEFT_MAX_LANES]) & 1)
            found |= UINT64_C(1) << node;
    return found;
}

// The shortest walk from any start, with all the doors open that its keys open but `walled`.
static int explore(const ways *rule, const graph *made, const int64_t *poses, size_t walled,
                   node_set *entered) {
    int shortest = FAR;
    for (node_set starts = nodes_at(made, poses, rule->from); starts; starts &= starts - 1) {
        node_set reached = 0;
        for (size_t round = 0; round <= rule->path.lock_count; round++) {
            node_set shut = 0;
            for (size_t lock = 0; lock < rule->path.lock_count; lock++)
                if (lock == walled ||
                    !(reached & nodes_at(made, poses, (end){UINT32_MAX, rule->keys[lock]})))
                    shut |= nodes_at(made, poses, (end){UINT32_MAX, rule->doors[lock]});
            reached = starts & -starts & ~shut;
            int steps = flood(made, &reached, shut, nodes_at(made, poses, rule->to));
            shortest = WEFT_MIN(shortest, steps);
        }
        *entered |= reached;
    }
    return shortest;
}

// Each turn goes as far as it can for nothing, and then makes one move of any kind.
static bool takes_enough(const ways *rule, const graph *made, const int64_t *poses) {
    graph easy = {0};
    memcpy(easy.next, made->uncounted, sizeof easy.next);
    node_set reached = nodes_at(made, poses, rule->from);
    uint32_t taken = 0;
    for (; flood(&easy, &reached, 0, nodes_at(made, poses, rule->to)) == FAR; taken++)
        for (node_set left = reached; left; left &= left - 1)
            reached |= made->next[__builtin_ctzll(left)];
    return taken >= rule->take.min && (!rule->take.has_max || taken <= rule->take.max);
}

static node_set with_footing(const ways *rule, const int64_t *poses, size_t count) {
    node_set found = 0;
    for (int cell = 0; cell < (int)count; cell++)
        found |= (node_set)is_ground(rule, poses, beside(rule, cell, (weft_point){0, 1, 0}))
                 << cell * WEFT_MAX_LANES;
    return found;
}

static node_set nodes_with(const graph *made, const int64_t *poses, uint64_t tiles) {
    return nodes_at(made, poses, (end){UINT32_MAX, tiles});
}

static uint32_t cells_of(node_set nodes) {
    uint32_t cells = 0;
    for (; nodes; nodes &= nodes - 1)
        cells |= 1U << __builtin_ctzll(nodes) / WEFT_MAX_LANES;
    return cells;
}

// Whether every order of opening further doors, one cell at a time, leads to the goals.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a tiny map has cells
static bool always_wins(const ways *rule, const graph *made, const int64_t *poses, node_set starts,
                        uint32_t opened, bool every) {
    node_set shut = nodes_at(made, poses, (end){~opened, rule->doors[0] | rule->doors[1]});
    node_set reached = starts, beside = 0, goals = nodes_at(made, poses, rule->to);
    if (flood(made, &reached, shut, goals) != FAR && !(every && goals & ~reached))
        return true;
    for (int node = 0; node < NODES; node++)
        beside |= (reached >> node) & 1 ? made->next[node] : 0;
    uint32_t choices = cells_of(beside & shut);
    for (size_t lock = 0; lock < rule->path.lock_count; lock++) {
        uint32_t doors = cells_of(nodes_with(made, poses, rule->doors[lock]));
        if (__builtin_popcount(cells_of(reached & nodes_with(made, poses, rule->keys[lock]))) <=
            (rule->spending[lock].spend ? __builtin_popcount(doors & opened) : 0))
            choices &= ~doors;
    }
    for (uint32_t left = choices; left; left &= left - 1)
        if (!always_wins(rule, made, poses, starts, opened | (left & -left), every))
            return false;
    return choices != 0;
}

static bool stages_hold(const ways *rule, const graph *made, const int64_t *poses) {
    node_set starts = nodes_at(made, poses, rule->from);
    node_set first_doors = nodes_with(made, poses, rule->doors[0]), early = starts & ~first_doors;
    if (rule->options.ordered &&
        flood(made, &early, first_doors, nodes_with(made, poses, rule->keys[1])) != FAR)
        return false;
    if (!rule->spending[0].spend && !rule->spending[1].spend)
        return true;
    starts &= ~nodes_with(made, poses, rule->doors[0] | rule->doors[1]);
    bool from_one = false;
    for (node_set left = starts; left && !from_one; left &= left - 1)
        from_one = always_wins(rule, made, poses, left & -left, 0, false);
    return from_one && always_wins(rule, made, poses, starts, 0, rule->options.every_to);
}

static bool path_holds(const int64_t *poses, size_t count, void *data) {
    const ways *rule = data;
    graph made = graph_of(rule, poses, count);
    node_set entered = 0, unused = 0;
    int steps = explore(rule, &made, poses, SIZE_MAX, &entered);
    if (rule->forbidden || steps == FAR)
        return rule->forbidden && steps == FAR;
    for (size_t lock = 0; lock < rule->path.lock_count; lock++)
        if (explore(rule, &made, poses, lock, &unused) != FAR)
            return false;
    if (rule->path.lock_count > 0 && !stages_hold(rule, &made, poses))
        return false;
    if (rule->options.every_to && nodes_at(&made, poses, rule->to) & ~entered)
        return false;
    if (rule->options.take_count > 0 && !takes_enough(rule, &made, poses))
        return false;
    if (rule->options.deadly_falls)
        entered &= with_footing(rule, poses, count);
    entered = (rule->path.no_traps ? entered : 0) |
              (rule->options.every_from ? nodes_at(&made, poses, rule->from) : 0);
    for (; entered; entered &= entered - 1)
        if (flood(&made, &(node_set){entered & -entered}, 0, nodes_at(&made, poses, rule->to)) ==
            FAR)
            return false;
    return steps >= (int)rule->path.min_steps &&
           ((!rule->path.has_max_steps && rule->path.max_steps == 0) ||
            steps <= (int)rule->path.max_steps);
}

static bool has_word(const weft_rules *rules, const char *word) {
    for (uint32_t at = 0; at < 4 * weft_rules_pose_count(rules); at++)
        for (weft_names each = weft_rules_socket(rules, at / 4, at % 4); each && *each; each++)
            if (strcmp(*each, word) == 0)
                return true;
    return false;
}

static ways *random_way(instance *it, bool may_use_sockets) {
    ways *rule =
        weft_copy(it->pool, &(ways){.tiny = it->map, .poses = UINT64_MAX}, 1, sizeof(ways));
    if (may_use_sockets && has_word(it->map->rules, "x") && !random_one_in(&it->random, 3))
        rule->path.way.via = "x";
    if (!rule->path.way.via || random_one_in(&it->random, 3)) {
        tile_choice tiles = tiny_map_choose(it);
        rule->path.way.tiles = tiles.names;
        rule->poses = tiles.poses;
    }
    it->stops_early = true;
    return rule;
}

static void post_connected(instance *it) {
    ways *rule = random_way(it, true);
    rule->connected.way = rule->path.way;
    rule->connected.no_loops = random_one_in(&it->random, 3);
    rule->connected.no_dead_ends = random_one_in(&it->random, 4);
    instance_expect(it, weft_map_connected(it->map->map, &rule->connected), it->map->cells,
                    connected_holds, rule);
}

static end random_end(instance *it, weft_path_end *def) {
    place_choice where = tiny_map_place(it);
    tile_choice tiles =
        random_one_in(&it->random, 3) ? tiny_map_choose(it) : (tile_choice){NULL, UINT64_MAX};
    *def = (weft_path_end){where.place, tiles.names};
    return (end){where.cells, tiles.poses};
}

static void bound_moves(instance *it, ways *rule) {
    static const char *const hard[] = {"hard", NULL};
    place_choice where = tiny_map_place(it);
    uint32_t least = (uint32_t)random_between(&it->random, 0, 2);
    bool limited = least == 0 || random_one_in(&it->random, 3);
    rule->take =
        (weft_take){hard, where.place, least, limited ? least + random_one_in(&it->random, 2) : 0,
                    .has_max = limited};
    rule->take_cells = where.cells;
    rule->options.takes = &rule->take;
    rule->options.take_count = random_one_in(&it->random, 2);
    rule->options.deadly_falls = rule->path.no_traps && random_one_in(&it->random, 2);
}

static void post_any_path(instance *it, ways *rule) {
    weft_path_def *def = &rule->path;
    rule->from = random_end(it, &def->from);
    rule->to = random_end(it, &def->to);
    for (int tries = 0; def->lock_count > 0 && tries < 50 && rule->from.cells & rule->to.cells;
         tries++) {
        rule->from = random_end(it, &def->from);
        rule->to = random_end(it, &def->to);
    }
    rule->forbidden = def->lock_count == 0 && random_one_in(&it->random, 4);
    if (!rule->forbidden) {
        def->min_steps =
            random_one_in(&it->random, 3) ? (uint32_t)random_between(&it->random, 1, 3) : 0;
        bool limited = random_one_in(&it->random, 3);
        uint32_t most = def->min_steps + (uint32_t)random_between(&it->random, 0, 2);
        def->max_steps = limited ? most : 0;
        def->has_max_steps = limited && most == 0;
        def->no_traps = random_one_in(&it->random, 3);
        rule->options.every_from = random_one_in(&it->random, 4);
        rule->options.every_to = random_one_in(&it->random, 4);
        if (def->moves)
            bound_moves(it, rule);
    }
    def->options = &rule->options;
    weft_constraint posted =
        (rule->forbidden ? weft_map_no_path : weft_map_path)(it->map->map, def);
    instance_expect(it, posted, it->map->cells, path_holds, rule);
}

static void post_path(instance *it) {
    post_any_path(it, random_way(it, true));
}

static void post_path_with_moves(instance *it) {
    static const weft_point below = {0, 1, 0}, above = {0, -1, 0};
    static const weft_move moves[] = {{.step = {0, 1, 0}},
                                      {.step = {1, 0, 0}},
                                      {.step = {-1, 0, 0}, .solid = &below, .solid_count = 1},
                                      {{1, -1, 0}, &above, &below, 1, 1},
                                      {.step = {-1, -1, 0}, .clear = &above, .clear_count = 1}};
    static const char *const hard[] = {"other", "hard", NULL};
    static const weft_names tags[] = {NULL, hard, NULL, hard, hard};
    ways *rule = random_way(it, false);
    size_t skipped = weft_random_below(&it->random, 3);
    rule->path.moves = moves + skipped;
    rule->path.move_tags = tags + skipped;
    rule->path.move_count = WEFT_LENGTH(moves) - skipped;
    tile_choice ground =
        random_one_in(&it->random, 2) ? tiny_map_choose(it) : (tile_choice){NULL, UINT64_MAX};
    rule->options.ground = ground.names;
    rule->ground = ground.poses;
    post_any_path(it, rule);
}

// Maps that have room for a lock are rare, so there is one path to an instance and it may use all.
static void post_path_with_locks(instance *it) {
    if (it->expectation_count > 0)
        return;
    ways *rule = random_way(it, true);
    while (rule->path.way.tiles &&
           __builtin_popcountll(rule->poses) < (int)WEFT_MIN(it->map->tile_count, 3))
        rule = random_way(it, true);
    weft_lock locks[2];
    rule->path.locks = locks;
    rule->path.lock_count = 1 + random_one_in(&it->random, 4);
    for (size_t lock = 0; lock < rule->path.lock_count; lock++) {
        tile_choice key = tiny_map_choose(it), door = tiny_map_choose(it);
        for (int tries = 0; key.poses & door.poses; tries++) {
            if (tries == 20)
                return;
            key = tiny_map_choose(it);
            door = tiny_map_choose(it);
        }
        locks[lock] = (weft_lock){key.names, door.names};
        rule->keys[lock] = key.poses;
        rule->doors[lock] = door.poses;
    }
    for (size_t lock = 0; lock < rule->path.lock_count && !(rule->doors[0] & rule->doors[1]);
         lock++)
        rule->spending[lock].spend = random_one_in(&it->random, 2);
    rule->path.lock_options = rule->spending;
    rule->options.ordered = random_one_in(&it->random, 2);
    post_any_path(it, rule);
    rule->path.locks = NULL;
}

static void post_either(instance *it) {
    (random_one_in(&it->random, 2) ? post_connected : post_path)(it);
}

static instance_builder *const builders[] = {post_connected, post_path, post_path_with_moves,
                                             post_path_with_locks, post_either};

START_TEST(each_agrees_with_brute_force) {
    harness_check_maps(builders[_i]);
}

START_TEST(sockets_and_lanes_agree_with_brute_force) {
    harness_check_maps_of(TINY_SOCKETS, post_either);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_agrees_with_brute_force, 0, WEFT_LENGTH(builders));
    tcase_add_test(tests, sockets_and_lanes_agree_with_brute_force);
}
