// The paths of outputs: making them, and telling whether two lead to the same file, even a new one.
#ifndef WEFT_CLI_PATHS_H
#define WEFT_CLI_PATHS_H

#include <limits.h>
#include <sys/stat.h>

#include <weft/support.h>

// In an output's name, this stands for the seed.
#define SEED_MARK "{seed}"

bool expand_seed(const char *name, uint64_t seed, char path[PATH_MAX], weft_error *error);

struct destination {
    char path[PATH_MAX]; // absolute, without links, "." or ".."
    bool exists;
    struct stat status;
};

// Finds where writing to `path` would lead once its missing folders are made. Fails with errno set.
bool destination_find(struct destination *destination, const char *path);

// Whether writing there would replace the existing file `input`. "-" is standard input.
bool destination_replaces(const struct destination *destination, const char *input);

// Whether writing there and writing to `output` would make the same file.
bool destination_shared(const struct destination *destination, const char *output);

// Says that an output is an input, and returns false.
bool refuse_to_replace(const char *path, weft_error *error);

#endif
