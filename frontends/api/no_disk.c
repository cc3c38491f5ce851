// weft-lite links this in place of disk.c: it has files only through a context's reader.
#include "files.h"

static bool refuse(void *user, const char *path, weft_sink *sink, weft_error *error) {
    (void)user, (void)path, (void)sink;
    return weft_error_set(error, WEFT_ERROR_FILE,
                          "cannot open it: weft-lite reads files only through "
                          "weft_context_set_reader");
}

const weft_file_system *weft_default_files(void) {
    static const weft_file_system none = {.read = refuse};
    return &none;
}
