// JSON files. The model's own reader parses them, unless their "type" says that they are Tiled's.
#include "json/json.h"

#include "../model/design/large.h"
#include "../model/json/reader.h"
#include "table.h"

// The extension that a file of Tiled's would otherwise have, or NULL if it is none.
static const char *tiled_extension(weft_text text) {
    cJSON *root = strstr(text.bytes, "\"tilewidth\"") && weft_text_check(&text, NULL)
                      ? cJSON_ParseWithLength(text.bytes, text.size)
                      : NULL;
    const char *type = cJSON_GetStringValue(weft_json_get(root, "type")), *extension = NULL;
    if (type && weft_is_among(type, WEFT_NAMES("map", "tileset")))
        extension = strcmp(type, "map") == 0 ? ".tmj" : ".tsj";
    cJSON_Delete(root);
    return extension;
}

// The format that reads one of Tiled's files so, or NULL on failure.
static const weft_file_format *tiled_format(const char *extension, weft_file_use use,
                                            weft_error *error) {
    const weft_file_format *format = extension ? weft_format_for(extension, use) : NULL;
    if (!format)
        weft_error_set(error, WEFT_ERROR_INPUT, "expected a Tiled %s, by its \"type\"%s",
                       use == WEFT_AS_TILESET ? "tileset or map" : "map", weft_formats.advice);
    return format;
}

static const weft_file_format *tiled_format_of(weft_builder *builder, const char *path,
                                               weft_file_use use) {
    weft_text text;
    return weft_read_input(builder, path, &text)
               ? tiled_format(tiled_extension(text), use, &builder->error)
               : NULL;
}

static bool read_sample(weft_builder *builder, const char *path, weft_sample_options options) {
    const weft_file_format *format = tiled_format_of(builder, path, WEFT_AS_SAMPLE);
    return format && format->read_sample(builder, path, options);
}

static bool read_tileset(weft_builder *builder, const char *path, const char *subset) {
    const weft_file_format *format = tiled_format_of(builder, path, WEFT_AS_TILESET);
    return format && format->read_tileset(builder, path, subset);
}

static bool read_model(weft_builder *builder, const char *path) {
    weft_text text;
    bool piped = strcmp(path, "-") == 0;
    bool read = piped ? weft_read_file(weft_loader_of(builder)->files, path, WEFT_MAX_FILE_BYTES,
                                       builder->scratch, &text, &builder->error)
                      : weft_read_input(builder, path, &text);
    builder->really = read && !piped ? tiled_extension(text) : NULL;
    return read && (builder->really || weft_read_model(builder, text, path, builder->sources));
}

static bool read_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                          weft_error *error) {
    weft_text text;
    if (!weft_read_painted(painting, loader, path, &text, error))
        return false;
    const char *extension = tiled_extension(text);
    if (!extension)
        return weft_read_map(painting, text, error);
    const weft_file_format *format = tiled_format(extension, WEFT_AS_PAINTING, error);
    return format && format->read_painting(painting, loader, path, error);
}

// Layers and objects are written after the rows, and need them all.
static bool streams(const weft_design *design) {
    return weft_is_flat(design) && design->stacked.count == 0 &&
           !weft_has_large_tiles(design->rules);
}

const weft_file_format weft_json_format = {
    .extension = ".json",
    .read_model = read_model,
    .read_sample = read_sample,
    .read_tileset = read_tileset,
    .read_painting = read_painting,
    .name = "json",
    .id = WEFT_FORMAT_JSON,
    .write = weft_write_json,
    .streams = streams,
};
