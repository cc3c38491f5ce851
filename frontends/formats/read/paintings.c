// Loading a painting from a file.
#include <string.h>

#include "../json/model.h"
#include "readers.h"

static bool read_painting(weft_painting *painting, const char *path, weft_error *error) {
    bool piped = strcmp(path, "-") == 0;
    weft_text text;
    painting->origin = weft_copy_text(painting->pool, piped ? "standard input" : path);
    return weft_pool_ok(painting->pool, error) &&
           (((piped ? weft_read_stream(painting->pool, stdin, &text, error)
                    : weft_read_file(painting->pool, path, &text, error)) &&
             weft_read_map(painting, text, error)) ||
            weft_error_prefix(error, "%s", painting->origin));
}

weft_painting *weft_painting_load(const char *path, const weft_allocator *allocator,
                                  weft_error *error) {
    weft_pool *pool = weft_pool_new(allocator);
    weft_painting *painting = pool ? WEFT_NEW(pool, weft_painting, 1) : NULL;
    if (painting)
        painting->pool = pool;
    if (weft_pool_ok(pool, error) && painting && read_painting(painting, path, error))
        return painting;
    weft_pool_free(pool);
    return NULL;
}
