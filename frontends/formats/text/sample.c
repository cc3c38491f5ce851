// A text as a sample, whose tiles are its characters.
#include "../common/samples.h"
#include "text.h"

// A sample while its cells are being read.
typedef struct grid {
    weft_tile *cells;
    uint32_t width, height, depth;
} grid;

static weft_tile tile_of_character(weft_builder *builder, const char *character) {
    if (weft_utf8_is_control(character)) {
        weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                       "a tab or another control character cannot be a tile");
        return WEFT_NONE;
    }
    char name[5] = {0};
    memcpy(name, character, weft_utf8_length(character));
    weft_tile tile = weft_tileset_find(builder->tileset, name);
    if (tile != WEFT_NONE)
        return tile;
    weft_look look = {.glyph = weft_copy_text(builder->pool, name)};
    return look.glyph ? weft_add_plain_tile(builder, name, look) : WEFT_NONE;
}

// Reads the line that starts at `*at`, and moves past it.
static bool read_row(weft_builder *builder, weft_text text, const char **at, grid *sample) {
    weft_tile *row = sample->cells + (size_t)sample->width * sample->height;
    uint32_t width = 0;
    for (const char *end = *at + strcspn(*at, "\r\n"); *at < end; *at += weft_utf8_length(*at)) {
        row[width] = tile_of_character(builder, *at);
        if (row[width++] == WEFT_NONE)
            return weft_text_locate(text, *at, &builder->error);
    }
    if (sample->height > 0 && width != sample->width) {
        weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                       "this row has %u characters, but the first has %u", width, sample->width);
        return weft_text_locate(text, *at, &builder->error);
    }
    sample->width = width;
    sample->height++;
    *at += **at == '\r';
    *at += **at == '\n';
    return true;
}

// Empty lines part the layers of a sample of cubes.
static bool read_layers(weft_builder *builder, weft_text text, const char *at, const char *end,
                        grid *sample) {
    uint32_t layer_height = 0;
    for (sample->depth = 0; at < end; at += strspn(at, "\r\n")) {
        while (at < end && (builder->grid != WEFT_GRID_CUBE || !strchr("\r\n", *at)))
            if (!read_row(builder, text, &at, sample))
                return false;
        layer_height = layer_height ? layer_height : sample->height;
        if (sample->height != ++sample->depth * layer_height)
            return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                                  "layer %u has another number of rows than the first",
                                  sample->depth);
    }
    sample->height = layer_height;
    return true;
}

static bool read_text(weft_builder *builder, weft_text text, grid *sample) {
    if (!weft_text_check(&text, &builder->error))
        return false;
    // Empty lines before and after the rows do not count.
    const char *at = text.bytes + strspn(text.bytes, "\r\n"), *end = text.bytes + text.size;
    while (end > at && (end[-1] == '\r' || end[-1] == '\n'))
        end--;
    if (at == end)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT, "it is empty");
    sample->cells = WEFT_NEW(builder->scratch, weft_tile, text.size);
    return sample->cells && read_layers(builder, text, at, end, sample);
}

static bool read_cells(weft_builder *builder, const char *path, weft_sample_def *sample) {
    weft_text text;
    grid read = {0};
    if (!weft_read_input(builder, path, &text) || !read_text(builder, text, &read))
        return false;
    sample->cells = read.cells;
    sample->width = read.width;
    sample->height = read.height;
    sample->depth = read.depth;
    return true;
}

bool weft_read_text_sample(weft_builder *builder, const char *path, weft_sample_options options) {
    weft_sample_options usual = {.pattern = 2, .images = 0x01, .wrap = WEFT_OFF};
    return weft_read_plain_sample(builder, path, read_cells, usual, options);
}
