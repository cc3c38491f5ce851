// Loading a design from a file, whose extension tells whether it is a model, a sample or a tileset.
#include "../model/pack/packer.h"
#include "loader.h"

// Names the file in the error of a step that is not `done`.
static bool in_file(weft_builder *builder, const char *path, bool done) {
    return done || weft_error_prefix(&builder->error, "%s", weft_name_input(path));
}

static bool load_sample(weft_builder *builder, const char *path) {
    return in_file(builder, path, weft_check_overrides(builder, true, false)) &&
           builder->sources->sample(builder, path, (weft_sample_options){0}) &&
           in_file(builder, path, weft_builder_compile(builder));
}

static bool load_tileset(weft_builder *builder, const char *path) {
    return in_file(builder, path, weft_check_overrides(builder, false, true)) &&
           builder->sources->tileset(builder, path, NULL) &&
           in_file(builder, path, weft_builder_compile(builder));
}

static bool refuse(weft_builder *builder) {
    weft_format_list models = weft_list_extensions(WEFT_AS_MODEL),
                     samples = weft_list_extensions(WEFT_AS_SAMPLE),
                     tilesets = weft_list_extensions(WEFT_AS_TILESET);
    return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                          "expected a model (%s), a sample (%s) or a tileset (%s)%s", models.text,
                          samples.text, *tilesets.text ? tilesets.text : "not here",
                          weft_formats.advice);
}

static bool load(weft_builder *builder, const weft_loader *loader, const char *path) {
    builder->sources = &loader->sources;
    const weft_file_format *model = strcmp(path, "-") == 0 ? weft_usual_format(WEFT_AS_MODEL)
                                                           : weft_format_for(path, WEFT_AS_MODEL);
    if (model && !in_file(builder, path, model->read_model(builder, path)))
        return false;
    if (model && !builder->really)
        return true;
    const char *kind = model ? builder->really : path;
    // A file that could be either is a sample, unless the overrides say otherwise.
    const weft_overrides *given = &builder->overrides;
    bool as_tileset = given->as_tileset || (given->tile_size.x && !given->as_sample);
    bool is_tileset = weft_format_for(kind, WEFT_AS_TILESET) != NULL;
    if (weft_format_for(kind, WEFT_AS_SAMPLE) && !(is_tileset && as_tileset))
        return load_sample(builder, path);
    if (is_tileset || weft_is_folder(loader->files, path, builder->scratch))
        return load_tileset(builder, path);
    return in_file(builder, path,
                   weft_pool_ok(builder->scratch, &builder->error) && refuse(builder));
}

weft_design *weft_design_load_from(const weft_file_system *files, const char *path,
                                   const weft_overrides *overrides, const weft_allocator *allocator,
                                   weft_error *error) {
    weft_loader loader = weft_loader_for(files);
    weft_builder builder;
    bool loaded =
        weft_builder_open(&builder, overrides, allocator) && load(&builder, &loader, path);
    return weft_builder_close(&builder, loaded, error);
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
