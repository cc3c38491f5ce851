// The sources of a draft: art, samples, tilesets and paintings. Each names the file in its errors.
#include "loader.h"

static bool in_file(weft_draft *draft, const char *path, bool done) {
    return done || weft_error_prefix(&draft->error, "%s", path);
}

static bool refuse(weft_draft *draft, const char *fault) {
    return weft_error_set(&draft->error, WEFT_ERROR_INPUT, "%s", fault);
}

static bool refuse_format(weft_draft *draft, const char *kind, weft_file_use use) {
    weft_format_list known = weft_list_extensions(use);
    return weft_error_set(&draft->error, WEFT_ERROR_INPUT, "a %s %s%s%s", kind,
                          *known.text ? "must be " : "cannot be read from a file here", known.text,
                          weft_formats.advice);
}

static const char *resolve(weft_draft *draft, const char *origin, const char *name) {
    return weft_join_path(draft->scratch, origin, name);
}

static const weft_image *read_image(weft_draft *draft, const char *path) {
    const weft_image *image = weft_read_picture(draft, path, draft->pool);
    return in_file(draft, path, image && weft_draft_count_art(draft, image)) ? image : NULL;
}

static const weft_voxels *read_voxels(weft_draft *draft, const char *path) {
    weft_text file;
    const weft_voxels *voxels = NULL;
    if (weft_read_input(draft, path, &file))
        voxels = weft_usual_format(WEFT_AS_VOXELS)->decode_voxels(draft->pool, file, &draft->error);
    bool kept =
        voxels && weft_draft_count_art(
                      draft, &(weft_image){voxels->width, voxels->height * voxels->depth, NULL});
    return in_file(draft, path, kept) ? voxels : NULL;
}

static weft_painting *read_painting(weft_draft *draft, const char *path) {
    weft_painting *painting = weft_painting_load_from(
        weft_loader_of(draft)->files, path, weft_pool_allocator(draft->pool), &draft->error);
    if (!painting || weft_draft_add_input(draft, path))
        return painting;
    weft_painting_free(painting);
    return NULL;
}

static bool read_sample(weft_draft *draft, const char *path, weft_lesson lesson) {
    const weft_file_format *format = weft_format_for(path, WEFT_AS_SAMPLE);
    if (draft->overrides.tile_size.x && !(format && format->needs_cutting))
        return in_file(draft, path,
                       refuse(draft, "--tile-size cuts a .png picture, and this is none"));
    return in_file(draft, path,
                   format ? format->read_sample(draft, path, lesson)
                          : refuse_format(draft, "sample", WEFT_AS_SAMPLE));
}

static bool asks_for_cutting(const weft_draft *draft) {
    weft_cutting cut = draft->cutting;
    return draft->overrides.tile_size.x || cut.tile_width || cut.margin || cut.spacing ||
           cut.probes || cut.tolerance || cut.rotate || cut.mirror;
}

static bool read_tileset(weft_draft *draft, const char *path, const char *subset) {
    const weft_file_format *format = weft_format_for_folders();
    if (!format || !weft_is_folder(weft_loader_of(draft)->files, path, draft->scratch))
        format = weft_format_for(path, WEFT_AS_TILESET);
    if (!format)
        return in_file(draft, path, refuse_format(draft, "tileset", WEFT_AS_TILESET));
    if (!format->needs_cutting && asks_for_cutting(draft))
        return in_file(draft, path,
                       refuse(draft, "it says itself how its tiles are cut and may turn; give only "
                                     "its file and a subset"));
    subset = draft->overrides.subset ? draft->overrides.subset : subset;
    return in_file(draft, path, format->read_tileset(draft, path, subset));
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
        .pictures = weft_usual_format(WEFT_AS_IMAGE),
    };
}
