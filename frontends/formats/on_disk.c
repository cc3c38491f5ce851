// The public functions that load from the disk and write to streams.
#include <errno.h>

#include "formats.h"
#include "io/disk.h"
#include "png/pngs.h"

weft_design *weft_design_load(const char *path, const weft_overrides *overrides,
                              const weft_allocator *allocator, weft_error *error) {
    return weft_design_load_from(&weft_disk, path, overrides, allocator, error);
}

weft_design *weft_design_pack(const char *path, const weft_overrides *overrides,
                              const weft_allocator *allocator, const char **text,
                              weft_error *error) {
    return weft_design_pack_from(&weft_disk, path, overrides, allocator, text, error);
}

weft_painting *weft_painting_load(const char *path, const weft_allocator *allocator,
                                  weft_error *error) {
    return weft_painting_load_from(&weft_disk, path, allocator, error);
}

weft_batch *weft_batch_load(const char *path, const weft_allocator *allocator, weft_error *error) {
    return weft_batch_load_from(&weft_disk, path, allocator, error);
}

weft_design *weft_batch_design(const weft_batch *batch, size_t index,
                               const weft_overrides *overrides, weft_error *error) {
    return weft_batch_design_from(&weft_disk, batch, index, overrides, error);
}

// Set errno to 0 before writing.
static bool flush(FILE *stream, weft_error *error) {
    return (fflush(stream) == 0 && !ferror(stream)) ||
           weft_error_set(error, WEFT_ERROR_FILE, "cannot write: %s",
                          strerror(errno ? errno : EIO));
}

typedef struct further_files {
    weft_files *files;
    weft_names inputs;
    FILE *latest; // or NULL
} further_files;

static bool open_beside(void *user, const char *path, const char *role, weft_sink *sink,
                        weft_error *error) {
    further_files *further = user;
    for (weft_names input = further->inputs; *input; input++)
        if (weft_disk.paths->same_file(path, *input))
            return weft_error_set(error, WEFT_ERROR_INPUT,
                                  "%s would replace the input %s; give the output another name",
                                  role, path);
    if (further->latest && !flush(further->latest, error))
        return false;
    further->latest = weft_files_open(further->files, path, error);
    *sink = weft_stream_sink(further->latest);
    return further->latest != NULL;
}

bool weft_write(FILE *stream, const weft_result *result, weft_format format,
                const weft_write_options *options, weft_error *error) {
    further_files further = {options ? options->files : NULL, weft_design_inputs(result->design),
                             NULL};
    weft_destination destination = {weft_stream_sink(stream), further.files ? open_beside : NULL,
                                    &further};
    destination.sink.allocator = options ? options->allocator : NULL;
    errno = 0;
    bool written = weft_write_to(&destination, result, format, options, error);
    return (!further.latest || flush(further.latest, error)) && flush(stream, error) && written;
}

bool weft_write_image(FILE *stream, const weft_image *image, weft_error *error) {
    weft_pool *pool = weft_pool_new(NULL);
    weft_sink sink = weft_stream_sink(stream);
    errno = 0;
    if (pool)
        weft_encode_png(&sink, image, pool);
    bool written = weft_pool_ok(pool, error) && flush(stream, error);
    weft_pool_free(pool);
    return written;
}
