// The parts of a model that name other files: "sample", "tileset", "mask", "classes" and an
// "image".
#include "../design/spelling.h"
#include "reader.h"

const char *weft_read_path(weft_reader *reader, const cJSON *item) {
    const char *name = weft_json_text(reader->json, item);
    if (!name || !weft_json_ok(reader->json))
        return NULL;
    if (!*name || !reader->sources) {
        weft_json_fail(reader->json, item, "%s",
                       *name ? "this program cannot read other files" : "the file's name is empty");
        return NULL;
    }
    const char *path = reader->sources->resolve(reader->builder, reader->origin, name);
    return weft_reader_check(reader, item, path != NULL) ? path : NULL;
}

const weft_image *weft_read_image(weft_reader *reader, const cJSON *item) {
    const char *path = weft_read_path(reader, item);
    if (!path)
        return NULL;
    const weft_image *image = reader->sources->image(reader->builder, path);
    weft_reader_check(reader, item, image != NULL);
    return image;
}

const weft_voxels *weft_read_voxels(weft_reader *reader, const cJSON *item) {
    const char *path = weft_read_path(reader, item);
    if (path && !reader->sources->voxels)
        weft_json_fail(reader->json, item, "this program cannot read voxels");
    const weft_voxels *voxels =
        path && reader->sources->voxels ? reader->sources->voxels(reader->builder, path) : NULL;
    weft_reader_check(reader, item, voxels || !path);
    return voxels;
}

void weft_read_mask(weft_reader *reader, const cJSON *item) {
    weft_json *json = reader->json;
    if (!weft_json_object(json, item, WEFT_NAMES("file", "layer", "cells")))
        return;
    if (weft_json_get(item, "cells")) {
        weft_json_one_of(json, item, WEFT_NAMES("cells", "file", "layer"));
        weft_read_mask_cells(reader, item);
        return;
    }
    reader->builder->mask_layer = weft_json_text(json, weft_json_get(item, "layer"));
    reader->builder->mask = weft_read_path(reader, weft_json_need(json, item, "file"));
}

const weft_legend_entry *weft_read_legend(weft_json *json, const cJSON *object) {
    if (object && !cJSON_IsObject(object))
        weft_json_fail(json, object, "expected an object such as {\"#\": \"solid\"}");
    size_t count = (size_t)cJSON_GetArraySize(object);
    weft_legend_entry *legend = WEFT_NEW(json->pool, weft_legend_entry, count + 1), *end = legend;
    for (const cJSON *item = object ? object->child : NULL; item && legend; item = item->next)
        *end++ = (weft_legend_entry){item->string, weft_json_names(json, item)};
    return legend;
}

void weft_read_classes(weft_reader *reader, const cJSON *object, weft_member to) {
    weft_json *json = reader->json;
    weft_class_options options = {.layer = weft_json_text(json, weft_json_get(object, "layer"))};
    options.legend = weft_read_legend(json, weft_json_get(object, "legend"));
    options.fallback = weft_read_tile_names(reader, weft_json_get(object, "default"));
    const char *path = weft_read_path(reader, weft_json_need(json, object, "file"));
    *(weft_point *)to.companion = weft_topology_size(reader->builder->design->topology);
    if (path)
        weft_reader_check(reader, object,
                          weft_builder_read_classes(reader->builder, path, options, to.value));
}

static weft_switch read_switch(weft_json *json, const cJSON *item) {
    if (!item)
        return WEFT_UNSET;
    return weft_json_flag(json, item, false) ? WEFT_ON : WEFT_OFF;
}

static uint32_t read_symmetry(weft_reader *reader, const cJSON *item) {
    if (cJSON_IsNumber(item))
        return (UINT32_C(1) << weft_json_integer(reader->json, item, 1, 8, 1)) - 1;
    const char *word = weft_json_text(reader->json, item);
    uint32_t images = 0;
    if (word)
        weft_reader_check(reader, item,
                          weft_parse_symmetry(word, &images, &reader->builder->error));
    return images;
}

static uint32_t read_neighbors(weft_json *json, const cJSON *item) {
    if (!item)
        return 0;
    if (cJSON_IsNumber(item) &&
        (item->valuedouble == 4 || item->valuedouble == 6 || item->valuedouble == 8))
        return (uint32_t)item->valuedouble;
    weft_json_fail(json, item, "expected 4 or 8, or 6 for hexagons and cubes");
    return 0;
}

