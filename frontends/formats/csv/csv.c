// Reading and writing a map as CSV.
#include "csv.h"

#include "../common/labels.h"
#include "../common/lines.h"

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
    .read_painting = read_painting,
    .name = "csv",
    .id = WEFT_FORMAT_CSV,
    .write = write_map,
    .streams = weft_is_flat,
};
