// The random rules of a tiny map.
#ifndef WEFT_TESTS_TINY_RULES_H
#define WEFT_TESTS_TINY_RULES_H

#include "tiny_map.h"

// Fills in the rules of the instance's map, and what they were made from.
void tiny_rules_make(instance *it);

// A cell_hooks.fits that asks the rules' source, never what was compiled from it.
bool tiny_rules_fit(const instance *it, const int64_t *row, size_t last);

#endif
