// Writes the solution of a nonogram.
#include "../canvas.h"
#include "../grids.h"
#include "nonogram.h"

static value_grid grid_of(const sheet *out) {
    const uint32_t *counts = ((const nonogram *)out->puzzle->details)->counts;
    return (value_grid){out->values, counts[COLUMNS], counts[ROWS], counts[COLUMNS]};
}

void weft_nonogram_write_marks(const sheet *out) {
    weft_write_marks(out, grid_of(out));
}

void weft_nonogram_write_json(const sheet *out) {
    weft_write_grid_json(out, grid_of(out));
}

// A character is two cells high, which makes them square.
void weft_nonogram_write_blocks(const sheet *out) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    value_grid grid = grid_of(out);
    for (size_t y = 0; y < grid.height; y += 2) {
        for (const int64_t *cell = grid.values + y * grid.width;
             cell < grid.values + (y + 1) * grid.width; cell++)
            weft_put_text(out->sink,
                          blocks[*cell + (y + 1 < grid.height ? 2 * cell[grid.width] : 0)]);
        weft_put_char(out->sink, '\n');
    }
}

static uint32_t most_runs(const nonogram *clues, size_t axis) {
    size_t most = 0;
    for (uint32_t k = 0; k < clues->counts[axis]; k++)
        most = WEFT_MAX(most, clues->lines[axis][k].count);
    return (uint32_t)most;
}

static void draw_clues(const canvas *page, const nonogram *clues, size_t axis, spot corner) {
    for (uint32_t index = 0; index < clues->counts[axis]; index++) {
        const run_list *runs = &clues->lines[axis][index];
        for (size_t k = 0; k < runs->count; k++) {
            double back = (double)(runs->count - k);
            weft_canvas_number(page,
                               axis == ROWS ? (spot){corner.x - back, corner.y + index}
                                            : (spot){corner.x + index, corner.y - back},
                               runs->items[k], INK);
        }
    }
}

void weft_nonogram_write_png(const sheet *out) {
    const nonogram *clues = out->puzzle->details;
    value_grid grid = grid_of(out);
    uint32_t left = most_runs(clues, ROWS), top = most_runs(clues, COLUMNS);
    uint32_t right = left + grid.width, bottom = top + grid.height;
    canvas page = weft_canvas_new(out, right, bottom);
    for (uint32_t y = top; y < bottom; y++)
        for (uint32_t x = left; x < right; x++)
            if (*grid.values++)
                weft_canvas_fill(&page, (spot){x, y}, PENCIL);
    for (uint32_t x = left; x <= right; x++)
        weft_canvas_line(&page, (spot){x, 0}, (spot){x, bottom}, 0,
                         (x - left) % 5 && x < right ? FAINT : INK);
    for (uint32_t y = top; y <= bottom; y++)
        weft_canvas_line(&page, (spot){0, y}, (spot){right, y}, 0,
                         (y - top) % 5 && y < bottom ? FAINT : INK);
    draw_clues(&page, clues, ROWS, (spot){left, top});
    draw_clues(&page, clues, COLUMNS, (spot){left, top});
    weft_canvas_write(&page);
}
