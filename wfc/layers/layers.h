// The layers of stacked rules, for the rest of the adapter.
//
// Stacked rules look like those of their lowest layer with tiles added that are `like` its own. The
// first stack on each tile, pose and pattern has the number of that, and the others follow.
#ifndef WEFT_LAYERS_LAYERS_H
#define WEFT_LAYERS_LAYERS_H

#include <string.h>

#include <weft/layers.h>

#include "../rules/compiled.h"

typedef struct stacked_layer {
    const char *name;
    const weft_rules *rules;
    weft_tile empty;          // or WEFT_NONE
    const weft_names *hides;  // by the layer's tile, each NULL if it hides nothing
    const uint16_t *pose_of;  // by palette entry of the stacked rules: that of the layer
    const uint16_t *value_of; // likewise by value
} stacked_layer;

static inline bool is_among_words(const char *word, weft_names words) {
    while (words && *words && strcmp(*words, word) != 0)
        words++;
    return words && *words;
}

static inline uint32_t count_layers(const weft_rules *rules) {
    return WEFT_MAX(rules->layer_count, 1);
}

static inline const weft_rules *rules_of_layer(const weft_rules *rules, uint32_t layer) {
    return rules->layers ? rules->layers[layer].rules : rules;
}

static inline uint32_t pose_on_layer(const weft_rules *rules, uint32_t pose, uint32_t layer) {
    return rules->layers ? rules->layers[layer].pose_of[pose] : pose;
}

static inline uint32_t value_on_layer(const weft_rules *rules, uint32_t value, uint32_t layer) {
    return rules->layers ? rules->layers[layer].value_of[value] : value;
}

// What a palette entry has on a layer.
static inline const compiled_pose *piece_of(const weft_rules *rules, uint32_t pose,
                                            uint32_t layer) {
    return &rules_of_layer(rules, layer)->poses[pose_on_layer(rules, pose, layer)];
}

// Whether a value may lie in the margin of a map, if the lowest layer has patterns.
static inline bool is_stand_in(const weft_rules *rules, uint32_t value) {
    weft_tile tile = piece_of(rules, rules->value_pose[value], 0)->pose.tile;
    return rules_of_layer(rules, 0)->patterns.stand_in[tile] == value_on_layer(rules, value, 0);
}

// Whether any two of the rules' values may be neighbours.
bool weft_rules_are_free(const weft_rules *rules);

// Whether the palette entry has something above a layer that hides a word of it.
bool weft_is_hidden(const weft_rules *rules, uint32_t pose, uint32_t layer, const char *word);

#endif
