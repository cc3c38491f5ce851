// Keeps the neighbours of single layers fitting, where adjacency does not. That is everywhere for a
// layer that it leaves out, and for all higher layers in the margin of the lowest one's patterns.
#include <string.h>

#include "adjacency.h"

typedef struct layer_adjacency {
    const weft_map *map;
    links links;
    // A bit for each layer that is revised between all neighbours, and between those that are not
    // both anchors.
    uint32_t everywhere, in_margin;
    const uint64_t *anchors; // by cell
    // By layer, then value: the next value that has something else on the layer.
    const uint16_t *run_ends[WEFT_MAX_LAYERS];
} layer_adjacency;

typedef struct scratch {
    uint64_t *classes, *partners, *values;
    weft_cell swept; // how far a pass over all cells has come
    bool retracted;
} scratch;

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    // A layer may have as many values again that only stand in.
    scratch room = {.classes = WEFT_NEW(pool, uint64_t, 2 * WEFT_MAX_TILES / 64),
                    .partners = WEFT_NEW(pool, uint64_t, 2 * WEFT_MAX_TILES / 64),
                    .values = WEFT_NEW(pool, uint64_t, WEFT_MAX_TILES / 64)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &room, 1, sizeof room);
}

// Visits one value of a domain for each run that it has any of.
#define EACH_RUN(value, domain, rule, layer)                                                   \
    for (uint32_t value = weft_bits_next(domain, (rule)->map->words, 0); (value) != WEFT_NONE; \
         (value) = weft_bits_next(domain, (rule)->map->words, (rule)->run_ends[layer][value]))

// Finds the layer's values that fit beyond a side of a cell. Returns false once that is all.
static bool find_partners(const weft_call *call, uint32_t layer, weft_cell cell, uint32_t side) {
    const layer_adjacency *rule = call->data;
    const scratch *room = call->state;
    const stacked_layer *own = &rule->map->rules->layers[layer];
    const side_rules *beyond = &own->rules->sides[side];
    const uint64_t *domain = cell_domains(call) + cell * rule->map->words;
    uint32_t missing = own->rules->value_count;
    memset(room->classes, 0, weft_bits_words(missing) * sizeof *room->classes);
    memset(room->partners, 0, weft_bits_words(missing) * sizeof *room->partners);
    EACH_RUN (value, domain, rule, layer) {
        uint32_t kind = beyond->class_of[own->value_of[value]];
        if (weft_bits_has(room->classes, kind))
            continue;
        weft_bits_add(room->classes, kind);
        for (uint32_t k = beyond->partners.starts[kind]; k < beyond->partners.starts[kind + 1];
             k++) {
            missing -= !weft_bits_has(room->partners, beyond->partners.items[k]);
            weft_bits_add(room->partners, beyond->partners.items[k]);
        }
        if (missing == 0)
            return false;
    }
    return true;
}

static void remove_range(uint64_t *set, uint32_t first, uint32_t end) {
    for (; first < end; first = (first | 63) + 1) {
        uint64_t bits = UINT64_MAX << first % 64;
        set[first / 64] &= ~(end / 64 > first / 64 ? bits : bits & ~(UINT64_MAX << end % 64));
    }
}

static bool keep_partners(const weft_call *call, uint32_t layer, weft_cell cell, weft_cell cause) {
    const layer_adjacency *rule = call->data;
    const scratch *room = call->state;
    size_t words = rule->map->words;
    weft_bits_copy(room->values, cell_domains(call) + cell * words, words);
    EACH_RUN (value, room->values, rule, layer)
        if (!weft_bits_has(room->partners, rule->map->rules->layers[layer].value_of[value]))
            remove_range(room->values, value, rule->run_ends[layer][value]);
    return narrow_cell(call, cell, room->values, cause);
}

static bool revise(const weft_call *call, weft_cell cell, uint32_t side, weft_cell other) {
    const layer_adjacency *rule = call->data;
    bool inside = weft_bits_has(rule->anchors, cell) && weft_bits_has(rule->anchors, other);
    WEFT_EACH_BIT (layer, &(uint64_t){inside ? rule->everywhere : rule->in_margin}, 1) {
        weft_spend(call->store, 1 + rule->map->words / 32);
        if (side < rule->map->rules->layers[layer].rules->side_count &&
            find_partners(call, layer, cell, side) && !keep_partners(call, layer, other, cell))
            return false;
    }
    return true;
}

