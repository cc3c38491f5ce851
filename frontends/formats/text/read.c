// Paintings in lines of text: a glyph for each cell, or CSV. Editors and spreadsheets trim the ends
// of lines, so short rows are filled up. Empty lines between equal blocks of rows part layers.
#include <string.h>

#include "../../model/design/painting.h"
#include "../../render/glyphs.h"
#include "../common/readers.h"

typedef struct row {
    size_t first, count; // among the cells
} row;

typedef struct table {
    weft_painting *painting;
    weft_table entries;
    WEFT_ARRAY(uint32_t) cells;
    WEFT_ARRAY(row) rows;
    WEFT_ARRAY(char) field;
    char separator; // of CSV, or else NUL
} table;

// Reads one cell, and returns what follows it.
typedef const char *cell_reader(table *read, const char *at);

static bool ends_line(char letter) {
    return letter == '\0' || letter == '\r' || letter == '\n';
}

static const char *read_glyph(table *read, const char *at) {
    char glyph[5] = {0};
    memcpy(glyph, at, weft_utf8_length(at));
    if (weft_utf8_is_control(at))
        weft_pool_fail(read->painting->pool, WEFT_ERROR_INPUT,
                       "line %zu: a tab or another control character cannot be a tile",
                       read->rows.count + 1);
    (void)WEFT_PUSH(read->painting->pool, read->cells,
                    weft_painting_entry(read->painting, &read->entries, glyph, true));
    return at + strlen(glyph);
}

static const char *read_field(table *read, const char *at) {
    weft_pool *pool = read->painting->pool;
    bool quoted = false;
    size_t length = read->field.count = 0; // without the spaces at its end
    for (at += strspn(at, " "); *at && (quoted || (*at != read->separator && !ends_line(*at)));
         at++) {
        if (*at == '"' && !(quoted && at[1] == '"')) {
            quoted = !quoted;
            continue;
        }
        at += *at == '"';
        (void)WEFT_PUSH(pool, read->field, *at);
        length = quoted || *at != ' ' ? read->field.count : length;
    }
    if (quoted)
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "row %zu: a quotation mark is not closed",
                       read->rows.count + 1);
    read->field.count = length;
    // An apostrophe only keeps a spreadsheet from running the name.
    if (WEFT_PUSH(pool, read->field, '\0'))
        (void)WEFT_PUSH(
            pool, read->cells,
            length ? weft_painting_entry(read->painting, &read->entries,
                                         read->field.items + (read->field.items[0] == '\''), false)
                   : WEFT_NONE);
    if (*at != read->separator)
        return at;
    if (ends_line(at[1]))
        (void)WEFT_PUSH(pool, read->cells, WEFT_NONE);
    return at + 1;
}

static void read_rows(table *read, const char *at, cell_reader *read_cell) {
    weft_pool *pool = read->painting->pool;
    while (*at && !weft_pool_error(pool)) {
        size_t first = read->cells.count;
        // In CSV, spaces alone are no field.
        if (read->separator && ends_line(at[strspn(at, " ")]))
            at += strspn(at, " ");
        while (!ends_line(*at) && !weft_pool_error(pool))
            at = read_cell(read, at);
        (void)WEFT_PUSH(pool, read->rows, (row){first, read->cells.count - first});
        at += *at == '\r';
        at += *at == '\n';
    }
}

static bool holds_only(const table *read, row line, uint32_t entry) {
    for (size_t x = 0; x < line.count; x++)
        if (read->cells.items[line.first + x] != entry)
            return false;
    return true;
}

// Empty lines at the end are no rows. Nor are spaces, unless they span the rows above: that is how
// a text has a last row of holes, or of a tile that is drawn as a space.
static void drop_last_lines(table *read, uint32_t filler) {
    size_t width = 0, last = 0;
    for (size_t k = 0; k < read->rows.count; k++)
        if (!holds_only(read, read->rows.items[k], filler)) {
            width = WEFT_MAX(width, read->rows.items[k].count);
            last = k;
        }
    for (; read->rows.count > 0; read->rows.count--) {
        size_t count = read->rows.items[read->rows.count - 1].count;
        bool stray = !read->separator && width > 0 && read->rows.count - 1 > last && count != width;
        if (count > 0 && !stray)
            return;
    }
}

// The number of rows in a layer.
static size_t layer_height(const table *read) {
    size_t height = 0, count = read->rows.count;
    while (height < count && read->rows.items[height].count > 0)
        height++;
    for (size_t k = 0; k < count; k++)
        if ((read->rows.items[k].count == 0) != (k % (height + 1) == height))
            return count;
    return (count + 1) % (height + 1) == 0 ? height : count;
}

static void lay_out(table *read, uint32_t filler) {
    weft_painting *painting = read->painting;
    if (weft_pool_error(painting->pool))
        return;
    drop_last_lines(read, filler);
    size_t width = 0, height = layer_height(read);
    for (size_t k = 0; k < read->rows.count; k++)
        width = WEFT_MAX(width, read->rows.items[k].count);
    if (width == 0)
        weft_pool_fail(painting->pool, WEFT_ERROR_INPUT, "it is empty");
    if ((uint64_t)width * read->rows.count > WEFT_MAX_PAINTED_CELLS)
        weft_pool_fail(painting->pool, WEFT_ERROR_LIMIT, "it has more than the limit of %u cells",
                       WEFT_MAX_PAINTED_CELLS);
    painting->in_lines = true;
    painting->size = (weft_point){(int32_t)width, (int32_t)height,
                                  (int32_t)((read->rows.count + 1) / (height + 1))};
    for (size_t k = 0; k < read->rows.count && !weft_pool_error(painting->pool); k++) {
        row line = read->rows.items[k];
        if (read->separator && width > 1 && line.count == 0 && !painting->empty_line)
            painting->empty_line = k + 1;
        for (size_t x = 0; x < width && k % (height + 1) != height; x++)
            (void)WEFT_PUSH(painting->pool, painting->cells,
                            x < line.count ? read->cells.items[line.first + x] : filler);
    }
}

void weft_read_text_painting(weft_painting *painting, weft_text text) {
    table read = {.painting = painting, .entries = {.pool = painting->pool}};
    painting->choose_glyphs = weft_choose_glyphs;
    read_rows(&read, text.bytes, read_glyph);
    lay_out(&read, weft_painting_entry(painting, &read.entries, " ", true));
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

void weft_read_csv_painting(weft_painting *painting, weft_text text) {
    table read = {.painting = painting,
                  .entries = {.pool = painting->pool},
                  .separator = find_separator(text.bytes)};
    // Excel takes a first line such as "sep=;" for a hint, and some programs write one for it.
    bool hinted = strncmp(text.bytes, "sep=", 4) == 0 && text.bytes[4] == read.separator &&
                  ends_line(text.bytes[5]);
    const char *first = hinted ? text.bytes + 5 : text.bytes;
    first += hinted && *first == '\r';
    first += hinted && *first == '\n';
    read_rows(&read, first, read_field);
    lay_out(&read, WEFT_NONE);
}
