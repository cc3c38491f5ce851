// Divides a finished map into zones, at its doors.
#include "zones.h"

static uint32_t add_zone(zoning *found, way_node node) {
    zone added = {node, weft_flood_doors(found->view, node), .first_link = WEFT_NONE};
    if (!WEFT_PUSH(found->view->pool, found->zones, added))
        return WEFT_NONE;
    return found->zone_of[node] = (uint32_t)found->zones.count - 1;
}

static void add_link(zoning *found, uint32_t from, uint32_t to) {
    uint32_t *first = &found->zones.items[from].first_link;
    if (to != WEFT_NONE && WEFT_PUSH(found->view->pool, found->links, (zone_link){to, *first}))
        *first = (uint32_t)found->links.count - 1;
}

// Takes in the nodes beside one of a zone's, or links the zone to theirs if either is a door.
static void spread(zoning *found, uint32_t index, way_node node) {
    const map_flood *view = found->view;
    path_step steps[MOST_STEPS];
    for (size_t k = weft_steps_from(view->rule, node, steps); k-- > 0;) {
        way_node next = steps[k].to;
        uint32_t other = found->zone_of[next];
        if (other == index || !weft_step_certain(view->rule, view->domains, steps[k]))
            continue;
        if (other == WEFT_NONE && weft_flood_doors(view, next)) {
            add_link(found, index, add_zone(found, next));
        } else if (other != WEFT_NONE) {
            add_link(found, index, other);
        } else {
            found->zone_of[next] = index;
            (void)WEFT_PUSH(view->pool, found->queue, next);
        }
    }
}

static void fill_zone(zoning *found, way_node first) {
    uint32_t index = add_zone(found, first);
    found->queue.count = 0;
    if (index != WEFT_NONE)
        spread(found, index, first);
    for (size_t next = 0; next < found->queue.count; next++)
        spread(found, index, found->queue.items[next]);
}

// The lanes of a cell share its bit. Returns a door for which there is none left, or WEFT_NONE.
static way_node number_doors(zoning *found) {
    const path_rule *rule = found->view->rule;
    weft_cell cells[WEFT_MAX_SPENT_DOORS];
    uint32_t count = 0;
    memset(found->doors_of, 0, sizeof found->doors_of);
    WEFT_EACH (each, found->zones) {
        if (!(each->locks & rule->spent))
            continue;
        uint32_t bit = 0;
        while (bit < count && cells[bit] != cell_of_node(&rule->way, each->node))
            bit++;
        if (bit == WEFT_MAX_SPENT_DOORS)
            return each->node;
        cells[bit] = cell_of_node(&rule->way, each->node);
        count = WEFT_MAX(count, bit + 1);
        each->door = (door_set)1 << bit;
        found->doors_of[__builtin_ctz(each->locks)] |= each->door;
    }
    return WEFT_NONE;
}

// A key is listed for the first of its cell's lanes that can be reached.
static void note_key(zoning *found, way_node node) {
    const way *walked = &found->view->rule->way;
    key_cell key = {cell_of_node(walked, node), weft_flood_keys(found->view, node)};
    for (way_node other = node_at(walked, key.cell, 0); other < node; other++)
        key.locks = was_reached(found->view, other) ? 0 : key.locks;
    if (key.locks)
        (void)WEFT_PUSH(found->view->pool, found->keys, key);
}

spending_fault weft_zones_find(zoning *found, map_flood *view) {
    const path_rule *rule = view->rule;
    found->view = view;
    found->zones.count = found->links.count = found->keys.count = 0;
    if (!found->zone_of)
        found->zone_of = weft_resize(view->pool, NULL, rule->way.node_count, sizeof(uint32_t));
    if (!found->zone_of || !WEFT_RESERVE(view->pool, found->zones, 1) ||
        !WEFT_RESERVE(view->pool, found->keys, 1))
        return (spending_fault){"out of memory", WEFT_NONE};
    memset(found->zone_of, 0xff, rule->way.node_count * sizeof *found->zone_of);
    weft_flood_ends(view, &rule->from, &found->starts);
    weft_flood_ends(view, &rule->to, &found->goals);
    view->shut = 0;
    weft_flood_from(view, found->starts.items, found->starts.count);
    // Doors come last, so that each finds the zones on all its sides complete.
    for (size_t k = 0; k < view->reached.count; k++) {
        way_node node = view->reached.items[k];
        note_key(found, node);
        if (found->zone_of[node] == WEFT_NONE && !weft_flood_doors(view, node))
            fill_zone(found, node);
    }
    for (uint32_t index = 0; index < found->zones.count; index++)
        if (found->zones.items[index].locks)
            spread(found, index, found->zones.items[index].node);
    view->work += view->reached.count;
    if (weft_pool_error(view->pool))
        return (spending_fault){"out of memory", WEFT_NONE};
    way_node excess = number_doors(found);
    return (spending_fault){excess == WEFT_NONE ? NULL : FAULT_MANY_DOORS, excess};
}

void weft_zones_free(zoning *found) {
    void *blocks[] = {found->zone_of,     found->zones.items,  found->links.items,
                      found->keys.items,  found->starts.items, found->goals.items,
                      found->queue.items, found->sets.items,   found->known.items};
    for (size_t k = 0; k < WEFT_LENGTH(blocks); k++)
        weft_release(found->view->pool, blocks[k]);
}
