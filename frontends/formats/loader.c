// The sources of a builder: art, samples, tilesets and paintings. Each names the file in its
// errors.
#include "loader.h"

static bool in_file(weft_builder *builder, const char *path, bool done) {
    return done || weft_error_prefix(&builder->error, "%s", path);
}

static bool refuse(weft_builder *builder, const char *fault) {
    return weft_error_set(&builder->error, WEFT_ERROR_INPUT, "%s", fault);
}

static bool refuse_format(weft_builder *builder, const char *kind, weft_file_use use) {
    weft_format_list known = weft_list_extensions(use);
    return weft_error_set(&builder->error, WEFT_ERROR_INPUT, "a %s %s%s%s", kind,
                          *known.text ? "must be " : "cannot be read from a file here", known.text,
                          weft_formats.advice);
}

static const char *resolve(weft_builder *builder, const char *origin, const char *name) {
    return weft_join_path(builder->scratch, origin, name);
}

static const weft_image *read_image(weft_builder *builder, const char *path) {
    const weft_image *image = weft_read_picture(builder, path, builder->pool);
    return in_file(builder, path, image && weft_builder_count_art(builder, image)) ? image : NULL;
}

static const weft_voxels *read_voxels(weft_builder *builder, const char *path) {
    weft_text file;
    const weft_voxels *voxels = NULL;
    if (weft_read_input(builder, path, &file))
        voxels =
            weft_usual_format(WEFT_AS_VOXELS)->decode_voxels(builder->pool, file, &builder->error);
    bool kept =
        voxels && weft_builder_count_art(
                      builder, &(weft_image){voxels->width, voxels->height * voxels->depth, NULL});
    return in_file(builder, path, kept) ? voxels : NULL;
}

static weft_painting *read_painting(weft_builder *builder, const char *path) {
    weft_painting *painting = weft_painting_load_from(
        weft_loader_of(builder)->files, path, weft_pool_allocator(builder->pool), &builder->error);
    bool is_noted = painting && (painting->inputs || weft_builder_add_input(builder, path));
    for (weft_names input = is_noted ? painting->inputs : NULL; input && *input; input++)
        is_noted = is_noted && weft_builder_add_input(builder, *input);
    if (is_noted)
        return painting;
    weft_painting_free(painting);
    return NULL;
}

static bool asks_for_cutting(weft_builder *builder) {
    weft_sheet_options cut = weft_builder_cutting(builder);
    return cut.tile_width || cut.margin || cut.spacing || cut.has_offset || cut.pixel_size ||
           cut.probes || cut.tolerance || cut.rotate || cut.mirror;
}

static bool read_sample(weft_builder *builder, const char *path, weft_sample_options options) {
    const weft_file_format *format = weft_format_for(path, WEFT_AS_SAMPLE);
    if (asks_for_cutting(builder) && !(format && format->needs_cutting))
        return in_file(builder, path,
                       refuse(builder, "--tile-size, --offset, --pixel-size and --tolerance are "
                                       "for a picture, and this is none"));
    return in_file(builder, path,
                   format ? format->read_sample(builder, path, options)
                          : refuse_format(builder, "sample", WEFT_AS_SAMPLE));
}

static bool read_tileset(weft_builder *builder, const char *path, const char *subset) {
    const weft_file_format *format = weft_format_for_folders();
    if (!format || !weft_is_folder(weft_loader_of(builder)->files, path, builder->scratch))
        format = weft_format_for(path, WEFT_AS_TILESET);
    if (!weft_pool_ok(builder->scratch, &builder->error))
        return in_file(builder, path, false);
    if (!format)
        return in_file(builder, path, refuse_format(builder, "tileset", WEFT_AS_TILESET));
    if (!format->needs_cutting && asks_for_cutting(builder))
        return in_file(builder, path,
                       refuse(builder,
                              "it says itself how its tiles are cut and may turn; give only "
                              "its file and a subset"));
    subset = builder->overrides.subset ? builder->overrides.subset : subset;
    return in_file(builder, path, format->read_tileset(builder, path, subset));
}

static const weft_file_format *picture_format(const char *path) {
    const weft_file_format *format = weft_format_for(path, WEFT_AS_IMAGE);
    return format ? format : weft_usual_format(WEFT_AS_IMAGE);
}

weft_loader weft_loader_for(const weft_file_system *files) {
    return (weft_loader){
        .sources = {.resolve = resolve,
                    .image = read_image,
                    .voxels = read_voxels,
                    .painting = read_painting,
                    .sample = read_sample,
                    .tileset = read_tileset},
        .files = files,
        .picture_format = picture_format,
    };
}
