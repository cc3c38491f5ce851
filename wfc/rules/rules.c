// Questions about compiled rules. An index that is out of range gets an answer that means nothing
// is there.
#include <weft/bits.h>

#include "source.h"

weft_grid weft_rules_grid(const weft_rules *rules) {
    return rules->grid;
}

uint32_t weft_rules_pattern_size(const weft_rules *rules) {
    return rules->patterns.size;
}

size_t weft_rules_tile_count(const weft_rules *rules) {
    return rules->tile_count;
}

const char *weft_rules_tile_name(const weft_rules *rules, weft_tile tile) {
    return tile < rules->tile_count ? rules->tiles[tile].name : NULL;
}

weft_names weft_rules_tile_tags(const weft_rules *rules, weft_tile tile) {
    return tile < rules->tile_count ? rules->tiles[tile].tags : NULL;
}

weft_tile weft_rules_tile_base(const weft_rules *rules, weft_tile tile) {
    return tile < rules->tile_count ? rules->tiles[tile].base : WEFT_NONE;
}

size_t weft_rules_pose_count(const weft_rules *rules) {
    return rules->pose_count;
}

weft_pose weft_rules_pose(const weft_rules *rules, uint32_t index) {
    return index < rules->pose_count ? rules->poses[index].pose : (weft_pose){.tile = WEFT_NONE};
}

uint32_t weft_rules_find_pose(const weft_rules *rules, weft_pose pose) {
    return pose.tile < rules->tile_count
               ? rules->tiles[pose.tile].pose_of[transform_of(rules->grid, pose)]
               : WEFT_NONE;
}

weft_names weft_rules_socket(const weft_rules *rules, uint32_t pose, uint32_t side) {
    return pose < rules->pose_count && side < rules->side_count ? rules->poses[pose].sockets[side]
                                                                : NULL;
}

uint32_t weft_rules_lane(const weft_rules *rules, uint32_t pose, uint32_t side) {
    return pose < rules->pose_count && side < WEFT_MAX_SIDES ? rules->poses[pose].lane_of[side] : 0;
}

size_t weft_rules_value_count(const weft_rules *rules) {
    return rules->value_count;
}

uint32_t weft_rules_value_pose(const weft_rules *rules, uint32_t value) {
    return value < rules->value_count ? rules->value_pose[value] : WEFT_NONE;
}

double weft_rules_value_weight(const weft_rules *rules, uint32_t value) {
    return value < rules->value_count ? rules->weights[value] : 0;
}

uint32_t weft_rules_side_count(const weft_rules *rules) {
    return rules->side_count;
}

bool weft_rules_fit(const weft_rules *rules, uint32_t value, uint32_t side, uint32_t other) {
    if (value >= rules->value_count || side >= rules->side_count)
        return false;
    const value_lists *partners = &rules->sides[side].partners;
    const uint32_t *bounds = &partners->starts[rules->sides[side].class_of[value]];
    uint32_t low = bounds[0];
    for (uint32_t high = bounds[1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (partners->items[middle] < other)
            low = middle + 1;
        else
            high = middle;
    }
    return low < bounds[1] && partners->items[low] == other;
}

bool weft_rules_select(const weft_rules *rules, weft_names tiles, uint64_t *values,
                       weft_error *error) {
    uint64_t chosen[WEFT_MAX_TILES / 64];
    if (!weft_choose_tiles(rules->tiles, rules->tile_count, tiles, chosen, error))
        return false;
    memset(values, 0, weft_bits_words(rules->value_count) * sizeof *values);
    for (uint32_t value = 0; value < rules->value_count; value++)
        if (weft_bits_has(chosen, rules->poses[rules->value_pose[value]].pose.tile))
            weft_bits_add(values, value);
    return true;
}
