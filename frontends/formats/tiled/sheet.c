// Writes the picture of all poses that a Tiled map uses as its tileset.
#include <string.h>

#include "../../model/design/art.h"
#include "../png/pngs.h"
#include "tiled.h"

static const weft_image *draw_sheet(const weft_writing *writing, const weft_sheet *sheet) {
    weft_extent cell = weft_cell_extent(writing->result->design);
    weft_painter_options options = {.scale = 1};
    weft_painter *painter = weft_painter_new(writing->result, options, writing->pool);
    weft_image *image = painter ? weft_image_clear(writing->pool, sheet->columns * cell.width,
                                                   sheet->rows * cell.height)
                                : NULL;
    for (uint32_t pose = 0; image && pose < weft_rules_pose_count(writing->rules); pose++) {
        weft_image tile = {cell.width, cell.height, (weft_color *)weft_painter_tile(painter, pose)};
        if (!tile.pixels)
            return NULL;
        weft_image_lay(image, &tile, pose % sheet->columns * cell.width,
                       pose / sheet->columns * cell.height);
    }
    return image;
}

static bool put_sheet(const weft_writing *writing, const char *path, const weft_image *image) {
    const weft_destination *destination = writing->destination;
    weft_sink sink;
    weft_error error;
    if (!destination->open_beside(destination->user, path, "its sheet of tiles", &sink, &error))
        return weft_pool_fail(writing->pool, error.status, "%s", error.message);
    weft_encode_png(&sink, image, writing->pool);
    if (sink.failed)
        weft_pool_fail(writing->pool, WEFT_ERROR_FILE, "cannot write %s", path);
    return !weft_pool_error(writing->pool);
}

bool weft_write_sheet(const weft_writing *writing, size_t layer, weft_sheet *sheet) {
    const char *path = writing->options.path;
    if (!path || !writing->destination->open_beside)
        return weft_pool_fail(writing->pool, WEFT_ERROR_INPUT,
                              "these tiles are not from Tiled, so the map needs a sheet of them "
                              "beside it; write it to a file");
    const char *dot = strrchr(path + weft_folder_length(path), '.');
    uint32_t count = (uint32_t)weft_rules_pose_count(writing->rules), columns = 1;
    while (columns * columns < count)
        columns++;
    // With no precision, the number 0 is left out.
    *sheet =
        (weft_sheet){weft_print_text(writing->pool, "%.*s.tiles%.0zu.png",
                                     (int)(dot ? (size_t)(dot - path) : strlen(path)), path, layer),
                     columns, (count + columns - 1) / columns};
    const weft_image *image = sheet->path ? draw_sheet(writing, sheet) : NULL;
    return image && put_sheet(writing, sheet->path, image);
}
