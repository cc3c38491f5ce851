// A picture with one pixel for each cell, as a sample or as a painting.
#include "../common/colors.h"

#include "picture.h"

static weft_voxels as_layer(const weft_image *image) {
    return (weft_voxels){image->width, image->height, 1, image->pixels};
}

const weft_image *weft_read_sample_picture(weft_builder *builder, const char *path) {
    const weft_image *image = weft_read_picture(builder, path, builder->scratch);
    uint32_t times = builder->design->cutting.pixel_size;
    return image && times > 1 ? weft_shrink_picture(builder, image, times) : image;
}

static bool read_cells(weft_builder *builder, const char *path, weft_sample_def *sample) {
    const weft_image *image = weft_read_sample_picture(builder, path);
    uint32_t tolerance = builder->design->cutting.tolerance;
    return image && (tolerance == 0 || weft_merge_colors(builder, image, tolerance)) &&
           weft_sample_from_colors(builder, as_layer(image), sample);
}

bool weft_read_picture_sample(weft_builder *builder, const char *path,
                              weft_sample_options options) {
    weft_sample_options usual = {.pattern = 3, .images = 0xff, .wrap = WEFT_ON};
    weft_sheet_options cut = weft_builder_cutting(builder);
    if (cut.has_offset && !cut.tile_width)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "an offset says where a level's tiles start, so give their size too: "
                              "--as sample --tile-size");
    return cut.tile_width ? weft_read_level_picture(builder, path, options)
                          : weft_read_plain_sample(builder, path, read_cells, usual, options);
}

bool weft_read_picture_painting(weft_painting *painting, const weft_loader *loader,
                                const char *path, weft_error *error) {
    weft_text file;
    if (!weft_read_painted(painting, loader, path, &file, error))
        return false;
    const weft_image *image =
        loader->picture_format(path)->decode_image(painting->pool, file, error);
    if (image)
        weft_painting_from_colors(painting, as_layer(image), "#00000000");
    return image != NULL;
}
