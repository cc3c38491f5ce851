// Reading the files of a design or a painting.
#include "reading.h"

#include "../../model/design/art.h"
#include "format.h"

bool weft_read_input(weft_builder *builder, const char *path, weft_text *text) {
    // A file that another one names is never standard input.
    return weft_read_file(weft_loader_of(builder)->files, strcmp(path, "-") == 0 ? "./-" : path,
                          WEFT_MAX_FILE_BYTES, builder->scratch, text, &builder->error) &&
           weft_builder_add_input(builder, path);
}

const weft_image *weft_read_picture(weft_builder *builder, const char *path, weft_pool *pool) {
    weft_text file = {0};
    const weft_image *image = NULL;
    if (weft_read_input(builder, path, &file))
        image = weft_loader_of(builder)->picture_format(path)->decode_image(pool, file,
                                                                            &builder->error);
    weft_release(builder->scratch, (void *)file.bytes);
    return image;
}

weft_image *weft_new_picture(weft_pool *pool, uint32_t width, uint32_t height, weft_error *error) {
    if ((uint64_t)width * height > WEFT_MAX_IMAGE_PIXELS) {
        weft_error_set(error, WEFT_ERROR_LIMIT, "it has %ux%u pixels, and the limit is %u in all",
                       width, height, WEFT_MAX_IMAGE_PIXELS);
        return NULL;
    }
    weft_image *image = weft_image_new(pool, width, height);
    return weft_pool_ok(pool, error) ? image : NULL;
}

bool weft_read_painted(weft_painting *painting, const weft_loader *loader, const char *path,
                       weft_text *text, weft_error *error) {
    return weft_read_file(loader->files, path, WEFT_MAX_FILE_BYTES, painting->pool, text, error);
}

uint32_t weft_painting_entry(weft_painting *painting, weft_catalog *entries, const char *name,
                             bool is_glyph) {
    uint32_t *entry = weft_catalog_at(entries, name, strlen(name));
    if (entry && *entry == WEFT_NONE)
        *entry =
            weft_painting_add(painting, (weft_paint){.name = weft_copy_text(painting->pool, name),
                                                     .is_glyph = is_glyph});
    return entry ? *entry : WEFT_NONE;
}
