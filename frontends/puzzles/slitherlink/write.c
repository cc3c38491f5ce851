// Writes a Slitherlink, or its loop.
#include "../canvas.h"
#include "../grids.h"
#include "slitherlink.h"

enum { LONGEST_GAP = 26 };

static slitherlink size_of(const sheet *out) {
    return *(const slitherlink *)out->puzzle->details;
}

// Row by row, or NULL if out of memory.
static const int64_t *clues_of(const sheet *out) {
    const int64_t *values = weft_clue_values(out, NO_CLUE);
    return values ? values + count_var(size_of(out), 0) : NULL;
}

static value_grid inside_of(const sheet *out) {
    slitherlink size = size_of(out);
    return (value_grid){out->values + inside_var(size, 0, 0), size.width, size.height,
                        size.width + 2};
}

static bool is_inside(const sheet *out, int64_t x, int64_t y) {
    return out->values && out->values[inside_var(size_of(out), x, y)];
}

// Whether the loop runs east, or south, from the north-west corner of a cell.
static bool runs_east(const sheet *out, int64_t x, int64_t y) {
    return is_inside(out, x, y) != is_inside(out, x, y - 1);
}

static bool runs_south(const sheet *out, int64_t x, int64_t y) {
    return is_inside(out, x, y) != is_inside(out, x - 1, y);
}

static void write_id(const sheet *out) {
    slitherlink size = size_of(out);
    const int64_t *clues = clues_of(out);
    size_t count = (size_t)size.width * size.height;
    weft_put_format(out->sink, "%ux%ut0:", size.width, size.height);
    for (size_t cell = 0; clues && cell < count;) {
        size_t gap = 0;
        while (gap < LONGEST_GAP && cell + gap < count && clues[cell + gap] == NO_CLUE)
            gap++;
        weft_put_char(out->sink, gap > 0 ? 'a' + (int)gap - 1 : '0' + (int)clues[cell]);
        cell += WEFT_MAX(gap, 1);
    }
    weft_put_char(out->sink, '\n');
}

void weft_slitherlink_write_plain(const sheet *out) {
    if (out->values)
        weft_write_marks(out, inside_of(out));
    else
        write_id(out);
}

void weft_slitherlink_write_json(const sheet *out) {
    slitherlink size = size_of(out);
    value_grid grid = out->values
                          ? inside_of(out)
                          : (value_grid){clues_of(out), size.width, size.height, size.width};
    if (grid.values)
        weft_write_grid_json(out, grid);
}

static const char *corner_at(const sheet *out, int64_t x, int64_t y) {
    static const char *const corners[] = {"·", "━", "┃", "┏", "━", "┛", "┗", "┓"};
    int leaving = runs_east(out, x, y) + 2 * runs_south(out, x, y);
    bool from_north = runs_south(out, x, y - 1), from_west = runs_east(out, x - 1, y);
    if (leaving == 0)
        return corners[from_north ? 5 : 0];
    return corners[leaving == 1 && from_north ? 6 : leaving == 2 && from_west ? 7 : leaving];
}

void weft_slitherlink_write_lines(const sheet *out) {
    slitherlink size = size_of(out);
    const int64_t *clue = clues_of(out);
    for (int64_t y = 0; clue && y <= size.height; y++) {
        for (int64_t x = 0; x <= size.width; x++)
            weft_put_format(out->sink, "%s%s", corner_at(out, x, y),
                            x == size.width        ? "\n"
                            : runs_east(out, x, y) ? "━━━"
                                                   : "   ");
        for (int64_t x = 0; y < size.height && x <= size.width; x++) {
            weft_put_text(out->sink, runs_south(out, x, y) ? "┃" : " ");
            if (x < size.width)
                weft_put_format(out->sink, " %c ", " 01234"[*clue++ + 1]);
            else
                weft_put_char(out->sink, '\n');
        }
    }
}

void weft_slitherlink_write_png(const sheet *out) {
    slitherlink size = size_of(out);
    const int64_t *clue = clues_of(out);
    canvas page = weft_canvas_new(out, size.width, size.height);
    for (uint32_t y = 0; clue && y < size.height; y++)
        for (uint32_t x = 0; x < size.width; x++, clue++) {
            if (is_inside(out, x, y))
                weft_canvas_fill(&page, (spot){x, y}, WASH);
            if (*clue != NO_CLUE)
                weft_canvas_number(&page, (spot){x, y}, (uint32_t)*clue, INK);
        }
    for (uint32_t y = 0; y <= size.height; y++)
        for (uint32_t x = 0; x <= size.width; x++) {
            if (runs_east(out, x, y))
                weft_canvas_line(&page, (spot){x, y}, (spot){x + 1, y}, 0.125, PENCIL);
            if (runs_south(out, x, y))
                weft_canvas_line(&page, (spot){x, y}, (spot){x, y + 1}, 0.125, PENCIL);
            weft_canvas_line(&page, (spot){x, y}, (spot){x, y}, 0.125, INK);
        }
    weft_canvas_write(&page);
}
