// Pictures and voxels in which each colour is a tile.
#ifndef WEFT_COMMON_COLORS_H
#define WEFT_COMMON_COLORS_H

#include "samples.h"

// Makes them the cells of a sample.
bool weft_sample_from_colors(weft_builder *builder, weft_voxels drawn, weft_sample_def *sample);

// Makes them the cells of a painting. Errors go to its pool.
void weft_painting_from_colors(weft_painting *painting, weft_voxels drawn, const char *blank_tile);

#endif
