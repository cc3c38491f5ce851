// Writing a map, and any files beside it, to memory.
#include "formats.h"

static weft_memory_file *start_file(weft_pool *pool, const char *path, weft_sink *sink) {
    weft_memory_file *file = WEFT_NEW(pool, weft_memory_file, 1);
    if (!file)
        return NULL;
    file->path = path ? weft_copy_text(pool, path) : NULL;
    file->content.pool = pool;
    *sink = weft_buffer_sink(&file->content);
    return file;
}

static bool open_beside(void *user, const char *path, const char *role, weft_sink *sink,
                        weft_error *error) {
    (void)role;
    weft_memory_file *last = user;
    while (last->next)
        last = last->next;
    last->next = start_file(last->content.pool, path, sink);
    return weft_pool_ok(last->content.pool, error);
}

const weft_memory_file *weft_write_memory(weft_pool *pool, const weft_result *result,
                                          weft_format format, const weft_write_options *options,
                                          weft_error *error) {
    weft_destination destination = {.open_beside = open_beside};
    weft_memory_file *map = destination.user =
        start_file(pool, options ? options->path : NULL, &destination.sink);
    bool written = map && weft_write_to(&destination, result, format, options, error);
    // A sink in memory fails only for the lack of it, which the pool knows.
    return weft_pool_ok(pool, error) && written ? map : NULL;
}
