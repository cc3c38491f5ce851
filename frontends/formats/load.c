// Loading a design from a file, whose extension tells its kind.
#include <string.h>

#include "../model/json/model.h"
#include "../model/pack/packer.h"
#include "tiled/tiled.h"

// Names the file in the error of a step that is not `done`.
static bool in_file(weft_draft *draft, const char *name, bool done) {
    return done || weft_error_prefix(&draft->error, "%s", name);
}

static const weft_voxels *read_voxels(weft_draft *draft, const char *path) {
    weft_text file;
    const weft_voxels *voxels = weft_read_input(draft, path, &file)
                                    ? weft_decode_vox(draft->pool, file, &draft->error)
                                    : NULL;
    if (voxels && weft_draft_count_art(
                      draft, &(weft_image){voxels->width, voxels->height * voxels->depth, NULL}))
        return voxels;
    weft_error_prefix(&draft->error, "%s", path);
    return NULL;
}

static bool read_sample(weft_draft *draft, const char *path, weft_lesson lesson) {
    if (draft->overrides.tile_size.x)
        return in_file(draft, path, weft_read_mosaic(draft, path, lesson));
    return weft_is_tiled_map(path)
               ? in_file(draft, path, weft_read_tiled_sample(draft, path, lesson))
               : weft_read_sample(draft, path, lesson);
}

static bool read_tileset(weft_draft *draft, const char *path, const char *subset) {
    weft_cutting cutting = draft->cutting;
    const weft_overrides *given = &draft->overrides;
    subset = given->subset ? given->subset : subset;
    if (given->tile_size.x && weft_is_folder(path))
        return in_file(draft, path,
                       weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                                      "--tile-size cuts a sheet, but each picture in a folder is "
                                      "one tile"));
    if (given->tile_size.x) {
        cutting.tile_width = (uint32_t)given->tile_size.x;
        cutting.tile_height = (uint32_t)given->tile_size.y;
    }
    bool of_pictures = weft_is_folder(path) || weft_has_extension(path, ".png");
    if (of_pictures ? subset != NULL
                    : cutting.tile_width || cutting.margin || cutting.spacing || cutting.probes ||
                          cutting.tolerance || cutting.rotate || cutting.mirror)
        return in_file(draft, path,
                       weft_error_set(&draft->error, WEFT_ERROR_INPUT, "%s",
                                      of_pictures ? "pictures have no subsets"
                                                  : "it says itself how its tiles are cut and may "
                                                    "turn; give only its file and a subset"));
    if (of_pictures)
        return in_file(draft, path, weft_read_edges(draft, path, cutting));
    if (weft_is_tiled_set(path) || weft_is_tiled_map(path))
        return in_file(draft, path, weft_read_wang_set(draft, path, subset));
    return in_file(draft, path, weft_draft_set_grid(draft, WEFT_GRID_SQUARE)) &&
           weft_read_classic_tileset(draft, path, subset);
}

const weft_sources weft_file_sources = {
    .resolve = weft_resolve_path,
    .image = weft_read_art,
    .voxels = read_voxels,
    .painting = weft_read_painting,
    .sample = read_sample,
    .tileset = read_tileset,
};

static bool load_standard_input(weft_draft *draft) {
    weft_text text;
    return in_file(draft, "standard input",
                   weft_read_stream(draft->scratch, stdin, &text, &draft->error) &&
                       weft_read_model(draft, text, "", &weft_file_sources));
}

static bool load_model(weft_draft *draft, const char *path) {
    weft_text text;
    return in_file(draft, path,
                   weft_read_input(draft, path, &text) &&
                       weft_read_model(draft, text, path, &weft_file_sources));
}

static bool load_sample(weft_draft *draft, const char *path) {
    return in_file(draft, path, weft_check_overrides(draft, true, false)) &&
           read_sample(draft, path, (weft_lesson){0}) &&
           in_file(draft, path, weft_draft_compile(draft));
}

static bool load_tileset(weft_draft *draft, const char *path) {
    return in_file(draft, path, weft_check_overrides(draft, false, true)) &&
           read_tileset(draft, path, NULL) && in_file(draft, path, weft_draft_compile(draft));
}

static bool load(weft_draft *draft, const char *path) {
    const weft_overrides *given = &draft->overrides;
    bool as_tileset = given->as_tileset || (given->tile_size.x && !given->as_sample);
    draft->sources = &weft_file_sources;
    if (strcmp(path, "-") == 0)
        return load_standard_input(draft);
    if (weft_has_extension(path, ".json"))
        return load_model(draft, path);
    if (weft_has_extension(path, ".xml") || weft_is_tiled_set(path) ||
        (as_tileset && (weft_is_tiled_map(path) || weft_has_extension(path, ".png"))))
        return load_tileset(draft, path);
    if (weft_is_sample(path) || weft_is_tiled_map(path))
        return load_sample(draft, path);
    if (weft_is_folder(path))
        return load_tileset(draft, path);
    weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                   "expected a model (.json), a sample (.png, .txt, .vox, .tmx, .tmj) or a tileset "
                   "(.xml, .tsx, .tsj, or a folder of pictures)");
    return in_file(draft, path, false);
}

weft_design *weft_design_load(const char *path, const weft_overrides *overrides,
                              const weft_allocator *allocator, weft_error *error) {
    weft_draft draft;
    bool loaded = weft_draft_open(&draft, overrides, allocator) && load(&draft, path);
    return weft_draft_close(&draft, loaded, error);
}

weft_design *weft_design_pack(const char *path, const weft_overrides *overrides,
                              const weft_allocator *allocator, const char **text,
                              weft_error *error) {
    weft_design *design = weft_design_load(path, overrides, allocator, error);
    *text = design ? weft_pack_design(design, error) : NULL;
    if (*text || !design)
        return design;
    weft_error_prefix(error, "%s", path);
    weft_design_free(design);
    return NULL;
}
