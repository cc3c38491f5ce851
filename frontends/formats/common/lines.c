// Splitting a text into rows and layers.
#include "lines.h"

void weft_lines_read(weft_lines *lines, const char *at, weft_field_reader *read_cell) {
    weft_pool *pool = lines->painting->pool;
    while (*at && !weft_pool_error(pool)) {
        size_t first = lines->cells.count;
        // In CSV, spaces alone are no field.
        if (lines->separator && weft_ends_line(at[strspn(at, " ")]))
            at += strspn(at, " ");
        while (!weft_ends_line(*at) && !weft_pool_error(pool))
            at = read_cell(lines, at);
        (void)WEFT_PUSH(pool, lines->rows, (weft_line){first, lines->cells.count - first});
        at += *at == '\r';
        at += *at == '\n';
    }
}

static bool holds_only(const weft_lines *lines, weft_line line, uint32_t entry) {
    for (size_t x = 0; x < line.count; x++)
        if (lines->cells.items[line.first + x] != entry)
            return false;
    return true;
}

// Empty lines at the end are no rows. Nor are spaces, unless they span the rows above: that is how
// a text has a last row of holes, or of a tile that is drawn as a space.
static void drop_last_lines(weft_lines *lines, uint32_t filler) {
    size_t width = 0, last = 0;
    for (size_t k = 0; k < lines->rows.count; k++)
        if (!holds_only(lines, lines->rows.items[k], filler)) {
            width = WEFT_MAX(width, lines->rows.items[k].count);
            last = k;
        }
    for (; lines->rows.count > 0; lines->rows.count--) {
        size_t count = lines->rows.items[lines->rows.count - 1].count;
        bool stray =
            !lines->separator && width > 0 && lines->rows.count - 1 > last && count != width;
        if (count > 0 && !stray)
            return;
    }
}

// The number of rows in a layer.
static size_t layer_height(const weft_lines *lines) {
    size_t height = 0, count = lines->rows.count;
    while (height < count && lines->rows.items[height].count > 0)
        height++;
    for (size_t k = 0; k < count; k++)
        if ((lines->rows.items[k].count == 0) != (k % (height + 1) == height))
            return count;
    return (count + 1) % (height + 1) == 0 ? height : count;
}

void weft_lines_lay_out(weft_lines *lines, uint32_t filler) {
    weft_painting *painting = lines->painting;
    if (weft_pool_error(painting->pool))
        return;
    drop_last_lines(lines, filler);
    size_t width = 0, height = layer_height(lines);
    for (size_t k = 0; k < lines->rows.count; k++)
        width = WEFT_MAX(width, lines->rows.items[k].count);
    if (width == 0)
        weft_pool_fail(painting->pool, WEFT_ERROR_INPUT, "it is empty");
    if ((uint64_t)width * lines->rows.count > WEFT_MAX_PAINTED_CELLS)
        weft_pool_fail(painting->pool, WEFT_ERROR_LIMIT, "it has more than the limit of %u cells",
                       WEFT_MAX_PAINTED_CELLS);
    painting->in_lines = true;
    painting->size = (weft_point){(int32_t)width, (int32_t)height,
                                  (int32_t)((lines->rows.count + 1) / (height + 1))};
    for (size_t k = 0; k < lines->rows.count && !weft_pool_error(painting->pool); k++) {
        weft_line line = lines->rows.items[k];
        if (lines->separator && width > 1 && line.count == 0 && !painting->empty_line)
            painting->empty_line = k + 1;
        for (size_t x = 0; x < width && k % (height + 1) != height; x++)
            (void)WEFT_PUSH(painting->pool, painting->cells,
                            x < line.count ? lines->cells.items[line.first + x] : filler);
    }
}
