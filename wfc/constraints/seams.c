// Where the lowest layer has patterns, adjacency leaves out the margin of the map. The layers above
// must fit there too, across each *seam*: a pair of neighbours that are not both anchors.
#include <string.h>

#include "../map/map_data.h"

// A cell with more values than this is dear to read, and seldom rules anything out.
enum { MOST_VALUES = 128 };

typedef struct seams {
    const weft_map *map;
    links links;
    const uint8_t *sides; // by cell: a bit for each side that is a seam
    uint32_t layers;      // a bit for each that does not allow everything
} seams;

typedef struct scratch {
    uint64_t *classes, *partners, *values; // each with room for any layer's
    bool retracted;
} scratch;

static void *create(const weft_call *call) {
    weft_pool *pool = weft_store_pool(call->store);
    scratch room = {.classes = WEFT_NEW(pool, uint64_t, WEFT_MAX_TILES / 32),
                    .partners = WEFT_NEW(pool, uint64_t, WEFT_MAX_TILES / 32),
                    .values = WEFT_NEW(pool, uint64_t, WEFT_MAX_TILES / 64)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &room, 1, sizeof room);
}

static void find_partners(const weft_call *call, const stacked_layer *layer, const uint64_t *domain,
                          uint32_t side) {
    const scratch *room = call->state;
    const side_rules *beyond = &layer->rules->sides[side];
    size_t words = weft_bits_words(layer->rules->value_count);
    memset(room->classes, 0, words * sizeof *room->classes);
    memset(room->partners, 0, words * sizeof *room->partners);
    WEFT_EACH_BIT (value, domain, ((const seams *)call->data)->map->words)
        weft_bits_add(room->classes, beyond->class_of[layer->value_of[value]]);
    WEFT_EACH_BIT (kind, room->classes, words)
        for (uint32_t k = beyond->partners.starts[kind]; k < beyond->partners.starts[kind + 1]; k++)
            weft_bits_add(room->partners, beyond->partners.items[k]);
}

// Keeps the values beyond a side that fit, layer by layer, with some value of the cell.
static bool revise(const weft_call *call, weft_cell cell, uint32_t side) {
    const seams *rule = call->data;
    const scratch *room = call->state;
    size_t words = rule->map->words;
    weft_cell other = link_at(&rule->links, cell, side);
    const uint64_t *domain = cell_domains(call) + cell * words;
    weft_spend(call->store, 1 + words / 8);
    if (weft_bits_count(domain, words) > MOST_VALUES)
        return true;
    weft_bits_copy(room->values, cell_domains(call) + other * words, words);
    WEFT_EACH_BIT (number, &(uint64_t){rule->layers}, 1) {
        const stacked_layer *layer = &rule->map->rules->layers[number];
        if (side >= layer->rules->side_count)
            continue;
        find_partners(call, layer, domain, side);
        WEFT_EACH_BIT (value, room->values, words)
            if (!weft_bits_has(room->partners, layer->value_of[value]))
                weft_bits_remove(room->values, value);
    }
    return narrow_cell(call, other, room->values, cell);
}

static bool revise_around(const weft_call *call, weft_cell cell, bool inwards_too) {
    const seams *rule = call->data;
    WEFT_EACH_BIT (side, &(uint64_t){rule->sides[cell]}, 1)
        if ((inwards_too && !revise(call, link_at(&rule->links, cell, side),
                                    opposite_side(rule->map->rules->grid, side))) ||
            !revise(call, cell, side))
            return false;
    return true;
}

// On a full assignment, narrowing is checking.
static bool revise_all(const weft_call *call) {
    for (weft_cell cell = 0; cell < ((const seams *)call->data)->map->cell_count; cell++)
        if (!revise_around(call, cell, false))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    scratch *room = call->state;
    bool retracted = room->retracted;
    room->retracted = false;
    if (call->from_scratch)
        return revise_all(call);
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

static const weft_propagator propagator = {
    .name = "the layers along the edge",
    .reason = "these tiles cannot be neighbours",
    .check = revise_all,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .retract = retract,
    .wants_changes = true,
    .exact = true,
};

static const uint8_t *find_seams(weft_map *map, const links *all) {
    uint8_t *sides = WEFT_NEW(map->pool, uint8_t, map->cell_count);
    for (weft_cell cell = 0; sides && cell < map->cell_count; cell++)
        for (uint32_t side = 0; side < all->side_count; side++) {
            weft_cell other = link_at(all, cell, side);
            if (other != WEFT_NONE && !(is_anchor(map, cell) && is_anchor(map, other)))
                sides[cell] |= (uint8_t)(1U << side);
        }
    return sides;
}

void weft_post_seams(weft_map *map) {
    const weft_rules *rules = map->rules;
    seams rule = {.map = map};
    for (uint32_t layer = 1; rules->patterns.size > 1 && layer < rules->layer_count; layer++)
        rule.layers |= (uint32_t)!weft_rules_are_free(rules->layers[layer].rules) << layer;
    if (rule.layers == 0 ||
        !weft_links_build(&rule.links, map->pool, map->topology, rules->side_count,
                          (cell_range){map->topology->size, NULL}))
        return;
    rule.sides = find_seams(map, &rule.links);
    weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}
