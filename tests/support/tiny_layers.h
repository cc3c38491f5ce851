// The random rules of a tiny map that has two layers.
#ifndef WEFT_TESTS_TINY_LAYERS_H
#define WEFT_TESTS_TINY_LAYERS_H

#include "tiny_map.h"

// As tiny_rules_make, tiny_rules_fit and tiny_map_choose.
void tiny_layers_make(instance *it);
bool tiny_layers_fit(const instance *it, const int64_t *row, size_t last);
tile_choice tiny_layers_choose(instance *it);

#endif
