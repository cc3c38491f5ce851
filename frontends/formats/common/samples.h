// Samples with one layer, in which each colour or character is a tile.
#ifndef WEFT_COMMON_SAMPLES_H
#define WEFT_COMMON_SAMPLES_H

#include "reading.h"

// Fills in the cells of the sample and their size.
typedef bool weft_cell_reader(weft_builder *builder, const char *path, weft_sample_def *sample);

// Reads a sample and learns from it. `usual` completes the options.
bool weft_read_plain_sample(weft_builder *builder, const char *path, weft_cell_reader *read,
                            weft_sample_options usual, weft_sample_options options);

// Adds the tile for a colour or a character, or returns WEFT_NONE.
weft_tile weft_add_plain_tile(weft_builder *builder, const char *name, weft_look look);

#endif
