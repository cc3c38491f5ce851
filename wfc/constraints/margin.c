// The margin of an overlapping map: the cells along its far edges and its holes, where no pattern
// fits. Each shows the tile that the nearest patterns, its anchors, have there.
#include <stdlib.h>

#include "../map/map_data.h"

// A cell, and where to look up what a pattern at its anchor says of it.
typedef struct tie {
    weft_cell cell, anchor;
    const uint16_t *tiles;
    size_t stride;
} tie;

typedef struct margin {
    const weft_map *map;
    WEFT_ARRAY(tie) ties;    // in order of their anchors
    tie *by_cell;            // the same, in order of their cells
    const uint64_t *rim;     // by cell: those that a tie holds at either end
    const uint16_t *base_of; // by value: the tile that patterns know it by
} margin;

typedef struct scratch {
    uint64_t *values;
    uint8_t *wanted; // by tile; all 0 between calls
    bool retracted;  // an anchor may be wider than its margin allows
} scratch;

static void *create(const weft_call *call) {
    const weft_map *map = ((const margin *)call->data)->map;
    weft_pool *pool = weft_store_pool(call->store);
    scratch room = {.values = WEFT_NEW(pool, uint64_t, map->words),
                    .wanted = WEFT_NEW(pool, uint8_t, map->rules->tile_count)};
    return weft_pool_error(pool) ? NULL : weft_copy(pool, &room, 1, sizeof room);
}

static const uint64_t *domain_at(const weft_call *call, weft_cell cell) {
    return weft_view_of(call->store, call->first + cell).bits;
}

// Marks the tiles that a margin cell may still show, and returns their number.
static size_t mark_wanted(const weft_call *call, weft_cell cell) {
    const margin *rule = call->data;
    const scratch *room = call->state;
    const uint64_t *domain = domain_at(call, cell);
    size_t count = 0;
    WEFT_EACH_BIT (value, domain, rule->map->words) {
        count += !room->wanted[rule->base_of[value]];
        room->wanted[rule->base_of[value]] = true;
    }
    return count;
}

// Keeps the margin cell's values that some pattern of the anchor shows.
static bool follow_anchor(const weft_call *call, tie tied) {
    const margin *rule = call->data;
    const scratch *room = call->state;
    size_t words = rule->map->words, missing = mark_wanted(call, tied.cell);
    const uint64_t *patterns = domain_at(call, tied.anchor), *domain = domain_at(call, tied.cell);
    WEFT_EACH_BIT (pattern, patterns, words) {
        uint8_t *wanted = &room->wanted[tied.tiles[pattern * tied.stride]];
        missing -= *wanted;
        *wanted = false;
        if (missing == 0)
            return true;
    }
    weft_bits_copy(room->values, domain, words);
    WEFT_EACH_BIT (value, domain, words)
        if (room->wanted[rule->base_of[value]])
            weft_bits_remove(room->values, value);
    WEFT_EACH_BIT (value, domain, words)
        room->wanted[rule->base_of[value]] = false;
    return narrow_cell(call, tied.cell, room->values, tied.anchor);
}

// Keeps the anchor's patterns that show something that the margin cell still may.
static bool follow_margin(const weft_call *call, tie tied) {
    const margin *rule = call->data;
    const scratch *room = call->state;
    size_t words = rule->map->words;
    const uint64_t *patterns = domain_at(call, tied.anchor), *domain = domain_at(call, tied.cell);
    mark_wanted(call, tied.cell);
    weft_bits_copy(room->values, patterns, words);
    WEFT_EACH_BIT (pattern, patterns, words)
        if (!room->wanted[tied.tiles[pattern * tied.stride]])
            weft_bits_remove(room->values, pattern);
    WEFT_EACH_BIT (value, domain, words)
        room->wanted[rule->base_of[value]] = false;
    return narrow_cell(call, tied.anchor, room->values, tied.cell);
}

typedef bool tie_rule(const weft_call *call, tie tied);

