// Loading a design from a file, whose extension tells whether it is a model, a sample or a tileset.
#include "../model/pack/packer.h"
#include "loader.h"

// Names the file in the error of a step that is not `done`.
static bool in_file(weft_draft *draft, const char *path, bool done) {
    return done || weft_error_prefix(&draft->error, "%s", weft_name_input(path));
}

static bool load_sample(weft_draft *draft, const char *path) {
    return in_file(draft, path, weft_check_overrides(draft, true, false)) &&
           draft->sources->sample(draft, path, (weft_lesson){0}) &&
           in_file(draft, path, weft_draft_compile(draft));
}

static bool load_tileset(weft_draft *draft, const char *path) {
    return in_file(draft, path, weft_check_overrides(draft, false, true)) &&
           draft->sources->tileset(draft, path, NULL) &&
           in_file(draft, path, weft_draft_compile(draft));
}

static bool refuse(weft_draft *draft) {
    weft_format_list models = weft_list_extensions(WEFT_AS_MODEL),
                     samples = weft_list_extensions(WEFT_AS_SAMPLE),
                     tilesets = weft_list_extensions(WEFT_AS_TILESET);
    return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                          "expected a model (%s), a sample (%s) or a tileset (%s)%s", models.text,
                          samples.text, *tilesets.text ? tilesets.text : "not here",
                          weft_formats.advice);
}

static bool load(weft_draft *draft, const weft_loader *loader, const char *path) {
    draft->sources = &loader->sources;
    const weft_file_format *model = strcmp(path, "-") == 0 ? weft_usual_format(WEFT_AS_MODEL)
                                                           : weft_format_for(path, WEFT_AS_MODEL);
    if (model)
        return in_file(draft, path, model->read_model(draft, path));
    // A file that could be either is a sample, unless the overrides say otherwise.
    const weft_overrides *given = &draft->overrides;
    bool as_tileset = given->as_tileset || (given->tile_size.x && !given->as_sample);
    bool is_tileset = weft_format_for(path, WEFT_AS_TILESET) != NULL;
    if (weft_format_for(path, WEFT_AS_SAMPLE) && !(is_tileset && as_tileset))
        return load_sample(draft, path);
    if (is_tileset || weft_is_folder(loader->files, path, draft->scratch))
        return load_tileset(draft, path);
    return in_file(draft, path, weft_pool_ok(draft->scratch, &draft->error) && refuse(draft));
}

weft_design *weft_design_load_from(const weft_file_system *files, const char *path,
                                   const weft_overrides *overrides, const weft_allocator *allocator,
                                   weft_error *error) {
    weft_loader loader = weft_loader_for(files);
    weft_draft draft;
    bool loaded = weft_draft_open(&draft, overrides, allocator) && load(&draft, &loader, path);
    return weft_draft_close(&draft, loaded, error);
}

weft_design *weft_design_pack_from(const weft_file_system *files, const char *path,
                                   const weft_overrides *overrides, const weft_allocator *allocator,
                                   const char **text, weft_error *error) {
    weft_design *design = weft_design_load_from(files, path, overrides, allocator, error);
    *text = design ? weft_pack_design(design, error) : NULL;
    if (*text || !design)
        return design;
    weft_error_prefix(error, "%s", path);
    weft_design_free(design);
    return NULL;
}
