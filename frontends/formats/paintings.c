// Loading a painting from a file, whose extension tells its format.
#include "loader.h"

static bool read_painting(const weft_file_system *files, weft_painting *painting, const char *path,
                          weft_error *error) {
    painting->origin = weft_copy_text(painting->pool, weft_name_input(path));
    if (!weft_pool_ok(painting->pool, error))
        return false;
    const weft_file_format *format = weft_format_for(path, WEFT_AS_PAINTING);
    format = format ? format : weft_usual_format(WEFT_AS_PAINTING);
    weft_loader loader = weft_loader_for(files);
    return (format->read_painting(painting, &loader, path, error) &&
            weft_pool_ok(painting->pool, error)) ||
           weft_error_prefix(error, "%s", painting->origin);
}

weft_painting *weft_painting_load_from(const weft_file_system *files, const char *path,
                                       const weft_allocator *allocator, weft_error *error) {
    weft_pool *pool = weft_pool_new(allocator);
    weft_painting *painting = pool ? WEFT_NEW(pool, weft_painting, 1) : NULL;
    if (painting)
        painting->pool = pool;
    if (weft_pool_ok(pool, error) && painting && read_painting(files, painting, path, error))
        return painting;
    weft_pool_free(pool);
    return NULL;
}

void weft_painting_free(weft_painting *painting) {
    weft_painting_discard(painting);
}

weft_point weft_painting_size(const weft_painting *painting) {
    return painting->size;
}
