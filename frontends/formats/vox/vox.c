// What a .vox file can be read as, and which maps it can hold.
#include "vox.h"

#include "../common/colors.h"

static bool read_cells(weft_builder *builder, const char *path, weft_sample_def *sample) {
    weft_text file;
    if (!weft_read_input(builder, path, &file))
        return false;
    const weft_voxels *voxels = weft_decode_vox(builder->scratch, file, &builder->error);
    return voxels && weft_builder_set_grid(builder, WEFT_GRID_CUBE) &&
           weft_sample_from_colors(builder, *voxels, sample);
}

static bool read_sample(weft_builder *builder, const char *path, weft_sample_options options) {
    weft_sample_options usual = {.pattern = 2, .images = 0xff, .wrap = WEFT_OFF};
    return weft_read_plain_sample(builder, path, read_cells, usual, options);
}

static bool read_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                          weft_error *error) {
    weft_text file;
    if (!weft_read_painted(painting, loader, path, &file, error))
        return false;
    const weft_voxels *voxels = weft_decode_vox(painting->pool, file, error);
    if (voxels)
        weft_painting_from_colors(painting, *voxels, WEFT_EMPTY_TILE);
    return voxels != NULL;
}

static bool check_voxels(const weft_design *design, const weft_write_options *options,
                         weft_error *error) {
    (void)options;
    weft_layout layout = weft_layout_of(design);
    if (layout.grid != WEFT_GRID_CUBE)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "a .vox file is for a map of cubes, and this one is flat");
    double count = (double)layout.size.x * layout.size.y * layout.size.z * layout.block.x *
                   layout.block.y * layout.block.z;
    return count <= WEFT_MAX_VOXELS ||
           weft_error_set(
               error, WEFT_ERROR_LIMIT,
               "%.0f voxels are beyond the limit of %u; choose a smaller size, or another format",
               count, WEFT_MAX_VOXELS);
}

const weft_file_format weft_vox_format = {
    .extension = ".vox",
    .read_sample = read_sample,
    .read_painting = read_painting,
    .decode_voxels = weft_decode_vox,
    .name = "vox",
    .id = WEFT_FORMAT_VOX,
    .binary = true,
    .single = true,
    .write = weft_write_vox,
    .check = check_voxels,
};
