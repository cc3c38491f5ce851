// Works out which stacks may be neighbours: those whose tiles may be on every layer.
#include <string.h>

#include <weft/bits.h>

#include "stacker.h"

// The rules below, or those of the new layer.
typedef struct factor {
    const weft_rules *rules;
    uint32_t side_count; // beyond any further side, anything fits
    bool is_above;
    uint64_t *partners; // room for a set of its values
} factor;

static uint32_t value_in(const factor *part, pairing value) {
    return part->is_above ? value.above : value.below;
}

static uint32_t class_in(const factor *part, uint32_t side, pairing value) {
    return side < part->side_count ? part->rules->sides[side].class_of[value_in(part, value)] : 0;
}

static void find_partners(const factor *part, uint32_t side, uint32_t kind) {
    size_t words = weft_bits_words(part->rules->value_count);
    bool is_free = side >= part->side_count;
    weft_bits_range(part->partners, words, 0, is_free ? part->rules->value_count : 0);
    if (is_free)
        return;
    const value_lists *lists = &part->rules->sides[side].partners;
    for (uint32_t k = lists->starts[kind]; k < lists->starts[kind + 1]; k++)
        weft_bits_add(part->partners, lists->items[k]);
}

// Adds the partners of a pair of classes to `sets`, and returns their number there.
static uint32_t add_partners(const stacker *held, const factor *parts, uint32_t side,
                             pairing classes, weft_catalog *sets) {
    uint64_t set[WEFT_MAX_TILES / 64] = {0};
    find_partners(&parts[0], side, classes.below);
    find_partners(&parts[1], side, classes.above);
    for (size_t value = 0; value < held->values.count; value++)
        if (weft_bits_has(parts[0].partners, held->values.items[value].below) &&
            weft_bits_has(parts[1].partners, held->values.items[value].above))
            weft_bits_add(set, value);
    return weft_catalog_add(sets, set, weft_bits_words(held->values.count) * sizeof *set);
}

static bool fill_side(const stacker *held, weft_rules *rules, const factor *parts, uint32_t side,
                      uint32_t *class_of) {
    weft_catalog known = {.pool = held->job.scratch}, sets = {.pool = held->job.scratch};
    for (size_t value = 0; value < held->values.count; value++) {
        pairing own = held->values.items[value];
        pairing classes = {class_in(&parts[0], side, own), class_in(&parts[1], side, own)};
        uint32_t *number = weft_catalog_at(&known, &classes, sizeof classes);
        if (number && *number == WEFT_NONE)
            *number = add_partners(held, parts, side, classes, &sets);
        if (!number || *number == WEFT_NONE)
            return false;
        class_of[value] = *number;
    }
    return weft_side_from_classes(&(compiler){.rules = rules}, side, class_of, &sets);
}

static factor factor_of(const stacker *held, const weft_rules *rules, bool is_above) {
    return (factor){rules, rules->side_count, is_above,
                    WEFT_NEW(held->job.scratch, uint64_t, weft_bits_words(rules->value_count))};
}

static bool fill_sides(const stacker *held, weft_rules *rules, const factor *parts) {
    uint32_t *class_of = WEFT_NEW(held->job.scratch, uint32_t, rules->value_count);
    bool ok = weft_pool_ok(held->job.scratch, NULL);
    rules->side_count = WEFT_MAX(held->below->side_count, held->above->side_count);
    rules->matched = true; // until a side shows otherwise
    memset(rules->sides, 0, sizeof rules->sides);
    for (uint32_t side = 0; ok && side < rules->side_count; side++)
        ok = fill_side(held, rules, parts, side, class_of);
    return ok;
}

bool weft_stack_sides(stacker *held) {
    weft_rules *rules = held->job.rules;
    factor parts[] = {factor_of(held, held->below, false), factor_of(held, held->above, true)};
    if (!fill_sides(held, rules, parts))
        return false;
    parts[0].rules = held->below->loose ? held->below->loose : held->below;
    parts[1].side_count = held->above->matched ? held->above->side_count : 0;
    if (rules->matched || !parts[0].rules->matched)
        return true;
    weft_rules *loose = weft_copy(rules->pool, rules, 1, sizeof *rules);
    rules->loose = loose;
    rules->loose_layers = held->below->loose_layers | (uint32_t)!held->above->matched
                                                          << count_layers(held->below);
    return loose && fill_sides(held, loose, parts);
}
