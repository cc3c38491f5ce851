// Finds drawings that break the rules by themselves, which the search would try at every site.
#include "stamp.h"

static bool may_lie_beyond(const weft_map *map, const uint64_t *values, uint32_t side,
                           const uint64_t *others) {
    const side_rules *rules = &map->rules->sides[side];
    uint32_t tried = WEFT_NONE;
    WEFT_EACH_BIT (value, values, map->words) {
        uint32_t group = rules->class_of[value];
        for (uint32_t k = rules->partners.starts[group];
             group != tried && k < rules->partners.starts[group + 1]; k++)
            if (weft_bits_has(others, rules->partners.items[k]))
                return true;
        tried = group;
    }
    return false;
}

static bool fits_neighbors(const weft_map *map, const stamp_part *parts, size_t count,
                           const stamp_part *part) {
    for (uint32_t side = 0; side < map->rules->side_count; side++) {
        const stamp_part *other = weft_stamp_part_at(
            parts, count, point_plus(part->offset, offset_beyond(map->topology, side)));
        if (other && !may_lie_beyond(map, part->values, side, other->values))
            return false;
    }
    return true;
}

// A pattern holds base tiles, each of which stands for the tiles that are like it.
static bool shows_base(const weft_rules *rules, const uint64_t *values, weft_tile base) {
    for (weft_tile tile = base; tile < rules->tile_count; tile++)
        if (rules->tiles[tile].base == base &&
            weft_bits_has(values, rules->patterns.stand_in[tile]))
            return true;
    return false;
}

// A window with a blank in it may hang off the map, and so proves nothing.
static bool is_in_sample(const weft_map *map, const stamp_part *parts, size_t count,
                         const stamp_part *part) {
    const pattern_rules *patterns = &map->rules->patterns;
    const uint64_t *window[WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE * WEFT_MAX_PATTERN_SIZE];
    int32_t size = (int32_t)patterns->size, cells = (int32_t)pattern_cells(map);
    for (int32_t k = 0; k < cells; k++) {
        weft_point within = {k % size, k / size % size, k / size / size};
        const stamp_part *other =
            weft_stamp_part_at(parts, count, point_plus(part->offset, within));
        if (!other)
            return true;
        window[k] = other->values;
    }
    WEFT_EACH_BIT (value, part->values, map->words) {
        int32_t k = 0;
        while (
            value < patterns->count && k < cells &&
            shows_base(map->rules, window[k], patterns->tiles[value * (size_t)cells + (size_t)k]))
            k++;
        if (k == cells)
            return true;
    }
    return false;
}

const stamp_part *weft_stamp_misfit(const weft_map *map, const stamp_part *parts, size_t count) {
    for (const stamp_part *part = parts; part < parts + count; part++)
        if (!(map->rules->patterns.size > 0 ? is_in_sample : fits_neighbors)(map, parts, count,
                                                                             part))
            return part;
    return NULL;
}
