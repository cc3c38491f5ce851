// Working paths out from their text.
#include "paths.h"

#include "../../model/design/spelling.h"

int weft_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

bool weft_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && weft_same_word(dot, extension);
}

bool weft_same_file(const weft_path_queries *queries, const char *a, const char *b) {
    return strcmp(a, b) == 0 || (queries && queries->same_file(a, b));
}

char *weft_join_path(weft_pool *pool, const char *origin, const char *name) {
    int kept = name[0] == '/' ? 0 : weft_folder_length(origin);
    char *path = weft_print_text(pool, "%.*s%s", kept, origin, name);
    // A file that was written on Windows may part its folders with backslashes.
    for (char *slash = path ? path + kept : NULL; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

// How much of a path is "/", a drive such as "C:/" or a scheme such as "res://".
static size_t root_length(const char *path) {
    size_t word = strcspn(path, ":/");
    if (path[word] == ':' && path[word + 1] == '/')
        return word + 1 + strspn(path + word + 1, "/");
    return path[0] == '/';
}

static char *normalize(char *path) {
    size_t root = root_length(path), kept = root;
    size_t fixed = root; // what no ".." can take away
    for (const char *part = path + root; *(part += strspn(part, "/"));) {
        size_t length = strcspn(part, "/");
        bool dots = length <= 2 && strspn(part, ".") == length, up = dots && length == 2;
        if (up && kept > fixed) {
            while (kept > fixed && path[--kept] != '/')
                continue;
        } else if (!dots || (up && root == 0)) {
            if (kept > root)
                path[kept++] = '/';
            memmove(path + kept, part, length);
            kept += length;
            fixed = up ? kept : fixed;
        }
        part += length;
    }
    path[kept] = '\0';
    return path;
}

const char *weft_full_path(const weft_path_queries *queries, weft_pool *pool, const char *path) {
    char *full = queries ? queries->absolute(pool, path) : weft_copy_text(pool, path);
    return full ? normalize(full) : NULL;
}

const char *weft_relative_path(weft_pool *pool, const char *origin, const char *path) {
    size_t shared = 0;
    for (size_t k = 0; origin[k] && origin[k] == path[k]; k++)
        shared = origin[k] == '/' ? k + 1 : shared;
    if (shared < root_length(path))
        return path;
    // The way back down from there leads through folders whose names are not known.
    if (shared < root_length(origin) || strncmp(origin + shared, "../", 3) == 0) {
        weft_pool_fail(pool, WEFT_ERROR_INPUT,
                       "cannot tell how %s would name %s; give both paths from the same folder",
                       origin, path);
        return NULL;
    }
    const char *found = path + shared;
    for (const char *slash = strchr(origin + shared, '/'); found && slash;
         slash = strchr(slash + 1, '/'))
        found = weft_print_text(pool, "../%s", found);
    return found;
}

const char *weft_stem_of(weft_pool *pool, const char *path) {
    const char *name = path + weft_folder_length(path), *dot = strrchr(name, '.');
    return weft_print_text(pool, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

const char *weft_part_of(const char *path, const char *extension) {
    const char *mark = strrchr(path + weft_folder_length(path), '#');
    size_t length = strlen(extension);
    char end[16] = "";
    if (mark && (size_t)(mark - path) >= length && length < sizeof end)
        memcpy(end, mark - length, length);
    return weft_same_word(end, extension) ? mark : NULL;
}
