// Writes the picture of all poses that a Tiled map uses as its tileset.
#define _XOPEN_SOURCE 700
#include <string.h>
#include <sys/stat.h>

#include "../../model/design/art.h"
#include "../common/readers.h"
#include "../common/writers.h"

static bool is_input(const weft_design *design, const char *path) {
    struct stat own, other;
    if (stat(path, &own) != 0)
        return false;
    for (weft_names input = weft_design_inputs(design); *input; input++)
        if (stat(*input, &other) == 0 && own.st_dev == other.st_dev && own.st_ino == other.st_ino)
            return true;
    return false;
}

static const weft_image *draw_sheet(const weft_writing *writing, const weft_sheet *sheet) {
    weft_extent cell = weft_cell_extent(writing->result->design);
    weft_write_options options = {.scale = 1};
    weft_painter *painter = weft_painter_new(writing->result, &options, writing->pool);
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

bool weft_write_sheet(const weft_writing *writing, weft_sheet *sheet) {
    const char *path = writing->options.path;
    if (!path || !writing->options.files)
        return weft_pool_fail(writing->pool, WEFT_ERROR_INPUT,
                              "these tiles are not from Tiled, so the map needs a sheet of them "
                              "beside it; write it to a file");
    const char *dot = strrchr(path + weft_folder_length(path), '.');
    uint32_t count = (uint32_t)weft_rules_pose_count(writing->rules), columns = 1;
    while (columns * columns < count)
        columns++;
    *sheet = (weft_sheet){weft_print_text(writing->pool, "%.*s.tiles.png",
                                          (int)(dot ? (size_t)(dot - path) : strlen(path)), path),
                          columns, (count + columns - 1) / columns};
    const weft_image *image = sheet->path ? draw_sheet(writing, sheet) : NULL;
    if (!image)
        return false;
    if (is_input(writing->result->design, sheet->path))
        return weft_pool_fail(
            writing->pool, WEFT_ERROR_INPUT,
            "its sheet of tiles would replace the input %s; give the output another name",
            sheet->path);
    weft_error error;
    FILE *stream = weft_files_open(writing->options.files, sheet->path, &error);
    return (stream && weft_write_image(stream, image, &error)) ||
           weft_pool_fail(writing->pool, error.status, "%s", error.message);
}
