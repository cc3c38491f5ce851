// A design with layers. Each layer is read as a design of its own, which keeps its tiles, looks and
// sources. The whole has the stacked rules, and the one topology and map.
#ifndef WEFT_DESIGN_STACKING_H
#define WEFT_DESIGN_STACKING_H

#include <weft/layers.h>

#include "painting.h"

// Lays a layer over the builder's compiled design, which takes `layer` over even on failure.
// The `rules` of `def` are ignored.
bool weft_builder_add_layer(weft_builder *builder, weft_design *layer, weft_layer_def def);

// Makes the stacks the builder's tiles, and gives the design their looks and a new map.
bool weft_builder_finish_layers(weft_builder *builder);

// A layer with the topology, the map and the fill of the whole. It owns nothing. The map's values
// are not those of the layer's rules.
weft_design weft_layer_view(const weft_design *design, size_t layer);

// Whether a palette entry of the whole has nothing on a layer.
bool weft_is_empty_on(const weft_design *design, uint32_t pose, size_t layer);

// The highest layer on which it has something.
size_t weft_top_layer(const weft_design *design, uint32_t pose);

// The highest layer that has a tile of that name, or else the lowest.
size_t weft_layer_with_tile(const weft_design *design, const char *name);

// weft_match_painting, for a design with layers.
bool weft_match_stacks(const weft_painting *painting, const weft_design *design, const bool *kept,
                       bool finished, weft_pool *pool, weft_paint_def *def);

#endif
