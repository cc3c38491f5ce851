// Which values make for some tiles, and pushing the odds toward or away from them.
#include "pace.h"

enum { REACH = 3, ONE = 1 << 16, TOP_LEVEL = (1 << AFFINITY_BITS) - 1 };

// The top plane gets just over half of a push, and can take 15 doublings.
enum { UTMOST_PUSH = 28 * PUSH_UNIT };

// Adds to `next` the mean of `chances` over each value's partners on one side.
static void add_side(const side_rules *side, const uint32_t *chances, uint32_t *next) {
    for (uint32_t kind = 0; kind < side->class_count; kind++) {
        const uint32_t *partners = &side->partners.starts[kind];
        const uint32_t *members = &side->members.starts[kind];
        uint32_t sum = 0, count = partners[1] - partners[0];
        for (uint32_t k = partners[0]; k < partners[1]; k++)
            sum += chances[side->partners.items[k]];
        for (uint32_t k = members[0]; count > 0 && k < members[1]; k++)
            next[side->members.items[k]] += sum / count;
    }
}

// How much of a value is the tiles. A pattern's own cell is its corner, but choosing the pattern
// settles all its cells alike. Only in its own cell can it hold a tile that is like another.
static uint32_t content_of(const weft_rules *rules, const uint64_t *values, uint32_t value) {
    const pattern_rules *patterns = &rules->patterns;
    uint32_t cells = patterns->size * patterns->size * patterns->depth;
    uint32_t holding = weft_bits_has(values, value);
    if (cells == 0)
        return holding * ONE;
    for (size_t k = 1; value < patterns->count && k < cells; k++)
        holding +=
            weft_bits_has(values, patterns->stand_in[patterns->tiles[(size_t)value * cells + k]]);
    return holding * ONE / cells;
}

// A value's score is how often a short random walk from it, through values that fit, meets the
// tiles. `chances` and `next` are scratch.
static void score(const weft_rules *rules, const uint64_t *values, uint32_t *scores,
                  uint32_t *chances, uint32_t *next) {
    for (uint32_t value = 0; value < rules->value_count; value++)
        scores[value] = chances[value] = content_of(rules, values, value);
    for (int step = 0; step < REACH; step++) {
        memset(next, 0, rules->value_count * sizeof *next);
        for (uint32_t side = 0; side < rules->side_count; side++)
            add_side(&rules->sides[side], chances, next);
        for (uint32_t value = 0; value < rules->value_count; value++) {
            chances[value] = next[value] / WEFT_MAX(rules->side_count, 1);
            scores[value] += 2 * chances[value];
        }
    }
}

// The values with the highest score inside `values`, or with the lowest outside.
static const uint64_t *extremes(weft_map *map, const uint64_t *values, const uint32_t *scores,
                                bool inside) {
    uint64_t *found = new_values(map);
    uint32_t best = inside ? 0 : UINT32_MAX;
    for (uint32_t value = 0; value < map->rules->value_count; value++)
        if (weft_bits_has(values, value) == inside)
            best = inside ? WEFT_MAX(best, scores[value]) : WEFT_MIN(best, scores[value]);
    for (uint32_t value = 0; found && value < map->rules->value_count; value++)
        if (weft_bits_has(values, value) == inside && scores[value] == best)
            weft_bits_add(found, value);
    return found;
}

static void fill_plane(uint64_t *plane, int bit, const uint32_t *scores, uint32_t count) {
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t value = 0; value < count; value++) {
        least = WEFT_MIN(least, scores[value]);
        most = WEFT_MAX(most, scores[value]);
    }
    for (uint32_t value = 0, span = most - least; span > 0 && value < count; value++)
        if ((((scores[value] - least) * TOP_LEVEL + span / 2) / span >> bit) & 1)
            weft_bits_add(plane, value);
}

affinity weft_affinity_of(weft_map *map, const uint64_t *values) {
    size_t count = map->rules->value_count;
    affinity found = {0};
    uint32_t *scores = WEFT_NEW(map->pool, uint32_t, 3 * count);
    if (!scores)
        return found;
    score(map->rules, values, scores, scores + count, scores + 2 * count);
    found.nearest = extremes(map, values, scores, true);
    found.furthest = extremes(map, values, scores, false);
    for (int bit = 0; bit < AFFINITY_BITS; bit++) {
        uint64_t *plane = new_values(map);
        if (plane)
            fill_plane(plane, bit, scores, (uint32_t)count);
        found.planes[bit] = plane;
    }
    weft_release(map->pool, scores);
    return found;
}

// Exact at whole powers and linear between them, which feedback does not mind.
static uint32_t factor_of(int64_t push) {
    return (uint32_t)((PUSH_UNIT + push % PUSH_UNIT) << (push / PUSH_UNIT));
}

void weft_push_values(weft_odds *odds, const uint64_t *values, int64_t push) {
    weft_odds_scale(odds, values, factor_of(WEFT_MAX(push, 0)), factor_of(WEFT_MAX(-push, 0)));
}

void weft_affinity_push(const affinity *toward, weft_odds *odds, int64_t push) {
    push = WEFT_MIN(WEFT_MAX(push, -UTMOST_PUSH), UTMOST_PUSH);
    for (int bit = 0; push != 0 && bit < AFFINITY_BITS; bit++)
        weft_push_values(odds, toward->planes[bit], push * (1 << bit) / TOP_LEVEL);
}
