// What weft knows of one file format. The folder of each format defines one, and a table lists it.
#ifndef WEFT_COMMON_FORMAT_H
#define WEFT_COMMON_FORMAT_H

#include "reading.h"
#include "writing.h"

// A function is NULL if the format cannot do that. No error names the file itself: the caller does.
struct weft_file_format {
    const char *extension; // such as ".png", or WEFT_FOLDER

    bool (*read_model)(weft_builder *builder, const char *path);
    // These two add tiles, and how they fit. `subset` may be NULL.
    bool (*read_sample)(weft_builder *builder, const char *path, weft_sample_options options);
    bool (*read_tileset)(weft_builder *builder, const char *path, const char *subset);
    // It may leave its error in the painting's pool instead, and return true.
    bool (*read_painting)(weft_painting *painting, const weft_loader *loader, const char *path,
                          weft_error *error);
    // For the art of tiles. What they return is in the pool.
    const weft_image *(*decode_image)(weft_pool *pool, weft_text file, weft_error *error);
    const weft_voxels *(*decode_voxels)(weft_pool *pool, weft_text file, weft_error *error);
    // It holds only pictures, so the model says how they are cut into tiles and may turn.
    bool needs_cutting;
    bool has_parts; // a path may go on with "#" and the name of one

    // The rest is for a format that can be written.
    const char *name;
    weft_format id;
    bool binary, single; // it is not text; no second map can follow in the same file
    bool picture, animated;
    void (*write)(const weft_writing *writing);
    // Writes any picture. Errors go to the pool.
    void (*encode_image)(weft_sink *sink, const weft_image *image, weft_pool *pool);
    // Whether the design's maps are within the format's limits; NULL if it has none. The options
    // have their defaults filled in.
    bool (*check)(const weft_design *design, const weft_write_options *options, weft_error *error);
    // Whether the design's maps can be written from a weft_row_reader; NULL if none can.
    bool (*streams)(const weft_design *design);
};

#define WEFT_FOLDER "/"

#endif