// The first of the ties that has this anchor, or else this cell, or a later one.
static size_t first_tie(const tie *ties, size_t count, weft_cell cell, bool by_anchor) {
    size_t first = 0;
    while (first < count) {
        size_t middle = first + (count - first) / 2;
        if ((by_anchor ? ties[middle].anchor : ties[middle].cell) < cell)
            first = middle + 1;
        else
            count = middle;
    }
    return first;
}

static bool follow_ties(const weft_call *call, weft_cell anchor, tie_rule *follow) {
    const margin *rule = call->data;
    const tie *ties = rule->ties.items;
    weft_spend(call->store, 1);
    for (size_t k = first_tie(ties, rule->ties.count, anchor, true);
         k < rule->ties.count && ties[k].anchor == anchor; k++)
        if (!follow(call, ties[k]))
            return false;
    return true;
}

static bool revise_both_ways(const weft_call *call, weft_cell anchor) {
    return follow_ties(call, anchor, follow_margin) && follow_ties(call, anchor, follow_anchor);
}

static bool revise(const weft_call *call, weft_cell cell, bool retracted) {
    const margin *rule = call->data;
    const tie *ties = rule->by_cell;
    for (size_t k = first_tie(ties, rule->ties.count, cell, false);
         k < rule->ties.count && ties[k].cell == cell; k++)
        if (!revise_both_ways(call, ties[k].anchor))
            return false;
    if (!is_anchor(rule->map, cell))
        return true;
    return retracted ? revise_both_ways(call, cell) : follow_ties(call, cell, follow_anchor);
}

static bool check(const weft_call *call) {
    const margin *rule = call->data;
    for (size_t k = 0; k < rule->ties.count; k++) {
        tie tied = rule->by_cell[k];
        size_t pattern = value_at(call, tied.anchor);
        if (pattern >= rule->map->rules->patterns.count ||
            tied.tiles[pattern * tied.stride] != rule->base_of[value_at(call, tied.cell)])
            return conflict_at(call, tied.cell, NULL);
    }
    return true;
}

static bool revise_all(const weft_call *call) {
    const margin *rule = call->data;
    for (size_t k = 0; k < rule->ties.count; k++)
        if (!revise_both_ways(call, rule->by_cell[k].anchor))
            return false;
    return true;
}

static bool propagate(const weft_call *call) {
    const margin *rule = call->data;
    scratch *room = call->state;
    bool retracted = room->retracted;
    room->retracted = false;
    if (call->from_scratch)
        return revise_all(call);
    for (const uint32_t *cell = call->changed; cell < call->changed + call->changed_count; cell++)
        if (weft_bits_has(rule->rim, *cell) && !revise(call, *cell, retracted))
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
    .name = "the patterns along the edge",
    .check = check,
    .propagate = propagate,
    .create = create,
    .rebuild = rebuild,
    .retract = retract,
    .wants_changes = true,
    .exact = true,

    .knows_levels = true,
};

// A neighbouring anchor that also covers a cell agrees with this one on it, and needs no tie.
static void tie_anchor(weft_map *map, margin *rule, weft_cell anchor) {
    const pattern_rules *patterns = &map->rules->patterns;
    weft_point at = weft_topology_point(map->topology, anchor);
    uint32_t size = patterns->size;
    uint32_t width = is_anchor(map, weft_pattern_cell(map, at, 1)) ? 1 : size;
    uint32_t height = is_anchor(map, weft_pattern_cell(map, at, size)) ? 1 : size;
    uint32_t depth = is_anchor(map, weft_pattern_cell(map, at, size * size)) ? 1 : patterns->depth;
    for (uint32_t k = 1; k < width * height * depth; k++) {
        uint32_t offset = (k / width / height * size + k / width % height) * size + k % width;
        tie tied = {weft_pattern_cell(map, at, offset), anchor, patterns->tiles + offset,
                    pattern_cells(map)};
        if (tied.cell != WEFT_NONE)
            (void)WEFT_PUSH(map->pool, rule->ties, tied);
    }
}

