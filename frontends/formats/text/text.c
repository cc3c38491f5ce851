// Reading and writing a map as a glyph for each cell.
#include "text.h"

#include "../../render/glyphs.h"
#include "../common/labels.h"
#include "../common/lines.h"

static const char *read_glyph(weft_lines *lines, const char *at) {
    char glyph[5] = {0};
    memcpy(glyph, at, weft_utf8_length(at));
    if (weft_utf8_is_control(at))
        weft_pool_fail(lines->painting->pool, WEFT_ERROR_INPUT,
                       "line %zu: a tab or another control character cannot be a tile",
                       lines->rows.count + 1);
    (void)WEFT_PUSH(lines->painting->pool, lines->cells,
                    weft_painting_entry(lines->painting, &lines->entries, glyph, true));
    return at + strlen(glyph);
}

static bool read_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                          weft_error *error) {
    weft_text text;
    if (!weft_read_painted(painting, loader, path, &text, error) || !weft_text_check(&text, error))
        return false;
    weft_lines lines = {.painting = painting, .entries = {.pool = painting->pool}};
    painting->choose_glyphs = weft_choose_glyphs;
    weft_lines_read(&lines, text.bytes, read_glyph);
    weft_lines_lay_out(&lines, weft_painting_entry(painting, &lines.entries, " ", true));
    return true;
}

static void write_map(const weft_writing *writing) {
    size_t count = weft_rules_pose_count(writing->rules);
    const char **glyphs = WEFT_NEW(writing->pool, const char *, count);
    if (glyphs && weft_choose_glyphs(writing->result->design, glyphs, writing->pool))
        weft_put_labels(
            writing, glyphs,
            &(weft_punctuation){.row_end = "\n", .undecided = "?", .hole = " ", .trouble = "!"});
}

const weft_file_format weft_text_format = {
    .extension = ".txt",
    .read_sample = weft_read_text_sample,
    .read_painting = read_painting,
    .name = "text",
    .id = WEFT_FORMAT_TEXT,
    .write = write_map,
    .streams = weft_is_flat,
};
