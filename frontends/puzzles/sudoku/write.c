// Writes a Sudoku, or its solution.
#include "../canvas.h"
#include "../grids.h"
#include "sudoku.h"

static const int64_t *cells_of(const sheet *out) {
    return out->values ? out->values : weft_clue_values(out, 0);
}

char weft_sudoku_character(const sudoku *shape, int64_t value) {
    return (shape->spelling == LETTERS ? ".ABCDEFGHIJKLMNOPQRSTUVWXY"
                                       : ".123456789ABCDEFGHIJKLMNOP")[value];
}

void weft_sudoku_write_line(const sheet *out) {
    const sudoku *shape = out->puzzle->details;
    const int64_t *cells = cells_of(out);
    char line[3 * MOST_SUDOKU_CELLS + 2], *end = line;
    for (uint32_t k = 0; cells && k < shape->size * shape->size; k++)
        if (shape->spelling == SPACED_NUMBERS)
            end += snprintf(end, 4, k > 0 ? " %d" : "%d", (int)cells[k] % 100);
        else
            *end++ = weft_sudoku_character(shape, cells[k]);
    *end++ = '\n';
    weft_put(out->sink, line, (size_t)(end - line));
}

static void write_ruling(const sheet *out, const char *left, const char *middle,
                         const char *right) {
    const sudoku *shape = out->puzzle->details;
    uint32_t boxes = weft_sudoku_box_height(shape->size);
    for (uint32_t box = 0; box < boxes; box++) {
        weft_put_text(out->sink, box == 0 ? left : middle);
        for (uint32_t k = 0; k <= shape->size / boxes * (shape->spelling == SPACED_NUMBERS ? 3 : 2);
             k++)
            weft_put_text(out->sink, "─");
    }
    weft_put_format(out->sink, "%s\n", right);
}

void weft_sudoku_write_boxes(const sheet *out) {
    const sudoku *shape = out->puzzle->details;
    const int64_t *cell = cells_of(out);
    uint32_t box_height = weft_sudoku_box_height(shape->size);
    for (uint32_t y = 0; cell && y < shape->size; y++) {
        if (y % box_height == 0)
            write_ruling(out, y ? "├" : "┌", y ? "┼" : "┬", y ? "┤" : "┐");
        for (uint32_t x = 0; x < shape->size; x++, cell++) {
            weft_put_text(out->sink, x % (shape->size / box_height) ? "" : "│ ");
            if (shape->spelling == SPACED_NUMBERS)
                weft_put_format(out->sink, "%2d ", (int)*cell);
            else
                weft_put_format(out->sink, "%c ", weft_sudoku_character(shape, *cell));
        }
        weft_put_text(out->sink, "│\n");
    }
    write_ruling(out, "└", "┴", "┘");
}

void weft_sudoku_write_json(const sheet *out) {
    uint32_t size = ((const sudoku *)out->puzzle->details)->size;
    const int64_t *cells = cells_of(out);
    if (cells)
        weft_write_grid_json(out, (value_grid){cells, size, size, size});
}

void weft_sudoku_write_png(const sheet *out) {
    uint32_t size = ((const sudoku *)out->puzzle->details)->size,
             box_height = weft_sudoku_box_height(size);
    const int64_t *cells = cells_of(out), *clues = weft_clue_values(out, 0);
    canvas page = weft_canvas_new(out, size, size);
    for (uint32_t y = 0, k = 0; cells && clues && y < size; y++)
        for (uint32_t x = 0; x < size; x++, k++)
            if (cells[k])
                weft_canvas_number(&page, (spot){x, y}, (uint32_t)cells[k],
                                   clues[k] ? INK : PENCIL);
    for (uint32_t k = 0; k <= size; k++) {
        weft_canvas_line(&page, (spot){k, 0}, (spot){k, size}, 0, FAINT);
        weft_canvas_line(&page, (spot){0, k}, (spot){size, k}, 0, FAINT);
    }
    for (uint32_t k = 0; k <= size; k += size / box_height)
        weft_canvas_line(&page, (spot){k, 0}, (spot){k, size}, 0.075, INK);
    for (uint32_t k = 0; k <= size; k += box_height)
        weft_canvas_line(&page, (spot){0, k}, (spot){size, k}, 0.075, INK);
    weft_canvas_write(&page);
}
