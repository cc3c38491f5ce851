// Loading a painting from a file, whose extension tells its kind.
#include <string.h>

#include "../model/json/model.h"
#include "tiled/tiled.h"

uint32_t weft_painting_entry(weft_painting *painting, weft_table *entries, const char *name,
                             bool is_glyph) {
    uint32_t *entry = weft_table_at(entries, name, strlen(name));
    if (entry && *entry == WEFT_NONE)
        *entry =
            weft_painting_add(painting, (weft_paint){.name = weft_copy_text(painting->pool, name),
                                                     .is_glyph = is_glyph});
    return entry ? *entry : WEFT_NONE;
}

static void take_colors(weft_painting *painting, weft_voxels drawn, const char *blank_tile) {
    weft_table entries = {.pool = painting->pool};
    painting->size =
        (weft_point){(int32_t)drawn.width, (int32_t)drawn.height, (int32_t)drawn.depth};
    painting->blank_tile = blank_tile;
    uint32_t entry = WEFT_NONE;
    for (size_t cell = 0;
         cell < weft_painting_cell_count(painting) && !weft_pool_error(painting->pool); cell++) {
        const weft_color *color = &drawn.colors[cell];
        if (cell == 0 || memcmp(color, color - 1, sizeof *color) != 0) {
            char name[WEFT_COLOR_NAME_SIZE];
            weft_name_color(*color, name);
            entry = color->alpha ? weft_painting_entry(painting, &entries, name, false) : WEFT_NONE;
        }
        (void)WEFT_PUSH(painting->pool, painting->cells, entry);
    }
}

static bool read_picture(weft_painting *painting, weft_text file, weft_error *error) {
    const weft_image *image = weft_decode_png(painting->pool, file, error);
    if (image)
        take_colors(painting, (weft_voxels){image->width, image->height, 1, image->pixels},
                    "#00000000");
    return image != NULL;
}

static bool read_voxels(weft_painting *painting, weft_text file, weft_error *error) {
    const weft_voxels *voxels = weft_decode_vox(painting->pool, file, error);
    if (voxels)
        take_colors(painting, *voxels, WEFT_EMPTY_TILE);
    return voxels != NULL;
}

static bool decode(weft_painting *painting, const char *path, weft_text file, weft_error *error) {
    if (weft_has_extension(path, ".png"))
        return read_picture(painting, file, error);
    if (weft_has_extension(path, ".vox"))
        return read_voxels(painting, file, error);
    bool is_csv = weft_has_extension(path, ".csv");
    if (!is_csv && !weft_has_extension(path, ".txt"))
        return weft_read_map(painting, file, error);
    if (!weft_text_check(&file, error))
        return false;
    (is_csv ? weft_read_csv_painting : weft_read_text_painting)(painting, file);
    return true;
}

static bool read_file(weft_painting *painting, const char *path, weft_error *error) {
    weft_text file;
    if (weft_is_tiled_map(path))
        return weft_read_tiled_painting(painting, path) || weft_pool_ok(painting->pool, error);
    return (strcmp(path, "-") == 0 ? weft_read_stream(painting->pool, stdin, &file, error)
                                   : weft_read_file(painting->pool, path, &file, error)) &&
           decode(painting, path, file, error) && weft_pool_ok(painting->pool, error);
}

static bool read_painting(weft_painting *painting, const char *path, weft_error *error) {
    painting->origin =
        weft_copy_text(painting->pool, strcmp(path, "-") == 0 ? "standard input" : path);
    return weft_pool_ok(painting->pool, error) &&
           (read_file(painting, path, error) || weft_error_prefix(error, "%s", painting->origin));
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

void weft_painting_free(weft_painting *painting) {
    weft_painting_discard(painting);
}

weft_point weft_painting_size(const weft_painting *painting) {
    return painting->size;
}

weft_painting *weft_read_painting(weft_draft *draft, const char *path) {
    weft_painting *painting =
        weft_painting_load(path, weft_pool_allocator(draft->pool), &draft->error);
    if (!painting || weft_draft_add_input(draft, path))
        return painting;
    weft_painting_free(painting);
    return NULL;
}
