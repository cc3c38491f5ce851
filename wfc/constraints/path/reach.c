// Labels the nodes that certain steps lead to, and keeps the labels true as domains change.
#include "reach.h"

#include <stdlib.h>

// A node's facts: a bit for each side that is open, and these.
enum {
    OPEN_SIDES = (1 << WEFT_MAX_SIDES) - 1,
    CLEAR = 1 << WEFT_MAX_SIDES, // walkable and passable
    SOLID = CLEAR << 1,          // only noted for moves
    SOURCE = CLEAR << 2,
    TOLL = CLEAR << 3,
};

// A label that counts tolls has them above this many bits, which only keep the labels ascending.
enum { TOLL_SHIFT = 24 };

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
    view->facts = WEFT_NEW(view->pool, uint32_t, def.rule->way.node_count);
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

// Certain steps

static uint32_t facts_of(const reach *view, way_node node) {
    const path_rule *rule = view->def.rule;
    const way *walked = &rule->way;
    const path_end *source = view->def.backwards ? &rule->to : &rule->from;
    weft_cell cell = cell_of_node(walked, node);
    size_t words = walked->words, lane = lane_of_node(walked, node);
    const uint64_t *domain = view->domains + cell * words;
    if (!weft_bits_within(domain, walked->walkable[lane].yes, words))
        return rule->moves && weft_bits_within(domain, rule->hollow.no, words) ? SOLID : 0;
    if (view->def.passable && !weft_bits_within(domain, view->def.passable, words))
        return 0;
    uint32_t facts = walked->by_sides ? CLEAR : CLEAR | OPEN_SIDES;
    for (uint32_t side = 0; walked->by_sides && side < walked->links.side_count; side++)
        facts |= (uint32_t)weft_bits_within(domain, walked->open[lane][side].yes, words) << side;
    if (weft_bits_has(source->has_cell, cell) &&
        weft_bits_within(domain, source->values.yes, words))
        facts |= SOURCE;
    if (view->def.toll && weft_bits_meet(domain, view->def.toll, words))
        facts |= TOLL;
    return facts;
}

// The labels from `least` to `most`.
typedef struct label_range {
    uint32_t least, most;
} label_range;

static bool has_label_in(const reach *view, way_node node, label_range range) {
    return view->labels[node] >= range.least && view->labels[node] <= range.most;
}

static bool is_certain_move(const reach *view, path_step step) {
    path_need needs[MOST_NEEDS];
    for (size_t k = weft_step_needs(view->def.rule, step, needs); k-- > 0;)
        if (!(view->facts[needs[k].cell] & (needs[k].negated ? SOLID : CLEAR)))
            return false;
    return true;
}

static size_t joined_by_moves(const reach *view, way_node node, bool away, label_range range,
                              way_node *joined) {
    path_step steps[MOST_STEPS];
    bool forwards = away != view->def.backwards;
    size_t count = 0;
    for (size_t k = (forwards ? weft_steps_from : weft_steps_to)(view->def.rule, node, steps);
         k-- > 0;) {
        way_node other = forwards ? steps[k].to : steps[k].from;
        if (has_label_in(view, other, range) && view->facts[other] & CLEAR &&
            is_certain_move(view, steps[k]))
            joined[count++] = other;
    }
    return count;
}

// Lists the nodes, of those with a label in the range, that a certain step joins to this one: a
// step away from the sources, or towards them.
WEFT_INLINE size_t list_joined(const reach *view, way_node node, bool away, label_range range,
                               way_node joined[MOST_STEPS]) {
    if (view->def.rule->moves)
        return joined_by_moves(view, node, away, range, joined);
    const way *walked = &view->def.rule->way;
    weft_cell cell = cell_of_node(walked, node);
    const link_row *row = links_of(&walked->links, cell);
    size_t count = 0;
    for (uint32_t sides = view->facts[node] & row->present; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        way_node other = node_at(walked, cell + row->offsets[side], 0);
        for (way_node end = other + (1U << walked->lane_bits); other < end; other++) {
            joined[count] = other;
            count += (view->facts[other] >> walked->opposite[side] & 1) &
                     has_label_in(view, other, range);
        }
    }
    return count;
}

// Where some moves are counted, they have two lengths, and an update may label a node several
// times.

static uint64_t label_beyond(const reach *view, way_node node, path_step step) {
    return (uint64_t)view->labels[node] +
           (is_counted(view->def.counted, step) ? weft_counted_length(view->def.rule) : 1);
}

static uint32_t justified_by_moves(const reach *view, way_node node, uint32_t bound) {
    path_step steps[MOST_STEPS];
    bool backwards = view->def.backwards;
    for (size_t k = (backwards ? weft_steps_from : weft_steps_to)(view->def.rule, node, steps);
         k-- > 0;) {
        uint64_t value = label_beyond(view, backwards ? steps[k].to : steps[k].from, steps[k]);
        if (value < bound && is_certain_move(view, steps[k]))
            bound = (uint32_t)value;
    }
    return bound;
}

