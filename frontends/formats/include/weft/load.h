// Loading designs from files. Every error names the file, the place in it and the cause.
#ifndef WEFT_LOAD_H
#define WEFT_LOAD_H

#include <weft/design.h>

WEFT_BEGIN_DECLS

// Input beyond these limits is refused with WEFT_ERROR_LIMIT.
#define WEFT_MAX_FILE_BYTES (UINT32_C(1) << 24)
#define WEFT_MAX_NESTING 64                        // of JSON lists and objects, or XML elements
#define WEFT_MAX_IMAGE_PIXELS (UINT32_C(1) << 24)  // of one picture that is read
#define WEFT_MAX_ART_PIXELS (UINT32_C(1) << 26)    // of a design's tile art, counting each pose
#define WEFT_MAX_PAINTED_CELLS (UINT32_C(1) << 24) // of a map that is read, counting each layer

typedef enum weft_switch { WEFT_UNSET, WEFT_OFF, WEFT_ON } weft_switch;

// Fields that replace the model's own, as the command line's shorthands do. The texts are spelt
// as in a JSON model.
typedef struct weft_overrides {
    weft_point size;
    const char *wrap; // "x", "y", "xy" or "none"
    const char *subset;
    uint32_t pattern, neighbors;
    const char *symmetry; // "1" to "8", "none", "mirror", "rotate" or "all"
    weft_switch sample_wrap, ground;
    const char *connected; // tiles, parted by commas, for a further connected constraint
    bool skip_art;         // nothing will be drawn, so a classic tileset's pictures are left unread
    bool as_tileset;       // a Tiled map gives its Wang set, and a picture is a sheet of tiles
    weft_point tile_size;  // in pixels, on such a sheet
    const char *layer;     // the one layer of a Tiled map to learn from, or to fill
    // The paths of maps, in any format that weft_painting_load reads. Each sets the size.
    const char *fill;    // its painted cells are kept
    const char *mask;    // its blank cells are holes
    const char *classes; // each painted cell gets a tile of the class that is painted there
    weft_point redo_at, redo_size; // the part of `fill` that is cleared first
    uint64_t reserved[8];
} weft_overrides;

// Loads a model (.json), a sample (.png, .txt, .vox, .tmx, .tmj) or a tileset (.tsx, .tsj, a
// classic .xml, or a folder of pictures). The path "-" is a model on standard input. `overrides`
// may be NULL. Returns NULL on failure.
WEFT_API weft_design *weft_design_load(const char *path, const weft_overrides *overrides,
                                       const weft_allocator *allocator, weft_error *error);

// Loads a JSON model that names no other file from `size` bytes, which need not end with a NUL and
// are not kept. Overrides that name a file are an error. Returns NULL on failure.
WEFT_API weft_design *weft_design_parse(const char *text, size_t size,
                                        const weft_overrides *overrides,
                                        const weft_allocator *allocator, weft_error *error);

// As weft_design_load, and points `text` at such a model, which gives the same maps but has no
// pictures or voxels. The text ends with a NUL, and the design owns it.
WEFT_API weft_design *weft_design_pack(const char *path, const weft_overrides *overrides,
                                       const weft_allocator *allocator, const char **text,
                                       weft_error *error);

// The jobs of a classic samples.xml.
typedef struct weft_batch weft_batch;

typedef struct weft_job {
    const char *name;
    bool tiled;           // from a tileset, not a sample
    uint32_t screenshots; // how many maps it asks for
    uint64_t limit;       // stop after this many decisions; WEFT_UNLIMITED without one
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
