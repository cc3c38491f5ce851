// What the readers of all formats share.
#ifndef WEFT_COMMON_READING_H
#define WEFT_COMMON_READING_H

#include <weft/catalog.h>

#include "../../model/design/painting.h"
#include "../../model/design/sources.h"
#include "../../model/design/spelling.h"
#include "../io/file_system.h"

typedef struct weft_file_format weft_file_format;

// How one load reaches files. A builder has it as its `sources`.
typedef struct weft_loader {
    weft_sources sources;
    const weft_file_system *files;
    // The format of a picture: the one with its extension, or else PNG.
    const weft_file_format *(*picture_format)(const char *path);
} weft_loader;

static inline const weft_loader *weft_loader_of(const weft_builder *builder) {
    return (const weft_loader *)builder->sources;
}

// Reads a file into the builder's scratch pool, and notes it as an input.
bool weft_read_input(weft_builder *builder, const char *path, weft_text *text);

// The same for a picture, which is decoded into `pool`. Returns NULL on failure.
const weft_image *weft_read_picture(weft_builder *builder, const char *path, weft_pool *pool);

// Room for a picture that is being decoded, or NULL if it is beyond the limit or out of memory.
weft_image *weft_new_picture(weft_pool *pool, uint32_t width, uint32_t height, weft_error *error);

// Reads a file into the painting's pool.
bool weft_read_painted(weft_painting *painting, const weft_loader *loader, const char *path,
                       weft_text *text, weft_error *error);

// The entry of the palette with that name, which is added if it is new; or WEFT_NONE.
uint32_t weft_painting_entry(weft_painting *painting, weft_catalog *entries, const char *name,
                             bool is_glyph);

#endif
