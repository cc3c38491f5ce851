// Where files come from. Every reader gets its bytes through one callback, so a caller can serve
// them from memory, from an archive or from a game engine.
#ifndef WEFT_IO_FILE_SYSTEM_H
#define WEFT_IO_FILE_SYSTEM_H

#include <weft/tileset.h>

#include "paths.h"
#include "sink.h"

// Puts the bytes of a file into the sink, in as many pieces as it likes, and may stop once the sink
// has failed. A path that ends with "/" asks for the names in a folder, in any order and each
// followed by a NUL. If there is no such file it fills `error`, without naming the file, and
// returns false.
//
// The path is the one that was given for loading, or else what a file names, joined to the folder
// of that file.
typedef bool weft_file_reader(void *user, const char *path, weft_sink *sink, weft_error *error);

// It is used only while something is being loaded.
typedef struct weft_file_system {
    weft_file_reader *read;
    void *user;
    const weft_path_queries *paths; // may be NULL
} weft_file_system;

// The errors of these do not name the file.

// Reads a whole file into the pool. It must have from 1 to `limit` bytes, a whole number of MiB.
bool weft_read_file(const weft_file_system *files, const char *path, size_t limit, weft_pool *pool,
                    weft_text *text, weft_error *error);

// Whether the file has at least `size` bytes, the first of which are then in `bytes`.
bool weft_read_start(const weft_file_system *files, const char *path, void *bytes, size_t size);

// The names in a folder, in the pool and in the order of their bytes. NULL on failure.
weft_names weft_list_folder(const weft_file_system *files, const char *path, weft_pool *pool,
                            weft_error *error);

// It leaves a lack of memory in the pool.
bool weft_is_folder(const weft_file_system *files, const char *path, weft_pool *pool);

#endif
