// A text as a sample, whose tiles are its characters.
#include "../common/samples.h"
#include "text.h"

// A sample while its cells are being read.
typedef struct grid {
    weft_tile *cells;
    uint32_t width, height, depth;
    bool has_spaces; // as a tile
} grid;

typedef struct line {
    const char *start, *next;
    uint32_t length, inked; // in characters; the second without the blanks at its end
    uint32_t first_space;   // or its length
} line;

static line line_at(const char *at) {
    line found = {at, .first_space = UINT32_MAX};
    for (const char *end = at + strcspn(at, "\r\n"); at < end; at += weft_utf8_length(at)) {
        found.first_space =
            *at == ' ' ? WEFT_MIN(found.first_space, found.length) : found.first_space;
        found.length++;
        found.inked = *at == ' ' || *at == '\t' ? found.inked : found.length;
    }
    at += *at == '\r';
    found.next = at + (*at == '\n');
    return found;
}

// Editors add blanks to the ends of lines and take them off. So a space is a tile only if there is
// one among the others, and then counts at the end of a line only if all lines are equally long.
static void measure(const char *at, grid *sample) {
    uint32_t first_space = UINT32_MAX, shortest = UINT32_MAX, longest = 0, pending = UINT32_MAX;
    for (line row = line_at(at); *row.start; row = line_at(row.next)) {
        if (row.inked == 0) {
            pending = sample->width > 0 && row.length >= sample->width ? 0 : pending;
            continue;
        }
        first_space = WEFT_MIN(WEFT_MIN(first_space, pending), row.first_space);
        shortest = WEFT_MIN(shortest, row.length);
        longest = WEFT_MAX(longest, row.length);
        sample->width = WEFT_MAX(sample->width, row.inked);
    }
    sample->has_spaces = first_space < sample->width;
    sample->width = sample->has_spaces && shortest == longest ? longest : sample->width;
}

// Whether it is no row, but lies before, after or between the layers.
static bool is_gap(const grid *sample, line row) {
    return row.inked == 0 && !(sample->has_spaces && row.length == sample->width);
}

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

static bool read_row(weft_builder *builder, weft_text text, line row, grid *sample) {
    weft_tile *cells = sample->cells + (size_t)sample->width * sample->height++;
    const char *at = row.start;
    for (uint32_t x = 0; x < sample->width; x++) {
        if (x == row.length && !sample->has_spaces) {
            weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                           "this row has %u characters, but the longest has %u", x, sample->width);
            return weft_text_locate(text, at, &builder->error);
        }
        cells[x] = tile_of_character(builder, x < row.length ? at : " ");
        if (cells[x] == WEFT_NONE)
            return weft_text_locate(text, at, &builder->error);
        at += x < row.length ? weft_utf8_length(at) : 0;
    }
    return true;
}

static line skip_gaps(const grid *sample, line row) {
    while (*row.start && is_gap(sample, row))
        row = line_at(row.next);
    return row;
}

// Empty lines part the layers of a sample of cubes.
static bool read_layers(weft_builder *builder, weft_text text, const char *end, grid *sample) {
    uint32_t layer_height = 0;
    for (line row = skip_gaps(sample, line_at(text.bytes)); row.start < end;
         row = skip_gaps(sample, row)) {
        for (; row.start < end && (builder->grid != WEFT_GRID_CUBE || !is_gap(sample, row));
             row = line_at(row.next))
            if (!read_row(builder, text, row, sample))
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
    measure(text.bytes, sample);
    const char *end = text.bytes;
    uint64_t lines = 0, rows = 0;
    for (line row = line_at(text.bytes); *row.start; row = line_at(row.next)) {
        lines++;
        rows = is_gap(sample, row) ? rows : lines;
        end = is_gap(sample, row) ? end : row.next;
    }
    if (sample->width == 0)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT, "it is empty");
    if (rows * sample->width > WEFT_MAX_PAINTED_CELLS)
        return weft_error_set(&builder->error, WEFT_ERROR_LIMIT,
                              "it has more than the limit of %u cells", WEFT_MAX_PAINTED_CELLS);
    sample->cells = WEFT_NEW(builder->scratch, weft_tile, (size_t)(rows * sample->width));
    return sample->cells && read_layers(builder, text, end, sample);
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
