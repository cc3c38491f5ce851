// Lists the doors and keys of a finished map, and finds where there is room for another.
#include <stdlib.h>

#include "repair.h"

static uint32_t along_of(const cuts *found, weft_cell cell) {
    const way *walked = &found->net.rule->way;
    uint32_t along = WEFT_NONE;
    for (uint32_t lane = 0; lane < 1U << walked->lane_bits; lane++)
        along = WEFT_MIN(along, found->bearings[node_at(walked, cell, lane)].along);
    return along;
}

static int by_along(const void *first, const void *second) {
    const piece *a = first, *b = second;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    if (a->cell != b->cell)
        return a->cell < b->cell ? -1 : 1;
    return (a->token > b->token) - (a->token < b->token);
}

void weft_repair_list_pieces(const repair_rule *rule, repair *state) {
    const cuts *found = &state->found;
    const way *walked = &rule->path->way;
    state->pieces.count = 0;
    (void)WEFT_RESERVE(weft_store_pool(found->net.store), state->pieces, 1);
    for (weft_cell cell = 0; cell < walked->cell_count; cell++) {
        way_node node = node_at(walked, cell, 0);
        if (!node_holds(&found->net, node, rule->any_token))
            continue;
        for (uint32_t index = FIRST_DOOR; index < rule->token_count; index++)
            if (node_holds(&found->net, node, rule->tokens[index].values.yes))
                (void)WEFT_PUSH(weft_store_pool(found->net.store), state->pieces,
                                (piece){index, cell, along_of(found, cell), false, false});
    }
    if (state->pieces.count > 1)
        qsort(state->pieces.items, state->pieces.count, sizeof(piece), by_along);
    weft_spend(found->net.store, walked->cell_count / 8);
}

static bool is_within(const repair *state, weft_cell one, weft_cell other, uint32_t distance) {
    const weft_topology *shape = state->found.net.rule->map->topology;
    return distance > 1 && weft_topology_distance(shape, weft_topology_point(shape, one),
                                                  weft_topology_point(shape, other)) < distance;
}

void weft_repair_note_distances(const repair_rule *rule, repair *state, uint32_t index) {
    for (uint32_t other = 0; other < rule->token_count; other++)
        state->distances[other] = weft_distance_asked(
            rule->path->map, rule->tokens[index].values.yes, rule->tokens[other].values.yes);
}

bool weft_repair_has_room(const repair *state, uint32_t index, way_node node) {
    const cuts *found = &state->found;
    const way *walked = &found->net.rule->way;
    weft_cell cell = cell_of_node(walked, node);
    const way_node ends[] = {found->walk.items[0], found->walk.items[found->walk.count - 1]};
    for (uint32_t end = START; end <= GOAL; end++)
        if (is_within(state, cell, cell_of_node(walked, ends[end]), state->distances[end]))
            return false;
    EACH_PIECE (each, state)
        if ((each->used || each->token != index) &&
            is_within(state, cell, each->cell, state->distances[each->token]))
            return false;
    return true;
}

weft_cell weft_repair_draw_spare(const repair *state, uint32_t index, way_node node) {
    weft_cell cell = cell_of_node(&state->found.net.rule->way, node), drawn = WEFT_NONE;
    uint32_t count = 0;
    EACH_PIECE (each, state) {
        if (each->token != index || each->used)
            continue;
        if (node != WEFT_NONE && is_within(state, cell, each->cell, state->distances[index]))
            return each->cell;
        drawn = draw(state, ++count) == 0 ? each->cell : drawn;
    }
    return drawn;
}
