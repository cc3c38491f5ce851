// Files and folders on disk. No other reader calls the operating system.
#define _XOPEN_SOURCE 700
#include "disk.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "../../model/design/spelling.h"

static bool fail(const char *action, weft_error *error) {
    return weft_error_set(error, WEFT_ERROR_FILE, "cannot %s it: %s", action, strerror(errno));
}

// The size is not asked for beforehand, because a pipe has none.
static bool read_stream(FILE *stream, weft_sink *sink, weft_error *error) {
    char piece[BUFSIZ];
    while (!feof(stream) && !sink->failed) {
        size_t size = fread(piece, 1, sizeof piece, stream);
        if (ferror(stream))
            return fail("read", error);
        weft_put(sink, piece, size);
    }
    return true;
}

static bool read_file(const char *path, weft_sink *sink, weft_error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fail("open", error);
    bool read = read_stream(stream, sink, error);
    fclose(stream);
    return read;
}

static bool read_folder(const char *path, weft_sink *sink, weft_error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return fail("read", error);
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && weft_put(sink, entry->d_name, strlen(entry->d_name) + 1));
    bool read = entry || errno == 0 || fail("read", error);
    closedir(folder);
    return read;
}

static bool read_path(void *user, const char *path, weft_sink *sink, weft_error *error) {
    (void)user;
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, sink, error);
    bool is_listing = *path && path[weft_folder_length(path)] == '\0';
    return (is_listing ? read_folder : read_file)(path, sink, error);
}

// The system opens the user's own paths, so it must say where their last ".." leads.
static char *absolute(weft_pool *pool, const char *path) {
    const char *rest = path + (path[0] == '/');
    for (const char *up = path; (up = strstr(up, "../")); up++)
        rest = up == path || up[-1] == '/' ? up + strlen("../") : rest;
    char real[PATH_MAX];
    const char *start = weft_print_text(pool, "%.*s.", (int)(rest - path), path);
    if (start && realpath(start, real))
        return weft_print_text(pool, "%s/%s", real, rest);
    weft_pool_fail(pool, WEFT_ERROR_FILE, "cannot find the folder of %s: %s", path,
                   strerror(errno));
    return NULL;
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const weft_path_queries queries = {absolute, same_file, is_folder};

const weft_file_system weft_disk = {.read = read_path, .paths = &queries};
