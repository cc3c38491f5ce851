// The steps that lay a layer over rules. Each returns false once either pool has an error.
#ifndef WEFT_LAYERS_STACKER_H
#define WEFT_LAYERS_STACKER_H

#include "../rules/compiler.h"
#include "layers.h"

// A tile, a pose or a value of the rules below, and what the new layer has on it.
typedef struct pairing {
    uint32_t below, above;
} pairing;

typedef WEFT_ARRAY(pairing) pairings;

typedef struct stacker {
    compiler job; // without a tileset
    const weft_rules *below, *above;
    const weft_layer_def *def;
    stacked_layer *added;     // the last of the new rules' layers
    const uint64_t **bearers; // by pose above: those below that it may lie on, or NULL for all
    value_lists below_values, above_values; // by pose: the values that show it
    pairings tiles;                         // a tile below and a pose above
    pairings poses, values;
} stacker;

// placing.c: reads the definition's `on` and `hides`.
bool weft_read_placing(stacker *held);

// stacks.c: fills in the tiles and the palette.
bool weft_list_stacks(stacker *held);

// values.c: fills in the values, with their weights and patterns.
bool weft_stack_values(stacker *held);

// fitting.c: fills in the sides.
bool weft_stack_sides(stacker *held);

// What follows a tile's name to give its pose, such as "@0" or "@m90".
typedef struct pose_suffix {
    char text[sizeof "@m4294967295"];
} pose_suffix;

pose_suffix weft_pose_suffix(weft_grid grid, weft_pose pose);

// Fails if there are too many `things`.
bool weft_check_stack_count(const stacker *held, uint64_t count, const char *things);

static inline uint32_t list_length(const value_lists *lists, uint32_t index) {
    return lists->starts[index + 1] - lists->starts[index];
}

#endif
