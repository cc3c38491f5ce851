// Loading through a caller's file system, and writing to memory or to any other destination. The
// public functions that take a path or a stream are thin users of these, and have the same
// contracts.
#ifndef WEFT_FORMATS_FORMATS_H
#define WEFT_FORMATS_FORMATS_H

#include <weft/load.h>
#include <weft/painting.h>
#include <weft/write.h>

#include "io/destination.h"
#include "io/file_system.h"

// "io/disk.h" has the file system of the machine itself.

weft_design *weft_design_load_from(const weft_file_system *files, const char *path,
                                   const weft_overrides *overrides, const weft_allocator *allocator,
                                   weft_error *error);
weft_design *weft_design_pack_from(const weft_file_system *files, const char *path,
                                   const weft_overrides *overrides, const weft_allocator *allocator,
                                   const char **text, weft_error *error);
weft_painting *weft_painting_load_from(const weft_file_system *files, const char *path,
                                       const weft_allocator *allocator, weft_error *error);

// These two need expat, and so are not among the portable sources.
weft_batch *weft_batch_load_from(const weft_file_system *files, const char *path,
                                 const weft_allocator *allocator, weft_error *error);
weft_design *weft_batch_design_from(const weft_file_system *files, const weft_batch *batch,
                                    size_t index, const weft_overrides *overrides,
                                    weft_error *error);

// As weft_write, but the options' `files` are not used: the destination starts any further file.
bool weft_write_to(weft_destination *destination, const weft_result *result, weft_format format,
                   const weft_write_options *options, weft_error *error);

typedef struct weft_memory_file {
    const char *path; // as in the options for the map itself, where it may be NULL
    weft_buffer content;
    struct weft_memory_file *next; // a further file, such as the sheet beside a Tiled map; or NULL
} weft_memory_file;

// Writes a map into the pool, or returns NULL. Further files are named after the options' `path`,
// so a format that has any needs it.
const weft_memory_file *weft_write_memory(weft_pool *pool, const weft_result *result,
                                          weft_format format, const weft_write_options *options,
                                          weft_error *error);

#endif