weft_sample_options weft_read_sample_options(weft_reader *reader, const cJSON *sample) {
    weft_json *json = reader->json;
    weft_json_one_of(json, sample, WEFT_NAMES("pattern", "neighbors"));
    weft_sample_options options = {0};
    options.pattern = (uint32_t)weft_json_integer(json, weft_json_get(sample, "pattern"), 1,
                                                  WEFT_MAX_PATTERN_SIZE, 0);
    options.neighbors = read_neighbors(json, weft_json_get(sample, "neighbors"));
    options.images = read_symmetry(reader, weft_json_get(sample, "symmetry"));
    options.wrap = read_switch(json, weft_json_get(sample, "wrap"));
    options.ground = read_switch(json, weft_json_get(sample, "ground"));
    return options;
}

static uint32_t read_pixels(weft_json *json, const cJSON *source, const char *key, int64_t most) {
    return (uint32_t)weft_json_integer(json, weft_json_get(source, key), 0, most, 0);
}

// Of a sample or a tileset, each of which allows only some of these keys.
static weft_sheet_options read_cutting(weft_json *json, const cJSON *source) {
    weft_point size = weft_read_size(json, weft_json_get(source, "tile_size"));
    weft_sheet_options cut = {.tile_width = (uint32_t)size.x, .tile_height = (uint32_t)size.y};
    const cJSON *given = weft_json_get(source, "offset");
    int32_t offset[2] = {0};
    cut.has_offset = weft_json_integers(json, given, "[x, y]", offset, 2);
    if (WEFT_MIN(offset[0], offset[1]) < 0)
        weft_json_fail(json, given, "an offset cannot be negative");
    cut.offset_x = (uint32_t)offset[0];
    cut.offset_y = (uint32_t)offset[1];
    cut.margin = read_pixels(json, source, "margin", UINT16_MAX);
    cut.spacing = read_pixels(json, source, "spacing", UINT16_MAX);
    cut.pixel_size = read_pixels(json, source, "pixel_size", UINT16_MAX);
    cut.probes = read_pixels(json, source, "probes", UINT16_MAX);
    cut.tolerance = read_pixels(json, source, "tolerance", UINT8_MAX);
    cut.rotate = weft_json_flag(json, weft_json_get(source, "rotate"), false);
    cut.mirror = weft_json_flag(json, weft_json_get(source, "mirror"), false);
    return cut;
}

static void read_sample(weft_reader *reader, const cJSON *sample) {
    weft_json *json = reader->json;
    if (!weft_json_object(json, sample,
                          WEFT_NAMES("file", WEFT_SAMPLE_OPTION_KEYS, "layer", "tile_size",
                                     "offset", "pixel_size", "tolerance")))
        return;
    reader->builder->sheet_options = read_cutting(json, sample);
    weft_sample_options options = weft_read_sample_options(reader, sample);
    options.layer = weft_json_text(json, weft_json_get(sample, "layer"));
    const cJSON *files = weft_json_need(json, sample, "file");
    if (cJSON_IsArray(files) && !files->child)
        weft_json_fail(json, files, "the list of files is empty");
    for (const cJSON *file = cJSON_IsArray(files) ? files->child : files; file;
         file = file == files ? NULL : file->next) {
        const char *path = weft_read_path(reader, file);
        if (path)
            weft_reader_check(reader, sample,
                              reader->sources->sample(reader->builder, path, options));
    }
}

static void read_tileset(weft_reader *reader, const cJSON *tileset) {
    weft_json *json = reader->json;
    if (!weft_json_object(json, tileset,
                          WEFT_NAMES("file", "subset", "tile_size", "margin", "spacing", "probes",
                                     "tolerance", "rotate", "mirror")))
        return;
    const char *subset = weft_json_text(json, weft_json_get(tileset, "subset"));
    reader->builder->sheet_options = read_cutting(json, tileset);
    const char *path = weft_read_path(reader, weft_json_need(json, tileset, "file"));
    if (path)
        weft_reader_check(reader, tileset, reader->sources->tileset(reader->builder, path, subset));
}

bool weft_read_source(weft_reader *reader, const cJSON *model) {
    const cJSON *sample = weft_json_get(model, "sample");
    const cJSON *tileset = weft_json_get(model, "tileset");
    weft_json_one_of(reader->json, model, WEFT_NAMES("sample", "tileset", "learn"));
    bool has_sample = sample || weft_json_get(model, "learn");
    weft_reader_check(reader, model,
                      weft_check_overrides(reader->builder, has_sample, tileset != NULL));
    read_sample(reader, sample);
    read_tileset(reader, tileset);
    return sample || tileset;
}
