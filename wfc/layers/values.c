// Pairs the values of a new layer with those below, and gives each pair its weight and pattern.
#include <string.h>

#include <weft/bits.h>

#include "stacker.h"

enum { WHOLE_ODDS = 1 << 16 };

static bool only_stands_in(const weft_rules *rules, uint32_t value) {
    return rules->patterns.size > 0 && value >= rules->patterns.count;
}

static uint32_t first_value(const value_lists *lists, uint32_t pose) {
    return lists->items[lists->starts[pose]];
}

static void add_value(stacker *held, uint32_t pose, pairing value) {
    held->job.rules->value_pose[held->values.count] = (uint16_t)pose;
    held->values.items[held->values.count++] = value;
}

// Adds those values of a palette entry that only stand in, or else those that do not and are not
// the first on their value below.
static void add_values_of(stacker *held, uint32_t pose, bool stand_ins) {
    const value_lists *below = &held->below_values, *above = &held->above_values;
    pairing own = held->poses.items[pose];
    uint32_t listed = !stand_ins && pose == own.below;
    for (uint32_t n = above->starts[own.above] + listed; n < above->starts[own.above + 1]; n++)
        for (uint32_t k = below->starts[own.below]; k < below->starts[own.below + 1]; k++)
            if (only_stands_in(held->below, below->items[k]) == stand_ins)
                add_value(held, pose, (pairing){below->items[k], above->items[n]});
}

// Where neither side has patterns, this order makes each value the palette entry that it shows.
static void pair_values(stacker *held) {
    weft_rules *rules = held->job.rules;
    const weft_rules *below = held->below;
    for (uint32_t value = 0; value < below->value_count && !only_stands_in(below, value); value++) {
        uint32_t pose = below->value_pose[value];
        add_value(
            held, pose,
            (pairing){value, first_value(&held->above_values, held->poses.items[pose].above)});
    }
    for (uint32_t pose = 0; pose < rules->pose_count; pose++)
        add_values_of(held, pose, false);
    if (below->patterns.size > 0 || held->above->patterns.size > 0)
        rules->patterns.count = (uint32_t)held->values.count;
    for (uint32_t pose = 0; pose < rules->pose_count; pose++)
        add_values_of(held, pose, true);
}

// A stack has the odds of the value below, and if that weighs nothing only its share of those.
static uint32_t odds_of(const weft_rules *below, uint32_t value, double share) {
    uint32_t odds = below->last_odds ? below->last_odds[value] : WHOLE_ODDS;
    return below->weights[value] > 0 || share == 1 ? odds
           : odds == 0 || share == 0               ? 0
                                                   : WEFT_MAX((uint32_t)(odds * share), 1);
}

// The stacks on a value share its weight.
static bool share_weights(const stacker *held) {
    weft_rules *rules = held->job.rules;
    const double *below = held->below->weights, *above = held->above->weights;
    double *sums = WEFT_NEW(held->job.scratch, double, held->below->value_count);
    uint32_t *counts = WEFT_NEW(held->job.scratch, uint32_t, held->below->value_count);
    uint32_t *odds = WEFT_NEW(rules->pool, uint32_t, rules->value_count);
    if (!sums || !counts || !odds)
        return false;
    for (uint32_t value = 0; value < rules->value_count; value++) {
        pairing own = held->values.items[value];
        sums[own.below] += above[own.above] / WEFT_MAX_TILES;
        counts[own.below]++;
    }
    for (uint32_t value = 0; value < rules->value_count; value++) {
        pairing own = held->values.items[value];
        double share = sums[own.below] > 0 ? above[own.above] / WEFT_MAX_TILES / sums[own.below]
                                           : 1.0 / counts[own.below];
        rules->weights[value] = below[own.below] * share;
        odds[value] = odds_of(held->below, own.below, share);
        if (odds[value] != WHOLE_ODDS)
            rules->last_odds = odds;
    }
    return true;
}

// The rules have the patterns of the lowest layer. If only a higher one has any, values are no
// longer poses, which patterns of one cell say.
static bool copy_patterns(const stacker *held) {
    weft_rules *rules = held->job.rules;
    const pattern_rules *below = &held->below->patterns;
    pattern_rules *own = &rules->patterns;
    own->size = WEFT_MAX(below->size, 1);
    own->depth = WEFT_MAX(below->depth, 1);
    size_t cells = (size_t)own->size * own->size * own->depth;
    own->tiles = WEFT_NEW(rules->pool, uint16_t, cells * rules->value_count);
    own->stand_in = WEFT_NEW(rules->pool, uint16_t, rules->tile_count);
    if (!own->tiles || !own->stand_in)
        return false;
    for (uint32_t value = rules->value_count; value-- > 0;) {
        uint32_t lower = held->values.items[value].below;
        weft_tile tile = rules->poses[rules->value_pose[value]].pose.tile;
        if (below->size > 0)
            memcpy(own->tiles + value * cells, below->tiles + lower * cells,
                   cells * sizeof *own->tiles);
        else
            own->tiles[value] = (uint16_t)rules->tiles[tile].base;
        if (below->size == 0 || below->stand_in[held->tiles.items[tile].below] == lower)
            own->stand_in[tile] = (uint16_t)value;
    }
    return true;
}

static uint64_t *lift(const stacker *held, const uint64_t *below) {
    uint64_t *own = WEFT_NEW(held->job.rules->pool, uint64_t, weft_bits_words(held->values.count));
    for (size_t value = 0; own && value < held->values.count; value++)
        if (weft_bits_has(below, held->values.items[value].below))
            weft_bits_add(own, value);
    return own;
}

bool weft_stack_values(stacker *held) {
    weft_rules *rules = held->job.rules;
    const ground_rules *ground = &held->below->ground;
    uint64_t count = 0;
    for (size_t pose = 0; pose < held->poses.count; pose++)
        count += (uint64_t)list_length(&held->below_values, held->poses.items[pose].below) *
                 list_length(&held->above_values, held->poses.items[pose].above);
    if (!weft_check_stack_count(held, count, "tiles and patterns"))
        return false;
    rules->value_count = (uint32_t)count;
    rules->value_pose = WEFT_NEW(rules->pool, uint16_t, rules->value_count);
    rules->weights = WEFT_NEW(rules->pool, double, rules->value_count);
    if (!rules->value_pose || !rules->weights ||
        !WEFT_RESERVE(held->job.scratch, held->values, rules->value_count))
        return false;
    pair_values(held);
    if (ground->bottom)
        rules->ground = (ground_rules){lift(held, ground->bottom), lift(held, ground->above),
                                       ground->overhangs};
    return share_weights(held) && (rules->patterns.count == 0 || copy_patterns(held)) &&
           weft_pool_ok(rules->pool, NULL);
}
