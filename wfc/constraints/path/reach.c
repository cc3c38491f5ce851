// Labels the nodes that certain steps lead to, and keeps the labels true as domains change.
#include "reach.h"

static bool add_offset(reach *view, const weft_move *move, weft_point needed) {
    weft_point head = view->def.backwards ? (weft_point){0} : move->step;
    weft_point offset = {head.x - needed.x, head.y - needed.y, head.z - needed.z};
    for (size_t k = 0; k < view->offsets.count; k++)
        if (memcmp(&view->offsets.items[k], &offset, sizeof offset) == 0)
            return true;
    return WEFT_PUSH(view->pool, view->offsets, offset);
}

bool weft_reach_init(reach *view, reach_def def, weft_store *store) {
    *view = (reach){.def = def, .store = store, .pool = weft_store_pool(store)};
    view->labels = WEFT_NEW(view->pool, uint32_t, def.rule->way.node_count);
    for (size_t index = 0; index < def.rule->move_count; index++) {
        const weft_move *move = &def.rule->moves[index];
        add_offset(view, move, (weft_point){0});
        add_offset(view, move, move->step);
        for (size_t k = 0; k < move->clear_count; k++)
            add_offset(view, move, move->clear[k]);
        for (size_t k = 0; k < move->solid_count; k++)
            add_offset(view, move, move->solid[k]);
    }
    return weft_pool_ok(view->pool, NULL);
}

static bool surely_holds(const reach *view, weft_cell cell, const uint64_t *values) {
    size_t words = view->def.rule->way.words;
    return weft_bits_within(view->domains + cell * words, values, words);
}

static const path_end *source_of(const reach *view) {
    return view->def.backwards ? &view->def.rule->to : &view->def.rule->from;
}

static bool is_source(const reach *view, way_node node) {
    const way *walked = &view->def.rule->way;
    weft_cell cell = cell_of_node(walked, node);
    return weft_bits_has(source_of(view)->has_cell, cell) &&
           surely_holds(view, cell, source_of(view)->values.yes) &&
           surely_holds(view, cell, walked->walkable[lane_of_node(walked, node)].yes) &&
           (!view->def.passable || surely_holds(view, cell, view->def.passable));
}

static bool is_certain(const reach *view, path_step step) {
    if (!weft_step_certain(view->def.rule, view->domains, step))
        return false;
    path_need needs[MOST_NEEDS];
    for (size_t k = view->def.passable ? weft_step_needs(view->def.rule, step, needs) : 0; k-- > 0;)
        if (!needs[k].negated && !surely_holds(view, needs[k].cell, view->def.passable))
            return false;
    return true;
}

// Steps that lead away from the sources, or towards them.
static size_t steps_at(const reach *view, way_node node, bool away, path_step *steps) {
    weft_spend(view->store, 1);
    return (away != view->def.backwards ? weft_steps_from : weft_steps_to)(view->def.rule, node,
                                                                           steps);
}

static way_node far_end(path_step step, way_node node) {
    return step.from == node ? step.to : step.from;
}

// The least label below `bound` that the node's neighbours justify, or else `bound`.
static uint32_t justified_label(const reach *view, way_node node, uint32_t bound) {
    if (!surely_holds(view, cell_of_node(&view->def.rule->way, node),
                      view->def.rule->way.any_lane.yes))
        return bound;
    if (is_source(view, node))
        return 0;
    path_step steps[MOST_STEPS];
    for (size_t k = steps_at(view, node, false, steps); k-- > 0;) {
        uint32_t before = view->labels[far_end(steps[k], node)];
        if (before < bound - 1 && is_certain(view, steps[k]))
            bound = before + 1;
    }
    return bound;
}

// A new label for the node must be below this.
static uint32_t label_to_beat(const reach *view, way_node node) {
    if (view->def.horizon > 0)
        return WEFT_MIN(view->labels[node], view->def.horizon);
    return in_reach(view, node) ? 0 : WEFT_NONE;
}

static void label(reach *view, way_node node, uint32_t value) {
    view->labels[node] = value;
    (void)WEFT_PUSH(view->pool, view->gained, node);
}

static void relabel(reach *view, const node_list *nodes) {
    view->gained.count = 0;
    for (size_t k = 0; k < nodes->count; k++) {
        uint32_t bound = label_to_beat(view, nodes->items[k]);
        uint32_t value = bound > 0 ? justified_label(view, nodes->items[k], bound) : bound;
        if (value < bound)
            label(view, nodes->items[k], value);
    }
    for (size_t next = 0; next < view->gained.count; next++) {
        way_node node = view->gained.items[next];
        path_step steps[MOST_STEPS];
        for (size_t k = steps_at(view, node, true, steps); k-- > 0;) {
            way_node beyond = far_end(steps[k], node);
            if (view->labels[node] + 1 < label_to_beat(view, beyond) && is_certain(view, steps[k]))
                label(view, beyond, view->labels[node] + 1);
        }
    }
}

static void touch_cell(reach *view, weft_cell cell) {
    const way *walked = &view->def.rule->way;
    for (uint32_t lane = 0; cell != WEFT_NONE && lane < 1U << walked->lane_bits; lane++)
        (void)WEFT_PUSH(view->pool, view->touched, node_at(walked, cell, lane));
}

// Lists the nodes at which a step arrives that depends on a changed cell.
static void touch_changes(reach *view, const weft_call *call) {
    const path_rule *rule = view->def.rule;
    view->touched.count = view->lost.count = 0;
    for (const weft_cell *cell = call->changed; cell < call->changed + call->changed_count;
         cell++) {
        touch_cell(view, *cell);
        for (uint32_t side = 0; !rule->moves && side < rule->way.links.side_count; side++)
            touch_cell(view, link_at(&rule->way.links, *cell, side));
        for (size_t k = 0; k < view->offsets.count; k++) {
            weft_point at = weft_topology_point(rule->map->topology, *cell);
            weft_point by = view->offsets.items[k];
            touch_cell(view,
                       weft_topology_cell(rule->map->topology,
                                          (weft_point){at.x + by.x, at.y + by.y, at.z + by.z}));
        }
    }
}

void weft_reach_rebuild(reach *view) {
    view->domains = map_domains(view->def.rule->map, view->store);
    memset(view->labels, 0xff, view->def.rule->way.node_count * sizeof *view->labels);
    view->touched.count = view->lost.count = 0;
    EACH_CELL (cell, source_of(view)->cells)
        if (surely_holds(view, cell, source_of(view)->values.yes))
            touch_cell(view, cell);
    relabel(view, &view->touched);
}

void weft_reach_narrow(reach *view, const weft_call *call) {
    touch_changes(view, call);
    relabel(view, &view->touched);
}

void weft_reach_widen(reach *view, const weft_call *call) {
    touch_changes(view, call);
    while (view->touched.count > 0) {
        way_node node = view->touched.items[--view->touched.count];
        uint32_t had = view->labels[node];
        if (had == WEFT_NONE || justified_label(view, node, had + 1) <= had)
            continue;
        view->labels[node] = WEFT_NONE;
        (void)WEFT_PUSH(view->pool, view->lost, node);
        path_step steps[MOST_STEPS];
        for (size_t k = steps_at(view, node, true, steps); k-- > 0;) {
            way_node beyond = far_end(steps[k], node);
            if (in_reach(view, beyond) && view->labels[beyond] > had)
                (void)WEFT_PUSH(view->pool, view->touched, beyond);
        }
    }
    relabel(view, &view->lost);
}