static void tie_anchors(weft_map *map, margin *rule, region anchors) {
    weft_point extent = map->anchors.extent;
    EACH_CELL (anchor, anchors) {
        weft_point at = weft_topology_point(map->topology, anchor);
        bool inside = at.x + 1 < extent.x && at.y + 1 < extent.y &&
                      (map->rules->patterns.depth == 1 || at.z + 1 < extent.z);
        if (!inside || map->anchors.members)
            tie_anchor(map, rule, anchor);
    }
}

static int compare_cells(const void *a, const void *b) {
    const tie *first = a, *second = b;
    if (first->cell != second->cell)
        return first->cell < second->cell ? -1 : 1;
    return (first->anchor > second->anchor) - (first->anchor < second->anchor);
}

static bool describe(weft_map *map, margin *rule, region anchors) {
    const weft_rules *rules = map->rules;
    uint64_t *rim = WEFT_NEW(map->pool, uint64_t, map->cell_count / 64 + 1);
    uint16_t *base_of = WEFT_NEW(map->pool, uint16_t, rules->value_count);
    *rule = (margin){.map = map, .rim = rim, .base_of = base_of};
    tie_anchors(map, rule, anchors);
    if (weft_pool_error(map->pool) || rule->ties.count == 0)
        return false;
    for (uint32_t value = 0; value < rules->value_count; value++)
        base_of[value] =
            (uint16_t)rules->tiles[rules->poses[rules->value_pose[value]].pose.tile].base;
    for (size_t k = 0; k < rule->ties.count; k++) {
        weft_bits_add(rim, rule->ties.items[k].cell);
        weft_bits_add(rim, rule->ties.items[k].anchor);
    }
    rule->by_cell = weft_copy(map->pool, rule->ties.items, rule->ties.count, sizeof(tie));
    if (rule->by_cell)
        qsort(rule->by_cell, rule->ties.count, sizeof(tie), compare_cells);
    return rule->by_cell != NULL;
}

// Anchors hold patterns, and the margin the values that stand in for tiles.
static void post_kinds_of_value(weft_map *map, region anchors, region margin_cells) {
    const weft_rules *rules = map->rules;
    uint64_t *patterns = new_values(map), *stand_ins = new_values(map);
    if (!patterns || !stand_ins)
        return;
    weft_bits_range(patterns, map->words, 0, rules->patterns.count);
    for (uint32_t value = 0; margin_cells.cell_count > 0 && value < rules->value_count; value++)
        if (is_stand_in(rules, value))
            weft_bits_add(stand_ins, value);
    if (rules->patterns.count < rules->value_count)
        weft_post_allowed(map, anchors, patterns, "the sample's patterns");
    if (margin_cells.cell_count > 0)
        weft_post_allowed(map, margin_cells, stand_ins, "the sample's tiles");
}

static bool is_in_margin(const weft_map *map, weft_cell cell, const void *data) {
    (void)data;
    return !is_anchor(map, cell);
}

void weft_post_margin(weft_map *map) {
    weft_point whole = map->topology->size;
    region anchors = {0}, cells = {0};
    if (map->rules->patterns.size == 0 ||
        !weft_region_anchors(map, (weft_point){0},
                             map->anchors.members ? whole : map->anchors.extent, &anchors) ||
        !weft_region_of(map, NULL, &cells) ||
        !weft_region_where(map, cells, is_in_margin, NULL, &cells))
        return;
    EACH_CELL (cell, cells)
        weft_model_defer(map->model, map->first + cell);
    post_kinds_of_value(map, anchors, cells);
    // Beside a hole a cell may have several anchors, and what one says of it concerns the others.
    weft_propagator *kind = weft_copy(map->pool, &propagator, 1, sizeof propagator);
    margin rule = {0};
    if (!kind || !describe(map, &rule, anchors))
        return;
    kind->idempotent = !map->anchors.members;
    weft_map_post(map, kind, &rule, sizeof rule, WEFT_WAKE_ON_CHANGE);
}
