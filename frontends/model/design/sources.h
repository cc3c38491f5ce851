// The files that a model can name. The JSON reader reaches them only through these functions, so
// that it can be linked without a file system, libpng or expat.
#ifndef WEFT_DESIGN_SOURCES_H
#define WEFT_DESIGN_SOURCES_H

#include "draft.h"

// How to learn from a sample. Whatever is zero depends on the kind of file.
typedef struct weft_lesson {
    uint32_t pattern, neighbors;
    uint32_t images; // as in a weft_sample_def
    weft_switch wrap, ground;
    const char *layer; // of a Tiled map
} weft_lesson;

// Completes a lesson from what is usual for its kind of file, and applies the draft's overrides.
bool weft_settle_lesson(weft_draft *draft, weft_lesson usual, weft_lesson *lesson);

// Learns from cells and their size by a settled lesson.
bool weft_learn_sample(weft_draft *draft, weft_sample_def sample, weft_lesson lesson);

// Tiles that have art must be flipped with their sample, so each of its images is then a sample of
// its own. These give the move that makes an image, and the lesson for the cells after that move.
weft_pose weft_move_of_image(uint32_t image);
weft_lesson weft_lesson_of_image(weft_lesson lesson, uint32_t image);

// Each function applies the draft's overrides, and names the file in its errors. `voxels` and
// `painting` may be NULL.
typedef struct weft_sources {
    // The path of a file that the one at `origin` names, in the draft's scratch pool.
    const char *(*resolve)(weft_draft *draft, const char *origin, const char *name);
    // Reads tile art into the design's pool.
    const weft_image *(*image)(weft_draft *draft, const char *path);
    const weft_voxels *(*voxels)(weft_draft *draft, const char *path);
    // The caller frees it.
    weft_painting *(*painting)(weft_draft *draft, const char *path);
    // These add tiles, and how they fit. `subset` may be NULL.
    bool (*sample)(weft_draft *draft, const char *path, weft_lesson lesson);
    bool (*tileset)(weft_draft *draft, const char *path, const char *subset);
} weft_sources;

// Refuses overrides that are meant for a sample or a tileset where the design has none.
static inline bool weft_check_overrides(weft_draft *draft, bool has_sample, bool has_tileset) {
    const weft_overrides *given = &draft->overrides;
    if (!has_sample && (given->pattern || given->neighbors || given->symmetry ||
                        given->sample_wrap || given->ground))
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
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
    else if (given->tile_size.z > 1)
        fault = "--tile-size is a width and a height, and has no depth";
    return !fault || weft_error_set(&draft->error, WEFT_ERROR_INPUT, "%s", fault);
}

#endif
