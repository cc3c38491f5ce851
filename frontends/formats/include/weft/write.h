// Writing maps as pictures, data and text, to streams and to files that appear whole or not at all.
#ifndef WEFT_WRITE_H
#define WEFT_WRITE_H

#include <stdio.h>

#include <weft/result.h>

WEFT_BEGIN_DECLS

#define WEFT_MAX_SCALE 256
#define WEFT_MAX_PICTURE_SIDE 1000000               // pixels; most readers refuse more
#define WEFT_MAX_PICTURE_PIXELS (UINT64_C(1) << 32) // 1024x1024 tiles of 64x64
#define WEFT_MAX_GIF_PIXELS (UINT32_C(1) << 24)     // of one frame
#define WEFT_MAX_GIF_FRAMES 3000
#define WEFT_MAX_FPS 50
#define WEFT_MAX_VOXELS (UINT32_C(1) << 29) // counting empty ones

typedef enum weft_format {
    WEFT_FORMAT_TEXT, // a glyph for each cell
    WEFT_FORMAT_PNG,
    WEFT_FORMAT_JSON,
    WEFT_FORMAT_CSV,
    WEFT_FORMAT_CLASSIC, // "corner 1, line 0, ", as a classic batch writes it
    WEFT_FORMAT_TMX,     // a Tiled map, as XML
    WEFT_FORMAT_TMJ,     // and as JSON
    WEFT_FORMAT_VOX,     // MagicaVoxel, for cubes
    WEFT_FORMAT_GIF,     // the search, animated
    WEFT_FORMAT_LDTK,    // the project of the sample or the fill, with the map as a level
} weft_format;

typedef struct weft_files weft_files;

typedef struct weft_write_options {
    uint32_t scale;        // enlarges pictures; 0 means 1
    bool black_background; // undecided cells that could still be anything are black, not blended
    bool walks;            // a picture shows the walk of each path
    double duration;       // of a GIF's search, in seconds; 0 means 4
    uint32_t fps;          // its frames a second; 0 means 20
    // A Tiled map names its tilesets relative to its own `path`, or else to the current folder. One
    // whose tiles are not Tiled's own starts a sheet of them beside it among `files`.
    // weft_files_write sets both.
    const char *path;
    weft_files *files;
    const weft_allocator *allocator;
    uint64_t reserved[4];
} weft_write_options;

// The format called "png", "json", "csv", "text" (or "txt"), "classic", "tmx", "tmj", "ldtk", "vox"
// or "gif", in any letter case.
WEFT_API bool weft_format_named(const char *name, weft_format *format, weft_error *error);

// The format that a file's extension stands for.
WEFT_API bool weft_format_of_path(const char *path, weft_format *format, weft_error *error);

// Below, `options` may be NULL.

// Whether the design's maps are within the format's limits. It is quick, so ask before solving.
WEFT_API bool weft_write_check(const weft_design *design, weft_format format,
                               const weft_write_options *options, weft_error *error);

// Whether the design's maps can be written in that format from a weft_row_reader.
WEFT_API bool weft_write_streams(const weft_design *design, weft_format format);

// Writes the map row by row, and flushes the stream.
WEFT_API bool weft_write(FILE *stream, const weft_result *result, weft_format format,
                         const weft_write_options *options, weft_error *error);

// Writes a picture as a PNG, and flushes the stream.
WEFT_API bool weft_write_image(FILE *stream, const weft_image *image, weft_error *error);

// Files that appear together, each whole or not at all. Each is written under a temporary name
// beside its target, and takes the target's place on commit. A symbolic link is followed, and a
// target that cannot be replaced, such as a pipe or /dev/stdout, is written directly.
// Errors name the file.

// Returns NULL if out of memory.
WEFT_API weft_files *weft_files_new(const weft_allocator *allocator, weft_error *error);

// Removes whatever was not committed. NULL is fine.
WEFT_API void weft_files_free(weft_files *files);

// Starts a file, making any missing folders. The set owns the stream. Returns NULL on failure.
WEFT_API FILE *weft_files_open(weft_files *files, const char *path, weft_error *error);

// Starts a file and writes a map to it.
WEFT_API bool weft_files_write(weft_files *files, const char *path, const weft_result *result,
                               weft_format format, const weft_write_options *options,
                               weft_error *error);

// Puts the files in place, and leaves the set empty. If any could not be written in full, as on a
// full disk, none is put in place.
WEFT_API bool weft_files_commit(weft_files *files, weft_error *error);

WEFT_END_DECLS

#endif