// Labelling

static uint32_t label_after(const reach *view, uint32_t before, way_node node) {
    return view->facts[node] & TOLL ? ((before >> TOLL_SHIFT) + 1) << TOLL_SHIFT : before + 1;
}

// The least label below `bound` that the node's neighbours justify, or else `bound`.
static uint32_t justified_label(const reach *view, way_node node, uint32_t bound) {
    if (bound == 0 || !(view->facts[node] & CLEAR))
        return bound;
    if (view->facts[node] & SOURCE)
        return view->facts[node] & TOLL ? WEFT_MIN(bound, label_after(view, 0, node)) : 0;
    if (view->def.counted)
        return justified_by_moves(view, node, bound);
    way_node before[MOST_STEPS];
    for (size_t k = list_joined(view, node, false, (label_range){0, bound - 1}, before); k-- > 0;)
        bound = WEFT_MIN(bound, label_after(view, view->labels[before[k]], node));
    return bound;
}

// A new label for the node must be below this.
static uint32_t label_to_beat(const reach *view, way_node node) {
    if (view->def.toll)
        return WEFT_MIN(view->labels[node] >> TOLL_SHIFT, view->def.horizon) << TOLL_SHIFT;
    if (view->def.horizon > 0)
        return WEFT_MIN(view->labels[node], view->def.horizon);
    return in_reach(view, node) ? 0 : WEFT_NONE;
}

// The length of the walk through a node that both sides have in reach.
static uint64_t length_through(const reach *view, way_node node) {
    uint64_t near = view->labels[node], far = view->def.opposed->labels[node];
    if (!view->def.toll)
        return near + far;
    return (near >> TOLL_SHIFT) + (far >> TOLL_SHIFT) - ((view->facts[node] & TOLL) != 0);
}

WEFT_INLINE void label(reach *view, way_node node, uint32_t value) {
    const reach *other = view->def.opposed;
    if (!WEFT_PUSH(view->pool, view->gained, (labelled){node, view->labels[node]}))
        return;
    view->labels[node] = value;
    if (other && in_reach(other, node) &&
        (view->def.horizon == 0 || length_through(view, node) < view->def.horizon))
        view->meeting = node;
}

static void spread_by_moves(reach *view, way_node node) {
    path_step steps[MOST_STEPS];
    bool backwards = view->def.backwards;
    for (size_t k = (backwards ? weft_steps_to : weft_steps_from)(view->def.rule, node, steps);
         k-- > 0;) {
        way_node other = backwards ? steps[k].from : steps[k].to;
        uint64_t value = label_beyond(view, node, steps[k]);
        if (value < label_to_beat(view, other) && view->facts[other] & CLEAR &&
            is_certain_move(view, steps[k]))
            label(view, other, (uint32_t)value);
    }
}

static void spread_tolls_from(reach *view, way_node node) {
    way_node beyond[MOST_STEPS];
    label_range worse = {((view->labels[node] >> TOLL_SHIFT) + 1) << TOLL_SHIFT, WEFT_NONE};
    for (size_t k = list_joined(view, node, true, worse, beyond); k-- > 0;) {
        uint32_t value = label_after(view, view->labels[node], beyond[k]);
        if (value < label_to_beat(view, beyond[k]))
            label(view, beyond[k], value);
    }
}

static void spread_from(reach *view, way_node node) {
    if (view->def.counted) {
        spread_by_moves(view, node);
        return;
    }
    uint32_t value = view->labels[node] + 1, horizon = view->def.horizon;
    if (horizon > 0 && value >= horizon)
        return;
    way_node beyond[MOST_STEPS];
    label_range worse = {horizon > 0 ? value + 1 : WEFT_NONE, WEFT_NONE};
    for (size_t k = list_joined(view, node, true, worse, beyond); k-- > 0;)
        label(view, beyond[k], value);
}

