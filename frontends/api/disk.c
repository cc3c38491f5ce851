// The machine's own files: reading them by default, and writing them whole or not at all.
#include "../formats/io/disk.h"

#include <errno.h>

#include "files.h"
#include "output.h"

const weft_file_system *weft_default_files(void) {
    return &weft_disk;
}

static bool begin(weft_open_file *file, weft_error *error) {
    weft_output *owner = file->owner;
    if (!weft_given(file->name, "name of a file on disk", error))
        return false;
    if (!owner->disk)
        owner->disk = weft_files_new(&owner->handle.context.allocator, error);
    file->stream = owner->disk ? weft_files_open(owner->disk, file->name, error) : NULL;
    return file->stream;
}

static bool put(weft_open_file *file, const void *bytes, size_t size, weft_error *error) {
    errno = 0;
    return fwrite(bytes, 1, size, file->stream) == size || weft_cannot_write(errno, error);
}

static bool flush(weft_open_file *file, weft_error *error) {
    errno = 0;
    return fflush(file->stream) == 0 || weft_cannot_write(errno, error);
}

static bool commit(weft_output *output, weft_error *error) {
    return !output->disk || weft_files_commit(output->disk, error);
}

static void drop(weft_output *output) {
    weft_files_free(output->disk);
    output->disk = NULL;
}

static bool same_file(const char *path, const char *other) {
    return weft_disk.paths->same_file(path, other);
}

weft_output *weft_output_to_disk(const weft_context *context, weft_error *error) {
    static const weft_output_kind kind = {.begin = begin,
                                          .put = put,
                                          .flush = flush,
                                          .commit = commit,
                                          .drop = drop,
                                          .same_file = same_file};
    return weft_output_new(context, &kind, error);
}
