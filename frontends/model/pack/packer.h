// The writer of self-contained models, and its parts.
//
// The first error sticks to the packer's pool. Where an item could not be made it is NULL, which
// the functions that take one count as running out of memory.
#ifndef WEFT_PACK_PACKER_H
#define WEFT_PACK_PACKER_H

#include "../design/builder.h"
#include "../json/json.h"

typedef struct weft_packer {
    weft_pool *pool;
    const weft_design *design;
    weft_grid grid;
    const cJSON *source; // the model that was read, or NULL
} weft_packer;

// model.c

// The text is in the pool of the design. Returns NULL on failure.
const char *weft_pack_design(const weft_design *design, weft_error *error);

// tiles.c

void weft_pack_tiles(const weft_packer *packer, cJSON *model);
void weft_pack_pairs(const weft_packer *packer, cJSON *model);
void weft_pack_samples(const weft_packer *packer, cJSON *model);

// Adds "turns" and "mirrored", unless they are as drawn.
void weft_pack_turns(const weft_packer *packer, cJSON *object, weft_pose pose);

// footprint.c

// Adds the cells and the sockets of a large tile.
void weft_pack_footprint(const weft_packer *packer, cJSON *entry, const weft_tile_def *def);

// constraints.c

void weft_pack_constraints(const weft_packer *packer, cJSON *model);

// text.c

// Adds an item to an object or, without a key, to a list. Returns it, or NULL on failure.
cJSON *weft_pack_add(const weft_packer *packer, cJSON *parent, const char *key, cJSON *item);
void weft_pack_word(const weft_packer *packer, cJSON *parent, const char *key, const char *word);
void weft_pack_number(const weft_packer *packer, cJSON *parent, const char *key, double number);
void weft_pack_flag(const weft_packer *packer, cJSON *object, const char *key, bool flag);

// Adds nothing if `names` is NULL.
void weft_pack_names(const weft_packer *packer, cJSON *object, const char *key, weft_names names);

// Copies a key of the source model, if it has it. Returns the copy, or NULL.
cJSON *weft_pack_copy(const weft_packer *packer, cJSON *model, const char *key);

// Adds "cells", in which WEFT_NONE is null.
void weft_pack_cells(const weft_packer *packer, cJSON *object, const uint32_t *cells,
                     weft_point size);
void weft_pack_grid(const weft_packer *packer, cJSON *object, const char *key,
                    const double *numbers, weft_point size);

// The model's text, with a line for each key and for each entry of a list of objects.
weft_text weft_pack_print(const weft_packer *packer, cJSON *model);

#endif
