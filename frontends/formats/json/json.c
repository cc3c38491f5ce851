// JSON files. The model's own reader parses them.
#include "json.h"

#include "../../model/design/large.h"
#include "../../model/json/reader.h"

static bool read_model(weft_builder *builder, const char *path) {
    weft_text text;
    bool piped = strcmp(path, "-") == 0;
    bool read = piped ? weft_read_file(weft_loader_of(builder)->files, path, WEFT_MAX_FILE_BYTES,
                                       builder->scratch, &text, &builder->error)
                      : weft_read_input(builder, path, &text);
    return read && weft_read_model(builder, text, path, builder->sources);
}

static bool read_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                          weft_error *error) {
    weft_text text;
    return weft_read_painted(painting, loader, path, &text, error) &&
           weft_read_map(painting, text, error);
}

// Layers and objects are written after the rows, and need them all.
static bool streams(const weft_design *design) {
    return weft_is_flat(design) && design->stacked.count == 0 &&
           !weft_has_large_tiles(design->rules);
}

const weft_file_format weft_json_format = {
    .extension = ".json",
    .read_model = read_model,
    .read_painting = read_painting,
    .name = "json",
    .id = WEFT_FORMAT_JSON,
    .write = weft_write_json,
    .streams = streams,
};