static int by_label(const void *first, const void *second) {
    const labelled *a = first, *b = second;
    if (a->label != b->label)
        return a->label < b->label ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

static void find_seeds(reach *view, const node_list *nodes) {
    view->seeds.count = 0;
    for (size_t k = 0; k < nodes->count; k++) {
        uint32_t bound = label_to_beat(view, nodes->items[k]);
        labelled seed = {nodes->items[k], justified_label(view, nodes->items[k], bound)};
        if (seed.label < bound)
            (void)WEFT_PUSH(view->pool, view->seeds, seed);
    }
    if (view->seeds.count > 1)
        qsort(view->seeds.items, view->seeds.count, sizeof *view->seeds.items, by_label);
}

// Labels are given in ascending order, so that no node gets more than one.
static void relabel(reach *view, const node_list *nodes) {
    find_seeds(view, nodes);
    view->gained.count = 0;
    view->meeting = WEFT_NONE;
    size_t seeded = 0, spread = 0;
    while (view->meeting == WEFT_NONE) {
        way_node next = spread < view->gained.count ? view->gained.items[spread].node : WEFT_NONE;
        if (seeded < view->seeds.count &&
            (next == WEFT_NONE || view->seeds.items[seeded].label <= view->labels[next] + 1)) {
            labelled seed = view->seeds.items[seeded++];
            if (seed.label < label_to_beat(view, seed.node))
                label(view, seed.node, seed.label);
        } else if (next != WEFT_NONE) {
            if (view->def.toll)
                spread_tolls_from(view, next);
            else
                spread_from(view, next);
            spread++;
        } else {
            break;
        }
    }
    weft_spend(view->store, nodes->count / 2 + spread);
}

// Changes

static void touch_cell(reach *view, weft_cell cell) {
    const way *walked = &view->def.rule->way;
    for (uint32_t lane = 0; cell != WEFT_NONE && lane < 1U << walked->lane_bits; lane++) {
        way_node node = node_at(walked, cell, lane);
        if (view->facts[node] & CLEAR || in_reach(view, node))
            (void)WEFT_PUSH(view->pool, view->touched, node);
    }
}

// Lists the nodes at which a move arrives that depends on the cell.
static void touch_arrivals(reach *view, weft_cell cell) {
    const weft_topology *topology = view->def.rule->map->topology;
    weft_point at = weft_topology_point(topology, cell);
    for (size_t k = 0; k < view->offsets.count; k++) {
        weft_point by = view->offsets.items[k];
        touch_cell(view, weft_topology_cell(topology,
                                            (weft_point){at.x + by.x, at.y + by.y, at.z + by.z}));
    }
}

// Returns whether they have changed.
static bool update_facts(reach *view, weft_cell cell) {
    const way *walked = &view->def.rule->way;
    bool changed = false;
    for (way_node node = node_at(walked, cell, 0); node < node_at(walked, cell + 1, 0); node++) {
        uint32_t facts = facts_of(view, node);
        changed |= facts != view->facts[node];
        view->facts[node] = facts;
    }
    return changed;
}

// Lists the nodes whose labels may have to change. A new step to a neighbour is only found from the
// changed cell if that has no label yet, as is the case unless sides open one by one.
static void touch_changes(reach *view, const weft_call *call, bool widened) {
    const path_rule *rule = view->def.rule;
    view->touched.count = view->lost.count = 0;
    for (size_t k = 0; k < call->changed_count; k++) {
        weft_cell cell = call->changed[k];
        if (!update_facts(view, cell))
            continue;
        touch_cell(view, cell);
        if (rule->moves)
            touch_arrivals(view, cell);
        else if (widened || rule->way.by_sides)
            for (uint32_t side = 0; side < rule->way.links.side_count; side++)
                touch_cell(view, link_at(&rule->way.links, cell, side));
    }
}

void weft_reach_clear(reach *view) {
    memset(view->labels, 0xff, view->def.rule->way.node_count * sizeof *view->labels);
}

void weft_reach_fill(reach *view) {
    uint32_t count = view->def.rule->way.node_count;
    view->domains = map_domains(view->def.rule->map, view->store);
    view->touched.count = view->lost.count = 0;
    for (way_node node = 0; node < count; node++) {
        view->facts[node] = facts_of(view, node);
        if (view->facts[node] & SOURCE)
            (void)WEFT_PUSH(view->pool, view->touched, node);
    }
    weft_spend(view->store, count / 4);
    relabel(view, &view->touched);
}

void weft_reach_narrow(reach *view, const weft_call *call) {
    touch_changes(view, call, false);
    relabel(view, &view->touched);
}

void weft_reach_take_back(reach *view) {
    while (view->gained.count > 0) {
        labelled before = view->gained.items[--view->gained.count];
        view->labels[before.node] = before.label;
    }
}

bool weft_reach_widen(reach *view, const weft_call *call, size_t most_lost) {
    touch_changes(view, call, true);
    size_t next = 0;
    for (size_t direct = view->touched.count;
         next < view->touched.count && (next < direct || view->lost.count < most_lost); next++) {
        way_node node = view->touched.items[next], beyond[MOST_STEPS];
        uint32_t had = view->labels[node];
        if (had == WEFT_NONE || justified_label(view, node, had + 1) <= had)
            continue;
        view->labels[node] = WEFT_NONE;
        (void)WEFT_PUSH(view->pool, view->lost, node);
        label_range higher = {had + 1, WEFT_NONE - 1};
        for (size_t k = list_joined(view, node, true, higher, beyond); k-- > 0;)
            (void)WEFT_PUSH(view->pool, view->touched, beyond[k]);
    }
    weft_spend(view->store, view->lost.count);
    relabel(view, &view->lost);
    return next == view->touched.count;
}
