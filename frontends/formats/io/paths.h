// Paths of files. Their folders are parted by slashes.
#ifndef WEFT_IO_PATHS_H
#define WEFT_IO_PATHS_H

#include <weft/support.h>

// What only a real disk can say of a path, because of its links and its current folder. Where these
// are NULL, a path is taken by its text alone. They must outlive whatever is loaded with them.
typedef struct weft_path_queries {
    // NULL on failure, with the error in the pool.
    char *(*absolute)(weft_pool *pool, const char *path);
    bool (*same_file)(const char *a, const char *b);
    bool (*is_folder)(const char *path);
} weft_path_queries;

// How much of a path names its folder, with the last slash.
int weft_folder_length(const char *path);

// Whether a path ends with an extension such as ".png", in any letter case.
bool weft_has_extension(const char *path, const char *extension);

// The "#" in a path such as "world.ldtk#Cave", if it follows that extension; or NULL.
const char *weft_part_of(const char *path, const char *extension);

// How errors name the file.
static inline const char *weft_name_input(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool weft_same_file(const weft_path_queries *queries, const char *a, const char *b);

// These make a path in the pool, or return NULL with the error there.

// A file's name without its folder and its extension.
const char *weft_stem_of(weft_pool *pool, const char *path);

// The path of a file that the one at `origin` names.
char *weft_join_path(weft_pool *pool, const char *origin, const char *name);

// The path without ".", ".." and needless slashes, and absolute if there are `queries`.
const char *weft_full_path(const weft_path_queries *queries, weft_pool *pool, const char *path);

// How the file at `origin` would name the one at `path`. Both are full paths.
const char *weft_relative_path(weft_pool *pool, const char *origin, const char *path);

#endif
