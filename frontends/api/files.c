// Reading files through a context's reader.
#include "files.h"

static bool read_hosted(void *user, const char *path, weft_sink *sink, weft_error *error) {
    const weft_context *context = user;
    size_t size = 0;
    const void *bytes = context->read(context->read_user, path, &size);
    if (!bytes && context->is_overlay)
        return weft_default_files()->read(weft_default_files()->user, path, sink, error);
    if (!bytes)
        return weft_error_set(error, WEFT_ERROR_FILE, "cannot open it: No such file or directory");
    // Whoever made the sink reports its failure.
    weft_put(sink, bytes, size);
    return true;
}

weft_file_system weft_files_of(const weft_handle *handle) {
    if (!handle->context.read)
        return *weft_default_files();
    return (weft_file_system){
        .read = read_hosted,
        .user = (void *)&handle->context,
        .paths = handle->context.is_overlay ? weft_default_files()->paths : NULL,
    };
}
