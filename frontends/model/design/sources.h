// The files that a model can name. The JSON reader reaches them only through these functions, so
// that it can be linked without a file system, libpng or expat.
#ifndef WEFT_DESIGN_SOURCES_H
#define WEFT_DESIGN_SOURCES_H

#include "builder.h"

// How to learn from a sample. Whatever is zero depends on the kind of file.
typedef struct weft_sample_options {
    uint32_t pattern, neighbors;
    uint32_t images; // as in a weft_sample_def
    weft_switch wrap, ground;
    const char *layer; // of a Tiled map
} weft_sample_options;

// Completes the options from what is usual for the kind of file, and applies the builder's
// overrides.
bool weft_complete_sample_options(weft_builder *builder, weft_sample_options usual,
                                  weft_sample_options *options);

// Learns from cells and their size by completed options.
bool weft_learn_sample(weft_builder *builder, weft_sample_def sample, weft_sample_options options);

// The name of a tile that has these on its layers, such as "Floor:3++Roof:7@m0" if it has nothing
// on the middle one. It is in the pool, or NULL if out of memory.
const char *weft_name_stack(weft_pool *pool, const char *const *posed_names, size_t count);

// Tiles that have art must be flipped with their sample, so each of its images is then a sample of
// its own. These give the move that makes an image, and the options for the cells after that move.
weft_pose weft_move_of_image(uint32_t image);
weft_sample_options weft_options_of_image(weft_sample_options options, uint32_t image);

// Each function applies the builder's overrides, and names the file in its errors. `voxels` and
// `painting` may be NULL.
typedef struct weft_sources {
    // The path of a file that the one at `origin` names, in the builder's scratch pool.
    const char *(*resolve)(weft_builder *builder, const char *origin, const char *name);
    // Reads tile art into the design's pool.
    const weft_image *(*image)(weft_builder *builder, const char *path);
    const weft_voxels *(*voxels)(weft_builder *builder, const char *path);
    // The caller frees it.
    weft_painting *(*painting)(weft_builder *builder, const char *path);
    // These add tiles, and how they fit. `subset` may be NULL.
    bool (*sample)(weft_builder *builder, const char *path, weft_sample_options options);
    bool (*tileset)(weft_builder *builder, const char *path, const char *subset);
} weft_sources;

// Refuses overrides that are meant for a sample or a tileset where the design has none.
static inline bool weft_check_overrides(weft_builder *builder, bool has_sample, bool has_tileset) {
    const weft_overrides *given = &builder->overrides;
    if (!has_sample && (given->pattern || given->neighbors || given->symmetry ||
                        given->sample_wrap || given->ground))
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "pattern, neighbors, symmetry, sample-wrap and ground apply to a "
                              "sample, and there is none here");
    const char *fault = NULL;
    if (given->as_sample && (given->as_tileset || !has_sample))
        fault = "it is not read as a sample; --as sample is for a Tiled map or a picture";
    else if (!has_tileset && given->subset)
        fault = "a subset is part of a tileset file, and there is none here";
    else if (!has_tileset && (given->as_tileset || (given->tile_size.x && !given->as_sample)))
        fault = "there is no tileset here; --as tileset and --tile-size are for a Tiled map or a "
                "sheet of tiles";
    else if (!has_sample && (given->has_offset || given->pixel_size))
        fault = "--offset and --pixel-size are for a picture that is a sample";
    else if (!has_tileset && (given->probes || (given->tolerance && !has_sample)))
        fault = given->probes ? "--probes is for pictures of tiles, and there are none here"
                              : "--tolerance is for pictures, and there are none here";
    else if (given->tile_size.z > 1)
        fault = "--tile-size is a width and a height, and has no depth";
    return !fault || weft_error_set(&builder->error, WEFT_ERROR_INPUT, "%s", fault);
}

#endif
