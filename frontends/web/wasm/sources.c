// Lets the usual readers run without a file system or libpng: the host has the files, and has
// decoded the pictures already.
#include "sources.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../../formats/common/readers.h"
#include "../../model/design/art.h"

#define IMPORT(name) __attribute__((import_module("weft"), import_name(#name)))

// The size is negative if there is no such file.
IMPORT(fileSize) int32_t host_file_size(const char *path);
IMPORT(readFile) void host_read_file(const char *path, char *bytes);

// The build has this stand for fopen.
FILE *weft_open_hosted(const char *filename, const char *mode) {
    (void)mode;
    int32_t size = host_file_size(filename);
    if (size < 0) {
        errno = ENOENT;
        return NULL;
    }
    char *bytes = malloc((size_t)size + 1);
    // A stream that allocates its own buffer also frees it.
    FILE *stream = bytes ? fmemopen(NULL, (size_t)size + 1, "w+") : NULL;
    if (stream) {
        host_read_file(filename, bytes);
        fwrite(bytes, 1, (size_t)size, stream);
        fseek(stream, 0, SEEK_SET);
    }
    free(bytes);
    return stream;
}

// A picture arrives as its width and height, then its pixels.
const weft_image *weft_decode_png(weft_pool *pool, weft_text file, weft_error *error) {
    uint32_t size[2] = {0};
    memcpy(size, file.bytes, WEFT_MIN(sizeof size, file.size));
    uint64_t pixels = (uint64_t)size[0] * size[1];
    if (pixels == 0 || pixels > file.size || file.size != sizeof size + pixels * 4) {
        weft_error_set(error, WEFT_ERROR_INPUT,
                       "expected a picture: a width, a height and four bytes for each pixel");
        return NULL;
    }
    weft_image *image = weft_image_new(pool, size[0], size[1]);
    if (image)
        memcpy(image->pixels, file.bytes + sizeof size, file.size - sizeof size);
    return image;
}

static const weft_image *read_art(weft_draft *draft, const char *path) {
    weft_text file = {0};
    const weft_image *image = weft_read_input(draft, path, &file)
                                  ? weft_decode_png(draft->pool, file, &draft->error)
                                  : NULL;
    bool kept = image && weft_draft_count_art(draft, image);
    return kept || weft_error_prefix(&draft->error, "%s", path) ? image : NULL;
}

static bool refuse_tileset(weft_draft *draft, const char *path, const char *subset) {
    (void)subset;
    return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                          "%s: only the weft command reads tileset files; list the tiles under "
                          "\"tiles\"",
                          path);
}

const weft_sources wasm_sources = {
    .resolve = weft_resolve_path,
    .image = read_art,
    .sample = weft_read_sample,
    .tileset = refuse_tileset,
};
