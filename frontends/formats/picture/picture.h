// What can be read from pictures, whichever format decodes them.
#ifndef WEFT_PICTURE_PICTURE_H
#define WEFT_PICTURE_PICTURE_H

#include "../common/format.h"

// A folder of pictures, each of which is a tile.
extern const weft_file_format weft_folder_format;

// Pictures that the host has decoded already, for a build without libpng. Such a ".png" file holds
// a 32-bit width and height in the machine's byte order, and then four bytes for each pixel.
extern const weft_file_format weft_decoded_picture_format;

// One pixel of each block, in the scratch pool, or NULL on failure.
const weft_image *weft_shrink_picture(weft_builder *builder, const weft_image *picture,
                                      uint32_t times);

// Replaces each colour by a commoner one that is within the tolerance.
bool weft_merge_colors(weft_builder *builder, const weft_image *picture, uint32_t tolerance);

// Reads a sample's picture into the scratch pool, shrunk as the design's cutting says.
const weft_image *weft_read_sample_picture(weft_builder *builder, const char *path);

// Each colour is a tile, unless the model or the overrides give the size of the tiles.
bool weft_read_picture_sample(weft_builder *builder, const char *path, weft_sample_options options);

// Learns from a picture of a level, cut as the design's cutting says.
bool weft_read_level_picture(weft_builder *builder, const char *path, weft_sample_options options);

// Cuts a sheet into tiles as the builder says, and takes their sockets from their edges.
bool weft_read_sheet(weft_builder *builder, const char *path, const char *subset);

bool weft_read_picture_painting(weft_painting *painting, const weft_loader *loader,
                                const char *path, weft_error *error);

#endif
