// Reading and writing a map as CSV, and learning from one.
#include "csv.h"

#include "../common/labels.h"
#include "../common/lines.h"
#include "../common/samples.h"

static const char *read_field(weft_lines *lines, const char *at) {
    weft_pool *pool = lines->painting->pool;
    bool quoted = false;
    size_t length = lines->field.count = 0; // without the spaces at its end
    for (at += strspn(at, " ");
         *at && (quoted || (*at != lines->separator && !weft_ends_line(*at))); at++) {
        if (*at == '"' && !(quoted && at[1] == '"')) {
            quoted = !quoted;
            continue;
        }
        at += *at == '"';
        (void)WEFT_PUSH(pool, lines->field, *at);
        length = quoted || *at != ' ' ? lines->field.count : length;
    }
    if (quoted)
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "row %zu: a quotation mark is not closed",
                       lines->rows.count + 1);
    lines->field.count = length;
    // An apostrophe only keeps a spreadsheet from running the name.
    if (WEFT_PUSH(pool, lines->field, '\0'))
        (void)WEFT_PUSH(pool, lines->cells,
                        length ? weft_painting_entry(
                                     lines->painting, &lines->entries,
                                     lines->field.items + (lines->field.items[0] == '\''), false)
                               : WEFT_NONE);
    if (*at != lines->separator)
        return at;
    if (weft_ends_line(at[1]))
        (void)WEFT_PUSH(pool, lines->cells, WEFT_NONE);
    return at + 1;
}

// Spreadsheets part fields with semicolons where the comma is a decimal sign.
static char find_separator(const char *at) {
    for (bool quoted = false; *at; at++) {
        quoted ^= *at == '"';
        if (!quoted && strchr(",;\t", *at))
            return *at;
    }
    return ',';
}

static bool read_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                          weft_error *error) {
    weft_text text;
    if (!weft_read_painted(painting, loader, path, &text, error) || !weft_text_check(&text, error))
        return false;
    weft_lines lines = {.painting = painting,
                        .entries = {.pool = painting->pool},
                        .separator = find_separator(text.bytes)};
    // Excel takes a first line such as "sep=;" for a hint, and some programs write one for it.
    bool hinted = strncmp(text.bytes, "sep=", 4) == 0 && text.bytes[4] == lines.separator &&
                  weft_ends_line(text.bytes[5]);
    const char *first = hinted ? text.bytes + 5 : text.bytes;
    first += hinted && *first == '\r';
    first += hinted && *first == '\n';
    weft_lines_read(&lines, first, read_field);
    weft_lines_lay_out(&lines, WEFT_NONE);
    return true;
}

// The box round the cells that have a name. A spreadsheet saves any that were ever touched.
static weft_area find_painted(const weft_painting *painting) {
    weft_point low = painting->size, high = {0};
    for (size_t cell = 0; cell < weft_painting_cell_count(painting); cell++) {
        int32_t x = (int32_t)(cell % (size_t)painting->size.x),
                y = (int32_t)(cell / (size_t)painting->size.x) % painting->size.y;
        if (painting->cells.items[cell] == WEFT_NONE)
            continue;
        low = (weft_point){WEFT_MIN(low.x, x), WEFT_MIN(low.y, y), 0};
        high = (weft_point){WEFT_MAX(high.x, x + 1), WEFT_MAX(high.y, y + 1), 0};
    }
    return (weft_area){low, {high.x - low.x, high.y - low.y, painting->size.z}};
}

static weft_tile tile_of_field(weft_builder *builder, const weft_painting *painting,
                               uint32_t entry) {
    const char *name = entry == WEFT_NONE ? WEFT_EMPTY_TILE : painting->palette.items[entry].name;
    weft_tile tile = weft_tileset_find(builder->tileset, name);
    if (tile != WEFT_NONE)
        return tile;
    bool is_glyph = *name && !name[weft_utf8_length(name)] && !weft_utf8_is_control(name);
    return weft_add_plain_tile(
        builder, name, (weft_look){.glyph = is_glyph ? weft_copy_text(builder->pool, name) : NULL});
}

static bool take_cells(weft_builder *builder, const weft_painting *painting,
                       weft_sample_def *sample) {
    weft_area box = find_painted(painting);
    if (box.size.x <= 0)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT, "it is empty");
    weft_tile *next = WEFT_NEW(builder->scratch, weft_tile, weft_painting_cell_count(painting));
    sample->cells = next;
    sample->width = (uint32_t)box.size.x;
    sample->height = (uint32_t)box.size.y;
    sample->depth = (uint32_t)box.size.z;
    for (int32_t row = 0; next && row < box.size.y * box.size.z; row++) {
        int32_t y = row / box.size.y * painting->size.y + box.at.y + row % box.size.y;
        for (int32_t x = box.at.x; x < box.at.x + box.size.x; x++)
            if ((*next++ = tile_of_field(builder, painting,
                                         painting->cells.items[y * painting->size.x + x])) ==
                WEFT_NONE)
                return false;
    }
    return next != NULL;
}

static bool read_cells(weft_builder *builder, const char *path, weft_sample_def *sample) {
    weft_painting painting = {.pool = builder->scratch, .origin = "the sample"};
    if (!read_painting(&painting, weft_loader_of(builder), path, &builder->error))
        return false;
    if (builder->grid != WEFT_GRID_CUBE && !weft_pool_error(painting.pool))
        weft_painting_flatten(&painting);
    return weft_pool_ok(painting.pool, &builder->error) && weft_builder_add_input(builder, path) &&
           take_cells(builder, &painting, sample);
}

static bool read_sample(weft_builder *builder, const char *path, weft_sample_options options) {
    weft_sample_options usual = {.pattern = 2, .images = 0x01, .wrap = WEFT_OFF};
    return weft_read_plain_sample(builder, path, read_cells, usual, options);
}

static const char *csv_field(const weft_writing *writing, uint32_t pose) {
    const char *name = weft_posed_name(writing, pose);
    if (!name)
        return NULL;
    // An apostrophe keeps a spreadsheet from running the name. A name that starts with one gets
    // another, so that dropping the first always gives the name back.
    char first = name[strspn(name, " \n")];
    bool guarded = first != '\0' && strchr("=+-@\t\r'", first);
    if (!guarded && !strpbrk(name, ",;\" \t\r\n"))
        return name;
    char *field = WEFT_NEW(writing->pool, char, 2 * strlen(name) + sizeof "\"'\"");
    if (!field)
        return NULL;
    char *end = field;
    *end++ = '"';
    if (guarded)
        *end++ = '\'';
    for (; *name; name++) {
        if (*name == '"')
            *end++ = '"';
        *end++ = *name;
    }
    *end = '"';
    return field;
}

static void write_map(const weft_writing *writing) {
    // Readers skip an empty line, which a lone undecided cell would otherwise make.
    const char *undecided = writing->size.x == 1 ? "\"\"" : "";
    weft_put_labelled(
        writing, csv_field,
        &(weft_punctuation){.between_cells = ",", .row_end = "\n", .undecided = undecided});
}

const weft_file_format weft_csv_format = {
    .extension = ".csv",
    .read_sample = read_sample,
    .read_painting = read_painting,
    .name = "csv",
    .id = WEFT_FORMAT_CSV,
    .write = write_map,
    .streams = weft_is_flat,
};
