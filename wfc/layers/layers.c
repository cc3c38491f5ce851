// Questions about the layers of rules.
#include "layers.h"

size_t weft_rules_layer_count(const weft_rules *rules) {
    return count_layers(rules);
}

const char *weft_rules_layer_name(const weft_rules *rules, size_t layer) {
    return layer < rules->layer_count ? rules->layers[layer].name : NULL;
}

const weft_rules *weft_rules_layer(const weft_rules *rules, size_t layer) {
    return layer < count_layers(rules) ? rules_of_layer(rules, (uint32_t)layer) : NULL;
}

weft_tile weft_rules_layer_empty(const weft_rules *rules, size_t layer) {
    return layer < rules->layer_count ? rules->layers[layer].empty : WEFT_NONE;
}

uint32_t weft_rules_layer_pose(const weft_rules *rules, uint32_t pose, size_t layer) {
    return pose < rules->pose_count && layer < count_layers(rules)
               ? pose_on_layer(rules, pose, (uint32_t)layer)
               : WEFT_NONE;
}

bool weft_rules_are_free(const weft_rules *rules) {
    for (const side_rules *side = rules->sides; side < rules->sides + rules->side_count; side++)
        if (side->class_count > 1 || side->partners.starts[1] < rules->value_count)
            return false;
    return true;
}

bool weft_is_hidden(const weft_rules *rules, uint32_t pose, uint32_t layer, const char *word) {
    while (++layer < rules->layer_count)
        if (is_among_words(word,
                           rules->layers[layer].hides[piece_of(rules, pose, layer)->pose.tile]))
            return true;
    return false;
}
