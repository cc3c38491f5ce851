// Paths, and reading whole files.
#include <errno.h>

#include <string.h>

#include "../../model/design/spelling.h"
#include "readers.h"

enum { FIRST_READ = 4096 };

// The size is not asked for beforehand, because a pipe has none.
bool weft_read_stream(weft_pool *pool, FILE *stream, weft_text *text, weft_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    for (size_t room = FIRST_READ; !feof(stream);
         room = WEFT_MIN(4 * room, WEFT_MAX_FILE_BYTES + 1)) {
        bytes = weft_resize(pool, bytes, room + 1, 1);
        if (!bytes)
            return weft_pool_ok(pool, error);
        size += fread(bytes + size, 1, room - size, stream);
        if (ferror(stream))
            return weft_error_set(error, WEFT_ERROR_FILE, "cannot read it: %s", strerror(errno));
        if (size > WEFT_MAX_FILE_BYTES)
            return weft_error_set(error, WEFT_ERROR_LIMIT, "it is larger than the limit of %u MiB",
                                  WEFT_MAX_FILE_BYTES >> 20);
        bytes[size] = '\0';
    }
    *text = (weft_text){bytes, size};
    return size > 0 || weft_error_set(error, WEFT_ERROR_INPUT, "it is empty");
}

bool weft_read_file(weft_pool *pool, const char *path, weft_text *text, weft_error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return weft_error_set(error, WEFT_ERROR_FILE, "cannot open it: %s", strerror(errno));
    bool read = weft_read_stream(pool, stream, text, error);
    fclose(stream);
    return read;
}

bool weft_read_input(weft_draft *draft, const char *path, weft_text *text) {
    return weft_read_file(draft->scratch, path, text, &draft->error) &&
           weft_draft_add_input(draft, path);
}

int weft_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

bool weft_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && weft_same_word(dot, extension);
}

const char *weft_resolve_path(weft_draft *draft, const char *origin, const char *name) {
    int kept = name[0] == '/' ? 0 : weft_folder_length(origin);
    char *path = weft_print_text(draft->scratch, "%.*s%s", kept, origin, name);
    // A model that was written on Windows may part its folders with backslashes.
    for (char *slash = path ? path + kept : NULL; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}
