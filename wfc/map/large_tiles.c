// Tells which of the values that a constraint selects are pieces of large tiles.
#include "large_tiles.h"

bool weft_is_named(const weft_rules *rules, uint32_t pose, uint32_t layer, weft_names names) {
    weft_tile number = piece_of(rules, pose, layer)->pose.tile;
    const compiled_tile *tile = &rules_of_layer(rules, layer)->tiles[number];
    for (; names && *names; names++)
        if (strcmp(*names, tile->name) == 0 || is_among_words(*names, tile->tags) ||
            (layer > 0 && number != rules->layers[layer].empty &&
             strcmp(*names, rules->layers[layer].name) == 0))
            return true;
    return false;
}

static const large_piece *piece_on(const weft_rules *rules, uint32_t pose, uint32_t layer) {
    return large_piece_of(rules_of_layer(rules, layer), pose_on_layer(rules, pose, layer));
}

uint32_t weft_widest_tile(const weft_rules *rules) {
    int32_t widest = 1;
    for (uint32_t layer = 0; layer < count_layers(rules); layer++)
        for (uint32_t pose = 0; pose < rules_of_layer(rules, layer)->pose_count; pose++) {
            weft_point size = weft_rules_piece(rules_of_layer(rules, layer), pose).size;
            widest = WEFT_MAX(widest, weft_grid_is_hex(rules->grid) ? size.x + size.y - 1
                                                                    : WEFT_MAX(size.x, size.y));
        }
    return (uint32_t)widest;
}

// Whoever names one piece by itself means that cell.
static bool counts(const weft_rules *rules, uint32_t pose, weft_names tiles) {
    bool is_part = false;
    for (uint32_t layer = 0; layer < count_layers(rules); layer++) {
        if (!weft_is_named(rules, pose, layer, tiles))
            continue;
        const large_piece *piece = piece_on(rules, pose, layer);
        weft_tile tile = piece_of(rules, pose, layer)->pose.tile;
        if (!piece || piece->part.index == 0 ||
            is_among_words(rules_of_layer(rules, layer)->tiles[tile].name, tiles))
            return true;
        is_part = true;
    }
    return !is_part;
}

const uint64_t *weft_counted_values(weft_map *map, weft_names tiles, const uint64_t *values) {
    if (!values || !has_large_tiles(map->rules))
        return values;
    uint64_t *counted = new_values(map);
    if (!counted)
        return NULL;
    WEFT_EACH_BIT (value, values, map->words)
        if (counts(map->rules, map->rules->value_pose[value], tiles))
            weft_bits_add(counted, value);
    return weft_bits_equal(counted, values, map->words) ? values : counted;
}

const large_piece *const *weft_pieces_by_value(weft_map *map, weft_names tiles, weft_names others) {
    const weft_rules *rules = map->rules;
    const large_piece **pieces = has_large_tiles(rules)
                                     ? WEFT_NEW(map->pool, const large_piece *, rules->value_count)
                                     : NULL;
    bool found = false;
    for (uint32_t value = 0; pieces && value < rules->value_count; value++)
        for (uint32_t layer = 0, pose = rules->value_pose[value]; layer < count_layers(rules);
             layer++)
            if (piece_on(rules, pose, layer) && (weft_is_named(rules, pose, layer, tiles) ||
                                                 weft_is_named(rules, pose, layer, others))) {
                pieces[value] = piece_on(rules, pose, layer);
                found = true;
            }
    return found ? pieces : NULL;
}
