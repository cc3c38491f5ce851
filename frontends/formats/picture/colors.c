// A picture with one pixel for each cell, as a sample or as a painting.
#include "../common/colors.h"

#include "picture.h"

static weft_voxels as_layer(const weft_image *image) {
    return (weft_voxels){image->width, image->height, 1, image->pixels};
}

static bool read_cells(weft_builder *builder, const char *path, weft_sample_def *sample) {
    const weft_image *image = weft_read_picture(builder, path, builder->scratch);
    return image && weft_sample_from_colors(builder, as_layer(image), sample);
}

bool weft_read_picture_sample(weft_builder *builder, const char *path,
                              weft_sample_options options) {
    weft_sample_options usual = {.pattern = 3, .images = 0xff, .wrap = WEFT_ON};
    return builder->overrides.tile_size.x
               ? weft_read_level_picture(builder, path, options)
               : weft_read_plain_sample(builder, path, read_cells, usual, options);
}

bool weft_read_picture_painting(weft_painting *painting, const weft_loader *loader,
                                const char *path, weft_error *error) {
    weft_text file;
    if (!weft_read_painted(painting, loader, path, &file, error))
        return false;
    const weft_image *image = loader->pictures->decode_image(painting->pool, file, error);
    if (image)
        weft_painting_from_colors(painting, as_layer(image), "#00000000");
    return image != NULL;
}
