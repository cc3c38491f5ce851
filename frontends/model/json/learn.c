// A model's "learn": samples that are written out, and made of the model's own tiles.
#include "reader.h"

static weft_cells read_tiles_of(weft_reader *reader, const cJSON *sample) {
    weft_json *json = reader->json;
    WEFT_ARRAY(weft_tile) palette = {0};
    WEFT_EACH_ITEM (json, name, weft_json_need(json, sample, "palette"))
        (void)WEFT_PUSH(json->pool, palette, weft_read_tile(reader, name));
    weft_cells cells = weft_read_cells(json, sample, palette.count, true);
    size_t count = (size_t)cells.size.x * (size_t)cells.size.y * (size_t)cells.size.z;
    for (size_t cell = 0; weft_json_ok(json) && palette.items && cell < count; cell++)
        if (cells.numbers[cell] != WEFT_NONE)
            cells.numbers[cell] = palette.items[cells.numbers[cell]];
    return cells;
}

static void learn(weft_reader *reader, const cJSON *sample) {
    weft_json *json = reader->json;
    weft_builder *builder = reader->builder;
    if (!weft_json_object(json, sample,
                          WEFT_NAMES("palette", "cells", "stagger", WEFT_SAMPLE_OPTION_KEYS)))
        return;
    weft_sample_options options = weft_read_sample_options(reader, sample);
    weft_cells cells = read_tiles_of(reader, sample);
    weft_sample_def def = {.cells = cells.numbers,
                           .width = (uint32_t)cells.size.x,
                           .height = (uint32_t)cells.size.y,
                           .depth = (uint32_t)cells.size.z};
    def.stagger_even = weft_read_stagger(json, sample, builder->stagger_even);
    if (weft_json_ok(json))
        weft_reader_check(
            reader, sample,
            weft_complete_sample_options(builder, (weft_sample_options){.pattern = 2, .images = 1},
                                         &options) &&
                weft_learn_sample(builder, def, options));
}

void weft_read_learn(weft_reader *reader, const cJSON *list) {
    if (!list)
        return;
    if (!weft_json_first(reader->json, list))
        weft_json_fail(reader->json, list, "the list of samples is empty");
    if (reader->builder->overrides.tile_size.x)
        weft_json_fail(reader->json, list, "--tile-size cuts a picture, and these are written out");
    // The tiles may be those of a picture, whose colours the model spells as it likes.
    reader->builder->named_by_color = true;
    WEFT_EACH_ITEM (reader->json, sample, list)
        learn(reader, sample);
}
