// Reading files and folders through a file system's callback.
#include "file_system.h"

#include <stdlib.h>

#include <weft/design.h>

#include "../../model/design/spelling.h"

static bool gather(const weft_file_system *files, const char *path, weft_buffer *buffer,
                   weft_error *error) {
    weft_sink sink = weft_buffer_sink(buffer);
    weft_error cause = {WEFT_ERROR_FILE, "cannot read it"};
    bool read = files->read(files->user, path, &sink, &cause);
    if (buffer->overflowed)
        return weft_error_set(error, WEFT_ERROR_LIMIT, "it is larger than the limit of %zu MiB",
                              buffer->limit >> 20);
    if (sink.failed)
        return weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory");
    return read || weft_error_set(error, cause.status, "%s", cause.message);
}

bool weft_read_file(const weft_file_system *files, const char *path, size_t limit, weft_pool *pool,
                    weft_text *text, weft_error *error) {
    weft_buffer buffer = {.pool = pool, .limit = limit};
    if (!gather(files, path, &buffer, error))
        return false;
    if (buffer.bytes.count == 0)
        return weft_error_set(error, WEFT_ERROR_INPUT, "it is empty");
    *text = weft_buffer_text(&buffer);
    return true;
}

typedef struct room {
    char *bytes;
    size_t size;
} room;

// Fails once the room is full, so that the reading stops.
static bool fill_room(void *user, const void *bytes, size_t size) {
    room *left = user;
    size = WEFT_MIN(size, left->size);
    memcpy(left->bytes, bytes, size);
    *left = (room){left->bytes + size, left->size - size};
    return left->size > 0;
}

bool weft_read_start(const weft_file_system *files, const char *path, void *bytes, size_t size) {
    room left = {bytes, size};
    weft_error ignored;
    files->read(files->user, path, &(weft_sink){.write = fill_room, .user = &left}, &ignored);
    return left.size == 0;
}

// The locale must have no say, because the order of a folder's tiles decides the map.
static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

weft_names weft_list_folder(const weft_file_system *files, const char *path, weft_pool *pool,
                            weft_error *error) {
    weft_buffer buffer = {.pool = pool, .limit = WEFT_MAX_FILE_BYTES};
    bool has_slash = *path && path[weft_folder_length(path)] == '\0';
    const char *folder = has_slash ? path : weft_print_text(pool, "%s/", path);
    if (!weft_pool_ok(pool, error) || !gather(files, folder, &buffer, error))
        return NULL;
    WEFT_ARRAY(const char *) names = {0};
    for (size_t at = 0; at < buffer.bytes.count; at += strlen(buffer.bytes.items + at) + 1)
        (void)WEFT_PUSH(pool, names, buffer.bytes.items + at);
    if (WEFT_PUSH(pool, names, NULL))
        qsort((void *)names.items, names.count - 1, sizeof *names.items, compare_names);
    return weft_pool_ok(pool, error) ? names.items : NULL;
}

bool weft_is_folder(const weft_file_system *files, const char *path, weft_pool *pool) {
    if (files->paths)
        return files->paths->is_folder(path);
    weft_error error;
    if (weft_list_folder(files, path, pool, &error))
        return true;
    if (error.status == WEFT_ERROR_MEMORY)
        weft_pool_fail(pool, error.status, "%s", error.message);
    return false;
}
