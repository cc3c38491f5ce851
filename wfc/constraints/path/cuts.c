// Floods a finished map for its shortest walk, and again from that for the bypasses.
#include "cuts.h"

enum { NODES_PER_WORK = 2 };

static bool is_end(const cuts *found, const path_end *end, way_node node) {
    const way *walked = &found->net.rule->way;
    return weft_bits_has(end->has_cell, cell_of_node(walked, node)) &&
           node_holds(&found->net, node, end->values.yes) &&
           node_holds(&found->net, node, walked->walkable[lane_of_node(walked, node)].yes);
}

static void add_ends_at(const cuts *found, const path_end *end, weft_cell cell, node_list *list) {
    const way *walked = &found->net.rule->way;
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        if (is_end(found, end, node_at(walked, cell, lane)))
            (void)WEFT_PUSH(weft_store_pool(found->net.store), *list, node_at(walked, cell, lane));
}

// The changed cells are taken out of the list and put in again. `came_from` lends its marks.
static void update_ends(cuts *found, const path_end *end, const weft_call *call, node_list *list) {
    if (call->from_scratch) {
        list->count = 0;
        EACH_CELL (cell, end->cells)
            add_ends_at(found, end, cell, list);
        return;
    }
    for (size_t k = 0; k < call->changed_count; k++)
        add_ends_at(found, end, call->changed[k], list);
    size_t kept = 0;
    for (size_t k = 0; k < list->count; k++)
        found->came_from[list->items[k]] = WEFT_NONE;
    for (size_t k = 0; k < list->count; k++) {
        way_node node = list->items[k];
        if (found->came_from[node] == WEFT_NONE && is_end(found, end, node))
            list->items[kept++] = found->came_from[node] = node;
    }
    list->count = kept;
}

static void trace_walk(cuts *found, way_node goal) {
    node_list *walk = &found->walk;
    size_t count = 1;
    for (way_node node = goal; found->came_from[node] != node; node = found->came_from[node])
        count++;
    if (!WEFT_RESERVE(weft_store_pool(found->net.store), *walk, count))
        return;
    walk->count = count;
    for (way_node node = goal; count > 0; node = found->came_from[node])
        walk->items[--count] = node;
}

static void find_walk(cuts *found) {
    const path_rule *rule = found->net.rule;
    way_node *queue = found->reached.items, *came_from = found->came_from;
    size_t count = 0, next = 0;
    memset(came_from, 0xff, rule->way.node_count * sizeof *came_from);
    for (; count < found->ends[0].count; count++)
        queue[count] = came_from[found->ends[0].items[count]] = found->ends[0].items[count];
    for (size_t k = 0; k < found->ends[1].count; k++)
        found->bearings[found->ends[1].items[k]].along = 0;
    for (; next < count && found->bearings[queue[next]].along != 0; next++)
        for (const way_node *to = onward_of(&found->net, queue[next]); *to != WEFT_NONE; to++)
            if (came_from[*to] == WEFT_NONE)
                came_from[queue[count++] = *to] = queue[next];
    for (size_t k = 0; k < found->ends[1].count; k++)
        found->bearings[found->ends[1].items[k]].along = WEFT_NONE;
    weft_spend(found->net.store, count / NODES_PER_WORK);
    if (next < count)
        trace_walk(found, queue[next]);
}

static void settle(cuts *found, way_node node, bearing own) {
    if (found->bearings[node].away != WEFT_NONE)
        return;
    found->bearings[node] = own;
    found->reached.items[found->reached.count++] = node;
}

// `spans` has the differences from one step to the next, until they are summed.
static void add_bypass(cuts *found, way_node from, way_node to) {
    bearing near = found->bearings[from], far = found->bearings[to];
    if (near.along + 1 == far.along && far.along < found->walk.count &&
        found->walk.items[near.along] == from && found->walk.items[far.along] == to)
        return;
    found->spans.items[near.along + 1]++;
    found->spans.items[far.along + 1]--;
    (void)WEFT_PUSH(weft_store_pool(found->net.store), found->bypasses, (path_step){from, to, 0});
}

static void find_bypasses(cuts *found) {
    uint32_t last = (uint32_t)found->spans.count - 2;
    memset(found->spans.items, 0, found->spans.count * sizeof *found->spans.items);
    for (uint32_t k = 0; k < found->walk.count; k++)
        settle(found, found->walk.items[k], (bearing){k, 0});
    for (uint32_t end = 0; end < 2; end++)
        for (size_t k = 0; k < found->ends[end].count; k++)
            settle(found, found->ends[end].items[k], (bearing){end * last, 0});
    for (size_t next = 0; next < found->reached.count; next++) {
        way_node node = found->reached.items[next];
        bearing here = found->bearings[node];
        for (const way_node *to = onward_of(&found->net, node); *to != WEFT_NONE; to++) {
            settle(found, *to, (bearing){here.along, here.away + 1});
            if (found->bearings[*to].along > here.along)
                add_bypass(found, node, *to);
        }
    }
    for (size_t k = 1; k < found->spans.count; k++)
        found->spans.items[k] += found->spans.items[k - 1];
    weft_spend(found->net.store, found->reached.count / NODES_PER_WORK);
}

bool weft_cuts_find(cuts *found, const path_rule *rule, const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    size_t count = rule->way.node_count;
    if (!found->bearings) {
        found->bearings = WEFT_NEW(pool, bearing, count);
        found->came_from = WEFT_NEW(pool, way_node, count);
    }
    if (!WEFT_RESERVE(pool, found->reached, count) || weft_pool_error(pool) ||
        !weft_network_update(&found->net, rule, call))
        return false;
    update_ends(found, &rule->from, call, &found->ends[0]);
    update_ends(found, &rule->to, call, &found->ends[1]);
    memset(found->bearings, 0xff, count * sizeof *found->bearings);
    found->walk.count = found->reached.count = found->bypasses.count = 0;
    if (!rule->forbidden)
        find_walk(found);
    size_t spans = WEFT_MAX(found->walk.count, 2) + 1;
    if (!WEFT_RESERVE(pool, found->spans, spans))
        return false;
    found->spans.count = spans;
    if (rule->forbidden || found->walk.count > 0)
        find_bypasses(found);
    return weft_pool_ok(pool, NULL);
}
