// Lists the steps of a finished map.
#include "network.h"

static void list_onward(const network *net, weft_cell cell) {
    const way *walked = &net->rule->way;
    for (uint32_t lane = 0; cell != WEFT_NONE && lane < 1U << walked->lane_bits; lane++) {
        way_node node = node_at(walked, cell, lane), *next = onward_of(net, node);
        path_step steps[MOST_STEPS];
        size_t count = node_holds(net, node, walked->any_lane.yes)
                           ? weft_steps_from(net->rule, node, steps)
                           : 0;
        for (const path_step *step = steps; step < steps + count; step++)
            if (weft_step_certain(net->rule, net->domains, *step))
                *next++ = step->to;
        *next = WEFT_NONE;
        weft_spend(net->store, count / 2);
    }
}

static void list_behind(const network *net, weft_point at, const weft_point *offsets,
                        size_t count) {
    for (const weft_point *by = offsets; by < offsets + count; by++)
        list_onward(net,
                    weft_topology_cell(net->rule->map->topology,
                                       (weft_point){at.x - by->x, at.y - by->y, at.z - by->z}));
}

// Lists anew the steps that depend on a cell.
static void list_around(const network *net, weft_cell cell) {
    const path_rule *rule = net->rule;
    list_onward(net, cell);
    for (uint32_t side = 0; !rule->moves && side < rule->way.links.side_count; side++)
        list_onward(net, link_at(&rule->way.links, cell, side));
    for (uint32_t k = 0; rule->moves && k < rule->move_count; k++) {
        const weft_move *move = &rule->moves[k];
        weft_point at = weft_topology_point(rule->map->topology, cell);
        list_behind(net, at, &move->step, 1);
        list_behind(net, at, move->clear, move->clear_count);
        list_behind(net, at, move->solid, move->solid_count);
    }
}

bool weft_network_update(network *net, const path_rule *rule, const weft_call *call) {
    const way *walked = &rule->way;
    if (!net->onward) {
        *net = (network){rule, call->store, cell_domains(call),
                         .degree = rule->moves ? rule->move_count : walked->links.side_count};
        net->onward = WEFT_NEW(weft_store_pool(call->store), way_node,
                               (size_t)walked->node_count * (net->degree + 1));
    }
    if (!net->onward)
        return false;
    bool all = call->from_scratch || call->changed_count * net->degree > walked->cell_count;
    for (weft_cell cell = 0; all && cell < walked->cell_count; cell++)
        list_onward(net, cell);
    for (size_t k = 0; !all && k < call->changed_count; k++)
        list_around(net, call->changed[k]);
    return true;
}
