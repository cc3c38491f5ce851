// Fewer loops. A copy of the walkable network follows the map one edge at a time, and an edge makes
// a loop if its ends are joined without it. Floods from both ends take turns at finding that out,
// so it costs the way round, or twice the smaller side.
#include "preference.h"

typedef struct loop_rule {
    const weft_map *map;
    way walked;
    double unit;
} loop_rule;

typedef struct network {
    preference_state base;
    const way *walked;
    uint8_t *lanes;  // by cell, then side: the lane of its edge plus 1, or 0 without one
    uint8_t *marks;  // by node; all 0 between floods
    way_node *queue; // the two floods grow from its two ends
    int64_t loops;
    uint64_t work;
} network;

typedef struct flood {
    way_node *first;
    ptrdiff_t stride, count, done;
    uint8_t mark;
} flood;

static void *create(const weft_call *call) {
    const way *walked = &((const loop_rule *)call->data)->walked;
    weft_pool *pool = weft_store_pool(call->store);
    network state = {
        .walked = walked,
        .lanes = WEFT_NEW(pool, uint8_t, (size_t)walked->cell_count * walked->links.side_count),
        .marks = WEFT_NEW(pool, uint8_t, walked->node_count),
        .queue = WEFT_NEW(pool, way_node, walked->node_count),
    };
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &state, 1, sizeof state);
}

static uint8_t *near_lane(const network *net, weft_cell cell, uint32_t side) {
    return &net->lanes[(size_t)cell * net->walked->links.side_count + side];
}

static uint8_t *far_lane(const network *net, weft_cell cell, uint32_t side) {
    const link_row *row = links_of(&net->walked->links, cell);
    return near_lane(net, cell + row->offsets[side], row->backs[side]);
}

static void reach(const network *net, flood *water, way_node node) {
    net->marks[node] = water->mark;
    water->first[water->count++ * water->stride] = node;
}

// Follows the edges of one node. Returns whether one leads into the other flood.
static bool spread(const network *net, flood *water) {
    const way *walked = net->walked;
    way_node node = water->first[water->done++ * water->stride];
    weft_cell cell = cell_of_node(walked, node);
    for (uint32_t side = 0; side < walked->links.side_count; side++) {
        if (*near_lane(net, cell, side) != lane_of_node(walked, node) + 1)
            continue;
        way_node next =
            node_at(walked, link_at(&walked->links, cell, side), *far_lane(net, cell, side) - 1U);
        if (net->marks[next] == 0)
            reach(net, water, next);
        else if (net->marks[next] != water->mark)
            return true;
    }
    return false;
}

static bool are_joined(network *net, way_node one, way_node other) {
    if (one == other)
        return true;
    flood floods[2] = {{net->queue, 1, .mark = 1},
                       {net->queue + net->walked->node_count - 1, -1, .mark = 2}};
    reach(net, &floods[0], one);
    reach(net, &floods[1], other);
    bool met = false;
    for (size_t turn = 0; !met && floods[turn].done < floods[turn].count; turn ^= 1)
        met = spread(net, &floods[turn]);
    for (const flood *water = floods; water < floods + 2; water++)
        for (ptrdiff_t k = 0; k < water->count; k++, net->work++)
            net->marks[water->first[k * water->stride]] = 0;
    return met;
}

// Gives a link the edge between these lanes, each plus 1, or none for 0.
static void set_edge(network *net, weft_cell cell, uint32_t side, uint32_t near, uint32_t far) {
    const way *walked = net->walked;
    weft_cell other = link_at(&walked->links, cell, side);
    uint8_t *here = near_lane(net, cell, side), *there = far_lane(net, cell, side);
    uint32_t old_near = *here, old_far = *there;
    if (old_near == near && old_far == far)
        return;
    *here = *there = 0;
    if (old_near)
        net->loops -= are_joined(net, node_at(walked, cell, old_near - 1),
                                 node_at(walked, other, old_far - 1));
    if (near)
        net->loops +=
            are_joined(net, node_at(walked, cell, near - 1), node_at(walked, other, far - 1));
    *here = (uint8_t)near;
    *there = (uint8_t)far;
}

static void follow_cell(network *net, const uint64_t *domains, weft_cell cell, bool adding) {
    const way *walked = net->walked;
    const link_row *row = links_of(&walked->links, cell);
    for (uint32_t side = 0; side < walked->links.side_count; side++) {
        if (!(row->present >> side & 1))
            continue;
        uint32_t near = open_lane(walked, domains, cell, side) + 1;
        uint32_t far = open_lane(walked, domains, cell + row->offsets[side], row->backs[side]) + 1;
        if (adding == (near && far))
            set_edge(net, cell, side, adding ? near : 0, adding ? far : 0);
    }
}

// New edges come before old ones go, so that the way round is mostly within the window.
static int64_t cost(const weft_call *call) {
    const loop_rule *rule = call->data;
    network *net = call->state;
    size_t count = cells_to_cost(call, rule->map);
    net->work = 2 * count;
    if (call->from_scratch) {
        memset(net->lanes, 0, count * rule->walked.links.side_count);
        net->loops = 0;
    }
    for (int adding = 1; adding >= call->from_scratch; adding--)
        for (size_t k = 0; k < count; k++)
            follow_cell(net, cell_domains(call), cell_to_cost(call, k), adding);
    weft_spend(call->store, net->work);
    net->base.measure = (double)net->loops;
    return (int64_t)(net->base.measure * rule->unit);
}

static const weft_propagator propagator = {"fewer_loops", PREFERENCE_HOOKS, .create = create,
                                           .cost = cost};

static weft_constraint post(weft_map *map, const void *given) {
    const weft_preference_def *def = given;
    loop_rule rule = {.map = map, .unit = weft_preference_unit(map, def)};
    if (!weft_way_compile(map, (weft_way){def->tiles, def->via}, &rule.walked))
        return WEFT_NONE;
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}

const weft_kind weft_fewer_loops_kind =
    PREFERENCE_KIND("fewer_loops", weft_preferred_way_fields, post);
