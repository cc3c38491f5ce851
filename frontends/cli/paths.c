// Comparing paths by where they lead, not by how they are spelt.
#include "paths.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Goes from the absolute `path` to one of its entries, which need not exist. The root is "".
static bool descend(char path[PATH_MAX], const char *name, size_t length) {
    if (length <= 2 && strspn(name, ".") >= length) {
        char *slash = strrchr(path, '/');
        if (length == 2 && slash)
            *slash = '\0';
        return true;
    }
    size_t used = strlen(path);
    if (used + 1 + length >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    snprintf(path + used, PATH_MAX - used, "/%.*s", (int)length, name);
    char real[PATH_MAX];
    if (realpath(path, real))
        snprintf(path, PATH_MAX, "%s", real[1] ? real : "");
    return true;
}

bool destination_find(struct destination *destination, const char *path) {
    char *found = destination->path;
    found[0] = '\0';
    if (path[0] != '/' && !getcwd(found, PATH_MAX))
        return false;
    if (strcmp(found, "/") == 0)
        found[0] = '\0';
    while (*path) {
        size_t length = strcspn(path, "/");
        if (!descend(found, path, length))
            return false;
        path += length + (path[length] == '/');
    }
    destination->exists = stat(found, &destination->status) == 0;
    return true;
}

bool destination_replaces(const struct destination *destination, const char *input) {
    if (!destination->exists || !S_ISREG(destination->status.st_mode))
        return false;
    struct stat source;
    int failed = strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &source) : stat(input, &source);
    return !failed && destination->status.st_dev == source.st_dev &&
           destination->status.st_ino == source.st_ino;
}

bool destination_shared(const struct destination *destination, const char *output) {
    struct destination other;
    return destination_find(&other, output) && strcmp(destination->path, other.path) == 0;
}

bool refuse_to_replace(const char *path, weft_error *error) {
    return weft_error_set(error, WEFT_ERROR_INPUT,
                          "%.200s: this file is an input; give the output another name", path);
}

bool expand_seed(const char *name, uint64_t seed, char path[PATH_MAX], weft_error *error) {
    size_t length = 0;
    for (const char *rest = name; *rest && length < PATH_MAX;) {
        if (strncmp(rest, SEED_MARK, strlen(SEED_MARK)) == 0) {
            length += (size_t)snprintf(path + length, PATH_MAX - length, "%" PRIu64, seed);
            rest += strlen(SEED_MARK);
        } else {
            path[length++] = *rest++;
        }
    }
    if (length >= PATH_MAX)
        return weft_error_set(error, WEFT_ERROR_LIMIT, "%.100s...: the name is too long", name);
    path[length] = '\0';
    return true;
}