static bool revise_around(const weft_call *call, weft_cell cell, bool inwards_too) {
    const layer_adjacency *rule = call->data;
    for (uint32_t side = 0; side < rule->links.side_count; side++) {
        weft_cell other = link_at(&rule->links, cell, side);
        if (other != WEFT_NONE &&
            ((inwards_too &&
              !revise(call, other, links_of(&rule->links, cell)->backs[side], cell)) ||
             !revise(call, cell, side, other)))
            return false;
    }
    return true;
}

// On a full assignment, narrowing is checking.
static bool check(const weft_call *call) {
    for (weft_cell cell = 0; cell < ((const layer_adjacency *)call->data)->map->cell_count; cell++)
        if (!revise_around(call, cell, false))
            return false;
    return true;
}

static bool sweep(const weft_call *call) {
    const layer_adjacency *rule = call->data;
    scratch *room = call->state;
    for (room->swept = call->resumed ? room->swept : 0; room->swept < rule->map->cell_count;) {
        if (!revise_around(call, room->swept++, false))
            return false;
        if (!weft_spend(call->store, 1))
            return weft_pause(call->store);
    }
    return true;
}

static bool propagate(const weft_call *call) {
    scratch *room = call->state;
    bool retracted = room->retracted;
    room->retracted = false;
    if (call->from_scratch || call->resumed)
        return sweep(call);
    for (size_t k = 0; k < call->changed_count; k++)
        if (!revise_around(call, call->changed[k], retracted))
            return false;
    return true;
}

static void rebuild(const weft_call *call) {
    ((scratch *)call->state)->retracted = false;
}

static void retract(const weft_call *call) {
    ((scratch *)call->state)->retracted = true;
}

// The neighbour that is the cause has lost all that would fit.
static bool explain(const weft_call *call, const weft_deduction *deduction) {
    const weft_map *map = ((const layer_adjacency *)call->data)->map;
    const scratch *room = call->state;
    if (deduction->var == WEFT_NONE || deduction->cause >= map->cell_count)
        return false;
    weft_bits_range(room->values, map->words, 0, map->rules->value_count);
    weft_bits_minus(room->values, room->values, cell_domains(call) + deduction->cause * map->words,
                    map->words);
    weft_because_lost(call->store, call->first + deduction->cause, room->values);
    return true;
}

static const weft_propagator propagator = {
    .name = "the rules for neighbours in a layer",
    .reason = "these tiles cannot be neighbours",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .retract = retract,
    .explain = explain,
    .wants_changes = true,
    .exact = true,
};

static const uint16_t *find_runs(weft_map *map, const uint16_t *value_of) {
    uint32_t count = map->rules->value_count;
    uint16_t *ends = WEFT_NEW(map->pool, uint16_t, count);
    for (uint32_t next = count; ends && next > 0; next--)
        ends[next - 1] =
            next < count && value_of[next] == value_of[next - 1] ? ends[next] : (uint16_t)next;
    return ends;
}

static const uint64_t *find_anchors(weft_map *map) {
    uint64_t *anchors = WEFT_NEW(map->pool, uint64_t, weft_bits_words(map->cell_count));
    for (weft_cell cell = 0; anchors && cell < map->cell_count; cell++)
        if (is_anchor(map, cell))
            weft_bits_add(anchors, cell);
    return anchors;
}

void weft_post_layer_adjacency(weft_map *map) {
    const weft_rules *rules = map->rules;
    const weft_topology *topology = map->topology;
    layer_adjacency rule = {.map = map};
    rule.in_margin = rule.everywhere = has_loose_adjacency(map) ? rules->loose_layers : 0;
    for (uint32_t layer = 1; rules->patterns.size > 1 && layer < rules->layer_count; layer++)
        rule.in_margin |= (uint32_t)!weft_rules_are_free(rules->layers[layer].rules) << layer;
    if (rule.in_margin == 0)
        return;
    weft_links_build(&rule.links, map->pool, topology,
                     topology->graph ? topology->side_count : rules->side_count,
                     (cell_range){topology->size, NULL});
    rule.anchors = find_anchors(map);
    WEFT_EACH_BIT (layer, &(uint64_t){rule.in_margin}, 1)
        rule.run_ends[layer] = find_runs(map, rules->layers[layer].value_of);
    weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}
