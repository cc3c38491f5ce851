// Compiles the overlapping model. The values are the patterns as learnt, then their twins for each
// tile that is like another, then stand-ins for the tiles that none of those show.
#include <string.h>

#include "compiler.h"

// A pattern, and the tile that it shows at its top left. A stand-in's pattern is WEFT_NONE.
typedef struct value_plan {
    uint32_t pattern;
    weft_tile tile;
} value_plan;

typedef WEFT_ARRAY(value_plan) value_plans;

static weft_tile top_left(const weft_tileset *tileset, uint32_t pattern) {
    return *(const uint16_t *)tileset->patterns.keys.items[pattern];
}

static bool plan_patterns(const compiler *job, value_plans *plans) {
    const weft_tileset *tileset = job->tileset;
    uint32_t learnt = (uint32_t)tileset->patterns.keys.count;
    for (uint32_t pattern = 0; pattern < learnt; pattern++)
        if (!WEFT_PUSH(job->scratch, *plans, (value_plan){pattern, top_left(tileset, pattern)}))
            return false;
    for (weft_tile tile = 0; tile < tileset->tiles.count; tile++) {
        const compiled_tile *twin = &tileset->tiles.items[tile];
        for (uint32_t pattern = 0; twin->base != tile && pattern < learnt; pattern++)
            if (plans->items[pattern].tile == twin->base &&
                !WEFT_PUSH(job->scratch, *plans, (value_plan){pattern, tile}))
                return false;
        if (plans->count > WEFT_MAX_PATTERNS)
            return weft_pool_fail(job->scratch, WEFT_ERROR_LIMIT,
                                  "too many patterns: tile \"%s\" repeats those of \"%s\", which "
                                  "makes %zu, and the limit is %d. Use fewer tiles that are like "
                                  "others, or a smaller pattern size",
                                  twin->name, tileset->tiles.items[twin->base].name, plans->count,
                                  WEFT_MAX_PATTERNS);
    }
    job->rules->patterns.count = (uint32_t)plans->count;
    return true;
}

static bool plan_stand_ins(const compiler *job, value_plans *plans) {
    weft_rules *rules = job->rules;
    uint16_t *stand_in = WEFT_NEW(rules->pool, uint16_t, rules->tile_count);
    if (!stand_in)
        return false;
    rules->patterns.stand_in = stand_in;
    for (weft_tile tile = 0; tile < rules->tile_count; tile++)
        stand_in[tile] = UINT16_MAX;
    for (size_t value = plans->count; value-- > 0;)
        stand_in[plans->items[value].tile] = (uint16_t)value;
    for (weft_tile tile = 0; tile < rules->tile_count; tile++) {
        if (stand_in[tile] != UINT16_MAX)
            continue;
        stand_in[tile] = (uint16_t)plans->count;
        if (!WEFT_PUSH(job->scratch, *plans, (value_plan){WEFT_NONE, tile}))
            return false;
    }
    return true;
}

static bool fill_values(compiler *job, const value_plans *plans) {
    const weft_tileset *tileset = job->tileset;
    pattern_rules *patterns = &job->rules->patterns;
    size_t cells = (size_t)patterns->size * patterns->size * patterns->depth;
    patterns->tiles = WEFT_NEW(job->rules->pool, uint16_t, cells * plans->count);
    if (!patterns->tiles || !weft_reserve_values(job, (uint32_t)plans->count))
        return false;
    for (uint32_t value = 0; value < plans->count; value++) {
        value_plan plan = plans->items[value];
        sightings seen = {0};
        if (plan.pattern != WEFT_NONE) {
            const pattern_traits *traits = &tileset->pattern_traits.items[plan.pattern];
            seen =
                traits->ground ? (sightings){traits->seen.count, .at_bottom = true} : traits->seen;
            memcpy(patterns->tiles + value * cells, tileset->patterns.keys.items[plan.pattern],
                   cells * sizeof *patterns->tiles);
        }
        if (!weft_set_value(job, value, tileset->tiles.items[plan.tile].first_pose, seen))
            return false;
    }
    return true;
}

// Numbers the part of each pattern that its neighbour on that side also covers.
static uint32_t *number_overlaps(const weft_rules *rules, weft_catalog *overlaps, uint32_t side) {
    size_t size = rules->patterns.size;
    size_t width = size - (side == WEFT_EAST || side == WEFT_WEST);
    size_t height = size - (side == WEFT_NORTH || side == WEFT_SOUTH);
    size_t depth = rules->patterns.depth - (side >= WEFT_UP);
    size_t first = side == WEFT_UP ? size * size : side == WEFT_SOUTH ? size : side == WEFT_EAST;
    uint32_t *keys = WEFT_NEW(overlaps->pool, uint32_t, rules->value_count);
    if (!keys)
        return NULL;
    for (uint32_t value = 0; value < rules->patterns.count; value++) {
        const uint16_t *tiles =
            rules->patterns.tiles + value * size * size * rules->patterns.depth + first;
        uint16_t part[WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE];
        for (size_t z = 0; z < depth; z++)
            for (size_t y = 0; y < height; y++)
                memcpy(part + (z * height + y) * width, tiles + (z * size + y) * size,
                       width * sizeof *part);
        keys[value] = weft_catalog_add(overlaps, part, width * height * depth * sizeof *part);
        if (keys[value] == WEFT_NONE)
            return NULL;
    }
    for (uint32_t value = rules->patterns.count; value < rules->value_count; value++)
        keys[value] = WEFT_NONE;
    return keys;
}

static bool fill_axis(compiler *job, uint32_t side) {
    weft_catalog overlaps = {.pool = job->scratch};
    const uint32_t *ahead = number_overlaps(job->rules, &overlaps, side);
    const uint32_t *behind =
        number_overlaps(job->rules, &overlaps, opposite_side(job->rules->grid, side));
    return ahead && behind && weft_side_from_keys(job, side, ahead, behind, overlaps.keys.count) &&
           weft_side_from_keys(job, opposite_side(job->rules->grid, side), behind, ahead,
                               overlaps.keys.count);
}

bool weft_compile_patterns(compiler *job) {
    if (job->tileset->pairs.count > 0 || job->tileset->links.count > 0)
        return weft_pool_fail(job->scratch, WEFT_ERROR_INPUT,
                              "pairs cannot be allowed or forbidden among patterns; change the "
                              "sample, or learn its neighbors instead");
    job->rules->patterns.size = job->tileset->pattern_size;
    bool cubes = job->rules->grid == WEFT_GRID_CUBE;
    job->rules->patterns.depth = cubes ? job->tileset->pattern_size : 1;
    value_plans plans = {0};
    return plan_patterns(job, &plans) && plan_stand_ins(job, &plans) && fill_values(job, &plans) &&
           fill_axis(job, WEFT_NORTH) && fill_axis(job, WEFT_EAST) &&
           (!cubes || fill_axis(job, WEFT_UP));
}
