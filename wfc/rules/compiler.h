// The steps that turn a tileset into rules. Each returns false once either pool has an error.
#ifndef WEFT_RULES_COMPILER_H
#define WEFT_RULES_COMPILER_H

#include "source.h"

typedef struct compiler {
    const weft_tileset *tileset;
    weft_rules *rules;
    weft_pool *scratch; // freed when the rules are done
} compiler;

// Makes room for the values and, if there is ground, for its sets.
bool weft_reserve_values(compiler *job, uint32_t count);

// Makes `value` show a palette entry, with its tile's weight for each time that it was seen.
bool weft_set_value(compiler *job, uint32_t value, uint32_t pose, sightings seen);

// Fills a side on which `other` may lie beyond `value` just when wants[value] == offers[other].
// Keys are below `key_count`, or else WEFT_NONE, which fits nothing.
bool weft_side_from_keys(compiler *job, uint32_t side, const uint32_t *wants,
                         const uint32_t *offers, size_t key_count);

// Fills a side from each value's set of partners. The sets lie end to end.
bool weft_side_from_sets(compiler *job, uint32_t side, const uint64_t *sets);

// The same from the distinct sets, and the number of each value's among them.
bool weft_side_from_classes(compiler *job, uint32_t side, const uint32_t *class_of,
                            const weft_catalog *sets);

// Fills the sides of rules whose values are poses, where sockets alone do not say what fits.
bool weft_compile_pairs(compiler *job);

// Comes last: keeps the pieces of large tiles, and has each fit only its partners.
bool weft_compile_joints(compiler *job);

// Fills the values and the sides of the overlapping model.
bool weft_compile_patterns(compiler *job);

#endif
