// Loading designs from files. Every error names the file, the place in it and the cause.
#ifndef WEFT_LOAD_H
#define WEFT_LOAD_H

#include <weft/design.h>

WEFT_BEGIN_DECLS

// Loads a model (.json), a sample (.png, .jpg, .txt, .csv, .vox, .tmx, .tmj, .ldtk) or a tileset
// (.tsx, .tsj, a classic .xml, or a folder of pictures). The path "-" is a model on standard input.
// `overrides` may be NULL. Returns NULL on failure.
WEFT_API weft_design *weft_design_load(const char *path, const weft_overrides *overrides,
                                       const weft_allocator *allocator, weft_error *error);

// As weft_design_load, and points `text` at a model for weft_design_parse, which gives the same
// maps but has no pictures or voxels. The text ends with a NUL, and the design owns it.
WEFT_API weft_design *weft_design_pack(const char *path, const weft_overrides *overrides,
                                       const weft_allocator *allocator, const char **text,
                                       weft_error *error);

// The jobs of a classic samples.xml.
typedef struct weft_batch weft_batch;

// Only the library makes these, and later releases may add fields.
typedef struct weft_job {
    const char *name;
    bool tiled;     // from a tileset, not a sample
    uint32_t maps;  // how many it asks for, as `screenshots`
    uint64_t limit; // stop after this many decisions; WEFT_UNLIMITED without one
    weft_var_order order;
    bool black_background; // undecided cells that could still be anything are drawn black
} weft_job;

// Reads the list only, so that a job with a missing file does not stop the others.
WEFT_API weft_batch *weft_batch_load(const char *path, const weft_allocator *allocator,
                                     weft_error *error);
WEFT_API void weft_batch_free(weft_batch *batch);
WEFT_API size_t weft_batch_count(const weft_batch *batch);
WEFT_API const weft_job *weft_batch_job(const weft_batch *batch, size_t index);

// Loads one job, from samples/ or tilesets/ beside the list. The caller frees the design.
WEFT_API weft_design *weft_batch_design(const weft_batch *batch, size_t index,
                                        const weft_overrides *overrides, weft_error *error);

WEFT_END_DECLS

#endif
