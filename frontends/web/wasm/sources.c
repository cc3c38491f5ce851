// The host has the files, and has decoded the pictures already.
#include "sources.h"

#include <errno.h>
#include <stdlib.h>

#define IMPORT(name) __attribute__((import_module("weft"), import_name(#name)))

// The size is negative if there is no such file.
IMPORT(fileSize) int32_t host_file_size(const char *path);
IMPORT(readFile) void host_read_file(const char *path, char *bytes);

static bool read_hosted(void *user, const char *path, weft_sink *sink, weft_error *error) {
    (void)user;
    int32_t size = host_file_size(path);
    if (size < 0)
        return weft_error_set(error, WEFT_ERROR_FILE, "cannot open it: %s", strerror(ENOENT));
    char *bytes = malloc((size_t)size + 1);
    if (!bytes)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    host_read_file(path, bytes);
    weft_put(sink, bytes, (size_t)size);
    free(bytes);
    return true;
}

const weft_file_system wasm_files = {.read = read_hosted};
