// Layers: rules laid over other rules, as trees over ground.
//
// The result is rules like any other, so every constraint works on it. Each of its tiles is a
// *stack*, which is all that one cell holds, and has a name such as "tree on grass". A stack
// answers to the names and the tags of all its tiles, and for each layer to the layer's name or, if
// that is empty, to "no " and the name.
#ifndef WEFT_LAYERS_H
#define WEFT_LAYERS_H

#include <weft/rules.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_LAYERS 8 // counting the lowest

// Says something of some of a layer's tiles and of what is beneath them.
typedef struct weft_layer_rule {
    weft_names tiles; // NULL means all but the empty one
    weft_names beneath;
} weft_layer_rule;

typedef struct weft_layer_def {
    const char *name;
    // What fits side by side in the layer. Its patterns may hang over the edge of a map.
    const weft_rules *rules;
    const char *empty; // the tile that stands for nothing, or NULL if every cell is covered
    // The tiles lie only where the highest tile under them is one of `beneath`. A tile obeys every
    // rule that names it, and with none lies anywhere. "stream@90" asks for that pose beneath the
    // tile as drawn, and the two turn together.
    const weft_layer_rule *on;
    size_t on_count;
    // Under the tiles, the names, tags and socket words of `beneath` no longer count.
    const weft_layer_rule *hides;
    size_t hides_count;
    uint64_t reserved[4];
} weft_layer_def;

// Lays a layer over `below`, which may have layers already. The weights of the layer's tiles say
// how likely each is among those that may lie on a cell, and leave the odds of `below` as they are.
//
// `below` and the layer's rules must outlive the result, which is freed with weft_rules_free.
// Returns NULL on bad input, beyond WEFT_MAX_TILES stacks or values, or if memory runs out.
WEFT_API weft_rules *weft_rules_stack(const weft_rules *below, const weft_layer_def *layer,
                                      weft_error *error);

// Layers are numbered from the lowest, which has no name. Rules that were not stacked have only
// that one, which is they themselves. Past the last layer these give NULL and WEFT_NONE.
WEFT_API size_t weft_rules_layer_count(const weft_rules *rules);
WEFT_API const char *weft_rules_layer_name(const weft_rules *rules, size_t layer);
WEFT_API const weft_rules *weft_rules_layer(const weft_rules *rules, size_t layer);
WEFT_API weft_tile weft_rules_layer_empty(const weft_rules *rules, size_t layer);

// What a palette entry has on a layer, as an entry of that layer's palette.
WEFT_API uint32_t weft_rules_layer_pose(const weft_rules *rules, uint32_t pose, size_t layer);

WEFT_END_DECLS

#endif
